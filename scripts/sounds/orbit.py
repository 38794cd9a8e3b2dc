"""Sounds of the space view: salvage, ring ice, the sling, flybys, freighters and comets."""

import numpy as np
from numpy.random import Generator

from cues import damped, run
from dsp import (
    TAU, Sound, filtered, flutter, glide, harmonics, layers, noise, phase, ramp, reverb, strike,
    swell, swept_noise, times,
)
from foley import bubble, bubbles, burst, debris, metal, strewn, thump
from instruments import bell
from machines import TRITONE


def salvage(rng: Generator) -> Sound:
    """Two notes a fourth apart, gone within a quarter of a second so that a run stays clear."""
    out = layers(
        0.3,
        (0, 0.12 * metal(rng, 2349, 0.012)),
        *damped(run(rng, bell, "A5", level=0.7), 0.035),
        *damped(run(rng, bell, "D6", 0.055), 0.06),
        *damped(run(rng, bell, "D7", 0.055, level=0.3), 0.045),
    )
    return reverb(rng, out, 0.3, 0.25)


def skim(rng: Generator) -> Sound:
    """The hiss has soft ends, so that repeats join into one stream."""
    t = times(0.4)
    hiss = swept_noise(rng, glide(t, 3800, 6500, 0.2), 0.6) * flutter(rng, t, 70, 0.25)
    glitter = strewn(rng, 0.4, 26, lambda: metal(rng, 2200 * 2.5 ** rng.random(), 0.01))
    froth = bubbles(rng, 0.4, 12, 500, 1400)
    gulp = np.sin(phase(glide(t, 150, 470, 0.07))) * strike(t, 0.045, 0.015)
    stream = (0.2 * hiss + 0.8 * glitter + 0.15 * froth) * swell(t, 0.05, 0.16)
    return layers(0.4, (0, stream), (0.09, 0.8 * gulp), (0.19, 0.3 * bubble(440)))


def sling(rng: Generator) -> Sound:
    t = times(0.07)
    lash = swept_noise(rng, 700 * 2 ** (36 * t), 0.5) * ramp(t / 0.07)
    t = times(0.8)
    rope = harmonics(phase(glide(t, 220, 98, 0.05)), (1, 0.6, 0.4, 0.25, 0.15), 220)
    away = swept_noise(rng, glide(t, 2800, 320, 0.2), 0.55) * flutter(rng, t, 20, 0.12)
    out = layers(
        0.85,
        (0, 0.7 * lash),
        (0.06, 2.4 * burst(rng, 1000, 8000, 0.007, 0.0003)),
        (0.06, 0.5 * thump(230, 80, 0.03)),
        (0.06, 0.3 * rope * strike(t, 0.08)),
        (0.07, 1.1 * away * strike(t, 0.21, 0.08)),
    )
    return reverb(rng, np.tanh(out), 0.6, 0.3)


def sling_ready(rng: Generator) -> Sound:
    """It times a release, so it starts at once and reaches its note within 40 ms."""
    t = times(0.13)
    pip = harmonics(phase(glide(t, 880, 1760, 0.012)), (1, 0.12), 1760) * strike(t, 0.028, 0.004)
    return layers(0.13, (0, pip), (0, 0.15 * burst(rng, 1200, 4000, 0.003)))


def flyby(rng: Generator) -> Sound:
    """Closest at 1.3 s, where it is loudest and its pitch starts to fall."""
    t = times(2.5)
    along = (t - 1.3) / 0.42
    near = 1 / np.hypot(1, along)
    doppler = 1 - 0.36 * ramp((t - 1.2) / 0.85)
    angle = phase(73.4 * doppler)
    drone = harmonics(angle, (1, 0.8, 0.6, 0.4), 74)
    edge = harmonics(angle, (0, 0, 0, 0, 0.3, 0.35, 0, 0.25, 0.12, 0, 0, 0.1), 74)
    rush = swept_noise(rng, (250 + 750 * near**2) * doppler, 0.9)
    body = 0.3 * drone + 0.2 * noise(rng, t, 40, 170) + near**0.5 * (0.6 * edge + 0.45 * rush)
    return reverb(rng, np.tanh(0.6 * body) * near**1.2 * swell(t, 0.5, 0.5), 1.2, 0.25)


def freighter_burn(rng: Generator) -> Sound:
    """Two coughs, then it catches, on the enemy's tritone."""
    t = times(1.05)
    angle = phase(glide(t, 62, 117, 0.2) * flutter(rng, t, 30, 0.015))
    saw = [1 / k for k in range(1, 14)]
    growl = harmonics(angle, saw, 125) + 0.8 * harmonics(angle * TRITONE, saw, 177)
    roar = swept_noise(rng, glide(t, 300, 950, 0.2), 0.9) * flutter(rng, t, 45, 0.3)
    rasp = 0.75 + 0.25 * np.sin(TAU * 31 * t)
    out = layers(
        1.2,
        (0, 0.9 * burst(rng, 150, 1500, 0.018)),
        (0.08, 0.7 * burst(rng, 150, 1800, 0.015)),
        (0.15, 0.7 * thump(130, 48, 0.07)),
        (0.15, np.tanh(growl + 2 * roar) * rasp * swell(t, 0.09, 0.65)),
    )
    return reverb(rng, filtered(out, high=2400), 1.4, 0.9)


def comet_strike(rng: Generator) -> Sound:
    t = times(1.8)
    blast = swept_noise(rng, glide(t, 700, 130, 0.2), 1.0) * flutter(rng, t, 16, 0.25)
    boom = layers(
        1.8,
        (0, 1.2 * thump(105, 34, 0.22)),
        (0, 1.8 * blast * strike(t, 0.3, 0.012)),
        (0.03, 1.1 * noise(rng, t, 32, 140) * strike(t, 0.55, 0.06)),
    )
    cracks = [
        (at, level * sound)
        for at, end, level in ((0.13, 260, 0.5), (0.31, 380, 0.42), (0.42, 310, 0.3), (0.7, 480, 0.18))
        for sound in (
            0.6 * np.sin(phase(glide(t, 2800, end, 0.022))) * strike(t, 0.045),
            1.8 * burst(rng, 700, 5000, 0.008),
        )
    ]
    splinters = strewn(rng, 1.8, 70, lambda: metal(rng, 700 * 5 ** rng.random(), 0.007))
    fall = (0.4 * splinters + 0.25 * debris(rng, 1.8, 45)) * strike(t, 0.5, 0.15)
    ice = filtered(layers(1.8, (0.12, fall), *cracks), high=4800)
    return reverb(rng, filtered(np.tanh(boom), high=1100) + ice, 2, 0.8)


ONE_SHOTS = (salvage, skim, sling, sling_ready, flyby, freighter_burn, comet_strike)
