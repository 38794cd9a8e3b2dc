"""Pitched voices: each takes (rng, frequency in Hz, seconds held) and returns a mono note."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from dsp import TAU, Sound, fade, harmonics, modes, noise, phase, ramp, strike, swell, times

Instrument = Callable[[Generator, float, float], Sound]


def vibrato(rng, t, frequency, depth):
    """The phase of a note whose vibrato blooms after it has settled, as a player's does."""
    wobble = np.sin(TAU * rng.uniform(4.7, 5.3) * t) * ramp((t - 0.2) / 0.6)
    return phase(frequency * (1 + depth * wobble))


def flute(rng, frequency, held):
    t = times(held + 0.16)
    angle = vibrato(rng, t, frequency, 0.0045)
    tone = harmonics(angle, (1, 0.3, 0.14, 0.045, 0.02), frequency)
    # Breath rides on the tone, which keeps it from sounding like separate hiss.
    breath = noise(rng, t, 80, 1600) * np.sin(2 * angle) * (0.04 + 0.16 * strike(t, 0.06, 0.01))
    arch = 0.8 + 0.2 * np.sin(np.pi * t / t[-1])
    return (tone + breath) * arch * swell(t, 0.06, 0.22)


def horn(rng, frequency, held):
    t = times(held + 0.2)
    angle = vibrato(rng, t, frequency, 0.002)
    level = swell(t, 0.05, 0.25) * (0.8 + 0.2 * np.exp(-t / 0.25))
    # Brass grows brighter as it grows louder.
    weights = ((k, level ** (1 + 0.3 * k) * np.exp(-k * frequency / 2400)) for k in range(1, 13))
    return sum(w * np.sin(k * angle) / k**0.7 for k, w in weights if k * frequency < 12000)


def glass(rng, frequency, held):
    t = times(held + 0.6)
    angle = vibrato(rng, t, frequency, 0.002)
    tone = harmonics(angle, (1, 0.12, 0.1, 0, 0.015), frequency)
    return (tone + 0.22 * np.sin(angle * 1.003)) * swell(t, 0.22, 0.8)


def pad(rng, frequency, held):
    """Three detuned players, each reading one dark saw cycle at a drifting speed."""
    t = times(held + 1.0)
    cycle = np.linspace(0, TAU, 2049)
    weights = [np.exp(-k * frequency / 1900) / k for k in range(1, 25)]
    table = harmonics(cycle, weights, frequency)
    tone = 0
    for detune, level in ((-0.004, 0.5), (0, 1), (0.0033, 0.5)):
        drift = 0.001 * np.sin(TAU * rng.uniform(0.2, 0.6) * t + rng.uniform(0, TAU))
        angle = phase(frequency * (1 + detune + drift)) + rng.uniform(0, TAU)
        tone = tone + level * np.interp(angle % TAU, cycle, table)
    return tone * swell(t, 0.6, 1.3)


def harp(rng, frequency, held):
    t = times(min(held + 1.2, 2.5))
    life = 0.7 * (300 / frequency) ** 0.4
    point = rng.uniform(0.2, 0.27)  # Where the string is plucked.
    partials = [(k, np.sin(np.pi * k * point) / k**1.5, life / k**0.8) for k in range(1, 11)]
    return fade(modes(t, frequency, partials, 0.003), release=0.6)


def marimba(rng, frequency, held):
    t = times(1.2)
    life = 0.3 * (440 / frequency) ** 0.5
    bar = modes(t, frequency, ((1, 1, life), (3.99, 0.36, life / 4), (9.9, 0.08, life / 12)))
    return fade(bar + 0.2 * noise(rng, t, 500, 2600) * strike(t, 0.006, 0.001), release=0.3)


def bell(rng, frequency, held):
    """Nearly harmonic, like a celesta, so that it can spell out chords."""
    t = times(min(held + 1.6, 3.0))
    partials = (
        (1, 1, 0.75), (1.002, 0.25, 0.9), (2, 0.25, 0.45),
        (3.01, 0.1, 0.25), (4.07, 0.08, 0.12), (6.8, 0.03, 0.05),
    )
    return fade(modes(t, frequency, partials), release=0.9)


def round_bass(rng, frequency, held):
    """The upper harmonics carry the line on speakers too small for the fundamental."""
    t = times(held + 0.08)
    partials = ((1, 1, 0.5 + held), (2, 0.5, 0.3 + held / 2), (3, 0.22, 0.4), (4, 0.1, 0.2))
    return fade(modes(t, frequency, partials, 0.015), release=0.14)


def driving_bass(rng, frequency, held):
    t = times(held)
    partials = [(k, 1 / k**0.9, 0.5 / (1 + 0.45 * k)) for k in range(1, 25)]
    return fade(modes(t, frequency, partials, 0.004), release=0.04)


def pulse(rng, frequency, held):
    t = times(held + 0.06)
    partials = [(k, (1 if k % 2 else 0.4) / k, 0.16 / k**0.6) for k in range(1, 15)]
    return fade(modes(t, frequency, partials, 0.003), release=0.05)


def wineglass(rng, frequency, held):
    """A rim tapped and then rubbed: it speaks at once, and beats slowly as it rings."""
    t = times(held + 0.35)
    angle = TAU * frequency * t
    rubbed = np.sin(angle) + 0.25 * np.sin(angle + TAU * rng.uniform(2.2, 3) * t)
    rubbed += 0.1 * np.sin(2 * angle) + 0.05 * np.sin(3 * angle)
    tap = modes(t, frequency, ((1, 0.6, 0.2), (2.32, 0.16, 0.12), (4.25, 0.07, 0.06)))
    return fade(rubbed * strike(t, 2.5, 0.08) + tap, release=0.45)


