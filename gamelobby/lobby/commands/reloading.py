"""Changing a game's rules under a running server."""

from gamelobby.catalog.reloading import reload as reload_files
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.replies import Ok

from .calls import Call
from .registry import OPERATING, command

_AFTERWARDS = (
    "New matches use the highest version, and live ones keep their own. To replay older matches "
    "after a restart, give --rules a copy of the old file too."
)


@command("reload", OPERATING, repeatable=True)
def reload(call: Call) -> Ok:
    """Read the --rules files again, and offer each game that has a new version there."""
    catalog = call.menu.games.catalog
    if catalog is None or not catalog.files:
        return Ok(message="Nothing is reloaded, since this server has no --rules file.")
    before = len(catalog.games.every_version())
    told = harmless(" ".join(reload_files(catalog)))
    if len(catalog.games.every_version()) > before:
        call.log_action("reload", told)
        return Ok(message=f"{told} {_AFTERWARDS}")
    if told:
        raise Refused("game_failed", told, "reload", advice="Mend the file, and reload again.")
    return Ok(message="No file has changed.")
