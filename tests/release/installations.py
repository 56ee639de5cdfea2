"""An installed gamelobby, a release's or today's, driven from outside."""

import json
from pathlib import Path
from unittest.mock import patch
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from attrs import frozen

from tests.daemons import PATIENCE, Daemon, run

PROGRAMS = Path(__file__).parent / "programs"
PASSWORD = "correct horse"


@frozen
class Installation:
    bin: Path
    source: Path
    """The release's files."""

    @property
    def examples(self):
        return self.source / "docs" / "examples"

    def run(self, program, *words, **options):
        """What it prints. It must succeed."""
        done = run(self.bin / program, *words, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def make_operator(self, name, db):
        self.run("gamelobby", "operator", name, "--db", db, input=f"{PASSWORD}\n")

    def serve(self, daemons, *flags):
        daemon = Server(daemons, self, [*flags, *self.rules_flags()])
        daemon.start()
        return daemon

    def rules_flags(self):
        return [word for file in self.example_games() for word in ("--rules", file)]

    def example_games(self):
        return [file for file in self.examples.glob("*.py") if "(Game):" in file.read_text()]


class Server(Daemon):
    """It loads the release's sample games, since a release may be unable to load today's."""

    def __init__(self, daemons, installation, flags):
        super().__init__(daemons, flags, runner=(installation.bin / "twistd", "-n", "--pidfile="))
        self._samples = installation.source / "tests/samples.py"

    def start(self):
        with patch("tests.daemons.SAMPLES", self._samples):
            super().start()


def get(daemon, route, token=None):
    """The status, the media type, and the body, which is decoded if it is JSON."""
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        answer = urlopen(Request(daemon.web + route, headers=headers), timeout=PATIENCE)
    except HTTPError as error:
        answer = error
    with answer:
        kind, body = answer.headers.get_content_type(), answer.read().decode()
        return answer.status, kind, json.loads(body) if kind == "application/json" else body


def losses(old, new, path="", ignoring=()):
    """Where JSON data no longer has what it had. A later release may only add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield f"{path}/{key} is gone"
            elif key not in ignoring:
                yield from losses(old[key], new[key], f"{path}/{key}", ignoring)
    elif isinstance(old, list | tuple) and type(new) is type(old) and len(old) == len(new):
        for number, pair in enumerate(zip(old, new, strict=True)):
            yield from losses(*pair, f"{path}/{number}", ignoring)
    elif old != new:
        yield f"{path} was {old!r} and is {new!r}"
