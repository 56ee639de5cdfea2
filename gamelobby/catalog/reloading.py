"""Reading a running server's rules files again. Only a new version of a game is taken."""

from pathlib import Path

from . import sources
from .discovery import Catalog, LoadError, add_file


def reload(catalog: Catalog) -> list[str]:
    """What came of it, in sentences. A file that fails changes nothing, and holds up no other."""
    told = []
    for file in catalog.files:
        try:
            told += _reload_file(catalog, file)
        except LoadError as error:
            told.append(f"Not loaded: {str(error).removesuffix('.')}.")
    catalog.code.sources = sources.pinned()
    return told


def _reload_file(catalog: Catalog, file: Path) -> list[str]:
    fresh = Catalog()
    with sources.reading_afresh() as reading:
        add_file(fresh, file)
        games = fresh.games.every_version()
        new = [game for game in games if not catalog.games.at_version(game.name, game.version)]
        if built_in := catalog.classics & fresh.games.keys():
            raise LoadError(f"{file}: it takes a restart to replace the built-in {min(built_in)}")
        if not new and reading.has_changes():
            raise LoadError(f"{file} has changed, but has no new version. Raise its version")
        if not all(isinstance(each.version, int) for each in new):
            raise LoadError(f"{file}: a version must be a whole number")
        for game in new:
            catalog.add(game, fresh.code.games[game.name][str(game.version)])
        reading.is_kept = bool(new)
    return [f"{game.name} now has version {game.version}." for game in new]
