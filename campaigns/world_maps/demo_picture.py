"""Draws the demo's map: a coast, a range with a pass, a river, woods and roads, in ink on parchment."""

from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise
from math import cos, dist, pi, sin
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter

Point = tuple[float, float]

# It is drawn at this size and halved, as Pillow doesn't smooth its lines.
SIZE = WIDTH, HEIGHT = 3000, 2000
INK, PAPER, SHADE, SEA, WATER, LEAF, ROOF = "#4a3524", "#ecdcb2", "#bfa273", "#a9c6c0", "#6f9ea3", "#96a566", "#a8502f"

SITES = {
    "town": (0.34, 0.6),
    "pass": (0.64, 0.335),
    "mine": (0.77, 0.6),
    "harbour": (0.235, 0.3),
    "farms": (0.5, 0.8),
    "woods": (0.42, 0.2),
    "sea": (0.1, 0.56),
}
"""From 0 to 1, across and down."""
COAST = [(0.27, -0.1), (0.24, 0.12), (0.17, 0.22), (0.21, 0.35), (0.2, 0.44), (0.285, 0.55), (0.27, 0.67), (0.2, 0.78)]
COAST += [(0.3, 0.9), (0.38, 1.1)]
ISLE = [(0.07, 0.3), (0.11, 0.33), (0.1, 0.41), (0.06, 0.39), (0.07, 0.3)]
RIVER = [(0.66, 0.5), (0.57, 0.55), (0.48, 0.53), (0.4, 0.64), (0.33, 0.66), (0.273, 0.665)]
ROADS = [
    [SITES["harbour"], (0.3, 0.42), SITES["town"]],
    [SITES["town"], (0.42, 0.46), (0.53, 0.42), SITES["pass"], (0.76, 0.3), (0.87, 0.33), (1, 0.27)],
    [SITES["town"], (0.4, 0.73), SITES["farms"], (0.64, 0.72), SITES["mine"]],
]
RANGE = [(0.56, 0.12), (0.6, 0.25), (0.68, 0.47), (0.78, 0.53), (0.86, 0.68), (0.9, 0.9)]
WOODS = [((0.41, 0.19), 290), ((0.84, 0.14), 230), ((0.69, 0.87), 190), ((0.92, 0.47), 130), ((0.55, 0.64), 110)]


def draw_map() -> bytes:
    """Give the picture as WebP. It is the same each time."""
    random, picture = Random(7), Image.new("RGB", SIZE, SEA)
    pen = ImageDraw.Draw(picture)
    coast, isle = (_wandering(random, line, 0.2) for line in (COAST, ISLE))
    for width, colour in (
        (150, "#9ab9b5"),
        (144, "#b1ccc4"),
        (90, "#93b3b1"),
        (84, "#bad2c7"),
        (40, "#86a8a8"),
        (34, "#c6d9ca"),
    ):
        for point in coast + isle:
            pen.circle(point, width / 2, colour)
    for land in ([*coast, (2 * WIDTH, 2 * HEIGHT), (2 * WIDTH, -HEIGHT)], isle):
        pen.polygon(land, PAPER)
    for shore in (coast, isle):
        pen.line(shore, INK, 6, "curve")
    river = _wandering(random, RIVER, 0.14)
    for place, point in enumerate(river):
        pen.circle(point, 4 + 7 * place / len(river), WATER)
    pen.line(river, WATER, 8)
    roads = [_wandering(random, road, 0.07) for road in ROADS]
    for road in roads:
        _dashed(pen, road)
    _scenery(pen, random, [*river, *(point for road in roads for point in road)])
    _compass(pen, 290, 1680)
    pen.rectangle((0, 0, WIDTH, HEIGHT), outline=PAPER, width=40)
    pen.rectangle((24, 24, WIDTH - 24, HEIGHT - 24), outline=INK, width=8)
    pen.rectangle((40, 40, WIDTH - 40, HEIGHT - 40), outline=INK, width=3)
    file = BytesIO()
    _stained(random, picture.reduce(2)).save(file, "WEBP", quality=80)
    return file.getvalue()


