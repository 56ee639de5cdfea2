"""`gamelobby runner`, which lends this machine to a server's hosted tournaments."""

import argparse
import os
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Thread
from typing import Any

from gamelobby.bots.processes.child_processes import scratch_folder
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.lobby.identity.credentials import is_runner_token
from gamelobby.runner.runner import Runner
from gamelobby.runner.workshop import Workshop

from . import arguments

_NICENESS = 10


def declare(commands: Any) -> None:
    parser = arguments.add_command(
        commands["runner"],
        _run,
        "Build and play the bots of a server's hosted tournaments, each in the bubblewrap sandbox, "
        "until you stop it. That loses nothing, at any moment. An operator gets its token with: "
        "runner LABEL",
    )
    arguments.add_server(parser)
    arguments.add_rules(parser)
    add = parser.add_argument
    add("--jobs", type=arguments.Between(1, 256), default=1, metavar="N", help="games at once")
    # For a runner that another process has started. It reads its token, and ends with its input.
    add("--as-child", action="store_true", help=argparse.SUPPRESS)
    # For one that a daemon has started, and would start again. No bot may see this database.
    add("--beside", type=Path, action="append", default=[], help=argparse.SUPPRESS)


def _run(args: argparse.Namespace) -> int:
    token = sys.stdin.readline().strip() if args.as_child else args.token
    if not is_runner_token(token or ""):
        cause = "Give --token and a runner's token. An operator gets one with: runner LABEL"
        raise Refused("bad_argument", cause)
    os.environ.pop("GAMELOBBY_TOKEN", None)
    rules = [str(Path(file).resolve()) for file in args.rules]
    if args.beside:
        _leave_a_core_free()
    with scratch_folder() as folder, ExitStack() as stack:
        runner = Runner(Workshop(folder, rules, args.beside), _say)
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if args.as_child:
            Thread(target=_end_with_input, daemon=True).start()
        for _ in range(args.jobs - 1):
            _start_child(stack, args.server, rules, token)
        if sys.platform == "linux":  # Elsewhere the workshop has refused to open.
            os.nice(_NICENESS)  # Clocks do not charge a bot for waiting for a core.
        # A daemon's runner lacks a game only after `reload`, and the next one will have it.
        runner.serve(args.server, token, until=lambda: bool(args.beside and runner.declined))
    return 0


def _leave_a_core_free() -> None:
    """For the server. At any priority, a bot keeps its core until the kernel's next tick."""
    if sys.platform == "linux":
        first, *others = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, others or [first])


def _start_child(stack: ExitStack, server: str, rules: list[str], token: str) -> None:
    command = [sys.executable, "-P", "-m", "gamelobby", "runner", "--as-child", "--server", server]
    command += (f"--rules={file}" for file in rules)
    child = stack.enter_context(Popen(command, stdin=PIPE, text=True))
    print(token, file=child.stdin, flush=True)


def _end_with_input() -> None:
    while os.read(0, 1024):
        pass
    os.kill(os.getpid(), signal.SIGTERM)


def _say(line: str) -> None:
    print(harmless(line), file=sys.stderr, flush=True)
