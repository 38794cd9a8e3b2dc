"""The storm and the bosses: D minor at a gallop. A, A closed, a broad B, a rising bridge, A'."""

from drums import cymbal
from instruments import choir, driving_bass, horn, spiccato, timpani, trumpet
from mixer import Mixer
from score import figure, melody, progression, rhythm, shifted, sustained

TEMPO = 152
BARS = 40

CALL = """D4:1.5 A4:.5 A4:2 | G4:.5 A4:.5 C5 A4:2 | Bb4:1.5 F4:.5 F4 D5
    | C5:1.5 Bb4:.5 A4 G4 | D4:1.5 A4:.5 A4 D5 | F5:1.5 E5:.5 C5:2 |"""
# Dm, Dm7/C, Bb, C, Dm, F
UNDER_CALL = """D2 A3 D4 F4 | C2 A3 D4 F4 | Bb1 Bb3 D4 F4 | C2 G3 C4 E4
    | D2 A3 D4 F4 | F2 A3 C4 F4 |"""

OPEN = "D5:1.5 C5:.5 Bb4 D5 | E5:2 C#5:1.5 r:.5"
# Gm, A
UNDER_OPEN = "G2 Bb3 D4 G4 | A1 A3 C#4 E4"

CLOSE = "D5:.5 E5:.5 F5 G5 E5 | D5:3 r"
# Bb C, Dm
UNDER_CLOSE = "Bb1 Bb3 D4 F4, C2 G3 C4 E4 | D2 A3 D4 F4"

TUNE_A = melody(CALL + OPEN)
TUNE_AGAIN = melody(CALL + CLOSE, 32)
CHORDS_A = progression(UNDER_CALL + UNDER_OPEN)
CHORDS_AGAIN = progression(UNDER_CALL + UNDER_CLOSE, 32)

TUNE_B = melody("""F5:3 D5 | C5:3 A4 | Bb4:2 D5 G5 | F5:3 r
    | F5:2 G5 F5 | E5:2 C5 E5 | G5:2 D5 B4 | C#5:3 r""", 64)
# Bb, F/A, Gm, Dm, Bb, C, G (major, for the break in the clouds), A
CHORDS_B = progression("""Bb1 Bb3 D4 F4 | A1 A3 C4 F4 | G1 Bb3 D4 G4 | D2 A3 D4 F4
    | Bb1 Bb3 D4 F4 | C2 G3 C4 E4 | G2 G3 B3 D4 | A1 A3 C#4 E4""", 64)

TUNE_BRIDGE = melody("""D4:.5 D4:.5 F4:.5 A4:1.5 r | Eb4:.5 Eb4:.5 G4:.5 Bb4:1.5 r
    | E4:.5 E4:.5 G4:.5 C5:1.5 r | F4:.5 F4:.5 A4:.5 C5:1.5 r
    | G4:1.5 Bb4:1.5 D5 | Bb4:1.5 D5:1.5 F5 | E5:2 A5:2 | G5 E5 C#5 A4""", 96)
# Dm, Eb, C/E, F, Gm, Bb, Asus4, A
CHORDS_BRIDGE = progression("""D2 F3 A3 D4 | Eb2 G3 Bb3 Eb4 | E2 G3 C4 E4 | F2 A3 C4 F4
    | G2 Bb3 D4 G4 | Bb2 Bb3 D4 F4 | A2 A3 D4 E4 | A1 A3 C#4 E4""", 96)

TUNE_RETURN = melody(CALL + CLOSE, 128)
DESCANT = melody("""F5:4 | F5:2 A5:2 | F5:4 | E5:2 G5:2
    | F5:4 | A5:4 | Bb5:2 G5:2 | A5:3 r""", 128)
CHORDS_RETURN = progression(UNDER_CALL + UNDER_CLOSE, 128)

THEME_CHORDS = CHORDS_A + CHORDS_AGAIN + CHORDS_RETURN
CHORDS = CHORDS_A + CHORDS_AGAIN + CHORDS_B + CHORDS_BRIDGE + CHORDS_RETURN


def render(rng):
    mix = Mixer(rng, TEMPO, BARS * 4)
    mix.play(trumpet, TUNE_AGAIN + TUNE_BRIDGE + TUNE_RETURN, 0, wet=0.4, pan=0.15)
    under = shifted(TUNE_AGAIN, -12, 0.45) + shifted(DESCANT, force=0.55)
    mix.play(horn, TUNE_A + TUNE_B + under, -1, wet=0.45, pan=-0.15)
    gale = (
        figure(THEME_CHORDS, "1.112.113.112.11", 0.25)
        + figure(CHORDS_B, "12321232", 0.5)
        + figure(CHORDS_BRIDGE, "1.11", 0.25)
    )
    mix.play(spiccato, gale, -4.5, wet=0.3, pan=-0.2, spread=0.3)
    voices = sustained(CHORDS_B) + sustained(CHORDS_RETURN, 0.8)
    mix.play(choir, voices, -7.5, wet=0.7, spread=0.8)
    # An octave up, which leaves the bottom free for the combat layer's bass.
    bass = figure(THEME_CHORDS + CHORDS_BRIDGE, "a", 0.5) + figure(CHORDS_B, "a--aa-a-", 0.5)
    mix.play(driving_bass, bass, -5, wet=0.05)
    drums = figure(THEME_CHORDS, "a..a....", 0.5) + figure(CHORDS_B, "a...", 1)
    drums += figure(CHORDS_BRIDGE[:-1], "a.....aa", 0.5) + figure(CHORDS_BRIDGE[-1:], "a", 0.25)
    mix.play(timpani, drums, -7, wet=0.3, pan=0.2)
    mix.beat_out(cymbal, rhythm("X", (8, 16, 32)), -18, wet=0.4, pan=-0.3)
    return mix.master(reverb_seconds=2.0)
