"""How much a player may show to others: chat, challenges and invitations."""

from gamelobby.common.refusals import Refused

from ..identity import names
from ..identity.players import Player
from ..identity.sanctions import Sanctions, how_long
from ..limits import Allowances, Limits
from ..runtime import Runtime


class ChatRate:
    def __init__(self, runtime: Runtime, limits: Limits, sanctions: Sanctions) -> None:
        self._runtime, self._sanctions = runtime, sanctions
        self._burst, self._rate = limits.chat_burst, limits.chat_per_second
        self._of_addresses = Allowances(10 * self._burst, 10 * self._rate)
        """So that logging in again does not renew a burst."""

    def spend(self, player: Player, address: str | None) -> None:
        """Count one line against the player's rate. Raises Refused."""
        now, burst, rate = self._runtime.now_ms(), self._burst, self._rate
        if mute := self._sanctions.find("mute", names.folded(player.name), now):
            raise Refused(
                "muted", f"You are muted {how_long(mute, now)}.", advice="You can still play."
            )
        if not player.chat.spend(now / 1000, burst, rate):
            raise Refused(
                "slow_down",
                f"Chat is limited to {burst} lines at once, then {rate} a second.",
                advice="Wait a moment and send it again.",
            )
        if address and not self._of_addresses.spend(address, now / 1000):
            raise Refused(
                "slow_down",
                "Chat from one address is limited to what ten players may send.",
                advice="Wait a moment.",
            )
