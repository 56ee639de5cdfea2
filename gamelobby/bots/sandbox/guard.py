"""The process that starts one bot, watches it, and sees that nothing of it is left.

It is outside the bot's namespace of processes, so the bot can neither see nor signal it.
"""

import os
import select
import signal
import socket
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from msgspec.json import decode, encode

from gamelobby.common.files import MIB

from ..python import worker
from ..python.fork_server import exit_at_once
from .building import BuildFolder
from .entering import enter, join
from .meter import Meter
from .namespaces import Refusal, open_namespaces
from .system_calls import Filter
from .wire import LONGEST_PACKET, Ended, NotStarted, Order, Report, Started

assert sys.platform == "linux"

GLANCE_SECONDS = 0.02
_LONGEST_GLANCE = 0.1
_REST_PER_WORK = 4
"""A bot that takes long to measure is measured less often."""


class _Failed(Exception):
    """The argument is the report."""


def guard(line: socket.socket, streams: Sequence[int], calls: Filter) -> None:
    order = decode(line.recv(LONGEST_PACKET), type=Order)
    try:
        _guard(order, line, streams, calls)
    except _Failed as failure:
        _tell(line, failure.args[0])
    except (Refusal, OSError) as error:
        _tell(line, NotStarted(str(error)))


def _guard(order: Order, line: socket.socket, streams: Sequence[int], calls: Filter) -> None:
    folder = os.fsdecode(order.folder)
    own = ["--tmpfs", folder] if order.is_build else ["--ro-bind", folder, folder]
    with open_namespaces([*map(os.fsdecode, order.layout), *own]) as first:
        build = BuildFolder(Path(folder), first) if order.is_build else None
        meter = Meter(order, first)
        join(first, "user", "pid")
        with _started(order, first, streams, calls) as bot:
            _tell(line, Started(bot, first))
            ended = _watch(bot, meter, line)
            if not build:
                os.killpg(bot, signal.SIGKILL)
                _tell(line, ended)
                with suppress(ConnectionError):
                    line.recv(1)  # Until the bot is reaped, the referee may safely signal its id.
                return
    if ended == Ended(0, None) and not build.keep(order.limits.disk_mib * MIB):
        ended = Ended(-signal.SIGKILL, "disk")
    _tell(line, ended)


@contextmanager
def _started(order: Order, first: int, streams: Sequence[int], calls: Filter) -> Iterator[int]:
    """Gives the id of the bot, which leads a process group. Raises _Failed."""
    reading, writing = os.pipe()
    if not (bot := os.fork()):
        try:
            _become_the_bot(order, first, streams, calls, writing)
        finally:
            os._exit(1)
    try:
        for descriptor in (writing, *streams):
            os.close(descriptor)
        if complaint := os.read(reading, LONGEST_PACKET):
            raise _Failed(decode(complaint, type=NotStarted))
        yield bot
    finally:
        with suppress(ProcessLookupError):
            os.killpg(bot, signal.SIGKILL)
        os.waitpid(bot, 0)


def _become_the_bot(
    order: Order, first: int, streams: Sequence[int], calls: Filter, complaints: int
) -> None:
    """Closing `complaints`, as exec does, says that it has started."""
    try:
        enter(order, first)
        calls.apply()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        complaints = os.dup2(complaints, 3, inheritable=False)
        os.closerange(4, 1 << 16)
    except Exception as error:
        os.write(complaints, encode(NotStarted(str(error))))
        return
    if order.command is None:
        os.close(complaints)
        _work()
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    try:
        os.execvp(order.command[0], order.command)
    except OSError as error:
        os.write(complaints, encode(NotStarted(error.strerror or "", error.errno)))


def _work() -> NoReturn:
    """It must never return to the guard's code, so it does itself what Python does at its exit."""
    try:
        worker.main()
        threading._shutdown()  # type: ignore[attr-defined]
        exit_at_once()
    except BaseException:
        sys.excepthook(*sys.exc_info())
    os._exit(1)


def _watch(bot: int, meter: Meter, line: socket.socket) -> Ended:
    """Until the bot exits or breaches a limit, or the referee has done with it."""
    news, pause = select.poll(), GLANCE_SECONDS
    news.register(line, select.POLLIN)
    news.register(os.pidfd_open(bot), select.POLLIN)
    while True:
        is_over, began = news.poll(1000 * pause), time.process_time()
        if breach := meter.breach():
            return Ended(-signal.SIGKILL, breach)
        if is_over:
            return Ended(_status_of(bot), None)
        work = time.process_time() - began
        pause = min(max(GLANCE_SECONDS, _REST_PER_WORK * work), _LONGEST_GLANCE)


def _status_of(bot: int) -> int:
    if not (end := os.waitid(os.P_PID, bot, os.WEXITED | os.WNOHANG | os.WNOWAIT)):
        return -signal.SIGKILL
    return end.si_status if end.si_code == os.CLD_EXITED else -end.si_status


def _tell(line: socket.socket, report: Report) -> None:
    with suppress(ConnectionError):
        line.send(encode(report))
