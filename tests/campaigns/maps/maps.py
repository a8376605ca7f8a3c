"""Small maps to upload."""

import json
from base64 import b64encode
from io import BytesIO

from PIL import Image

RED, GREEN = (220, 30, 30), (30, 200, 30)


def png(size=(200, 120), colour=RED):
    file = BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def vtt(**changes):
    """10 × 6 squares, from (20, 30). A room covers squares [1, 1] to [5, 4], with a door on the right, in row 2."""
    file = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 20, "y": 30}, "map_size": {"x": 10, "y": 6}, "pixels_per_grid": 20},
        "line_of_sight": [points((26, 32), (26, 31), (21, 31), (21, 35), (26, 35), (26, 33))],
        "portals": [{"position": {"x": 26, "y": 32.5}, "bounds": points((26, 32), (26, 33)), "closed": True}],
        "lights": [],
        "image": b64encode(png()).decode(),
    }
    return json.dumps(file | changes).encode()


def upload(arena, body, by=None, **headers):
    address = f"/api/v1/{arena.route}board/map/"
    return (by or arena.gm).put(address, body, content_type="application/octet-stream", **headers)


def uploaded(arena, body):
    reply = upload(arena, body)
    assert reply.status_code == 200, reply.json()
    return reply.json()["board"]


def fetched(client, address):
    reply = client.get(address)
    assert reply.status_code == 200
    return Image.open(BytesIO(reply.content)).convert("RGB")


def is_like(pixel, colour):
    return all(abs(got - wanted) < 25 for got, wanted in zip(pixel, colour, strict=True))
