"""`help`, made from the declarations of the commands and the games."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.common.text import did_you_mean, harmless, quoted, some_of
from gamelobby.match.terms import Menu, spell_value
from gamelobby.replies import Ok
from gamelobby.rules import Game, Option

from ..limits import Policy
from .calls import Call
from .dispatch import login_usage
from .registry import COMMANDS, GROUPS, OPERATING, RUNNING, command, commands_in, verbs

_WIDTH = 78


@command("help [TOPIC]", "Settings", needs_login=False, aliases=["?", "rules"], repeatable=True)
def help_(call: Call, topic: str | None) -> Ok:
    """List the commands, or explain a command, a game, or the options that every table has."""
    menu = call.menu
    if topic is None:
        return Ok(message=_overview(menu, call.policy, call.is_operator))
    topic = topic.casefold()
    families = menu.families
    if topic in families:
        return Ok(message=families[topic].manual)
    is_known = topic in menu.games.aliases or topic in menu.games.missing_extras
    if is_known or topic in menu.games or topic.partition(":")[0] in families:
        game = menu.game(topic)
        how_to_play = f"\n\nTry: play {game.name} bot=easy" if call.session.text else ""
        return Ok(message=_manual(game) + how_to_play)
    if topic == "options":
        heading = "Options of every table, for play, create and challenge:"
        return Ok(message=f"{heading}\n{_list_options(menu.lobby_options)}")
    if declared := COMMANDS.get(topic):
        return Ok(message=f"{declared.syntax.usage}\n{_indented(declared.help, 2)}")
    guess = did_you_mean(topic, [*verbs(call.is_operator), *menu.games, *families, "options"])
    raise Refused(
        "bad_argument", f"There is no help on {quoted(topic)}.", "help", advice=guess.lstrip()
    )


def greeting(menu: Menu, policy: Policy) -> str:
    # The indent keeps a program from taking a line that begins with { for JSON.
    lines = "".join(f"  {harmless(line)}".rstrip() + "\n" for line in policy.welcome.splitlines())
    welcome = f"\n\n{lines}\n" if lines else " "
    return (
        f"Welcome to {policy.club_name}.{welcome}Type these two lines to play:\n\n"
        f"{_first_steps(menu, policy)}\n\n"
        f"{fill(f'Games: {some_of(menu.games)}.', _WIDTH)}\n"
        "Type help for all commands, or colour for boards in colour.\n"
    )


def _first_steps(menu: Menu, policy: Policy) -> str:
    """The two lines that get a newcomer a match, of a game that is all on its board."""
    games = menu.games
    plain = min(games, key=lambda n: games[n].has_secrets or games[n].has_dice, default="GAME")
    return f"  {login_usage(policy)}\n  play {plain} bot=easy"


def _overview(menu: Menu, policy: Policy, is_operator: bool) -> str:
    groups = (
        fill(
            " ".join(each.verb for each in commands_in(group)),
            _WIDTH,
            initial_indent=f"  {group:<17}",
            subsequent_indent=" " * 19,
        )
        for group in GROUPS
        if is_operator or group not in (OPERATING, RUNNING)
    )
    families = menu.families.items()
    return "\n".join(
        [
            "To play a house bot at once:",
            _first_steps(menu, policy),
            "Leave out bot= to play a person. In a match, type your move alone.",
            "",
            "Commands:",
            *groups,
            "",
            "For more, type help and a command, help options, or help and a game:",
            _indented(some_of(menu.games), 2),
            *(f"Type help {name} for {each.summary}." for name, each in families if each.summary),
            "At several tables? #12 before a command sends it to table 12.",
        ]
    )


def _manual(game: Game[Any]) -> str:
    text = game.manual.strip() or game.summary or f"{game.name} comes with no manual."
    parts = ["\n".join(line.lstrip("# ") if line[:1] == "#" else line for line in text.split("\n"))]
    if game.options:
        parts.append(f"Options\n\n{_list_options(game.options)}")
    return "\n\n".join(parts)


def _list_options(options: Sequence[Option]) -> str:
    lines = []
    for option in options:
        default = spell_value(option.name, option.default) or "none"
        lines.append(f"  {option.name}: {option.allowed} (default: {default})")
        if option.help:
            lines.append(_indented(option.help, 6))
    return "\n".join(lines)


def _indented(text: str, spaces: int) -> str:
    return fill(text, _WIDTH, initial_indent=" " * spaces, subsequent_indent=" " * spaces)
