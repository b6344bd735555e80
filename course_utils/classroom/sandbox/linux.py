"""Confine this process on Linux, for good.

Landlock limits which files can be opened. It does not cover UDP, Unix sockets, new processes, or
a file's mode and times, so a seccomp filter then allows only the system calls that computing needs.
"""

import ctypes
import errno
import os
import socket
from collections.abc import Iterable
from pathlib import Path

from course_utils.classroom.sandbox.readable import readable_paths, roots

_libc = ctypes.CDLL(None, use_errno=True)

# From linux/landlock.h. The call numbers are the same on every architecture.
_CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446
_EXECUTE = 1
_WRITE_FILE = 2
_READ_FILE = 4
_READ_DIR = 8
_MAKE_DEVICES = 1 << 6 | 1 << 11
_TRUNCATE = 1 << 14
_RIGHTS_BY_VERSION = {1: 13, 2: 14}  # 15 from version 3 on
_PR_SET_PDEATHSIG = 1
_PR_SET_NO_NEW_PRIVS = 38
_CAPABILITY_VERSION_3 = 0x20080522
_NOBODY = 65534

# From seccomp.h.
_ALLOW = 0x7FFF0000
_FAIL_WITH = 0x00050000
_MASKED_EQUAL = 7
_CLONE_THREAD = 0x10000
_O_ACCESS_AND_TRUNCATE = 3 | os.O_TRUNC
_HARMLESS_CALLS = """
    read readv pread64 write writev pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
    getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat
    renameat2 ftruncate fsync fdatasync fadvise64 sendfile umask
    brk mmap munmap mremap mprotect madvise msync mbind membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu exit exit_group
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall pause alarm setitimer
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    getsockname recvfrom sendto nanosleep clock_nanosleep clock_gettime clock_getres gettimeofday
    time times getrusage getrlimit getrandom uname sysinfo
    getpid getppid gettid getuid geteuid getgid getegid
"""
# fcntl: duplicate, and get and set flags. ioctl: is it a terminal, non-blocking, close on exec.
_HARMLESS_REQUESTS = {"fcntl": (0, 1, 2, 3, 4, 1030), "ioctl": (0x5401, 0x5421, 0x5450, 0x5451)}


class _PathRule(ctypes.Structure):
    _layout_ = "ms"
    _pack_ = 1
    _fields_ = (("allowed", ctypes.c_uint64), ("descriptor", ctypes.c_int32))


class _Condition(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("comparison", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


def landlock_version() -> int:
    return max(0, _libc.syscall(_CREATE_RULESET, None, ctypes.c_size_t(0), 1))


class Jail:
    """Prepared once in the fork server, and entered by each child."""

    def __init__(self, *, other_user: bool) -> None:
        self._other_user = other_user
        self._version = landlock_version()
        if not (other_user or self._version):
            raise OSError("this kernel does not offer Landlock")
        self._rules = [(str(path), _READ_DIR) for path in roots() if path.is_dir()]
        self._rules += [(str(path), _READ_FILE) for path in readable_paths()]
        self._seccomp = ctypes.CDLL("libseccomp.so.2")
        self._seccomp.seccomp_init.restype = ctypes.c_void_p
        # "Not implemented" makes the C library fall back from clone3, whose flags can't be seen.
        self._filter = ctypes.c_void_p(self._seccomp.seccomp_init(_FAIL_WITH | errno.ENOSYS))
        for name in _HARMLESS_CALLS.split():
            self._allow(name)
        for name, requests in _HARMLESS_REQUESTS.items():
            for request in requests:
                self._allow(name, (1, 0xFFFFFFFF, request))
        # Before version 3, Landlock lets a file that is opened only for reading be truncated.
        for name, flags in (("open", 1), ("openat", 2)):
            self._allow(name, (flags, os.O_TRUNC, 0))
            for mode in (os.O_WRONLY, os.O_RDWR):
                self._allow(name, (flags, _O_ACCESS_AND_TRUNCATE, mode | os.O_TRUNC))
        self._allow("clone", (0, _CLONE_THREAD, _CLONE_THREAD))
        self._allow("prlimit64", (2, 2**64 - 1, 0))
        self._allow("socketpair", (0, 0xFF, socket.AF_UNIX), (1, 0xF, socket.SOCK_STREAM))

    def enter(self, scratch: Path) -> None:
        _checked(_libc.prctl(_PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        if self._other_user:
            for path in (scratch, *scratch.iterdir()):
                os.chown(path, _NOBODY, _NOBODY)
            os.setgroups([])
            os.setgid(_NOBODY)
            os.setuid(_NOBODY)
        else:
            self._limit_files(scratch)
        header = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION_3, 0)
        _checked(_libc.capset(header, (ctypes.c_uint32 * 6)()))
        _checked(_libc.prctl(_PR_SET_PDEATHSIG, 9, 0, 0, 0))
        for name in ("kill", "tgkill"):
            self._allow(name, (0, 0xFFFFFFFF, os.getpid()))
        _checked(self._seccomp.seccomp_load(self._filter))

    def _limit_files(self, scratch: Path) -> None:
        everything = (1 << _RIGHTS_BY_VERSION.get(self._version, 15)) - 1
        handled = ctypes.byref(ctypes.c_uint64(everything))
        ruleset = _checked(_libc.syscall(_CREATE_RULESET, handled, ctypes.c_size_t(8), 0))
        own: Iterable[tuple[str, int]] = (
            (str(scratch), everything & ~(_EXECUTE | _MAKE_DEVICES)),
            (os.devnull, everything & (_READ_FILE | _WRITE_FILE | _TRUNCATE)),
            ("/proc/self", _READ_FILE | _READ_DIR),
        )
        for path, rights in (*self._rules, *own):
            rule = _PathRule(rights, os.open(path, os.O_PATH))
            _checked(_libc.syscall(_ADD_RULE, ruleset, 1, ctypes.byref(rule), 0))
            os.close(rule.descriptor)
        _checked(_libc.syscall(_RESTRICT_SELF, ruleset, 0))
        os.close(ruleset)

    def _allow(self, name: str, *conditions: tuple[int, int, int]) -> None:
        """Allow a call where, for each (argument, mask, value), argument & mask == value."""
        number = self._seccomp.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:  # Negative: this architecture or this libseccomp lacks it.
            array = (_Condition * len(conditions))(
                *(
                    _Condition(index, _MASKED_EQUAL, mask, value)
                    for index, mask, value in conditions
                )
            )
            add = self._seccomp.seccomp_rule_add_array
            _checked(add(self._filter, _ALLOW, number, len(conditions), array))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(f"the kernel refused ({os.strerror(ctypes.get_errno() or -result)})")
    return result
