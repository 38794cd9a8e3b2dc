"""Space: the theme slowed into six-beat bars over a Lydian G, so it never lands. A, B, A'."""

from instruments import bell, flute, glass, pad, round_bass
from mixer import Mixer
from score import bass_line, figure, melody, progression, shifted, sustained

METRE = 6

TUNE_A = melody("""r A4 D5:.5 E5:.5 F#5:3 | E5:2 C#5 A4:3
    | r B4 D5:.5 E5:.5 F#5 A5:2 | F#5:2 E5 C#5:2 r""", 0, METRE)
# Gmaj9, A/G, Bm7, F#m7
CHORDS_A = progression("""G2 B3 D4 F#4 A4 | G2 A3 C#4 E4 A4
    | B2 B3 D4 F#4 A4 | F#2 A3 C#4 E4 A4""", 0, METRE)

# The theme's opening, turned upside down.
TUNE_B = melody("""r B5 G5:.5 F#5:.5 E5:3 | r G5 E5:.5 D5:.5 B4:3
    | r F#5 D5:.5 C#5:.5 B4 D5:2 | E5:3 C#5:2 r""", 24, METRE)
# Em7, Cmaj7, Bm7, Asus4 A
CHORDS_B = progression("""E2 G3 B3 D4 G4 | C2 G3 B3 E4 G4
    | B1 F#3 A3 D4 F#4 | A1 E3 A3 D4 E4, A1 E3 A3 C#4 E4""", 24, METRE)

TUNE_RETURN = melody("""r A4 D5:.5 E5:.5 F#5:3 | E5:2 A5 C#6:3
    | B5:2 A5 F#5:2 D5 | E5:4 r:2""", 48, METRE)
# Gmaj9, F#m7, Em9, Asus4 A
CHORDS_RETURN = progression("""G2 B3 D4 F#4 A4 | F#2 A3 C#4 E4 A4
    | E2 G3 B3 D4 F#4 | A2 A3 D4 E4 A4, A2 A3 C#4 E4 A4""", 48, METRE)

CHORDS = CHORDS_A + CHORDS_B + CHORDS_RETURN


def render(rng):
    mix = Mixer(rng, tempo=60, beats=72)
    mix.play(glass, TUNE_A + TUNE_RETURN, -1, wet=0.8, pan=-0.1)
    mix.play(flute, TUNE_B, -2, wet=1.0, pan=0.2)
    stars = (
        figure(CHORDS_A, "bcde.d..c.e.", 0.5)
        + figure(CHORDS_B, "e..c..d..b..", 0.5)
        + figure(CHORDS_RETURN, "bcdedcbdecd.", 0.5)
    )
    mix.play(bell, stars, -6, wet=0.9, spread=0.8, echo=0.38)
    glints = shifted(figure(CHORDS_B + CHORDS_RETURN, "...e.d", 1), 12)
    mix.play(bell, glints, -16, wet=1.5, spread=0.9, echo=0.45)
    drift = sustained(CHORDS_A, 0.8) + sustained(CHORDS_B, 0.7) + sustained(CHORDS_RETURN)
    mix.play(pad, drift, -2, wet=1.0, spread=0.9)
    mix.play(round_bass, bass_line(CHORDS), -6, wet=0.1)
    return mix.master(reverb_seconds=5.5)
