"""How a fork of the server becomes a bot: it joins the namespaces, and gives up its rights."""

import ctypes
import fcntl
import os
import resource
import socket
import struct
import sys
from contextlib import suppress
from pathlib import Path

from gamelobby.common.files import MIB

from .meter import FILE_BYTES
from .namespaces import IDLE_PROCESSES, SHARED_MEMORY, TMP, Refusal
from .wire import Order

assert sys.platform == "linux"

_libc = ctypes.CDLL(None, use_errno=True)
_MS_RDONLY, _MS_NOSUID, _MS_NODEV, _MS_REMOUNT = 1, 2, 4, 32
_MOUNT_SETATTR, _AT_FDCWD = 442, -100
_PR_CAPBSET_DROP, _CAPABILITY_VERSION = 24, 0x20080522
_SIOCSIFFLAGS, _SIOCSIFADDR = 0x8914, 0x8916
_MOST_OPEN_FILES = 256
_COUNTS_PROCESSES_BY_NAMESPACE = (5, 14)
"""An older kernel would count all of the user's processes against each bot."""


def join(first: int, *kinds: str) -> None:
    """The namespaces of process `first`. That of `pid` holds only for later children."""
    handles = {}
    for kind in kinds:
        theirs = Path(f"/proc/{first}/ns/{kind}")
        with suppress(FileNotFoundError):
            if not theirs.samefile(f"/proc/self/ns/{kind}"):
                handles[kind] = os.open(theirs, os.O_RDONLY)
    for kind, handle in handles.items():
        _check(_libc.setns(handle, 0), f"its {kind} namespace cannot be joined")
        os.close(handle)


def enter(order: Order, first: int) -> None:
    """For a process that is already in the `user` and `pid` namespaces. Raises Refusal."""
    os.setsid()
    os.sched_setaffinity(0, [order.core])
    with suppress(OSError):  # If memory runs out all the same, the kernel ends a bot first.
        Path("/proc/self/oom_score_adj").write_text("1000")
    join(first, "net", "ipc", "uts", "cgroup", "mnt")
    limits = order.limits
    _allow(os.fsencode(TMP), limits.disk_mib * MIB)
    _allow(os.fsencode(SHARED_MEMORY), limits.memory_mib * MIB)
    if order.is_build:
        _allow(order.folder, limits.disk_mib * MIB)
    _protect_devices()
    _switch_off_loopback()
    os.chdir(order.folder)
    _limit(resource.RLIMIT_CORE, 0)
    _limit(resource.RLIMIT_MEMLOCK, 0)
    _limit(resource.RLIMIT_NOFILE, _MOST_OPEN_FILES)
    if _kernel() >= _COUNTS_PROCESSES_BY_NAMESPACE:
        # There is room above the limit, or the guard would never see a breach. Root is exempt.
        _limit(resource.RLIMIT_NPROC, 2 * limits.processes + IDLE_PROCESSES)
    _drop_capabilities()


def _allow(tmpfs: bytes, size: int) -> None:
    """It gets room for just over `size` more, so that filling it is a breach."""
    now = os.statvfs(tmpfs)
    size += (now.f_blocks - now.f_bfree + 1) * now.f_frsize
    files = now.f_files - now.f_ffree + size // FILE_BYTES + 1
    flags = ctypes.c_ulong(_MS_REMOUNT | _MS_NOSUID | _MS_NODEV)
    options = b"size=%d,nr_inodes=%d" % (size, files)
    _check(_libc.mount(None, tmpfs, None, flags, options), "its /tmp cannot be given a size")


def _protect_devices() -> None:
    """Root's bot owns /dev/null, and could change its mode. Before Linux 5.12 this does nothing."""
    attributes = (ctypes.c_uint64 * 4)(_MS_RDONLY)
    size = ctypes.c_size_t(ctypes.sizeof(attributes))
    for device in os.scandir(b"/dev"):
        if not device.is_symlink() and not device.is_dir():
            _libc.syscall(_MOUNT_SETATTR, _AT_FDCWD, device.path, 0, attributes, size)


def _switch_off_loopback() -> None:
    """Its own, in whose buffers it could keep megabytes for each connection."""
    with socket.socket() as any_socket:
        # If it kept its address, a connection would hang instead of failing.
        fcntl.ioctl(any_socket, _SIOCSIFADDR, struct.pack("16sH22x", b"lo", socket.AF_INET))
        fcntl.ioctl(any_socket, _SIOCSIFFLAGS, struct.pack("16s24x", b"lo"))


def _limit(kind: int, most: int) -> None:
    _, hard = resource.getrlimit(kind)
    most = most if hard == resource.RLIM_INFINITY else min(most, hard)
    resource.setrlimit(kind, (most, most))


def _drop_capabilities() -> None:
    capability = 0
    while _libc.prctl(_PR_CAPBSET_DROP, ctypes.c_ulong(capability)) == 0:
        capability += 1
    header, none = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION), (ctypes.c_uint32 * 6)()
    _check(_libc.capset(header, none), "its capabilities cannot be dropped")


def _kernel() -> tuple[int, ...]:
    major, minor, *_ = os.uname().release.replace("-", ".").split(".")
    return int(major), int(minor)


def _check(result: int, failure: str) -> None:
    if result:
        raise Refusal(f"{failure}: {os.strerror(ctypes.get_errno())}")
