"""The app's icon as Windows and macOS want it. Both formats are lists of PNGs; Qt's writers hold only one size."""

import struct

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from skyline_desktop.bundled import RESOURCES

SOURCE = RESOURCES / "icons" / "app.svg"
_ICO_SIDES = (16, 24, 32, 48, 64, 128, 256)
_ICNS_SIDES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(side: int) -> bytes:
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SOURCE)).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    head, body = struct.pack("<3H", 0, 1, len(_ICO_SIDES)), b""
    start = len(head) + 16 * len(_ICO_SIDES)
    for side in _ICO_SIDES:
        picture = png(side)
        # A side of 256 is written as 0.
        head += struct.pack("<4B2H2I", side % 256, side % 256, 0, 0, 1, 32, len(picture), start + len(body))
        body += picture
    return head + body


def icns() -> bytes:
    def chunk(tag: bytes, content: bytes) -> bytes:
        return tag + struct.pack(">I", len(content) + 8) + content

    return chunk(b"icns", b"".join(chunk(tag, png(side)) for tag, side in _ICNS_SIDES.items()))
