"""A bot that has a house bot play for it. See docs/grades.md.

A Python bot is watched as it runs, by `python.house_guard`. Any other is known by its files.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal

from gamelobby.common.files import MIB, Limit, Unreadable, read_bytes

from .failures import BotFailed
from .specs import Spec

HouseCode = Literal["allowed", "flagged", "refused"]
NAMED_IN_A_COMMAND = re.compile(r"\bhouse_move\b|\bhouse:(easy|medium|hard)\b")
_HOUSE_MODULE = re.compile(r"gamelobby\.(games\.\w+\.bot|rules\._search)\b")
_SCRIPT = Limit("a script", MIB)
_SHELL_COMMENT = re.compile(r"(?m)(?:^|\s)#.*")


class HouseCodeRefused(BotFailed):
    def __init__(self, way: str) -> None:
        super().__init__("crash", refusal_for(way))


def refusal_for(way: str) -> str:
    """It completes "the bot ..."."""
    return f"uses the house bot's code ({way}), which a graded run refuses"


def is_watched(spec: Spec) -> bool:
    """A house bot that has a folder was named by a submission's bot.txt."""
    return not spec.is_baseline and (spec.kind != "house" or spec.folder is not None)


@lru_cache(maxsize=1024)
def way_in_files(spec: Spec) -> str:
    """How a bot that no worker can watch reaches the house bot, if its files show that."""
    if spec.kind == "house":
        return f"house:{spec.words[0]}"
    if spec.kind == "python":
        return ""
    if found := NAMED_IN_A_COMMAND.search(" ".join(spec.words)):
        return found[0]
    for file in _scripts(spec.folder) if spec.folder else ():
        with suppress(Unreadable, SyntaxError, ValueError, RecursionError, MemoryError):
            for code in _without_comments(file):
                if found := NAMED_IN_A_COMMAND.search(code) or _HOUSE_MODULE.search(code):
                    return f"{found[0]} in {file.name}"
    return ""


def _scripts(folder: Path) -> list[Path]:
    files = (file for suffix in ("py", "sh") for file in folder.rglob(f"*.{suffix}"))
    # A build may leave a link or a pipe, which must not be followed or waited for.
    return sorted(file for file in files if not file.is_symlink() and file.is_file())


def _without_comments(file: Path) -> Iterator[str]:
    source = read_bytes(file, _SCRIPT)
    if file.suffix == ".sh":
        yield _SHELL_COMMENT.sub("", source.decode(errors="replace"))
    elif b"house" in source or b"gamelobby" in source:
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Attribute):
                yield node.attr
            elif isinstance(node, ast.Import | ast.ImportFrom):
                yield from (f"{getattr(node, 'module', '')}.{each.name}" for each in node.names)
