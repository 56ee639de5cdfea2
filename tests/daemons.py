"""Real daemons in their own processes, on loopback ports that the system picks."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest

BIN = Path(sys.executable).parent
ROOT = Path(__file__).parent.parent
SAMPLES = str(ROOT / "tests" / "samples.py")
EXAMPLES = ROOT / "docs" / "examples"
PATIENCE = int(os.environ.get("GAMELOBBY_PATIENCE", 60))
"""Seconds after which a wait for another process is a failure. No test depends on its size."""


def eventually(condition):
    """Poll for something that another process does."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def need(program):
    return shutil.which(program) or pytest.skip(f"{program} is not installed")


def run(*command, **options):
    program = BIN / command[0] if (BIN / command[0]).exists() else need(command[0])
    options = {"capture_output": True, "text": True, "timeout": 5 * PATIENCE} | options
    return subprocess.run([program, *map(str, command[1:])], **options)


def refusal(folder, *flags, runner=("twistd", "-n")):
    """The one line with which the daemon declines to start."""
    done = run(*runner, "gamelobby", "--listen", 0, "--web", "off", *flags, cwd=folder)
    assert done.returncode != 0
    (line,) = (done.stdout + done.stderr).splitlines()
    assert not (folder / "twistd.pid").exists()
    return line


class Daemons(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder

    def start(self, *flags, **options):
        daemon = Daemon(self, flags, **options)
        daemon.start()
        return daemon

    def spawn(self, *command, **options):
        process = self.enter_context(subprocess.Popen(command, cwd=self.folder, **options))
        self.callback(process.kill)
        return process


class Daemon:
    def __init__(self, owner, flags, runner=(BIN / "twistd", "-n", "--pidfile="), **options):
        self._owner, self._flags, self._runner, self._options = owner, flags, runner, options
        self._log = owner.folder / f"daemon-{id(self)}.log"
        self.port = self._web_port = 0

    @property
    def log(self):
        return self._log.read_text()

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    @property
    def web(self):
        return re.search(r"web port is at (http://[\d.:]+)", self.log)[1]

    def start(self):
        """Start, or start again on the same ports and database."""
        flags = [
            "--listen",
            str(self.port),
            "--web",
            str(self._web_port),
            "--rules",
            SAMPLES,
            *self._flags,
        ]
        with self._log.open("w") as log:
            self.process = self._owner.spawn(
                *self._runner, "gamelobby", *flags, stdout=log, stderr=log, **self._options
            )
        eventually(lambda: "To play" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.port = int(re.search(r"Listening on 127.0.0.1:(\d+)", self.log)[1])
        if found := re.search(r"web port is at http://127.0.0.1:(\d+)", self.log):
            self._web_port = int(found[1])

    def stop(self):
        self.process.terminate()
        self.process.wait(PATIENCE)

    def kill(self):
        self.process.kill()
        self.process.wait(PATIENCE)

    def children(self):
        return run("pgrep", "-P", self.process.pid).stdout.split()

    def connect(self, *commands, port=None):
        wire = Wire(socket.create_connection(("127.0.0.1", port or self.port), PATIENCE))
        self._owner.callback(wire.close)
        wire.replies = [wire.ask(command) for command in ("mode json", *commands)]
        return wire


class Wire:
    """A bare socket that speaks the protocol, as a program in another language would."""

    def __init__(self, sock):
        self.socket, self._file = sock, sock.makefile("rb")
        self._events = []

    def send(self, *commands):
        self.socket.sendall("".join(f"{command}\n" for command in commands).encode())

    def ask(self, command):
        self.send(command)
        return self.next("ok", "error")

    def next(self, *types):
        """The earliest unread line of one of these types."""
        while not (found := next((e for e in self._events if e["type"] in types), None)):
            line = self._file.readline()
            if not line:
                raise EOFError
            if line.startswith(b"{"):
                self._events.append(json.loads(line))
        self._events.remove(found)
        return found

    def forget(self):
        self._events.clear()

    def close(self):
        self._file.close()
        self.socket.close()


def is_running(pid):
    try:
        os.kill(int(pid), 0)
    except ProcessLookupError:
        return False
    return not run("ps", "-o", "stat=", "-p", pid).stdout.startswith("Z")
