"""A map's picture at every halving of its size, so that a frame costs the same however large the picture is."""

from collections.abc import Generator, Iterator
from math import prod
from pathlib import Path
from weakref import WeakValueDictionary

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QRectF
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from skyline_desktop.engine.model.state import BattleMap, MapPicture
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.fights.maps import picture_bytes, picture_size, read_map

_SMALLEST_SIDE = 512
_LONGEST_SIDE = 16_384
"""Qt's painter loses its place in a picture much longer than this."""
_STRIP_PIXELS = 128
_KEPT_AS_IT_IS_BYTES = 8 * 2**20
_LOSSY_BYTES_PER_PIXEL = 0.3
_JPEG_QUALITY = 88
_USUAL_SQUARES_ACROSS = 30


class Pyramid:
    def __init__(self, levels: list[QImage]) -> None:
        self.levels = levels

    def paint(self, painter: QPainter, target: QRectF) -> None:
        """From the smallest level that has a pixel for each of the screen's. Only what is exposed costs anything."""
        wanted = target.width() * painter.transform().m11() * painter.device().devicePixelRatioF()
        level = next((each for each in reversed(self.levels) if each.width() >= wanted), self.levels[0])
        painter.drawImage(target, level)


_decoded: WeakValueDictionary[MapPicture, Pyramid] = WeakValueDictionary()
"""The GM's map and the players' share one, which goes with the last of them."""


def pyramid_of(picture: MapPicture) -> Pyramid | None:
    return _decoded.get(picture)


def decode(picture: MapPicture) -> Iterator[Pyramid | None]:
    """A job. Its last result is the pyramid."""
    content = picture_bytes(picture.data, "The map")
    picture_size(content, "The map")
    yield None
    pyramid = yield from _halvings(_image_of(content, "The map"))
    yield _decoded.setdefault(picture, pyramid)


class Opening:
    """Reads a map's file as a job. It is decoded before it is accepted, so a damaged one changes nothing."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._pyramid: Pyramid | None = None
        self.laid = BattleMap()
        self.knows_its_grid = False

    def steps(self) -> Iterator[None]:
        found = read_map(self._path)
        yield None
        image = _image_of(found.content, self._path.name)
        yield None
        # A large map is mostly a painting saved without loss, and would slow every opening of the fight.
        is_bulky = len(found.content) > max(_KEPT_AS_IT_IS_BYTES, _LOSSY_BYTES_PER_PIXEL * prod(found.pixels))
        if is_bulky and 0 < len(smaller := _as_jpeg(image)) < len(found.content) / 2:
            found = found._replace(content=smaller)
        self._pyramid = yield from _halvings(image)
        self.knows_its_grid = found.squares is not None
        side = max(image.width(), image.height()) / _USUAL_SQUARES_ACROSS
        self.laid = found.laid(found.squares or (max(1, image.width() / side), max(1, image.height() / side)))
        if self.laid.picture:
            _decoded[self.laid.picture] = self._pyramid


def _image_of(content: bytes, name: str) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    # By itself, ``read`` looks for the format while it holds a lock of Qt's and waits for Python's. If the window's
    # thread loads any picture just then, each waits for the other for ever. ``imageFormat`` keeps Python's lock.
    kind = bytes(QImageReader.imageFormat(buffer).data())
    reader = QImageReader(buffer, kind)
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(True)
    # A PNG with 16 bits to a colour takes twice Qt's usual allowance.
    QImageReader.setAllocationLimit(512)
    image = reader.read() if kind else QImage()
    if image.isNull():
        raise SkylineError(f"{name}: the picture is damaged, and can't be shown.")
    image.convertTo(
        QImage.Format.Format_ARGB32_Premultiplied if image.hasAlphaChannel() else QImage.Format.Format_RGB32
    )
    return image


def _halvings(image: QImage) -> Generator[None, None, Pyramid]:
    levels = [image]
    while max(image.width(), image.height()) > _SMALLEST_SIDE:
        image = yield from _halved(image)
        levels.append(image)
    return Pyramid([each for each in levels if max(each.width(), each.height()) <= _LONGEST_SIDE])


def _halved(image: QImage) -> Generator[None, None, QImage]:
    """In strips, since ``QImage.scaled`` would keep Python's lock, and so stop the window, until it had done."""
    half = QImage(max(1, image.width() // 2), max(1, image.height() // 2), image.format())
    for top in range(0, half.height(), _STRIP_PIXELS):
        yield None
        with QPainter(half) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
            painter.setClipRect(0, top, half.width(), _STRIP_PIXELS)
            painter.drawImage(half.rect(), image)
    return half


def _as_jpeg(image: QImage) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"jpeg")
    writer.setQuality(_JPEG_QUALITY)
    return bytes(buffer.data().data()) if writer.write(image) else b""
