"""The reef: G major, swaying in three, three and two. A, A with a full close, B, A'."""

from drums import hand_drum, shaker
from instruments import bell, flute, harp, marimba, pad, round_bass
from mixer import Mixer
from score import figure, melody, progression, rhythm, shifted, sustained

TEMPO = 105
BARS = 32

CALL = """D5:.5 G5:.5 A5:.5 B5:1.5 A5:.5 G5:.5 | A5:.75 F#5:.75 D5:1.5 E5:.5 F#5:.5
    | G5:.75 E5:.75 B4:.5 E5:.5 G5:.5 B5 | G5:.75 E5:.75 G5:1.5 r |"""
# G, D/F#, Em7, Cadd9
UNDER_CALL = "G2 B3 D4 G4 | F#2 A3 D4 A4 | E2 B3 D4 G4 | C2 G3 D4 E4 |"

OPEN = """D5:.5 G5:.5 A5:.5 B5:1.5 D6 | C6:.75 B5:.75 A5:.5 E5 G5
    | E5:.75 G5:.75 A5:.5 G5 E5 | D5:1.5 E5:.5 F#5 r"""
# G/B, Am7, C, Dsus4 D
UNDER_OPEN = "B1 G3 D4 G4 | A1 G3 C4 E4 | C2 G3 C4 E4 | D2 A3 D4 G4, D2 A3 D4 F#4"

CLOSE = """D5:.5 G5:.5 A5:.5 B5:1.5 D6 | E6:.75 D6:.75 C6:.5 G5 E5
    | A5:.75 C6:.75 B5:.5 A5 F#5 | G5:3 r"""
# G/B, C, Am7 D7, G
UNDER_CLOSE = "B1 G3 D4 G4 | C2 G3 C4 E4 | A1 G3 C4 E4, D2 A3 C4 F#4 | G2 G3 B3 D4"

TUNE_A = melody(CALL + OPEN)
TUNE_AGAIN = melody(CALL + CLOSE, 32)
CHORDS_A = progression(UNDER_CALL + UNDER_OPEN)
CHORDS_AGAIN = progression(UNDER_CALL + UNDER_CLOSE, 32)

TUNE_B = melody("""B4:1.5 E5:1.5 G5 | F#5:3 D5 | E5:1.5 G5:1.5 B5 | D5:3 r
    | C5:1.5 E5:1.5 A5 | G5:1.5 F#5:.5 E5:2 | F5:1.5 A5:1.5 C6 | A5:3 r""", 64)
# Em, Bm7, Cmaj7, G/B, Am7, Em7, F, Dsus4 D
CHORDS_B = progression("""E2 G3 B3 E4 | B1 F#3 A3 D4 | C2 G3 B3 E4 | B1 G3 B3 D4
    | A1 G3 C4 E4 | E2 G3 B3 D4 | F2 A3 C4 F4 | D2 A3 D4 G4, D2 A3 D4 F#4""", 64)

TUNE_RETURN = melody(CALL + CLOSE, 96)
COUNTER = melody("""B4:2 D5:2 | D5:2 A4:2 | B4:2 G4:2 | C5:3 r
    | B4:2 D5:2 | G5:2 E5:2 | E5:2 C5:2 | B4:3 r""", 96)
CHORDS_RETURN = progression(UNDER_CALL + UNDER_CLOSE, 96)

CHORDS = CHORDS_A + CHORDS_AGAIN + CHORDS_B + CHORDS_RETURN


def render(rng):
    mix = Mixer(rng, TEMPO, BARS * 4)
    tune = TUNE_A + TUNE_AGAIN + TUNE_RETURN
    mix.play(marimba, tune + shifted(tune, -12, 0.45), 0, wet=0.4, pan=0.15, echo=0.18)
    mix.play(flute, TUNE_B + shifted(COUNTER, force=0.5), -1.5, wet=0.55, pan=-0.2)
    mix.play(bell, TUNE_AGAIN + shifted(TUNE_RETURN, 12, 0.7), -12, wet=0.8, pan=0.45)
    current = (
        figure(CHORDS_A, "1.23..2.1.23..b.", 0.25)
        + figure(CHORDS_AGAIN + CHORDS_RETURN, "1.23.2b.1.23.b32", 0.25)
        + figure(CHORDS_B, "123bcb32", 0.5)
    )
    mix.play(harp, current, -3.5, wet=0.4, pan=-0.25, spread=0.45)
    haze = sustained(CHORDS_A + CHORDS_AGAIN, 0.6) + sustained(CHORDS_B + CHORDS_RETURN)
    mix.play(pad, haze, -8, wet=0.7, spread=0.9)
    # An octave up, which leaves the bottom free for the combat layer's bass.
    mix.play(round_bass, figure(CHORDS, "a--aa-a-", 0.5), -4.5, wet=0.06)
    busy = [*range(8, 16), *range(24, 32)]
    mix.beat_out(shaker, rhythm("x.Xox.Xox.Xox.Xo", range(BARS)), -22, wet=0.25, pan=0.5)
    mix.beat_out(hand_drum, rhythm("X..x..x...o.X.x.", busy), -13, wet=0.3, pan=-0.4)
    return mix.master(reverb_seconds=2.3)
