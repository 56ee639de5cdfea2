"""Reading a command's arguments by its usage line.

A usage line is made of these, each in [brackets] if it may be left out:

    NAME, GAME, ...     one word
    TABLE, MATCH, SEAT  a whole number, as is TOURNAMENT
    on|off              one of the words
    TEXT, PASSWORD      the rest of the line, as typed
    MOVE                the words up to the first key=N
    key=N               a whole number, by name
    key=WORD            one word, by name
    option=value ...    any named values, in the case that they were typed in
"""

import re
from typing import Any

from gamelobby.common.refusals import Refused
from gamelobby.common.text import quoted

_NUMBERS = {"TABLE", "MATCH", "SEAT", "TOURNAMENT"}
_RESTS = {"TEXT", "PASSWORD"}
_OPTIONS = "option=value ..."


class Syntax:
    def __init__(self, verb: str, arguments: str) -> None:
        self.usage = f"{verb} {arguments}".strip()
        parts = re.findall(r"\[[^]]+]|\S+", arguments)
        self._required = sum(not part.startswith("[") for part in parts)
        parts = [part.strip("[]") for part in parts]
        self._places = [part for part in parts if "=" not in part]
        self._has_options = _OPTIONS in parts
        self._keys = dict(part.split("=") for part in parts if "=" in part and part != _OPTIONS)

    def parse(self, text: str) -> list[Any]:
        """The arguments in the order of the usage line, with None for those left out."""
        if not (text or self._required or self._has_options):
            return [None] * (len(self._places) + len(self._keys))
        places = self._places
        named: dict[str, str] = {}
        if places and places[-1] in _RESTS:
            words = text.split(None, len(places) - 1)
        else:
            words = self._take_named(text, named) if "=" in text else text.split()
            if places == ["MOVE"] and words:
                words = [" ".join(words)]
        if len(words) < self._required:
            raise self._refusal(f"{places[len(words)]} is missing.")
        if len(words) > len(places):
            form = " An option is typed like bot=easy." if self._has_options else ""
            raise self._refusal(f"{quoted(words[len(places)])} is not expected there.{form}")
        values = [self._value(place, word) for place, word in zip(places, words, strict=False)]
        values += [None] * (len(places) - len(words))
        values += [self._named(key, named[key]) if key in named else None for key in self._keys]
        return [*values, named] if self._has_options else values

    def _take_named(self, text: str, named: dict[str, str]) -> list[str]:
        words = []
        if self._has_options:
            text = re.sub(r"\s*=\s*(?![^\s=]*=)", "=", " ".join(text.split()))  # size = 9
        for word in text.split():
            key, equals, value = word.partition("=")
            key = key.casefold()
            if not (equals and (self._has_options or key in self._keys)):
                words.append(word)
            elif key in named:
                raise self._refusal(f"{quoted(key)} is given twice.")
            else:
                named[key] = value if self._has_options else value.casefold()
        return words

    def _value(self, place: str, word: str) -> Any:
        if place in _NUMBERS:
            return self._number(place, word.removeprefix("#"))
        if "|" not in place:
            return word
        if word.casefold() not in place.split("|"):
            raise self._refusal(f"{quoted(word)} is not {place.replace('|', ' or ')}.")
        return word.casefold()

    def _named(self, key: str, word: str) -> int | str:
        return word if self._keys[key] == "WORD" else self._number(key, word)

    def _number(self, place: str, word: str) -> int:
        if (number := whole_number(word)) is None:
            raise self._refusal(f"{place} must be a whole number, not {quoted(word)}.")
        return number

    def _refusal(self, cause: str) -> Refused:
        return Refused("bad_argument", cause, self.usage)


def whole_number(word: str) -> int | None:
    """The length is bounded so that any number fits a database's integer."""
    return int(word) if word.isascii() and word.isdigit() and len(word) <= 18 else None
