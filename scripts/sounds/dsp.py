"""Signal building blocks. Mono is shape (n,), stereo is (2, n); times are in seconds."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage, signal

RATE = 44100
TAU = 2 * np.pi

Sound = NDArray[np.float64]


def samples(seconds):
    return round(seconds * RATE)


def times(seconds):
    return np.arange(samples(seconds)) / RATE


def gain(decibels):
    return 10 ** (decibels / 20)


def rms(x):
    return np.sqrt(np.mean(np.square(x)))


def with_peak(x, decibels=0):
    return x * gain(decibels) / np.abs(x).max()


def phase(frequency):
    """The running phase of a frequency that changes every sample."""
    return TAU * np.cumsum(frequency) / RATE


def glide(t, start, end, lag):
    return end + (start - end) * np.exp(-t / lag)


def ramp(x):
    """A smooth step from 0 to 1; a straight one has corners that tick."""
    return np.sin(np.clip(x, 0, 1) * np.pi / 2) ** 2


def strike(t, decay, attack=0.002):
    return ramp(t / attack) * np.exp(-t / decay)


def swell(t, attack, release):
    return ramp(t / attack) * ramp((t[-1] - t) / release)


def fade(x, attack=0.001, release=0.02):
    return x * swell(np.arange(x.shape[-1]) / RATE, attack, release)


def harmonics(angle, weights, top):
    """An additive tone. `top` is its highest fundamental, so that nothing aliases."""
    return sum(w * np.sin(k * angle) for k, w in enumerate(weights, 1) if w and k * top < 16000)


def modes(t, frequency, partials, attack=0.002):
    """A struck body, from (frequency ratio, level, decay) partials."""
    return sum(
        level * np.sin(TAU * frequency * ratio * t) * strike(t, decay, attack)
        for ratio, level, decay in partials
        if frequency * ratio < 14000
    )


def filtered(x, low=None, high=None, order=2, loop=False):
    """Keep the band from `low` to `high` Hz."""
    kind = "bandpass" if low and high else "highpass" if low else "lowpass"
    edges = (low, high) if low and high else low or high
    sos = signal.butter(order, edges, kind, fs=RATE, output="sos")
    if not loop:
        return signal.sosfilt(sos, x)
    # Run in from the loop's end, so that the filter's state matches at the seam.
    return signal.sosfilt(sos, np.concatenate([x[..., -RATE:], x], axis=-1))[..., RATE:]


def noise(rng, t, low, high, loop=False):
    """A band of noise, at half the RMS of a unit sine."""
    x = filtered(rng.standard_normal(len(t)), low, high, loop=loop)
    return 0.35 * x / rms(x)


def swept_noise(rng, centre, octaves=0.7):
    """A band of noise that follows `centre`, a frequency for every sample."""
    n = len(centre)
    bins, at, spectrum = signal.stft(rng.standard_normal(n), RATE, nperseg=1024)
    middle = np.interp(at * RATE, np.arange(n), centre)
    band = np.exp(-0.5 * (np.log2((bins[:, None] + 1) / middle) / octaves) ** 2)
    x = signal.istft(spectrum * band / np.sqrt(middle), RATE)[1][:n]
    return 0.35 * x / rms(x)


def flutter(rng, t, speed, depth):
    """A random gain around 1 that ends where it starts."""
    x = signal.resample(rng.standard_normal(max(3, round(t[-1] * speed * 2))), len(t))
    return np.exp(depth * x)


def add_round(loop, sound, at):
    """Mix `sound` into `loop`; whatever passes the end comes round to the start."""
    n, start = loop.shape[-1], samples(at)
    while sound.shape[-1]:
        start %= n
        count = min(n - start, sound.shape[-1])
        loop[..., start : start + count] += sound[..., :count]
        sound, start = sound[..., count:], 0


def layers(seconds, *parts):
    """Mix (start time, sound) pairs into one sound of a fixed length."""
    out = np.zeros(samples(seconds))
    for at, sound in parts:
        part = fade(sound[: len(out) - samples(at)], 0.0003, 0.015)
        out[samples(at) : samples(at) + len(part)] += part
    return out


def impulse_response(rng, seconds):
    """A diffuse room of unit energy that falls 60 dB in `seconds`, its highs sooner."""
    t = times(seconds)
    bands = ((150, 900, 1.0, 1.0), (900, 3200, 0.75, 1.1), (3200, 8000, 0.4, 0.8))
    response = ramp((t - 0.012) / 0.025) * sum(
        level * noise(rng, t, low, high) * gain(-60 * t / (seconds * life))
        for low, high, life, level in bands
    )
    return response / np.linalg.norm(response)


def reverb(rng, x, seconds, wet):
    tail = signal.fftconvolve(x, impulse_response(rng, seconds))[: len(x)]
    return x + 0.3 * wet * tail


def limit(loop, decibels):
    """Hold a stereo loop's peaks under a level."""
    return duck(loop, np.minimum(1, gain(decibels) / (np.abs(loop).max(axis=0) + 1e-9)))


def duck(loop: Sound, needed: Sound) -> Sound:
    """Lower a loop to each sample's `needed` gain smoothly, looking ahead and across the seam."""
    width = samples(0.012)
    curve = ndimage.minimum_filter1d(needed, 2 * width + 1, mode="wrap")
    for _ in range(2):
        curve = ndimage.uniform_filter1d(curve, width, mode="wrap")
    return loop * curve
