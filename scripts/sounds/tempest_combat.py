"""The layer faded in over the tempest in a fight: a full kit, a low bass and lightning above."""

from drums import cymbal, high_tom, kick, snare, taiko, tom
from instruments import driving_bass, pulse, trumpet
from mixer import Mixer
from score import figure, rhythm, strummed
from tempest import BARS, CHORDS_B, CHORDS_BRIDGE, CHORDS_RETURN, TEMPO, THEME_CHORDS

FILLS = range(7, BARS, 8)
HALF_TIME = range(16, 23)
MARCHING = range(24, 31)
DRIVING = [bar for bar in range(BARS) if bar not in (*FILLS, *HALF_TIME, *MARCHING)]


def play_drums(mix):
    kicks = (
        rhythm("X.....X.X.x.....", DRIVING)
        + rhythm("X.........x.....", HALF_TIME)
        + rhythm("X...X...X...X...", [*MARCHING, *FILLS])
    )
    snares = (
        rhythm("....X.......X..o", DRIVING)
        + rhythm("........X.......", HALF_TIME)
        + rhythm("x.oox.oox.ooX.X.", MARCHING)
        + rhythm("....X.xx......XX", FILLS)
    )
    taikos = rhythm("X.............x.", DRIVING[::2]) + rhythm("X.....x.....x.x.", HALF_TIME)
    mix.beat_out(kick, kicks, -2, wet=0.03)
    mix.beat_out(snare, snares, -5, wet=0.3)
    mix.beat_out(taiko, taikos, -5, wet=0.3)
    mix.beat_out(high_tom, rhythm("........XxX.....", FILLS), -6, wet=0.3, pan=0.4)
    mix.beat_out(tom, rhythm("...........xXx..", FILLS), -5, wet=0.3, pan=-0.3)
    mix.beat_out(cymbal, rhythm("X", range(0, BARS, 4)), -17, wet=0.4, pan=0.3)


def render(rng):
    mix = Mixer(rng, TEMPO, BARS * 4)
    play_drums(mix)
    bass = figure(THEME_CHORDS + CHORDS_BRIDGE, "0-00", 0.25) + figure(CHORDS_B, "0--0--0-", 0.5)
    mix.play(driving_bass, bass, -1, wet=0.03)
    lightning = figure(THEME_CHORDS, "dcbdcbdc", 0.5)
    lightning += figure(CHORDS_B + CHORDS_BRIDGE, "23bcb3b3", 0.25)
    mix.play(pulse, lightning, -6, wet=0.3, pan=0.25, spread=0.3, echo=0.22)
    stabs = strummed(CHORDS_BRIDGE, "......xx", 0.5) + strummed(CHORDS_RETURN, "x..x..x.", 0.5)
    mix.play(trumpet, stabs, -7, wet=0.4, pan=-0.25, spread=0.3)
    return mix.master(reverb_seconds=1.4)
