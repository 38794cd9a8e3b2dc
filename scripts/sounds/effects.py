"""Sounds of the world: the ship, the water and the weapons."""

import numpy as np

from dsp import (
    TAU, filtered, flutter, glide, harmonics, layers, modes, noise, phase, ramp, reverb,
    strike, swell, swept_noise, times,
)
from foley import bubbles, burst, debris, metal, thump


def engine(rng):
    t = times(2)
    rumble = noise(rng, t, 45, 190, loop=True)
    roar = noise(rng, t, 160, 750, loop=True) * flutter(rng, t, 30, 0.18)
    steam = noise(rng, t, 900, 4200, loop=True) * flutter(rng, t, 14, 0.12)
    # A faint pitch, in whole cycles a loop, lets the ear follow the throttle.
    chamber = harmonics(TAU * 73 * t + flutter(rng, t, 6, 0.3), (1, 0.7, 0.45, 0.25, 0.15), 73)
    return np.tanh(0.8 * rumble + 0.8 * roar + 0.11 * chamber) + 0.2 * steam


def swim(rng):
    t = times(2)
    blades = 1 + 0.35 * np.sin(TAU * 9 * t)
    wash = noise(rng, t, 130, 700, loop=True) * blades
    fizz = noise(rng, t, 1200, 4000, loop=True) * flutter(rng, t, 12, 0.25)
    motor = harmonics(TAU * 99 * t, (1, 0.5, 0.2), 99) * blades
    froth = 0.65 * bubbles(rng, 2, 60, 260, 900) + 0.25 * bubbles(rng, 2, 110, 900, 2600)
    return 0.4 * wash + 0.05 * fizz + 0.04 * motor + froth


def splash(rng):
    t = times(1.5)
    sheet = swept_noise(rng, glide(t, 700, 3400, 0.12), 1.0) * flutter(rng, t, 40, 0.25)
    out = layers(
        1.5,
        (0, 0.8 * thump(150, 46, 0.13)),
        (0, 0.9 * burst(rng, 400, 6000, 0.035)),
        (0.01, 1.1 * sheet * strike(t, 0.42, 0.04)),
        (0.07, 0.7 * bubbles(rng, 1.5, 45, 140, 600) * strike(t, 0.4, 0.03)),
        (0.2, 0.5 * bubbles(rng, 1.5, 170, 900, 4200) * strike(t, 0.48, 0.2)),
    )
    # Rounding off the first slap leaves room for the spray to be loud.
    return reverb(rng, np.tanh(1.3 * out), 1.2, 0.5)


def entry(rng):
    t = times(2)
    centre = 420 * 2 ** (2.1 * ramp(t / 1.7))
    air = swept_noise(rng, centre, 1.0) * flutter(rng, t, 16, 0.14)
    whistle = swept_noise(rng, centre * 1.3, 0.05)
    buffet = noise(rng, t, 50, 260) * flutter(rng, t, 14, 0.3)
    return (air + 0.25 * whistle + 0.6 * buffet) * (0.3 + 0.7 * ramp(t / 1.3)) * swell(t, 0.3, 0.6)


def breach(rng):
    t = times(2.5)
    climb = 2 ** (2 * ramp(t / 2.4))
    jet = swept_noise(rng, 480 * climb**1.3, 1.0) * flutter(rng, t, 25, 0.12)
    turbine = harmonics(phase(73.4 * climb), (1, 0.7, 0.5, 0.3, 0.2, 0.15), 294)
    rumble = noise(rng, t, 45, 220) * np.exp(-t / 1.2)
    launch = (0.9 * jet + 0.2 * turbine + rumble) * swell(t, 0.35, 0.9)
    spray = 0.6 * burst(rng, 900, 6500, 0.2, 0.03)
    froth = 0.6 * bubbles(rng, 2.5, 150, 300, 2400) * strike(t, 0.35)
    out = layers(2.5, (0, 0.6 * thump(110, 50, 0.12)), (0, froth), (0.04, spray), (0, launch))
    return reverb(rng, out, 1.2, 0.3)


def shot(rng):
    # Over before the next one starts, so that held fire does not pile up.
    t = times(0.14)
    angle = phase(glide(t, 1150, 290, 0.024))
    pip = np.sin(angle + 0.9 * np.sin(2 * angle) * np.exp(-t / 0.016)) * strike(t, 0.03)
    puff = 0.16 * burst(rng, 1500, 5000, 0.008)
    return layers(0.14, (0, pip), (0, 0.3 * thump(240, 130, 0.02)), (0, puff))


def scatter(rng):
    t = times(0.45)
    blast = swept_noise(rng, glide(t, 3200, 550, 0.06), 1.1) * strike(t, 0.07)
    pellets = [
        (0.009 * i, 0.2 * np.sin(phase(glide(t, rng.uniform(800, 1700), 240, 0.03))) * strike(t, 0.03))
        for i in range(5)
    ]
    pump = (0.2, 0.1 * metal(rng, 720, 0.018))
    out = layers(0.45, (0, 0.8 * thump(210, 62, 0.055)), (0, 1.5 * blast), pump, *pellets)
    return reverb(rng, np.tanh(out), 0.4, 0.3)


def enemy_charge(rng):
    t = times(0.7)
    rise = t / 0.7
    angle = phase(370 * 2 ** (1.9 * rise))
    # The tritone is the enemy's signature: nothing friendly uses it.
    whine = harmonics(angle, (1, 0.15, 0.3, 0, 0.1), 1400) + 0.5 * np.sin(angle * 2**0.5)
    tremble = 0.7 + 0.3 * np.sin(phase(11 + 26 * rise))
    sizzle = swept_noise(rng, 1100 * 2 ** (1.8 * rise), 0.3)
    return (whine + 0.4 * sizzle) * tremble * (0.25 + 0.75 * rise) * swell(t, 0.03, 0.04)


