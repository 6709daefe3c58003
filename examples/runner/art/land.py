"""The sky, the layers of the landscape, and the viaduct that the road runs on. Every layer tiles."""
from math import sin
from random import Random

from pen import NIGHT, TAU, WINTER, at, box, disc, fade, glow, line, mix, path, rimmed, save, tag, through, tiled

LIGHTS = ["#ff6b7d", "#ffd86b", "#7dffc4", "#8fd0ff"]


def sky(p):
    craters = [(-34, -30, 21), (28, -48, 11), (42, 16, 25), (-14, 38, 14), (-56, 20, 9), (6, -8, 7), (18, 60, 8)]
    face = disc(0, 0, 92, p["crater"]) + tag("clipPath", disc(0, 0, 92, "#000"), id="moon")
    face += tag("g", disc(9, -7, 91, p["moon"]), clip_path="url(#moon)")
    for x, y, r in craters:
        face += disc(x, y, r, p["crater"], opacity=0.75) + disc(x - r / 7, y + r / 7, r * 0.8, p["moon"], opacity=0.3)
    save(f"images/{p['name']}/moon", 192, 192, at(96, 96, face))

    dice, clouds = Random(4), ""
    for x, y, length in [(40, 50, 300), (470, 130, 380), (800, 30, 230), (990, 175, 250), (220, 200, 170)]:
        for row in range(3):
            left, part = x + dice.uniform(0, 0.45) * length, length * (0.95 if row == 1 else 0.55)
            clouds += box(left - (row == 1) * 0.2 * length, y + 10 * row, part, 12, p["cloud"], rx=6)
    save(f"images/{p['name']}/clouds", 1400, 240, tag("g", tiled(clouds, 1400), opacity=0.3))


def mountains(p):
    dice, art = Random(11), fade("far", 20, 260, (0, p["far"], 1), (1, p["haze"], 1))
    art += fade("lit", 20, 200, (0, p["snow"] or p["rim"], 0.8 if p["snow"] else 0.45), (1, p["haze"], 0))
    peaks = ""
    for x, top in [(90, 90), (480, 70), (860, 105), (1130, 60), (290, 25), (680, 115), (1000, 120)]:
        def flank(lean):
            return [(x + lean * 34 * i + dice.uniform(-11, 11), top + 31 * i + dice.uniform(-9, 9))
                    for i in range(1, 11)]
        left, right, spine = flank(-1.1), flank(1.1), flank(0.15)
        peaks += path(through(left[::-1] + [(x, top)] + right), "url(#far)")
        peaks += path(through(spine[::-1] + [(x, top)] + right), "url(#lit)")
    art += box(0, 258, 1280, 42, p["haze"]) + tiled(peaks, 1280)
    save(f"images/{p['name']}/mountains", 1280, 300, art)


def window(x, y, size, p):
    return glow(x, y, size * 5, p["lamp"], 0.4) + path(
        f"M{x - size / 2} {y + size} v{-size * 1.4} q{size / 2} {-size * 1.1} {size} 0 v{size * 1.4}z", p["lamp"])


def tower(x, top, width, roof, fill, p):
    half = width / 2 + 4
    art = box(x - width / 2, top, width, 300 - top, fill) + box(x - half + 2, top, 2 * half - 4, 5, fill)
    art += path(f"M{x - half} {top + 1} q{half * 0.8} {-roof * 0.35} {half} {-roof} "
                f"q{half * 0.2} {roof * 0.65} {half} {roof}z", mix(p["snow"], p["mid"], 0.3) if p["snow"] else fill)
    return art + line(f"M{x} {top - roof + 3} v-9", fill, 1)


