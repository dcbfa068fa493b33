"""Reads a map: a plain picture, or a Universal VTT file, which knows its grid. No pixel is decoded here."""

import binascii
import re
from base64 import b64decode, b64encode
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import msgspec

from skyline_desktop import limits
from skyline_desktop.engine.history import History
from skyline_desktop.engine.model.state import BattleMap, MapPicture
from skyline_desktop.engine.rules.maps import map_of_squares
from skyline_desktop.formats.fights.typed_json import FieldError, converted
from skyline_desktop.statblocks.reading.files import ReadError, decode_text, parse_json, read_bytes

VTT_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt")
ENDINGS = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", *VTT_ENDINGS)
_RASTER = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8|BM", re.DOTALL)
_SQUARES_IN_NAME = re.compile(r"(?<![0-9])([0-9]{1,3}) ?[x×] ?([0-9]{1,3})(?![0-9])", re.IGNORECASE)
_LEAST_SQUARE_PIXELS = 16
_MOST_TEXT = limits.MAP_BYTES * 4 // 3


class MapFile(NamedTuple):
    title: str
    content: bytes
    pixels: tuple[int, int]
    squares: tuple[float, float] | None
    """Across and down, if the file says."""

    def laid(self, squares: tuple[float, float]) -> BattleMap:
        return map_of_squares(MapPicture(b64encode(self.content).decode()), self.title, *squares)


class _Size(msgspec.Struct):
    x: float
    y: float


class _Resolution(msgspec.Struct):
    map_size: _Size


class _UniversalVtt(msgspec.Struct):
    """Walls, doors and lights are passed over."""

    resolution: _Resolution
    image: str


def read_map(path: Path) -> MapFile:
    data = read_bytes(path, limits.MAP_FILE_BYTES)
    squares = None
    if not _RASTER.match(data):
        if path.suffix.lower() not in (*VTT_ENDINGS, ".json"):
            raise ReadError(f"{path.name}: this is no PNG, JPEG, WebP, GIF or BMP picture, and no Universal VTT file.")
        data, squares = _read_universal_vtt(data, path.name)
    if len(data) > limits.MAP_BYTES:
        raise ReadError(f"{path.name}: the picture is larger than the limit of {limits.MAP_BYTES // 2**20} MiB.")
    pixels = picture_size(data, path.name)
    return MapFile(path.stem, data, pixels, squares or _squares_in_name(path.stem, pixels))


def picture_size(content: bytes, name: str) -> tuple[int, int]:
    """From its header, so that one past the limit is refused at once. An SVG is refused, as it could name files."""
    # It is slow to import, and most fights have no picture.
    import imagesize

    width, height = imagesize.get(BytesIO(content)) if _RASTER.match(content) else (0, 0)
    if min(width, height) < 1:
        raise ReadError(f"{name}: the picture is damaged, or is no PNG, JPEG, WebP, GIF or BMP.")
    if width * height > limits.MAP_PIXELS:
        raise ReadError(f"{name}: it is {width:,} × {height:,} pixels; the limit is {limits.MAP_PIXELS:,} in all.")
    return width, height


def picture_bytes(text: str, name: str) -> bytes:
    """Some tools write a data URL."""
    try:
        return b64decode(text.partition(",")[2] if text.lstrip().startswith("data:") else text)
    except (binascii.Error, ValueError):
        raise ReadError(f"{name}: the picture is cut short, or is not in base 64.") from None


def require_room_for(laid: BattleMap, history: History) -> None:
    """Undo keeps every picture that a fight has had, so the limit is on them all together."""
    steps = (step for line in (history.steps, *history.set_aside) for step in line)
    maps = (laid, history.start.map, *(getattr(step.change, "map") for step in steps))  # noqa: B009
    pictures = {each.picture for each in maps if isinstance(each, BattleMap) and each.picture}
    if sum(len(each.data) for each in pictures) > _MOST_TEXT + 4:
        raise ReadError(
            f"{laid.title}: with the pictures that it keeps for undo, this encounter would pass the limit of "
            f"{limits.MAP_BYTES // 2**20} MiB of maps. Start another encounter for it."
        )


def _read_universal_vtt(data: bytes, name: str) -> tuple[bytes, tuple[float, float]]:
    try:
        found: _UniversalVtt = converted(parse_json(decode_text(data, name), name), _UniversalVtt)
    except FieldError as error:
        raise ReadError(f"{name}: this is not a Universal VTT file with a picture. {error}") from None
    if not found.image.strip():
        raise ReadError(f"{name}: it has no picture. Export it again with its image.")
    return picture_bytes(found.image, name), (found.resolution.map_size.x, found.resolution.map_size.y)


def _squares_in_name(stem: str, pixels: tuple[int, int]) -> tuple[int, int] | None:
    """Map makers name files such as "Ford 30x20". That counts only if it makes the squares square."""
    for found in _SQUARES_IN_NAME.finditer(stem):
        across, down = int(found[1]), int(found[2])
        side = pixels[0] / max(1, across)
        # "16x9" is the shape of a screen.
        if side >= _LEAST_SQUARE_PIXELS and (across, down) != (16, 9) and abs(side * down - pixels[1]) <= 2:
            return across, down
    return None
