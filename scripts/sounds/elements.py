"""Water, lightning, ice, heat and blades, each with some body below 950 Hz."""

import numpy as np
from numpy.random import Generator

from dsp import (
    Sound, flutter, glide, harmonics, layers, noise, phase, ramp, reverb, strike, swell,
    swept_noise, times,
)
from foley import bubbles, burst, debris, metal, strewn, thump


def slam(rng: Generator) -> Sound:
    t = times(1.4)
    crest = ramp(t / 0.45) - 0.8 * ramp((t - 0.45) / 0.9)
    wave = swept_noise(rng, 200 * 2 ** (2 * crest), 1.0) * flutter(rng, t, 12, 0.2)
    out = layers(
        1.4,
        (0, 1.3 * thump(125, 36, 0.17)),
        (0, 1.8 * burst(rng, 250, 4500, 0.035)),
        (0.01, noise(rng, t, 40, 180) * strike(t, 0.4, 0.03)),
        (0, wave * swell(t, 0.42, 0.95)),
        (0.06, 0.3 * burst(rng, 1500, 6500, 0.3, 0.2)),
        (0.15, 0.5 * bubbles(rng, 1.4, 90, 160, 1400) * strike(t, 0.5, 0.1)),
    )
    return reverb(rng, np.tanh(out), 1.3, 0.45)


def arc(rng: Generator) -> Sound:
    t = times(0.35)
    angle = phase(glide(t, 190, 110, 0.08) * flutter(rng, t, 90, 0.08))
    buzz = harmonics(angle, [k**-0.7 for k in range(1, 40)], 240) * flutter(rng, t, 70, 0.6)
    cracks = [
        (at, level * burst(rng, 350, 9000, 0.007, 0.0003))
        for at, level in ((0, 3), (0.035, 1.4), (0.085, 1.7), (0.16, 0.7))
    ]
    zap = np.sin(phase(glide(t, 3200, 260, 0.014))) * strike(t, 0.03)
    return np.tanh(layers(0.35, *cracks, (0, 0.6 * zap), (0, 0.4 * buzz * strike(t, 0.085))))


def freeze(rng: Generator) -> Sound:
    t = times(0.5)
    splinters = strewn(rng, 0.5, 46, lambda: metal(rng, 500 * 7 ** rng.random(), 0.004))
    # A crack in sheet ice arrives as a falling chirp, since its highs travel faster.
    chirps = [
        (at, level * np.sin(phase(glide(t, 2600, end, 0.014))) * strike(t, 0.035))
        for at, end, level in ((0, 330, 0.5), (0.09, 460, 0.35), (0.15, 620, 0.3))
    ]
    out = layers(
        0.5,
        (0, 0.8 * burst(rng, 250, 3000, 0.01)),
        (0, 1.3 * splinters * strike(t, 0.22)),
        (0, 0.14 * burst(rng, 4500, 10000, 0.14, 0.08)),
        (0.2, 0.14 * metal(rng, 1760, 0.12)),
        *chirps,
    )
    return reverb(rng, np.tanh(1.4 * out), 0.5, 0.4)


def scorch(rng: Generator) -> Sound:
    t = times(0.6)
    hiss = noise(rng, t, 2200, 8000) * flutter(rng, t, 110, 0.35)
    flame = swept_noise(rng, glide(t, 800, 300, 0.2), 0.8) * flutter(rng, t, 45, 0.3)
    boil = 0.6 * bubbles(rng, 0.6, 70, 350, 1100) + 0.6 * debris(rng, 0.6, 40)
    return np.tanh(1.3 * (0.55 * hiss + 0.7 * flame + boil) * strike(t, 0.22, 0.02))


def cut(rng: Generator) -> Sound:
    t = times(0.12)
    blade = swept_noise(rng, 900 * 2 ** (18 * t), 0.4) * swell(t, 0.05, 0.05)
    fibres = [
        (0.03 + 0.014 * i + rng.uniform(0, 0.008), 0.85**i * burst(rng, 280, 1700, 0.005))
        for i in range(9)
    ]
    t = times(0.22)
    fronds = 0.3 * bubbles(rng, 0.22, 10, 350, 900) * strike(t, 0.09)
    stem = 0.4 * thump(420, 190, 0.018)
    return np.tanh(1.4 * layers(0.3, (0, 0.55 * blade), (0.07, stem), (0.08, fronds), *fibres))


ONE_SHOTS = (slam, arc, freeze, scorch, cut)
