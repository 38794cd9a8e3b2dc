"""The ship's equipment. Each has its own shape below 950 Hz, which is what the water lets by."""

import numpy as np

from dsp import (
    TAU, flutter, glide, harmonics, layers, modes, noise, phase, reverb, strike, swept_noise,
    times,
)
from foley import bubble, bubbles, burst, debris, metal, thump


def lance(rng):
    # It rises, where every other shot falls.
    t = times(0.16)
    climb = glide(t, 520, 1250, 0.07)
    wire = np.sin(phase(climb)) * (0.75 + 0.25 * np.sin(TAU * 95 * t))
    air = swept_noise(rng, 3.5 * climb, 0.3)
    return (wire + 0.6 * air) * strike(t, 0.04, 0.006)


def lob(rng):
    t = times(0.35)
    # A tube closed at one end has only odd modes.
    tube = harmonics(phase(glide(t, 190, 294, 0.03)), (1, 0, 0.35, 0, 0.1), 294) * strike(t, 0.065)
    puff = 0.4 * burst(rng, 300, 1600, 0.015)
    kick = 0.55 * thump(140, 70, 0.02)
    return layers(0.35, (0, kick), (0, tube), (0, puff), (0.12, 0.2 * bubble(390)))


def blast(rng):
    t = times(1.2)
    pressure = swept_noise(rng, glide(t, 520, 90, 0.12), 0.9) * strike(t, 0.2, 0.006)
    out = layers(
        1.2,
        (0, 1.2 * thump(95, 36, 0.15)),
        (0, 1.8 * pressure),
        # The gas bubble collapses and rebounds, sooner and weaker each time.
        (0.24, 0.6 * thump(100, 45, 0.06)),
        (0.42, 0.3 * thump(110, 50, 0.05)),
        (0.1, 0.35 * bubbles(rng, 1.2, 45, 130, 520) * strike(t, 0.35, 0.12)),
    )
    return reverb(rng, np.tanh(out), 0.9, 0.4)


def snag(rng):
    """Fibres creak and tear, then the freed end twangs slack."""
    t = times(0.14)
    creak = noise(rng, t, 350, 1500) * np.sin(phase(25 + 250 * t)) ** 8 * (0.4 + 5 * t)
    t = times(0.42)
    slack = phase(glide(t, 330, 105, 0.09)) + 0.8 * np.sin(TAU * 22 * t)
    twang = harmonics(slack, (1, 0.8, 0.6, 0.4, 0.25), 330) * strike(t, 0.09)
    fray = debris(rng, 0.42, 22) * flutter(rng, t, 30, 0.3) * strike(t, 0.07)
    snap = burst(rng, 500, 6000, 0.01)
    out = layers(0.56, (0, 0.7 * creak), (0.14, 1.5 * snap), (0.14, 0.4 * twang), (0.15, 0.3 * fray))
    return np.tanh(out)


def shutter(rng):
    t = times(0.06)
    blades = [
        (at, level * sound)
        for at, pitch, level in ((0, 760, 0.8), (0.085, 540, 1))
        for sound in (
            modes(t, pitch, ((1, 1, 0.007), (0.55, 0.5, 0.009)), 0.0005),
            0.4 * metal(rng, 2.6 * pitch, 0.006),
            0.8 * burst(rng, 1500, 8000, 0.005),
        )
    ]
    spring = 0.12 * burst(rng, 2000, 5000, 0.02, 0.02)
    return np.tanh(layers(0.18, (0.015, spring), *blades))


ONE_SHOTS = (lance, lob, blast, snag, shutter)
