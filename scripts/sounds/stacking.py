"""Sets a layer's level against the files it plays over, so render those first."""

import numpy as np

from dsp import Sound, duck, filtered, gain, rms
from vorbis import MUSIC, decode

# The game's low-pass under water: CUTOFF in src/audio/bank.rs.
WATER_CUTOFF = 950
# How many dB a layer adds to the mix there.
RISE = 1.7


def muffled_level(sound: Sound) -> float:
    return rms(filtered(sound, high=WATER_CUTOFF, loop=True))


def fitted(layer: Sound, mixes: list[Sound], ceiling: float) -> Sound:
    """Duck the layer only where it would push one of the mixes past `ceiling` dBFS."""
    room = np.min([gain(ceiling) - np.sign(layer) * mix for mix in mixes], axis=0)
    return duck(layer, np.clip(room / (np.abs(layer) + 1e-9), 0, 1).min(axis=0))


def stacked(layer: Sound, piece: str, over: tuple[str, ...], ceiling: float) -> Sound:
    """The layer, levelled over a piece and its `over` layers, in a fight or out of one."""
    calm = decode(MUSIC / f"{piece}.ogg")
    for name in over:
        calm += decode(MUSIC / f"{piece}-{name}.ogg")
    fight = calm + decode(MUSIC / f"{piece}-combat.ogg")
    # Unrelated sounds add by power.
    wanted = muffled_level(fight) * np.sqrt(gain(RISE) ** 2 - 1)
    for _ in range(2):  # The second pass makes up what ducking took.
        layer = fitted(layer * wanted / muffled_level(layer), [calm, fight], ceiling)
    return layer
