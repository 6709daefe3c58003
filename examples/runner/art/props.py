"""Obstacles, things to collect, and the interface's pictures. What stands on the road has its foot 4 units above
the bottom of its image."""
from math import sin
from random import Random

from pen import (BLOOD, BONE, INK, MIST, NIGHT, WINTER, WOLF, at, box, disc, fade, glow, line, mix, path, rimmed, save,
                 tag)

EDGE = dict(stroke=INK, stroke_width=2, stroke_linejoin="round")


def snow(p, d, width=6):
    return line(d, p["snow"], width) if p["snow"] else ""


def stakes(p):
    art = ""
    for x, turn, height in [(-9, -24, 36), (10, 18, 35), (0, -4, 43)]:
        stake = path(f"M-5 4 V{14 - height} L0 {-height} L5 {14 - height} V4z", "#d9a273", **EDGE)
        stake += path(f"M-4 {14 - height} L0 {2.5 - height} L4 {14 - height} l-4 3z", BONE)
        art += at(x, 0, stake + box(-4, 17 - height, 3, height - 14, "#a56a52"), turn)
    art += line("M-16 -10 L16 -12", INK, 6) + line("M-16 -10 L16 -12", BLOOD, 3) + snow(p, "M-18 0 Q0 -4 18 0")
    save(f"images/{p['name']}/stakes", 64, 56, at(32, 52, art))


def tomb(p):
    if p["snow"]:
        art = line("M-12 -36 l-13 -9 m5 4 l-1 -7 M12 -36 l13 -11 m-5 4 l6 1", INK, 2.4)
        for y, radius in [(-15, 19), (-37, 14), (-55, 11)]:
            art += disc(0, y, radius, "#b9d8f0", **EDGE) + disc(1.5, y - 1.5, radius - 3, "#fff")
        art += line("M-10 -45 q10 4 20 0 M6 -44 l3 12", BLOOD, 4.5) + path("M-3 -56 l-15 3 15 2z", "#ff8a30")
        art += "".join(disc(x, y, 1.5, INK) for x, y in [(-6, -58), (2, -58), (-3, -35), (-4, -22), (-4, -14)])
        art += path("M-13 -62 v-3 h5 v-10 h16 v10 h5 v3z", INK) + box(-8, -68, 16, 3, BLOOD)
    else:
        art = path("M-19 -6 V-48 Q-18 -64 0 -73 Q18 -64 19 -48 V-6z", "#d8cdea", **EDGE)
        art += path("M-18 -6 V-48 Q-17 -63 0 -72 Q-11 -62 -12 -48 V-6z", "#9c8cc4")
        art += line("M3 -56 v26 M-5 -47 h16", "#5d4a8f", 4) + line("M-4 -21 h14 M-2 -16 h10", "#9c8cc4", 2)
        art += line("M18 -36 l-5 4 2 5", "#5d4a8f", 1.2) + box(-24, -9, 48, 10, "#b3a4d4", rx=2, **EDGE)
    save(f"images/{p['name']}/tomb", 64, 84, at(32, 80, art))


def garlic(p):
    bulb = path("M0 -13 Q2 -7 8 -4 Q14 6 4 9 h-8 Q-14 6 -8 -4 Q-2 -7 0 -13z", BONE, **EDGE)
    bulb += line("M-1 -5 Q-7 2 -3 8 M1 -5 Q7 2 3 8", "#c9a8c4", 1.2)
    post = mix(p["near"], p["fog"], 0.2)
    art = line("M46 0 V-272 M54 -262 H-12 M46 -228 L14 -262", post, 7) + snow(p, "M54 -267 H-12", 4)
    art += line("M0 -262 V-180", "#d9a273", 2.5) + glow(0, -190, 52, "#e8ffb0", 0.5)
    for x, y, turn in [(-6, -226, 20), (7, -214, -22), (-9, -199, 24), (10, -186, -22), (-8, -175, 16), (3, -167, -5)]:
        art += at(x, y, bulb, turn)
    save(f"images/{p['name']}/garlic", 120, 284, at(60, 280, art))


def gate(p):
    art = fade("veil", -230, 0, (0, MIST, 0.08), (1, MIST, 0.45)) + path("M-34 0 V-190 Q0 -262 34 -190 V0z",
                                                                         "url(#veil)")
    bars = "".join(f"M{x} 0 V{-222 + abs(x) * 0.9} " for x in (-22, -11, 0, 11, 22)) + "M-32 -36 h64 M-32 -150 h64"
    bars += " M0 -76 c-22 -4 -24 -30 -10 -28 q6 3 1 8 M0 -76 c22 -4 24 -30 10 -28 q-6 3 -1 8"
    art += line(bars, INK, 5.5) + line(bars, MIST, 2.2)
    frame = "M-44 2 V-190 Q-40 -232 0 -256 Q40 -232 44 -190 V2 H31 V-188 Q28 -220 0 -238 Q-28 -220 -31 -188 V2z"
    art += path(frame, mix(p["stone"], MIST, 0.24), **EDGE)
    for side in (-1, 1):
        art += "".join(line(f"M{side * 32} {y} h{side * 11}", INK, 1.2) for y in range(-168, 0, 22))
        art += box(side * 37.5 - 10, -196, 20, 8, mix(p["stone"], MIST, 0.5), **EDGE)
        art += box(side * 37.5 - 10, -12, 20, 14, mix(p["stone"], MIST, 0.4), **EDGE)
    art += snow(p, "M-40 -210 Q-30 -238 0 -255 Q30 -238 40 -210")
    art += glow(0, -250, 30, MIST, 0.9) + path("M0 -264 l8 14 -8 12 -8 -12z", "#dcfff8", **EDGE)
    save(f"images/{p['name']}/gate", 104, 288, at(52, 284, art))


