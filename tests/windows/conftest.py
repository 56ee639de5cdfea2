"""Windows' own Python, under Wine. install.sh installs it."""

import json
import os
import secrets
import subprocess
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from tests.daemons import EXAMPLES, PATIENCE, ROOT, Daemons, need

INSTALLED = ROOT / ".envs" / "windows"
PYTHON = INSTALLED / "python" / "python.exe"
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
_WINE = {
    "WINEPREFIX": str(Path.home() / ".cache" / "gamelobby-wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=",
    "PYTHONPATH": f"Z:{ROOT}",
    "LC_ALL": "C.UTF-8",
}
_NOT_PASSED_ON = ("PYTHON", "GAMELOBBY_TOKEN", "DISPLAY")


def _environment(**more):
    ours = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_PASSED_ON)}
    return ours | _WINE | more


class Windows:
    def __init__(self, daemons):
        self._daemons, self.folder = daemons, daemons.folder
        self._mark = secrets.token_hex(8)
        self._environment = _environment(STARTED_BY_TEST=self._mark)

    def write(self, name, text):
        (file := self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")

    def start_python(self, *words):
        command = "wine", PYTHON, *map(str, words)
        return self._daemons.spawn(*command, env=self._environment, encoding="utf-8", **PIPES)

    def start(self, *words):
        return self.start_python("-m", "gamelobby", *words)

    def run(self, *words, status=0, typed=""):
        """All that a gamelobby command prints."""
        return self.output_of(self.start(*words), status, typed)

    def json(self, *words):
        """Lines of progress may follow it."""
        return json.JSONDecoder().raw_decode(self.run(*words, "--json"))[0]

    def output_of(self, process, status=0, typed=""):
        output = "".join(process.communicate(typed, timeout=4 * PATIENCE))
        assert process.returncode == status, output
        return output

    def daemon(self, *flags):
        through_a_pipe = "bash", "-c", 'exec "$@" < <(:) > >(cat) 2>&1', "-"
        runner = *through_a_pipe, "wine", PYTHON, "-m", "twisted", "--log-format=text"
        return self._daemons.start(*flags, runner=runner, env=self._environment)

    def pythons(self):
        """The living processes of Windows' Python that descend from those started here."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                is_ours = process.environ().get("STARTED_BY_TEST") == self._mark
                if is_ours and process.name() == "python.exe":
                    found.append(process)
        return found


@pytest.fixture(scope="session")
def _wine():
    """Wine's services take seconds to start, and end soon after its last program."""
    if not (INSTALLED / "installed").exists():
        pytest.skip("Windows' Python is not installed: run tests/windows/install.sh")
    streams = PIPES | {"stderr": subprocess.DEVNULL}
    with subprocess.Popen([need("wine"), "cmd"], env=_environment(), **streams) as keeper:
        keeper.stdout.readline()
        yield
        keeper.kill()


@pytest.fixture
def windows(_wine, daemons):
    machine = Windows(daemons)
    machine.write("random_bot.py", (EXAMPLES / "random_bot.py").read_text())
    return machine


@pytest.fixture(scope="module")
def windows_server(_wine, tmp_path_factory):
    with Daemons(tmp_path_factory.mktemp("windows")) as daemons:
        yield Windows(daemons).daemon()
