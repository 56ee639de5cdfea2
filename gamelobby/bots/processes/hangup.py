"""For a child process: noticing that its parent has closed a pipe, without reading from it."""

import sys
from typing import BinaryIO

if sys.platform == "win32":
    import _winapi
    import msvcrt
    import time
    from contextlib import suppress

    def wait_for_hangup(pipe: BinaryIO) -> None:
        handle = msvcrt.get_osfhandle(pipe.fileno())
        with suppress(OSError):
            while True:
                _winapi.PeekNamedPipe(handle)
                time.sleep(0.03)

else:
    import select

    def wait_for_hangup(pipe: BinaryIO) -> None:
        poll = select.poll()
        poll.register(pipe, select.POLLHUP)
        poll.poll()
