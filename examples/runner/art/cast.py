"""Vesper in his four forms, at twice his size: 12 x 5 cells, with his feet at (84, 108) in each. The rows are the
run; the rise, the fall and the hurt, in 4 cells each; the bat; the mist; and the wolf."""
from math import cos, radians, sin

from pen import (BAT, BLOOD, BONE, INK, MIST, NIGHT, TAU, WINTER, WOLF, at, disc, fade, glow, line, mix, path, rimmed,
                 save, tag, through)

SKIN, SUIT, FAR = "#f6e9f4", "#2b1c52", "#1a1136"


def hat(p, phase):
    if not p["snow"]:
        return ""
    tip = -22, -9 + 2.5 * sin(2 * phase)
    return (path(f"M11 0 Q6 -20 -7 -18 Q-16 -17 {tip[0]} {tip[1]} Q-13 -11 -12 0z", BLOOD)
            + line("M-12 0 Q0 -3 11 0", "#fff", 6) + disc(*tip, 4, "#fff"))


def limb(x, y, upper, lower, length):
    """Angles are degrees forward from straight down."""
    joint = x + length * sin(radians(upper)), y + length * cos(radians(upper))
    return [(x, y), joint, (joint[0] + length * sin(radians(lower)), joint[1] + length * cos(radians(lower)))]


def head(p, phase, hurt):
    art = disc(0, 0, 14, SKIN, 13) + path("M2 12.6 Q14 12 15 3 l2.5 -1.5 -4 -4z", SKIN)
    art += path("M14 -6 Q12 -16 -2 -15.5 Q-12 -16 -21 -12 l5 3 -6 3 7 2 Q-15 6 -9 10 L-4 -2 Q-3 -8 2 -8.5 L8 -4 "
                "Q9 -8 14 -6z", INK) + line("M-11 -11 Q-2 -14 7 -11.5", "#6f5aa8", 1.4)
    art += path("M-4 5 Q-11 4 -14 -5 Q-7 -4 -4 -1z", SKIN) + disc(1, 5.5, 2.6, "#ffb3c8", 1.6)
    if hurt:
        return art + line("M2 -2 l4 4 m0 -4 l-4 4 M10 -2 l3 4 m0 -4 l-3 4", INK, 1.3) + disc(8, 8, 2.4, INK)
    for x, width in [(4.5, 2.5), (11.5, 1.7)]:
        art += disc(x, 0.5, width, "#b3123c", 3.1) + disc(x + 0.6, -0.4, 0.9, "#fff")
    art += line("M1 -4 l6 2 M14 -4 l-4 2", INK, 1.3) + path("M4 6 Q9 8 13.5 6 Q10 12.5 5.5 9z", "#5c0f2c")
    art += path("M5.3 6.5 l1.2 4 1.3 -3.500z M10 7 l1.2 3.5 1.1 -4z", "#fff")
    return art + at(-1, -11, hat(p, phase), -10)


def cape(phase, lift):
    def edge(spread, u):
        return (-2 - u * (56 - spread * 0.45),
                -22 + u * (spread - lift) + 4.5 * u * sin(5.5 * u - 2 * phase + spread / 16))
    steps = [i / 10 for i in range(11)]
    art = ""
    for color, low, high in [(INK, -5, 34), (BLOOD, 2, 33), ("#b01745", 22, 33)]:
        d = through([edge(low, u) for u in steps])
        for k in (1, 2, 3):
            bend, tip = edge(low + (high - low) * (k - 0.5) / 3, 0.84), edge(low + (high - low) * k / 3, 1)
            d += f" Q{bend[0]} {bend[1]} {tip[0]} {tip[1]}"
        art += path(d + " L" + through([edge(high, u) for u in steps[::-1]])[1:] + " L2 -14z", color)
    return art


