"""Standard streams that take any name, whatever the terminal or the code page."""

import io
import os
import sys


def prepare_streams() -> None:
    """What an encoding lacks is printed as an escape. Standard error does that by itself."""
    if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
        # Its console takes Unicode, but a pipe or a file would get the letters of one code page.
        _reconfigure(sys.stdin, "utf-8", "surrogateescape")
        _reconfigure(sys.stdout, "utf-8", "backslashreplace")
        _reconfigure(sys.stderr, "utf-8", "backslashreplace")
    else:
        _reconfigure(sys.stdout, None, "backslashreplace")


def _reconfigure(stream: object, encoding: str | None, errors: str) -> None:
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(encoding=encoding, errors=errors)
