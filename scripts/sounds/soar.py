"""The layer that joins each ocean piece at a multiplier of four: a countermelody over held chords.

Each line holds where its piece's tune runs, and stays under the water's cutoff.
"""

from numpy.random import Generator

import deep
import drift
import reef
import tempest
from dsp import Sound
from instruments import Instrument, flute, horn, strings
from mixer import Mixer
from score import Chord, Note, melody, shifted, sustained
from stacking import stacked

# In dBFS, for the whole mix. Vorbis may overshoot it a little.
CEILING = -1.8

REEF_OPEN = """G4:1.5 B4:1.5 D5 | D5:1.5 A5:2.5 | G5:3 E5 | E5:2 D5 C5
    | D5:3 B4 | C5:1.5 E5:2.5 | C5:2 E5 G5 | A5:3 F#5"""
REEF_CLOSE = """G5:3 D5 | F#5:1.5 A5:2.5 | B5:1.5 G5:2.5 | E5:2 G5 A5
    | G5:4 | G5:2 E5 C5 | E5:2 F#5:2 | G5:1.5 D5:1.5 B4"""
REEF_B = """G5:3 E5 | D5:1.5 B4:1.5 A4 | G4:1.5 E5:2.5 | B4:1.5 G5:1.5 B5
    | A5:3 E5 | B4:3 G4 | A4:1.5 C5:1.5 F5 | D5:3 F#5"""
REEF_LINE = melody("|".join((REEF_OPEN, REEF_CLOSE, REEF_B, REEF_CLOSE)))

DRIFT_OPEN = """A4:2 C#5 | F#5:2 A5 | A5:3 | G#5:1.5 F#5:.5 E5
    | B4:3 | A4 C#5 F#5 | A5:2 F#5 | G#5:3"""
DRIFT_CLOSE = """A5:2 C#5 | F#5:2 A5 | A5:3 | G#5:1.5 E5:.5 G#5
    | B5:2 F#5 | E5:2 G#5 | A5:1.5 B5:1.5 | A5:2 C#5"""
DRIFT_B = """D5:2 F#5 | E5:3 | G#5:2 E5 | C#5:2 E5
    | G5:2 B5 | A5:2 F#5 | F#5:3 | F#5:1.5 E#5:1.5"""
DRIFT_LINE = melody("|".join((DRIFT_OPEN, DRIFT_CLOSE, DRIFT_B, DRIFT_CLOSE)), 0, drift.METRE)

DEEP_LINE = melody("""Bb4:2 D5:2 | C5:2 Eb5:2 | D5:3 Bb4 | C5:2 Bb4:2
    | G4:2 Bb4:2 | C5:3 A4 | Bb4:2 D5:2 | D5 Bb4 D5 F5
    | G5:2 Eb5:2 | Eb5:3 C5 | Eb5:2 G5:2 | A5:2 F#5:2
    | G5:2 D5:2 | F5:2 C5:2 | Eb5:2 C5 F5 | D5:4""")

TEMPEST_CALL = "D5:2 F5:2 | A5:3 F5 | F5:2 D5 F5 | G5:3 E5 | F5:2 A5:2 | A5:4 |"
TEMPEST_OPEN = TEMPEST_CALL + "G5:2 Bb5:2 | A5:4"
TEMPEST_CLOSE = TEMPEST_CALL + "Bb5:2 G5:2 | A5:2 F5:2"
TEMPEST_MIDDLE = """Bb4 D5 Bb5:2 | A5:2 F5:2 | G5:3 D5 | D5 F5 A5:2
    | Bb5:4 | G5:4 | B5:2 G5:2 | A5:2 E5:2
    | D5:4 | Eb5:4 | E5:2 G5:2 | F5:2 A5:2 | Bb5:2 G5:2 | F5:2 Bb5:2 | A5:4 | A5:2 E5:2"""
TEMPEST_LINE = melody("|".join((TEMPEST_OPEN, TEMPEST_CLOSE, TEMPEST_MIDDLE, TEMPEST_CLOSE)))


def sing(mix: Mixer, lead: Instrument, under: Instrument, line: list[Note], chords: list[Chord]) -> None:
    mix.play(lead, line, 0, wet=0.45, pan=-0.1)
    # The octave below keeps the line's top notes strong under water.
    mix.play(under, shifted(line, -12), -5, wet=0.45, pan=0.25)
    mix.play(strings, sustained(chords), -5, wet=0.6, spread=0.8)


def over_reef(rng: Generator) -> Sound:
    mix = Mixer(rng, reef.TEMPO, reef.BARS * 4)
    sing(mix, horn, strings, REEF_LINE, reef.CHORDS)
    return mix.master(reverb_seconds=2.3)


def over_drift(rng: Generator) -> Sound:
    mix = Mixer(rng, drift.TEMPO, drift.BARS * drift.METRE)
    sing(mix, flute, horn, DRIFT_LINE, drift.CHORDS)
    return mix.master(reverb_seconds=3.4)


def over_deep(rng: Generator) -> Sound:
    mix = Mixer(rng, deep.TEMPO, deep.BARS * 4)
    sing(mix, strings, strings, DEEP_LINE, deep.CHORDS)
    return mix.master(reverb_seconds=5.0)


def over_tempest(rng: Generator) -> Sound:
    mix = Mixer(rng, tempest.TEMPO, tempest.BARS * 4)
    sing(mix, strings, horn, TEMPEST_LINE, tempest.CHORDS)
    return mix.master(reverb_seconds=2.0)


PIECES = {"reef": over_reef, "drift": over_drift, "deep": over_deep, "tempest": over_tempest}


def render(piece: str, rng: Generator) -> Sound:
    return stacked(PIECES[piece](rng), piece, ("shimmer",), CEILING)
