"""Synthesise the game's sound into assets/audio/.

Usage: /usr/bin/python3 scripts/sounds [NAME...]   (everything, when no name is given)
Needs Debian's python3-numpy, python3-scipy and vorbis-tools.
"""

import argparse
import shutil
import zlib
from functools import partial

import numpy as np

import counters
import cues
import deep
import deep_combat
import drift
import drift_combat
import effects
import elements
import gear
import giants
import home
import machines
import orbit
import reef
import reef_combat
import rewards
import school
import shimmer
import signals
import soar
import space
import tempest
import tempest_combat
import threats
import title
import traits
import weather
from dsp import RATE, fade, filtered, rms, with_peak
from vorbis import AUDIO, MUSIC, encode, is_dull

EFFECT_PEAK = -6
EFFECT_QUALITY = 5
# Sounds that go on for long stretches, or whose steady tones would be loud at the usual peak.
QUIET_PEAKS = {
    gear.lance: -11, weather.sea: -12, cues.hide: -9, threats.mine_arm: -8,
    school.escort: -9, machines.crane_warn: -9, rewards.points: -9,
    orbit.salvage: -9, orbit.skim: -9, orbit.sling_ready: -11, orbit.freighter_burn: -9,
    signals.siren: -10, signals.spotted: -8, giants.whale: -7, giants.calf: -9,
    signals.voice_captain: -7, signals.voice_navigator: -9, signals.voice_biologist: -8,
    traits.trait_false_eye: -9, traits.trait_vanish: -8, traits.trait_lightning: -9, traits.let_go: -9,
}
# Vorbis quality by piece. Percussion costs more bits, and hides the coarser coding.
MUSIC_QUALITY = {
    title: 2, home: 2, space: 2, reef: 1, reef_combat: 1,
    drift: 2, drift_combat: 1, deep: 1, deep_combat: 1, tempest: 1, tempest_combat: 0,
}
# The multiplier's layers, lowest first, as each is levelled over those before it.
LAYER_QUALITY = {shimmer: 2, soar: 1}
LOOPS = effects.LOOPS + weather.LOOPS + school.LOOPS
ONE_SHOTS = (
    effects.ONE_SHOTS + gear.ONE_SHOTS + threats.ONE_SHOTS + weather.ONE_SHOTS + cues.ONE_SHOTS
    + school.ONE_SHOTS + elements.ONE_SHOTS + machines.ONE_SHOTS + rewards.ONE_SHOTS
    + orbit.ONE_SHOTS + giants.ONE_SHOTS + signals.ONE_SHOTS + traits.ONE_SHOTS + counters.ONE_SHOTS
)


def one_shot(make, rng):
    sound = filtered(make(rng), 28, 15000)
    sound = fade(sound, release=0.15 * len(sound) / RATE)
    # Vorbis smears an attack backwards; 3 ms of silence keeps that off the first sample.
    # A length in twenties can be thinned, here and when it is muffled.
    return with_peak(np.pad(sound, (128, 128 + -(len(sound) + 256) % 20)), QUIET_PEAKS.get(make, EFFECT_PEAK))


def loop(make, rng):
    sound = filtered(make(rng), 28, 15000, loop=True)
    # Start at a calm zero crossing, so that starting or stopping at the seam is silent too.
    start = np.argmin(np.abs(sound) + np.abs(np.roll(sound, 1)))
    return with_peak(np.roll(sound, -start), QUIET_PEAKS.get(make, EFFECT_PEAK))


def catalogue():
    """Every sound by name, as (render function, folder, Vorbis quality, whether to lower its rate)."""
    sounds = {}
    for finish, makers in ((loop, LOOPS), (one_shot, ONE_SHOTS)):
        for make in makers:
            sounds[make.__name__] = (partial(finish, make), AUDIO, EFFECT_QUALITY, False)
    for piece, quality in MUSIC_QUALITY.items():
        sounds[piece.__name__] = (piece.render, MUSIC, quality, False)
    for layer, quality in LAYER_QUALITY.items():
        for name in layer.PIECES:
            sounds[f"{name}-{layer.__name__}"] = (partial(layer.render, name), MUSIC, quality, True)
    return {name.replace("_", "-"): entry for name, entry in sounds.items()}


def main():
    sounds = catalogue()
    parser = argparse.ArgumentParser(prog="scripts/sounds", description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(sounds))
    names = parser.parse_args().names or list(sounds)
    if unknown := [name for name in names if name not in sounds]:
        parser.error(f"no sound named {', '.join(unknown)}; --help lists them")
    if not shutil.which("oggenc"):
        parser.error("oggenc is missing; install vorbis-tools")

    for name in names:
        render, folder, quality, thin = sounds[name]
        # Seeded by name, so that changing one sound leaves the others as they are.
        sound = render(np.random.default_rng(zlib.crc32(name.encode())))
        path = folder / f"{name}.ogg"
        encode(sound, path, quality, thin or (folder == AUDIO and is_dull(sound)))
        peak, level = 20 * np.log10([np.abs(sound).max(), rms(sound)])
        print(
            f"{name:15} {sound.shape[-1] / RATE:6.2f} s  peak {peak:5.1f}  RMS {level:5.1f} dBFS"
            f"  {path.stat().st_size / 1000:4.0f} kB"
        )


if __name__ == "__main__":
    main()
