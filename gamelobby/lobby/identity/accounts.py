"""The registered names. All are in memory, so that no login can race a registration."""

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

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, account_id: int) -> AccountRecord | None:
        return self._by_id.get(account_id)

    def add(self, account: AccountRecord) -> None:
        self._by_id[account.id] = account
        self.names.add(account.name, account)
        self._by_token.update((token.hash, account) for token in account.tokens)

    def with_token(self, text: str) -> tuple[AccountRecord, Token] | None:
        wanted = hash_token(text)
        if (account := self._by_token.get(wanted)) is None:
            return None
        return account, next(token for token in account.tokens if token.hash == wanted)

    def fresh_token(self, label: str) -> tuple[str, Token]:
        """A token as typed and as stored. No account has it yet."""
        text = make_token(self._runtime.environment.random_bytes(ACCOUNT_TOKEN_LETTERS))
        return text, Token(hash_token(text), label, self._runtime.now_ms())

    def grant_token(self, account: AccountRecord, label: str = "") -> str:
        text, token = self.fresh_token(label)
        self._by_token[token.hash] = account
        account.tokens += (token,)
        self.revoke(account, [each for each in account.tokens if not each.label][:-_SESSION_TOKENS])
        self._runtime.store(account)
        return text

    def revoke(self, account: AccountRecord, tokens: list[Token]) -> None:
        account.tokens = tuple(token for token in account.tokens if token not in tokens)
        for token in tokens:
            self._by_token.pop(token.hash, None)
