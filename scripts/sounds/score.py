"""Notation, and ways of playing a chord progression.

Bars are parted by `|`. A melody's note is `PITCH:BEATS` (one beat unless told; `r` rests).
A chord is its voices from the bass up; chords parted by `,` share their bar equally.
"""

from typing import NamedTuple

STEPS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}


class Note(NamedTuple):
    beat: float
    length: float
    pitch: int
    force: float = 1.0


class Chord(NamedTuple):
    beat: float
    length: float
    voices: list


def pitch(name):
    """The MIDI number of a name such as F#4 or Bb3."""
    return 12 * (int(name[-1]) + 1) + STEPS[name[0]] + {"": 0, "#": 1, "b": -1}[name[1:-1]]


def hertz(number):
    return 440 * 2 ** ((number - 69) / 12)


def melody(text, start=0, metre=4):
    notes = []
    for number, bar in enumerate(text.split("|")):
        beat = 0
        for word in bar.split():
            name, _, beats = word.partition(":")
            length = float(beats or 1)
            if name != "r":
                force = 1.0 if beat == 0 or length > 1 else 0.85
                notes.append(Note(start + number * metre + beat, length, pitch(name), force))
            beat += length
        if beat != metre:
            raise ValueError(f"bar '{bar.strip()}' has {beat} beats, not {metre}")
    return notes


def progression(text, start=0, metre=4):
    chords = []
    for number, bar in enumerate(text.split("|")):
        parts = bar.split(",")
        length = metre / len(parts)
        for index, part in enumerate(parts):
            beat = start + number * metre + index * length
            chords.append(Chord(beat, length, [pitch(name) for name in part.split()]))
    return chords


def shifted(notes, semitones=0, force=1.0):
    return [n._replace(pitch=n.pitch + semitones, force=n.force * force) for n in notes]


def sustained(chords, force=1.0):
    """The upper voices, with common tones tied over rather than played again."""
    notes, sounding = [], {}
    for chord in chords:
        before, sounding = sounding, {}
        for voice in chord.voices[1:]:
            if voice in before:
                index = before[voice]
                notes[index] = notes[index]._replace(length=notes[index].length + chord.length)
            else:
                index = len(notes)
                notes.append(Note(chord.beat, chord.length, voice, force))
            sounding[voice] = index
    return notes


def bass_line(chords):
    return [Note(chord.beat, chord.length, chord.voices[0]) for chord in chords]


def figure(chords, pattern, step):
    """Repeat a pattern over chords, a sign every `step` beats.

    A digit picks a voice (0 is the bass), a letter picks it an octave up (a is the bass),
    `-` holds and `.` rests.
    """
    notes = []
    for chord in chords:
        first = round(chord.beat / step)
        for slot in range(first, first + round(chord.length / step)):
            sign, beat = pattern[slot % len(pattern)], slot * step
            if sign == "-":
                notes[-1] = notes[-1]._replace(length=notes[-1].length + step)
            elif sign != ".":
                voice, octave = (int(sign), 0) if sign.isdigit() else (ord(sign) - ord("a"), 12)
                force = 1.0 if slot == first else 0.85 if beat % 1 == 0 else 0.7
                notes.append(Note(beat, step, chord.voices[voice] + octave, force))
    return notes


def strummed(chords, pattern, step, voices="123"):
    """A `figure` in which every `x` is all of `voices` at once."""
    return [note for voice in voices for note in figure(chords, pattern.replace("x", voice), step)]


def rhythm(pattern, bars, metre=4):
    """(beat, force) strokes from a bar of sixteenths: X is loud, x soft and o a ghost."""
    forces = {"X": 1.0, "x": 0.65, "o": 0.32}
    return [
        (bar * metre + slot / 4, forces[sign])
        for bar in bars
        for slot, sign in enumerate(pattern)
        if sign != "."
    ]
