"""What each kind of command can reach, beyond the parts of the lobby that every Call has.

A handler asks for a kind by the type of its `call`. Each field is then filled with the part of
that name in `LobbyState`.
"""

from attrs import define

from ..courses.courses import Courses
from ..entrance.admission import Admission
from ..entrance.erasure import Erasure
from ..entrance.presence import Presence
from ..identity.ratings import Ratings
from ..identity.sanctions import Sanctions
from ..limits import Allowances
from ..messages.chat_rate import ChatRate
from ..messages.letters import Letters
from ..messages.notifier import Notifier
from ..messages.reports import Reports
from ..tables.absences import Absences
from ..tables.capacity import Capacity
from ..tables.matches import Matches
from ..tables.pairing import Pairing
from ..tables.proposals import Proposals
from ..tables.queue import Queue
from ..tables.rooms import Rooms
from ..tables.seating import Seating
from ..tournaments.calendar import Calendar
from ..tournaments.director import Director
from ..tournaments.tournaments import Tournaments
from .calls import Call

# Coming in, and accounts


@define
class PresenceCall(Call):
    presence: Presence


@define
class EntryCall(PresenceCall):
    admission: Admission
    director: Director
    proposals: Proposals
    tournaments: Tournaments


@define
class AccountCall(EntryCall):
    registrations: Allowances


@define
class ContactCall(PresenceCall):
    codes_sent: Allowances
    notifier: Notifier


@define
class DeletionCall(PresenceCall):
    erasure: Erasure


@define
class OwnDataCall(Call):
    courses: Courses
    proposals: Proposals
    ratings: Ratings
    reports: Reports
    tournaments: Tournaments


@define
class SettingsCall(Call):
    matches: Matches
    tournaments: Tournaments


# Tables and matches


@define
class ProposalsCall(Call):
    proposals: Proposals


@define
class PairingCall(ProposalsCall):
    absences: Absences
    capacity: Capacity
    chat_rate: ChatRate
    pairing: Pairing
    queue: Queue


@define
class SeatingCall(Call):
    absences: Absences
    capacity: Capacity
    matches: Matches
    pairing: Pairing
    seating: Seating


@define
class RoomsCall(Call):
    rooms: Rooms


@define
class ViewingCall(RoomsCall):
    courses: Courses


@define
class StudyCall(ViewingCall):
    bot_questions: Allowances
    variations: Allowances


# Other people


@define
class WhoisCall(ProposalsCall):
    sanctions: Sanctions


@define
class RatingsCall(Call):
    ratings: Ratings


@define
class ReportsCall(Call):
    reports: Reports


@define
class ChatCall(ReportsCall):
    chat_rate: ChatRate
    letters: Letters


@define
class OperatorCall(PresenceCall):
    capacity: Capacity
    director: Director
    proposals: Proposals
    rooms: Rooms
    sanctions: Sanctions


# Tournaments and courses


@define
class TournamentCall(Call):
    director: Director
    tournaments: Tournaments


@define
class CourseCall(Call):
    courses: Courses


@define
class OrganiserCall(CourseCall):
    admission: Admission
    calendar: Calendar
    director: Director
    ratings: Ratings
    tournaments: Tournaments


@define
class SparringCall(CourseCall):
    capacity: Capacity
    course_tests: Allowances
    seating: Seating


@define
class RunnerCall(CourseCall):
    admission: Admission
    capacity: Capacity
    presence: Presence