def vampire(p, phase, pose="run"):
    hip, lean, lift = -23 - 2.5 * abs(sin(phase + 0.4)), 15, -2
    legs = [(12 + 52 * sin(a), 12 + 52 * sin(a) - 52 - 46 * cos(a + 0.5)) for a in (phase + TAU / 2, phase)]
    arms = [(-55 * sin(a), 85 - 55 * sin(a)) for a in (phase + TAU / 2, phase)]
    if pose != "run":
        hip = -25
        legs, arms, lean, lift = {"rise": ([(-22, -48), (80, -15)], [(110, 150), (-55, -20)], 8, -20),
                                  "fall": ([(-5, -60), (42, 14)], [(100, 120), (-95, -120)], 3, 24),
                                  "hurt": ([(20, 0), (70, 50)], [(120, 150), (80, 120)], -18, 8)}[pose]

    def leg(angles, color):
        points = limb(0, 0, *angles, 11.5)
        return line(through(points), color, 6) + at(*points[2], path("M-3 -3 h5 q5 1 8 5 h-13z", INK), -angles[1] * 0.7)

    def arm(angles, color):
        points = limb(1, -16, *angles, 8.5)
        return line(through(points), color, 5) + disc(*points[2], 3, SKIN)

    body = arm(arms[0], FAR) + path("M-7 -21 h14 q2 12 -1 23 h-12 l-7 4 q5 -12 6 -27", SUIT)
    body += path("M2 -21 h5.5 q1.3 8 0 15z", BONE) + disc(6, -18, 2.2, BLOOD)
    body += path("M5 -19 L-7 -18 Q-15 -26 -22 -40 Q-8 -36 2 -26z", INK) + path("M2 -21 L-7 -21 Q-13 -28 -17 -36 "
                                                                            "Q-6 -32 2 -25z", BLOOD)
    body += at(3, -33, head(p, phase, pose == "hurt"), -lean * 0.7) + arm(arms[1], "#41307a")
    return rimmed(at(0, hip, at(5, 1, cape(phase, lift)) + leg(legs[0], FAR) + leg(legs[1], SUIT)
                     + at(0, 0, body, lean)), p["rim"], 0.9, -0.9)


def bat(p, phase):
    beat = cos(phase)

    def wing(side, skin):
        shape = "M0 0 Q8 -20 22 -24 Q38 -22 50 -6 Q40 -10 35 -1 Q27 -7 21 3 Q12 -2 3 9z"
        bones = line("M0 0 Q8 -20 22 -24 Q38 -22 50 -6 M22 -24 Q32 -14 35 -1 M22 -24 Q23 -10 21 3", INK, 2)
        return tag("g", path(shape, skin) + bones,
                   transform=f"scale({side} 1) translate(6 0) rotate({10 - 42 * beat}) scale(1 {0.8 + 0.2 * beat})")
    art = wing(0.8, "#7a48c9") + wing(-1, "#9a62ee") + disc(-1, 5, 9, SUIT, 11) + line("M-5 14 l-4 5 M1 15 l-3 5", INK,
                                                                                       2)
    art += path("M-7 -8 l-3 -17 11 10z M5 -14 l9 -11 1 17z", SUIT) + path("M-6 -13 l-2 -8 5 5z M9 -15 l4 -5 0 8z", BAT)
    art += disc(4, -5, 12, SUIT, 10.5) + disc(2, -6, 3, BONE) + disc(11, -6, 2.6, BONE)
    art += disc(3, -6, 1.7, BLOOD) + disc(11.8, -6, 1.6, BLOOD)
    art += path("M3.5 0 l1.3 4.5 1.5 -4.500z M8.5 0 l1.3 4.5 1.5 -4.500z", "#fff")
    art += at(3, -14, hat(p, phase), -6, 0.75)
    return rimmed(at(0, -22 + 3 * beat, art), "#f0e0ff", 0.9, -0.9)


