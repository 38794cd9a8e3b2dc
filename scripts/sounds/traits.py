"""A voice for each trait of the fish, and the sounds of gaining and losing them.

Each has its own shape below 950 Hz, which is what the water lets by.
"""

import numpy as np
from numpy.random import Generator

from cues import damped, run
from dsp import (
    TAU, Sound, filtered, flutter, glide, harmonics, layers, modes, noise, phase, ramp, reverb,
    strike, swell, swept_noise, times,
)
from foley import bubble, bubbles, burst, debris, metal, strewn, thump
from instruments import bell, harp, horn, kalimba, wineglass
from school import fins, glint
from score import hertz, pitch


def notes(names: str) -> list[float]:
    return [hertz(pitch(name)) for name in names.split()]


def trait_numbers(rng: Generator) -> Sound:
    """Too many fins to count, which turn in two waves."""
    t = times(0.7)
    scales = strewn(rng, 0.7, 500, lambda: burst(rng, rng.uniform(1200, 2600), 4500, 0.002))
    waves = swell(t, 0.1, 0.35) * (1 - 0.6 * np.exp(-(((t - 0.26) / 0.06) ** 2)))
    rustle = fins(rng, 0.7, 240) * flutter(rng, t, 45, 0.25) + 0.35 * scales
    return reverb(rng, np.tanh(1.6 * rustle) * waves, 0.4, 0.3)


def trait_growth(rng: Generator) -> Sound:
    t = times(0.16)
    scoop = glide(t, 0.55, 1, 0.014)
    bloops = [
        (at, (0.55 + 1.4 * at) * harmonics(phase(note * scoop), (1, 0.1), note) * strike(t, 0.034, 0.012))
        for at, note in zip((0, 0.11, 0.205, 0.285), notes("D4 A4 D5 A5"))
    ]
    return reverb(rng, layers(0.5, *bloops), 0.4, 0.3)


def trait_gossip(rng: Generator) -> Sound:
    """A quick remark, and a higher voice that answers before it has finished."""
    t = times(0.048)

    def syllable(note: float) -> Sound:
        lilt = note * 2 ** (rng.choice((-0.3, 0.3)) * (t / t[-1] - 0.5))
        vowel = (1, rng.uniform(0.2, 0.8), rng.uniform(0.1, 0.5), 0.1)
        return harmonics(phase(lilt), vowel, note) * swell(t, 0.008, 0.028)

    chatter = [
        (at + gap * index + rng.uniform(0, 0.014), level * rng.uniform(0.7, 1) * syllable(note))
        for at, gap, level, names in ((0, 0.06, 1, "D5 B4 E5 B4"), (0.22, 0.05, 0.8, "A5 E5 A5 B5 E5"))
        for index, note in enumerate(notes(names))
    ]
    return reverb(rng, layers(0.56, *chatter), 0.3, 0.3)


def trait_blades(rng: Generator) -> Sound:
    """Two edges, each drawn along the other until it rings."""
    t = times(0.05)

    def snick(note: float) -> Sound:
        edge = swept_noise(rng, note * 2 ** (44 * t), 0.35) * swell(t, 0.04, 0.008)
        ring = modes(times(0.2), note, ((1, 0.6, 0.035), (2.76, 0.35, 0.04), (5.4, 0.14, 0.03)), 0.001)
        return layers(0.24, (0, 0.55 * edge), (0.044, ring))

    # Clear of the A of `counter_window`, which it must not be taken for.
    low, high = notes("D5 E5")
    return reverb(rng, layers(0.32, (0, 0.85 * snick(low)), (0.095, snick(high))), 0.3, 0.25)


def trait_false_eye(rng: Generator) -> Sound:
    """A note that dips, wobbles back up like a raised eyebrow, and winks."""
    t = times(0.4)
    slide = -5 * ramp(t / 0.12) + 10 * ramp((t - 0.15) / 0.2)
    wobble = np.sin(TAU * 13 * t) * ramp(t / 0.2)
    angle = phase(hertz(pitch("A4") + slide + 1.3 * wobble))
    voice = np.sin(angle + (0.7 + 0.4 * wobble) * np.sin(angle)) * (0.8 + 0.2 * wobble)
    wink = 0.7 * glint(hertz(pitch("D6")), 0.03)
    return reverb(rng, layers(0.56, (0, voice * swell(t, 0.05, 0.14)), (0.41, wink)), 0.4, 0.3)


