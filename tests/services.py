"""A real PostgreSQL and a real Redis, on loopback ports of their own."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import pytest

from tests.daemons import PATIENCE, eventually, need

psycopg = pytest.importorskip("psycopg")
redis = pytest.importorskip("redis")
_PORTS = count(10_000 + os.getpid() % 200 * 100, 4)


def free_ports(count):
    """The first of so many in a row. They are below those that the system hands out by itself."""
    for first in _PORTS:
        with suppress(OSError), ExitStack() as probes:
            for port in range(first, first + count):
                probes.enter_context(socket.create_server(("127.0.0.1", port)))
            return first
    raise OSError("there are no free ports")


def free_port():
    return free_ports(1)


class Service:
    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, **self.options)
        eventually(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, (self.folder / "log").read_text()

    def stop(self):
        self.process.send_signal(self.sudden_end)
        self.process.wait(PATIENCE)

    def close(self):
        self.stop()
        shutil.rmtree(self.folder)


class Postgres(Service):
    sudden_end = signal.SIGQUIT

    def __init__(self, *flags):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        programs = Path(debian[-1] if debian else need("initdb")).parent
        self.folder, self.port, self._names = Path(tempfile.mkdtemp()), free_port(), count()
        self.options = {"cwd": self.folder}
        if os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(self.folder, "postgres")
            self.options["user"] = "postgres"
        making = [programs / "initdb", "data", "-U", "test", "-A", "trust", "-E", "UTF8", "-N"]
        subprocess.run(making, check=True, capture_output=True, **self.options)
        self.command = [programs / "postgres", "-D", "data", "-k", "", "-h", "127.0.0.1"]
        self.command += ["-p", str(self.port), *flags]
        self.start()

    def url(self, name="postgres"):
        return f"postgresql://test:hunter2@127.0.0.1:{self.port}/{name}"

    def answers(self):
        try:
            return bool(sql(self.url(), "SELECT 1"))
        except psycopg.OperationalError:
            return False

    def new_database(self):
        name = f"lobby{next(self._names)}"
        sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Service):
    sudden_end = signal.SIGKILL

    def __init__(self, *flags):
        self.folder, self.port = Path(tempfile.mkdtemp()), free_port()
        self.options, self.url = {"cwd": self.folder}, f"redis://127.0.0.1:{self.port}"
        self.command = [need("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self.command += ["--save", "", *flags]
        self.start()

    def ask(self, *command):
        with redis.Redis.from_url(self.url) as client:
            return client.execute_command(*command)

    def answers(self):
        try:
            return self.ask("PING")
        except redis.RedisError:
            return False


def sql(url, statement):
    with psycopg.connect(url, autocommit=True, options="-c search_path=gamelobby") as db:
        cursor = db.execute(statement)
        return cursor.fetchall() if cursor.description else None
