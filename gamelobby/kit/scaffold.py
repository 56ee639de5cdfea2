"""A new game's folder, written from the files in `template`."""

import re
from importlib.resources import files
from pathlib import Path
from string import Template

from gamelobby.catalog.discovery import LoadError, discover

_FILES = {
    "game.py.txt": "$module.py",
    "test.py.txt": "test_$module.py",
    "pyproject.toml.txt": "pyproject.toml",
    "README.md.txt": "README.md",
}


def write_new_game(name: str) -> Path:
    """Make the folder `name`. The result is the game's file in it."""
    if not re.fullmatch(r"[a-z][a-z0-9]*([_-][a-z0-9]+)*", name) or len(name) > 40:
        raise LoadError(
            f"{name!r:.50} cannot name a game. Begin with a letter, and use up to 40 of a to z and "
            "0 to 9, with - or _ between words"
        )
    catalog = discover()
    if name in catalog.games and name not in catalog.classics:
        raise LoadError(f"there is already a game named {name}; choose another name")
    words = re.split("[_-]", name)
    # The endings keep a game such as "random" or "game" from hiding a module or a class.
    names = {
        "name": name,
        "module": "_".join([*words, "rules"]),
        "rules": "".join(map(str.capitalize, words)) + "Rules",
    }
    folder = Path(name)
    try:
        folder.mkdir()
        for source, target in _FILES.items():
            text = (files(__package__) / "template" / source).read_text("utf-8")
            path = folder / Template(target).substitute(names)
            path.write_text(Template(text).substitute(names), "utf-8")
    except FileExistsError:
        raise LoadError(f"{folder} exists already; choose another name, or remove it") from None
    except OSError as error:
        raise LoadError(f"{folder} cannot be written: {error.strerror}") from error
    return folder / f"{names['module']}.py"