def trait_bite(rng: Generator) -> Sound:
    t = times(0.07)
    teeth = ((1, 1, 0.012), (1.8, 0.6, 0.008), (3.4, 0.3, 0.004))
    snaps = [
        (at, level * sound)
        for at, jaw, level in ((0.006, 520, 0.8), (0.08, 610, 0.7), (0.15, 440, 1))
        for sound in (
            modes(t, jaw, teeth, 0.0007), burst(rng, 600, 3200, 0.005), 0.5 * thump(300, 160, 0.012),
        )
    ]
    return reverb(rng, np.tanh(1.5 * layers(0.27, *snaps)), 0.2, 0.2)


def trait_temper(rng: Generator) -> Sound:
    """The garibaldi's thump, then a string that tightens as it throws the shot back."""
    t = times(0.42)
    tension = glide(t, 0.7, 1, 0.035) * (1 + 0.05 * np.sin(TAU * 24 * t) * np.exp(-t / 0.2))
    angle = phase(hertz(pitch("A3")) * tension)
    twang = sum(np.sin(k * angle) * strike(t, 0.17 / k**0.6) / k**0.6 for k in range(1, 10))
    knock = 0.6 * burst(rng, 200, 900, 0.014)
    out = layers(0.5, (0, thump(170, 73.4, 0.04)), (0, knock), (0.08, 0.4 * twang))
    return reverb(rng, out, 0.35, 0.25)


def trait_sprint(rng: Generator) -> Sound:
    t = times(0.42)
    centre = 260 * 2 ** (2.3 * ramp(t / 0.15) - 1.5 * ramp((t - 0.14) / 0.24))
    rush = swept_noise(rng, centre, 0.5) + 0.6 * swept_noise(rng, centre, 0.08)
    wake = 0.16 * bubbles(rng, 0.42, 16, 500, 1400) * swell(t, 0.3, 0.12)
    return rush * swell(t, 0.13, 0.3) + wake


def trait_frost(rng: Generator) -> Sound:
    """Cracks that crowd together and climb, until the ice sets on one thin note."""
    cracks = [
        (0.3 * step**0.6, rng.uniform(0.5, 1) * metal(rng, 380 * 3**step * rng.uniform(0.8, 1.25), 0.005))
        for step in np.linspace(0, 1, 19)
    ]
    ice = modes(times(0.3), hertz(pitch("B5")), ((1, 1, 0.07), (2.32, 0.5, 0.06), (4.25, 0.25, 0.04)))
    out = layers(0.58, *cracks, (0.1, 0.09 * burst(rng, 3000, 7000, 0.12, 0.2)), (0.31, 0.3 * ice))
    return reverb(rng, filtered(np.tanh(1.8 * out), high=6000), 0.4, 0.4)


def trait_embers(rng: Generator) -> Sound:
    """A sizzle, which catches with a low whump."""
    t = times(0.7)
    sizzle = 0.3 * noise(rng, t, 2000, 5500) * flutter(rng, t, 120, 0.4) + 0.6 * debris(rng, 0.7, 45)
    spit = 0.25 * bubbles(rng, 0.7, 30, 600, 1100)
    flame = swept_noise(rng, 150 * 2 ** (1.4 * ramp(t / 0.2)), 0.6) * flutter(rng, t, 28, 0.2)
    out = layers(
        0.7,
        (0, (sizzle + spit) * swell(t, 0.03, 0.6)),
        (0.16, 1.7 * flame * strike(t, 0.15, 0.07)),
        (0.18, 0.3 * thump(80, 130, 0.05)),
    )
    return filtered(np.tanh(out), high=6500)


def trait_light(rng: Generator) -> Sound:
    t = times(0.7)
    rays = [
        (0.02 * index, 0.8**index * wineglass(rng, note, 0.4)[: len(t)] * strike(t, 0.3, 0.03)
         * (0.7 + 0.3 * np.sin(TAU * (11 + 2 * index) * t)))
        for index, note in enumerate(notes("D5 A5 E6 A6 D7"))
    ]
    glitter = strewn(rng, 0.7, 16, lambda: glint(rng.choice(notes("A6 D7 E7 A7")), 0.025))
    return reverb(rng, layers(0.8, *rays, (0.03, 0.35 * glitter * swell(t, 0.1, 0.5))), 0.8, 0.6)


