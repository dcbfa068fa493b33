"""Authors' own pictures. Only raster formats are read: an SVG could name other files."""

import base64
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from skyline_desktop import limits
from skyline_desktop.errors import SkylineError
from skyline_desktop.statblocks.reading.files import read_bytes

FILE_FILTER = "Pictures (*.png *.jpg *.jpeg *.gif *.bmp)"
_FORMATS = (b"png", b"jpeg", b"gif", b"bmp")
# Sharp across half of a 4K screen, and small enough for the stat block to stay quick to open.
_LONGEST_SIDE = 1400
# In seconds. An ordinary picture is ready by then, and is shown with no silhouette flashing before it.
_PATIENCE = 0.04
_DECODER = ThreadPoolExecutor(1, "picture")


class PictureError(SkylineError):
    """The picture cannot be used."""


def picture_from_file(path: Path | str) -> dict[str, str]:
    """The JSON for `diagram.picture`. Only the pixels are kept, so a photo's place and date do not travel with it."""
    path = Path(path)
    image = _image_from(read_bytes(path, limits.PICTURE_BYTES), path.name)
    kind = "jpeg" if not image.hasAlphaChannel() and image.colorCount() == 0 else "png"
    plain = image.convertToFormat(QImage.Format.Format_ARGB32 if kind == "png" else QImage.Format.Format_RGB32)
    # An image made from bare pixels has none of the original's text fields.
    bare = QImage(plain.constBits(), plain.width(), plain.height(), plain.bytesPerLine(), plain.format())
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind.encode())
    writer.setQuality(92 if kind == "jpeg" else -1)
    writer.write(bare)
    return {"media_type": f"image/{kind}", "data": base64.b64encode(buffer.data().data()).decode()}


def decoded(data: str) -> QImage:
    """A stat block's picture; a null image if it is unreadable or past the limits. Waits for a large one."""
    return _decoding(data).result()[0]


def picture_fault(data: str) -> str:
    """Why `decoded` has no picture to give, as a sentence; empty if it has one."""
    return _decoding(data).result()[1]


def is_decoded(data: str) -> bool:
    """Whether `decoded` would answer at once. If not, the work has begun."""
    return _decoding(data).done()


@lru_cache(maxsize=6)
def _decoding(data: str) -> Future[tuple[QImage, str]]:
    """Only JPEG can be read at a reduced size; a PNG at the limit takes most of a second, whatever is asked for."""
    decoding = _DECODER.submit(_decode, data)
    wait([decoding], _PATIENCE)
    return decoding


def _decode(data: str) -> tuple[QImage, str]:
    if len(data) > limits.PICTURE_BYTES * 4 // 3 + 4:
        return QImage(), f"The picture is larger than the limit of {limits.PICTURE_BYTES // 2**20} MiB."
    try:
        return _image_from(base64.b64decode(data), "The picture"), ""
    except ValueError:
        return QImage(), "The picture is not in base 64."
    except PictureError as error:
        return QImage(), str(error)


def _image_from(content: bytes, name: str) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(content))
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    kind = QImageReader.imageFormat(buffer).data()
    if kind not in _FORMATS:
        raise PictureError(f"{name} is not a PNG, JPEG, GIF or BMP picture.")
    reader = QImageReader(buffer, bytes(kind))
    reader.setAutoDetectImageFormat(False)
    reader.setAutoTransform(True)
    size = reader.size()
    if size.width() * size.height() > limits.PICTURE_PIXELS:
        raise PictureError(
            f"{name} is {size.width():,} × {size.height():,} pixels; the limit is {limits.PICTURE_PIXELS:,} in all."
        )
    if max(size.width(), size.height()) > _LONGEST_SIDE:
        size.scale(_LONGEST_SIDE, _LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(QSize(max(1, size.width()), max(1, size.height())))
    image = reader.read() if size.isValid() else QImage()
    if image.isNull():
        raise PictureError(f"{name} is damaged, and cannot be read as a picture.")
    return image
