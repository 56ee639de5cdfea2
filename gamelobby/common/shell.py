"""Commands as users type them, which on Windows is not as elsewhere.

There a backslash is part of a path, only double quotes suit both of its shells, and a program's
name may leave out its `.exe`.
"""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable
from pathlib import Path

_WINDOWS_WORD = re.compile(r"""'([^']*)'(?!\S)|((?:"[^"]*"|[^\s"])+)|(")""")
_WINDOWS_PLAIN = re.compile(r"[\w+=:./\\-]+")
_WINDOWS_ENDINGS = (".exe", ".com", ".bat", ".cmd")


def split_words(command: str) -> list[str]:
    """Raises ValueError."""
    if sys.platform != "win32":
        return shlex.split(command)
    if os.path.isfile(command):  # noqa: PTH113  As C:\Program Files\engine.exe, with no quotes.
        return [command]
    words = _WINDOWS_WORD.findall(command)
    if any(stray_quote for _, _, stray_quote in words):
        raise ValueError("No closing quotation")
    return [in_single_quotes or word.replace('"', "") for in_single_quotes, word, _ in words]


def join_words(words: Iterable[str]) -> str:
    """A command for the user to type."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(map(_quoted_for_windows, words))


def program_path(program: str, folder: Path | None = None) -> str | None:
    """The file that a command's first word runs, from `folder`. None if it runs none."""
    is_path = bool(os.path.dirname(program))  # noqa: PTH120  A Path would drop "./".
    beside = os.path.join(folder or os.curdir, program)  # noqa: PTH118
    if sys.platform != "win32":
        return shutil.which(beside if is_path else program)
    endings = ("",) if program.lower().endswith(_WINDOWS_ENDINGS) else _WINDOWS_ENDINGS
    for file in (beside + ending for ending in endings):
        if os.path.isfile(file):  # noqa: PTH113  A Path raises on a name that is too long.
            return str(Path(file).absolute())
    if is_path:
        return None
    found = next(filter(None, (shutil.which(program + ending) for ending in endings)), None)
    # Without a Python from Microsoft's store, the one in WindowsApps only opens that store.
    if program in ("python", "python3") and (found is None or "WindowsApps" in found):
        return sys.executable
    return str(Path(found).absolute()) if found else _shell_of_git(program)


def _shell_of_git(program: str) -> str | None:
    """Git for Windows brings a shell, but puts only git itself on the PATH."""
    git = shutil.which("git") if program in ("sh", "bash") else None
    return git and shutil.which(str(Path(git).parent.parent / "bin" / f"{program}.exe"))


def _quoted_for_windows(word: str) -> str:
    if _WINDOWS_PLAIN.fullmatch(word):
        return word
    # Only before a quote does a backslash escape anything.
    return '"' + re.sub(r'(\\*)("|$)', lambda m: 2 * m[1] + 2 * m[2], word) + '"'
