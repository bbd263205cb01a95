#!/usr/bin/python3
"""Writes data/textures, the Unity project's sprites and the teapot. It needs Pillow, and gives the same each time."""

import math
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

FOLDER = Path(__file__).resolve().parent.parent / "data" / "textures"
Color = tuple[float, float, float, float]
Field = Callable[[float, float], float]


def clamp(value: float) -> float:
    return min(max(value, 0.0), 1.0)


def smooth(low: float, high: float, value: float) -> float:
    t = clamp((value - low) / (high - low))
    return t * t * (3 - 2 * t)


def noise(seed: int, cells: int, octaves: int) -> Field:
    """Value noise from 0 to 1 that tiles over the unit square."""
    dice = random.Random(seed)
    grid = [[dice.random() for _ in range(64)] for _ in range(64)]

    def layer(u: float, v: float, size: int) -> float:
        x, y = int(u * size), int(v * size)
        s, t = smooth(0, 1, u * size - x), smooth(0, 1, v * size - y)
        rows = [grid[j % size][x % size] * (1 - s) + grid[j % size][(x + 1) % size] * s for j in (y, y + 1)]
        return rows[0] * (1 - t) + rows[1] * t

    total = sum(0.5**i for i in range(octaves))
    return lambda u, v: sum(layer(u, v, cells << i) * 0.5**i for i in range(octaves)) / total


def paint(name: str, size: int, color_at: Callable[[float, float], Color]) -> None:
    places = [((x + 0.5) / size, (y + 0.5) / size) for y in range(size) for x in range(size)]
    data = bytes(round(255 * clamp(channel)) for u, v in places for channel in color_at(u, v))
    Image.frombytes("RGBA", (size, size), data).save(FOLDER / name, optimize=True)


def grey(value: float) -> Color:
    return (value, value, value, 1)


def paint_leaves() -> None:
    dice = random.Random(5)
    image = Image.new("RGBA", (512, 512), (150, 170, 120, 0))
    pen = ImageDraw.Draw(image)
    for _ in range(26):
        angle, reach = dice.uniform(0, math.tau), dice.uniform(10, 130)
        x, y = 256 + reach * math.cos(angle), 256 + reach * math.sin(angle)
        angle += dice.uniform(-0.6, 0.6)
        along, across = (math.cos(angle), math.sin(angle)), (-math.sin(angle), math.cos(angle))
        shade = dice.uniform(0.7, 1)
        for side, light in ((1, shade), (-1, shade * 0.86)):
            outline = [(t * 110, side * 30 * math.sin(math.pi * t**0.8)) for t in (i / 12 for i in range(13))]
            points = [(x + a * along[0] + b * across[0], y + a * along[1] + b * across[1]) for a, b in outline]
            pen.polygon(points, fill=(round(225 * light), round(250 * light), round(170 * light), 255))
    channels = [channel.reduce(4) for channel in image.split()]
    Image.merge("RGBA", channels).save(FOLDER / "leaves.png", optimize=True)


