"""What starts the workers of a run: a fork server, or on Windows a fresh Python for each."""

import sys

if sys.platform == "win32":
    from contextlib import AbstractContextManager
    from pathlib import Path

    from ..processes.child_processes import spawned
    from ..processes.confinement import Process
    from .wire import COMMAND, Load

    class WorkerLauncher:
        def __init__(self, game: Load, environment: dict[str, str]) -> None:
            self._environment = environment

        def worker(self, folder: Path | None, **streams: int) -> AbstractContextManager[Process]:
            return spawned(COMMAND, cwd=folder, env=self._environment, **streams)

        def close(self) -> None:
            """No process is shared."""

else:
    from .fork_server import ForkServer as WorkerLauncher

__all__ = ["WorkerLauncher"]
