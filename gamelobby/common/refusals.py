"""Saying no to a command, or to a request of a tool."""


class Refused(Exception):
    """A refusal is data, so that each front can say it in its own way, and none cuts English."""

    def __init__(
        self,
        code: str,
        cause: str,
        *commands: str,
        advice: str = "",
        typed: str | None = None,
        reason: int | None = None,
    ) -> None:
        """`commands` are the way out, each as it is typed, with capitals for what to fill in.

        `advice` is a way out in words that hold on a page as well as in a terminal. `typed` is the
        sentence for someone who types, where "Try:" and the commands would not do. `reason` is a
        game's own number for why a move is refused.
        """
        self.code, self.cause, self.commands, self.reason = code, cause, commands, reason
        self.advice = advice
        if typed is None:
            typed = f"Try: {', or '.join(commands)}" if commands else ""
        self.message = " ".join(filter(None, (cause, advice, typed)))
        """All of it, for someone who types."""
        super().__init__(self.message)

    def without_commands(self) -> "Refused":
        """The same refusal, for someone who has no prompt to type commands at."""
        return Refused(self.code, self.cause, advice=self.advice, reason=self.reason)
