"""Small map files, made without Qt."""

import json
import struct
import zlib
from base64 import b64encode


def png(width, height, color=(60, 140, 70), *, pixels=True):
    """Without ``pixels`` it is only a header, which may claim any size."""

    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = (b"\0" + bytes(color) * width) * height if pixels else b""
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")


def universal_vtt(across, down, picture=None):
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": across, "y": down}, "pixels_per_grid": 8}
    image = b64encode(png(8 * across, 8 * down) if picture is None else picture).decode()
    return json.dumps({"format": 0.3, "resolution": resolution, "line_of_sight": [], "image": image}, indent=1)
