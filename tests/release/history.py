"""A lobby's past, made through the protocol, and every question that can be asked about it."""

from random import Random

from tests.release.installations import PASSWORD, get

GAMES = {
    "connect4": "clock=30m+1s",
    "gomoku": "size=9 rule=renju",
    "belot": "target=100",
    "isles": "",
    "pong": "pace=turns",
    "nim": "",
    "standoff": "",
}
ACCOUNTS = ("ann", "Zoë", "王小明", "dee")
ENTRANTS = ("e1", "e2", "e3", "e4")


def ok(wire, command):
    reply = wire.ask(command)
    assert reply["type"] == "ok", (command, reply)
    return reply


def play(pair, table, plies):
    """Make so many moves at random, or fewer if the match ends. The result is its `moves`."""
    rng, log = Random(table), ok(pair[0], f"#{table} moves")
    for _ in range(plies):
        legal = {wire: ok(wire, f"#{table} look").get("legal") for wire in pair}
        mover = next(wire for wire in pair if legal[wire])
        ok(mover, f"#{table} move {rng.choice(legal[mover])}")
        if (log := ok(pair[0], f"moves {log['match']}"))["result"]:
            break
    for wire in pair:
        wire.forget()
    return log


def finish(pair, table):
    log = play(pair, table, 60)
    if not log["result"]:
        ok(pair[0], f"#{table} resign")
    return log["match"]


class History:
    """Finished and live matches of each game, accounts, ratings, sanctions and tournaments."""

    def __init__(self, daemon):
        self.wires, self.tokens, self.live, self.finished = {}, {}, {}, []
        self._enter(daemon, "root", f"login root {PASSWORD}")
        for name in ACCOUNTS:
            self._enter(daemon, name, f"register {name} {PASSWORD}")
        self._enter(daemon, "guest", "login guest")
        self.bot_token = ok(self.wires["ann"], "token bot")["token"]
        for command in ("ban eve", "mute dee 30d", "ignore guest", f"roster {' '.join(ENTRANTS)}"):
            ok(self.wires["root"], command)
        self._play_matches()
        self._hold_tournaments(daemon)

    def return_to(self, daemon):
        for name, token in self.tokens.items():
            self._enter(daemon, name, f"resume {token}")

    def pair(self, names):
        return [self.wires[name] for name in names]

    def play_out_tournament(self, number, matches=None):
        """Play so many of its matches, or all."""
        root = self.wires["root"]
        while matches != 0 and ok(root, f"standings {number}")["info"]["status"] == "running":
            for table in ok(root, f"crosstable {number}")["live"][:1]:
                self.finished.append(finish(self.pair(table["players"]), table["table"]))
                matches = matches and matches - 1

    def answers(self, daemon):
        """By question."""
        questions = [("root", each) for each in ("sanctions", "ignore", "tournaments")]
        questions += [("ann", "tokens"), ("ann", "versus Zoë")]
        routes = ["me", "tournaments", "players/ann/versus/dee", "matches/999", "matches/x"]
        for game in GAMES:
            questions += [("ann", f"leaderboard {game}"), ("ann", f"history {game}")]
            routes += [f"leaderboards/{game}", f"players/ann/history/{game}"]
        questions += [(name, "ratings") for name in (*ACCOUNTS, *ENTRANTS)]
        for verb in ("standings", "results", "crosstable"):
            questions += [("root", f"{verb} {number}") for number in (1, 2)]
            routes += [f"tournaments/{number}/{verb}" for number in (1, 2)]
        for table, names in self.live.items():
            questions += [(name, f"#{table} {v}") for name in names for v in ("look", "moves")]
        for match in self.finished:
            questions += [("ann", f"moves {match}"), ("ann", f"export {match}")]
            routes += [f"matches/{match}?from=1", f"matches/{match}/positions"]
        found = {f"{name}: {line}": ok(self.wires[name], line) for name, line in questions}
        for route in [*routes, "players/ann"]:
            found[route] = get(daemon, f"/api/{route}", self.bot_token)
        return found

    def _enter(self, daemon, name, command):
        self.wires[name] = daemon.connect()
        self.tokens[name] = ok(self.wires[name], command)["token"]

    def _start(self, names, terms):
        first, second = self.pair(names)
        table = ok(first, f"create {terms}")["table"]
        if "private" in terms:
            ok(first, f"#{table} invite {names[1]}")
        ok(second, f"sit {table}")
        for wire in (first, second):
            ok(wire, f"#{table} ready salt=pepper" if "isles" in terms else f"#{table} ready")
        return table

    def _play_matches(self):
        for number, (game, options) in enumerate(GAMES.items()):
            names = ("ann", ACCOUNTS[1 + number % 3])
            table = self._start(names, f"{game} {options} rated=yes")
            self.finished.append(finish(self.pair(names), table))
            table = self._start(names, f"{game} {options} rated=yes")
            play(self.pair(names), table, 3)
            self.live[table] = names
        names = ("guest", "ann")
        table = self._start(names, "connect4 private=yes")
        play(self.pair(names), table, 3)
        ok(self.wires["guest"], f"#{table} takeback")
        ok(self.wires["ann"], f"#{table} accept")
        self.live[table] = names

    def _hold_tournaments(self, daemon):
        """A finished round robin, and a Swiss in its second round."""
        root = self.wires["root"]
        ok(root, "organise round-robin nim sticks=9 games=1 rated=yes")
        for name, token in ok(root, "issue 1")["tokens"].items():
            self._enter(daemon, name, f"login {name} {token}")
        ok(root, "tournament 1 start")
        self.play_out_tournament(1)
        ok(root, "organise swiss connect4 rounds=3 games=1 rated=yes clock=30m")
        for name in ENTRANTS:
            ok(root, f"enrol 2 {name}")
        ok(root, "tournament 2 start")
        self.play_out_tournament(2, matches=3)
