"""A few words of SVG, the two palettes, and the way from a drawing to the game's files."""
import math
import pathlib
import subprocess
import tempfile

GAME = pathlib.Path(__file__).resolve().parent.parent
TAU = 2 * math.pi

# Each form has a colour, which its obstacle and its button share. view/theme.lua has them too.
BAT, MIST, WOLF = "#c9a0ff", "#6ff5dc", "#ffb454"
INK, BONE, BLOOD = "#170d2b", "#fff1e0", "#e8284f"

NIGHT = dict(name="night", snow=None,
             moon="#fff0d4", crater="#f6d3bd", halo="#ffb3a8", cloud="#d9709c", haze="#e57f96",
             far="#8a4389", mid="#5b2c75", near="#3d2160", fog="#9a4c8c", deep="#2a1548",
             stone="#2a1a48", mortar="#1a0f33", rim="#f3a5b4", turf="#4d3178", lamp="#ffd27a")
WINTER = dict(name="winter", snow="#f4fbff",
              moon="#f6fdff", crater="#d3e8f5", halo="#a5e6f5", cloud="#86c4e3", haze="#93cfe0",
              far="#4a86b8", mid="#2f6099", near="#20487a", fog="#5794bf", deep="#12274d",
              stone="#1d2f58", mortar="#111d3d", rim="#d6f2ff", turf="#f4fbff", lamp="#ffd27a")


def tag(name, inside="", **keys):
    words = " ".join(f'{key.replace("_", "-")}="{value}"' for key, value in keys.items())
    return f"<{name} {words}>{inside}</{name}>"


def path(d, fill, **keys):
    return tag("path", d=d, fill=fill, **keys)


def line(d, color, width, **keys):
    return path(d, "none", stroke=color, stroke_width=width, stroke_linecap="round", stroke_linejoin="round", **keys)


def disc(x, y, radius, fill, tall=None, **keys):
    return tag("ellipse", cx=x, cy=y, rx=radius, ry=tall or radius, fill=fill, **keys)


def box(x, y, width, height, fill, **keys):
    return tag("rect", x=x, y=y, width=width, height=height, fill=fill, **keys)


def at(x, y, inside, turn=0, scale=1, **keys):
    return tag("g", inside, transform=f"translate({x} {y}) rotate({turn}) scale({scale})", **keys)


def through(points):
    return "M" + " L".join(f"{x:.2f} {y:.2f}" for x, y in points)


def mix(a, b, share):
    return "#" + "".join(f"{round(int(a[i:i + 2], 16) * (1 - share) + int(b[i:i + 2], 16) * share):02x}"
                         for i in (1, 3, 5))


def stops(colors):
    return "".join(tag("stop", offset=offset, stop_color=color, stop_opacity=alpha) for offset, color, alpha in colors)


def fade(name, top, bottom, *colors):
    """A gradient from one y to another, to be used as url(#name). A colour is (offset, colour, alpha)."""
    return tag("linearGradient", stops(colors), id=name, gradientUnits="userSpaceOnUse", x1=0, x2=0, y1=top, y2=bottom)


def glow(x, y, radius, color, strength=0.6):
    name = f"glow{color[1:]}{round(strength * 100)}"
    ramp = [(i / 8, color, strength * (1 - i / 8) ** 2) for i in range(9)]
    return tag("radialGradient", stops(ramp), id=name) + disc(x, y, radius, f"url(#{name})")


def rimmed(inside, color, dx=1.2, dy=-1.2):
    """Moonlight on the edges that face the moon."""
    name = f"rim{color[1:]}{dx}{dy}"
    steps = (tag("feFlood", flood_color=color) + tag("feComposite", in2="SourceAlpha", operator="in")
             + tag("feOffset", dx=dx, dy=dy) + '<feComposite in="SourceGraphic" operator="over"/>')
    return (tag("filter", steps, id=name, color_interpolation_filters="sRGB", x="-20%", y="-20%", width="140%",
                height="140%") + tag("g", inside, filter=f"url(#{name})"))


def tiled(inside, width):
    return "".join(at(shift, 0, inside) for shift in (-width, 0, width))


def save(name, width, height, inside, zooms=(1, 2), squeeze=None):
    """Writes NAME.webp at the first zoom, and NAME@2x.webp at a second. Large pictures are squeezed: by "palette" if
    their colours are flat, and else "lossy"."""
    (GAME / name).parent.mkdir(parents=True, exist_ok=True)
    svg = tag("svg", inside, xmlns="http://www.w3.org/2000/svg", width=width, height=height)
    quality = ["-q", "88", "-alpha_q", "70", "-sharp_yuv"] if squeeze == "lossy" else ["-near_lossless", "60"]
    for zoom, suffix in zip(zooms, ["", "@2x"]):
        with tempfile.NamedTemporaryFile(suffix=".png") as png:
            subprocess.run(["rsvg-convert", "-z", str(zoom), "-o", png.name], input=svg.encode(), check=True)
            if squeeze == "palette":
                subprocess.run(["pngquant", "--nofs", "--force", "-o", png.name, "128", png.name], check=True)
            subprocess.run(["cwebp", "-quiet", *quality, png.name, "-o", GAME / f"{name}{suffix}.webp"], check=True)
