"""Resource cards, and what they buy."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from operator import add, ge

from attrs import frozen

RESOURCES = ("clay", "ore", "sheep", "wheat", "wood")
_INDEX = {resource: index for index, resource in enumerate(RESOURCES)}


@frozen
class Cards:
    """A hand, a price, or one side of a trade."""

    counts: tuple[int, ...] = (0, 0, 0, 0, 0)

    @classmethod
    def of(cls, *resources: str) -> Cards:
        return cls(tuple(map(resources.count, RESOURCES)))

    @classmethod
    def from_view(cls, view: Mapping[str, int]) -> Cards:
        return cls(tuple(view.get(resource, 0) for resource in RESOURCES))

    def view(self) -> dict[str, int]:
        return {kind: count for kind, count in zip(RESOURCES, self.counts, strict=True) if count}

    def __getitem__(self, resource: str) -> int:
        return self.counts[_INDEX[resource]]

    def __len__(self) -> int:
        return sum(self.counts)

    def __iter__(self) -> Iterator[str]:
        return (resource for resource, count in self.view().items() for _ in range(count))

    def __add__(self, other: Cards) -> Cards:
        return Cards(tuple(map(add, self.counts, other.counts)))

    def __sub__(self, other: Cards) -> Cards:
        """What is left of these cards, and never less than none of a kind."""
        pairs = zip(self.counts, other.counts, strict=True)
        return Cards(tuple(have - less if have > less else 0 for have, less in pairs))

    def __mul__(self, times: int) -> Cards:
        return Cards(tuple(count * times for count in self.counts))

    def __str__(self) -> str:
        return " + ".join(f"{count} {kind}" for kind, count in self.view().items()) or "nothing"

    def covers(self, price: Cards) -> bool:
        return all(map(ge, self.counts, price.counts))


COSTS = {
    "road": Cards.of("clay", "wood"),
    "ship": Cards.of("sheep", "wood"),
    "settle": Cards.of("clay", "sheep", "wheat", "wood"),
    "city": Cards.of("ore", "ore", "ore", "wheat", "wheat"),
    "buy": Cards.of("ore", "sheep", "wheat"),
}
"""By the first word of the move."""
