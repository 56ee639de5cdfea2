"""A course in a `World`, with a runner that speaks the protocol but runs no bot.

A bot here is a file with a number in it, and the higher number wins. Other files fail their trial.
"""

import json
from base64 import b64decode, b64encode
from io import BytesIO
from zipfile import ZipFile

HOUSE = {"easy": 10, "medium": 50, "hard": 90}
_WINS = {0: "1212121", 1: "12121232"}
DAY = 86_400


def upload(client, data):
    for start in range(0, len(data), 2700):
        client.ok(f"upload {b64encode(data[start : start + 2700]).decode()}")


def attach(client, files):
    """`files` is a bot's strength, or else bytes by name."""
    client.ok("upload")
    for name, data in (files if isinstance(files, dict) else {"bot.py": b"%d" % files}).items():
        upload(client, data)
        client.ok(f"attach {name}")


def fetched(client, what):
    """The files of a zip, by name."""
    parts = [client.ok(f"fetch {what}")]
    parts += (client.ok(f"fetch {what} part={n + 1}") for n in range(1, parts[0]["parts"]))
    with ZipFile(BytesIO(b"".join(b64decode(part["data"]) for part in parts))) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


class ScriptedRunner:
    def __init__(self, world, token):
        self.client, self.jobs = world.connect(), []
        self.client.ok(f"resume {token}")

    def lease(self):
        self.client.world.wait(0)
        return self.client.ok("lease")["job"]

    def send(self, job, delivery=None):
        upload(self.client, json.dumps(delivery or self.play(job)).encode())
        return self.client.send(f"deliver {job['lease']}")[0]

    def work(self, most=10_000):
        """Until there is nothing to play. The result is the jobs that it did."""
        done = []
        while len(done) < most and (job := self.lease() or self.lease()):
            assert (reply := self.send(job))["type"] == "ok", reply
            done.append(job)
        return done

    def play(self, job):
        strengths = [self._strength(bot) for bot in job["bots"]]
        if None in strengths:
            return {"games": [], "failure": "raised SyntaxError", "detail": "line 1\x1b[2J"}
        names = [bot["name"] for bot in job["bots"]]
        return {"games": [_game(job, names, first, strengths) for first in job["firsts"]]}

    def _strength(self, bot):
        if bot["house"]:
            return HOUSE[bot["house"]]
        text = fetched(self.client, bot["version"]).get("bot.py", b"")
        return int(text) if text.isdigit() else None


def _game(job, names, first, strengths):
    winner = int(strengths[first] < strengths[1 - first])
    moves = enumerate(_WINS[winner])
    by_seat = names[first], names[1 - first]
    return {
        "options": {},
        "seed": job["seed"],
        "ms": 5,
        "plies": [[ply % 2, move, None, [], None, False, None] for ply, move in moves],
        "result": {"winner": winner, "reason": "rules", "detail": "four in a line"},
        "outputs": [
            {"seat": seat, "turns": [{"ply": seat, "ms": 3, "output": f"secret of {name}\n"}]}
            for seat, name in enumerate(by_seat)
        ],
    }


class School:
    def __init__(self, world, terms="ladder", students=("ann", "bob", "cy")):
        """Its tournament is 1 in a new world."""
        self.world, self.teacher = world, world.register("teach", operator=True)
        self.students = {name: world.register(name) for name in students}
        format_, *options = terms.split()
        usual = dict(each.split("=") for each in ["ladder_games=8", "baseline_games=4", *options])
        spelled = " ".join(f"{name}={value}" for name, value in usual.items())
        opened = self.teacher.ok(f"organise {format_} connect4 hosted=yes {spelled}")
        self.id = opened["info"]["tournament"]
        self.token = self.teacher.ok("runner lab")["token"]
        self.runner = ScriptedRunner(world, self.token)

    def __getitem__(self, name):
        return self.students[name]

    def submit(self, name, files, *, by_teacher=""):
        """The reply, which may be a refusal."""
        attach(client := self.teacher if by_teacher else self[name], files)
        return client.send(f"submit {self.id} {f'{name} {by_teacher}' if by_teacher else ''}")[0]

    def submit_all(self, **strengths):
        for name, strength in strengths.items():
            assert (reply := self.submit(name, strength))["type"] == "ok", reply

    def restart(self, downtime=0):
        self.world.restart(downtime)
        self.teacher = self.world.resume(self.teacher)
        self.students = {name: self.world.resume(old) for name, old in self.students.items()}
        self.runner = ScriptedRunner(self.world, self.token)

    def pass_days(self, days):
        self.restart(days * DAY)

    def versions(self, name):
        return self[name].ok(f"versions {self.id}")["versions"]

    def standings(self):
        return self.teacher.ok(f"standings {self.id}")

    def order(self):
        return [row["name"] for row in self.standings()["standings"]]

    def results(self):
        pages = self.teacher.ok(f"results {self.id}")["pages"]
        asked = (self.teacher.ok(f"results {self.id} page={n + 1}") for n in range(pages))
        return [result for page in asked for result in page["results"]]

    def grades(self):
        self.teacher.ok(f"grades {self.id}")
        return fetched(self.teacher, "grades")
