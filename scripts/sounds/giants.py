"""Big things: bosses, whales, falling rock and a draining sea."""

import numpy as np
from numpy.random import Generator

from dsp import (
    TAU, Sound, filtered, flutter, glide, harmonics, layers, noise, phase, ramp, reverb, strike,
    swell, swept_noise, times, with_peak,
)
from foley import bubble, bubbles, burst, debris, metal, thump
from machines import TRITONE


def collapse(rng: Generator) -> Sound:
    """Cracks that crowd together, the break, and then stones that land ever more thinly."""
    t = times(2.1)
    cracks = [
        (at, level * burst(rng, 450, 7000, 0.009, 0.0004))
        for at, level in ((0, 2.2), (0.13, 1.1), (0.22, 1.5), (0.28, 1.2), (0.32, 1.8))
    ]
    stones = []
    for late in rng.random(34) ** 1.5:
        at, level = 0.45 + 1.7 * late, rng.uniform(0.4, 1) * (1 - 0.8 * late)
        knock = rng.uniform(130, 260) * (1 + late)
        stones += [
            (at, 0.45 * level * thump(knock, knock / 2, 0.022)),
            (at, 1.2 * level * burst(rng, 2 * knock, 12 * knock, 0.014)),
        ]
    slide = swept_noise(rng, glide(t, 1100, 260, 0.6), 1.1) * flutter(rng, t, 26, 0.45)
    out = layers(
        2.5,
        (0.36, 1.1 * thump(115, 38, 0.15)),
        (0.36, 2 * burst(rng, 220, 4500, 0.045)),
        (0.38, (0.7 * slide + noise(rng, t, 40, 190)) * strike(t, 0.6, 0.08)),
        (0.4, 0.5 * debris(rng, 2.1, 120) * strike(t, 0.9, 0.2)),
        *cracks,
        *stones,
    )
    return reverb(rng, np.tanh(out), 1.2, 0.45)


def boss_arrive(rng: Generator) -> Sound:
    """A ship's horn on the enemy's tritone, and then its plates taking the strain."""
    t = times(2)
    scoop = glide(t, 0.86, 1, 0.09) * (1 - 0.05 * ramp((t - 1.5) / 0.5))
    wind = swell(t, 0.22, 0.6)
    horn = np.zeros_like(t)
    for ratio, level in ((1, 1), (1.007, 0.6), (TRITONE, 0.7), (2.005, 0.45)):
        angle = phase(73.4 * ratio * scoop) + rng.uniform(0, TAU)
        for k in range(1, 22):
            horn += level * wind ** (1 + 0.2 * k) * np.sin(k * angle) / k**0.75
    t = times(1.7)
    slip = phase(np.interp(t, (0, 0.5, 1, 1.7), (150, 205, 140, 92)) * flutter(rng, t, 22, 0.025))
    groan = harmonics(slip, (0.5, 1, 0.8, 0.3, 0.5, 0.2, 0.15), 220) * (0.65 + 0.35 * np.sin(slip / 7))
    out = layers(
        3,
        (0, 0.7 * thump(100, 37, 0.2)),
        (0, 0.25 * metal(rng, 147, 0.35)),
        (0.03, filtered(np.tanh(0.4 * horn), high=2200)),
        (1.25, (0.17 * groan + 0.3 * noise(rng, t, 40, 200)) * swell(t, 0.5, 0.8)),
    )
    return reverb(rng, out, 2.6, 1.1)


