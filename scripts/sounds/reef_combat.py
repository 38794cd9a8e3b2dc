"""The layer faded in over the reef in a fight. It takes its tempo, length and chords from it."""

from drums import cymbal, hat, high_tom, kick, snare, tom
from instruments import driving_bass, horn, pulse
from mixer import Mixer
from reef import BARS, CHORDS, CHORDS_A, CHORDS_AGAIN, CHORDS_B, CHORDS_RETURN, TEMPO
from score import figure, rhythm

FILLS = range(7, BARS, 8)
HALF_TIME = range(16, 23)
DRIVING = [bar for bar in range(BARS) if bar not in FILLS and bar not in HALF_TIME]


def play_drums(mix):
    kicks = (
        rhythm("X..x..X.X.x.....", DRIVING)
        + rhythm("X.....x...x...x.", HALF_TIME)
        + rhythm("X..x..X.X.......", FILLS)
    )
    snares = (
        rhythm("....X..o....X..o", DRIVING)
        + rhythm("........X......o", HALF_TIME)
        + rhythm("....X..oxx....xX", FILLS)
    )
    hats = rhythm("xoXoxoXoxoXoxoXo", DRIVING) + rhythm("x.X.x.X.x.X.x.X.", [*HALF_TIME, *FILLS])
    high_toms = rhythm("...x.......x....", HALF_TIME) + rhythm("..........Xx....", FILLS)
    toms = rhythm("....x.......Xx..", HALF_TIME) + rhythm("............XX..", FILLS)
    mix.beat_out(kick, kicks, -2, wet=0.03)
    mix.beat_out(snare, snares, -5.5, wet=0.35)
    mix.beat_out(hat, hats, -17, wet=0.15, pan=-0.35)
    mix.beat_out(high_tom, high_toms, -7, wet=0.3, pan=0.4)
    mix.beat_out(tom, toms, -6, wet=0.3, pan=-0.3)
    mix.beat_out(cymbal, rhythm("X", range(0, BARS, 8)), -16, wet=0.4, pan=0.3)


def render(rng):
    mix = Mixer(rng, TEMPO, BARS * 4)
    play_drums(mix)
    mix.play(driving_bass, figure(CHORDS, "0-000-a00-000-a0", 0.25), 0, wet=0.03)
    ostinato = figure(CHORDS_A + CHORDS_AGAIN, "3113113131131232", 0.25)
    ostinato += figure(CHORDS_B, "1.12.13.", 0.25)
    ostinato += figure(CHORDS_RETURN, "b23b23b2b23b23cb", 0.25)
    mix.play(pulse, ostinato, -4, wet=0.3, pan=0.25, spread=0.35, echo=0.25)
    loud = CHORDS_AGAIN + CHORDS_RETURN
    stabs = [note for voice in "123" for note in figure(loud, f"{voice}..{voice}..{voice}" + "." * 9, 0.25)]
    mix.play(horn, stabs + figure(CHORDS_B, "1-1-", 1), -6, wet=0.45, pan=-0.2, spread=0.4)
    return mix.master(reverb_seconds=1.6)
