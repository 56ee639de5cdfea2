"""Every way in which a cluster may differ from a lone server, each quoted from docs/cluster.md.

A difference in what happens is done to the lone server. A difference in what is told is left out
of the comparison. A test checks that each quotation is on that page.
"""

from collections import defaultdict
from itertools import count
from operator import itemgetter

from gamelobby.lobby.journal import HOUSE
from gamelobby.match.timekeeper import Timekeeper

QUOTATIONS = []


def documented(*quotations):
    QUOTATIONS.extend(quotations)
    return lambda function: function


def kind_of(line):
    detail = line.get("code") or line.get("reason") or line.get("status") or line.get("late")
    return f"{line['type']} {detail}" if detail else line["type"]


@documented("Its players resume on any node, and their clocks wait up to five minutes for them")
def clocks_wait_for(alone, people):
    for person in people:
        (session,) = alone.state.sessions.of(alone.state.players.names.get(person.name).id)
        alone.state.presence.disconnect(session, excused=True)
    alone.state.runtime.settle()


@documented(
    "the time of the turn begins again",
    "`look` shows a finished match as its last stored move left it",
)
def taken_over(alone, table):
    if table.live_match:
        hosted = alone.hub.referee.rooms[table.id]
        room, rules = hosted.room, hosted.room._regulations
        hosted.restored_ply = len(room.match.log)
        room.times = Timekeeper(room.match, alone.hub, rules.lag_grace_ms, rules.house_seats)
        alone.hub.referee.start_time_when_told(hosted)
        alone.state.runtime.settle()
    elif table.id in alone.state.tables:
        alone.state.rooms.restore(table, alone.store.match(table.match.id))


@documented("a connection that loses a ready flag or a place in the queue gets `bye`")
def waits_for_the_unstored(alone, person):
    player = alone.state.players.names.get(person.name)
    idle = [table for table in alone.state.tables.seated_at(player) if not table.live_match]
    is_ready = any(table.occupant(table.seat_of(player.id)).ready for table in idle)
    return is_ready or player.queued


@documented(
    "ready flags and the queue are lost",
    "Whoever is away has five minutes afresh",
    "tickets count from 1 again",
    "an `over` may be repeated, without its `ratings`",
    "a tournament may seat its waiting pairings in another order",
)
def as_after_a_restart(alone):
    state = alone.state
    state.queue._ticket_ids = count(1)
    for tournament in state.tournaments.values():
        tournament.free_since.clear()
        for player, fixtures in tournament.waiting.items():
            by_number = sorted(fixtures.items(), key=lambda against: against[1][0].number)
            tournament.waiting[player] = dict(by_number)
    for player in list(state.players.lingering):
        state.players.linger(state.players[player], state.limits.restart_seconds)
    for table in state.tables.values():
        if table.match:
            table.match.ratings, table.match.witnesses = None, ()
        for occupant in filter(None, table.seats):
            occupant.ready = occupant.player == HOUSE
            if occupant.absence:
                occupant.absence.cancel()
                occupant.overdue = occupant.knows_result = False
                state.absences.hold_seat(table, state.players[occupant.player], excused=True)
                state.rooms.attend(table, occupant.player)


@documented(
    "Replies keep their order, and so do the events of each match",
    "`who` may list the players in another order",
)
def by_topic(lines):
    topics = defaultdict(list)
    for line in lines:
        is_reply = line["type"] in ("ok", "error")
        about = line.get("match") or f"table {line.get('table')}"
        topics["replies" if is_reply else about].append(line)
        if is_reply and "pages" in line and "players" in line:
            line["players"].sort(key=itemgetter("name"))
            line["shown"] = sorted(line.get("shown", "").splitlines())
    if sum(isinstance(topic, int) for topic in topics) > 1:
        for line in lines:  # Whether a text names its table depends on which matches came first.
            line.pop("shown", None)
    return dict(topics)


@documented("A player who quits during a match may get `bye` without `over`")
def but_for_quitting(lines):
    if "bye quit" in map(kind_of, lines):
        return [line for line in lines if kind_of(line) != "over resigned"]
    return lines


@documented(
    "Opponents may seem away for a moment",
    "its players get `time_reset`",
    "Nobody else is told that these are lost",
    "watchers may seem to leave and come back",
    "a client may get `over` without the last `moved`",
)
def but_for_a_failover(lines, is_host_lost):
    """The last word on each seat's presence is compared all the same."""
    unsure = {"presence", "time_reset"}
    if is_host_lost:
        unsure |= {"table_changed", "seating unready"}
    ended = {line["match"] for line in lines if line["type"] == "over"}
    lines = [line for line in lines if not unsure & {line["type"], kind_of(line)}]
    return [x for x in lines if not (x["type"] in ("moved", "notice") and x["match"] in ended)]
