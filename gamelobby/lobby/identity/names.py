"""What a name may be, and when two names count as one."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import Generic, TypeVar

from confusable_homoglyphs import categories, confusables
from precis_i18n import get_profile

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted

_T = TypeVar("_T")
_LONGEST = 24
_PROFILE = get_profile("UsernameCasePreserved")
_ANY_LANGUAGE = {"COMMON", "INHERITED"}
_ONE_LANGUAGE = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})


class NameIndex(Generic[_T]):
    """Things by name, in any letter case, and by how their names look."""

    def __init__(self) -> None:
        self._by_name: dict[str, _T] = {}
        self._by_outline: dict[str, _T] = {}

    def get(self, name: str) -> _T | None:
        return self._by_name.get(folded(name))

    def resembling(self, name: str) -> list[_T]:
        """The holders of names that could be taken for this one."""
        outlines = _outlines(name)
        if folded(name) not in self._by_name and self._by_outline.keys().isdisjoint(outlines):
            return []
        found = (self.get(name), *map(self._by_outline.get, outlines))
        return list({id(each): each for each in found if each is not None}.values())

    def add(self, name: str, thing: _T) -> None:
        self._by_name[folded(name)] = thing
        self._by_outline.update(dict.fromkeys(_outlines(name), thing))

    def remove(self, name: str) -> None:
        del self._by_name[folded(name)]
        for outline in _outlines(name):
            self._by_outline.pop(outline, None)  # Newer Unicode data may give two names one.


def checked(text: str) -> str:
    """`text` as a name, in its normal form."""
    try:
        name = _PROFILE.enforce(text) if len(text) <= 4 * _LONGEST else ""
    except UnicodeError:
        name = ""
    if not (0 < len(name) <= _LONGEST and _is_spelled_plainly(name)):
        raise Refused(
            "bad_argument",
            f"{quoted(text)} cannot be a name.",
            advice=f"Use 1 to {_LONGEST} letters, digits, _ or -.",
        )
    scripts = set() if name.isascii() else {categories.alias(c) for c in name} - _ANY_LANGUAGE
    if len(scripts) > 1 and not any(scripts <= language for language in _ONE_LANGUAGE):
        raise Refused(
            "bad_argument",
            f"{quoted(text)} mixes {' and '.join(sorted(map(str.title, scripts)))} letters.",
            advice="Use those of one language.",
        )
    return name


def problems_in(texts: Sequence[str]) -> dict[int, str]:
    """By place in a list: why a text cannot be a name, or not beside an earlier one."""
    return {place: why for place, (_, why) in enumerate(vetted(texts)) if why}


def vetted(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """For each text: the name that it spells, and any reason why it cannot be had in this list."""
    earlier: NameIndex[str] = NameIndex()
    for text in texts:
        try:
            name = checked(text)
        except Refused as refusal:
            yield text, refusal.message
            continue
        if twins := earlier.resembling(name):
            is_same = folded(twins[0]) == folded(name)
            why = "is listed twice" if is_same else f"looks too much like {twins[0]}"
            yield name, f"The name {name} {why}."
        else:
            earlier.add(name, name)
            yield name, ""


def folded(name: str) -> str:
    """What is the same for two names that differ only by letter case."""
    return unicodedata.normalize("NFKC", name).casefold()


@lru_cache(maxsize=4096)  # A name is looked up several times in a row, and so is a whole roster.
def _outlines(name: str) -> list[str]:
    """How a name looks, as typed and in lower case. Those of ALICE and aIice have one in common."""
    return [
        "".join(map(_look_alike, form)).casefold() for form in dict.fromkeys((name, folded(name)))
    ]


def _is_spelled_plainly(name: str) -> bool:
    # Many scripts write vowels as marks, which follow a letter.
    kinds = "".join("L" if c in "_-" or c.isdecimal() else unicodedata.category(c)[0] for c in name)
    return kinds[0] == "L" and set(kinds) <= {"L", "M"} and "MMMM" not in kinds


@cache
def _look_alike(character: str) -> str:
    if character.isascii():
        return {"I": "l", "1": "l", "0": "O"}.get(character, character)
    twins = (twin["c"] for twin in confusables.confusables_data.get(character, ()))
    plain = next((twin for twin in twins if twin.isascii() and twin.isalnum()), None)
    return "".join(map(_look_alike, plain)) if plain else character
