"""The effects and the two tunes, from sines and noise. All are in D minor, or F major at Christmas."""
import subprocess

import numpy as np

from pen import GAME, TAU

RATE = 32000
dice = np.random.default_rng(1)


def clock(seconds):
    return np.arange(int(seconds * RATE)) / RATE


def pitch(note):
    return 440 * 2 ** ((note - 69) / 12)


def shaped(wave, decay=0.0, attack=0.003, release=0.02):
    t = np.arange(len(wave)) / RATE
    return wave * np.exp(-decay * t) * np.minimum(1, t / attack) * np.minimum(1, (t[-1] - t) / release)


def glide(seconds, hertz, partials=(1,)):
    t = clock(seconds)
    phase = TAU * np.cumsum(np.interp(t, np.linspace(0, seconds, len(hertz)), hertz)) / RATE
    return sum(level * np.sin((i + 1) * phase) for i, level in enumerate(partials))


def noise(seconds, low, high):
    count = int(seconds * RATE)
    hertz = np.fft.rfftfreq(count, 1 / RATE) + 1
    wave = np.fft.irfft(np.fft.rfft(dice.normal(size=count)) / (1 + (low / hertz) ** 4) / (1 + (hertz / high) ** 4),
                        count)
    return wave / np.abs(wave).max()


def struck(note, seconds, partials):
    """A partial is (ratio, level, decay)."""
    t = clock(seconds)
    return shaped(sum(level * np.sin(TAU * pitch(note) * ratio * t) * np.exp(-decay * t)
                      for ratio, level, decay in partials if pitch(note) * ratio < RATE * 0.45))


def bell(note, seconds=0.9):
    return struck(note, seconds, [(1, 1, 5), (2, 0.3, 8), (4, 0.2, 14), (5.4, 0.06, 25)])


def harpsichord(note, seconds):
    return struck(note, seconds + 0.08, [(k, abs(np.sin(k * 0.45)) / k ** 0.9, 5 + k) for k in range(1, 14)])


def bass(note, seconds):
    return struck(note, seconds, [(1, 1, 4), (2, 0.6, 7), (3, 0.35, 10), (4, 0.15, 14)])


def organ(note, seconds):
    return shaped(struck(note, seconds, [(1, 1, 0), (1.003, 0.4, 0), (2, 0.5, 0), (3, 0.2, 0), (4, 0.15, 0)]),
                  0, 0.08, 0.12)


def theremin(note, seconds):
    t = clock(seconds)
    bend = 1 + 0.011 * np.sin(TAU * 5.8 * t) * np.minimum(1, t / 0.3) - 0.03 * np.exp(-40 * t)
    return shaped(glide(seconds, pitch(note) * bend, (1, 0.3, 0.14, 0.05)), 0.6, 0.025, 0.05)


def together(*parts):
    """A part is (start, level, wave)."""
    out = np.zeros(max(int(start * RATE) + len(wave) for start, _, wave in parts))
    for start, level, wave in parts:
        out[int(start * RATE):int(start * RATE) + len(wave)] += level * wave
    return out


def hall(wave, wet):
    """It wraps around, so a loop's echoes run on into its start."""
    echo = shaped(noise(min(1.6, len(wave) / RATE), 250, 4500), 4.5, 0.02)
    echo /= np.sqrt(np.sum(echo ** 2))
    return wave + wet * np.fft.irfft(np.fft.rfft(wave) * np.fft.rfft(echo, len(wave)), len(wave))


def write(name, *channels):
    samples = np.stack(channels, axis=1)
    samples *= 0.8 / np.abs(samples).max()
    (GAME / "sounds").mkdir(exist_ok=True)
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "f32le", "-ar", str(RATE), "-ac", str(len(channels)), "-i",
                    "-",
                    "-c:a", "libvorbis", "-q:a", "0", "-fflags", "+bitexact", GAME / f"sounds/{name}.ogg"],
                   input=samples.astype("<f4").tobytes(), check=True)


def effect(name, wet, *parts):
    write(name, shaped(hall(np.pad(together(*parts), (0, int(RATE * 2 * wet))), wet), attack=0.001))


