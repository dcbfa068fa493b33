"""Writes a PNG. Qt's own writer tries five filters on every row, which takes seven times as long for a larger file."""

import struct

from isal import isal_zlib
from PySide6.QtGui import QImage

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_RGB, _RGBA = 2, 6
_NO_FILTER = b"\0"


def png_bytes(image: QImage) -> bytes:
    if image.hasAlphaChannel():
        image, color_type = image.convertToFormat(QImage.Format.Format_RGBA8888), _RGBA
    else:
        image, color_type = image.convertToFormat(QImage.Format.Format_RGB888), _RGB
    pixels, stride, length = memoryview(image.constBits()), image.bytesPerLine(), image.width() * image.depth() // 8
    rows = (pixels[start : start + length] for start in range(0, stride * image.height(), stride))
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", image.width(), image.height(), 8, color_type, 0, 0, 0),
        b"tEXt": b"Software\0Skyline Desktop",
        b"IDAT": isal_zlib.compress(_NO_FILTER.join([b"", *rows]), 1),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", isal_zlib.crc32(data, isal_zlib.crc32(name)))
        for name, data in chunks.items()
    )
