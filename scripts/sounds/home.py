"""The carrier's rooms and the credits: the title's theme as a lullaby, an octave down the second time."""

from numpy.random import Generator

from dsp import Sound
from instruments import bell, cello, harp, kalimba, pad, round_bass
from mixer import Mixer
from score import bass_line, figure, melody, progression, shifted, sustained
from title import CHORDS_A, THEME, TUNE_A, UNDER_THEME

TUNE_HOME = melody(THEME + """| A4 D5:.5 E5:.5 F#5 A5 | G5:1.5 F#5:.5 E5 D5
    | F#5:2 E5:1.5 C#5:.5 | D5:3 r""", 32)
# D/F#, G Gm6, D/A A7, D
CHORDS_HOME = progression(UNDER_THEME + """| F#2 A3 D4 A4 | G2 B3 D4 G4, G2 Bb3 D4 E4
    | A2 A3 D4 F#4, A2 G3 C#4 E4 | D2 F#3 A3 D4""", 32)
# Falls in the tune's long notes.
ANSWERS = melody("""r:3 A5 | r:2.5 E5:.5 A5 | r:4 | r:2.5 B5:.5 A5:.5 F#5:.5
    | r:4 | r:4 | A5:2 G5:2 | F#5:2 r:2""", 32)

CHORDS = CHORDS_A + CHORDS_HOME


def render(rng: Generator) -> Sound:
    mix = Mixer(rng, tempo=75, beats=64)
    mix.play(kalimba, TUNE_A, 0, wet=0.55, pan=0.15, echo=0.2)
    mix.play(cello, shifted(TUNE_HOME, -12), -1, wet=0.5, pan=-0.15)
    mix.play(bell, ANSWERS, -10, wet=0.9, pan=0.4)
    rocking = figure(CHORDS_A, "0.1.2.1.", 0.5) + shifted(figure(CHORDS_HOME, "012b.3b.", 0.5), force=0.85)
    mix.play(harp, rocking, -5, wet=0.5, pan=-0.1, spread=0.5)
    mix.play(pad, sustained(CHORDS), -7, wet=0.8, spread=0.8)
    mix.play(round_bass, bass_line(CHORDS), -7, wet=0.08)
    return mix.master(reverb_seconds=2.6)
