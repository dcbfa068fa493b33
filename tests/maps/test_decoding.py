"""A map is decoded on a job's thread, while the window's thread may be loading pictures of its own."""

import subprocess
import sys

_BOTH_AT_ONCE = """
import sys, threading
from PySide6.QtGui import QImage
from skyline_desktop.ui.encounter.map.pictures import _image_of
from tests.maps.pictures import png

sys.setswitchinterval(1e-5)
content, widths = png(8, 8), []
job = threading.Thread(target=lambda: widths.extend(_image_of(content, "Map").width() for _ in range(3000)))
job.start()
while job.is_alive():
    QImage.fromData(content)
print(sum(widths))
"""


def test_the_two_threads_never_wait_for_each_other(pytestconfig):
    """In a process of its own, since a deadlock would stop pytest too."""
    done = subprocess.run(
        [sys.executable, "-c", _BOTH_AT_ONCE], cwd=pytestconfig.rootpath, capture_output=True, text=True, timeout=60
    )
    assert done.stdout.strip() == "24000", done.stderr
