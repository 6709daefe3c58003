"""The game's letters: skeletons on a grid 10 high, y down, written with a slanted nib. Small letters are small
capitals."""
import fontforge
import psMat

from pen import GAME

# Straight strokes are M and L; Q is a quadratic curve.
LETTERS = {
    "A": "M0 10 L0 5 Q0 1.5 3.2 0 Q6.4 1.5 6.4 5 L6.4 10 M0 6.2 L6.4 6.2",
    "B": "M0 0 L0 10 M-1 0 L2 0 Q5 0 5 2.3 Q5 4.6 1.5 4.7 M1.5 4.7 Q6 4.7 6 7.3 Q6 10 2.5 10 L0 10",
    "C": "M6 1 Q5 0 3.8 0 Q0 0.5 0 5.2 Q0 10 3.6 10 Q5 10 6.2 8.8",
    "D": "M0 0 L0 10 M-1 0 L1.5 0 Q6.5 0 6.5 5.2 Q6.5 10 2 10 L0 10",
    "E": "M6 0.8 Q5 0 3.8 0 Q0 0.5 0 5.2 Q0 10 3.6 10 Q5 10 6.2 9 M0 4.8 L4.8 4.8",
    "F": "M0 0 L0 10 M-1 0 L5.2 0 M0 4.8 L4 4.8",
    "G": "M6 1 Q5 0 3.8 0 Q0 0.5 0 5.2 Q0 10 3.4 10 Q6.4 10 6.4 5.6 M6.4 5.6 L3.6 5.6",
    "H": "M0 0 L0 10 M6 0 L6 10 M-1 5 L6 5",
    "I": "M0 0 L0 10",
    "J": "M2.6 0 L2.6 8 Q2.6 11 0 11.5",
    "K": "M0 0 L0 10 M5.4 0 Q4 3.6 0.4 5 M1.8 4.6 Q4 8.6 6.2 10",
    "L": "M0 0 L0 10 M0 10 L5 10",
    "M": "M0 10 L0 0 M0 0 L4 7 M4 7 L8 0 M8 0 L8 10",
    "N": "M0 10 L0 0 M0 0 L6.2 10 M6.2 10 L6.2 0",
    "O": "M3.6 0 Q0 0.6 0 5.2 Q0 10 3.4 10 M3.4 10 Q7 9.4 7 4.8 Q7 0 3.6 0",
    "P": "M0 0 L0 10 M-1 0 L2 0 Q5.8 0 5.8 2.8 Q5.8 5.8 0 6.2",
    "Q": "M3.6 0 Q0 0.6 0 5.2 Q0 10 3.4 10 M3.4 10 Q7 9.4 7 4.8 Q7 0 3.6 0 M3.6 7.6 Q5.4 11.2 7.6 11.4",
    "R": "M0 0 L0 10 M-1 0 L2 0 Q5.5 0 5.5 2.5 Q5.5 5.2 0 5.5 M2.2 5.3 Q4.2 9 6.4 10",
    "S": "M5.3 0.8 Q4.2 0 3 0 Q0.3 0.2 0.3 2.4 Q0.3 3.9 2.9 4.8 Q5.6 5.8 5.6 7.4 Q5.6 9.8 2.6 10 Q1.2 10 0 9",
    "T": "M0 0 L6.8 0 M3.4 0 L3.4 10",
    "U": "M0 0 L0 6.5 Q0 10 2.8 10 Q5 10 6 7.6 M6 0 L6 10",
    "V": "M0 0 Q1.2 0.4 1.8 3 L3.9 10 M3.9 10 Q7.2 4 7.2 0",
    "W": "M0 0 L2.4 10 M2.4 10 L4.8 2 M4.8 2 L7.2 10 M7.2 10 Q9.8 4 9.8 0",
    "X": "M0 0 L6 10 M6 0 L0 10",
    "Y": "M0 0 Q0.4 4.6 3.2 5.8 M6.4 0 Q6 4.6 3.2 5.8 M3.2 5.8 L3.2 10",
    "Z": "M0.3 0 L5.8 0 M5.8 0 L0 10 M0 10 L6 10",
    "0": "M2.8 0 Q0 0.4 0 5 Q0 10 2.6 10 M2.6 10 Q5.4 9.6 5.4 5 Q5.4 0 2.8 0",
    "1": "M1 1.8 L3.2 0 M3.2 0 L3.2 10",
    "2": "M0.2 1.4 Q1.2 0 2.8 0 Q5 0 5 2.6 Q5 5.4 0 10 M0 10 L5.4 10",
    "3": "M0.3 1 Q1.3 0 2.6 0 Q4.8 0 4.8 2.1 Q4.8 4.2 2 4.7 M2 4.7 Q5.3 4.7 5.3 7.2 Q5.3 10 2.2 10 Q1 10 0 9.2",
    "4": "M4.2 10 L4.2 0 M4.2 0 L0 7 M0 7 L5.6 7",
    "5": "M5 0 L0.8 0 M0.8 0 L0.5 4.2 M0.5 4.2 Q5.3 3.6 5.3 7 Q5.3 10 2.2 10 Q1 10 0 9.2",
    "6": "M4.4 0 Q0 1 0 6.4 Q0 10 2.7 10 Q5.4 10 5.4 7 Q5.4 4.2 3 4.2 Q1.6 4.2 0.2 5.4",
    "7": "M0 0 L5.4 0 M5.4 0 Q2.4 5 1.8 10",
    "8": "M2.7 0 Q0.4 0 0.4 2.2 Q0.4 3.7 2.7 4.7 Q5.4 5.9 5.4 7.6 Q5.4 10 2.7 10 "
         "M2.7 10 Q0 10 0 7.6 Q0 5.9 2.7 4.7 Q5 3.7 5 2.2 Q5 0 2.7 0",
    "9": "M1 10 Q5.4 9 5.4 3.6 Q5.4 0 2.7 0 Q0 0 0 3 Q0 5.8 2.4 5.8 Q3.8 5.8 5.2 4.6",
    ".": "M0 9.4 L0.3 10", ",": "M0.6 9.3 Q0.9 10.8 0 11.8", ":": "M0 3.6 L0.3 4.2 M0 9.4 L0.3 10",
    "!": "M0.1 0 L0.1 6.4 M0 9.4 L0.3 10", "'": "M0.4 0 L0 2.6", "-": "M0 6 L3 6", "/": "M3.6 0 L0 10",
    "+": "M0 5.5 L5 5.5 M2.5 3 L2.5 8", "×": "M0 3.6 L4.4 9 M4.4 3.6 L0 9", "·": "M0 5.6 L0.3 6.2",
    "←": "M0 6 L8 6 M3 3 L0 6 M0 6 L3 9", "→": "M0 6 L8 6 M5 3 L8 6 M8 6 L5 9",
    "↑": "M3 10 L3 1.4 M0 4 L3 0.6 M3 0.6 L6 4.2", "↓": "M3 1 L3 9.4 M0 6.8 L3 10.2 M3 10.2 L6 7",
}


