"""What the package raises and warns of."""


class Error(Exception):
    """The base of every failure that the library reports."""


class InputError(Error, ValueError):
    """A bad position, move, option or file, or the use of something closed."""


class MachineError(Error, RuntimeError):
    """The disk, the memory, a device or another process failed."""


class MismatchError(Error):
    """The C model and the RTL differed in lock-step. The message is the report."""


class FenWarning(UserWarning):
    """A castling right or an en passant square that cannot hold was dropped from a FEN."""