def thump(seconds, hertz):
    return shaped(glide(seconds, [hertz, hertz / 2, hertz / 2.6, hertz / 3]), 4 / seconds)


def effects():
    effect("jump", 0.05, (0, 1, shaped(glide(0.16, [260, 480, 620], (1, 0.25)), 14)),
           (0, 0.4, shaped(noise(0.14, 900, 4000), 18, 0.02)))
    effect("land", 0.02, (0, 1, thump(0.11, 170)), (0, 0.4, shaped(noise(0.07, 400, 2500), 50)))
    effect("bat", 0.15, *[(0.075 * i, 1 - i / 6, shaped(noise(0.07, 250, 1500), 25, 0.015)) for i in range(5)],
           *[(0.09 * i, 0.3, shaped(glide(0.07, [2200, 3300, 2600]), 20)) for i in range(2)])
    effect("mist", 0.3, (0, 1, shaped(noise(0.55, 1400, 5000), 6, 0.07)),
           *[(0.04 * i, 0.16, shaped(glide(0.5, [pitch(n), pitch(n)]), 6, 0.05)) for i, n in enumerate([86, 81, 77])])
    growl = glide(0.3, [80, 125, 95], [1 / k for k in range(1, 14)]) * (1 + 0.7 * np.sin(TAU * 34 * clock(0.3)))
    effect("wolf", 0.2, (0, 0.6, shaped(growl, 6, 0.015)),
           (0.06, 0.6, shaped(glide(0.5, [300, 560, 590, 580, 470], (1, 0.4, 0.15)), 2, 0.08, 0.2)))
    effect("vampire", 0.08, (0, 1, shaped(noise(0.16, 300, 1600), 20, 0.015)))
    effect("smash", 0.12, (0, 1.3, thump(0.3, 150)), (0, 1, shaped(noise(0.3, 300, 5000), 16)),
           *[(0.03 + 0.035 * i, 0.5 - i / 25, struck(dice.uniform(60, 80), 0.08, [(1, 1, 60), (2.7, 0.6, 90)]))
             for i in range(10)])
    effect("drift", 0.3, *[(0.03 * i, 1, bell(n, 0.5)) for i, n in enumerate([93, 89, 86, 81])])
    for i, note in enumerate([74, 77, 79, 81, 84]):
        effect(f"gem{i + 1}", 0.12, (0, 1, shaped(bell(note + 12, 0.3), 8)))
    effect("chain", 0.2, *[(0.055 * i, 1, bell(n, 0.6)) for i, n in enumerate([81, 86, 89, 93])])
    effect("miss", 0.05, (0, 1, bass(57, 0.12)), (0.09, 1, bass(53, 0.2)))
    effect("spent", 0.05, (0, 1, shaped(glide(0.25, [330, 200, 150], (1, 0, 0.3)), 8)))
    effect("death", 0.35, (0, 3, thump(0.5, 130)), (0, 1.5, shaped(noise(0.3, 200, 3000), 14)),
           *[(0.08, 0.3, shaped(organ(n, 1.3), 2)) for n in [38, 50, 53, 56, 59, 62]])
    effect("move", 0.04, (0, 1, harpsichord(74, 0.03)))
    effect("choose", 0.12, (0, 1, harpsichord(74, 0.1)), (0.06, 1, harpsichord(81, 0.2)))
    effect("record", 0.3, *[(0.11 * i, 1, bell(n)) for i, n in enumerate([74, 78, 81, 86, 81, 86, 90])],
           *[(0.44, 0.2, shaped(organ(n, 1), 2)) for n in [62, 66, 69]])


CHORDS = dict(Dm=(38, 3), Gm=(43, 3), A=(45, 4), Bb=(46, 4), C=(36, 4), F=(41, 4), Am=(45, 3))
NOTES = {"C": 0, "C#": 1, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "Bb": 10}