def paint_sprites() -> None:
    """Flat shapes, drawn four times as large and then reduced."""
    folder = FOLDER.parent / "unity" / "Assets" / "Sprites"

    def save(name: str, image: Image.Image) -> None:
        Image.merge("RGBA", [channel.reduce(4) for channel in image.split()]).save(folder / name, optimize=True)

    sky = Image.new("RGBA", (16, 512))
    for y in range(512):
        sky.paste((70 + y * 170 // 511, 110 + y * 90 // 511, 190 - y * 30 // 511, 255), (0, y, 16, y + 1))
    save("sky.png", sky)

    hills = Image.new("RGBA", (2048, 512), (255, 255, 255, 0))
    crest = [(x, 250 + 150 * math.sin(x / 170) * math.cos(x / 410) + 40 * math.sin(x / 53)) for x in range(0, 2049, 8)]
    ImageDraw.Draw(hills).polygon([*crest, (2048, 512), (0, 512)], fill="white")
    save("hills.png", hills)

    # A sheet: a tree, and beside it a tile of earth under one of grass.
    sheet = Image.new("RGBA", (512, 512), (50, 110, 70, 0))
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((168, 400, 216, 511), fill=(105, 70, 45))
    for top, half in ((190, 170), (100, 135), (10, 95)):
        pen.polygon([(192, top), (192 + half, top + 230), (192 - half, top + 230)], fill=(50, 150 - top // 4, 70))
    pen.rectangle((384, 256, 511, 511), fill=(130, 90, 60))
    pen.rectangle((384, 256, 511, 295), fill=(110, 175, 75))
    for x, y in ((404, 320), (460, 344), (420, 420), (472, 464)):
        pen.rectangle((x, y, x + 19, y + 11), fill=(105, 70, 45))
    save("meadow.png", sheet)


def write_teapot() -> None:
    """Three tubes, each a list of (x, y, radius) along its spine."""
    pot = [(0, 0), (0, 0.5), (0.1, 0.68), (0.25, 0.8), (0.45, 0.86), (0.65, 0.82), (0.85, 0.7), (1, 0.52)]
    lid = [(1.04, 0.5), (1.14, 0.3), (1.2, 0.08), (1.28, 0.14), (1.36, 0.12), (1.4, 0)]
    body = [(0.0, y + 0.001 * i, radius) for i, (y, radius) in enumerate(pot + lid)]
    spout = [(0.6 + 0.8 * t, 0.35 + 0.7 * t * t, 0.24 - 0.15 * t) for t in (i / 6 for i in range(7))]
    handle = [(-0.75 - 0.55 * math.sin(a), 0.58 - 0.3 * math.cos(a), 0.07) for a in (i * math.pi / 10 for i in range(11))]
    lines = ["# Written by scripts/make_assets.py", "o teapot"]
    first = 1
    for spine, sides in ((body, 24), (spout, 10), (handle, 8)):
        for i, (x, y, radius) in enumerate(spine):
            before, after = spine[max(i - 1, 0)], spine[min(i + 1, len(spine) - 1)]
            heading = math.atan2(after[1] - before[1], after[0] - before[0])
            for angle in (math.tau * side / sides for side in range(sides)):
                out, z = radius * math.cos(angle), radius * math.sin(angle)
                lines.append(f"v {x - out * math.sin(heading):.3f} {y - 0.7 + out * math.cos(heading):.3f} {z:.3f}")
        for ring in range(first, first + (len(spine) - 1) * sides, sides):
            for a, b in ((ring + side, ring + (side + 1) % sides) for side in range(sides)):
                lines.append(f"f {a} {b} {b + sides} {a + sides}")
        first += len(spine) * sides
    (FOLDER.parent / "gallery" / "teapot.obj").write_text("\n".join(lines) + "\n")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    clouds, grain = noise(1, 4, 4), noise(2, 8, 3)

    def radius(u: float, v: float) -> float:
        return 2 * math.hypot(u - 0.5, v - 0.5)

    def smoke(u: float, v: float) -> Color:
        light = 0.7 + 0.45 * clouds(u, v) - 0.2 * v
        return (light, light, light, smooth(0.95, 0.1, radius(u, v) + 0.5 * clouds(v, u) - 0.15))

    def bricks(u: float, v: float) -> Color:
        row = int(v * 4)
        x, y = (u * 2 + row % 2 / 2) % 1, v * 4 % 1
        inside = smooth(0.01, 0.07, min(2 * min(x, 1 - x), min(y, 1 - y)))
        tone = random.Random(row * 7 + int(u * 2 + row % 2 / 2) % 2).uniform(0.8, 0.92)
        return grey(0.5 + inside * (tone - 0.5) + 0.14 * (grain(u, v) - 0.5))

    def ramp(u: float, _: float) -> Color:
        bands: list[Color] = [(0.15, 0.1, 0.35, 1), (0.75, 0.3, 0.35, 1), (1, 0.85, 0.55, 1)]
        return bands[(u > 0.45) + (u > 0.8)]

    paint("smoke.png", 128, smoke)
    paint("spark.png", 64, lambda u, v: (1, 1, 1, clamp(1 - radius(u, v)) ** 2))
    paint("bricks.png", 128, bricks)
    paint("noise.png", 128, lambda u, v: grey(smooth(0.15, 0.85, clouds(u, v))))
    paint("ramp.png", 32, ramp)
    paint_leaves()
    paint_sprites()
    write_teapot()


if __name__ == "__main__":
    main()
