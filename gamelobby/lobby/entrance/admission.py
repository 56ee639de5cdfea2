"""Who may come in, under which name."""

from gamelobby.common.refusals import Refused

from ..identity import names
from ..identity.accounts import Accounts
from ..identity.credentials import GUEST_TOKEN_LETTERS, hash_token, make_token
from ..identity.players import Player, Roster
from ..identity.sanctions import Sanctions, how_long
from ..identity.sessions import Proof, Session
from ..journal import AccountRecord, Token
from ..runtime import Runtime
from ..tables.capacity import Capacity
from .presence import Presence


class Admission:
    def __init__(
        self,
        runtime: Runtime,
        max_players: int,
        players: Roster,
        accounts: Accounts,
        sanctions: Sanctions,
        capacity: Capacity,
        presence: Presence,
    ) -> None:
        self._runtime, self._max_players = runtime, max_players
        self._players, self._accounts, self._sanctions = players, accounts, sanctions
        self._capacity, self._presence = capacity, presence

    def check_welcome(self, name: str, account: AccountRecord | None = None) -> None:
        """Operators always get in, and so does anyone who is coming back to their place."""
        if account and account.operator:
            return
        now_ms = self._runtime.now_ms()
        if ban := self._sanctions.find("ban", names.folded(name), now_ms):
            raise Refused("banned", f"{name} is banned {how_long(ban, now_ms)}.")
        if account and self._players.get(account.id):
            return
        self._capacity.check_doors()
        if len(self._players) - len(self._idle_rivals(name)) >= self._max_players:
            raise Refused(
                "server_full",
                f"The server is at its limit of {self._max_players} players.",
                advice="Try again later.",
            )

    def check_name_free(self, name: str, asker: Player | None = None) -> None:
        idle, guests = self._idle_rivals(name), self._players.names.resembling(name)
        holders: list[AccountRecord | Player] = [
            *self._accounts.names.resembling(name),
            *(guest for guest in guests if guest is not asker and guest not in idle),
        ]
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

    def clear_name(self, name: str) -> None:
        for rival in self._idle_rivals(name):
            self._players.lapse_if_idle(rival)

    def enter_guest(self, session: Session, name: str) -> str:
        """The result is the guest's token."""
        self.check_welcome(name)
        self.check_name_free(name)
        self.clear_name(name)
        token = make_token(self._runtime.environment.random_bytes(GUEST_TOKEN_LETTERS))
        player = Player(next(self._players.ids), name, hash_token(token), fleeting=session.fleeting)
        self._players.add(player)
        self._players.save(player)
        return self.enter(session, player, token, Proof.GUEST)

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
            # This may have the command begin again, so it comes before a token is granted.
            self._presence.check_ready_for(player)
            return self.enter(session, player, self._accounts.grant_token(account), Proof.PASSWORD)
        text, token = shown
        return self.enter(session, player, text, Proof.BOT_TOKEN if token.label else Proof.TOKEN)

    def enter(self, session: Session, player: Player, token: str, proof: Proof) -> str:
        self._presence.check_ready_for(player)
        self._presence.enter(session, player)
        session.proof, session.token_hash = proof, player.token_hash or hash_token(token)
        self._players.log("login", "{name} entered, as {proof}", session, proof=proof.value)
        return token

    def _idle_rivals(self, name: str) -> list[Player]:
        """Only a restart leaves a guest with neither connection nor seat. They yield their name."""
        rivals = self._players.names.resembling(name)
        return [rival for rival in rivals if not self._players.has_a_place(rival)]
