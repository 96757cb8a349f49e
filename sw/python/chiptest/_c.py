"""Passing values to the C library, and raising its failures."""

import operator
import os
from collections.abc import Mapping
from typing import Any, TypeAlias, TypeVar

from ._errors import InputError, MachineError, MismatchError
from ._native import ffi, lib

CData: TypeAlias = Any
Path: TypeAlias = str | os.PathLike[str]
T = TypeVar("T")

MOST_UNSIGNED = 2**32 - 1
MOST_MEGABYTES = 1 << 24
MOST_THREADS = 1024
_ERRORS = {lib.CT_BAD_INPUT: InputError, lib.CT_DIFFERENCE: MismatchError}


def call(function: CData, *arguments: object) -> None:
    """Calls a function whose last parameter is a ct_error. cffi frees the GIL meanwhile."""
    error = ffi.new("ct_error *")
    if status := function(*arguments, error):
        raise _ERRORS.get(status, MachineError)(to_str(error.message))


def opened(kind: str, function: CData, *arguments: object) -> CData:
    """Calls an opening function. What it gives is closed when its last user lets go of it."""
    place = ffi.new(f"{kind} **")
    call(function, *arguments, place)
    return ffi.gc(place[0], getattr(lib, f"{kind}_close"))


def to_str(characters: CData) -> str:
    data: bytes = ffi.string(characters)
    return data.decode(errors="replace")


def lines(characters: CData, length: int) -> list[str]:
    return str(ffi.buffer(characters, length), "ascii").splitlines()


def text(name: str, value: str) -> bytes:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a str, not {type(value).__name__}")
    if "\0" in value:
        raise InputError(f"{name} holds a NUL character")
    try:
        return value.encode(errors="surrogateescape")
    except UnicodeEncodeError as cause:
        raise InputError(f"{name} is not text: {cause}") from None


def string_or_null(value: bytes | None) -> CData:
    """For a struct's field. Hold on to it for as long as the struct is used."""
    return ffi.NULL if value is None else ffi.new("char[]", value)


def optional_text(name: str, value: str | None) -> bytes | None:
    return None if value is None else text(name, value)


def path(value: Path) -> bytes:
    """Absolute, so that it holds after a chdir, and "-" never means standard input."""
    name = os.fsencode(value)
    if not name or b"\0" in name:
        raise InputError(f"{value!r} is no file's name")
    return name if os.path.isabs(name) else os.path.join(os.getcwdb(), name)


def number(name: str, value: int, least: int, most: int) -> int:
    try:
        whole = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an int, not {type(value).__name__}") from None
    if not least <= whole <= most:
        raise InputError(f"{name} must be from {least} to {most}, not {whole}")
    return whole


def limit(name: str, value: int | None, most: int) -> int:
    """None becomes 0, the library's word for the default or for no limit."""
    return 0 if value is None else number(name, value, 1, most)


def choice(name: str, value: str, choices: Mapping[str, T]) -> T:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return choices[value]


def pack(pointer: CData) -> bytes:
    """The bytes of a struct without pointers, for another process."""
    return bytes(ffi.buffer(pointer))


def unpack(kind: str, data: bytes) -> CData:
    pointer = ffi.new(f"{kind} *")
    ffi.buffer(pointer)[:] = data
    return pointer