def pine(x, y, height, fill, snow=None, lights=False):
    art = box(x - height / 40, y - height / 5, height / 20, height / 3, fill)
    for tier in range(5):
        top, half = y - height * (0.42 + 0.145 * tier), height * (0.24 - 0.04 * tier)
        drop = height * (0.32 - 0.03 * tier)
        for color, k in [(fill, 1)] + [(snow, 0.74)] * bool(snow):
            w, h = half * k, drop * k
            art += path(f"M{x} {top} q{w * 0.35} {h * 0.65} {w} {h} q{-w * 0.4} {h * 0.05} {-w * 0.6} {-h * 0.1} "
                        f"q{-w * 0.4} {h * 0.25} {-w * 0.8} 0 q{-w * 0.2} {h * 0.15} {-w * 0.6} {h * 0.1} "
                        f"q{w * 0.65} {-h * 0.35} {w} {-h}", color)
    for i in range(16 * lights):
        u = 0.16 + i / 22
        spot = x + sin(i * 2.3) * height * 0.21 * (1 - u), y - height * u
        art += glow(*spot, 9, LIGHTS[i % 4], 0.7) + disc(*spot, 1.8, LIGHTS[i % 4])
    if lights:
        star = [(sin(i * TAU / 10) * (3.5 if i % 2 else 8), -sin(i * TAU / 10 + TAU / 4) * (3.5 if i % 2 else 8))
                for i in range(10)]
        art += at(x, y - height, glow(0, 0, 26, LIGHTS[1]) + path(through(star), "#ffeaa0"))
    return art


def hills(p):
    def ground(x):
        return 292 + 14 * sin(x * TAU / 800 + 1) + 7 * sin(x * TAU / 320)
    dice, fill = Random(5), "url(#mid)"
    shapes = path(through([(x, ground(x)) for x in range(-10, 1611, 10)] + [(1610, 420), (-10, 420)]), fill)
    shapes += path("M440 320 l50 -34 22 -36 16 -6 8 -36 14 -12 h176 l12 16 -6 24 22 22 8 26 70 40z", fill)
    lamps = ""
    towers = [(562, 150, 20, 38), (594, 112, 22, 46), (636, 72, 30, 60), (668, 118, 16, 36), (706, 140, 26, 44)]
    shapes += box(560, 166, 150, 40, fill) + "".join(box(x, 161, 5, 6, fill) for x in range(574, 700, 9))
    shapes += path("M594 170 v-30 l20 -16 h40 l16 16 v30z", fill)
    for x, top, width, roof in towers:
        shapes += tower(x, top, width, roof, fill, p)
        lamps += window(x, top + 17, 4, p)
    lamps += window(636, 122, 4, p) + window(618, 156, 3, p) + window(654, 156, 3, p) + window(636, 184, 7, p)
    for x in [1130, 1166, 1200, 1276, 1312, 1350]:
        y, w = ground(x) - dice.uniform(14, 24), dice.uniform(12, 16)
        shapes += box(x - w, y, 2 * w, 40, fill) + box(x + 5, y - 19, 4, 14, fill)
        shapes += path(f"M{x - w - 4} {y + 1} l{w + 4} -19 l{w + 4} 19z",
                       mix(p["snow"], p["mid"], 0.25) if p["snow"] else fill)
        lamps += window(x - 5, y + 8, 3, p) + window(x + 5, y + 8, 3, p)
    shapes += tower(1238, 236, 18, 46, fill, p)
    lamps += window(1238, 250, 4, p)
    for x in list(range(10, 450, 13)) + list(range(830, 1090, 13)) + list(range(1400, 1590, 13)):
        shapes += pine(x + dice.uniform(-6, 6), ground(x) + 8, dice.uniform(26, 58), fill)
    art = fade("mid", 170, 390, (0, p["mid"], 1), (0.4, mix(p["mid"], p["haze"], 0.18), 1), (1, p["haze"], 1))
    save(f"images/{p['name']}/hills", 1600, 400, art + rimmed(shapes, mix(p["mid"], p["rim"], 0.6), 1, -0.6) + lamps,
         squeeze="lossy")


