"""Who may come in, under which name."""

from collections.abc import Callable
from itertools import chain, count
from math import inf

from gamelobby.common.refusals import Refused

from ..identity import names
from ..identity.accounts import Accounts
from ..identity.credentials import GUEST_TOKEN_LETTERS, hash_token, make_token
from ..identity.players import Player, Roster
from ..identity.sanctions import Sanctions, how_long
from ..identity.sessions import Proof, Session, Sessions
from ..journal import AccountRecord, Token
from ..runtime import Runtime
from ..tables.absences import Absences
from ..tables.capacity import Capacity
from .presence import Presence


class Admission:
    def __init__(
        self,
        runtime: Runtime,
        max_players: int,
        players: Roster,
        sessions: Sessions,
        accounts: Accounts,
        sanctions: Sanctions,
        capacity: Capacity,
        presence: Presence,
        absences: Absences,
        is_entered: Callable[[int], bool],
    ) -> None:
        """`is_entered` says whether a player is in a tournament that is not over."""
        self._absences, self._is_entered = absences, is_entered
        self._runtime, self._max_players, self._sessions = runtime, max_players, sessions
        self._players, self._accounts, self._sanctions = players, accounts, sanctions
        self._capacity, self._presence = capacity, presence

    def check_welcome(self, name: str, account: AccountRecord | None = None) -> None:
        """Operators always get in, and so does anyone who is coming back to their place."""
        if account and account.operator:
            return
        now_ms = self._runtime.now_ms()
        for each in filter(None, (name, self._accounts.owner_of(account.id) if account else None)):
            if ban := self._sanctions.find("ban", names.folded(each), now_ms):
                raise Refused("banned", f"{each} is banned {how_long(ban, now_ms)}.")
        if account and self._players.get(account.id):
            return
        self._capacity.check_doors()
        players = self._players
        if len(players) >= self._max_players:  # Whoever has only just gone makes way first.
            idle = (players[each] for each in players.lingering)
            if gone := next((each for each in idle if not players.has_a_place(each)), None):
                players.let_go(gone)
        if len(players) >= self._max_players:
            raise Refused(
                "server_full",
                f"The server is at its limit of {self._max_players} players.",
                advice="Try again later.",
            )

    def check_name_free(self, name: str, session: Session) -> None:
        holders: list[AccountRecord | Player] = [*self._accounts.names.resembling(name)]
        for rival in self._players.names.resembling(name):
            if rival.id != session.player and not self._yields_name(rival, session):
                holders.append(rival)
        if not holders:
            return
        holder = holders[0]
        if names.folded(holder.name) != names.folded(name):
            cause = f"The name {name} looks too much like {holder.name}."
            raise Refused("name_taken", cause, advice="Choose another.")
        state, way_in = "is registered", f"login {holder.name}"
        if isinstance(holder, Player):
            state, way_in = "is taken", "resume YOURCODE"
        typed = f"Choose another or, if that is you, type: {way_in}"
        raise Refused("name_taken", f"The name {name} {state}.", way_in, typed=typed)

    def clear_name(self, name: str, session: Session) -> None:
        """Call this before anything else is changed. Raises NotYet."""
        for rival in self._players.names.resembling(name):
            if self._yields_name(rival, session):
                self._absences.stop_waiting_for(rival)
                self._players.let_go(rival)

    def enter_guest(self, session: Session, name: str) -> str:
        """The result is the guest's token."""
        self.check_welcome(name)
        self.check_name_free(name, session)
        self.clear_name(name, session)
        return self.enter(session, *self._new_guest(name, session.fleeting), Proof.GUEST)

    def enter_runner(self, session: Session, label: str) -> None:
        """It is a guest for as long as it is connected, even where guests are off."""
        self.enter(session, *self.add_guest(f"runner-{label[:12]}", fleeting=True), Proof.GUEST)
        session.runner, session.is_available = label, False
        self._sessions.runners.add(session)

    def add_guest(self, stem: str, *, fleeting: bool = False) -> tuple[Player, str]:
        """A guest of the server's own making, with its token. A number keeps its name apart."""
        tried = chain([stem], (f"{stem}-{number}" for number in count(2)))
        indexes = self._players.names, self._accounts.names
        name = next(name for name in tried if not any(each.resembling(name) for each in indexes))
        return self._new_guest(name, fleeting)

    def _new_guest(self, name: str, fleeting: bool) -> tuple[Player, str]:
        token = make_token(self._runtime.environment.random_bytes(GUEST_TOKEN_LETTERS))
        player = Player(next(self._players.ids), name, hash_token(token), fleeting=fleeting)
        self._players.add(player)
        self._players.save(player)
        return player, token

    def enter_account(
        self, session: Session, account: AccountRecord, shown: tuple[str, Token] | None
    ) -> str:
        """`shown` is the token that was given, as typed and as stored, or None after a password.

        The result is the token of this login.
        """
        self.check_welcome(account.name, account)
        if (player := self._players.get(account.id)) is None:
            self._players.add(player := Player.of(account))
        if shown is None:
            session.may_organise = False
            # This may have the command begin again, so it comes before a token is granted.
            self._presence.check_ready_for(player)
            return self.enter(session, player, self._accounts.grant_token(account), Proof.PASSWORD)
        text, token = shown
        session.may_organise = token.may_organise
        return self.enter(session, player, text, Proof.BOT_TOKEN if token.label else Proof.TOKEN)

    def enter(self, session: Session, player: Player, token: str, proof: Proof) -> str:
        self._presence.check_ready_for(player)
        self._presence.enter(session, player)
        session.proof, session.token_hash = proof, player.token_hash or hash_token(token)
        self._players.log("login", "{name} entered, as {proof}", session, proof=proof.value)
        return token

    def _yields_name(self, guest: Player, session: Session) -> bool:
        """Whether this is a guest who has gone, and whose name this connection may take.

        A program that starts afresh has lost its code, so a name that is only being kept yields to
        the address that it came from. After a restart, that address is not known.
        """
        return (
            guest.account is None
            and not self._players.is_present(guest.id)
            and (guest.left_from == session.address or guest.left_at == -inf)
            and not (self._players.is_engaged(guest.id) or self._is_just_entered(guest))
            and self._absences.is_only_kept_waiting(guest)
        )

    def _is_just_entered(self, guest: Player) -> bool:
        return guest.left_at > -inf and self._is_entered(guest.id)
