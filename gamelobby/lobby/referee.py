"""Running a match: beginning it, taking its moves, ending it, and telling the table.

Whatever a seat or a watcher learns of a match is filtered here, by their seat in it.
"""

from msgspec.structs import replace

from gamelobby import events
from gamelobby.match import seeds
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.faults import cause_of
from gamelobby.match.match import Match
from gamelobby.match.records import MatchRecord, PlyRecord
from gamelobby.match.terms import own_options
from gamelobby.replies import Ending
from gamelobby.rules import Dice

from . import deadlines, timekeeping
from .afar import Tickets
from .hall import Hall
from .journal import HOUSE
from .tables.table import Table


def begin(hall: Hall, table: Table, tickets: Tickets, match_id: int | None) -> None:
    """Start a match between the two seats."""
    game = hall.menu.games[table.terms.game]
    record = MatchRecord(
        match_id or next(hall.match_ids),
        table.id,
        game.name,
        game.version,
        table.terms.options,
        table.seed or hall.fresh_seed(),
        (table.occupant(0).player, table.occupant(1).player),
        (hall.name_at(table, 0), hall.name_at(table, 1)),
        hall.now_ms(),
        salts=(table.occupant(0).salt, table.occupant(1).salt),
    )
    match = Match(record, game)
    hall.seal(table)
    install(hall, table, match)
    hall.store(record)
    hall.changed(table)
    if hall.afar:
        hall.afar.begin(table, tickets)
    else:
        start(hall, table, match, tickets)


def start(hall: Hall, table: Table, match: Match, tickets: Tickets) -> None:
    for seat, player in enumerate(match.record.players):
        hall.tell(player, start_event(hall, table, match, seat, tickets[seat]))
        _note_place(hall, table, match, seat)
    if table.watchers:
        hall.tell_all(table.watchers, start_event(hall, table, match, None))
    go_on(hall, table, match)
    match.forget_views()


def install(hall: Hall, table: Table, match: Match) -> None:
    """Make `match` the table's latest."""
    if table.match:
        del hall.table_of_match[table.match.id]
    table.match = match
    hall.table_of_match[match.id] = table
    if match.live and table.terms.bot:
        hall.bot_matches.add(match.id)


def play(
    hall: Hall, table: Table, match: Match, seat: int, move: str, *, late: bool = False
) -> bool:
    """Take a legal move from a seat that owes one. False if the rules failed on it."""
    plies = match.play(seat, move, early=deadlines.is_early(hall, match), late=late)
    hall.counts[match.tally] += 1
    _take(hall, table, match, seat, plies)
    return bool(plies)


def _take(hall: Hall, table: Table, match: Match, seat: int, plies: list[PlyRecord]) -> None:
    if match.clock:
        timekeeping.after_move(hall, match, match.clock, seat, plies)
    hall.outbox.records += plies
    if match.held and not match.failure:
        start_deadlines(hall, table, match)
        return
    if match.countdowns:
        deadlines.stop(match)
    if match.offers:
        # A draw offer stands through its maker's own move. Any other offer lapses.
        match.offers = {("draw", seat): True} if match.offer_from(seat) == "draw" else {}
    for ply in plies:
        announce(hall, table, match, ply)
    go_on(hall, table, match)


def take_back(hall: Hall, table: Table, match: Match, seat: int) -> None:
    ply = match.take_back(seat)
    match.offers = {}
    deadlines.stop(match)
    timekeeping.after_take_back(hall, match, ply)
    hall.store(ply)
    announce(hall, table, match, ply)
    go_on(hall, table, match)


def go_on(hall: Hall, table: Table, match: Match) -> None:
    """Ask for the next move, or end the match."""
    position = match.position()
    if outcome := position.outcome:
        end(hall, table, match, Ending(outcome.winner, "rules", outcome.detail, outcome.scores))
    elif len(match.log) >= hall.limits.max_plies:
        detail = f"it reached the limit of {hall.limits.max_plies} plies"
        end(hall, table, match, Ending(None, "aborted", detail))
    else:
        for seat in position.to_move:
            prompt(hall, table, match, seat)
        if position.deadlines:
            start_deadlines(hall, table, match)
        if match.failure:
            abort_if_broken(hall, table, match)


def prompt(hall: Hall, table: Table, match: Match, seat: int) -> None:
    view, ply = match.view(seat), match.due_ply(seat)
    if ply is None:
        return
    player, position = match.record.players[seat], match.position()
    if player == HOUSE:
        _ask_house(hall, table, match, seat, ply)
        return
    turn = events.TurnDue(table.id, match.id, ply, position.legal[seat], view, None)
    if position.deadlines:
        turn.deadline_ms = deadlines.left_ms(hall, match, seat)
    if match.clock:
        turn.clock_ms = timekeeping.shown(hall, match)
        start_clock(hall, table, match, seat)
    hall.tell(player, turn)


