"""Looking around: games, players and tables."""

from itertools import filterfalse
from typing import Any

from attrs import asdict

from gamelobby.replies import (
    GameInfo,
    Games,
    Ok,
    OptionInfo,
    PlayerInfo,
    Tables,
    Who,
    Whois,
)
from gamelobby.rules import Choice, Flag, Game, Number, Option

from ..identity import names
from ..identity.players import Player
from ..journal import AccountRecord
from .call_kinds import ProposalsCall, WhoisCall
from .calls import Call
from .paging import page_of
from .registry import command

_KINDS: dict[type[Option], str] = {Number: "number", Choice: "choice", Flag: "flag"}


@command("games", "Finding a match", needs_login=False, repeatable=True)
def games(call: Call) -> Games:
    """List the games and their options. For a game's rules, type help and its name."""
    return Games([describe_game(game) for game in call.menu.games.values()])


@command("who [page=N]", "Finding a match", repeatable=True)
def who(call: ProposalsCall, page: int | None) -> Who:
    """List the players, with what each is doing or waiting for."""
    players, page, pages = page_of(call.players.listed(), page, "who")
    return Who([_describe_player(call, player) for player in players], page, pages)


@command("whois NAME", "Finding a match", repeatable=True)
def whois(call: WhoisCall, name: str) -> Whois:
    """Show what one player is doing, whether they are a guest or a bot, and whether they are your
    friend or ignored. An operator also sees a mute or a ban.
    """
    own, key = call.player, names.folded(names.checked(name))
    account = call.accounts.named(name)
    holder = call.players.names.get(name) or (Player.of(account) if account else None)
    info = _describe_player(call, holder) if holder else None
    is_friend = bool(account and own.account and account.id in own.account.friends)
    kinds = ("mute", "ban") if call.is_operator else ()
    sanctions = [kind for kind in kinds if call.sanctions.find(kind, key, call.runtime.now_ms())]
    if info is None:
        facts = [f"Nobody is called {name}."]
    else:
        kind = f"{info.owner}'s bot" if info.owner else "an account" if account else "a guest"
        facts = [f"{info.name} is {kind}, and is {info.status}."]
    facts += ["They are among your friends."] * is_friend
    facts += ["You ignore that name."] * (key in own.ignoring)
    facts += [f"A {each} is in force." for each in sanctions]
    return Whois(
        info, bool(account), is_friend, key in own.ignoring, sanctions, message=" ".join(facts)
    )


@command("tables [GAME] [page=N]", "Finding a match", repeatable=True)
def tables(call: Call, game: str | None, page: int | None) -> Tables:
    """List the tables, or those of one game."""
    viewer = call.player.id
    name = call.menu.game(game).name if game else None
    visible = list(call.tables.values())
    if hidden := {table for table in call.tables.private if viewer not in table.invited}:
        visible = list(filterfalse(hidden.__contains__, visible))
    if name:
        visible = [table for table in visible if table.terms.game == name]
    listed, page, pages = page_of(visible, page, f"tables {name}" if name else "tables")
    for table in listed:
        table.is_news = False
    return Tables([call.tables.describe(table) for table in listed], page, pages)


@command("follow", "Finding a match", repeatable=True)
def follow(call: Call) -> Ok:
    """Be told whenever a table opens, changes or closes."""
    call.tables.bulletin.followers[call.player.id] = None
    return Ok(message="You will hear of each change to a table; unfollow ends that.")


@command("unfollow", "Finding a match")
def unfollow(call: Call) -> Ok:
    """Stop being told of changes to tables."""
    call.tables.bulletin.followers.pop(call.player.id, None)
    return Ok(message="You no longer follow the tables.")


def _describe_player(call: ProposalsCall, player: Player) -> PlayerInfo:
    seats = [
        table for table in call.tables.seated_at(player) if table.is_visible_to(call.player.id)
    ]
    queued = list(map(call.menu.words, call.proposals.awaited_by(player)))
    if player.id not in call.sessions.present:
        status = "away"
    elif any(table.live_match for table in seats):
        status = "playing"
    elif queued or seats:
        status = "waiting" if queued else "seated"
    else:
        watched = (call.tables[table] for table in player.tables)
        status = "watching" if any(t.is_visible_to(call.player.id) for t in watched) else "idle"
    return PlayerInfo(
        player.name,
        status,
        [table.id for table in seats],
        queued,
        call.accounts.owner_of(player.id),
    )


def describe_account(call: ProposalsCall, account: AccountRecord) -> PlayerInfo:
    return _describe_player(call, call.players.get(account.id) or Player.of(account))


def describe_game(game: Game[Any]) -> GameInfo:
    options = [
        OptionInfo(
            kind=_KINDS.get(type(option), "text"),
            **asdict(option, filter=lambda field, _: field.name in OptionInfo.__struct_fields__),
        )
        for option in game.options
    ]
    return GameInfo(game.name, game.version, game.summary, options, game.has_secrets, game.has_dice)
