"""Calling a function in the main thread at intervals, in the middle of whatever runs there."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

Handler = Callable[[int, FrameType | None], None]

if sys.platform == "win32":
    import _thread
    import threading

    @contextmanager
    def repeating_alarm(seconds: float, handler: Handler) -> Iterator[None]:
        """Windows has no timer's signal, so a thread pretends one that nothing else handles."""

        def ring() -> None:
            while not stopped.wait(seconds):
                _thread.interrupt_main(signal.SIGABRT)

        stopped, thread = threading.Event(), threading.Thread(target=ring, daemon=True)
        earlier = signal.signal(signal.SIGABRT, handler)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join()
            signal.signal(signal.SIGABRT, earlier)

else:

    @contextmanager
    def repeating_alarm(seconds: float, handler: Handler) -> Iterator[None]:
        earlier = signal.signal(signal.SIGALRM, handler)
        earlier_timer = signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, *earlier_timer)
            signal.signal(signal.SIGALRM, earlier)
