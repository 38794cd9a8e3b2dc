"""Unpitched voices: each takes a random generator and returns one mono stroke."""

import numpy as np

from dsp import fade, glide, modes, noise, phase, strike, times


def kick(rng):
    t = times(0.35)
    body = np.sin(phase(glide(t, 170, 52, 0.022))) * strike(t, 0.09, 0.001)
    return fade(np.tanh(1.6 * body) + 0.25 * noise(rng, t, 900, 4000) * strike(t, 0.006), 0.001, 0.1)


def snare(rng):
    t = times(0.35)
    shell = modes(t, 196, ((1, 0.7, 0.045), (1.68, 0.35, 0.03)), 0.001)
    return fade(np.tanh(shell + 1.2 * noise(rng, t, 900, 6500) * strike(t, 0.06)), 0.001, 0.1)


def tom(rng, frequency=98):
    t = times(0.5)
    angle = phase(glide(t, frequency * 1.5, frequency, 0.03))
    skin = np.sin(angle) * strike(t, 0.13) + 0.35 * np.sin(1.59 * angle) * strike(t, 0.05)
    return fade(skin + 0.4 * noise(rng, t, 300, 2500) * strike(t, 0.014), 0.001, 0.15)


def high_tom(rng):
    return tom(rng, 147)


def hand_drum(rng):
    t = times(0.3)
    skin = modes(t, 220, ((1, 1, 0.055), (1.5, 0.35, 0.03), (2.3, 0.2, 0.015)))
    return fade(skin + 0.3 * noise(rng, t, 700, 3000) * strike(t, 0.006))


def hat(rng):
    t = times(0.14)
    return fade(noise(rng, t, 6000, 10500) * strike(t, 0.022, 0.001))


def shaker(rng):
    t = times(0.15)
    return fade(noise(rng, t, 4200, 8500) * strike(t, 0.025, 0.015))


def cymbal(rng):
    t = times(2.4)
    partials = [(ratio, 0.035, rng.uniform(0.3, 0.7)) for ratio in rng.uniform(1, 4, 40)]
    wash = noise(rng, t, 3000, 9000) * strike(t, 0.5, 0.004)
    return fade(wash + modes(t, 2100, partials), release=0.8)


def frame_drum(rng):
    t = times(0.5)
    skin = modes(t, 92.5, ((1, 1, 0.11), (1.59, 0.6, 0.08), (2.14, 0.45, 0.05), (2.92, 0.3, 0.03)))
    return fade(skin + 0.5 * noise(rng, t, 250, 1800) * strike(t, 0.012), release=0.15)


def woodblock(rng):
    t = times(0.14)
    wood = modes(t, 740, ((1, 1, 0.02), (1.52, 0.4, 0.012), (2.7, 0.2, 0.006)), 0.001)
    return fade(wood + 0.3 * noise(rng, t, 500, 2500) * strike(t, 0.004))


def taiko(rng):
    t = times(0.9)
    angle = phase(glide(t, 105, 58, 0.04))
    skin = np.sin(angle) * strike(t, 0.2) + 0.5 * np.sin(2.3 * angle) * strike(t, 0.08)
    return fade(np.tanh(1.5 * skin + noise(rng, t, 150, 1000) * strike(t, 0.03)), release=0.3)


def anvil(rng):
    t = times(0.7)
    iron = modes(t, 587, ((1, 1, 0.12), (1.34, 0.7, 0.09), (2.41, 0.5, 0.07), (3.93, 0.3, 0.04)))
    return fade(iron + 0.6 * noise(rng, t, 600, 4000) * strike(t, 0.008), release=0.25)


def gong(rng):
    """Its upper modes bloom after the stroke."""
    t = times(6)
    bloom = [(ratio, 0.5 / ratio, rng.uniform(0.9, 1.8)) for ratio in rng.uniform(2, 9, 16)]
    hum = modes(t, 98, ((1, 1, 1.8), (1.51, 0.5, 1.4)), 0.015)
    return fade(hum + modes(t, 98, bloom, 0.5), release=2)
