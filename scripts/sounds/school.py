"""The school that follows the ship. Its voice is many small sounds, never one big one."""

import numpy as np
from numpy.random import Generator

from dsp import (
    TAU, Sound, flutter, glide, harmonics, layers, modes, noise, phase, ramp, reverb, strike,
    swell, swept_noise, times,
)
from foley import bubble, bubbles, burst, metal, strewn, thump
from score import hertz, pitch

# The notes that the music's D and G share, so that the glitter is never out of key.
GLINTS = [hertz(pitch(name)) for name in "D4 E4 A4 B4 D5 E5 A5 B5 D6 E6 A6".split()]


def glint(frequency: float, decay: float) -> Sound:
    return modes(times(decay * 6), frequency, ((1, 1, decay), (2, 0.2, decay / 2)), 0.006)


def fins(rng: Generator, seconds: float, count: int) -> Sound:
    def flick() -> Sound:
        low = rng.uniform(250, 1100)
        return burst(rng, low, 2.2 * low, 0.009, 0.005)

    return strewn(rng, seconds, count, flick)


def escort(rng: Generator) -> Sound:
    t = times(4)
    murmur = noise(rng, t, 170, 620, loop=True) * flutter(rng, t, 5, 0.16)
    # Whole cycles a loop, in pairs that beat slowly.
    hum = sum(
        np.sin(TAU * frequency * t + rng.uniform(0, TAU)) * flutter(rng, t, 1.5, 0.25)
        for frequency in (146.75, 220, 220.75, 293.5, 294.5, 440)
    )
    glitter = strewn(rng, 4, 70, lambda: glint(rng.choice(GLINTS[2:]), 0.07))
    froth = bubbles(rng, 4, 150, 300, 1000)
    return 0.3 * murmur + 0.028 * hum + 0.45 * fins(rng, 4, 260) + 0.4 * glitter + 0.25 * froth


def gather(rng: Generator) -> Sound:
    t = times(0.7)
    climb = [
        (0.038 * index + rng.uniform(0, 0.03), rng.uniform(0.2, 0.35) * glint(frequency, 0.06))
        for index, note in enumerate(GLINTS)
        for frequency in note * rng.uniform(0.995, 1.005, 2)
    ]
    rush = 0.35 * swept_noise(rng, 320 * 2 ** (3 * t), 0.5) + 0.5 * fins(rng, 0.7, 60)
    return reverb(rng, layers(0.7, (0, rush * swell(t, 0.18, 0.45)), *climb), 0.7, 0.5)


def wind(rng: Generator) -> Sound:
    t = times(0.9)
    rise = t / 0.9
    turn = phase(4 + 17 * rise**1.5)
    centre = 200 * 2 ** (2 * rise + 0.2 * np.sin(turn))
    # The band narrows from a wash to a whistle as the ring draws in.
    water = (1 - 0.7 * rise) * swept_noise(rng, centre, 0.8) + rise * swept_noise(rng, centre, 0.15)
    tone = harmonics(phase(146.8 * 2 ** (2 * rise)), (1, 0.4, 0.25), 588)
    swirl = (water + 0.35 * rise * tone + 0.4 * fins(rng, 0.9, 90)) * (0.7 + 0.3 * np.sin(turn))
    return swirl * (0.3 + 0.7 * rise) * swell(t, 0.06, 0.03)


def surge(rng: Generator) -> Sound:
    """A kick, then the torrent passing, with the note that the wind-up reached opened to a chord."""
    t = times(1)
    centre = glide(t, 1500, 300, 0.25) * (0.35 + 0.65 * ramp(t / 0.08))
    torrent = swept_noise(rng, centre, 0.9) * flutter(rng, t, 35, 0.18)
    spray = swept_noise(rng, glide(t, 5200, 1800, 0.3), 0.6)
    bend = glide(t, 0.75, 1, 0.03)
    chord = sum(harmonics(phase(f * bend), (1, 0.35, 0.15), f) for f in (146.8, 220, 293.7, 587.3))
    glitter = strewn(rng, 1, 36, lambda: glint(rng.choice(GLINTS[4:]), 0.04))
    out = layers(
        1,
        (0, thump(190, 49, 0.11)),
        (0, 0.7 * burst(rng, 400, 5000, 0.014)),
        (0.01, 2.1 * torrent * strike(t, 0.36, 0.09)),
        (0.01, 0.4 * spray * strike(t, 0.22, 0.05)),
        (0.02, 0.8 * noise(rng, t, 50, 200) * strike(t, 0.32, 0.08)),
        (0.02, 0.2 * chord * strike(t, 0.3, 0.03)),
        (0.05, (0.8 * fins(rng, 1, 140) + 0.6 * bubbles(rng, 1, 80, 220, 900)) * strike(t, 0.4, 0.1)),
        (0.15, 0.45 * glitter * strike(t, 0.45, 0.15)),
    )
    return reverb(rng, np.tanh(out), 1.0, 0.45)


def surge_hit(rng: Generator) -> Sound:
    t = times(0.6)
    patter = strewn(rng, 0.6, 220, lambda: metal(rng, rng.uniform(320, 950), 0.005))
    out = layers(
        0.6,
        (0, 1.1 * thump(150, 44, 0.075)),
        (0, 1.2 * burst(rng, 200, 1800, 0.03)),
        (0.005, 0.4 * metal(rng, 196, 0.13)),
        (0.02, 1.5 * patter * strike(t, 0.2, 0.03)),
        (0.03, 0.5 * bubbles(rng, 0.6, 30, 160, 600) * strike(t, 0.17)),
    )
    return reverb(rng, np.tanh(1.2 * out), 0.5, 0.3)


def turned(rng: Generator) -> Sound:
    t = times(0.35)
    away = 0.3 * swept_noise(rng, glide(t, 500, 1600, 0.12), 0.5) + 0.8 * fins(rng, 0.35, 30)
    return layers(
        0.35,
        (0, burst(rng, 300, 1600, 0.014, 0.003)),
        (0, 0.45 * thump(330, 170, 0.018)),
        (0.01, 0.3 * bubble(520)),
        (0.03, away * strike(t, 0.09, 0.02)),
    )


def stolen(rng: Generator) -> Sound:
    t = times(0.4)
    fall = 880 * 2 ** (-6 * t)
    gargle = phase(fall * (1 + 0.09 * np.sin(TAU * 27 * t)))
    straw = swept_noise(rng, 1.4 * fall, 0.25) * flutter(rng, t, 60, 0.35)
    slurp = 0.4 * np.sin(gargle) + 0.2 * np.sin(gargle * 2**0.5) + 0.7 * straw
    return layers(0.4, (0, slurp * swell(t, 0.04, 0.2)), (0.26, 0.6 * bubble(170)))


LOOPS = (escort,)
ONE_SHOTS = (gather, wind, surge, surge_hit, turned, stolen)
