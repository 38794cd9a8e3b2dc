"""A machine braces against the school, and the school is stopped or counters it."""

import numpy as np
from numpy.random import Generator

from cues import damped, run
from dsp import (
    Sound, filtered, glide, harmonics, layers, modes, noise, phase, reverb, strike, swell,
    swept_noise, times,
)
from foley import bubbles, burst, metal, strewn, thump
from instruments import bell, trumpet
from school import GLINTS, fins, glint
from score import hertz, pitch


def brace(rng: Generator) -> Sound:
    """Two plates slam shut, on the enemy's tritone."""
    out = layers(
        0.35,
        (0, 0.5 * metal(rng, 415, 0.018)),
        (0, 0.5 * burst(rng, 400, 2500, 0.02)),
        (0.055, metal(rng, 147, 0.075)),
        (0.055, 0.8 * metal(rng, 208, 0.075)),
        (0.055, 0.7 * thump(150, 55, 0.04)),
        (0.055, 0.5 * metal(rng, 590, 0.04)),
        (0.055, 0.9 * burst(rng, 500, 4500, 0.01)),
    )
    return reverb(rng, np.tanh(1.3 * out), 0.3, 0.25)


def brace_hit(rng: Generator) -> Sound:
    """A clang that sags, with none of the weight of `surge_hit`, and fish glancing off."""
    t = times(0.7)
    angle = phase(glide(t, 262, 196, 0.2))
    clang = sum(
        level * np.sin(ratio * angle) * strike(t, decay)
        for ratio, level, decay in ((1, 1, 0.13), (2**0.5, 0.7, 0.11), (2.14, 0.45, 0.07), (3.5, 0.25, 0.04))
    )
    strays = fins(rng, 0.7, 34) + 0.35 * bubbles(rng, 0.7, 12, 300, 800)
    out = layers(
        0.7,
        (0, 0.55 * clang),
        (0, 0.4 * thump(160, 90, 0.025)),
        (0, 0.9 * burst(rng, 200, 1200, 0.02)),
        (0.1, 0.6 * strays * strike(t, 0.25, 0.06)),
    )
    return reverb(rng, filtered(np.tanh(out), high=1900), 0.4, 0.25)


def counter_window(rng: Generator) -> Sound:
    """The ting follows the tick at once, and its lower octave carries it under water."""
    ting = modes(times(0.17), hertz(pitch("A6")), ((0.5, 1, 0.06), (1, 1, 0.05), (2, 0.25, 0.03)), 0.001)
    return layers(0.2, (0.004, metal(rng, 880, 0.005)), (0.035, 0.6 * ting))


def counter(rng: Generator) -> Sound:
    """A deep blow, out of which a chord of D scoops up and climbs."""
    t = times(1.4)
    blow = layers(
        1.4,
        (0, 1.3 * thump(180, 36.7, 0.15)),
        (0, 1.3 * burst(rng, 300, 6000, 0.02)),
        (0, 0.5 * metal(rng, 294, 0.08)),
        (0.01, 0.7 * noise(rng, t, 40, 170) * strike(t, 0.25, 0.03)),
    )
    scoop = glide(t, 0.67, 1, 0.04)
    chord = sum(harmonics(phase(f * scoop), (1, 0.5, 0.3, 0.15), f) for f in (146.8, 220, 293.7))
    spray = swept_noise(rng, glide(t, 700, 5500, 0.35), 0.5)
    glitter = strewn(rng, 1.4, 30, lambda: glint(2 * rng.choice(GLINTS[6:]), 0.04))
    brass = [
        part
        for index, name in enumerate("A4 D5 F#5 A5".split())
        for part in run(rng, trumpet, name, 0.13 + 0.075 * index, held=1.1, level=0.13 + 0.02 * index)
    ]
    out = layers(
        1.4,
        (0, np.tanh(1.2 * blow)),
        (0.04, 0.14 * chord * strike(t, 0.5, 0.08)),
        (0.05, (0.16 * spray + 0.14 * glitter) * swell(t, 0.4, 0.95)),
        (0, layers(1.4, *brass) * swell(t, 0.001, 0.9)),
        *damped(run(rng, bell, "D5 F#5 A5 D6 F#6 A6", 0.13, gap=0.075, level=0.2), 0.5),
    )
    return reverb(rng, np.tanh(out), 1.3, 0.5)


ONE_SHOTS = (brace, brace_hit, counter_window, counter)
