"""The layer that joins each ocean piece at a multiplier of two: an arpeggio on its chords.

The notes lie under the water's cutoff. Only the glints, an octave up, are lost there.
"""

from numpy.random import Generator

import deep
import drift
import reef
import tempest
from dsp import Sound, fade, samples
from instruments import Instrument, bell, dulcimer, harp, kalimba, steel_pan
from mixer import Mixer
from score import Note, figure, shifted
from stacking import stacked

# In dBFS, for the whole mix. It leaves room for the soar layer.
CEILING = -2.2


def stopped(instrument: Instrument, ring: float) -> Instrument:
    """Damp each note within `ring` seconds, or a fast run smears into a chord."""

    def play(rng: Generator, frequency: float, held: float) -> Sound:
        return fade(instrument(rng, frequency, held)[: samples(held + ring)], release=ring)

    return play


def glitter(mix: Mixer, instrument: Instrument, notes: list[Note], ring: float, echo: float) -> None:
    mix.play(stopped(instrument, ring), notes, 0, wet=0.25, spread=0.5, echo=echo)
    glints = shifted([note for note in notes if note.force > 0.8], 12)
    mix.play(stopped(bell, 2 * ring), glints, -10, wet=0.6, spread=0.9, echo=0.3)


def over_reef(rng: Generator) -> Sound:
    """Steel pans, falling in the reef's threes and twos where its harp climbs."""
    mix = Mixer(rng, reef.TEMPO, reef.BARS * 4)
    notes = figure(reef.CHORDS_A, "dcbdcbd.dcbdcbcd", 0.25)
    notes += figure(reef.CHORDS_AGAIN + reef.CHORDS_RETURN, "dbcdbcdcdb3dcbcd", 0.25)
    notes += figure(reef.CHORDS_B, "3bcd.dcb", 0.25)
    glitter(mix, steel_pan, notes, ring=0.2, echo=0.2)
    return mix.master(reverb_seconds=1.8)


def over_drift(rng: Generator) -> Sound:
    """A harp that rises and falls once in each turn of the waltz."""
    mix = Mixer(rng, drift.TEMPO, drift.BARS * drift.METRE)
    notes = figure(drift.CHORDS_A, "b3bcd.dcd.cb", 0.25)
    notes += figure(drift.CHORDS_AGAIN + drift.CHORDS_RETURN, "d3bcdbcdcdcb", 0.25)
    notes += figure(drift.CHORDS_B, "dcbdcb", 0.25)
    glitter(mix, harp, notes, ring=0.25, echo=0.22)
    return mix.master(reverb_seconds=2.8)


def over_deep(rng: Generator) -> Sound:
    """Strings of bubbles, at the pace of the combat layer's drums."""
    mix = Mixer(rng, deep.TEMPO, deep.BARS * 4)
    notes = figure(deep.CHORDS_DARK, "b.c.d.cdb.d.c.d.", 0.125)
    notes += figure(deep.CHORDS_LIGHT + deep.CHORDS_CLIMB, "bcd.c.d.bcd.d.c.", 0.125)
    notes += figure(deep.CHORDS_RETURN, "bcd.bcd.d.cbcdc.", 0.125)
    glitter(mix, kalimba, notes, ring=0.25, echo=0.25)
    return mix.master(reverb_seconds=4.0)


def over_tempest(rng: Generator) -> Sound:
    """Driving rain on a dulcimer, which takes up the gallop in the bridge."""
    mix = Mixer(rng, tempest.TEMPO, tempest.BARS * 4)
    notes = figure(tempest.THEME_CHORDS, "d.bcd.cb", 0.25)
    notes += figure(tempest.CHORDS_B, "3bcdcdcb", 0.25)
    notes += figure(tempest.CHORDS_BRIDGE, "b.cdc.bd", 0.25)
    glitter(mix, dulcimer, notes, ring=0.14, echo=0.15)
    return mix.master(reverb_seconds=1.5)


PIECES = {"reef": over_reef, "drift": over_drift, "deep": over_deep, "tempest": over_tempest}


def render(piece: str, rng: Generator) -> Sound:
    return stacked(PIECES[piece](rng), piece, (), CEILING)
