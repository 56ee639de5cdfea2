"""What each system does in its own way for a child process. Other modules take it from here.

| name | what it is |
|---|---|
| `process_tree` | A process that is killed with its descendants, at the latest when we end |
| `removal_on_kill` | The same care for a folder |
| `new_pipe`, `read`, `write`, `close` | A pipe whose near end never blocks, as `os` has them |
| `new_poll`, `READABLE`, `WRITABLE` | Waiting for such ends, as `select.poll` does |
| `ending_of`, `KILLED` | What an exit status means |
| `DO_NOTHING` | A command that every machine has |
"""

import sys

if sys.platform == "win32":
    from .windows import DO_NOTHING, KILLED, ending_of, process_tree, removal_on_kill
    from .windows_pipes import READABLE, WRITABLE, PipeEnd, close, new_pipe, new_poll, read, write
else:
    from os import close, read, write
    from select import POLLIN as READABLE
    from select import POLLOUT as WRITABLE
    from select import poll as new_poll

    from .posix import (
        DO_NOTHING,
        KILLED,
        PipeEnd,
        ending_of,
        new_pipe,
        process_tree,
        removal_on_kill,
    )

__all__ = [
    "DO_NOTHING",
    "KILLED",
    "READABLE",
    "WRITABLE",
    "PipeEnd",
    "close",
    "ending_of",
    "new_pipe",
    "new_poll",
    "process_tree",
    "read",
    "removal_on_kill",
    "write",
]
