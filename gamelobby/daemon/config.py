"""The TOML file, whose keys are the daemon's flags."""

import re
import tomllib
from pathlib import Path
from typing import Any

from gamelobby.common.files import CONFIG, Unreadable, decoded, read_bytes
from gamelobby.common.text import did_you_mean, harmless
from gamelobby.store.files import MEMORY
from gamelobby.store.names import is_postgres

from .settings import FLAGS, Flag, SettingsError

_KEY_PART = r"""[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'"""
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+(?:{_KEY_PART})[ \t]*+){{100}}")
"""tomllib takes memory by the square of the parts in a key such as a.b.c."""


def read_config(path: Path) -> dict[str, Any]:
    """Checked values by flag name. A relative file name counts from the TOML file's folder."""
    values: dict[str, Any] = {}
    known = FLAGS.keys() - {"config"}
    for spelling, value in _parse(path).items():
        name, key = spelling.lower().replace("_", "-"), harmless(spelling[:60])
        if isinstance(value, dict):
            raise SettingsError(f"{path}: there are no sections; remove the line [{key}]")
        if name not in known:
            guess = (
                did_you_mean(name, known, cutoff=0.5) or " For all, run: twistd gamelobby --help"
            )
            raise SettingsError(f"{path}: there is no setting {key}.{guess}")
        if name in values:
            raise SettingsError(f"{path}: {name} is set twice")
        flag = FLAGS[name]
        if flag.is_repeatable:
            many = value if isinstance(value, list) else [value]
            values[name] = tuple(_value(path, flag, key, each) for each in many)
        else:
            values[name] = _value(path, flag, key, value)
    if values.get("listen") == ():
        raise SettingsError(f"{path}: listen needs at least one port or endpoint")
    return values


def _parse(path: Path) -> dict[str, Any]:
    try:
        data = read_bytes(path, CONFIG)
    except Unreadable as error:
        raise SettingsError(f"{path} {error}") from error
    # A guess could silently turn a password or a file's name into another.
    if (text := decoded(data, may_guess=False)) is None:
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise SettingsError(f"{path}: line {line} is not UTF-8; save the file as UTF-8")
    too_deep = SettingsError(f"{path} is nested too deeply; each value is plain, or one list")
    if _DEEP_KEY.search(text.content):
        raise too_deep
    try:
        return tomllib.loads(text.content)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        example = 'write each line like lan = true or db = "lobby.db"'
        raise SettingsError(f"{path} is not TOML: {error}; {example}") from error


def _value(path: Path, flag: Flag, key: str, value: object) -> object:
    place = f"{path}: {key}"
    if flag.metavar is None:
        if not isinstance(value, bool):
            raise SettingsError(f"{place} must be true or false, without quotes")
        return value
    if flag.metavar == "ENDPOINT" and not flag.is_repeatable and value is False:
        return "off"
    # A password such as 0x1F or 1_000 would silently become another text.
    takes_numbers = flag.metavar in ("N", "ENDPOINT")
    if not (isinstance(value, str) or (type(value) is int and takes_numbers)):
        wanted = "a whole number" if flag.metavar == "N" else "one text, in quotes"
        raise SettingsError(f"{place} must be {wanted}")
    if isinstance(value, int) and value.bit_length() > 1024:  # Python would refuse to spell it.
        raise SettingsError(f"{place} is too large")
    checked = flag.value(str(value), place)
    if flag.metavar.startswith("FILE") and checked != MEMORY and not is_postgres(str(checked)):
        return str(path.resolve().parent / Path(str(checked)).expanduser())
    return checked
