"""The calls that are about you and other people, and not about a match."""

from typing import Any

from gamelobby.replies import (
    LoginInfo,
    Logins,
    NewToken,
    Notifying,
    OwnData,
    PlayerInfo,
    TokenInfo,
    Tokens,
    Who,
)

from ._asking import Asking
from ._operation import operation
from ._wire import command


class AccountCalls(Asking):
    @operation
    async def say(self, text: str, *, table: int | None = None) -> None:
        """Talk at a table."""
        await self._send(command("say", text, table=table))

    @operation
    async def shout(self, text: str) -> None:
        """Talk to the whole lobby."""
        await self._send(command("shout", text))

    @operation
    async def tell(self, name: str, text: str) -> None:
        """Talk to one player."""
        await self._send(command("tell", name, text))

    @operation
    async def ignore(self, name: str) -> None:
        """Hear no chat, challenge or invitation from someone."""
        await self._send(command("ignore", name), repeatable=True)

    @operation
    async def unignore(self, name: str) -> None:
        """End `ignore`."""
        await self._send(command("unignore", name))

    @operation
    async def register(self, password: str) -> None:
        """Make your guest name an account."""
        await self._new_password(command("register", self.name, password), password)

    @operation
    async def password(self, password: str) -> None:
        """Change your password. After a login by token, call `identify` first."""
        await self._new_password(command("password", password), password)

    @operation
    async def token(self, label: str, *, organise: bool = False) -> str:
        """Make a token for a bot or, as an operator, for a script that runs tournaments."""
        line = command("token", label, "organise" if organise else None)
        return (await self._ask(line, NewToken)).token

    @operation
    async def tokens(self) -> list[TokenInfo]:
        """Your tokens for bots, by label."""
        return (await self._ask("tokens", Tokens, repeatable=True)).tokens

    @operation
    async def revoke(self, label: str) -> None:
        """End a token."""
        await self._send(command("revoke", label))

    @operation
    async def logout(self) -> None:
        """End this login's code for good, and close the connection."""
        await self._send("logout")
        await self._talk.close()

    @operation
    async def operate(self, verb: str, /, *arguments: object) -> str:
        """Send an operator's command, such as `operate("ban", "eve", "7d")`, for its message."""
        return (await self._send(command(verb, *arguments))).message

    @operation
    async def reload(self) -> str:
        """As an operator, have the server read its rule files again. The result is its report."""
        return (await self._send("reload")).message

    @operation
    async def identify(self, password: str) -> None:
        """Give your password after a login by token, for `password`, `notify` or `delete`."""
        await self._send(command("identify", password), repeatable=True)

    @operation
    async def logins(self) -> list[LoginInfo]:
        """Your logins whose codes still work."""
        return (await self._ask("logins", Logins, repeatable=True)).logins

    @operation
    async def endlogin(self, login: str) -> None:
        """End one of your other logins by its id, or all of them with "others"."""
        await self._send(command("endlogin", login))

    @operation
    async def bot(self, name: str) -> str:
        """Make a bot that is a player of its own. The result is its token."""
        return (await self._ask(command("bot", name), NewToken)).token

    @operation
    async def bots(self) -> list[PlayerInfo]:
        """The bots that you own."""
        return (await self._ask("bots", Who, repeatable=True)).players

    @operation
    async def notify(self, address: str | None = None) -> Notifying:
        """Have notifications sent to an address, or with "off" to none. See also `confirm`."""
        return await self._ask(command("notify", address), Notifying)

    @operation
    async def confirm(self, code: str) -> Notifying:
        """Confirm your address, with the code that was sent there."""
        return await self._ask(command("confirm", code), Notifying, repeatable=True)

    @operation
    async def notifying(self, kind: str, on: bool = True) -> Notifying:
        """Turn one kind of notification on or off."""
        line = command("notifying", kind, "on" if on else "off")
        return await self._ask(line, Notifying, repeatable=True)

    @operation
    async def unsubscribe(self, code: str) -> None:
        """Stop the notifications to an address, with the code at the end of any of them."""
        await self._send(command("unsubscribe", code))

    @operation
    async def recover(
        self, name: str, code: str | None = None, password: str | None = None
    ) -> None:
        """Have a code sent to an account's address or, with that code, set its password."""
        await self._send(command("recover", name, code, password))

    @operation
    async def mydata(self) -> dict[str, Any]:
        """All that the server keeps of you, as JSON data."""
        pages = await self._pages("mydata", OwnData)
        matches = {match["match"]: match for page in pages for match in page.data["matches"]}
        return pages[0].data | {"matches": list(matches.values())}

    @operation
    async def delete(self, name: str) -> None:
        """Delete your account, or one of your bots, for ever."""
        await self._send(command("delete", name, "forever"))

    @operation
    async def friends(self) -> list[PlayerInfo]:
        """Your friends, with what each is doing."""
        return (await self._ask("friends", Who, repeatable=True)).players

    @operation
    async def friend(self, name: str) -> None:
        """Add an account to your friends."""
        await self._send(command("friend", name), repeatable=True)

    @operation
    async def unfriend(self, name: str) -> None:
        """End `friend`."""
        await self._send(command("unfriend", name))

    @operation
    async def report(self, name: str, text: str) -> None:
        """Tell the operators about someone. They also get your latest chat with them."""
        await self._send(command("report", name, text))

    async def _new_password(self, line: str, password: str) -> None:
        self._core.token = (await self._ask(line, NewToken)).token
        self._core.identity.secret = password
