"""A course's students, as `contest.grading` takes them. Its games must be in memory."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from attrs import evolve, frozen
from msgspec.json import decode

from gamelobby.common.steps import Steps
from gamelobby.contest.grading import HandIn, Loss, Score, Student
from gamelobby.match.faults import RULE_FAULTS
from gamelobby.match.match import Match
from gamelobby.match.records import StoredMatch
from gamelobby.rules import Game
from gamelobby.rules.hosting import text_board

from ..course_records import ChangeRecord, CourseGame, OutputRecord, VersionRecord, output_id
from ..journal import Archive
from .course import Course
from .describing import baseline_scores, ranks_in

_LOSSES_SHOWN = 3


@frozen
class Evidence:
    """What the store has on one entrant's chosen losses."""

    matches: list[StoredMatch | None]
    outputs: list[OutputRecord]


class Marking:
    def __init__(
        self, course: Course, changes: list[ChangeRecord], name_of: Callable[[int], str]
    ) -> None:
        self._course, self._changes, self._name_of = course, changes, name_of
        self._ranks = ranks_in(course)
        self.students: list[Student] = []

    def entrants(self) -> Iterator[int]:
        return iter(self._course.tournament.active)

    def telling_losses(self, entrant: int) -> list[tuple[CourseGame, int]]:
        """Each with the entrant's seat. Forfeits come first, and then losses to baselines."""
        if (version := self._course.playing.get(entrant)) is None:
            return []
        games = reversed(self._course.scores.of(version.id))
        lost = [
            g for g in games if g.kind in ("baseline", "ranked") and not g.points_of(version.id)
        ]
        lost.sort(key=lambda game: (game.reason == "rules", game.kind != "baseline"))
        return [(game, game.versions.index(version.id)) for game in lost[:_LOSSES_SHOWN]]

    def add(
        self,
        entrant: int,
        losses: list[tuple[CourseGame, int]],
        evidence: Evidence,
        rules_of: Callable[[str, int], Game[Any] | None],
    ) -> Steps[None]:
        course, told = self._course, []
        outputs = {each.id: each.output for each in evidence.outputs}
        for (game, seat), stored in zip(losses, evidence.matches, strict=True):
            board, side, output = "", "", outputs.get(output_id(game.id, seat))
            if stored and (rules := rules_of(stored.record.game, stored.record.version)):
                match = Match(stored.record, rules, stored.plies)
                yield from match.replay()
                with suppress(*RULE_FAULTS):
                    view = decode(match.view(seat))
                    board, side = str(text_board(rules, view, seat)), str(rules.side(view, seat))
            printed = (
                "".join(turn.output for turn in output.turns) + output.detail if output else ""
            )
            reason = f"it {output.failure}" if output and output.failure else game.reason
            opponent = course.owner_of(game.versions[1 - seat])
            told.append(
                Loss(
                    match=game.id,
                    opponent=opponent,
                    reason=reason,
                    board=board,
                    side=side,
                    output=printed,
                )
            )
        shared, team = evolve(self._student(entrant), losses=told), course.team_of(entrant)
        if len(team) > 1:
            shared = evolve(shared, team=shared.name)
        self.students += (evolve(shared, name=self._name_of(member)) for member in team)

    def _student(self, entrant: int) -> Student:
        course, name = self._course, self._course.tournament.entrants[entrant].name
        remarks = [each.text for each in self._changes if each.entrant == entrant]
        if until_ms := course.extension_of(entrant):
            remarks.insert(0, f"You had an extension until {course.settings.spell(until_ms)}.")
        if not (versions := course.versions_of(entrant)):
            return Student(name=name, remarks=remarks)
        latest, playing = versions[-1], course.playing.get(entrant)
        if playing is None:
            failure = latest.message or "has not had its trial yet"
            return Student(
                name=name, hand_in=self._hand_in(latest), failure=failure, remarks=remarks
            )
        if latest.status == "failed":
            remarks.append(f"Version {latest.number} does not count, since it {latest.message}")
        return Student(
            name=name,
            hand_in=self._hand_in(playing),
            against={
                s.baseline: Score(s.points, s.games) for s in baseline_scores(course, playing)
            },
            rank=self._ranks.get(name),
            ranked=len(self._ranks),
            remarks=remarks,
        )

    def _hand_in(self, version: VersionRecord) -> HandIn:
        return HandIn(
            label=f"version {version.number}",
            digest=version.sha256,
            time=self._course.settings.spell(version.made_ms),
            late_ms=None if version.lateness == "marked" else self._course.lateness_of(version),
        )


def evidence_of(losses: list[tuple[CourseGame, int]], archive: Archive) -> Evidence:
    outputs = archive.outputs([output_id(game.id, seat) for game, seat in losses])
    return Evidence([archive.match(game.id) for game, _ in losses], outputs)