def _scenery(pen: ImageDraw.ImageDraw, random: Random, ways: Sequence[Point]) -> None:
    """Scatter peaks, trees and houses clear of the roads and the river, and draw them from the back."""
    placed: dict[Point, str] = {}

    def scatter(kind: str, centre: Point, spread: float, tries: int, room: float) -> None:
        for _ in range(tries):
            angle, far = random.uniform(0, 2 * pi), spread * random.random() ** 0.5
            point = centre[0] + 1.2 * far * cos(angle), centre[1] + 0.8 * far * sin(angle)
            if all(dist(point, each) > room for each in (*placed, *ways[::3])):
                placed[point] = kind

    for site, tries in (("town", 40), ("harbour", 9), ("farms", 6)):
        x, y = _scaled(SITES[site])
        scatter("house", (x + 45, y - 20), 95, tries, 36)
    for point in _wandering(random, RANGE, 0.1)[::3]:
        scatter("peak", point, 130, 3, 85)
    for centre, spread in WOODS:
        scatter("tree", _scaled(centre), spread, spread * spread // 150, 36)
    scatter("grass", _scaled((0.62, 0.52)), 850, 110, 90)
    for (x, y), kind in sorted(placed.items(), key=lambda each: each[0][1]):
        if kind == "peak":
            size = random.uniform(75, 125)
            top, ridge = (x + random.uniform(-15, 15), y - 1.15 * size), (x + 0.2 * size, y - 0.5 * size)
            outline = [
                (x - size, y),
                (x - 0.45 * size, y - 0.55 * size),
                top,
                (x + 0.55 * size, y - 0.45 * size),
                (x + size, y),
            ]
            pen.polygon(outline, "#f3e7c6")
            pen.polygon([*outline[2:], (x, y + 10), ridge], SHADE)
            pen.line(outline, INK, 5, "curve")
        elif kind == "tree":
            pen.line((x, y, x, y + 16), INK, 5)
            pen.ellipse((x - 21, y - 42, x + 21, y + 3), random.choice((LEAF, "#84975c", "#a8b173")), INK, 3)
        elif kind == "house":
            pen.rectangle((x - 15, y - 16, x + 15, y + 8), "#f8efd6", INK, 3)
            pen.polygon([(x - 21, y - 15), (x, y - 38), (x + 21, y - 15)], ROOF, INK, 3)
        else:
            for lean in (-10, 0, 10):
                pen.line((x + lean / 2, y, x + lean, y - 14), SHADE, 3)


def _compass(pen: ImageDraw.ImageDraw, x: float, y: float) -> None:
    def towards(eighths: float, far: float) -> Point:
        return x + far * sin(eighths * pi / 4), y - far * cos(eighths * pi / 4)

    for radius in (100, 112):
        pen.circle((x, y), radius, outline=INK, width=3)
    for point in (1, 3, 5, 7, 2, 4, 6, 0):
        for side, colour in ((-1, PAPER), (1, INK if point else ROOF)):
            pen.polygon([(x, y), towards(point, 95 if point % 2 else 170), towards(point + side, 32)], colour, INK, 2)


def _dashed(pen: ImageDraw.ImageDraw, line: Sequence[Point]) -> None:
    gone = 0.0
    for pair in pairwise(line):
        gone += dist(*pair)
        if gone % 40 < 24:
            pen.line(pair, "#8a5a35", 7)


def _wandering(random: Random, line: Sequence[Point], roughness: float) -> list[Point]:
    """Halve each stretch again and again, pushing its middle aside."""
    points = [_scaled(each) for each in line]
    for _ in range(5):
        finer = points[:1]
        for (x, y), (next_x, next_y) in pairwise(points):
            push = random.uniform(-roughness, roughness)
            finer += [
                ((x + next_x) / 2 + push * (next_y - y), (y + next_y) / 2 - push * (next_x - x)),
                (next_x, next_y),
            ]
        points = finer
    return points


def _stained(random: Random, picture: Image.Image) -> Image.Image:
    for across, depth in ((9, 22), (60, 9)):
        size = across, across * 2 // 3
        blots = Image.frombytes("L", size, bytes(255 - random.randrange(depth) for _ in range(size[0] * size[1])))
        soft = blots.resize(picture.size, Image.Resampling.BICUBIC).filter(ImageFilter.BoxBlur(4))
        picture = ImageChops.multiply(picture, soft.convert("RGB"))
    return picture


def _scaled(point: Point) -> Point:
    return point[0] * WIDTH, point[1] * HEIGHT