def mist(p, phase):
    art = ""
    for color, grow, alpha in [(MIST, 1.15, 0.45), ("#dcfff8", 0.85, 0.9)]:
        puffs = ""
        for strand in (-1, 0, 1):
            for i in range(51):
                u = i / 50
                puffs += disc(4 - u * (74 - 16 * abs(strand)), -28 + strand * (5 + 11 * u) + 6 * u * sin(7 * u - phase
                              + 2 * strand), grow * (17 * (1 - u) ** 1.5 + 0.8), color)
        art += tag("g", puffs, opacity=alpha)
    art += path("M2 -34 l7 2.5 q-1 5 -4.5 4 q-3 -1 -2.5 -6.5 M19 -34 l-6 2.5 q1 5 3.5 4 q3 -1 2.5 -6.5",
                "#14566b")
    art += line("M6 -22 q5 2.5 10 0", "#14566b", 1.2) + path("M7 -21.5 l1 4 1.5 -3.500z M12.5 -21 l1.3 3.5 "
                                                               "1 -4z", "#14566b")
    return art + at(4, -45, hat(p, phase / 2), -10, 0.9)


def wolf(p, phase):
    fur, dark = "url(#fur)", "#241740"

    def leg(x, a, hind, color):
        swing = 58 * sin(a) - 12 * hind
        points = limb(x, 3, swing + 22 * hind, swing - 32 - 36 * cos(a), 13)
        return (line(through(points[:2]), color, 9 + 2 * hind) + line(through(points[1:]), color, 5.5)
                + disc(points[2][0] + 1.5, points[2][1], 4.5, color, 3))
    wag = 5 * sin(phase + 1)
    art = leg(-22, phase + 3.2, 1, dark) + leg(8, phase + 0.6, 0, dark)
    art += path(f"M-27 -8 Q-44 {-20 + wag} -64 {-14 + 2 * wag} l7 3 -4 3 8 1 -3 4 Q-38 {4 + wag} -27 0z", fur)
    art += leg(-23, phase + 2.6, 1, "#3a2a5e") + leg(9, phase, 0, "#3a2a5e")
    art += path("M-32 -2 Q-31 -13 -16 -12 l6 -1 -5 -5 11 0 -4 -6 12 2 -2 -6 16 7 L24 0 Q16 16 2 12 Q-8 9 -14 6 "
                "Q-30 12 -32 -2z", fur) + path("M24 -4 Q22 10 9 14 l1 -5 -5 1 4 -6 -4 -1 9 -8z", "#e9d9e8")
    face = path("M-8 -7 l-2 -16 11 10z", dark) + path("M-11 0 Q-10 -11 -3 -11 l1 -13 9 13 Q11 -9 13 -5 l13 3 q1 5 -3 6 "
                                                      "l-15 1 13 6 q-2 3 -8 2 Q-8 12 -11 0z", "#5a4688")
    face += path("M8 5 l15 -1 -3 6z", "#8c1238") + path("M18 4 l1.5 5 1.5 -5z M12 4.5 l1.2 3.5 1.3 -3.500z",
                                                        "#fff")
    face += disc(25, -1, 2.3, INK) + path("M-0.5 -12 l0.5 -7 4 7z", WOLF) + glow(7, -4, 9, WOLF, 0.9)
    face += path("M3 -6.5 l8 3 q-6 3 -8 -3", "#fff2b8") + at(-3, -10, hat(p, phase / 2), -18, 0.75)
    art += at(22, -13, face, 4 + 4 * sin(phase))
    return (fade("fur", -24, 12, (0, "#6a55a0", 1), (1, mix(SUIT, "#6a55a0", 0.2), 1))
            + rimmed(at(-4, -31 + 3.5 * cos(phase + 2.2), art, 6 * sin(phase + 3.6)), WOLF, 1, -1.4))


for palette in (NIGHT, WINTER):
    cells = ""
    for column in range(12):
        turn = column * TAU / 12
        airborne = vampire(palette, column * TAU / 8, ["rise", "fall", "hurt"][column // 4])
        for row, cell in enumerate([vampire(palette, turn), airborne, bat(palette, turn), mist(palette, turn),
                                    wolf(palette, turn)]):
            cells += at(84 + 144 * column, 108 + 128 * row, cell)
    save(f"images/{palette['name']}/vesper", 144 * 12, 128 * 5, cells, zooms=[2], squeeze="palette")
