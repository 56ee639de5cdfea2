"""The registered names. All are in memory, so that no login can race a registration."""

from collections.abc import Iterator

from ..journal import AccountRecord, Token
from ..runtime import Runtime
from .credentials import ACCOUNT_TOKEN_LETTERS, hash_token, make_token
from .names import NameIndex

_SESSION_TOKENS = 8
"""How many logins' tokens an account keeps. A later one displaces the oldest."""


class Accounts:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.names: NameIndex[AccountRecord] = NameIndex()
        self._by_id: dict[int, AccountRecord] = {}
        self._by_token: dict[str, AccountRecord] = {}
        self._bots: dict[int, list[AccountRecord]] = {}
        """By owner."""
        self._deleted = 0

    def __len__(self) -> int:
        return len(self._by_id) - self._deleted

    def __iter__(self) -> Iterator[AccountRecord]:
        return iter(self._by_id.values())

    def __getitem__(self, account_id: int) -> AccountRecord:
        return self._by_id[account_id]

    def get(self, account_id: int) -> AccountRecord | None:
        return self._by_id.get(account_id)

    def add(self, account: AccountRecord) -> None:
        self._by_id[account.id] = account
        if account.deletion == "done":
            self._deleted += 1
            return
        self.names.add(account.name, account)
        if account.owner:
            self._bots.setdefault(account.owner, []).append(account)
        self._by_token.update((token.hash, account) for token in account.tokens)

    def erase(self, account: AccountRecord, stand_in: str) -> None:
        """Only its id is kept, and its name is free again."""
        self.names.remove(account.name)
        if account.owner:
            self._bots[account.owner].remove(account)
        self.add(blank := AccountRecord(account.id, stand_in, "", deletion="done"))
        self._runtime.store(blank)

    def named(self, name: str) -> AccountRecord | None:
        """An account that is being deleted still holds its name, but cannot be found by it."""
        account = self.names.get(name)
        return None if account is None or account.deletion else account

    def bots_of(self, owner: int) -> list[AccountRecord]:
        return [bot for bot in self._bots.get(owner, ()) if not bot.deletion]

    def owner_of(self, player: int) -> str | None:
        """The name of whoever owns this player, if it is a bot."""
        account = self._by_id.get(player)
        return self._by_id[account.owner].name if account and account.owner else None

    def with_token(self, text: str) -> tuple[AccountRecord, Token] | None:
        wanted = hash_token(text)
        if (account := self._by_token.get(wanted)) is None:
            return None
        return account, next(token for token in account.tokens if token.hash == wanted)

    def fresh_token(self, label: str, may_organise: bool = False) -> tuple[str, Token]:
        """A token as typed and as stored. No account has it yet."""
        text = make_token(self._runtime.environment.random_bytes(ACCOUNT_TOKEN_LETTERS))
        return text, Token(hash_token(text), label, self._runtime.now_ms(), may_organise)

    def grant_token(
        self, account: AccountRecord, label: str = "", *, may_organise: bool = False
    ) -> str:
        text, token = self.fresh_token(label, may_organise)
        self._by_token[token.hash] = account
        account.tokens += (token,)
        self.revoke(account, [each for each in account.tokens if not each.label][:-_SESSION_TOKENS])
        self._runtime.store(account)
        return text

    def revoke(self, account: AccountRecord, tokens: list[Token]) -> None:
        account.tokens = tuple(token for token in account.tokens if token not in tokens)
        for token in tokens:
            self._by_token.pop(token.hash, None)
