"""An open set's file, guarded against other writers."""

import errno
import os
import stat
import weakref
from dataclasses import dataclass

from . import _c
from ._errors import InputError, MachineError
from ._native import lib

_MACHINE_FAULTS = errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.EIO


@dataclass(frozen=True)
class Identity:
    """Names a file as it was, so that another process opens that one or none."""

    path: bytes
    inode: int
    size: int
    modified: int


def _identity(path: bytes, status: os.stat_result) -> Identity:
    return Identity(path, status.st_ino, status.st_size, status.st_mtime_ns)


class SetFile:
    """The file stays open for as long as anyone holds `set`."""

    def __init__(self, path: bytes) -> None:
        self.name = os.fsdecode(path)
        try:
            self._descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        except OSError as cause:
            kind = MachineError if cause.errno in _MACHINE_FAULTS else InputError
            raise kind(f"cannot open {self.name}: {cause.strerror}") from None
        weakref.finalize(self, os.close, self._descriptor).atexit = False
        status = os.fstat(self._descriptor)
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"{self.name} is not a regular file")
        self.identity = _identity(path, status)
        self.set = _c.opened("ct_set", lib.ct_set_open, path)

    @classmethod
    def again(cls, identity: Identity) -> "SetFile":
        file = cls(identity.path)
        if file.identity != identity:
            raise InputError(f"{file.name} has changed since it was opened: open it again")
        return file

    def check_unchanged(self) -> None:
        """The header that was read at opening would no longer describe the file."""
        status = os.fstat(self._descriptor)
        if (status.st_size, status.st_mtime_ns) != (self.identity.size, self.identity.modified):
            raise InputError(f"{self.name} has been written to since it was opened: open it again")
