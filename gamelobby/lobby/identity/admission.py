"""Who may come in, under which name."""

from gamelobby.common.refusals import Refused
from gamelobby.replies import Entered

from ..hall import Hall
from ..journal import AccountRecord, Token
from ..replay_waits import need_caught_up
from ..tables import seating
from . import names, presence
from .credentials import ACCOUNT_TOKEN_LETTERS, GUEST_TOKEN_LETTERS, hash_token, make_token
from .players import Player, Proof, Session
from .sanctions import how_long


def check_welcome(hall: Hall, name: str, account: AccountRecord | None = None) -> None:
    """Operators always get in, and so does anyone who is coming back to their place."""
    if account and account.operator:
        return
    if ban := hall.sanctions.find("ban", names.folded(name), hall.now_ms()):
        raise Refused("banned", f"{name} is banned {how_long(ban, hall.now_ms())}.")
    if account and hall.players.get(account.id):
        return
    seating.check_doors(hall)
    if len(hall.players) - len(_idle_rivals(hall, name)) >= hall.limits.max_players:
        raise Refused(
            "server_full",
            f"The server is at its limit of {hall.limits.max_players} players. Try again later.",
        )


def check_name_free(hall: Hall, name: str, asker: Player | None = None) -> None:
    idle = _idle_rivals(hall, name)
    holders: list[AccountRecord | Player] = [
        *hall.accounts.names.resembling(name),
        *(p for p in hall.players.names.resembling(name) if p is not asker and p not in idle),
    ]
    if not holders:
        return
    holder = holders[0]
    if names.folded(holder.name) != names.folded(name):
        cause = f"looks too much like {holder.name}. Choose another."
    elif isinstance(holder, Player):
        cause = "is taken. Choose another or, if that is you, type: resume YOURCODE"
    else:
        cause = f"is registered. Choose another or, if that is you, type: login {holder.name}"
    raise Refused("name_taken", f"The name {name} {cause}")


def clear_name(hall: Hall, name: str) -> None:
    for rival in _idle_rivals(hall, name):
        seating.lapse_if_idle(hall, rival)


def enter_guest(hall: Hall, session: Session, name: str) -> Entered:
    check_welcome(hall, name)
    check_name_free(hall, name)
    clear_name(hall, name)
    token = make_token(hall.host.random_bytes(GUEST_TOKEN_LETTERS))
    player = Player(next(hall.player_ids), name, hash_token(token), fleeting=session.fleeting)
    hall.players.add(player)
    hall.save(player)
    return enter(hall, session, player, token, Proof.GUEST)


def enter_account(
    hall: Hall, session: Session, account: AccountRecord, shown: tuple[str, Token] | None
) -> Entered:
    """`shown` is the token that was given, as typed and as stored, or None after a password."""
    check_welcome(hall, account.name, account)
    player = hall.players.get(account.id)
    if player is None:
        hall.players.add(player := Player.of(account))
    if shown is None:
        # This may have the command begin again, so it comes before a token is granted.
        need_caught_up(hall, player.id, hall.seated_at(player))
        return enter(hall, session, player, grant_token(hall, account), Proof.PASSWORD)
    text, token = shown
    return enter(hall, session, player, text, Proof.BOT_TOKEN if token.label else Proof.TOKEN)


def enter(hall: Hall, session: Session, player: Player, token: str, proof: Proof) -> Entered:
    need_caught_up(hall, player.id, hall.seated_at(player))
    presence.enter(hall, session, player)
    session.proof, session.token_hash = proof, player.token_hash or hash_token(token)
    hall.log("login", "{name} entered, as {proof}", session, proof=proof.value)
    return entered(hall, player, token)


def entered(hall: Hall, player: Player, token: str) -> Entered:
    tables = [table.id for table in hall.seated_at(player)]
    queued = [hall.spell(terms) for terms in player.queued]
    return Entered(player.name, token.strip(), tables, queued, player.account is not None)


def grant_token(hall: Hall, account: AccountRecord, label: str = "") -> str:
    text, token = fresh_token(hall, label)
    hall.accounts.grant(account, token)
    hall.store(account)
    return text


def fresh_token(hall: Hall, label: str) -> tuple[str, Token]:
    """An account's token, as typed and as stored."""
    text = make_token(hall.host.random_bytes(ACCOUNT_TOKEN_LETTERS))
    return text, Token(hash_token(text), label, hall.now_ms())


def _idle_rivals(hall: Hall, name: str) -> list[Player]:
    """Only a restart leaves a guest with neither connection nor seat. They yield their name."""
    return [p for p in hall.players.names.resembling(name) if not hall.has_a_place(p)]
