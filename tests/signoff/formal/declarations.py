"""Reads and checks the files that declare proofs."""

import dataclasses
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, get_origin

METHODS = ("window", "induction", "pdr", "bounded")
SOLVERS = ("incremental", "fresh", "bdd")


class ProofError(Exception):
    """A proof cannot be run, or does not hold."""


@dataclass
class Stage:
    """Assertions that are proved together, and may then serve later stages as lemmas."""

    asserts: str = "*"
    using: list[str] = field(default_factory=lambda: ["*"])
    hide: list[str] = field(default_factory=list)
    split: list[str] = field(default_factory=list)
    solver: str = "incremental"


@dataclass
class Fault:
    """An edit to the RTL that the proof must notice."""

    file: str
    right: str
    wrong: str


@dataclass
class Shown:
    """The signals that a counterexample is drawn from, and the core that it is replayed on."""

    board: str = ""
    move: str = ""
    core: str = "fast"


@dataclass
class Proof:
    name: str
    directory: Path
    claim: str
    top: str
    method: str
    depth: int = 1
    cover_depth: int = 0
    quick: bool = False
    timeout: int = 600
    files: list[str] = field(default_factory=list)
    parameters: dict[str, int] = field(default_factory=dict)
    cut: list[str] = field(default_factory=list)
    stages: list[Stage] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    omit: list[str] = field(default_factory=list)
    part: str = ""
    lemmas: list[str] = field(default_factory=list)
    instances: dict[str, dict[str, str]] = field(default_factory=dict)
    show: dict[str, str] = field(default_factory=dict)
    # Worked out from those
    shown: Shown = field(default_factory=Shown)
    joined: list["Proof"] = field(default_factory=list)


Entry = TypeVar("Entry", Stage, Fault, Shown, Proof)


def _build(kind: type[Entry], table: Any, **given: Any) -> Entry:
    if not isinstance(table, dict):
        raise ProofError("expected a table")
    fields = {each.name: each for each in dataclasses.fields(kind) if each.name not in given}
    for key, value in table.items():
        if key not in fields:
            raise ProofError(f"unknown key '{key}'; the keys are {', '.join(fields)}")
        wanted: Any = get_origin(fields[key].type) or fields[key].type
        if type(value) is not wanted:
            raise ProofError(f"'{key}' must be of type {wanted.__name__}")
    for key, each in fields.items():
        if key not in table and each.default is each.default_factory is dataclasses.MISSING:
            raise ProofError(f"'{key}' is missing")
    return kind(**table, **given)


def _proof(name: str, table: Any, directory: Path) -> Proof:
    proof = _build(Proof, table, name=name, directory=directory, shown=Shown(), joined=[])
    proof.shown = _build(Shown, proof.show)
    proof.stages = [_build(Stage, stage) for stage in proof.stages]
    proof.faults = [_build(Fault, fault) for fault in proof.faults]
    if not name.replace("-", "_").isidentifier():
        raise ProofError("a name holds only letters, digits, '-' and '_'")
    if proof.method not in METHODS:
        raise ProofError(f"'method' must be one of {', '.join(METHODS)}")
    if any(stage.solver not in SOLVERS for stage in proof.stages):
        raise ProofError(f"'solver' must be one of {', '.join(SOLVERS)}")
    if proof.depth < 1 or proof.timeout < 1:
        raise ProofError("'depth' and 'timeout' must be at least 1")
    if (proof.part or proof.lemmas or proof.instances) and proof.method != "induction":
        raise ProofError("'part', 'lemmas' and 'instances' need the method 'induction'")
    if proof.part and proof.lemmas:
        raise ProofError("a lemma, which has a 'part', cannot have 'lemmas' of its own")
    for pattern in (pattern for stage in proof.stages for pattern in stage.using):
        if "@" in pattern and pattern.partition("@")[2] not in proof.instances:
            raise ProofError(f"'{pattern}' names none of the 'instances'")
    return proof


def find_proofs(rtl: Path) -> dict[str, Proof]:
    proofs: dict[str, Proof] = {}
    for path in sorted(rtl.glob("**/formal/*.toml")):
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise ProofError(f"{path}: {error}") from error
        for name, table in tables.items():
            try:
                if name in proofs:
                    raise ProofError(f"{proofs[name].directory} has a proof of this name too")
                proofs[name] = _proof(name, table, path.parent)
            except ProofError as error:
                raise ProofError(f"{path}: [{name}]: {error}") from error
    for proof in proofs.values():
        for name in proof.lemmas:
            if name not in proofs or not proofs[name].part:
                raise ProofError(f"[{proof.name}]: its lemma '{name}' is no proof with a 'part'")
            proof.joined.append(proofs[name])
    return proofs
