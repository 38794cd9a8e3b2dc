"""The layer faded in over the drift in a fight: drums in 6/8 pulling against its waltz."""

from drift import BARS, CHORDS, CHORDS_A, CHORDS_AGAIN, CHORDS_B, CHORDS_RETURN, METRE, TEMPO
from drums import cymbal, frame_drum, hand_drum, kick, woodblock
from instruments import driving_bass, marimba, spiccato
from mixer import Mixer
from score import figure, rhythm, strummed

FILLS = range(7, BARS, 8)
SPARSE = range(16, 23)
DRIVING = [bar for bar in range(BARS) if bar not in FILLS and bar not in SPARSE]


def strokes(driving, sparse, fill):
    parts = ((driving, DRIVING), (sparse, SPARSE), (fill, FILLS))
    return [stroke for pattern, bars in parts for stroke in rhythm(pattern, bars, METRE)]


def play_drums(mix):
    mix.beat_out(kick, strokes("X.....X.....", "X...........", "X.....X....."), -4, wet=0.03)
    frames = strokes("X..oxoX.x.xo", "X...x...x.o.", "X.xoxoXxxxXX")
    mix.beat_out(frame_drum, frames, -3, wet=0.25, pan=-0.2)
    hands = strokes("..x...X..o.x", "......X....o", "..x..x.xX.XX")
    mix.beat_out(hand_drum, hands, -7, wet=0.3, pan=0.35)
    blocks = strokes("....X.o...Xo", "..x..o..x..o", "....X.......")
    mix.beat_out(woodblock, blocks, -13, wet=0.4, pan=-0.4)
    mix.beat_out(cymbal, rhythm("X", range(0, BARS, 8), METRE), -18, wet=0.4, pan=0.3)


def render(rng):
    mix = Mixer(rng, TEMPO, BARS * METRE)
    play_drums(mix)
    mix.play(driving_bass, figure(CHORDS, "0-00a-0-00a0", 0.25), -1, wet=0.03)
    bows = figure(CHORDS_A + CHORDS_AGAIN, "311211311212", 0.25)
    bows += strummed(CHORDS_B, "x..x..x..x..", 0.25, "13")
    bows += figure(CHORDS_RETURN, "b32123b32123", 0.25)
    mix.play(spiccato, bows, -2.5, wet=0.3, pan=0.2, spread=0.3)
    hail = strummed(CHORDS_AGAIN + CHORDS_RETURN, "...x.x", 0.5, "23")
    mix.play(marimba, hail, -10, wet=0.4, pan=-0.3)
    return mix.master(reverb_seconds=1.8)