def bough(dice, x, y, angle, length, width, fill):
    if width < 0.8:
        return ""
    ex, ey, bend = x + length * sin(angle), y - length * sin(angle + TAU / 4), dice.uniform(-0.3, 0.3) * length
    art = line(f"M{x} {y} Q{(x + ex) / 2 + bend} {(y + ey) / 2 + bend / 2} {ex} {ey}", fill, width)
    for side in (-1, 1):
        art += bough(dice, ex, ey, angle * 0.8 + side * dice.uniform(0.25, 0.8), length * dice.uniform(0.6, 0.82),
                     width * dice.uniform(0.55, 0.72), fill)
    return art


def woods(p):
    def ground(x):
        return 246 + 9 * sin(x * TAU / 700) + 5 * sin(x * TAU / 280 + 2)
    dice, fill = Random(8), "url(#near)"
    art = fade("near", 60, 300, (0, p["near"], 1), (0.55, mix(p["near"], p["fog"], 0.55), 1), (1, p["fog"], 1))
    shapes = path(through([(x, ground(x)) for x in range(-10, 1411, 10)] + [(1410, 330), (-10, 330)]), fill)
    snow = p["snow"] and mix(p["snow"], p["fog"], 0.5)
    for x, height in [(60, 110), (105, 150), (150, 90), (560, 100), (610, 135), (1010, 120), (1060, 85), (1320, 80)]:
        shapes += pine(x, ground(x) + 6, height, fill, snow)
    for x, length in [(340, 58), (820, 46), (1200, 52)]:
        if p["snow"]:
            shapes += pine(x, ground(x) + 6, length * 3.2, fill, snow, lights=True)
        else:
            shapes += bough(dice, x, ground(x) + 8, dice.uniform(-0.15, 0.15), length, length / 4.4, fill)
    save(f"images/{p['name']}/woods", 1400, 320, art + shapes, squeeze="lossy")
    valley = fade("low", 0, 200, (0, mix(p["near"], p["fog"], 0.4), 1), (1, p["fog"], 1))
    trees = "".join(pine(x + dice.uniform(-9, 9), 160 + 16 * sin(x * TAU / 450), dice.uniform(70, 130), "url(#low)")
                    for x in range(0, 900, 25))
    trees += path(through([(x, 136 + 16 * sin(x * TAU / 450)) for x in range(-10, 911, 10)] + [(910, 200), (-10, 200)]),
                  "url(#low)")
    save(f"images/{p['name']}/valley", 900, 200, valley + tiled(trees, 900), zooms=[1])


def masonry(dice, width, top, bottom, p):
    art = ""
    for row, y in enumerate(range(top, bottom, 18)):
        for x in range(-20 * (row % 2), width - 20 * (row % 2), 40):
            art += box(x + 1, y + 1, 38, 16, mix(p["stone"], p["rim"], dice.choice([0, 0, 0.02, 0.04, 0.08])), rx=2.5)
    return art


