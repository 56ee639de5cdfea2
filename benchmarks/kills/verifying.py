"""`gamelobby verify` on every record."""

import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from importlib.metadata import entry_points
from io import StringIO
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

from ..rig.connection import Event
from .evidence import Evidence
from .load import RULES

_AT_A_TIME = 200


def every_record_verifies(evidence: Evidence) -> Iterator[str]:
    records = list(evidence.records.values())
    parts = (records[first : first + _AT_A_TIME] for first in range(0, len(records), _AT_A_TIME))
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for complaints in pool.map(_verify, parts):
            yield from complaints


def _verify(records: list[Event]) -> list[str]:
    """The command is called in this process, since one for each record would take an hour."""
    gamelobby, complaints = entry_points(group="console_scripts")["gamelobby"].load(), []
    with TemporaryDirectory() as folder:
        for record in records:
            file = Path(folder, f"match-{record['match']}.json")
            file.write_text(json.dumps(record))
            with redirect_stdout(StringIO()), redirect_stderr(StringIO()) as complaint:
                status = gamelobby(["verify", str(file), *(f"--rules={each}" for each in RULES)])
            if status:
                complaints.append(complaint.getvalue().strip())
    return complaints