# A bar is its chord and eight quavers; "-" holds the note before.
NIGHT = """Dm D5 - - A4 D5 E5 F5 -  | Dm E5 D5 E5 - A4 - - -  | Bb D5 - - Bb4 D5 F5 Bb5 - | A A5 - G5 F5 E5 - - -
         | Gm G5 - - D5 G5 A5 Bb5 - | Dm A5 G5 F5 - D5 - - -  | A E5 F5 G5 - F5 - E5 C#5  | Dm D5 - - - - - A4 -
         | Bb F5 - - - Bb5 - A5 G5  | F A5 - - - F5 - C5 -    | Gm G5 - - - Bb5 - A5 G5   | Dm F5 - A5 - D6 - - -
         | Bb D6 - C6 Bb5 F5 - Bb5 - | Gm Bb5 - A5 G5 D5 - G5 - | A A5 - E5 - G5 - F5 E5  | A C#5 - E5 - A4 - - -"""
WINTER = """F A5 - C6 - A5 G5 F5 -  | C G5 - E5 - C5 - - -    | Dm F5 - A5 - F5 E5 D5 -   | Am E5 - C5 - A4 - - -
          | Bb D5 F5 Bb5 - A5 - G5 - | F C5 F5 A5 - G5 - F5 - | C E5 F5 G5 - C6 - E5 -    | F F5 - - - - - C5 -
          | Dm D5 - - A4 D5 E5 F5 - | Am E5 D5 E5 - A4 - - -  | Bb D5 - - Bb4 D5 F5 Bb5 - | F A5 - G5 F5 C6 - - -
          | Gm Bb5 - D6 - Bb5 A5 G5 - | F A5 - C6 - A5 G5 F5 - | Bb D5 F5 Bb5 - A5 - F5 - | C G5 - - - C5 D5 E5 G5"""


def tune(name, score, snowy):
    """Twice through: plucked, and then sung over an organ."""
    quaver, left, right = 0.2, [], []

    def play(start, level, wave, pan=0.0):
        left.append((start, level * (1 - pan), wave))
        right.append((start, level * (1 + pan), wave))
    bars = [bar.split() for bar in score.split("|")]
    for number, (chord, *melody) in enumerate(bars * 2):
        (root, third), start, full = CHORDS[chord], number * 8 * quaver, number >= len(bars)
        for step, word in enumerate(melody):
            when = start + step * quaver
            if word != "-":
                held = next((i for i, later in enumerate(melody[step + 1:]) if later != "-"), 7 - step) + 1
                note = NOTES[word[:-1]] + 12 * (int(word[-1]) + 1)
                play(when, 0.36, bell(note) if snowy else harpsichord(note, held * quaver), 0.15)
                if full:
                    play(when, 0.2, theremin(note - 12 * snowy, held * quaver), -0.15)
            play(when, 0.36, bass(root + [0, 0, 12, 0, 7, 0, 12, 7][step], quaver * 0.9))
            for half in range(1 + full):
                rung = [0, 7, 12, 12 + third][(step * (1 + full) + half) % 4]
                play(when + half * quaver / 2, 0.1, harpsichord(root + 12 + rung, 0.12), -0.5)
            if snowy:
                jingle = noise(0.16, 6000, 11000) * (1 + 0.6 * np.sin(TAU * 55 * clock(0.16)))
                play(when, 0.09 if step % 2 else 0.16, shaped(jingle, 18, 0.008), 0.5)
            else:
                play(when, 0.1 if step % 2 else 0.05, shaped(noise(0.05, 6000, 12000), 70), 0.4)
            if step % 4 == 0:
                play(when, 0.55, thump(0.2, 140))
            if step % 4 == 2 and number >= 4:
                play(when, 0.26, shaped(noise(0.14, 900, 5000), 30))
        for rung in (0, third, 7):
            play(start, 0.05 if full else 0.02, organ(root + 12 + rung, 8 * quaver), 0.3)
    length, channels = round(len(bars) * 16 * quaver * RATE), []
    for parts in (left, right):
        wave = together(*parts, (length / RATE, 0, np.zeros(2 * RATE)))
        wave[:len(wave) - length] += wave[length:]
        channels.append(hall(wave[:length], 0.28))
    write(name, *channels)


effects()
tune("night", NIGHT, False)
tune("winter", WINTER, True)
