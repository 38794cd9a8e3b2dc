"""The mimic, the skiff, the crane and the gate. Their warnings share the enemy's tritone."""

import numpy as np
from numpy.random import Generator

from dsp import (
    TAU, Sound, filtered, flutter, glide, harmonics, layers, modes, noise, phase, ramp, reverb,
    strike, swell, swept_noise, times,
)
from foley import bubble, bubbles, burst, metal, thump

SONAR = 1174.7
TRITONE = 2**0.5


def mimic_warn(rng: Generator) -> Sound:
    """False pings that crowd together as they climb towards the sonar's note and fall short."""
    t = times(1)
    angle = phase(SONAR * 2 ** (-0.9 + 0.84 * t) * (1 + 0.012 * np.sin(TAU * 7 * t)))
    tone = sum(
        level * np.sin(ratio * angle)
        for ratio, level in ((1, 1), (1.03, 0.6), (0.5, 0.6), (1 / TRITONE, 0.45))
    )
    beat = (4 * t + 6 * t**2) % 1
    pings = 0.25 + ramp(beat / 0.08) * (1 - beat) ** 2
    return reverb(rng, np.tanh(0.6 * tone) * pings * (0.35 + 0.65 * t) * swell(t, 0.01, 0.03), 1, 0.6)


def mimic_call(rng: Generator) -> Sound:
    """The sonar's ping and echoes, but it sags and stutters, and each echo is flatter."""
    t = times(1.4)

    def ping(frequency: float) -> Sound:
        angle = phase(frequency * glide(t, 1, 0.9, 0.3) * (1 + 0.012 * np.sin(TAU * 8 * t)))
        partials = ((1, 1, 0.2), (1.035, 0.45, 0.45), (0.5, 0.5, 0.3), (1 / TRITONE, 0.6, 0.3))
        tone = sum(level * np.sin(k * angle) * strike(t, life, 0.004) for k, level, life in partials)
        stutter = 1 - 0.7 * ramp(t / 0.15) * ramp(0.5 + 2 * np.sin(TAU * 23 * t))
        return np.tanh(1.1 * tone) * stutter * swell(t, 0.001, 0.5)

    echoes = [
        (0.43 * i, 0.45**i * filtered(ping(SONAR * 0.94**i), high=1500)) for i in range(1, 5)
    ]
    out = layers(3, (0, ping(SONAR)), (0, 0.3 * thump(208, 104, 0.06)), *echoes)
    return reverb(rng, out, 4, 1.0)


def skiff_warn(rng: Generator) -> Sound:
    partials = (
        (0.5, 0.45, 0.35), (1, 1, 0.22), (1.006, 0.4, 0.25), (1.19, 0.5, 0.18),
        (TRITONE, 0.35, 0.15), (2, 0.6, 0.13), (2.67, 0.35, 0.08), (4.1, 0.25, 0.04),
    )
    bell = 0.4 * modes(times(0.8), 740, partials, 0.001)
    pawl = [
        (0.36 + 0.052 * i, 0.6 * sound)
        for i in range(7)
        for sound in (metal(rng, 400 + 22 * i, 0.009), burst(rng, 400, 3500, 0.004))
    ]
    return reverb(rng, layers(0.8, (0, 0.85 * bell), (0.17, bell), *pawl), 0.6, 0.3)


def skiff_drop(rng: Generator) -> Sound:
    t = times(0.4)
    plop = np.sin(phase(glide(t, 110, 380, 0.07))) * strike(t, 0.055, 0.008)
    out = layers(
        0.4,
        (0, 0.6 * thump(170, 62, 0.04)),
        (0, 0.3 * metal(rng, 247, 0.05)),
        (0, 0.6 * burst(rng, 400, 4000, 0.022)),
        (0.05, plop),
        (0.17, 0.3 * bubble(280)),
        (0.08, 0.25 * bubbles(rng, 0.4, 22, 400, 2200) * strike(t, 0.12)),
    )
    return np.tanh(1.2 * out)


def crane_warn(rng: Generator) -> Sound:
    """Two blasts of a motor klaxon, which scoops up to its note."""

    def blast(seconds: float) -> Sound:
        t = times(seconds)
        angle = phase(glide(t, 140, 311, 0.07))
        reed = harmonics(angle, (0.8, 1, 0.7, 0.5, 0.4, 0.25, 0.2, 0.1), 311)
        rasp = 0.8 + 0.2 * np.sin(angle / 6)
        return np.tanh(reed + 0.7 * np.sin(angle * TRITONE)) * rasp * swell(t, 0.03, 0.07)

    out = filtered(layers(1.1, (0, blast(0.38)), (0.46, blast(0.52))), 150, 3800)
    return reverb(rng, out, 0.8, 0.4)


def crane_haul(rng: Generator) -> Sound:
    t = times(1.5)
    speed = glide(t, 0.45, 1, 0.35)
    angle = phase(123 * speed * flutter(rng, t, 9, 0.012))
    motor = harmonics(angle, (1, 0.7, 0.6, 0.3, 0.3, 0.15), 130) + 0.5 * np.sin(4 * TRITONE * angle)
    rope = swept_noise(rng, 800 * speed, 0.2) * flutter(rng, t, 30, 0.3)
    teeth = t[1:][np.diff(phase(15 * speed) // TAU) > 0]
    pawl = [(at, rng.uniform(0.35, 0.5) * metal(rng, 520, 0.011)) for at in teeth[teeth < 1.35]]
    clutch = [(0, 0.6 * metal(rng, 260, 0.05)), (0, 0.4 * thump(160, 70, 0.04))]
    hum = (0.14 * motor + 0.25 * rope) * swell(t, 0.12, 0.3)
    return reverb(rng, layers(1.5, (0, hum), *clutch, *pawl), 0.5, 0.3)


def gate(rng: Generator) -> Sound:
    t = times(0.8)
    # The leaf sticks and slips in its channel.
    judder = 0.65 + 0.35 * np.sin(phase(glide(t, 14, 30, 0.3) * flutter(rng, t, 15, 0.2)))
    grind = noise(rng, t, 70, 300) + 0.9 * swept_noise(rng, glide(t, 330, 700, 0.4), 0.5)
    groan = harmonics(phase(glide(t, 70, 104, 0.3) * flutter(rng, t, 25, 0.03)), [0.1] * 9, 110)
    grit = 0.2 * noise(rng, t, 1200, 4000) * flutter(rng, t, 80, 0.5)
    out = layers(
        1,
        (0, 0.6 * metal(rng, 290, 0.04)),
        (0.02, (grind + groan + grit) * judder * swell(t, 0.1, 0.12)),
        (0.74, 0.7 * metal(rng, 165, 0.08)),
        (0.74, 0.9 * thump(130, 48, 0.05)),
    )
    return reverb(rng, np.tanh(out), 0.7, 0.35)


ONE_SHOTS = (mimic_warn, mimic_call, skiff_warn, skiff_drop, crane_warn, crane_haul, gate)
