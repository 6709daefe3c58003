#!/usr/bin/env python3
"""Composes and synthesises nocturne.ogg: four bars at 96 beats a minute, which loop without a seam.

Run it in this folder. It needs numpy and ffmpeg.
"""
import subprocess

import numpy as np

RATE = 48000
BEAT = 60 / 96
LENGTH = round(16 * BEAT * RATE)
# Each bar's bass note and chord, as MIDI numbers: F minor 9, D flat major 9, A flat major 9, E flat 6/9.
BARS = [(41, [56, 60, 63, 67]), (37, [56, 60, 63, 65]), (44, [55, 58, 60, 63]), (39, [55, 58, 60, 65])]
# The tune: a beat, and a note.
TUNE = [(0, 79), (1.5, 80), (2, 84), (3, 79), (4, 77), (5.5, 75), (6, 80), (7.5, 77),
        (8, 75), (9.5, 79), (10, 82), (11, 84), (12, 87), (13.5, 84), (14, 82), (15, 77)]

random = np.random.default_rng(7)
dry = np.zeros((2, LENGTH))
wet = np.zeros((2, LENGTH))


def times(seconds):
    return np.arange(round(seconds * RATE)) / RATE


def sine(note, t, partial=1):
    return np.sin(2 * np.pi * 440 * 2 ** ((note - 69) / 12) * partial * t)


def struck(t, decay):
    return np.minimum(t / 0.003, 1) * np.exp(-t / decay) * np.minimum((t[-1] - t) / 0.02, 1)


def add(beat, samples, level, pan=0.0, room=0.0):
    """What runs past the end comes round to the start."""
    places = (round(beat * BEAT * RATE) + np.arange(len(samples))) % LENGTH
    stereo = np.outer([np.sqrt((1 - pan) / 2), np.sqrt((1 + pan) / 2)], samples * level)
    dry[:, places] += stereo
    wet[:, places] += stereo * room


def pad(note):
    t = times(4 * BEAT + 0.9)
    tone = sum(sine(note, t, partial) / partial ** 1.7 for partial in range(1, 8))
    return tone * np.minimum(t / 0.5, 1) * np.minimum((t[-1] - t) / 0.9, 1)


def pluck(note):
    t = times(0.9)
    return sum(sine(note, t, partial) * struck(t, 0.22 / partial) / partial for partial in range(1, 7))


def bell(note):
    t = times(2.5)
    return sum(sine(note, t, partial) * struck(t, decay) * level
               for partial, decay, level in [(1, 0.7, 1), (2, 0.35, 0.3), (4, 0.15, 0.2), (7.01, 0.06, 0.1)])


def bass(note):
    t = times(1.5 * BEAT)
    return np.tanh(1.5 * (sine(note, t) + 0.3 * sine(note, t, 2))) * struck(t, 0.5)


def kick():
    t = times(0.4)
    return np.sin(2 * np.pi * (46 * t + 3 * (1 - np.exp(-t / 0.03)))) * struck(t, 0.11)


def noise(low, high, decay):
    t = times(6 * decay)
    hertz = np.fft.rfftfreq(len(t), 1 / RATE)
    band = np.fft.irfft(np.fft.rfft(random.standard_normal(len(t))) * ((hertz > low) & (hertz < high)), len(t))
    return band / band.std() * struck(t, decay)


for bar, (root, chord) in enumerate(BARS):
    start = 4 * bar
    for note in chord:
        for side in (-1, 1):
            add(start - 0.3, pad(note + 0.06 * side), 0.035, 0.8 * side, 0.6)
    for step, index in enumerate([0, 2, 1, 3, 2, 0, 3, 1] * 2):
        add(start + step / 4, pluck(chord[index] + 12), 0.09 if step % 3 == 0 else 0.04, 0.6 * np.sin(step * 2.4), 0.5)
    for beat in (0, 1.5, 2.5):
        add(start + beat, bass(root), 0.22)
        add(start + beat, kick(), 0.5 if beat != 1.5 else 0.3)
    for beat in (1, 3):
        add(start + beat, noise(900, 6000, 0.05), 0.08, 0.1, 0.7)
    for step in range(8):
        add(start + step / 2, noise(6500, 14000, 0.035 if step % 2 else 0.012), 0.035, -0.3, 0.2)
for beat, note in TUNE:
    add(beat, bell(note), 0.17, 0.2, 0.8)
    add(beat + 0.75, bell(note), 0.05, -0.7, 1)

hall = random.standard_normal((2, LENGTH)) * np.exp(-times(LENGTH / RATE) / 0.45)
hall /= np.sqrt((hall ** 2).sum(axis=1, keepdims=True))
mix = dry + 0.6 * np.fft.irfft(np.fft.rfft(wet) * np.fft.rfft(hall), LENGTH)
mix *= 0.85 / np.abs(mix).max()
subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "f32le", "-ar", str(RATE), "-ac", "2", "-i", "-", "-c:a", "libvorbis",
                "-q:a", "2", "-fflags", "+bitexact", "-flags:a", "+bitexact", "nocturne.ogg"],
               input=mix.T.astype("<f4").tobytes(), check=True)
