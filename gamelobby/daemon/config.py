"""The TOML file, whose keys are the daemon's flags."""

import codecs
import tomllib
from pathlib import Path
from typing import Any

from gamelobby.lobby.wording import did_you_mean
from gamelobby.store.files import MEMORY
from gamelobby.store.names import is_postgres

from .settings import FLAGS, Flag, SettingsError


def read_config(path: Path) -> dict[str, Any]:
    """Checked values by flag name. A relative file name counts from the TOML file's folder."""
    values: dict[str, Any] = {}
    known = FLAGS.keys() - {"config"}
    for key, value in _parse(path).items():
        name = key.lower().replace("_", "-")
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
        data = path.read_bytes()
        # Windows editors begin a file with a byte order mark, and may save it as UTF-16.
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return tomllib.loads(data.decode("utf-16" if is_wide else "utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SettingsError(f"{path}: line {line} is not UTF-8; save the file as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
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
    checked = flag.value(str(value), place)
    if flag.metavar.startswith("FILE") and checked != MEMORY and not is_postgres(str(checked)):
        return str(path.resolve().parent / Path(str(checked)).expanduser())
    return checked
