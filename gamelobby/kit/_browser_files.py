"""Whether a game's board.js loads. Node.js stands in for the browser, where it is installed."""

import json
import shutil
import subprocess
import tempfile
from importlib.resources import files
from pathlib import Path
from typing import Any

from gamelobby.common.text import harmless
from gamelobby.rules import Game

from ._fault import Fault

_SECONDS = 10


def check_browser_files(game: Game[Any]) -> str | None:
    """A note, if there is something that could not be checked. Raises Fault."""
    if (folder := game.browser_files) is None:
        return None
    if not folder.is_dir():
        raise Fault("browser", f"browser_files is {folder}, which is not a folder")
    scripts = {file.name: file for file in folder.iterdir() if file.name.endswith(".js")}
    if "board.js" not in scripts:
        return f"browser_files has {min(scripts)}, but no board.js." if scripts else None
    if (node := shutil.which("node")) is None:
        return "board.js was not checked, since Node.js is not installed. Look at it: try --web"
    with tempfile.TemporaryDirectory() as copy:
        for name, script in scripts.items():
            Path(copy, name).write_bytes(script.read_bytes())
        loader = (files(__package__) / "load-board.js").read_text("utf-8")
        command = [node, "--no-warnings", "--experimental-vm-modules", "--input-type=module", "-"]
        try:
            done = subprocess.run(
                command, input=loader.encode(), cwd=copy, capture_output=True, timeout=_SECONDS
            )
            problem = json.loads(done.stdout)
        except subprocess.TimeoutExpired:
            problem = f"it is still running after {_SECONDS} seconds"
        except ValueError:
            return "board.js was not checked, since this Node.js is too old or does not run."
        if isinstance(problem, dict):  # Only this way does Node.js tell the line.
            problem = _syntax_error(node, Path(copy, problem["file"])) or problem["message"]
    if problem:
        raise Fault("browser", harmless(f"board.js does not load: {problem}"))
    return None


def _syntax_error(node: str, script: Path) -> str | None:
    command = [node, "--input-type=module", "--check"]
    done = subprocess.run(command, input=script.read_bytes(), capture_output=True, timeout=_SECONDS)
    lines = done.stderr.decode(errors="replace").splitlines()
    cause = next((line for line in lines if line.startswith("SyntaxError")), None)
    return cause and f"{script.name}, line {lines[0].rpartition(':')[2]}: {cause}"
