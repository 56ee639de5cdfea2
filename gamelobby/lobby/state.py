"""The lobby's parts, each wired to the few that it needs. A command gets only some, too."""

from collections.abc import Callable

from gamelobby.match.terms import Menu

from .courses.courses import Courses
from .entrance.admission import Admission
from .entrance.erasure import Erasure
from .entrance.presence import Presence
from .entrance.promotions import Promotions
from .identity.accounts import Accounts
from .identity.players import Player, Roster
from .identity.ratings import Ratings
from .identity.sanctions import Sanctions
from .identity.sessions import Session, Sessions
from .limits import Allowances, Limits, Policy
from .messages.chat_rate import ChatRate
from .messages.letters import Letters
from .messages.notifier import Notifier
from .messages.reports import Reports
from .runtime import Runtime
from .tables.absences import Absences
from .tables.capacity import Capacity
from .tables.club_clock import ClubClock
from .tables.matches import Matches
from .tables.pairing import Pairing
from .tables.proposals import Proposals
from .tables.queue import Queue
from .tables.reopening import Reopening
from .tables.results import Results
from .tables.rooms import Rooms
from .tables.seating import Seating
from .tables.slow_matches import SlowMatches
from .tables.tables import Tables
from .tournaments.calendar import Calendar
from .tournaments.director import Director
from .tournaments.tournaments import Tournaments
from .tournaments.usher import Usher

MakeRooms = Callable[[Sessions, Tables], Rooms]


class LobbyState:
    def __init__(
        self, runtime: Runtime, menu: Menu, limits: Limits, policy: Policy, make_rooms: MakeRooms
    ) -> None:
        self.runtime, self.menu, self.limits, self.policy = runtime, menu, limits, policy
        self.registrations = Allowances(limits.max_address_connections, per_second=1 / 60)
        """By address. A whole class may register at once."""
        self.codes_sent = Allowances(3, per_second=1 / 1200)
        """By account and by address, so that nobody can fill a mailbox with codes."""
        self.variations, self.bot_questions = Allowances(100, 10), Allowances(20, 1)
        """By address, for those who study a finished match."""
        self.course_tests = Allowances(10, per_second=1 / 30)
        """By entrant: test matches, and tables against their own bot."""

        self.sessions = sessions = Sessions(runtime)
        self.accounts, self.sanctions, self.ratings = Accounts(runtime), Sanctions(), Ratings()
        accounts = self.accounts
        self.players = players = Roster(runtime, sessions, accounts)
        self.tournaments = tournaments = Tournaments(runtime)
        self.notifier = Notifier(
            runtime, policy, limits.notify_minutes, accounts, sessions, players
        )
        self.chat_rate = ChatRate(runtime, limits, self.sanctions)
        self.reports, notify = Reports(runtime), self.notifier.note

        clock = ClubClock(runtime, accounts, limits.holiday_days)
        self.slow_matches = slow = SlowMatches(runtime, clock, notify)
        self.tables = tables = Tables(runtime, menu, players, sessions, slow)
        self.rooms = rooms = make_rooms(sessions, tables)
        self.proposals = proposals = Proposals(runtime, players, sessions, notify)
        self.capacity = capacity = Capacity(limits, tables, proposals)
        self.seating = seating = Seating(players, sessions, tables, rooms)
        self.absences = absences = Absences(runtime, limits, players, tables, seating, rooms)
        self.reopening = reopening = Reopening(runtime, menu, players, tables, absences, rooms)
        self.matches = matches = Matches(runtime, menu, players, sessions, tables, rooms, absences)
        self.results = Results(
            runtime, sessions, self.ratings, tables, seating, rooms, tournaments.take_result
        )
        self.queue = Queue(self.ratings, runtime.play_time)
        self.pairing = Pairing(
            runtime, menu, players, sessions, self.queue, capacity, seating, matches
        )
        self.letters = Letters(runtime, limits.max_messages, players, sessions, tables, notify)

        self.presence = presence = Presence(
            runtime, limits, players, sessions, tables, seating, absences, matches, reopening
        )
        self.admission = Admission(
            runtime,
            limits.max_players,
            players,
            sessions,
            accounts,
            self.sanctions,
            capacity,
            presence,
            absences,
            lambda player: bool(tournaments.of(player)),
        )
        usher = Usher(
            menu, players, tables, capacity, seating, self.pairing, rooms, reopening, runtime
        )
        self.director = Director(
            runtime, limits.restart_seconds, players, accounts, sessions, tournaments, usher, notify
        )
        self.calendar = Calendar(
            runtime, policy.time_zone, accounts, self.ratings, tournaments, self.director
        )
        self.courses = Courses(runtime, sessions, self.ratings, tournaments, self.director)
        self.promotions = Promotions(runtime, accounts, players, sessions, self.admission, presence)
        self.erasure = Erasure(
            runtime=runtime, accounts=accounts, players=players, sessions=sessions,
            sanctions=self.sanctions, ratings=self.ratings, presence=presence, tables=tables,
            rooms=rooms, reopening=reopening, proposals=proposals, tournaments=tournaments,
            director=self.director, letters=self.letters, notifier=self.notifier,
            reports=self.reports, courses=self.courses,
        )  # fmt: skip
        self._connect_the_parts()

    def _connect_the_parts(self) -> None:
        """A part that is made early tells those that are made later through these."""
        players, tournaments, presence = self.players, self.tournaments, self.presence
        slow, proposals = self.slow_matches, self.proposals
        slow.on_due, slow.on_holiday_end = self.reopening.on_due, self.reopening.on_holiday_change
        players.is_engaged = lambda guest: (
            bool(slow.of(guest)) or proposals.has_slow(guest) or tournaments.has_in_a_draw(guest)
        )
        players.on_gone = lambda player: proposals.drop_for(player, keep_slow=True)
        players.on_lapse = self._forget
        self.letters.on_delivery = self.reports.overhear
        presence.on_enter += [self._greet]
        presence.on_change = tournaments.wake_for
        presence.on_leave += [
            lambda player: self.tables.bulletin.followers.pop(player.id, None),
            lambda player: tournaments.wake_for(player.id),
            self.queue.remove_all,
        ]

    def _greet(self, player: Player, session: Session) -> None:
        self.tournaments.wake_for(player.id)
        if not session.is_quiet:
            self.proposals.remind(session)
            self.letters.deliver(player.id)
            self.notifier.drop_news_for(player.id)

    def _forget(self, player: Player) -> None:
        self.tournaments.wake_for(player.id)
        if player.account is None:
            self.proposals.drop_for(player.id, keep_slow=False)
