"""A hosted tournament of Connect Four, whose runner speaks the protocol but runs no bot."""

import json
from base64 import b64encode
from random import Random

from ..rig.connection import Connection, Event, issue_accounts
from .stage import Stage

_WINS = ("1212121", "12121232")
"""By the seat that wins."""
_UPLOAD_BYTES = 2700
_POINTS = "60 for 70% against easy; 40 for rank; -10% for each day late"


async def upload(sender: Connection, data: bytes) -> None:
    for start in range(0, len(data), _UPLOAD_BYTES):
        sender.send(f"upload {b64encode(data[start : start + _UPLOAD_BYTES]).decode()}")
    await sender.ask("ping")


class Classroom:
    """Its measured requests come in `mode`, and are listed with `remark` after their verbs."""

    number: int
    teacher: Connection
    runner: Connection

    def __init__(self, stage: Stage, mode: str, remark: str = "") -> None:
        self._stage, self._mode, self._remark = stage, mode, remark
        self._rng = Random(0)
        self._tokens: dict[str, str] = {}

    async def open(self, terms: str, students: int) -> None:
        """Every student but the first two has then handed in a bot."""
        operator = self._stage.operator
        opened = await operator.ask(f"organise {terms} hosted=yes")
        number = self.number = opened["info"]["tournament"]
        self._tokens = await issue_accounts(operator, [f"s{number}-{n}" for n in range(students)])
        self.teacher = await self._stage.appoint(f"teacher{number}", self._mode)
        await self._do(self.teacher, f"baseline {number} easy", f"points {number} {_POINTS}")
        await self._do(self.teacher, "runner lab", "runners")
        token = (await operator.ask("runner lab"))["token"]
        self.runner = await self._stage.connect(f"resume {token}", mode=self._mode)
        self._worker = await self._stage.connect(f"resume {token}")
        for name in list(self._tokens)[2:]:
            await upload(operator, b"# %s" % name.encode())
            await operator.ask("attach bot.py")
            await operator.ask(f"submit {number} {name}")

    async def hand_in(self, size: int) -> None:
        """The first two students do, as a team, and a runner tries their bot."""
        number, (first, second, *_) = self.number, self._tokens
        await self._do(self.teacher, f"team {number} pair{number} {first} {second}")
        student = self._student = await self._stage.connect(f"resume {self._tokens[first]}")
        await upload(student, self._rng.randbytes(size))
        await student.set_mode(self._mode)
        await self._do(student, "attach bot.py", f"submit {number}")
        job = (await self.runner.ask("lease"))["job"]
        await self._do(self.runner, f"renew {job['lease']}", f"fetch {job['bots'][0]['version']}")
        await self.runner.set_mode("json")
        await upload(self.runner, self._played(job))
        await self.runner.set_mode(self._mode)
        await self._do(self.runner, f"deliver {job['lease']}")

    async def play_all(self) -> None:
        async with self._stage.measuring(f"lease and deliver, every job{self._remark}", "json"):
            worker = self._worker
            # The fit of the ratings goes on in the background, and may ask for more games.
            while not (await self._stage.operator.ask(f"course {self.number}"))["is_settled"]:
                while job := (await worker.ask("lease"))["job"]:
                    await upload(worker, self._played(job))
                    await worker.ask(f"deliver {job['lease']}")

    async def look_and_appeal(self) -> None:
        number, student, teacher = self.number, self._student, self.teacher
        await self._do(self.runner, "lease")
        await self._do(student, f"course {number}", f"versions {number}", f"played {number}")
        for verb in ("standings", "results", "crosstable"):
            await self._do(student, f"{verb} {number}")
        match = (await student.ask(f"played {number} only=ranked"))["games"][0]["match"]
        await self._do(student, f"output {number} {match}", f"test {number} easy")
        await self._do(teacher, f"versions {number} *", f"rerun {number} {match}")
        job = (await self.runner.ask("lease"))["job"]
        await self._do(self.runner, f"giveup {job['lease']} no disk")
        await self._do(student, f"changes {number}", f"spar {number}")
        await student.ask("stand")

    async def close(self) -> None:
        number, teacher = self.number, self.teacher
        await self._do(teacher, f"extend {number} pair{number} 2099-01-01")
        await teacher.ask(f"extend {number} pair{number} off")
        await self._do(teacher, f"arrange {number} deadline=now")
        await self.play_all()
        await self._do(teacher, f"grades {number}", "fetch grades", f"copy {number}")
        await self._do(teacher, f"archive {number}")

    async def _do(self, sender: Connection, *lines: str) -> None:
        for line in lines:
            await self._stage.command(sender, line, line.split()[0] + self._remark)

    def _played(self, job: Event) -> bytes:
        """A later version tends to win."""
        games = []
        for first in job["firsts"]:
            bots = job["bots"][first], job["bots"][1 - first]
            is_second_later = bots[0]["version"] < bots[1]["version"]
            winner = int(is_second_later == (self._rng.random() < 0.8))
            plies = [
                [ply % 2, move, None, [], None, False, None]
                for ply, move in enumerate(_WINS[winner])
            ]
            result = {"winner": winner, "reason": "rules", "detail": "four in a line"}
            outputs = [{"seat": seat, "turns": [{"ply": seat, "ms": 3}]} for seat in (0, 1)]
            game = {"options": {}, "seed": job["seed"], "ms": 5, "plies": plies}
            games.append(game | {"result": result, "outputs": outputs})
        return json.dumps({"games": games}).encode()


async def take_course(
    stage: Stage, mode: str, terms: str, students: int, upload_bytes: int, remark: str = ""
) -> int:
    """From its opening to its archiving. The result is the tournament's number."""
    room = Classroom(stage, mode, remark)
    await room.open(f"ladder connect4 {terms}", students)
    await room.hand_in(upload_bytes)
    await room.play_all()
    await room.look_and_appeal()
    await room.close()
    return room.number