def _ask_house(hall: Hall, table: Table, match: Match, seat: int, ply: int) -> None:
    assert match.game is not None
    assert table.terms.bot is not None
    hall.outbox.bot_requests.append(
        BotRequest(
            match=match.id,
            ply=ply,
            game=match.game.name,
            level=table.terms.bot,
            seed=Dice(bytes.fromhex(match.record.seed), f"house{ply}").below(1 << 63),
            options=own_options(match.game, match.record.options),
            seat=seat,
            view=match.view(seat),
            legal=match.legal(seat),
            history=match.history(seat),
            version=match.record.version,
        )
    )


def end(hall: Hall, table: Table, match: Match, ending: Ending) -> None:
    """In a cluster's lobby the match is still live afterwards, until its owner has answered."""
    if hall.afar:
        hall.afar.propose(table, ending)
    else:
        conclude(hall, table, match, ending)


def conclude(hall: Hall, table: Table, match: Match, ending: Ending) -> None:
    match.finish(ending, hall.now_ms())
    match.offers, match.ended_at = {}, hall.host.play_time()
    timekeeping.stop(hall, match)
    deadlines.stop(match)
    hall.bot_matches.discard(match.id)
    if hall.on_verdict:
        hall.on_verdict(table, ending)
        return
    hall.store(match.record)
    if table.terms.rated and ending.reason != "aborted":
        _rate(hall, match)
    if table.tournament is not None:
        _report(hall, table.tournament, match, ending)
    hall.counts["matches", ending.reason] += 1
    for seat in (0, 1):
        occupant = table.occupant(seat)
        occupant.ready = occupant.player == HOUSE
        occupant.overdue = occupant.knows_result = False
    hall.changed(table, stored=False)
    hall.tell_all(table.audience, over_event(table, match, ending))


def start_clock(hall: Hall, table: Table, match: Match, seat: int) -> None:
    if match.clock and not table.occupant(seat).excused:
        timekeeping.start_when_told(
            hall,
            table,
            match,
            seat,
            lambda winner: end(hall, table, match, Ending(winner, "timeout")),
        )


def start_deadlines(hall: Hall, table: Table, match: Match) -> None:
    def on_time() -> None:
        _take(hall, table, match, match.held[0].seat, match.release())

    def on_late(seat: int, move: str) -> None:
        play(hall, table, match, seat, move, late=True)

    if match.deadlines:
        deadlines.start_when_told(hall, table, match, on_time, on_late)


def resign(hall: Hall, table: Table, match: Match, seat: int) -> None:
    end(hall, table, match, Ending(1 - seat, "resigned"))


def abort_if_broken(hall: Hall, table: Table, match: Match) -> None:
    if match.failure and match.live:
        hall.host.report(f"Match {match.id} of {match.record.game} is aborted", match.failure)
        end(hall, table, match, Ending(None, "aborted", cause_of(match.failure)))


def catch_up(hall: Hall, table: Table, player: int) -> None:
    """Tell someone who has just arrived at a table where its match stands."""
    if (match := table.match) is None:
        return
    seat = match.record.seat_of(player)
    if not match.live:
        if over := unconfirmed_result(table, player):
            hall.tell(player, over)
        return
    if hall.afar:
        hall.afar.attend(table, player, catch_up=True)
        return
    hall.tell(player, start_event(hall, table, match, seat))
    tell_absences(hall, table, match, player)
    if seat is not None:
        _note_place(hall, table, match, seat)
        prompt(hall, table, match, seat)
        start_deadlines(hall, table, match)
        if kind := match.offer_from(1 - seat):
            hall.tell(player, events.Offer(table.id, match.id, 1 - seat, kind, "offered"))
    abort_if_broken(hall, table, match)


def tell_absences(hall: Hall, table: Table, match: Match, player: int) -> None:
    for seat in (0, 1):
        if (occupant := table.occupant(seat)).absence:
            hall.tell(player, events.Presence(table.id, match.id, seat, occupant.presence))


def unconfirmed_result(table: Table, player: int) -> events.Over | None:
    """An `over` that this seated player may have missed: a dead socket reports no loss."""
    match, seat = table.match, table.seat_of(player)
    if match is None or seat is None or player not in match.record.players:
        return None
    ending = match.record.result
    is_unsure = not table.occupant(seat).knows_result
    return over_event(table, match, ending) if ending and is_unsure else None


def awaiting(hall: Hall, request: BotRequest) -> tuple[Table, Match] | None:
    """Where a house bot's move is wanted, unless the match has ended or a move was taken back."""
    table = hall.table_of_match.get(request.match)
    if table and table.match and table.match.due_ply(request.seat) == request.ply:
        return table, table.match
    return None


