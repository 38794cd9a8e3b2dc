"""Signals to the player: chimes, warnings and menus, tuned to sit with the music's D and G."""

import numpy as np

from drums import cymbal, tom
from dsp import (
    TAU, fade, filtered, flutter, glide, harmonics, layers, noise, phase, ramp, reverb, strike,
    swell, swept_noise, times,
)
from foley import bubble, burst, thump
from instruments import bell, flute, harp, horn, kalimba, marimba, pad, round_bass
from score import hertz, pitch


def run(rng, instrument, names, at=0.0, gap=0.0, held=0.2, level=1.0):
    """Layers for notes played `gap` seconds apart, or together as a chord."""
    return [
        (at + index * gap, level * instrument(rng, hertz(pitch(name)), held))
        for index, name in enumerate(names.split())
    ]


def damped(parts, decay):
    return [(at, sound * np.exp(-times(4)[: len(sound)] / decay)) for at, sound in parts]


def rescue(rng):
    out = layers(
        1.9,
        *damped(run(rng, bell, "A4 D5 E5 F#5 A5 D6", gap=0.085), 1.2),
        *run(rng, harp, "D4 F#4 A4", gap=0.085, level=0.8),
        *run(rng, pad, "D4 A4 F#5", held=0.6, level=0.3),
    )
    return reverb(rng, out, 1.5, 0.5)


def goal(rng):
    chime = damped(run(rng, bell, "A5 D6", gap=0.12), 0.25)
    body = run(rng, marimba, "A4 D5", gap=0.12, level=0.4)
    return reverb(rng, layers(0.9, *chime, *body), 0.8, 0.4)


def warp(rng):
    t = times(0.22)
    climb = 2 ** (1.3 * t / 0.22)
    sweep = np.sin(phase(440 * climb)) + 0.6 * swept_noise(rng, 1300 * climb, 0.4)
    tick = damped(run(rng, marimba, "D6"), 0.012)
    return layers(0.22, *tick, (0, 0.55 * sweep * swell(t, 0.04, 0.17)))


def radio(rng):
    t = times(0.09)
    static = noise(rng, t, 700, 3200) * flutter(rng, t, 120, 0.4) * swell(t, 0.004, 0.03)
    blip = np.sin(TAU * hertz(pitch("E6")) * t) * swell(t, 0.005, 0.04)
    out = layers(0.26, (0, 0.7 * static), (0.06, 0.5 * blip), (0.14, 0.6 * burst(rng, 900, 3000, 0.018)))
    return filtered(np.tanh(1.5 * out), 450, 3400)


def alarm(rng):
    t = times(0.14)
    pip = sum(
        level * harmonics(TAU * hertz(pitch(name)) * t, (1, 0.12, 0.14), 800)
        for name, level in (("G5", 1), ("E5", 0.45))
    ) * swell(t, 0.012, 0.07)
    return reverb(rng, layers(0.55, (0, pip), (0.2, pip)), 0.35, 0.3)


def won(rng):
    """The theme's opening, carried up through IV and V to the tonic."""
    out = layers(
        4,
        *run(rng, horn, "A4 D5 E5", gap=0.16, held=0.1),
        *run(rng, horn, "F#5", 0.48, held=0.42),
        *run(rng, horn, "D3 A3 F#4", 0.48, held=0.4, level=0.4),
        *run(rng, horn, "G5 E5", 0.96, gap=0.32, held=0.26),
        *run(rng, horn, "G3 B3 D4", 0.96, held=0.24, level=0.4),
        *run(rng, horn, "A3 C#4 E4", 1.28, held=0.24, level=0.4),
        *run(rng, horn, "A5", 1.6, held=1.3),
        *run(rng, horn, "D3 A3 D4 F#4 D5", 1.6, held=1.3, level=0.38),
        *run(rng, round_bass, "D2", 1.6, held=1.5, level=0.6),
        *run(rng, bell, "D5 F#5 A5 D6 F#6 A6", 1.6, gap=0.07, level=0.35),
        (0.48, 0.7 * tom(rng, 73.4)),
        (1.28, 0.6 * tom(rng, 110)),
        (1.6, tom(rng, 73.4)),
        (1.6, 0.4 * cymbal(rng)),
    )
    return reverb(rng, out, 2, 0.6)


