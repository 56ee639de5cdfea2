"""The one way from a bot's name to a bot that is ready to play."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from attrs import evolve

from gamelobby.catalog.discovery import LoadError
from gamelobby.common.text import harmless

from .drivers.kinds import driver_for, open_setting
from .failures import BotFailed
from .processes.child_processes import scratch_folder
from .processes.confinement import NO_SANDBOX, Sandbox
from .python.neighbours import files_of, home_of
from .specs import ENGINES, Spec, checked_spec, doubt_about, exists
from .submissions import as_load_error, bot_in, copy_files


@contextmanager
def open_spec(
    text: str, game: str, rules: Iterable[str] = (), sandbox: Sandbox | None = None
) -> Iterator[Spec]:
    """Any copy that the bot runs in lasts as long as the block. Raises LoadError and RunStopped."""
    spec, sandbox = checked_spec(text, game), sandbox or NO_SANDBOX
    if doubt := doubt_about(spec):
        print(harmless(f"gamelobby: {doubt}"), file=sys.stderr)
    with ExitStack() as stack:
        if spec.kind == "submission":
            spec = _installed(spec, game, stack.enter_context(scratch_folder()) / "bot", sandbox)
        elif spec.kind != "house" and sandbox:
            spec = _confined(spec, stack.enter_context(scratch_folder()) / "bot", sandbox)
        elif spec.kind == "python" and (home := home_of(Path(spec.words[0]))):
            spec = evolve(spec, words=(f"./{Path(spec.words[0]).name}",), folder=home)
        if spec.parameters or spec.kind in ENGINES:
            _try_to_start(spec, game, rules)
        yield spec


def _installed(named: Spec, game: str, copy: Path, sandbox: Sandbox) -> Spec:
    """The parameters in its name go over those in its bot.txt."""
    spec = bot_in(Path(named.words[0]), copy, game, sandbox)
    if spec.kind == "house" and (named.parameters or named.clock):
        raise LoadError(harmless(f"{named.text}: a house bot has no parameters, and no clock"))
    name = spec.name + "".join(f",{name}={value}" for name, value in named.parameters)
    return evolve(
        spec,
        name=f"{name},clock={named.clock}" if named.clock else name,
        parameters=tuple(dict(spec.parameters + named.parameters).items()),
        clock=named.clock,
        text=named.text,
    )


def _confined(spec: Spec, copy: Path, sandbox: Sandbox) -> Spec:
    """A sandbox shows a bot one folder, so it gets one with only the files that it names."""
    if spec.kind == "python":
        file = Path(spec.words[0])
        files = [(each.relative_to(file.parent), each) for each in files_of(file)]
        words: tuple[str, ...] = (f"./{file.name}",)
    else:
        own = {word: Path(word) for word in spec.words if _is_own_file(word)}
        places = {word: _place_in_copy(file) for word, file in own.items()}
        files = [(places[word], file) for word, file in own.items()]
        words = tuple(
            f"./{places[word].as_posix()}" if word in own else word for word in spec.words
        )
    with as_load_error(spec.text):
        copy_files(files, copy)
    return evolve(spec, words=words, folder=copy, sandbox=sandbox)


def _is_own_file(word: str) -> bool:
    """An installed program must stay where it is, beside its libraries."""
    is_installed = word.startswith(("/usr/", "/bin/", sys.prefix, sys.base_prefix))
    return not is_installed and exists(Path(), word) and Path(word).is_file()


def _place_in_copy(file: Path) -> Path:
    return Path(file.name) if file.anchor or ".." in file.parts else file


def _try_to_start(spec: Spec, game: str, rules: Iterable[str]) -> None:
    """Only the bot itself can tell which parameters it has."""
    with open_setting(game, rules) as setting:
        driver = driver_for(spec, setting)
        try:
            with as_load_error(spec.name):
                try:
                    setting.poller.run(driver.start())
                except BotFailed:
                    setting.poller.run(driver.check_machine())
                    raise
            setting.poller.run(driver.retire())
        finally:
            driver.stop()
