"""The referee: it gives rooms their viewers, their timers and their house bots.

Whatever changes a room returns an Update, and `carry_out` stores and tells it. A referee knows
no lobby. It is given each match as records, and reports each verdict to whoever made it.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial

from gamelobby.common.steps import Steps
from gamelobby.match import announcements
from gamelobby.match.bot_request import BotRequest
from gamelobby.match.faults import RulesStuck
from gamelobby.match.match import Match
from gamelobby.match.records import OffersGone, StoredMatch
from gamelobby.match.room import ASLEEP, Attendance, Regulations, Room, Update
from gamelobby.match.terms import Menu, Terms
from gamelobby.replies import Ending

from ..journal import HOUSE
from ..limits import Limits
from ..runtime import Runtime
from .hosted_room import HostedRoom, Progress, Tickets, TimeLeft, Viewer

_SHORTEST_SLEEP = 0.001
"""While play time stands still, a room that is nearly due is woken no more often than this."""
_shared_regulations = cache(Regulations)


class Referee:
    def __init__(
        self,
        runtime: Runtime,
        menu: Menu,
        limits: Limits,
        on_verdict: Callable[[int, Ending, int], object],
        on_progress: Callable[[Progress], object],
    ) -> None:
        """`on_verdict` takes a match's id, how it ended, and when."""
        self.runtime, self._menu, self._limits, self._on_verdict = runtime, menu, limits, on_verdict
        self._on_progress = on_progress
        self.rooms: dict[int, HostedRoom] = {}
        """By table: the room of its latest match."""
        self._of_match: dict[int, HostedRoom] = {}

    def open(
        self,
        stored: StoredMatch,
        terms: Terms,
        tournament: int | None,
        attendance: Sequence[Attendance],
        time_left: TimeLeft | None = None,
        *,
        is_new: bool = False,
    ) -> HostedRoom:
        """Nobody is told or asked anything yet."""
        record = stored.record
        self.close(record.table_id)
        regulations = _shared_regulations(
            max_plies=self._limits.max_plies,
            lag_grace_ms=self._limits.lag_grace_ms,
            house_seats=(record.players.index(HOUSE),) if HOUSE in record.players else (),
            is_serious=terms.rated or tournament is not None,
        )
        match = Match(record, self._menu.rules_of(record.game, record.version), stored.plies)
        room = Room(match, regulations, self.runtime.environment)
        for seat, each in enumerate(attendance):
            room.attend(seat, each)
        hosted = HostedRoom(room, terms, tournament)
        if stored.offers:
            room.restore_offers(stored.offers)
            hosted.has_stored_offers = True
        if time_left and time_left.ply == len(match.log) and room.times and room.times.clock:
            for seat, left_ms in enumerate(time_left.ms):
                if left_ms is not None:
                    room.times.clock.set_left(seat, left_ms)
        elif not is_new:
            hosted.restored_ply = len(match.log)
        self.rooms[record.table_id] = self._of_match[match.id] = hosted
        return hosted

    def close(self, table: int) -> None:
        if hosted := self.rooms.pop(table, None):
            del self._of_match[hosted.room.match.id]
            if hosted.room.match.live:  # It goes on elsewhere, so no clock may run out here.
                hosted.room.leave()
                _cancel_alarm(hosted)

    def start(self, hosted: HostedRoom, viewers: Sequence[Viewer], tickets: Tickets) -> None:
        """Begin a new match before its audience."""
        hosted.add_viewers(viewers)
        starts = {}
        for seat, viewer in hosted.audience():
            if seat not in starts:
                starts[seat] = hosted.start_event(seat, tickets)
            self.runtime.send(viewer.session, starts[seat])
        self.carry_out(hosted, hosted.room.begin())

    def begin_unattended(self, hosted: HostedRoom, player: int) -> None:
        """Go on with a restored match for a house bot, or for a player whose time must run.

        If the replay fails, the rules can still be put right until someone comes back.
        """
        room = hosted.room

        def steps() -> Steps[None]:
            yield from hosted.work_before_joining(player) or ()
            if room.state is ASLEEP and not room.match.failure:
                self.carry_out(hosted, room.begin())

        self.runtime.in_slices(steps())

    def attend(
        self,
        hosted: HostedRoom,
        player: int,
        viewers: Sequence[Viewer],
        attendance: Sequence[Attendance],
    ) -> None:
        """`viewers` are all of the player's connections that attend the match from now on."""
        room = hosted.room
        changed = [
            seat
            for seat, each in enumerate(attendance)
            if each.status != room.attendance[seat].status
        ]
        for seat, each in enumerate(attendance):
            room.attend(seat, each)
        for seat in changed if room.match.live else ():
            # A player knows of their own coming and going, but a holiday ends by itself.
            told = [viewer for own, viewer in hosted.audience() if own != seat or hosted.is_slow]
            event = announcements.presence_event(room, seat) if told else None
            self.runtime.outbox.output += ((viewer.session, event) for viewer in told if event)
        hosted.set_viewers(player, viewers)
        if (own := hosted.seat_of(player)) is None:
            return
        if room.state is not ASLEEP:
            self.start_time_when_told(hosted)
        elif not (viewers or room.attendance[own].is_excused):
            self.begin_unattended(hosted, player)

    def catch_up(self, hosted: HostedRoom, newcomers: Sequence[Viewer]) -> None:
        """Tell a player's new connections where a live match stands.

        Do the player's `work_before_joining` first.
        """
        for viewer in newcomers:
            self.runtime.send(viewer.session, hosted.start_event(hosted.seat_of(viewer.player)))
            self.tell_absences(hosted, viewer)
        self.ask_again(hosted, newcomers)
        for viewer in newcomers:
            seat = hosted.seat_of(viewer.player)
            if seat is not None and (kind := hosted.room.offer_from(1 - seat)):
                self.runtime.send(
                    viewer.session, hosted.room.offer_event(1 - seat, kind, "offered")
                )

    def tell_absences(self, hosted: HostedRoom, viewer: Viewer) -> None:
        for seat, attendance in enumerate(hosted.room.attendance):
            if attendance.is_away or attendance.is_on_holiday:
                self.runtime.send(viewer.session, announcements.presence_event(hosted.room, seat))

    def ask_again(self, hosted: HostedRoom, newcomers: Sequence[Viewer]) -> None:
        """Ask connections that have just come for any move that their seat owes."""
        room = hosted.room
        if room.state is ASLEEP:
            self.carry_out(hosted, room.begin())
            return
        for viewer in newcomers:
            seat = hosted.seat_of(viewer.player)
            if seat is not None and (turn := announcements.turn_event(room, seat)):
                self.runtime.send(viewer.session, turn)
        self.carry_out(hosted, Update())

    def carry_out(self, hosted: HostedRoom, update: Update) -> None:
        """Store and tell what has changed in a room."""
        outbox, room = self.runtime.outbox, hosted.room
        audience = hosted.audience() if update.plies or update.offers else []
        outbox.records += update.plies
        for offer in update.offers:
            outbox.output += ((viewer.session, offer) for _, viewer in audience)
        for ply in update.plies:
            if not ply.held:
                outbox.output += hosted.news_of(ply, audience)
        for seat in update.turns:
            self._ask(hosted, seat)
        room.match.forget_views()
        # A view for one of the audience may have been the first thing that the rules failed at.
        if update.verdict or room.abort_if_broken().verdict:
            self._report_verdict(hosted)
        else:
            self.start_time_when_told(hosted)
            if (update.plies or update.offers) and (offers := room.offers):
                outbox.records.append(offers)
                hosted.has_stored_offers = True
            if hosted.is_slow and (update.plies or update.turns):
                self._on_progress(hosted.progress())

    def move(self, hosted: HostedRoom, seat: int, move: str) -> Update | None:
        """Give a room a move, and count it. The update is yet to be carried out."""
        if update := hosted.room.move(seat, move):
            self.runtime.counts[hosted.moves_metric] += 1
        return update

    def start_time_when_told(self, hosted: HostedRoom) -> None:
        """A seat's time runs from when its `turn` has left the gate."""
        if hosted.room.is_timed:
            plies = len(hosted.room.match.log)
            self.runtime.outbox.callbacks.append(partial(self._start_time, hosted, plies))

    def awaits(self, request: BotRequest) -> bool:
        """Whether a house bot's move is wanted: the match may have ended, or been taken back."""
        hosted = self._of_match.get(request.match)
        return hosted is not None and hosted.room.match.is_due(request.seat, request.ply)

    def house_moved(self, request: BotRequest, answer: str | Exception) -> None:
        if not self.awaits(request):
            return
        hosted = self._of_match[request.match]
        update = self.move(hosted, request.seat, answer) if isinstance(answer, str) else None
        if update is None and request.ply < len(hosted.room.match.log):
            return  # The other seat has moved at its own pace, and the bot has been asked again.
        if update is None:
            error = ValueError(f"{answer!r} is not legal") if isinstance(answer, str) else answer
            what = f"The {request.game} house bot failed in match {request.match}"
            self.runtime.environment.report(what, error)
            update = hosted.room.end(Ending(None, "aborted", "the house bot failed"))
        self.carry_out(hosted, update)
        self.runtime.settle()

    def drawing_got_stuck(self, match_id: int, error: RulesStuck) -> None:
        """A front's drawing of a match has looped, and would again with every move."""
        if hosted := self._of_match.get(match_id):
            hosted.room.match.fail(error)
            self.carry_out(hosted, hosted.room.abort_if_broken())
            self.runtime.settle()

    def _ask(self, hosted: HostedRoom, seat: int) -> None:
        if hosted.room.match.record.players[seat] == HOUSE:
            if request := hosted.bot_request(seat):
                self.runtime.outbox.bot_requests.append(request)
        elif hosted.seated[seat] and (turn := announcements.turn_event(hosted.room, seat)):
            for viewer in hosted.seated[seat]:
                self.runtime.send(viewer.session, turn)

    def _report_verdict(self, hosted: HostedRoom) -> None:
        match, record = hosted.room.match, hosted.room.match.record
        assert record.result is not None
        assert record.ended_ms is not None
        _cancel_alarm(hosted)
        if hosted.has_stored_offers:
            self.runtime.store(OffersGone(match.id))
        if match.failure:
            what = f"Match {match.id} of {record.game} is aborted"
            self.runtime.environment.report(what, match.failure)
        elif fault := hosted.room.scoring_fault:
            self.runtime.environment.report(f"{record.game} could not score a forfeit", fault)
        self._on_verdict(match.id, record.result, record.ended_ms)

    def _start_time(self, hosted: HostedRoom, plies: int) -> None:
        hosted.room.start_time(plies)
        self._set_alarm(hosted, 0)

    def _set_alarm(self, hosted: HostedRoom, shortest: float) -> None:
        """An alarm that is too early is left to ring, which costs less than a new one each move."""
        wake_at = hosted.room.wake_at
        if wake_at is None or (hosted.alarm and hosted.alarm_at <= wake_at):
            return
        _cancel_alarm(hosted)
        seconds = max(shortest, wake_at - self.runtime.play_time())
        hosted.alarm = self.runtime.later(seconds, partial(self._ring, hosted))
        hosted.alarm_at = wake_at

    def _ring(self, hosted: HostedRoom) -> None:
        hosted.alarm, match = None, hosted.room.match
        is_a_move_owed = len(match.held) < len(match.to_move)
        update = hosted.room.wake()
        if is_a_move_owed and update.plies:  # Then a deadline has made that move.
            self.runtime.counts[hosted.moves_metric] += 1
        self.carry_out(hosted, update)
        self._set_alarm(hosted, 0 if update.plies else _SHORTEST_SLEEP)


def _cancel_alarm(hosted: HostedRoom) -> None:
    if hosted.alarm:
        hosted.alarm.cancel()
        hosted.alarm = None
