"""The sea's surface and the sky over it."""

import numpy as np

from dsp import (
    TAU, filtered, flutter, glide, layers, noise, reverb, strike, swell, swept_noise, times,
)
from foley import bubbles, burst, thump


def sea(rng):
    t = times(12)

    def waves(lag, sharpness):
        """Two unequal waves a loop, `lag` seconds behind their crests."""
        turn = TAU * (t - lag) / 12
        height = 0.5 - 0.5 * np.cos(2 * turn + 0.5 * np.sin(turn))
        return height**sharpness * (1 + 0.2 * np.sin(turn))

    depths = noise(rng, t, 50, 240, loop=True) * (0.6 + 0.3 * waves(-0.4, 1))
    surf = noise(rng, t, 220, 1100, loop=True) * (0.2 + waves(0, 2)) * flutter(rng, t, 4, 0.1)
    foam = noise(rng, t, 1100, 4500, loop=True) * (0.1 + waves(0.8, 2)) * flutter(rng, t, 14, 0.15)
    distant = filtered(bubbles(rng, 12, 110, 220, 1000), high=800, loop=True)
    distant *= flutter(rng, t, 0.6, 0.3)
    return 0.6 * depths + 0.7 * surf + 0.25 * foam + 0.45 * distant


def thunder(rng):
    t = times(2.994)
    tear = swept_noise(rng, glide(t, 2600, 330, 0.22), 1.2) * flutter(rng, t, 55, 0.55)
    roll = noise(rng, t, 40, 230) * flutter(rng, t, 6, 0.45) * swell(t, 0.25, 1.9)
    cracks = [
        (at, level * burst(rng, 350, 6000, 0.018))
        for at, level in ((0, 0.7), (0.05, 0.6), (0.12, 1.3))
    ]
    peals = [
        (at, level * burst(rng, 90, 650, 0.2, 0.05))
        for at, level in ((0.55, 0.9), (1.05, 0.85), (1.6, 0.5), (2.05, 0.25))
    ]
    out = layers(
        2.994,
        *cracks,
        (0.12, 0.5 * thump(90, 42, 0.12)),
        (0, 0.8 * tear * strike(t, 0.3, 0.13)),
        (0, 0.9 * roll),
        *peals,
    )
    return reverb(rng, np.tanh(out), 2.2, 0.7)


LOOPS = (sea,)
ONE_SHOTS = (thunder,)
