"""What twistd and twist call: the command line, and the service that it describes."""

import sys
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import Any, NoReturn

from twisted.python import usage

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.console import prepare_streams
from gamelobby.common.text import did_you_mean, harmless

from .daemon.config import read_config
from .daemon.service import Daemon
from .daemon.settings import FLAGS, SettingsError, settings_from
from .store.files import StoreError
from .store.names import shown


class Options(usage.Options):
    """Read here, since twistd would answer a mistake with its own pages of usage."""

    def parseOptions(self, options: Sequence[str] | None = None) -> None:
        prepare_streams()
        words = list(options or ())
        given: dict[str, Any] = {}
        try:
            while words:
                self._read_flag(words, given)
            from_file = read_config(Path(given["config"])) if "config" in given else {}
            self.settings = settings_from(from_file | given)
        except SettingsError as error:
            _fail(error)

    def __str__(self) -> str:
        lines = ["Usage: twistd [-n] gamelobby [FLAG]...", ""]
        for flag in FLAGS.values():
            lines.append(f"  --{flag.name} {flag.metavar or ''}".rstrip())
            lines.append(
                fill(flag.describe(), 79, initial_indent=" " * 6, subsequent_indent=" " * 6)
            )
        return "\n".join(lines)

    def _read_flag(self, words: list[str], given: dict[str, Any]) -> None:
        word, equals, value = words.pop(0).partition("=")
        if word in ("--help", "-h"):
            print(self)
            sys.exit(0)
        flag = FLAGS.get(word[2:]) if word.startswith("--") else None
        if flag is None:
            given_word = shown(word + equals + value) if "://" in word else word
            guess = did_you_mean(word, [f"--{name}" for name in FLAGS])
            if word in ("-n", "--nodaemon", "--pidfile", "--logfile"):
                guess = " It is twistd's own, so it goes before the word gamelobby."
            raise SettingsError(f"there is no flag {given_word}.{guess or ' Try --help.'}")
        if flag.metavar is None:
            if equals:
                raise SettingsError(f"{word} takes no value")
            given[flag.name] = True
            return
        if not equals:
            if not words or words[0].startswith("--"):
                raise SettingsError(f"{word} needs a value: {word} {flag.metavar}")
            value = words.pop(0)
        checked = flag.value(value, word)
        given[flag.name] = (*given.get(flag.name, ()), checked) if flag.is_repeatable else checked


def makeService(options: Options) -> Daemon:
    from twisted.internet import reactor  # Not before twistd has chosen one.

    # twistd moves to its --rundir only later.
    twistd: dict[str, str] = options.parent or {}
    folder = Path(twistd.get("rundir", "."))
    try:
        return Daemon(reactor, options.settings, folder)
    except (SettingsError, LoadError, StoreError) as error:
        _fail(error)


def _fail(error: Exception) -> NoReturn:
    sys.exit(f"gamelobby: {harmless(str(error))}")