def house_moved(hall: Hall, request: BotRequest, answer: str | Exception) -> None:
    if (place := awaiting(hall, request)) is None:
        return
    table, match = place
    if isinstance(answer, str) and answer in match.legal(request.seat):
        play(hall, table, match, request.seat, answer)
        return
    error = answer if isinstance(answer, Exception) else ValueError(f"{answer!r} is not legal")
    hall.host.report(f"The {request.game} house bot failed in match {match.id}", error)
    end(hall, table, match, Ending(None, "aborted", "the house bot failed"))


def _note_place(hall: Hall, table: Table, match: Match, seat: int) -> None:
    own, opponent = match.record.players[seat], match.record.players[1 - seat]
    session, player = hall.present.get(own), hall.players.get(own)
    if not (session and player) or session.prompt or session.asked_to_quit:
        return
    if player.tables[-1] == table.id and player.pinned_match is None:
        session.place = table, match, seat, opponent


def _rate(hall: Hall, match: Match) -> None:
    before = hall.ratings.pair_in(match.record)
    hall.outbox.records += hall.ratings.rate(match.record)
    first, second = (
        (round(old.mean), round(new.mean))
        for old, new in zip(before, hall.ratings.pair_in(match.record), strict=True)
    )
    match.ratings = first, second


def _report(hall: Hall, tournament_id: int, match: Match, ending: Ending) -> None:
    tournament = hall.tournaments[tournament_id]
    if fixture := tournament.live.pop(match.id, None):  # Once stopped, it loads none.
        tournament.decide(fixture, ending.winner, ending.reason)
    tournament.wake()
    for player in match.record.players:
        # After an abort they wait a second, or rules that always fail would make a ladder spin.
        tournament.free_since[player] = hall.host.play_time() + (ending.reason == "aborted")
        hall.wake_tournaments(player)


def start_event(
    hall: Hall, table: Table, match: Match, seat: int | None, ticket: int | None = None
) -> events.Start:
    record = match.record
    return events.Start(
        record.table_id,
        record.id,
        record.game,
        record.version,
        record.options,
        record.names,
        seat,
        len(match.log),
        match.view(seat),
        () if seat is None else match.history(seat),
        ticket,
        timekeeping.shown(hall, match),
        seeds.commitment(record.seed) if match.has_dice else None,
        record.salts if match.has_dice else None,
        table.tournament,
        match.to_move,
        match.restored_ply == len(match.log) and bool(match.clock or match.deadlines),
    )


def over_event(table: Table | None, match: Match, ending: Ending) -> events.Over:
    """Its table may have closed."""
    record = match.record
    return events.Over(
        record.table_id,
        record.id,
        ending.winner,
        ending.reason,
        record.names,
        ending.detail,
        ending.scores,
        record.seed if match.has_dice else None,
        table.commitment if table and not table.tournament else None,
        table.tournament if table else None,
        match.ratings,
    )


def announce(hall: Hall, table: Table, match: Match, ply: PlyRecord) -> None:
    # One object serves everyone who is shown the same, so it is encoded once.
    own = events.Moved(
        table.id, match.id, ply.ply, ply.seat, ply.move, ply.undoes, ply.clock_ms, None, ply.late
    )
    public = own if ply.public is None else replace(own, move=ply.public)
    output, present, players = hall.outbox.output, hall.present, match.record.players
    for seat in (0, 1):
        if session := present.get(players[seat]):
            moved = own if seat == ply.seat else public
            if session.views or (session.text and _is_drawn(match, ply, seat)):
                moved = replace(moved, view=match.view(seat), to_move=match.to_move)
            output.append((session.id, moved))
    if table.watchers:
        _show_watchers(hall, table, match, ply, public)
    for notice in ply.notices:
        told = events.Notice(table.id, match.id, ply.ply, notice.kind, notice.data, notice.text)
        for seat, player in enumerate(players):
            if seat in notice.to:
                hall.tell(player, told)
        if None in notice.to:
            hall.tell_all(table.watchers, told)


def _show_watchers(
    hall: Hall, table: Table, match: Match, ply: PlyRecord, bare: events.Moved
) -> None:
    is_drawn, with_view = _is_drawn(match, ply, None), None
    for session in filter(None, map(hall.present.get, table.watchers)):
        if session.views or (session.text and is_drawn):
            with_view = with_view or replace(bare, view=match.view(None), to_move=match.to_move)
            hall.send(session, with_view)
        else:
            hall.send(session, bare)


def _is_drawn(match: Match, ply: PlyRecord, viewer: int | None) -> bool:
    """A person gets one board for two moves made at once, and for another's run of moves."""
    return ply is match.log[-1] and (viewer == ply.seat or match.to_move != (ply.seat,))
