"""What twistd and twist call: the command line, and the service that it describes."""

import sys
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill
from typing import Any, NoReturn

from twisted.python import usage

from .daemon.service import Daemon
from .daemon.settings import FLAGS, Flag, SettingsError, settings_from
from .lobby.wording import did_you_mean, harmless
from .rules._discovery import LoadError
from .store.files import StoreError


class Options(usage.Options):
    """Read here, since twistd would answer a mistake with its own pages of usage."""

    def parseOptions(self, options: Sequence[str] | None = None) -> None:
        words = list(options or ())
        given: dict[str, Any] = {}
        try:
            while words:
                self._read_flag(words, given)
            self.settings = settings_from(given)
        except SettingsError as error:
            _fail(error)

    def __str__(self) -> str:
        lines = ["Usage: twistd [-n] gamelobby [FLAG]...", ""]
        for flag in FLAGS.values():
            lines.append(f"  --{flag.name} {flag.metavar or ''}".rstrip())
            lines.append(
                fill(describe(flag), 79, initial_indent=" " * 6, subsequent_indent=" " * 6)
            )
        return "\n".join(lines)

    def _read_flag(self, words: list[str], given: dict[str, Any]) -> None:
        word, equals, value = words.pop(0).partition("=")
        if word in ("--help", "-h"):
            print(self)
            sys.exit(0)
        flag = FLAGS.get(word[2:]) if word.startswith("--") else None
        if flag is None:
            guess = did_you_mean(word, [f"--{name}" for name in FLAGS])
            if word in ("-n", "--nodaemon", "--pidfile", "--logfile"):
                guess = " It is twistd's own, so it goes before the word gamelobby."
            raise SettingsError(f"there is no flag {word}.{guess or ' Try --help.'}")
        if flag.metavar is None:
            if equals:
                raise SettingsError(f"{word} takes no value")
            given[flag.name] = True
            return
        if not equals:
            if not words or words[0].startswith("--"):
                raise SettingsError(f"{word} needs a value: {word} {flag.metavar}")
            value = words.pop(0)
        if isinstance(flag.default, tuple):
            given[flag.name] = (*given.get(flag.name, ()), value)
        elif isinstance(flag.default, int):
            if not value.isdecimal():
                raise SettingsError(f"{word} must be a whole number, not {value!r}")
            given[flag.name] = int(value)
        else:
            given[flag.name] = value


def describe(flag: Flag) -> str:
    many = isinstance(flag.default, tuple)
    default = ", ".join(flag.default) if many else flag.default
    return flag.help + (" Can be repeated." * many) + (f" Default: {default}" if default else "")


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
