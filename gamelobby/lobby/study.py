"""Studying a finished match: the position after other moves, and the house bot's choice there."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.json import decode

from gamelobby.common.refusals import Refused
from gamelobby.common.steps import Steps
from gamelobby.common.text import quoted
from gamelobby.match import variations
from gamelobby.match.faults import RULE_FAULTS, RulesMissing
from gamelobby.match.match import Match
from gamelobby.match.pictures import has_own_board
from gamelobby.match.positions import digest
from gamelobby.replies import Ending, Ok
from gamelobby.rules import Entry, Game, Level
from gamelobby.rules.hosting import LEVELS, text_board

from .commands import viewing
from .commands.call_kinds import StudyCall
from .commands.calls import Answer, Call
from .fair_play import unless_it_helps_a_live_match
from .limits import Allowances
from .outbox import Think, Work

MOST_MOVES = 200


class Variation(Ok):
    """The position after a variation's moves, as the seat that is to move sees it."""

    ply: int
    seat: int | None
    legal: tuple[str, ...]
    view: Any
    moves: tuple[Entry, ...]
    result: Ending | None
    board: str = ""
    hint: str = ""
    choice: str | None = None
    picture: Any = None


def study(
    call: StudyCall, match_id: int, first_ply: int, moves: Sequence[str], bot: str | None
) -> Answer:
    """With `bot`, which is a level, the reply has that house bot's choice. Raises Refused."""
    level = next((each for each in LEVELS if each == bot), None)
    if bot is not None and level is None:
        raise Refused("bad_argument", f"bot is one of {', '.join(LEVELS)}, not {quoted(bot)}.")
    if len(moves) > MOST_MOVES:
        raise Refused("bad_argument", f"A variation is limited to {MOST_MOVES} moves.")
    if level:
        _spend(call, call.bot_questions, "Questions to a house bot")
    else:
        _spend(call, call.variations, "Variations")

    def steps(played: Match) -> Steps[Answer]:
        game = _open_rules(call, played)
        match = yield from variations.play_variation(played, game, first_ply, moves)
        seat = variations.seat_to_move(match)
        yield from match.histories.prepare(seat)
        try:
            shown = _describe(game, match, seat, first_ply)
            position = 0 if match.failure else digest(game, match.position())
        except RULE_FAULTS as error:
            match.fail(error)
        if match.failure:
            raise viewing.cannot_be_shown(match_id, match.failure)
        if level is None or seat is None:
            return shown
        asking = _asking(call, match, seat, level, shown)
        return unless_it_helps_a_live_match(call, game.name, position, asking)

    return viewing.with_match(call, match_id, "moves", lambda played, _: Work(steps(played)))


def _spend(call: Call, allowances: Allowances, what: str) -> None:
    if not allowances.spend(call.session.address, call.runtime.now_ms() / 1000):
        rate = f"{allowances.burst} at once, then {allowances.per_second:g} a second"
        cause = f"{what} from one address are limited to {rate}."
        raise Refused("slow_down", cause, advice="Wait a moment.")


def _open_rules(call: Call, played: Match) -> Game[Any]:
    record = played.record
    if played.live:
        raise Refused("in_match", f"Match {played.id} is still live.")
    game = call.menu.rules_of(record.game, record.version)
    if game is None:
        raise viewing.cannot_be_shown(played.id, RulesMissing(record.game, record.version))
    if game.has_secrets:
        cause = f"Other moves in {game.name} could reveal its secrets, so they cannot be tried."
        raise Refused("not_allowed", cause)
    return game


def _describe(game: Game[Any], match: Match, seat: int | None, first_ply: int) -> Variation:
    view, legal = match.view(seat), () if seat is None else match.legal(seat)
    tried = match.history(seat)[first_ply:]
    shown = Variation(len(match.log), seat, legal, view, tried, match.record.result)
    if not (has_own_board(game) or match.failure):
        shown.board, shown.picture = str(text_board(game, decode(view), seat)), match.picture(seat)
        shown.hint = "" if seat is None else str(game.hint(decode(view), seat))
    return shown


def _asking(
    call: Call, match: Match, seat: int, level: Level, shown: Variation
) -> Callable[[], Answer]:
    def take(answer: str | Exception) -> Variation:
        if isinstance(answer, str) and match.canonical(seat, answer) == answer:
            shown.choice = answer
            return shown
        error = ValueError(f"{answer!r} is not legal") if isinstance(answer, str) else answer
        what = f"The {match.record.game} house bot failed in a variation of match {match.id}"
        call.runtime.environment.report(what, error)
        raise Refused("game_failed", "The house bot failed in this position.")

    request = variations.bot_request(match, seat, level)
    assert request is not None
    return lambda: Think(request, take)