def enemy_shot(rng):
    t = times(0.28)
    # The pitch falls in steps, where the player's shots glide.
    angle = phase(990 * 2 ** (-0.5 * np.minimum(t // 0.028, 4)))
    square = harmonics(angle, [k % 2 / k for k in range(1, 10)], 990)
    rasp = square * (0.5 + np.sin(angle * 2**0.5)) * strike(t, 0.07, 0.001)
    snap = 0.7 * burst(rng, 1800, 6000, 0.012)
    return filtered(layers(0.28, (0, rasp), (0, snap), (0, 0.3 * thump(260, 110, 0.03))), high=8000)


def hit(rng):
    spark = 0.6 * burst(rng, 1800, 7500, 0.008)
    out = layers(0.25, (0, metal(rng, 840, 0.06)), (0, spark), (0, 0.4 * thump(380, 190, 0.016)))
    return np.tanh(1.6 * out)


def hurt(rng):
    t = times(0.7)
    groan = harmonics(phase(glide(t, 210, 105, 0.2)), (1, 0.7, 0.6, 0.4, 0.3, 0.2), 210)
    out = layers(
        0.7,
        (0, 0.8 * thump(170, 52, 0.08)),
        (0, metal(rng, 235, 0.16)),
        (0, 1.2 * burst(rng, 450, 4500, 0.045)),
        (0.03, 0.2 * groan * flutter(rng, t, 35, 0.35) * strike(t, 0.16, 0.03)),
        (0.04, 0.5 * debris(rng, 0.7, 26) * strike(t, 0.17)),
    )
    return reverb(rng, np.tanh(out), 0.5, 0.3)


def bump(rng):
    t = times(0.32)
    knock = modes(t, 172, ((1, 1, 0.045), (1.7, 0.7, 0.03), (2.6, 0.5, 0.018), (4.1, 0.25, 0.01)))
    grit = 0.1 * debris(rng, 0.32, 14) * strike(t, 0.06)
    stone = 0.7 * burst(rng, 200, 1100, 0.022)
    return layers(0.32, (0, 0.6 * knock), (0, 0.6 * thump(130, 66, 0.04)), (0, stone), (0.01, grit))


def explosion(rng):
    t = times(2)
    fire = swept_noise(rng, glide(t, 2400, 210, 0.2), 1.3) * flutter(rng, t, 22, 0.25)
    out = layers(
        2,
        (0, 1.2 * burst(rng, 600, 7000, 0.03)),
        (0, thump(130, 38, 0.2)),
        (0, 2.2 * fire * strike(t, 0.33, 0.006)),
        (0.02, 1.1 * noise(rng, t, 35, 160) * strike(t, 0.5, 0.05)),
        (0.11, 0.5 * thump(100, 44, 0.1)),
        (0.03, 0.25 * metal(rng, 310, 0.22)),
        (0.15, 0.4 * debris(rng, 2, 55) * strike(t, 0.45, 0.05)),
    )
    return reverb(rng, np.tanh(out), 1.5, 0.45)


def sonar(rng):
    # A D belongs to the key of every piece, and is low enough to survive the muffling.
    partials = ((1, 1, 0.2), (1.003, 0.3, 0.9), (0.5, 0.3, 0.25), (2, 0.12, 0.07), (2.76, 0.06, 0.03))
    ping = modes(times(3), 1174.7, partials, 0.004)
    echoes = [(0.43 * i, 0.4**i / 2 * filtered(ping, high=1500)) for i in range(1, 5)]
    out = layers(3, (0, ping), (0, 0.15 * thump(220, 147, 0.05)), *echoes)
    return reverb(rng, out, 4.5, 1.2)


def latch(rng):
    out = layers(
        0.4,
        (0, 0.4 * metal(rng, 1150, 0.012)),
        (0.03, 0.25 * metal(rng, 1320, 0.01)),
        (0.07, 0.8 * metal(rng, 330, 0.06)),
        (0.07, 0.7 * thump(190, 88, 0.04)),
        (0.07, 0.5 * burst(rng, 800, 4500, 0.008)),
    )
    return reverb(rng, out, 0.35, 0.25)


def release(rng):
    t = times(0.4)
    spring = np.sin(phase(glide(t, 520, 210, 0.07)) + 1.2 * np.sin(TAU * 31 * t)) * strike(t, 0.06)
    line = swept_noise(rng, glide(t, 3600, 1200, 0.12)) * strike(t, 0.07, 0.02)
    return layers(0.4, (0, 0.8 * metal(rng, 620, 0.022)), (0.015, 0.45 * spring), (0.02, 0.5 * line))


def dock(rng):
    t = times(0.3)
    servo = harmonics(phase(glide(t, 130, 200, 0.1)), (1, 0.6, 0.5, 0.3, 0.2), 200)
    clamps = [
        (at, level * sound)
        for at, pitch, level in ((0, 210, 0.7), (0.3, 340, 0.65), (0.44, 270, 1))
        for sound in (metal(rng, pitch, 0.07), 0.7 * thump(pitch / 2, 62, 0.05), burst(rng, 700, 4000, 0.006))
    ]
    hiss = 0.42 * burst(rng, 1900, 6500, 0.24, 0.06)
    out = layers(1.6, (0.04, 0.09 * servo * swell(t, 0.06, 0.08)), (0.6, hiss), *clamps)
    return reverb(rng, out, 0.8, 0.35)


LOOPS = (engine, swim)
ONE_SHOTS = (
    splash, entry, breach, shot, scatter, enemy_charge, enemy_shot, hit, hurt, bump,
    explosion, sonar, latch, release, dock,
)
