"""Reading the class list that a command is given."""

import argparse
from pathlib import Path

from gamelobby.common.files import CLASS_LIST, Unreadable, read_bytes
from gamelobby.common.refusals import Refused
from gamelobby.common.text import harmless
from gamelobby.contest import classlist

from .arguments import remark_on

_ADVICE = classlist.Advice("Give --column", "Give --column and one of", "give --encoding")


def read_class_list(file: Path, args: argparse.Namespace, *, tidy: bool) -> classlist.ClassList:
    """By `--column` and `--encoding`. What was assumed or skipped goes to standard error."""
    try:
        data = read_bytes(file, CLASS_LIST)
        listed = classlist.read(data, args.column, args.encoding, tidy, _ADVICE)
    except Unreadable as error:
        raise Refused("bad_argument", harmless(f"{file} {error}.")) from error
    for remark in listed.remarks:
        remark_on(file, remark)
    return listed