def boss_death(rng: Generator) -> Sound:
    bursts = []
    for at, size in ((0, 0.7), (0.24, 0.5), (0.43, 0.65), (0.7, 0.55), (0.85, 0.7), (1.15, 1.4)):
        t = times(1.6 * size)
        fire = swept_noise(rng, glide(t, 2600, 230, 0.13 * size), 1.2) * flutter(rng, t, 24, 0.25)
        bursts += [
            (at, size * thump(rng.uniform(115, 160), 40, 0.12 * size)),
            (at, 2.2 * size * fire * strike(t, 0.2 * size, 0.004)),
            (at, 0.25 * metal(rng, rng.uniform(200, 480), 0.12)),
        ]
    t = times(2.7)
    speed = np.exp(-t / 1.05)
    angle = phase(415 * speed)
    turbine = harmonics(angle, (1, 0.6, 0.45, 0.3, 0.2, 0.15), 415) + 0.5 * np.sin(2 * TRITONE * angle)
    turbine *= (0.7 + 0.3 * np.sin(phase(24 * speed + 2))) * swell(t, 0.3, 1.3)
    out = layers(
        4,
        (1.25, 0.27 * turbine),
        (1.3, 0.35 * debris(rng, 2.7, 60) * strike(t, 0.6, 0.05)),
        (3.4, 0.2 * thump(110, 45, 0.07)),
        (3.4, 0.1 * metal(rng, 150, 0.1)),
        *bursts,
    )
    return reverb(rng, np.tanh(out), 1.8, 0.55)


def call(rng: Generator, seconds: float, notes: tuple[float, ...], throat: float, quaver: float) -> Sound:
    """A whale's voice, gliding through evenly spaced `notes` past a resonance at `throat` Hz."""
    t = times(seconds)
    place = t / seconds * (len(notes) - 1)
    pitch = np.interp(np.floor(place) + ramp(place % 1), np.arange(len(notes)), notes)
    pitch *= flutter(rng, t, 14, 0.004) * (1 + quaver * np.sin(TAU * 8.5 * t) * ramp(t / seconds))
    angle = phase(pitch)
    tone = np.zeros_like(t)
    for k in range(1, 10):
        tone += (0.7 / k**2 + 1 / k / (1 + ((k * pitch - throat) / (0.3 * throat)) ** 2)) * np.sin(k * angle)
    # The voice is rough until it has found its note.
    rasp = 1 + 0.5 * np.exp(-t / 0.25) * np.sin(angle / 4)
    return with_peak(tone * rasp * swell(t, 0.2 * seconds, 0.3 * seconds))


def whale(rng: Generator) -> Sound:
    moan = call(rng, 1.8, (131, 147, 220, 392, 440, 370, 294), 620, 0.004)
    whoop = call(rng, 0.7, (220, 196, 147, 131), 480, 0)
    out = layers(3, (0, moan), (0.42, 0.2 * filtered(moan, high=700)), (1.8, 0.7 * whoop))
    return reverb(rng, out, 3, 1.6)


def calf(rng: Generator) -> Sound:
    first = call(rng, 0.42, (520, 780, 880, 700), 1400, 0.015)
    second = call(rng, 0.75, (600, 990, 930, 760, 540), 1400, 0.035)
    return reverb(rng, layers(1.5, (0, 0.8 * first), (0.46, second)), 1.6, 1.1)


def drain(rng: Generator) -> Sound:
    """A rush that sinks, over glugs that slow and deepen, and a last slurp."""
    t = times(3)
    swirl = 2 ** (0.3 * np.sin(phase(2 + t)))
    rush = swept_noise(rng, glide(t, 1300, 220, 1.2) * swirl, 0.8) * flutter(rng, t, 16, 0.3)
    glugs = [
        (0.15 + 1.5 * share + 0.9 * share**2 + lag, level * bubble(ratio * (300 - 180 * share)))
        for share in np.linspace(0, 1, 19) + rng.uniform(-0.012, 0.012, 19)
        for lag, ratio, level in ((0, 1, 0.6), (0.035, rng.uniform(1.6, 2.4), 0.35))
    ]
    end = times(0.5)
    slurp = swept_noise(rng, 400 * 2 ** (4 * end), 0.3) * flutter(rng, end, 50, 0.6) * swell(end, 0.25, 0.15)
    out = layers(
        3,
        (0, (0.75 * rush + 0.5 * noise(rng, t, 45, 170)) * swell(t, 0.25, 2)),
        (0, 0.5 * bubbles(rng, 3, 170, 260, 1500) * swell(t, 0.2, 1.6)),
        (2.25, 0.25 * slurp),
        *glugs,
    )
    return reverb(rng, np.tanh(out), 1.1, 0.6)


ONE_SHOTS = (collapse, boss_arrive, boss_death, whale, calf, drain)
