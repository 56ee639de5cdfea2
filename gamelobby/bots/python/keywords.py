"""A Python bot's parameters, which are the arguments that its functions take after the first."""

import ast
import inspect
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from inspect import Parameter
from pathlib import Path
from typing import Any

from ..failures import BotFailed
from ..parameters import as_flag, unfit, unknown

_Function = Callable[..., object]
_HOW_TO_DECLARE = "To take one, write: def choose(turn, depth=2)"


def bound(functions: Sequence[_Function], given: Sequence[tuple[str, str]]) -> list[_Function]:
    """Each function with those of the parameters that it takes. Raises BotFailed."""
    if not given:
        return list(functions)
    taken = list(map(_parameters_of, functions))
    known = dict.fromkeys(name for each in taken for name in each)
    for name, _ in given:
        if name not in known and "**" not in known:
            raise BotFailed("crash", unknown(name, known, _HOW_TO_DECLARE))
    return [
        partial(function, **_keywords(parameters, given))
        for function, parameters in zip(functions, taken, strict=True)
    ]


def _parameters_of(function: _Function) -> dict[str, Parameter]:
    """The one that takes any name is called **."""
    try:
        parameters = list(inspect.signature(function).parameters.values())[1:]
    except ValueError:  # It is native code that has no signature.
        return {}
    return {
        "**" if each.kind is Parameter.VAR_KEYWORD else each.name: each
        for each in parameters
        if each.kind not in (Parameter.POSITIONAL_ONLY, Parameter.VAR_POSITIONAL)
    }


def _keywords(taken: dict[str, Parameter], given: Sequence[tuple[str, str]]) -> dict[str, Any]:
    return {
        name: _value(parameter, text)
        for name, text in given
        if (parameter := taken.get(name, taken.get("**")))
    }


def _value(parameter: Parameter, text: str) -> object:
    """Of the type that is annotated, or else like the default."""
    annotated = getattr(parameter.annotation, "__name__", parameter.annotation)
    kind = annotated if annotated in ("bool", "int", "float", "str", "Path") else None
    default = parameter.default
    match kind or ("Path" if isinstance(default, Path) else type(default).__name__):
        case "str":
            return text
        case "Path":
            return Path(text)
        case "bool":
            if (flag := as_flag(text)) is not None:
                return flag
            allowed = "yes or no"
        case "int" | "float" as number:
            with suppress(ValueError):
                return int(text) if number == "int" else float(text)
            with suppress(ValueError):
                if kind is None:  # A default such as weight=1 need not mean whole numbers only.
                    return float(text)
            allowed = "a whole number" if kind == "int" else "a number"
        case _:
            with suppress(ValueError, SyntaxError, TypeError):
                return ast.literal_eval(text)
            return text
    raise BotFailed("crash", unfit(parameter.name, allowed, text))
