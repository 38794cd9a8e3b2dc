"""The layer faded in over the deep in a fight: great drums and iron, felt at twice its tempo."""

from deep import BARS, CHORDS, CHORDS_CLIMB, CHORDS_DARK, CHORDS_LIGHT, CHORDS_RETURN, TEMPO
from drums import anvil, high_tom, taiko, tom
from instruments import driving_bass, pulse, trumpet
from mixer import Mixer
from score import figure, rhythm, shifted, strummed

# The drums count two bars to each of the deep's.
FILLS = range(7, 2 * BARS, 8)
STALKING = range(16, 20)
DRIVING = [bar for bar in range(2 * BARS) if bar not in FILLS and bar not in STALKING]


def doubled(chords):
    return [chord._replace(beat=2 * chord.beat, length=2 * chord.length) for chord in chords]


def play_drums(mix):
    taikos = (
        rhythm("X.....x.X..x....", DRIVING)
        + rhythm("X..x............", STALKING)
        + rhythm("X.....x.X...X.X.", FILLS)
    )
    toms = rhythm("..o.x..o..o...xo", DRIVING) + rhythm("..o.xoxo.oxx....", FILLS)
    high_toms = rhythm("......o.x.o...ox", STALKING) + rhythm("........xoxoXxXx", FILLS)
    anvils = rhythm("............X...", DRIVING) + rhythm("........x.......", STALKING)
    mix.beat_out(taiko, taikos, 0, wet=0.25)
    mix.beat_out(tom, toms, -7, wet=0.35, pan=-0.4)
    mix.beat_out(high_tom, high_toms, -7, wet=0.35, pan=0.4)
    mix.beat_out(anvil, anvils, -11, wet=0.7, pan=0.25)


def render(rng):
    mix = Mixer(rng, 2 * TEMPO, BARS * 8)
    play_drums(mix)
    # An octave up, since the deep's organ has the bottom.
    mix.play(driving_bass, figure(doubled(CHORDS), "a-aa-aa-a-aa-aaa", 0.25), -2, wet=0.04)
    ostinato = figure(doubled(CHORDS_DARK + CHORDS_CLIMB), "b..b..3.b..b.3c.", 0.25)
    ostinato += figure(doubled(CHORDS_LIGHT + CHORDS_RETURN), "1.31.31.2.32.321", 0.25)
    mix.play(pulse, ostinato, -4.5, wet=0.35, spread=0.5, echo=0.3)
    blares = strummed(doubled(CHORDS_CLIMB + CHORDS_RETURN), "x--x....", 0.5)
    mix.play(trumpet, shifted(blares, -12), -7, wet=0.5, pan=-0.15, spread=0.4)
    return mix.master(reverb_seconds=2.6)
