"""Every command in both modes, and every route. A scenario takes this tour of its large server."""

from base64 import b64encode

from gamelobby.store.sqlite import archive

from ..rig.connection import Connection, until
from ..rig.daemon import PASSWORD
from . import coverage
from .classroom import take_course
from .stage import MODES, Stage

_WEBSOCKET_HANDSHAKE = {
    "connection": "upgrade",
    "upgrade": "websocket",
    "sec-websocket-key": "A" * 22 + "==",
    "sec-websocket-version": "13",
}
_CLASS_LIST = b64encode(b"name,class\nfay,7b\n").decode()
_SMALL_COURSE = "ladder_games=2 baseline_games=2"
_UNROUTED_ADDRESS = "192.0.2.1"
"""It is only named, in a PROXY header."""


async def take_tour(stage: Stage) -> None:
    first = len(stage.findings.stalls)
    for mode in MODES:
        tour = _Tour(stage, mode)
        await tour.commands()
    await tour.routes()
    missed = coverage.unmeasured(await coverage.offered(stage), stage.findings.stalls[first:])
    if missed:
        stage.findings.faults.append(f"The tour has no case for: {', '.join(missed)}.")


class _Tour:
    """Ann and Bob play, Cy is a guest who looks on, and the chief is an operator."""

    ann: Connection
    bob: Connection
    cy: Connection
    chief: Connection

    def __init__(self, stage: Stage, mode: str) -> None:
        self._stage, self._mode = stage, mode
        self._ann, self._bob, self._cy = (f"{name}-{mode}" for name in ("ann", "bob", "cy"))

    async def commands(self) -> None:
        await self._entering()
        await self._browsing()
        await self._at_a_table()
        await self._rated_match()
        await self._chatting()
        await self._club_life()
        await self._organising()
        await take_course(self._stage, self._mode, _SMALL_COURSE, students=3, upload_bytes=100)
        await self._policing()

    async def routes(self) -> None:
        """After `commands`, which leave something for each route to show."""
        route = self._stage.route
        for path in ("/", "/healthz", "/metrics", "/api/server", "/api/tournaments"):
            await route(path)
        await route("/static/app.js", "/static")
        await route("/starters/java-bot.zip", "/starters")
        await route("/games/isles/board.js", "/games")
        await route("/ws", headers=_WEBSOCKET_HANDSHAKE)
        await route("/api/me", headers={"authorization": f"Bearer {self._token}"})
        for tail in ("", "/positions", "/record"):
            await route(f"/api/matches/{self._rated}{tail}", f"/api/matches/ID{tail}")
        moves = "&".join(f"move={column}" for column in "17172662")  # No live match stands there.
        variation = f"/api/matches/{self._rated}/variation?{moves}&bot=hard"
        await route(variation, "/api/matches/ID/variation")
        await route("/api/tables/1/last", "/api/tables/ID/last")
        for tail in ("standings", "results", "crosstable"):
            await route(f"/api/tournaments/{self._contest}/{tail}", f"/api/tournaments/ID/{tail}")
        await route("/api/games/isles/rules", "/api/games/GAME/rules")
        await route("/api/leaderboards/connect4", "/api/leaderboards/GAME")
        player = f"/api/players/{self._ann}"
        await route(player, "/api/players/NAME")
        await route(f"{player}/matches", "/api/players/NAME/matches")
        await route(f"{player}/history/connect4", "/api/players/NAME/history/GAME")
        await route(f"{player}/versus/{self._bob}", "/api/players/NAME/versus/NAME")

    async def _do(self, sender: Connection, *lines: str) -> None:
        for line in lines:
            await self._stage.command(sender, line)

    async def _connect(self, *commands: str, proxied_for: str = "") -> Connection:
        return await self._stage.connect(*commands, mode=self._mode, proxied_for=proxied_for)

    async def _entering(self) -> None:
        first_visit = await self._connect()
        await self._do(first_visit, "knock", f"register {self._ann} {PASSWORD}")
        await self._do(first_visit, f"password {PASSWORD}", "token old", "tokens", "revoke old")
        self._token = (await first_visit.ask("token bot"))["token"]
        await self._do(first_visit, "logout", f"login {self._ann} {PASSWORD}", "quit")
        self.ann, self.cy = await self._connect(), await self._connect()
        await self._do(self.ann, f"resume {self._token}")
        await self._do(self.cy, f"login {self._cy}")
        self.bob = await self._connect(f"register {self._bob} {PASSWORD}")
        self.chief = await self._stage.appoint(f"chief-{self._mode}", self._mode)

    async def _browsing(self) -> None:
        await self._do(self.cy, f"mode {self._mode}", "colour off", "views on", "help", "games")
        await self._do(self.cy, "help isles", "who", "tables", "tables connect4", "follow")
        await self._do(self.cy, "unfollow", "play gomoku", "unplay", "ping")

    async def _at_a_table(self) -> None:
        ann, bob, cy = self.ann, self.bob, self.cy
        await self._do(ann, "create connect4 private=yes absence=1s", "link", f"invite {self._bob}")
        link = await ann.ask("link")
        table = link["table"]
        await self._do(cy, f"unlock {table} {link['key']}", f"watch {table}")
        await self._do(bob, f"sit {table}", "ready", "unready", "ready")
        await self._do(ann, "ready", "move 4", "look", "moves", "say hello", "takeback")
        await self._do(bob, "accept", "draw")
        await self._do(ann, "decline")
        await self._do(self.chief, f"abort {(await ann.ask('look'))['match']}")
        await self._do(cy, "unwatch")
        await ann.ask("ready")
        await bob.ask("ready")
        await self._claim_from_bob()
        await self._do(ann, "stand", "play go")
        await self._do(self.bob, "play go")
        await self._count_in_go()
        await self._do(ann, "resign", "stand", "play connect4 bot=easy", "resign")

    async def _count_in_go(self) -> None:
        seats = {(await each.ask("look"))["seat"]: each for each in (self.ann, self.bob)}
        for ply, move in enumerate(["e5", "pass", "pass"]):
            await self._do(seats[ply % 2], f"move {move}")
        await self._do(seats[1], "move dead e5", "undo")

    async def _claim_from_bob(self) -> None:
        statuses: list[str | None] = []
        self.ann.on_event = lambda event: statuses.append(event.get("status"))
        await self.ann.set_mode("json")
        self.bob.close()
        await until(lambda: "overdue" in statuses, "Bob to be overdue")
        await self.ann.set_mode(self._mode)
        await self._do(self.ann, "claim")
        self.bob = await self._connect(f"login {self._bob} {PASSWORD}")

    async def _rated_match(self) -> None:
        await self._do(self.ann, f"challenge {self._bob} connect4 rated=yes")
        await self._do(self.bob, f"accept {self._ann}", "resign")
        self._rated = (await self.ann.ask("look"))["match"]
        await self._do(self.ann, f"export {self._rated}", "leaderboard connect4", "ratings")
        await self._do(self.ann, "history connect4", f"versus {self._bob}")
        await self._do(self.ann, "play connect4 rated=yes")
        await self._do(self.bob, "play connect4 rated=yes", "resign")

    async def _chatting(self) -> None:
        await self._do(self.ann, "shout hello", f"tell {self._bob} hello")
        await self._do(self.ann, f"ignore {self._bob}", f"unignore {self._bob}")
        await self._do(self.ann, f"whois {self._bob}", f"challenge {self._bob} gomoku")
        await self._do(self.ann, "challenges", f"unchallenge {self._bob}")
        await self._do(self.chief, "announce hello")

    async def _club_life(self) -> None:
        ann, bob, chief, bot = self._ann, self._bob, self.chief, f"deep-{self._mode}"
        await self._do(self.bob, "share on", "available on", "heartbeat off", "holiday off")
        await self._do(self.bob, "play gomoku clock=3d/move", "offers", "unplay", "matches")
        await self._do(self.bob, f"identify {PASSWORD}", "logins", "endlogin others", "mydata")
        await self._do(
            self.bob, f"friend {ann}", "friends", f"unfriend {ann}", f"report {ann} rude"
        )
        await self._do(self.bob, f"bot {bot}", "bots", f"delete {bot} forever")
        await self._do(self.bob, f"notify {bob}@example.org", "notifying turn off")
        with archive(str(self._stage.daemon.database)) as stored:
            code = next(each.contact.code for each in stored.accounts() if each.contact)
        await self._do(self.bob, f"confirm {code}", f"unsubscribe {code}", f"recover {bob}")
        await self._do(chief, "reports", "prune 365d")
        await self._do(chief, f"dismiss {(await chief.ask('reports'))['message'].split()[1][:-1]}")

    async def _organising(self) -> None:
        ann, chief = self.ann, self.chief
        await self._do(chief, "organise swiss connect4 games=1 rounds=2")
        latest = (await chief.ask("tournaments"))["tournaments"][0]
        number = self._contest = latest["tournament"]
        await self._do(chief, f"roster dee-{self._mode}", "issue", f"enrol {number} {self._bob}")
        await self._do(chief, f"upload {_CLASS_LIST}", "classlist")
        await self._do(chief, f"title {number} Cup", f"schedule {number} friday 19:30")
        await self._do(chief, f"unschedule {number}", f"book {number} 4453")
        await self._do(ann, "tournaments", f"enter {number}")
        await self._do(chief, f"tournament {number} start", f"tournament {number} pause")
        await self._do(ann, "resign")
        await self._do(ann, f"standings {number}", f"results {number}", f"crosstable {number}")
        await self._do(chief, f"replay {number} all", f"tournament {number} resume")
        await self._do(ann, f"withdraw {number}")
        await self._do(chief, f"tournament {number} stop")

    async def _policing(self) -> None:
        chief, cy, bob = self.chief, self._cy, self._bob
        await self._do(chief, f"mute {cy}", "sanctions", f"unmute {cy}", f"ban {cy}", f"unban {cy}")
        await self._connect(f"login pest-{self._mode}", proxied_for=_UNROUTED_ADDRESS)
        await self._do(chief, f"block pest-{self._mode}", f"unblock {_UNROUTED_ADDRESS}")
        await self._do(chief, f"operator {bob} on", f"operator {bob} off", f"kick {bob}")
        await self._do(chief, f"reset {bob}", "doors closed", "doors open", "operators")
        await self._do(chief, "reload")
