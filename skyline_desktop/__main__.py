"""``skyline-desktop`` and ``python -m skyline_desktop`` open the window."""

import sys


def main() -> int:
    # Each worker process imports its program's main module again, and must not get Qt with it.
    from skyline_desktop.ui import app

    return app.main()


if __name__ == "__main__":
    sys.exit(main())
