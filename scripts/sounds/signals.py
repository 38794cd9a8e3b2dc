"""The sonar's answer, the sentries' warnings and the crew's wordless voices on the radio."""

import numpy as np
from numpy.random import Generator

from cues import damped, run
from dsp import (
    TAU, Sound, filtered, flutter, harmonics, layers, noise, phase, ramp, reverb, swell, times,
    with_peak,
)
from foley import burst
from instruments import bell, wineglass
from machines import TRITONE

# The first three formants, in Hz, of a man's voice.
VOWELS = {
    "a": (700, 1200, 2550), "e": (520, 1800, 2500), "i": (330, 2150, 2850),
    "o": (500, 880, 2450), "u": (360, 900, 2300),
}
CLOSED = (260, 1250, 2400)

# A vowel, its seconds, and the semitones from the speaker's pitch at which it starts and ends.
Syllable = tuple[str, float, float, float]


def echo(rng: Generator) -> Sound:
    """The sonar's D, answered by the rest of its chord."""
    chime = damped(run(rng, bell, "A5 D6 F#6", gap=0.09), 0.35)
    ring = damped(run(rng, wineglass, "D5 A5", 0.09, gap=0.09, held=0.4, level=0.3), 0.5)
    return reverb(rng, layers(1, *chime, *ring, (0.5, 0.2 * chime[-1][1])), 1.4, 0.9)


def spotted(rng: Generator) -> Sound:
    def note(frequency: float, seconds: float) -> Sound:
        t = times(seconds)
        angle = phase(frequency * (1 - 0.06 * np.exp(-t / 0.015)))
        tone = harmonics(angle, (1, 0.3, 0.45, 0.12, 0.2), frequency) + 0.4 * np.sin(angle * 1.01)
        return tone * swell(t, 0.005, 0.5 * seconds)

    out = layers(0.5, (0, 0.8 * note(587.3, 0.11)), (0.12, note(587.3 * TRITONE, 0.26)))
    return reverb(rng, out, 0.5, 0.45)


def siren(rng: Generator) -> Sound:
    t = times(0.52)
    angle = phase(294 * 2 ** (1.5 * ramp(t / 0.5) ** 0.7))
    reed = harmonics(angle, (1, 0.5, 0.5, 0.2, 0.2), 840) + 0.35 * np.sin(angle * TRITONE)
    whoop = np.tanh(0.9 * reed) * swell(t, 0.08, 0.07)
    return reverb(rng, filtered(layers(1.2, (0, whoop), (0.54, whoop)), 200, 3600), 0.9, 0.6)


def mumble(
    rng: Generator, pitch: float, tract: float, breath: float, gravel: float, *syllables: Syllable
) -> Sound:
    """A squelch, then harmonics through moving formants. `tract` scales those for a smaller throat."""
    at, notes, shapes, levels = [], [], [], []
    start = 0.0
    for vowel, seconds, first, last in syllables:
        # The mouth closes to a hum between syllables.
        for share, shape, level in ((0, CLOSED, 0.12), (0.3, VOWELS[vowel], 1), (0.72, VOWELS[vowel], 0.8)):
            at.append(start + share * seconds)
            notes.append(first + (last - first) * share / 0.72)
            shapes.append(shape)
            levels.append(level)
        start += seconds
    t = times(start)
    frequency = pitch * 2 ** (np.interp(t, at, notes) / 12) * flutter(rng, t, 60, 0.005 + 0.03 * gravel)
    formants = [tract * np.interp(t, at, track) for track in zip(*shapes)]
    angle = phase(frequency)
    voice = np.zeros_like(t)
    for k in range(1, int(3800 / pitch)):
        for formant, width, weight in zip(formants, (110, 140, 200), (1, 0.8, 0.35)):
            voice += weight / (1 + ((k * frequency - formant) / width) ** 2) * np.sin(k * angle) / k**0.55
    voice = with_peak(voice) * (1 + gravel * np.sin(angle / 2))
    voice += breath * noise(rng, t, 900, 3000) * (0.6 + 0.4 * np.sin(angle))
    voice *= np.interp(t, at, levels) * swell(t, 0.02, 0.07)
    line = times(start + 0.1)
    out = layers(
        start + 0.2,
        (0, 0.9 * burst(rng, 900, 3400, 0.004)),
        (0.005, 0.4 * burst(rng, 1000, 3200, 0.016)),
        (0.01, 0.015 * noise(rng, line, 600, 3200) * (1 + 0.3 * np.sin(TAU * 50 * line))),
        (0.08, with_peak(voice)),
    )
    return filtered(np.tanh(1.5 * out), min(260, 1.8 * pitch), 3200)


def voice_captain(rng: Generator) -> Sound:
    return mumble(rng, 168, 1.1, 0.05, 0, ("o", 0.22, 1, 2), ("e", 0.17, 1, 0), ("a", 0.33, 0, -3))


def voice_navigator(rng: Generator) -> Sound:
    return mumble(
        rng, 262, 1.2, 0.04, 0,
        ("e", 0.09, 0, 2), ("i", 0.08, 4, 5), ("a", 0.11, 2, 1), ("i", 0.08, 3, 3),
        ("e", 0.09, 0, -1), ("a", 0.09, 1, 2), ("i", 0.16, 4, 7),
    )


def voice_biologist(rng: Generator) -> Sound:
    return mumble(
        rng, 220, 1.14, 0.11, 0,
        ("u", 0.2, -1, 4), ("i", 0.12, 5, 2), ("o", 0.19, -2, 0), ("u", 0.23, 4, 1),
    )


def voice_engineer(rng: Generator) -> Sound:
    return mumble(
        rng, 92, 0.92, 0.07, 0.55,
        ("a", 0.19, 3, 0), ("u", 0.1, -1, -1), ("o", 0.13, 1, 0), ("a", 0.28, 2, -4),
    )


ONE_SHOTS = (echo, spotted, siren, voice_captain, voice_navigator, voice_biologist, voice_engineer)
