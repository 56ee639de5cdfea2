"""Replaying matches in a fresh process, where sets of strings come out in another order.

That is what a restart of the server does, and no test within one process can show it.
"""

import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from hashlib import sha256
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec.json import decode, encode

from gamelobby.catalog.discovery import discover, load_file
from gamelobby.match.playthrough import Playthrough
from gamelobby.rules import Game

Script = tuple[Mapping[str, object], int, Sequence[str]]
"""The options, the seed and the moves of a match."""


class NotImportable(Exception):
    pass


def first_difference(
    game: Game[Any], scripts: Sequence[Script], seconds: float | None
) -> Script | None:
    """The shortest beginning of a script after which another process shows something else.

    Raises NotImportable, or TimeoutExpired if either process takes longer than `seconds`.
    """
    here = [list(_digests(game, script)) for script in scripts]
    found = [
        (options, seed, moves[:ply])
        for hash_seed in ("1", "2")
        for (options, seed, moves), ours, theirs in zip(
            scripts, here, _digests_elsewhere(game, scripts, hash_seed, seconds), strict=True
        )
        for ply in range(len(ours))
        if ours[ply : ply + 1] != theirs[ply : ply + 1]
    ]
    return min(found, key=lambda script: len(script[2]), default=None)


def _digests(game: Game[Any], script: Script) -> Iterator[str]:
    options, seed, moves = script
    match = Playthrough(game, options, seed)
    for move in (None, *moves):
        try:
            played = [] if move is None else match.play(move)
        except ValueError:
            return  # The move is not legal in this process.
        shown = [played, match.outcome, *((match.view(s), sorted(match.legal(s))) for s in (0, 1))]
        yield sha256(encode(shown, order="sorted")).hexdigest()[:16]


def _digests_elsewhere(
    game: Game[Any], scripts: Sequence[Script], hash_seed: str, seconds: float | None
) -> Any:
    rules = type(game)
    file = getattr(sys.modules.get(rules.__module__), "__file__", None)
    done = subprocess.run(
        [sys.executable, "-P", "-c", f"from {__name__} import _main; _main()"],
        input=encode([sys.path, game.name, rules.__module__, file, rules.__qualname__, scripts]),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
        check=False,
        timeout=seconds,
    )
    if done.returncode:
        raise NotImportable(done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    return decode(done.stdout.splitlines()[-1])


def _main() -> None:
    sys.path[:], *whereabouts, scripts = decode(sys.stdin.buffer.read())
    game = _load(*whereabouts)
    print("\n" + encode([list(_digests(game, script)) for script in scripts]).decode())


def _load(name: str, module: str, file: str, qualified: str) -> Any:
    if ":" in name and name.partition(":")[0] in (games := discover().games).families:
        return games[name]  # A family's class is made on demand, and is in no module.
    is_file = module.startswith("_gamelobby_file_")
    rules: Any = reduce(
        getattr, qualified.split("."), load_file(Path(file)) if is_file else import_module(module)
    )
    return rules()
