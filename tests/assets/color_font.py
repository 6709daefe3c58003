"""Writes tests/fuzz/inputs/font/colors.ttf, with one letter for each sort of COLR paint. It needs fontTools."""

import sys

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

RED, BLUE, YELLOW, TEXT = 0, 1, 2, 0xFFFF
LETTERS = "abcdefghijk"
Paint = dict[str, object]


def box(width: int, height: int) -> object:
    pen = TTGlyphPen(None)
    if width:
        pen.moveTo((0, 0))
        for point in (0, height), (width, height), (width, 0):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def solid(index: int) -> Paint:
    return {"Format": 2, "PaletteIndex": index}


def fill(glyph: str, paint: Paint) -> Paint:
    return {"Format": 10, "Glyph": glyph, "Paint": paint}


def gradient(form: int, start: float, end: float, extend: str = "pad", **geometry: int) -> Paint:
    line = {"ColorStop": [(end, BLUE), (start, RED)], "Extend": extend}
    return fill("square", {"Format": form, "ColorLine": line, **geometry})


def composite(mode: str) -> Paint:
    source, backdrop = fill("left", solid(RED)), fill("bottom", solid(YELLOW))
    return {"Format": 32, "CompositeMode": mode, "SourcePaint": source, "BackdropPaint": backdrop}


shapes = {".notdef": box(0, 0), "square": box(1000, 1000), "left": box(500, 1000), "bottom": box(1000, 500)}
shapes |= {letter: box(0, 0) for letter in LETTERS}
font = FontBuilder(1000)
font.updateHead(created=0x7C25B080, modified=0x7C25B080)
font.font.recalcTimestamp = False
font.setupGlyphOrder(list(shapes))
font.setupCharacterMap({ord(letter): letter for letter in LETTERS})
font.setupGlyf(shapes)
font.setupHorizontalMetrics({name: (1000, 0) for name in shapes})
font.setupHorizontalHeader(ascent=1000, descent=0)
font.setupNameTable({"familyName": "Colors", "styleName": "Regular"})
font.setupOS2()
font.setupPost()
font.setupCPAL([[(1, 0, 0, 1), (0, 0, 1, 1), (1, 1, 0, 1)]])
font.setupCOLR({
    "a": [("square", RED), ("left", TEXT)],
    "b": gradient(4, 0.25, 0.75, x0=0, y0=0, x1=1000, y1=300, x2=0, y2=1000),
    "c": gradient(6, 0, 1, "reflect", x0=500, y0=500, r0=300, x1=500, y1=500, r1=100),
    "d": gradient(8, 0, 1, centerX=500, centerY=500, startAngle=0, endAngle=180),
    "e": composite("xor"),
    "f": composite("difference"),
    "g": {"Format": 26, "angle": 90, "centerX": 500, "centerY": 500, "Paint": fill("left", solid(BLUE))},
    "h": fill("bottom", {"Format": 1, "Layers": [fill("square", solid(BLUE)), fill("left", solid(RED))]}),
    "i": {"Format": 28, "xSkewAngle": -45, "ySkewAngle": 0, "Paint": fill("left", solid(RED))},
    "j": {"Format": 14, "dx": 0, "dy": 500, "Paint": {"Format": 11, "Glyph": "h"}},
    "k": {"Format": 1, "Layers": [{"Format": 11, "Glyph": "k"}, {"Format": 11, "Glyph": "k"}]},
})
font.save(sys.argv[1])
