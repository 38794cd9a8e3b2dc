"""Kelp at dusk and ice under aurora: a glassy waltz in F sharp minor. A, A closed, B, A'."""

from instruments import bell, cello, glass, kalimba, round_bass, wineglass
from mixer import Mixer
from score import bass_line, figure, melody, progression, shifted, sustained

TEMPO = 90
METRE = 3
BARS = 32

CALL = "C#5 F#5:1.5 G#5:.5 | A5:2 F#5 | E5:1.5 C#5:.5 E5 | B4:2.5 r:.5 |"
# F#m, Dmaj7, A, E/G#
UNDER_CALL = "F#2 A3 C#4 F#4 | D2 A3 C#4 F#4 | A2 A3 C#4 E4 | G#2 G#3 B3 E4 |"

OPEN = "D5 F#5:1.5 E5:.5 | C#5:2 A4 | F#4 A4 D5 | C#5:2 r"
# Bm7, F#m/A, Dmaj7, C#sus4 C#
UNDER_OPEN = """B2 A3 D4 F#4 | A2 A3 C#4 F#4 | D2 A3 C#4 F#4
    | C#2 G#3 C#4 F#4, C#2 G#3 C#4 E#4"""

CLOSE = "D5 F#5 A5 | G#5:1.5 E5:.5 C#5 | D5:.5 E5:.5 F#5:.5 G#5 E5:.5 | F#5:2 r"
# Bm7, C#m7, D E, F#m
UNDER_CLOSE = """B1 A3 D4 F#4 | C#2 G#3 B3 E4 | D2 A3 D4 F#4, E2 G#3 B3 E4
    | F#2 A3 C#4 F#4"""

TUNE_A = melody(CALL + OPEN, 0, METRE)
TUNE_AGAIN = melody(CALL + CLOSE, 24, METRE)
CHORDS_A = progression(UNDER_CALL + UNDER_OPEN, 0, METRE)
CHORDS_AGAIN = progression(UNDER_CALL + UNDER_CLOSE, 24, METRE)

TUNE_B = melody("""F#4:2 A4 | G#4:1.5 A4:.5 B4 | E4:2 G#4 | A4:1.5 G#4:.5 F#4
    | B4:2 D5 | A4:1.5 F#4:.5 A4 | B4 D5 B4 | G#4:2.5 r:.5""", 48, METRE)
# D, E/D, C#m7, F#m7, G (from outside the key, for the aurora), D/F#, G#m7b5, C#sus4 C#7
CHORDS_B = progression("""D2 F#3 A3 D4 | D2 G#3 B3 E4 | C#2 G#3 B3 E4 | F#2 A3 C#4 E4
    | G2 G3 B3 D4 | F#2 F#3 A3 D4 | G#2 F#3 B3 D4
    | C#2 F#3 B3 C#4, C#2 E#3 B3 C#4""", 48, METRE)

TUNE_RETURN = melody(CALL + CLOSE, 72, METRE)
COUNTER = melody("""A4:3 | F#4 A4 D5 | C#5:2 A4 | G#4 F#4 E4
    | F#4:2 D4 | E4:2 G#4 | A4:1.5 B4:1.5 | A4:2 r""", 72, METRE)
CHORDS_RETURN = progression(UNDER_CALL + UNDER_CLOSE, 72, METRE)

CHORDS = CHORDS_A + CHORDS_AGAIN + CHORDS_B + CHORDS_RETURN


def render(rng):
    mix = Mixer(rng, TEMPO, BARS * METRE)
    tune = shifted(TUNE_A, force=0.85) + TUNE_AGAIN + TUNE_RETURN
    mix.play(wineglass, tune, 0, wet=0.6, pan=0.1)
    mix.play(cello, TUNE_B + shifted(COUNTER, force=0.5), -1.5, wet=0.5, pan=-0.25)
    frost = shifted(TUNE_RETURN, 12) + shifted(figure(CHORDS_B, ".dcb.c", 0.5), 12, 0.7)
    mix.play(bell, frost, -14, wet=1.0, pan=0.3, spread=0.4, echo=0.35)
    sway = (
        figure(CHORDS_A, "..1.23..2.3.", 0.5)
        + figure(CHORDS_AGAIN + CHORDS_RETURN, ".123b3.123b2", 0.5)
        + figure(CHORDS_B, "1.23.2", 0.5)
    )
    mix.play(kalimba, sway, -5, wet=0.45, pan=-0.1, spread=0.5)
    aurora = sustained(CHORDS_A + CHORDS_AGAIN, 0.65) + sustained(CHORDS_B + CHORDS_RETURN)
    mix.play(glass, aurora, -10, wet=0.9, spread=0.8)
    # An octave up, which leaves the bottom free for the combat layer's bass.
    mix.play(round_bass, shifted(bass_line(CHORDS), 12), -6, wet=0.08)
    return mix.master(reverb_seconds=3.8)