def crates(p):
    dice, art = Random(3), ""
    for level in range(4):
        crate = box(-26, -25, 52, 50, "#b8672f", rx=2, **EDGE)
        crate += "".join(line(f"M{x} -22 v44", "#7d3d28", 1.3) for x in (-10, 0, 10))
        brace = "M-19 18 L19 -18" if level % 2 else "M-19 -18 L19 18"
        crate += line(brace, "#7d3d28", 9) + line(brace, "#e8943f", 6)
        crate += box(-21.5, -20.5, 43, 41, "none", stroke=WOLF, stroke_width=6)
        crate += "".join(disc(x, y, 1.3, "#7d3d28") for x in (-21.5, 21.5) for y in (-20.5, 20.5))
        art += at(dice.uniform(-5, 5), -24 - 50 * level, crate, dice.uniform(-2.5, 2.5))
    art += path("M-14 -200 q-6 -17 0 -34 h30 q6 17 0 34z", "#d9833a", **EDGE)
    art += line("M-16 -208 h34 M-16 -226 h34", "#5c2c26", 2.5) + snow(p, "M-13 -235 h28 M-24 -201 h6 M20 -201 h5")
    save(f"images/{p['name']}/crates", 72, 248, at(36, 244, rimmed(art, "#ffe2ad")))
    plank = path("M2 3 H27 l3 3 -4 1 3 4 H3 l2 -4z", "#e8943f", stroke="#5c2c26", stroke_width=1.2)
    save("images/plank", 32, 14, plank)


def gem(p):
    """Eight frames, in which it rocks and a glint passes."""
    art = ""
    for frame in range(8):
        if p["snow"]:
            thing = box(-9, -6, 18, 16, BLOOD, rx=1.5, stroke=INK, stroke_width=1.4)
            thing += box(-11, -9, 22, 6, "#ff5c74", rx=1.5, stroke=INK, stroke_width=1.4) + box(-2, -9, 4, 19,
                                                                                                "#ffe08a")
            thing += line("M0 -9 c-12 -12 -12 2 0 0 c12 -12 12 2 0 0", "#ffe08a", 2)
        else:
            thing = path("M0 -14 Q10 -1 9.5 4 A9.5 9.5 0 0 1 -9.5 4 Q-10 -1 0 -14z", "#ff2e57", stroke="#ffe3e0",
                         stroke_width=1.6)
            thing += path("M8 3 A8 8 0 0 1 -6 9.5 Q5 10 8 3", "#a80f3d") + line("M-5 3 q0 -3 2.5 -6", "#fff", 2)
        glint = at(6, -7, path("M0 -7 Q0 0 7 0 Q0 0 0 7 Q0 0 -7 0 Q0 0 0 -7", "#fff"), 0,
                   [0.5, 1, 0.6, 0.01][min(frame, 3)])
        art += at(24 + 48 * frame, 24, glow(0, 1, 23, "#ffd9a0" if p["snow"] else "#ff8fa0", 0.7)
                  + at(0, 0, thing + glint, 9 * sin(frame * 0.785)))
    save(f"images/{p['name']}/gem", 384, 48, art)


def interface():
    """White, for the game to tint."""
    wing = "M0 -3 l3 -6 2 6 Q14 -13 23 -5 Q17 -4 16 3 Q11 0 8 7 Q4 5 0 12z"
    icons = [
        line("M-13 3 L0 -11 L13 3 M-9 14 L0 5 L9 14", "#fff", 5),
        path(wing, "#fff") + tag("g", path(wing, "#fff"), transform="translate(0.3 0) scale(-1 1)"),
        line("M-16 -6 H6 a5.5 5.5 0 1 0 -5 -8 M-12 2 H14 a4.5 4.5 0 1 0 -2 -8.5 M-17 10 H3 a4.5 4.5 0 1 1 -4 7",
             "#fff", 3.4),
        path("M0 -1 Q6 -1 11 9 Q12 17 4 15 Q0 13 -4 15 Q-12 17 -11 9 Q-6 -1 0 -1", "#fff")
        + "".join(at(x, y, disc(0, 0, 4, "#fff", 6), x * 2) for x, y in [(-14, -2), (-5.5, -11), (5.5, -11), (14, -2)]),
        line("M-6 -10 v20 M6 -10 v20", "#fff", 6),
        path("M0 -20 Q2 -2 20 0 Q2 2 0 20 Q-2 2 -20 0 Q-2 -2 0 -20", "#fff"),
    ]
    save("images/icons", 48 * len(icons), 48, "".join(at(24 + 48 * i, 24, icon) for i, icon in enumerate(icons)))


interface()
for palette in (NIGHT, WINTER):
    for paint in (stakes, tomb, garlic, gate, crates, gem):
        paint(palette)
