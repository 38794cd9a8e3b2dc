"""The layers that effects are built from. Each returns a mono sound peaking near 1."""

import numpy as np

from dsp import add_round, fade, glide, modes, noise, phase, strike, times, with_peak


def thump(start, end, decay):
    """A falling sine, driven so that small speakers have harmonics to play."""
    t = times(decay * 7)
    return np.tanh(1.8 * np.sin(phase(glide(t, start, end, decay / 2))) * strike(t, decay))


def burst(rng, low, high, decay, attack=0.001):
    t = times(attack + decay * 7)
    return noise(rng, t, low, high) * strike(t, decay, attack)


def metal(rng, frequency, decay):
    """A struck plate: inharmonic modes, each a close pair so that it shimmers."""
    ratios = (1, 1.59, 2.14, 2.65, 3.5, 4.6, 5.9, 7.4)
    partials = [
        (ratio * rng.uniform(0.985, 1.015), ratio**-0.7, decay / ratio**0.5)
        for ratio in ratios * 2
    ]
    return with_peak(modes(times(decay * 7), frequency, partials, 0.0007))


def bubble(frequency):
    """A bubble rings and rises in pitch; a big one rings longer."""
    decay = 0.7 / frequency**0.55
    t = times(decay * 6)
    return fade(np.sin(phase(frequency * (1 + 0.16 * t / decay))) * strike(t, decay), release=decay)


def strewn(rng, seconds, count, make):
    """`count` sounds from `make()` at random times and levels, wrapping round the end."""
    out = np.zeros_like(times(seconds))
    for slot in range(count):
        at = (slot + rng.uniform(0, 2)) * seconds / count
        add_round(out, make() * rng.uniform(0.4, 1) ** 2, at)
    return with_peak(out)


def bubbles(rng, seconds, count, low, high):
    return strewn(rng, seconds, count, lambda: bubble(low * (high / low) ** rng.random()))


def debris(rng, seconds, count):
    return strewn(rng, seconds, count, lambda: burst(rng, rng.uniform(400, 2000), 5000, 0.006))