def kalimba(rng, frequency, held):
    t = times(1.5)
    life = 0.42 * (330 / frequency) ** 0.4
    tine = modes(t, frequency, ((1, 1, life), (2, 0.1, life / 2), (5.9, 0.2, life / 9)), 0.003)
    return fade(tine + 0.15 * noise(rng, t, 200, 900) * strike(t, 0.008), release=0.5)


def resonances(frequency, count, *peaks):
    """A saw's harmonics, heard through a body with (Hz, width, level) peaks."""
    return [
        sum(level / (1 + ((k * frequency - at) / width) ** 2) for at, width, level in peaks) / k
        for k in range(1, count + 1)
    ]


def cello(rng, frequency, held):
    t = times(held + 0.18)
    body = resonances(frequency, 14, (300, 350, 1), (1100, 400, 0.45), (2400, 600, 0.25))
    tone = harmonics(vibrato(rng, t, frequency, 0.006), body, frequency) / body[0]
    return tone * (0.75 + 0.25 * np.sin(np.pi * t / t[-1])) * swell(t, 0.11, 0.25)


def spiccato(rng, frequency, held):
    """Two bows bounced on the string, a little apart in pitch."""
    t = times(held + 0.08)
    body = resonances(frequency, 12, (350, 450, 1), (1500, 700, 0.6))
    tone = sum(
        harmonics(TAU * frequency * (1 + detune) * t, body, frequency)
        for detune in (rng.uniform(-0.005, -0.002), rng.uniform(0.002, 0.005))
    )
    return fade(tone * strike(t, 0.05 + held / 2, 0.012), release=0.07)


def choir(rng, frequency, held):
    """Three singers on an "oh", whose formants both lie under the water's cutoff."""
    t = times(held + 1.2)
    vowel = resonances(frequency, 12, (420, 200, 1), (780, 160, 0.9), (2600, 300, 0.15))
    cycle = np.linspace(0, TAU, 2049)
    table = harmonics(cycle, vowel, frequency) / np.linalg.norm(vowel)
    tone = 0
    for detune, level in ((-0.004, 0.5), (0, 1), (0.005, 0.5)):
        angle = vibrato(rng, t, frequency * (1 + detune), 0.004) + rng.uniform(0, TAU)
        tone = tone + level * np.interp(angle % TAU, cycle, table)
    return tone * swell(t, 0.8, 1.5)


def lantern(rng, frequency, held):
    """A pure tone that opens into overtones as it is held, like a light coming nearer."""
    t = times(held + 0.45)
    angle = vibrato(rng, t, frequency, 0.0035)
    glow = 0.15 + 0.6 * ramp(t / 1.4)
    tone = np.sin(angle + glow * np.sin(angle * 2)) + 0.2 * np.sin(angle / 2)
    return tone * swell(t, 0.12, 0.6)


def organ(rng, frequency, held):
    """A pedal pipe, with its octave and twelfth drawn."""
    t = times(held + 0.3)
    angle = TAU * frequency * t + rng.uniform(0, TAU)
    return harmonics(angle, (1, 0.7, 0.35, 0.2, 0, 0.06), frequency) * swell(t, 0.3, 0.5)


def trumpet(rng, frequency, held):
    t = times(held + 0.06)
    # The lips find each note from just below.
    angle = vibrato(rng, t, frequency * (1 - 0.03 * np.exp(-t / 0.018)), 0.004)
    level = swell(t, 0.02, 0.11) * (0.75 + 0.25 * np.exp(-t / 0.1))
    weights = ((k, level ** (1 + 0.2 * k) * np.exp(-k * frequency / 3400)) for k in range(1, 15))
    return sum(w * np.sin(k * angle) / k**0.75 for k, w in weights if k * frequency < 10000)


def timpani(rng, frequency, held):
    t = times(1.3)
    skin = modes(t, frequency, ((1, 1, 0.35), (1.5, 0.55, 0.28), (1.98, 0.35, 0.2), (2.44, 0.2, 0.12)))
    return fade(skin + 0.6 * noise(rng, t, 120, 1200) * strike(t, 0.018), release=0.5)


def steel_pan(rng: Generator, frequency: float, held: float) -> Sound:
    """The octave blooms just after the stick lands."""
    t = times(1.0)
    note = modes(t, frequency, ((1, 1, 0.22), (3, 0.14, 0.09), (4.02, 0.06, 0.05)))
    return fade(note + modes(t, frequency, ((2.004, 0.4, 0.16),), 0.018), release=0.3)


def dulcimer(rng: Generator, frequency: float, held: float) -> Sound:
    """Two hammered strings, not quite in tune."""
    t = times(0.8)
    partials = [(k, 1 / k**1.6, 0.2 / k**0.5) for k in range(1, 8)]
    twin = modes(t, frequency * rng.uniform(1.002, 1.004), partials)
    return fade(modes(t, frequency, partials) + 0.5 * twin, release=0.3)


def strings(rng: Generator, frequency: float, held: float) -> Sound:
    """A section playing legato. It speaks sooner than the pad, so it can follow quick chords."""
    t = times(held + 0.25)
    cycle = np.linspace(0, TAU, 2049)
    table = harmonics(cycle, [np.exp(-k * frequency / 2200) / k for k in range(1, 17)], frequency)
    tone = np.zeros_like(t)
    for detune, level in ((-0.0045, 0.35), (0, 1), (0.0035, 0.35)):
        angle = vibrato(rng, t, frequency * (1 + detune), 0.005) + rng.uniform(0, TAU)
        tone += level * np.interp(angle % TAU, cycle, table)
    return tone * swell(t, 0.14, 0.33)
