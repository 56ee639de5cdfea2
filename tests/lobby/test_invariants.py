"""Any sequence of commands, disconnects, waits and restarts keeps the lobby whole."""

from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from gamelobby.lobby.journal import HOUSE
from tests.world import World

NAMES = ["ann", "bob", "cy"]
LIMITS = {"max_tables": 4, "max_player_tables": 3, "max_bot_matches": 2, "chat_burst": 99}
TERMS = ["connect4", "connect4 private=yes", "fragile fails=never", "pennies", "cards"]
TERMS += ["connect4 clock=50s+1s", "pennies clock=40s/move"]
BARE = "ready ready unready stand resign draw takeback accept decline claim unplay unwatch look "
BARE += "follow quit who tables moves nonsense"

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
        client, tables = self.client(name), [*self.world.hall.tables, 99]
        before, heard = self.state(), self.heard()
        (reply,) = client.send(command.format(tables[table % len(tables)]))
        if reply["type"] == "error":
            assert reply["code"] != "server_error"
            assert self.state() == before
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

    def heard(self):
        return sum(len(client.lines) for client in self.everyone)

    def durable_state(self):
        hall = self.world.hall
        return (
            sorted((p.id, p.name, p.ignoring) for p in hall.players if p.tables or not p.account),
            [(t.id, t.terms, t.record().seats, t.invited) for t in hall.tables.values()],
            {p.id: [t.id for t in hall.seated_at(p)] for p in hall.players if hall.seated_at(p)},
            [(m.record, list(m.log), m.held) for t in hall.tables.values() if (m := t.match)],
        )

    def state(self):
        hall = self.world.hall
        return repr(
            (
                self.durable_state(),
                [hall.describe(table) for table in hall.tables.values()],
                [(p.tables, p.queued, p.challenged, p.pinned_match) for p in hall.players],
                [table.match.offers for table in hall.tables.values() if table.match],
                hall.queue,
            )
        )

    @invariant()
    def players_and_tables_agree(self):
        hall = self.world.hall
        at_tables = Counter((who, t.id) for t in hall.tables.values() for who in t.audience)
        assert at_tables == Counter((p.id, table) for p in hall.players for table in p.tables)
        assert set(at_tables.values()) <= {1}
        assert all(table.people for table in hall.tables.values())

    @invariant()
    def limits_hold(self):
        hall = self.world.hall
        assert len(hall.tables) <= LIMITS["max_tables"]
        bot_matches = {t.match.id for t in hall.tables.values() if t.terms.bot and t.live_match}
        assert hall.bot_matches == bot_matches
        assert len(bot_matches) <= LIMITS["max_bot_matches"]
        assert all(len(player.tables) <= LIMITS["max_player_tables"] for player in hall.players)

    @invariant()
    def a_live_match_has_its_players_in_their_seats_and_someone_to_move(self):
        for table in self.world.hall.tables.values():
            if match := table.live_match:
                assert table.record().seats == match.record.players
                assert match.due_ply(0) is not None or match.due_ply(1) is not None
            else:
                assert not all(held and held.ready for held in table.seats)

    @invariant()
    def only_the_connected_wait_and_only_the_absent_have_timers(self):
        hall = self.world.hall
        waiting = {(player, wanted) for wanted, line in hall.queue.items() for player in line}
        assert waiting == {(p.id, wanted) for p in hall.players for wanted in p.queued}
        for player in hall.players:
            is_waiting = player.queued or player.challenged or player.challengers
            assert player.id in hall.present or not is_waiting
        for table in hall.tables.values():
            for held in table.seats:
                if held and held.player != HOUSE:
                    assert (held.absence is None) == (held.player in hall.present)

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
        self.world.wait(3600)
        hall, stored = self.world.hall, self.world.store.snapshot()
        assert not (hall.tables or hall.queue or hall.sessions or hall.present or hall.players)
        assert not (hall.bulletin.followers or hall.private_tables)
        assert not (hall.table_of_match or hall.bot_matches or stored.players or stored.tables)
        assert self.world.clock.getDelayedCalls() == []
        for match in range(1, stored.last_match + 1):
            assert self.world.store.match(match).record.result is not None
        self.world.store.close()


TestLobby = Lobby.TestCase
TestLobby.settings = settings(max_examples=150, stateful_step_count=60)
