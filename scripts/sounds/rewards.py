"""Chimes for scoring, in the same key as the other cues."""

from numpy.random import Generator

from cues import damped, run
from dsp import Sound, layers, reverb
from foley import burst, metal, thump
from instruments import bell, harp, kalimba, marimba


def points(rng: Generator) -> Sound:
    wood = damped(run(rng, kalimba, "A5"), 0.025)
    return layers(0.15, *wood, *damped(run(rng, bell, "E6 A6", gap=0.012, level=0.4), 0.03))


def multiplier(rng: Generator) -> Sound:
    wood = damped(run(rng, marimba, "D5 E5 A5", gap=0.075), 0.12)
    shine = damped(run(rng, bell, "D6 E6", gap=0.075, level=0.3), 0.06)
    top = damped(run(rng, bell, "A5 A6", 0.15, level=0.45), 0.16)
    return reverb(rng, layers(0.5, *wood, *shine, *top), 0.6, 0.4)


def catch(rng: Generator) -> Sound:
    out = layers(
        0.6,
        (0, metal(rng, 392, 0.04)),
        (0, 0.7 * thump(210, 92, 0.03)),
        (0, 0.6 * burst(rng, 800, 4500, 0.007)),
        (0.04, 0.5 * metal(rng, 587, 0.025)),
        *damped(run(rng, bell, "D5 A5 D6", 0.12, gap=0.07, level=0.55), 0.18),
    )
    return reverb(rng, out, 0.7, 0.4)


def rank(rng: Generator) -> Sound:
    out = layers(
        0.9,
        (0, 1.1 * thump(190, 62, 0.05)),
        (0, 1.3 * burst(rng, 250, 2800, 0.016)),
        (0.04, 0.12 * burst(rng, 5000, 10000, 0.2, 0.12)),
        *damped(run(rng, harp, "D4 A4 D5", 0.02, level=0.4), 0.4),
        *damped(run(rng, bell, "A5 D6 E6 A6 D7 A6", 0.09, gap=0.05, level=0.24), 0.25),
    )
    return reverb(rng, out, 1.0, 0.5)


ONE_SHOTS = (points, multiplier, catch, rank)
