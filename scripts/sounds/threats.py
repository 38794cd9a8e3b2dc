"""Machines, mines and hunters. Each has its own shape below 950 Hz, to be known under water."""

import numpy as np

from dsp import (
    TAU, filtered, flutter, glide, harmonics, layers, modes, noise, phase, ramp, reverb, strike,
    swell, swept_noise, times,
)
from foley import bubble, bubbles, burst, metal, thump


def pop(rng):
    t = times(0.25)
    cork = np.sin(phase(glide(t, 260, 620, 0.012))) * strike(t, 0.022, 0.001)
    scraps = 0.25 * bubbles(rng, 0.25, 12, 600, 2200) * strike(t, 0.07)
    shell = 0.7 * burst(rng, 500, 5000, 0.007)
    return np.tanh(1.3 * layers(0.25, (0, cork), (0, shell), (0.03, scraps)))


def deflect(rng):
    t = times(0.4)
    # The shot tumbles as it leaves, which makes the whine warble.
    angle = phase(glide(t, 1500, 720, 0.06) * (1 + 0.025 * np.sin(TAU * 42 * t)))
    whine = harmonics(angle, (1, 0.25), 1500) * strike(t, 0.1, 0.02)
    plate, spark = 0.7 * metal(rng, 1750, 0.025), 0.3 * burst(rng, 600, 7000, 0.004)
    return layers(0.4, (0, plate), (0, spark), (0.005, 0.6 * whine))


def dash(rng):
    t = times(0.55)
    surge = ramp(t / 0.2) - 0.45 * ramp((t - 0.2) / 0.3)
    angle = phase(110 * 2 ** (1.5 * surge))
    motor = harmonics(angle, (1, 0.6, 0.5, 0.3, 0.2), 311) + 0.6 * np.sin(angle * 2**0.5)
    wake = swept_noise(rng, 280 * 2 ** (2 * surge), 0.6)
    lunge = (0.25 * motor + wake) * swell(t, 0.14, 0.35)
    return layers(0.55, (0, 0.25 * metal(rng, 420, 0.015)), (0, lunge))


def growl(rng):
    t = times(1.4)
    waking = ramp(t / 0.5) - 0.8 * ramp((t - 0.7) / 0.7)
    throat = 48 + 26 * waking
    angle = phase(throat * flutter(rng, t, 18, 0.035))
    # The jaw opens and shuts: one resonance slides over the harmonics.
    mouth = 230 + 330 * waking
    voice = sum(
        (0.5 / k + np.exp(-((k * throat - mouth) / 130) ** 2) / 2) * np.sin(k * angle + k * k)
        for k in range(1, 19)
    )
    rattle = 0.6 + 0.4 * np.sin(angle / 3)
    breath = swept_noise(rng, 1.3 * mouth, 0.7)
    return reverb(rng, np.tanh((voice + 0.7 * breath) * rattle) * swell(t, 0.25, 0.55), 0.9, 0.4)


def bite(rng):
    t = times(0.1)
    rush = swept_noise(rng, 300 * 2 ** (14 * t), 0.6) * swell(t, 0.08, 0.015)
    jaws = [
        (at, level * modes(t, pitch, ((1, 1, 0.016), (1.8, 0.7, 0.01), (3.4, 0.5, 0.006)), 0.0005))
        for at, pitch, level in ((0.09, 470, 0.9), (0.112, 350, 1))
    ]
    t = times(0.2)
    crunch = noise(rng, t, 300, 2800) * flutter(rng, t, 90, 0.6) * strike(t, 0.04)
    out = layers(0.35, (0, 0.4 * rush), *jaws, (0.11, 0.9 * crunch), (0.11, 0.6 * thump(190, 80, 0.03)))
    return np.tanh(1.4 * out)


def mine_arm(rng):
    """Beeps that crowd together as they climb by minor thirds."""
    t = times(0.06)
    beeps = [
        (at, (0.6 + 0.1 * index) * harmonics(TAU * 370 * 2 ** (index / 4) * t, (1, 0, 0.2), 880))
        for index, at in enumerate((0, 0.21, 0.38, 0.51, 0.61, 0.69))
    ]
    return layers(0.794, *[(at, beep * swell(t, 0.004, 0.015)) for at, beep in beeps])


def mine_drop(rng):
    """A catch lets go, a chain runs out, and the hollow case sinks."""
    t = times(0.4)
    case = modes(t, 277, ((1, 1, 0.1), (2**0.5, 0.8, 0.09), (2.9, 0.2, 0.04)))
    links = [(0.045 * i, 0.4 * 0.85**i * metal(rng, 880 - 70 * i, 0.01)) for i in range(4)]
    gulps = [(0.3 + 0.08 * i, 0.3 * 0.7**i * bubble(260 - 40 * i)) for i in range(3)]
    return reverb(rng, filtered(layers(0.65, *links, (0.19, 0.5 * case), *gulps), high=6000), 0.5, 0.3)


ONE_SHOTS = (pop, deflect, dash, growl, bite, mine_arm, mine_drop)
