"""Prints the public Python surface of the gamelobby that runs it, as JSON.

`offers` are facts that a program may rely on. `demands` are what it must supply, by callable.
"""

import inspect
import json
import sys
from enum import Enum
from importlib import import_module
from inspect import Parameter

import attrs
import msgspec

PLAIN = (type(None), bool, int, float, str, tuple)
PROTOCOLS = {"__enter__", "__aenter__", "__iter__", "__len__", "__getitem__", "__contains__"}
offers, demands = [], {}


def describe_call(name, function):
    demands[name] = []
    for position, (word, parameter) in enumerate(inspect.signature(function).parameters.items()):
        kind, default = parameter.kind, parameter.default
        if kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
            offers.append(f"{name} takes {kind.description} arguments")
            continue
        label = f"argument {position}" if kind is Parameter.POSITIONAL_ONLY else word
        if kind is not Parameter.KEYWORD_ONLY:
            offers.append(f"{name} takes {label} at position {position}")
        if kind is not Parameter.POSITIONAL_ONLY:
            offers.append(f"{name} takes {word} by name")
        if default is Parameter.empty:
            demands[name].append(label)
        elif isinstance(default, PLAIN):
            offers.append(f"{name} has {label}={default!r}")


def describe_class(name, kind):
    offers.extend(f"{name} is a {base.__name__}" for base in kind.__mro__ if is_public(base))
    demands[f"a subclass of {name}"] = sorted(getattr(kind, "__abstractmethods__", ()))
    if issubclass(kind, msgspec.Struct):
        offers.append(f"{name} has the tag {kind.__struct_config__.tag}")
        for field, key in zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True):
            offers.append(f"{name}.{field} is {key} in JSON")
    if is_built_by_users(name, kind):
        describe_call(name, kind)
    fields = attrs.fields_dict(kind) if attrs.has(kind) else ()
    for member in {*dir(kind), *fields}:
        if not member.startswith("_") or member in PROTOCOLS:
            offers.append(f"{name}.{member} exists")
            value = getattr(kind, member, None)
            if inspect.isfunction(value) or inspect.ismethod(value):
                describe_call(f"{name}.{member}", value)


def is_public(base):
    return base.__module__ == "builtins" or base in public.values()


def is_built_by_users(name, kind):
    """A lobby comes from `connect`, and events and replies are only read."""
    is_read = kind.__module__ in ("gamelobby.events", "gamelobby.replies")
    has_own_arguments = kind.__init__ is not Exception.__init__ and not issubclass(kind, Enum)
    return has_own_arguments and not is_read and not name.endswith(".Lobby")


public = {
    f"{module.__name__}.{name}": getattr(module, name)
    for module in map(import_module, sys.argv[1:])
    for name in module.__all__
}
for name, value in public.items():
    offers.append(f"{name} exists")
    if inspect.isclass(value):
        describe_class(name, value)
    elif inspect.isfunction(value):
        describe_call(name, value)
    elif isinstance(value, PLAIN):
        offers.append(f"{name} is {value!r}")
print(json.dumps({"file": sys.modules["gamelobby"].__file__, "offers": offers, "demands": demands}))
