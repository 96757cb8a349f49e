"""What the package raises and warns of."""

import os
import sys
import warnings


class Error(Exception):
    """The base of every failure that the library reports."""


class InputError(Error, ValueError):
    """A bad position, move, option or file, or the use of something closed."""


class MachineError(Error, RuntimeError):
    """The disk, the memory, a device or another process failed."""


class MismatchError(Error):
    """The C model and the RTL differed in lock-step. The message is the report."""


class InputWarning(UserWarning):
    """Part of the input was dropped: a castling right without its rook, say, or a bad game."""


def warn_caller(message: str) -> None:
    folder, frame, level = os.path.dirname(__file__), sys._getframe(), 1
    while frame.f_back and os.path.dirname(frame.f_code.co_filename) == folder:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)