def write(font, character, skeleton, size):
    glyph, ink = font.createChar(ord(character)), fontforge.layer()
    for stroke in skeleton.split("M")[1:]:
        words, contour = stroke.replace("L", " L ").replace("Q", " Q ").split(), fontforge.contour()

        def point():
            return float(words.pop(0)) * size, (10 - float(words.pop(0))) * size + 40
        here = point()
        contour.moveTo(*here)
        while words:
            if words.pop(0) == "L":
                here = point()
                contour.lineTo(*here)
            else:
                control, end = point(), point()
                handles = [tuple((a + 2 * b) / 3 for a, b in zip(near, control)) for near in (here, end)]
                contour.cubicTo(*handles, end)
                here = end
        layer = fontforge.layer()
        layer += contour
        ink += layer.stroke("calligraphic", 70 + size, 44, 0.5)
    glyph.foreground = ink
    glyph.removeOverlap()
    left, _, right, _ = glyph.boundingBox()
    width = 530 if character.isdigit() else right - left + 64  # a score must not jiggle as it counts
    glyph.transform(psMat.translate((width - left - right) / 2, 0))
    glyph.round()
    glyph.width = round(width)


face = fontforge.font()
face.encoding, face.fontname, face.familyname, face.fullname = "UnicodeFull", "Vesper", "Vesper", "Vesper"
face.copyright = "Part of Brio, under its MIT licence"
face.createChar(32).width = 270
for letter, strokes in LETTERS.items():
    write(face, letter, strokes, 64)
    if letter.lower() != letter:
        write(face, letter.lower(), strokes, 50)
face.generate(str(GAME / "vesper.otf"))
