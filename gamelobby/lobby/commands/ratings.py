"""Looking up ratings."""

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted
from gamelobby.replies import HeadToHead, History, RatedMatch, RatingInfo, Ratings, Versus

from ..identity.accounts import Accounts
from ..journal import AccountRecord, RatedRecord, RatingRecord
from ..outbox import Query
from .call_kinds import RatingsCall
from .calls import Answer, Call
from .paging import page_of
from .registry import command


@command("leaderboard GAME [page=N]", "Ratings")
def leaderboard(call: RatingsCall, game: str, page: int | None) -> Ratings:
    """List a game's rated players. They are ranked by their rating less its margin, so a few
    lucky wins are not enough.
    """
    game = _game(call, game)
    ranking = call.ratings.ranking(game)
    listed, page, pages = page_of(ranking, page, f"leaderboard {game}")
    return Ratings([_describe(call, record) for record in listed], page, pages)


@command("ratings [NAME]", "Ratings", aliases=["rating"])
def ratings(call: RatingsCall, name: str | None) -> Ratings:
    """Show your rating in each game, or someone else's. Matches with rated=yes move it."""
    account = _account(call, name)
    own = (records.get(account.id) for _, records in sorted(call.ratings.by_game.items()))
    return Ratings([_describe(call, record) for record in own if record], 1, 1)


@command("history GAME [NAME] [page=N]", "Ratings")
def history(call: RatingsCall, game: str, name: str | None, page: int | None) -> Answer:
    """List your rated matches of a game, or someone else's, the latest first, with the rating
    after each.
    """
    game, player = _game(call, game), _account(call, name).id
    own = call.ratings.find(player, game)
    places, page, pages = page_of(range(own.wins + own.draws + own.losses), page, f"history {game}")

    def describe(each: RatedRecord) -> RatedMatch:
        rating = round(each.rating.mean), round(each.rating.deviation)
        return RatedMatch(
            each.match,
            each.ended_ms,
            _name(call.accounts, each.opponent),
            each.score,
            *rating,
        )

    return Query(
        lambda archive: archive.history(player, game, places[0], len(places)) if places else [],
        lambda found: History(list(map(describe, found)), page, pages),
    )


@command("versus NAME [NAME]", "Ratings")
def versus(call: Call, name: str, other: str | None) -> Answer:
    """Show the head-to-head score of two players in rated matches. With one NAME, it is you
    against them.
    """
    first, second = (_account(call, each) for each in ((name, other) if other else (None, name)))
    return Query(
        lambda archive: archive.versus(first.id, second.id),
        lambda found: Versus((first.name, second.name), [HeadToHead(*each) for each in found]),
    )


def _game(call: RatingsCall, name: str) -> str:
    """Ratings outlast their game's plugin."""
    return name.casefold() if name.casefold() in call.ratings.by_game else call.menu.game(name).name


def _account(call: Call, name: str | None) -> AccountRecord:
    account = call.player.account if name is None else call.accounts.named(name)
    if account is None and name is None:
        raise Refused("not_allowed", "A guest has no ratings.", f"register {call.player.name}")
    if account is None:
        raise Refused("no_such_player", f"There is no account {quoted(name or '')}.", "who")
    return account


def _name(accounts: Accounts, player: int) -> str:
    account = accounts.get(player)
    assert account is not None
    return account.name


def _describe(call: RatingsCall, record: RatingRecord) -> RatingInfo:
    rating = round(record.rating.mean), round(record.rating.deviation)
    counts = record.wins, record.draws, record.losses
    rank, name = call.ratings.rank(record), _name(call.accounts, record.player)
    owner = call.accounts.owner_of(record.player)
    return RatingInfo(rank, name, record.game, *rating, *counts, owner)
