"""The system calls by which a bot could get round its limits, and a filter that refuses them."""

import ctypes
import errno
import fcntl
import mmap
import signal
import socket
import sys
from collections.abc import Iterator
from typing import NamedTuple

from .namespaces import Refusal

assert sys.platform == "linux"

_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000
_ABOVE, _MASKED_EQUAL = 6, 7
_PRETEND = 0
"""The call succeeds and does nothing, for programs that would give up at a failure."""
_CLONE_NEWUSER, _CLONE_PARENT, _EXIT_SIGNAL = 0x10000000, 0x8000, 0xFF
_MAP_HUGETLB = 0x40000
_PR_SET_PDEATHSIG, _PR_SET_DUMPABLE = 1, 4


class _Test(ctypes.Structure):
    """libseccomp's scmp_arg_cmp."""

    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("first", ctypes.c_uint64),
        ("second", ctypes.c_uint64),
    )


class _Rule(NamedTuple):
    calls: str
    error: int
    tests: tuple[_Test, ...] = ()


def _is(argument: int, value: int, mask: int = 0xFFFFFFFF) -> _Test:
    """The kernel ignores the upper half of an int, so the filter must too."""
    return _Test(argument, _MASKED_EQUAL, mask, value)


def _has(argument: int, flags: int) -> _Test:
    return _is(argument, flags, flags)


def _rules() -> Iterator[_Rule]:
    # It keeps its core and its share of it. io_uring has threads and calls of its own.
    yield _Rule("sched_setaffinity sched_setscheduler sched_setattr setpriority", _PRETEND)
    yield _Rule("io_uring_setup", errno.ENOSYS)

    # One signal to its process group freezes all of it, and nothing of its own can thaw it.
    yield _Rule("setsid setpgid", _PRETEND)
    yield _Rule("kill tkill rt_sigqueueinfo pidfd_send_signal", _PRETEND, (_is(1, signal.SIGCONT),))
    yield _Rule("tgkill rt_tgsigqueueinfo", _PRETEND, (_is(2, signal.SIGCONT),))
    yield _Rule("fcntl fcntl64", errno.EPERM, (_is(1, fcntl.F_SETSIG), _is(2, signal.SIGCONT)))
    yield _Rule("prctl", errno.EPERM, (_is(0, _PR_SET_PDEATHSIG), _is(1, signal.SIGCONT)))
    yield _Rule("clone", errno.EPERM, (_is(0, signal.SIGCONT, _EXIT_SIGNAL),))
    yield _Rule("timer_create clone3", errno.ENOSYS)  # A filter cannot read their arguments.

    # All of its memory is where the meter looks.
    yield _Rule("memfd_create memfd_secret shmget msgget semget mq_open", errno.ENOSYS)
    yield _Rule("mmap mmap2", errno.EPERM, (_has(3, mmap.MAP_SHARED | mmap.MAP_ANONYMOUS),))
    yield _Rule("mmap mmap2", errno.EPERM, (_has(3, _MAP_HUGETLB),))
    yield _Rule("vmsplice splice sendfile sendfile64", errno.ENOSYS)  # They pin pages.
    yield _Rule("prctl", errno.EPERM, (_is(0, _PR_SET_DUMPABLE),))
    yield _Rule("setsockopt", _PRETEND, (_is(1, socket.SOL_SOCKET), _is(2, socket.SO_SNDBUF)))

    # Some families of sockets, such as vsock, reach outside a network namespace.
    yield _Rule("socket socketpair", errno.EAFNOSUPPORT, (_Test(0, _ABOVE, socket.AF_INET6),))
    for family in range(socket.AF_INET + 1, socket.AF_INET6):
        yield _Rule("socket socketpair", errno.EAFNOSUPPORT, (_is(0, family),))

    # It gets no new rights, no other process to work for it, and no rare part of the kernel.
    yield _Rule("clone", errno.EPERM, (_has(0, _CLONE_NEWUSER),))
    yield _Rule("clone", errno.EPERM, (_has(0, _CLONE_PARENT),))
    yield _Rule("unshare setns ptrace process_vm_readv process_vm_writev pidfd_getfd", errno.EPERM)
    yield _Rule("bpf perf_event_open userfaultfd add_key request_key keyctl syslog", errno.EPERM)


class Filter:
    """Raises Refusal. A program for another kind of processor dies at its first call."""

    def __init__(self) -> None:
        try:
            library = self._library = ctypes.CDLL("libseccomp.so.2")
        except OSError as error:
            raise Refusal("libseccomp is not installed. Try: apt install libseccomp2") from error
        library.seccomp_init.restype = ctypes.c_void_p
        self._filter = ctypes.c_void_p(library.seccomp_init(_ALLOW))
        for calls, code, tests in _rules():
            array = (_Test * len(tests))(*tests)
            for name in calls.split():
                call = library.seccomp_syscall_resolve_name(name.encode())
                rule = _FAIL_WITH | code, call, len(tests), array
                if call == -1 or library.seccomp_rule_add_array(self._filter, *rule):
                    raise Refusal(f"libseccomp cannot filter {name}. It must be 2.5.2 or later")

    def apply(self) -> None:
        """To this process and all that it starts, none of which can then gain any right."""
        if self._library.seccomp_load(self._filter):
            raise Refusal("this kernel does not filter system calls (seccomp)")
