"""Writes and reads Ogg Vorbis files through vorbis-tools."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from scipy import signal
from scipy.io import wavfile

from dsp import RATE, Sound

AUDIO = Path(__file__).resolve().parents[2] / "assets" / "audio"
MUSIC = AUDIO / "music"


def is_dull(sound: Sound) -> bool:
    """Whether half the rate would lose under -35 dB of it. The game then holds it in half the memory."""
    power = np.abs(np.fft.rfft(sound)) ** 2
    return bool(power[len(power) // 2 :].sum() < power.sum() * 10**-3.5)


def thinned(loop: Sound) -> tuple[int, Sound]:
    """A loop at half the rate, or at a third if only that keeps it exactly as long as its piece."""
    frames = loop.shape[-1]
    stride = next(stride for stride in (2, 3, 1) if frames % stride == 0)
    # Resampling by FFT is circular, so the seam stays whole.
    return RATE // stride, signal.resample(loop, frames // stride, axis=-1)


def encode(sound: Sound, path: Path, quality: float, thin: bool) -> None:
    rate, sound = thinned(sound) if thin else (RATE, sound)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(suffix=".wav") as wav:
        wavfile.write(wav.name, rate, np.round(sound.T * 32767).astype(np.int16))
        # A fixed stream serial keeps the bytes the same from run to run.
        command = ["oggenc", "--quiet", "--serial", "1", "-q", str(quality), "-o", str(path), wav.name]
        subprocess.run(command, check=True)


def decode(path: Path) -> Sound:
    """A loop at `RATE`, whatever rate it was written at."""
    with tempfile.NamedTemporaryFile(suffix=".wav") as wav:
        subprocess.run(["oggdec", "--quiet", "-o", wav.name, str(path)], check=True)
        rate, frames = wavfile.read(wav.name)
    sound = frames.T / 32768
    return sound if rate == RATE else signal.resample(sound, len(frames) * RATE // rate, axis=-1)
