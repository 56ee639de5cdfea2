"""The process of which every guard, and so every bot, is a fork.

A bot inherits its memory. So it has only a bot's environment, and never hears of any bot or match:
a request is just four descriptors, which are the guard's line and the bot's streams.
"""

import gc
import os
import socket
import sys
import traceback
from contextlib import suppress

from ..python import worker
from .guard import guard
from .namespaces import Refusal
from .system_calls import Filter

assert sys.platform == "linux"


def main() -> None:
    requests = socket.socket(fileno=int(sys.argv.pop()))
    with suppress(Exception):  # A worker that needs the game meets the fault again.
        worker.game_of(worker.decode_load(sys.stdin.buffer.read()))
    try:
        calls = Filter()
    except Refusal as refusal:
        sys.exit(str(refusal))
    sys.stdout.flush()
    gc.freeze()  # Otherwise each fork would copy all these pages, to look for garbage in them.
    with suppress(ConnectionError):
        requests.send(b"ready")
        while descriptors := socket.recv_fds(requests, 1, 4)[1]:
            _fork_a_guard(requests, descriptors, calls)
            _reap(os.WNOHANG)
    _reap(0)
    os._exit(0)


def _fork_a_guard(requests: socket.socket, descriptors: list[int], calls: Filter) -> None:
    if os.fork():
        for descriptor in descriptors:
            os.close(descriptor)
        return
    try:
        requests.close()
        guard(socket.socket(fileno=descriptors[0]), descriptors[1:], calls)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(0)


def _reap(flags: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, flags)[0]:
            pass


if __name__ == "__main__":
    main()