def lost(rng):
    """The theme's opening backwards and in the minor: gentle, since a retry is a second away."""
    out = layers(
        3,
        *run(rng, flute, "F5 E5 D5", gap=0.34, held=0.3, level=0.8),
        *run(rng, flute, "A4", 1.1, held=0.9, level=0.7),
        *run(rng, harp, "G3 Bb3 D4", gap=0.05, level=0.6),
        *run(rng, harp, "D3 A3 F4", 1.1, gap=0.07, level=0.6),
        *run(rng, pad, "D3 F3 A3", 0.9, held=0.8, level=0.25),
    )
    return reverb(rng, out, 1.8, 0.6)


def pickup(rng):
    notes = damped(run(rng, kalimba, "D4 A4 E5 A5", 0.02, gap=0.045), 0.1)
    shine = damped(run(rng, bell, "A6", 0.155, level=0.2), 0.1)
    return reverb(rng, layers(0.45, (0, 0.6 * bubble(330)), *notes, *shine), 0.5, 0.3)


def pod_lost(rng):
    """The pod's beacon, sagging as it goes out."""
    t = times(0.85)
    sag = harmonics(phase(440 * 2 ** -ramp(t / 1.1)), (1, 0.25, 0.15), 440)
    sag *= (0.7 + 0.3 * np.cos(phase(glide(t, 14, 5, 0.4)))) * strike(t, 0.4, 0.01)
    out = layers(
        1.4,
        *damped(run(rng, bell, "D5 Bb4", gap=0.17), 0.16),
        (0.34, fade(sag, release=0.3)),
        (0.34, 0.35 * thump(120, 55, 0.1)),
    )
    return reverb(rng, out, 1.2, 0.4)


def raid(rng):
    """Short, then long, on the enemy's tritone."""
    blasts = [
        part
        for at, held in ((0, 0.1), (0.3, 0.55))
        for part in run(rng, horn, "D3 D4 G#3", at, held=held, level=0.6)
    ]
    return reverb(rng, np.tanh(layers(1.3, *blasts)), 1.0, 0.5)


def hide(rng):
    t = times(0.9)
    veil = sum(
        np.sin(TAU * hertz(pitch(name)) * t)
        * (0.6 + 0.4 * np.sin(TAU * rng.uniform(9, 15) * t))
        * strike(t - 0.06 * index, 0.22, 0.2)
        for index, name in enumerate("B5 A5 E5 D5 A4".split())
    )
    breath = swept_noise(rng, glide(t, 5000, 1500, 0.3), 0.5) * strike(t, 0.2, 0.2)
    return reverb(rng, (veil + 0.35 * breath) * swell(t, 0.1, 0.3), 1.2, 0.8)


def menu_move(rng):
    t = times(0.11)
    sheen = 0.15 * np.sin(TAU * hertz(pitch("A6")) * t) * strike(t, 0.012)
    return layers(0.11, *damped(run(rng, marimba, "A5"), 0.024), (0, sheen))


def menu_confirm(rng):
    wood = damped(run(rng, marimba, "D5 A5", gap=0.065), 0.1)
    shine = damped(run(rng, bell, "D6", 0.065, level=0.35), 0.11)
    return reverb(rng, layers(0.45, *wood, *shine), 0.45, 0.3)


def menu_back(rng):
    wood = damped(run(rng, marimba, "D5 A4", gap=0.07), 0.06)
    return reverb(rng, layers(0.32, *wood), 0.3, 0.25)


ONE_SHOTS = (
    rescue, goal, warp, radio, alarm, won, lost, pickup, pod_lost, raid, hide,
    menu_move, menu_confirm, menu_back,
)
