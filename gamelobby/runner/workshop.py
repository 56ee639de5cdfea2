"""What a runner keeps from one job to the next: its sandboxes, and the bots that it has built."""

import shutil
from collections import OrderedDict
from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from attrs import evolve, frozen

from gamelobby.arena.match_spec import Conditions
from gamelobby.bots.failures import RunStopped
from gamelobby.bots.sandbox import BUBBLEWRAP, Sandbox, open_sandbox
from gamelobby.bots.specs import Spec, parse
from gamelobby.bots.submissions import Submission
from gamelobby.catalog.discovery import LoadError, discover
from gamelobby.contest.bot_limits import BotLimits
from gamelobby.contest.course_replies import BotInfo, Job
from gamelobby.rules import Game

_MOST_BUILDS, _MOST_BYTES = 500, 2 << 30


class GameMissing(LoadError):
    pass


@frozen
class _Build:
    spec: Spec
    folder: Path
    size: int


class Workshop:
    def __init__(self, folder: Path, rules: Sequence[str], secret: Sequence[Path]) -> None:
        """`secret` is what no bot may see. Raises LoadError, as where there is no sandbox."""
        self._folder, self._rules, self._secret = folder, tuple(rules), [folder, *secret]
        self._games = discover(rules).games
        self._sandboxes: dict[tuple[str, int, BotLimits], Sandbox] = {}
        self._conditions: dict[int, Conditions] = {}
        """By tournament, which keeps what has been learned of its openings."""
        self._builds: OrderedDict[tuple[int, int, BotLimits], _Build] = OrderedDict()
        self._numbers = count(1)
        open_sandbox(BUBBLEWRAP[0], self._games["connect4"], (), self._secret)

    def conditions(self, job: Job) -> Conditions:
        game, known = self._game(job), self._conditions.get(job.tournament)
        if known is None or known.game is not game:
            known = self._conditions[job.tournament] = Conditions(
                game=game,
                rules=self._rules,
                options=job.options,
                clock=job.clock,
                opening=job.opening,
                seed="",
                house_code="refused",
            )
        return evolve(known, seed=job.seed)

    def bot(self, job: Job, info: BotInfo, fetch: Callable[[int], bytes]) -> Spec:
        """Raises BotFailed if it cannot be built, and RunStopped."""
        if info.house:
            return evolve(parse(f"house:{info.house}"), name=info.name, is_baseline=True)
        key = info.version, self._game(job).version, job.limits
        if key not in self._builds:
            self._make_room()
            self._builds[key] = self._build(job, info, fetch(info.version))
        self._builds.move_to_end(key)
        return evolve(self._builds[key].spec, name=info.name, is_baseline=info.is_baseline)

    def _game(self, job: Job) -> Game[Any]:
        if game := self._games.at_version(job.game, job.version):
            return game
        raise GameMissing(
            f"this runner lacks version {job.version} of {job.game}. Install the game there, or "
            "give its file with --rules"
        )

    def _sandbox(self, job: Job) -> Sandbox:
        if (key := (job.game, job.version, job.limits)) not in self._sandboxes:
            self._sandboxes[key] = open_sandbox(
                BUBBLEWRAP[0], self._game(job), self._rules, self._secret, job.limits
            )
        return self._sandboxes[key]

    def _build(self, job: Job, info: BotInfo, data: bytes) -> _Build:
        if sha256(data).hexdigest() != info.sha256:
            raise RunStopped(f"the files of {info.name} have not arrived whole")
        folder = self._folder / str(next(self._numbers))
        try:
            folder.mkdir()
            (archive := folder / "bot.zip").write_bytes(data)
            spec = Submission("bot", archive).install(folder / "bot", job.game, self._sandbox(job))
            archive.unlink()
            size = sum(file.lstat().st_size for file in folder.rglob("*"))
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
        return _Build(spec, folder, size)

    def _make_room(self) -> None:
        """The latest build stays, since it may be the other bot of this job."""
        builds = self._builds
        while len(builds) > 1 and (
            len(builds) >= _MOST_BUILDS or sum(each.size for each in builds.values()) > _MOST_BYTES
        ):
            shutil.rmtree(builds.popitem(last=False)[1].folder, ignore_errors=True)
