"""Writes the C source of chiptest._native from the preprocessed module.h.

Usage: write_module.py PREPROCESSED OUTPUT
cffi has the compiler check every layout and value, so none is copied by hand.
"""

import contextlib
import re
import sys
from pathlib import Path

from cffi import FFI

# Macros are gone after preprocessing, and the callbacks are in no header.
FURTHER_DECLARATIONS = """
static char *const CT_START_FEN;
extern "Python" void report_progress(void *, double);
extern "Python" void report_warning(void *, const char *);
extern "Python" void report_line(void *, const ct_search_line *);
"""


def without_system_headers(preprocessed: str) -> str:
    """Follows the line markers, whose flag 1 enters a file and 3 marks a system header."""
    system_files = set()
    kept = []
    file = ""
    for line in preprocessed.splitlines():
        if marker := re.fullmatch(r'# \d+ "(.*)"(.*)', line):
            file = marker[1]
            if {"1", "3"} <= set(marker[2].split()):
                system_files.add(file)
        elif file not in system_files:
            kept.append(line)
    return "\n".join(kept)


def without_bodies(source: str) -> str:
    return re.sub(r"^static inline (.*?) \{$.*?^\}", r"\1;", source, flags=re.MULTILINE | re.DOTALL)


def main(preprocessed: str, output: str) -> None:
    ffi = FFI()
    ffi.cdef(without_bodies(without_system_headers(Path(preprocessed).read_text())))
    ffi.cdef(FURTHER_DECLARATIONS)
    ffi.set_source("chiptest._native", '#include "python/native/module.h"')
    with contextlib.redirect_stdout(None):
        ffi.emit_c_code(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