def trait_vanish(rng: Generator) -> Sound:
    """A whispered "hah" that closes to an "oo"."""
    t = times(0.8)
    breath = sum(
        level * swept_noise(rng, glide(t, start, end, 0.25), width)
        for start, end, width, level in ((850, 260, 0.16, 1), (1500, 700, 0.14, 0.5), (2900, 2200, 0.3, 0.16))
    )
    return reverb(rng, breath * strike(t, 0.24, 0.05) * swell(t, 0.01, 0.3), 0.8, 0.6)


def trait_lightning(rng: Generator) -> Sound:
    """A buzz that jumps about in pitch like the forks of a bolt, then whips upwards."""
    t = times(0.22)
    forks = np.array(notes("A4 D3 D4 A2 A3 D3"))[np.minimum(t // 0.024, 5).astype(int)]
    angle = phase(forks * 2 ** (2.6 * ramp((t - 0.13) / 0.09)) * flutter(rng, t, 200, 0.05))
    buzz = harmonics(angle, [k**-0.8 for k in range(1, 15)], 1000)
    sparks = noise(rng, t, 1200, 5000) * np.sin(angle / 2) ** 8
    bolt = (0.6 * buzz + sparks) * strike(t, 0.16, 0.004) * swell(t, 0.001, 0.04)
    out = layers(0.3, (0.004, bolt), (0.004, 1.2 * burst(rng, 500, 5000, 0.006)))
    return reverb(rng, filtered(np.tanh(1.3 * out), high=5500), 0.25, 0.2)


def pair(rng: Generator) -> Sound:
    """Two notes, one after the other, that slide apart from a third into a fifth."""
    t = times(1.2)
    settle = ramp((t - 0.34) / 0.1)
    voices = sum(
        harmonics(phase(start * (end / start) ** settle), (1, 0.25, 0.1), 900)
        * strike(t - at, 0.4, 0.012)
        for at, (start, end) in ((0, notes("E4 D4")), (0.15, notes("G4 A4")))
    )
    out = layers(
        1.2,
        (0, 0.55 * voices * swell(t, 0.001, 0.5)),
        *damped(run(rng, kalimba, "E5 G5", gap=0.15, level=0.45), 0.14),
        *damped(run(rng, bell, "D5 A5", 0.44, level=0.55), 0.4),
        *damped(run(rng, bell, "D6", 0.44, level=0.2), 0.3),
    )
    return reverb(rng, out, 1.1, 0.5)


def secret(rng: Generator) -> Sound:
    t = times(0.8)
    air = bubbles(rng, 0.8, 36, 240, 1100) * strike(t, 0.25, 0.06)
    out = layers(
        1.8,
        (0, 0.5 * metal(rng, 880, 0.012)),
        (0.09, 0.8 * metal(rng, 294, 0.04)),
        (0.09, 0.6 * thump(180, 82, 0.035)),
        (0.17, 0.5 * bubble(220)),
        (0.2, air),
        *run(rng, horn, "D4 F#4 A4", 0.52, gap=0.12, held=0.05, level=0.42),
        *run(rng, horn, "D5", 0.88, held=0.5, level=0.36),
        *run(rng, horn, "F#4 A4", 0.88, held=0.5, level=0.15),
        *damped(run(rng, harp, "D3 A3", 0.88, gap=0.02, level=0.35), 0.7),
        *damped(run(rng, bell, "A5 D6 F#6", 0.9, gap=0.08, level=0.16), 0.4),
    )
    return reverb(rng, out, 1.2, 0.5)


def let_go(rng: Generator) -> Sound:
    """The climb of `gather`, downwards and dying away."""
    t = times(0.5)
    fall = [
        (0.055 * index, 0.3 * 0.84**index * glint(note, 0.04))
        for index, note in enumerate(notes("B5 A5 E5 D5 B4 A4 E4"))
    ]
    tails = swept_noise(rng, 1100 * 2 ** (-4 * t), 0.5) * (0.55 + 0.45 * np.sin(phase(glide(t, 26, 14, 0.3))))
    away = (0.3 * tails + 0.25 * fins(rng, 0.5, 30)) * swell(t, 0.04, 0.4)
    return reverb(rng, layers(0.5, (0, away), *fall), 0.5, 0.4)


VOICES = (
    trait_numbers, trait_growth, trait_gossip, trait_blades, trait_false_eye, trait_bite, trait_temper,
    trait_sprint, trait_frost, trait_embers, trait_light, trait_vanish, trait_lightning,
)
ONE_SHOTS = VOICES + (pair, secret, let_go)