def coping(dice, width, p):
    """The road's surface is at y = 12."""
    art = box(0, 12, width, 20, p["mortar"])
    for x in range(0, width, 32):
        art += box(x + 0.7, 12, 30.6, 15, mix(p["stone"], p["rim"], dice.uniform(0.16, 0.25)), rx=2)
    if p["snow"]:
        for x in range(4, width, 11):
            art += path(f"M{x} 20 l2.5 {dice.choice([8, 11, 15, 24])} L{x + 5} 20z", "#b5e0f7", opacity=0.85)
        drifts = [(x, 20 + dice.uniform(-1, 1.5)) for x in range(8, width, 16)]
        art += "".join(disc(x, y + 1.5, 11, "#a9cdea", 5) for x, y in drifts)
        return art + "".join(disc(x, y - 1, 11, p["snow"], 5) for x, y in drifts) + box(0, 10, width, 9, p["snow"])
    for _ in range(width // 26):
        x = dice.uniform(0, width)
        art += path(f"M{x} 13 l-3 -6 4 4 1 -8 2 8 4 -5 -2 7z", p["turf"])
    return art + box(0, 12, width, 2.5, p["rim"])


def viaduct(p):
    dice, arch = Random(2), "M52 520 V170 Q52 84 160 62 Q268 84 268 170 V520z"
    wall = box(0, 14, 320, 506, p["mortar"]) + masonry(dice, 320, 30, 520, p)
    trim = path(arch, "none", stroke=p["mortar"], stroke_width=34)
    trim += path(arch, "none", stroke=mix(p["stone"], p["rim"], 0.15), stroke_width=30, stroke_dasharray="17 2")
    trim += path(arch, "none", stroke=mix(p["stone"], p["rim"], 0.4), stroke_width=3)
    lamp = glow(0, 84, 62, p["lamp"], 0.45) + path("M-7 76 h14 l-2 18 h-10z", p["lamp"])
    lamp += path("M-10 77 l10 -11 10 11z M-7 93 h14 l-7 7z", p["mortar"]) + line("M0 56 V94", p["mortar"], 1.4)
    ivy = ""
    if p["snow"]:
        swag = [(x, 34 + 15 * abs(sin(x * TAU / 320))) for x in range(0, 321, 4)]
        ivy = line(through(swag), "#17604f", 6) + line(through(swag), "#2c8c68", 8, stroke_dasharray="0.1 7")
        for i, (x, y) in enumerate(swag[2::5]):
            ivy += glow(x, y + 3, 12, LIGHTS[i % 4], 0.7) + disc(x, y + 3, 2.4, LIGHTS[i % 4])
    else:
        for x, leaves in [(38, 9), (50, 5), (204, 4), (280, 7), (292, 12)]:
            for i in range(leaves):
                ivy += at(x + 3 * sin(i * 1.3), 29 + 6 * i, path("M0 0 q7 -3 9 4 q-7 3 -9 -4", p["turf"]), i % 2 * 130)
    art = tag("mask", box(0, 0, 320, 520, "#fff") + path(arch, "#000"), id="arch")
    art += tag("g", tiled(wall, 320) + trim, mask="url(#arch)") + tiled(ivy + lamp, 320)
    save(f"images/{p['name']}/viaduct", 320, 520, art + tiled(coping(dice, 320, p), 320))

    pier = tag("clipPath", path("M0 0 H64 V40 l-8 14 V520 H8 V54 l-8 -14z", "#000"), id="pier")
    stones = box(0, 14, 64, 506, p["mortar"]) + masonry(dice, 100, 30, 520, p) + box(0, 14, 64, 506, p["rim"],
                                                                                   opacity=0.08)
    edges = line("M63 14 V40 l-8 14 V520 M1 14 V40 l8 14 V520", mix(p["stone"], p["rim"], 0.45), 2)
    save(f"images/{p['name']}/pier", 64, 520, pier + tag("g", stones + edges, clip_path="url(#pier)")
         + coping(dice, 64, p))


def heavens():
    dice, stars = Random(1), ""
    for _ in range(130):
        stars += disc(dice.uniform(3, 697), dice.uniform(3, 697), dice.choice([0.6, 0.7, 0.9, 1.3]), "#fff",
                      opacity=dice.uniform(0.3, 0.9))
    save("images/stars", 700, 700, stars)
    save("images/glow", 128, 128, glow(64, 64, 64, "#ffffff", 1), zooms=[1])
    rays = fade("ray", -130, 6, (0, "#a070ff", 0), (0.5, "#40c8e0", 0.25), (0.92, "#60ffb8", 0.7), (1, "#60ffb8", 0))
    for x in range(600):
        u = x * TAU / 600
        rays += at(x, 175 + 26 * sin(u) + 13 * sin(3 * u + 1), box(0, -130, 1, 136, "url(#ray)"),
                   opacity=(0.6 + 0.12 * sin(17 * u) + 0.1 * sin(41 * u) + 0.18 * sin(5 * u)) * sin(u / 2))
    save("images/winter/aurora", 600, 230, rays, zooms=[1])


heavens()
for palette in (NIGHT, WINTER):
    for paint in (sky, mountains, hills, woods, viaduct):
        paint(palette)
