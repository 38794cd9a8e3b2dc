"""The title: the main theme in D major, wistful and then hopeful. A, B, A'."""

from instruments import bell, flute, harp, horn, pad, round_bass
from mixer import Mixer
from score import bass_line, figure, melody, progression, shifted, sustained

# The theme's rising A D E F# comes back in the other pieces and in the fanfare.
THEME = "A4 D5:.5 E5:.5 F#5:2 | E5:1.5 C#5:.5 A4:2 | B4 D5:.5 E5:.5 F#5 A5 | F#5:1.5 E5:.5 D5:1.5 r:.5"
# D, A/C#, Bm7, Gmaj7
UNDER_THEME = "D3 A3 D4 F#4 | C#3 A3 C#4 E4 | B2 A3 D4 F#4 | G2 B3 D4 F#4"

TUNE_A = melody(THEME + """| A4 D5:.5 E5:.5 F#5 A5 | B5:1.5 A5:.5 G5 E5
    | D5:1.5 E5:.5 D5 Bb4 | D5:2 C#5:1.5 r:.5""")
# D/F#, Em7, Gm6 (borrowed from the minor, for the ache), Asus4 A
CHORDS_A = progression(UNDER_THEME + """| F#2 A3 D4 A4 | E2 B3 D4 G4
    | G2 Bb3 D4 E4 | A2 A3 D4 E4, A2 A3 C#4 E4""")

TUNE_B = melody("""r:.5 F#4:.5 B4 A4 F#4 | A4:1.5 F#4:.5 C#4:2 | r:.5 D4:.5 G4 F#4 D4
    | F#4:1.5 E4:.5 D4:2 | E4:.5 F#4:.5 G4 B4:1.5 A4:.5 | F#4 A4 B4:2
    | C5:1.5 D5:.5 E5 G4 | A4:3.5 r:.5""", 32)
# Bm, F#m, Gmaj7, D/F#, Em7, Bm7, C, Asus4 A7
CHORDS_B = progression("""B2 F#3 B3 D4 | F#2 F#3 A3 C#4 | G2 F#3 B3 D4 | F#2 F#3 A3 D4
    | E2 G3 B3 D4 | B2 F#3 A3 D4 | C3 G3 C4 E4 | A2 A3 D4 E4, A2 G3 C#4 E4""", 32)

TUNE_RETURN = melody(THEME + """| A4 D5:.5 E5:.5 F#5 A5 | B5 D6 Bb5:1.5 G5:.5
    | A5 F#5 E5:1.5 C#5:.5 | D5:3 r""", 64)
COUNTER = melody("""F#4:2 D4:2 | C#4:2 E4:2 | D4:3 F#4 | G4:2 B4:2
    | A4:2 F#4:2 | G4:4 | F#4:2 G4:2 | F#4:3 r""", 64)
# D/F#, G Gm6, D/A A7, D
CHORDS_RETURN = progression(UNDER_THEME + """| F#2 A3 D4 A4 | G2 B3 D4 G4, G2 Bb3 D4 E4
    | A2 A3 D4 F#4, A2 G3 C#4 E4 | D2 F#3 A3 D4""", 64)

CHORDS = CHORDS_A + CHORDS_B + CHORDS_RETURN


def render(rng):
    mix = Mixer(rng, tempo=80, beats=96)
    mix.play(flute, shifted(TUNE_A, force=0.8) + TUNE_RETURN, 0, wet=0.55, pan=0.1)
    mix.play(horn, TUNE_B + shifted(COUNTER, force=0.55), -2, wet=0.6, pan=-0.25)
    mix.play(bell, shifted(TUNE_RETURN, 12), -13, wet=0.9, pan=0.4)
    ripples = (
        shifted(figure(CHORDS_A, "0123b321", 0.5), force=0.8)
        + shifted(figure(CHORDS_B, "1.3bc.d.", 0.5), force=0.75)
        + figure(CHORDS_RETURN, "0.123.b.c.b.3.21", 0.25)
    )
    mix.play(harp, ripples, -4, wet=0.5, pan=-0.1, spread=0.5)
    strings = sustained(CHORDS_A, 0.6) + sustained(CHORDS_B, 0.85) + sustained(CHORDS_RETURN)
    mix.play(pad, strings, -6, wet=0.8, spread=0.8)
    mix.play(round_bass, bass_line(CHORDS), -6, wet=0.08)
    return mix.master(reverb_seconds=3.2)
