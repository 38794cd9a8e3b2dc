"""Plays parts into a stereo loop. Notes, echoes and reverb all wrap round its end."""

import numpy as np
from scipy import signal

from dsp import add_round, filtered, gain, impulse_response, limit, rms, samples
from score import hertz

LOUDNESS = -20
# Low enough that two layers played together still peak under -2 dBFS.
CEILING = -8.3


def panned(sound, pan):
    angle = (np.clip(pan, -1, 1) + 1) * np.pi / 4
    return np.outer((np.cos(angle), np.sin(angle)), sound)


def playing_level(part):
    """A part's RMS with its rests left out, so that sparse parts are not made too loud."""
    block = samples(0.4)
    power = np.square(part).mean(axis=0)
    power = power[: len(power) // block * block].reshape(-1, block).mean(axis=1)
    return np.sqrt(power[power > power.max() / 50].mean())


class Mixer:
    """A part's `level` is its loudness in dB against the others; `wet` is its reverb send."""

    def __init__(self, rng, tempo, beats):
        self.rng = rng
        self.beat = 60 / tempo
        self.dry = np.zeros((2, samples(beats * self.beat)))
        self.send = np.zeros_like(self.dry)

    def play(self, instrument, notes, level, wet, pan=0.0, spread=0.0, echo=0.0):
        part = np.zeros_like(self.dry)
        for note in notes:
            sound = instrument(self.rng, hertz(note.pitch), note.length * self.beat)
            self._place(part, sound * note.force, note.beat, pan + self.rng.uniform(-spread, spread))
        if echo:
            self._echo(part, echo)
        self._add(part, level, wet)

    def beat_out(self, drum, strokes, level, wet, pan=0.0):
        part = np.zeros_like(self.dry)
        for beat, force in strokes:
            self._place(part, drum(self.rng) * force, beat, pan)
        self._add(part, level, wet)

    def master(self, reverb_seconds):
        mix = self.dry.copy()
        for channel, send in zip(mix, self.send):
            room = impulse_response(self.rng, reverb_seconds)
            tail = signal.oaconvolve(send + 0.5 * self.send.mean(axis=0), room)
            add_round(channel, tail * rms(send) / rms(tail), 0)
        mix = filtered(mix, 32, 13000, loop=True)
        for _ in range(2):  # The second pass makes up what limiting took.
            mix = limit(mix * gain(LOUDNESS) / rms(mix), CEILING)
        return mix

    def _place(self, part, sound, beat, pan):
        # A little unevenness keeps it from sounding sequenced. Every note is slightly late,
        # so that no attack lies across the seam, where Vorbis cannot overlap its blocks.
        at = beat * self.beat + self.rng.uniform(0.03, 0.036)
        add_round(part, panned(sound * self.rng.uniform(0.9, 1.0), pan), at)

    def _echo(self, part, feedback):
        """Dotted-eighth repeats that darken and swap sides."""
        repeat = part
        for _ in range(3):
            late = np.roll(repeat[::-1], samples(0.75 * self.beat), axis=1)
            repeat = feedback * filtered(late, high=3000, order=1, loop=True)
            part += repeat

    def _add(self, part, level, wet):
        part *= gain(level) / playing_level(part)
        self.dry += part
        self.send += wet * part
