"""Any sequence of commands, disconnects, waits and restarts keeps the lobby whole."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from gamelobby.lobby.commands import COMMANDS
from gamelobby.lobby.commands.dispatch import Line
from gamelobby.lobby.journal import HOUSE
from gamelobby.lobby.tables.rooms import viewers_at
from tests.world import World

NAMES = ["ann", "bob", "cy"]
LIMITS = {"max_tables": 4, "max_player_tables": 3, "max_bot_matches": 2, "chat_burst": 99}
TERMS = ["connect4", "connect4 private=yes", "fragile fails=never", "pennies", "cards"]
TERMS += ["connect4 clock=50s+1s", "pennies clock=40s/move"]
BARE = "ready ready unready stand resign draw takeback accept decline claim unplay unwatch look "
BARE += "matches offers follow quit who tables moves nonsense"

someone = st.sampled_from(NAMES)
terms = st.sampled_from([*TERMS, "connect4 bot=easy", "pennies bot=easy"])
commands = st.one_of(
    st.sampled_from(BARE.split()),
    st.builds("{} {}".format, st.sampled_from(["play", "create"]), terms),
    st.builds("challenge {} {}".format, someone, terms),
    st.builds("{} {}".format, st.sampled_from(["invite", "accept", "ignore", "say"]), someone),
    st.sampled_from(["sit {}", "watch {}", "#{} ready", "#{} resign", "#{} stand", "moves {}"]),
)


class Lobby(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.world = World(**LIMITS)
        self.clients = {name: self.world.login(name) for name in NAMES}
        self.clients["ann"].token = self.clients["ann"].ok("register ann x")["token"]
        self.everyone = list(self.clients.values())

    def client(self, name):
        """The player's connection, made anew if they have none."""
        old = self.clients[name]
        if old.closed and old.protocol.connected:
            old.drop()
        if not old.protocol.connected:
            new = self.clients[name] = self.world.connect()
            (reply,) = new.send(f"resume {old.token}")
            new.token = reply.get("token") or new.ok(f"login {name}")["token"]
            self.everyone.append(new)
        return self.clients[name]

    @initialize(game=st.sampled_from(TERMS))
    def two_begin_a_match(self, game):
        for name in NAMES[:2]:
            self.client(name).ok(f"play {game}")

    @rule(name=someone, command=commands, table=st.integers(0, 3))
    def send(self, name, command, table):
        client, tables = self.client(name), [*self.world.state.tables, 99]
        before, heard = self.whole_state(), self.heard()
        (reply,) = client.send(command.format(tables[table % len(tables)]))
        if reply["type"] == "error":
            assert reply["code"] != "server_error"
            assert reply["message"].startswith(reply["cause"]) and "Try" not in reply["cause"]
            assert all(Line.of(each).verb in COMMANDS for each in reply.get("commands", ()))
            assert self.whole_state() == before
            assert self.heard() == heard + 1

    @rule(name=someone, choice=st.integers(0, 6))
    def answer_the_latest_turn(self, name, choice):
        client = self.client(name)
        for turn in client.received("turn")[-1:]:
            move = turn["legal"][choice % len(turn["legal"])]
            (reply,) = client.send(f"move {move} ply={turn['ply']} match={turn['match']}")
            assert reply.get("code") in (None, "stale")

    @rule(name=someone)
    def disconnect(self, name):
        self.client(name).drop()

    @rule(seconds=st.sampled_from([0, 1, 45, 400]))
    def time_passes(self, seconds):
        self.world.house_thinks()
        self.world.wait(seconds)

    @rule()
    def restart(self):
        before = self.durable_state()
        for client in self.clients.values():
            client.protocol.connected = 0
        self.world.restart()
        assert self.durable_state() == before

    def matches(self):
        tables = self.world.state.tables.values()
        return [self.world.room(table.id).match for table in tables if table.match]

    def heard(self):
        return sum(len(client.lines) for client in self.everyone)

    def durable_state(self):
        lobby = self.world.state
        return (
            sorted(
                (p.id, p.name, p.ignoring)
                for p in lobby.players
                if lobby.tables.seated_at(p) or not p.account
            ),
            [(t.id, t.terms, t.record().seats, t.invited) for t in lobby.tables.values()],
            {
                p.id: [t.id for t in lobby.tables.seated_at(p)]
                for p in lobby.players
                if lobby.tables.seated_at(p)
            },
            {p.id: made for p in lobby.players if (made := lobby.proposals.made_by(p.id))},
            [(m.record, list(m.log), m.held) for m in self.matches()],
        )

    def whole_state(self):
        lobby = self.world.state
        return repr(
            (
                self.durable_state(),
                [lobby.tables.describe(table) for table in lobby.tables.values()],
                [(p.tables, p.queued, p.pinned_match) for p in lobby.players],
                [
                    self.world.room(table.id)._offers
                    for table in lobby.tables.values()
                    if table.match
                ],
                lobby.queue,
            )
        )

    @invariant()
    def players_and_tables_agree(self):
        lobby = self.world.state
        at_tables = Counter((who, t.id) for t in lobby.tables.values() for who in t.audience)
        assert at_tables == Counter((p.id, table) for p in lobby.players for table in p.tables)
        assert set(at_tables.values()) <= {1}
        assert all(table.people for table in lobby.tables.values())

    @invariant()
    def what_a_table_keeps_at_hand_is_true(self):
        for table in self.world.state.tables.values():
            assert table.people == tuple(
                at for at in table.record().seats if at not in (None, HOUSE)
            )
            assert table.live_match is (table.match if table.match and table.match.live else None)

    @invariant()
    def limits_hold(self):
        lobby = self.world.state
        assert len(lobby.tables) <= LIMITS["max_tables"]
        bot_matches = {t.match.id for t in lobby.tables.values() if t.terms.bot and t.live_match}
        assert lobby.tables.bot_matches == bot_matches
        assert len(bot_matches) <= LIMITS["max_bot_matches"]
        assert all(len(player.tables) <= LIMITS["max_player_tables"] for player in lobby.players)

    @invariant()
    def a_live_match_has_its_players_in_their_seats_and_someone_to_move(self):
        for table in self.world.state.tables.values():
            if table.live_match:
                match = self.world.room(table.id).match
                assert table.record().seats == match.record.players
                assert match.due_ply(0) is not None or match.due_ply(1) is not None
            else:
                assert not all(held and held.ready for held in table.seats)

    @invariant()
    def the_lobby_and_its_rooms_agree(self):
        lobby, hosted = self.world.state, self.world.hub.referee.rooms
        records = {table.id: table.match.record for table in lobby.tables.values() if table.match}
        assert records == {table: each.room.match.record for table, each in hosted.items()}
        for table in (table for table in lobby.tables.values() if table.live_match):
            viewers = [viewer for _, viewer in hosted[table.id].audience()]
            assert viewers == viewers_at(table, lobby.sessions)
            assert list(hosted[table.id].room.attendance) == table.attendance

    @invariant()
    def only_the_connected_wait_and_only_the_absent_have_timers(self):
        lobby = self.world.state
        waiting = {(player, wanted) for wanted, line in lobby.queue.items() for player in line}
        assert waiting == {(p.id, wanted) for p in lobby.players for wanted in p.queued}
        for player in lobby.players:
            is_here = player.id in lobby.sessions.present
            assert is_here or not player.queued
            assert (
                is_here
                or player.id in lobby.players.lingering
                or not lobby.proposals.concern(player.id)
            )
        for table in lobby.tables.values():
            for held in table.seats:
                if held and held.player != HOUSE:
                    assert (held.absence is None) == (held.player in lobby.sessions.present)

    @invariant()
    def each_connection_hears_a_match_in_order(self):
        for client in self.everyone:
            turns = [(turn["match"], turn["ply"]) for turn in client.received("turn")]
            assert len(turns) == len(set(turns))
            next_ply, ended = {}, set()
            for event in client.received("start", "moved", "turn", "over"):
                assert event["match"] not in ended
                if event["type"] == "start":
                    next_ply[event["match"]] = event["ply"]
                elif event["type"] == "moved":
                    assert event["ply"] == next_ply[event["match"]]
                    next_ply[event["match"]] += 1
                elif event["type"] == "over":
                    ended.add(event["match"])

    def teardown(self):
        """After any amount of joining and leaving, nothing is left."""
        for client in self.everyone:
            if client.protocol.connected:
                client.drop()
        self.world.wait(2 * 86_400)
        lobby, stored = self.world.state, self.world.store.snapshot()
        assert not (
            lobby.tables or lobby.queue or lobby.sessions or lobby.sessions.present or lobby.players
        )
        assert not (lobby.tables.bulletin.followers or lobby.tables.private)
        assert not (
            lobby.tables.of_match or lobby.tables.bot_matches or stored.players or stored.tables
        )
        assert not self.world.hub.referee.rooms
        assert self.world.clock.getDelayedCalls() == []
        for match in range(1, stored.last_match + 1):
            assert self.world.store.match(match).record.result is not None
        self.world.store.close()


TestLobby = Lobby.TestCase
TestLobby.settings = settings(max_examples=150, stateful_step_count=60)
