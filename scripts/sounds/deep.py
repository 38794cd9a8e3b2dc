"""The vents and the abyss: slow G minor. A call from below, the lit theme, a climb, the theme."""

from drums import gong
from instruments import bell, choir, horn, lantern, organ
from mixer import Mixer
from score import bass_line, figure, melody, progression, rhythm, shifted, sustained

TEMPO = 56
BARS = 16

TUNE_DARK = melody("G3:2 D4:2 | Eb4:1.5 C4:.5 Ab3:2 | Bb3 D4 G4:1.5 F4:.5 | Eb4:2 D4:1.5 r:.5")
# Gm, Ab/G, Gm, Cm/G Gm: the bass does not move until the light comes.
CHORDS_DARK = progression("""G1 D3 G3 Bb3 | G1 Eb3 Ab3 C4 | G1 D3 G3 Bb3
    | G1 Eb3 G3 C4, G1 D3 G3 Bb3""")

TUNE_LIGHT = melody("""Bb4 D5 G5:2 | A5:1.5 G5:.5 F5 C5
    | D5:1.5 F5:.5 A5 G5 | F5:3 r""", 16)
# Ebmaj7, F/Eb, Gm7, Bb/D
CHORDS_LIGHT = progression("""Eb2 G3 Bb3 D4 | Eb2 A3 C4 F4
    | G2 Bb3 D4 F4 | D2 Bb3 D4 F4""", 16)

TUNE_CLIMB = melody("""Eb4:1.5 D4:.5 C4 G4 | C5 Bb4:.5 Ab4:.5 G4:2
    | G4:.5 Ab4:.5 Bb4 Eb5:2 | D5:3.5 r:.5""", 32)
# Cm, Abmaj7, Eb/Bb, Dsus4 D
CHORDS_CLIMB = progression("""C2 G3 C4 Eb4 | Ab1 G3 C4 Eb4
    | Bb1 G3 Bb3 Eb4 | D2 A3 D4 G4, D2 A3 D4 F#4""", 32)

TUNE_RETURN = melody("""Bb4 D5 G5:2 | A5:1.5 G5:.5 F5 A5
    | Bb5 G5 F5 D5 | G5:2.5 r:1.5""", 48)
COUNTER = melody("G4:2 Bb4:2 | C5:2 A4:2 | G4:2 A4:2 | Bb4:2.5 r:1.5", 48)
# Ebmaj7, F/Eb, Cm7 Dm7, Gm
CHORDS_RETURN = progression("""Eb2 Bb3 D4 G4 | Eb2 A3 C4 F4
    | C2 Bb3 Eb4 G4, D2 A3 C4 F4 | G1 G3 Bb3 D4""", 48)

CHORDS = CHORDS_DARK + CHORDS_LIGHT + CHORDS_CLIMB + CHORDS_RETURN


def render(rng):
    mix = Mixer(rng, TEMPO, BARS * 4)
    mix.play(lantern, shifted(TUNE_LIGHT, force=0.85) + TUNE_RETURN, 0, wet=0.8, pan=0.1)
    calls = TUNE_DARK + TUNE_CLIMB + shifted(COUNTER, force=0.5)
    mix.play(horn, calls, -1, wet=0.8, pan=-0.2)
    voices = sustained(CHORDS_DARK, 0.7) + sustained(CHORDS_LIGHT + CHORDS_CLIMB, 0.8)
    mix.play(choir, voices + sustained(CHORDS_RETURN), -4.5, wet=1.1, spread=1.0)
    motes = (
        figure(CHORDS_DARK, "...d......c..d..", 0.5)
        + figure(CHORDS_LIGHT + CHORDS_RETURN, ".b.c.d.c", 0.5)
        + figure(CHORDS_CLIMB, "..d..cd.", 0.5)
    )
    mix.play(bell, motes, -12, wet=1.3, spread=0.9, echo=0.45)
    mix.play(organ, bass_line(CHORDS), -4.5, wet=0.12)
    mix.beat_out(gong, rhythm("X", (0, 8)) + rhythm("x", (12,)), -10, wet=0.9, pan=0.3)
    return mix.master(reverb_seconds=6.5)
