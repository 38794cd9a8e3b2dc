"""The slam of a ship into the water, with some body below 950 Hz."""

import numpy as np
from numpy.random import Generator

from dsp import Sound, flutter, layers, noise, ramp, reverb, strike, swell, swept_noise, times
from foley import bubbles, burst, thump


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


ONE_SHOTS = (slam,)
