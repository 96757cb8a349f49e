"""Finds the files that a proof's top module needs, so that no others are read or hashed."""

import re
from dataclasses import dataclass
from pathlib import Path

from .declarations import Proof, ProofError

COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)


@dataclass
class Sources:
    directories: list[Path]  # to include from
    modules: list[Path]
    shells: list[Path]  # modules of which only the ports are read
    texts: dict[Path, str]  # of all these and their headers, without comments


def find_sources(proof: Proof, rtl: Path, shells: list[str]) -> Sources:
    directories = list(dict.fromkeys([rtl, proof.directory.parent, proof.directory]))
    paths = [path for each in directories for path in sorted(each.glob("*.v"))]
    paths += sorted(proof.directory.glob("*.sv")) + [rtl / name for name in proof.files]
    homes = {
        name: path
        for path in paths
        for name in re.findall(r"^\s*module\s+(\w+)", path.read_text(), re.MULTILINE)
    }
    for name in [proof.top, *shells]:
        if name not in homes:
            raise ProofError(f"no file holds the module '{name}'")
    found = Sources(directories, [], [], {})

    def with_headers(path: Path) -> str:
        text = found.texts[path] = COMMENT.sub("", path.read_text())
        for name in re.findall(r'`include\s+"(.*?)"', text):
            # Yosys reports a header that is missing.
            for header in [each / name for each in directories if (each / name).is_file()][:1]:
                text += found.texts.get(header) or with_headers(header)
        return text

    def add(module: str) -> None:
        path = homes[module]
        if path not in found.texts:
            (found.shells if module in shells else found.modules).append(path)
            words = set(re.findall(r"\w+", with_headers(path)))
            for name in [] if module in shells else sorted(words & homes.keys()):
                add(name)

    add(proof.top)
    return found
