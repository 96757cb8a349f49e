"""Runs the chip's proofs, one after another. docs/formal.md is the manual."""

import argparse
import dataclasses
import gc
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from .cache import Cache, digest
from .declarations import Fault, Proof, ProofError, find_proofs
from .elaboration import fingerprint
from .methods import Refuted, prove
from .programs import Runner

Row = tuple[str, str, bool]


def _key(proof: Proof, rtl: Path) -> str:
    """A hash of the proof's sources, its declaration, its lemmas and this tool."""
    declared = dataclasses.replace(proof, directory=Path(), faults=[], joined=[])
    tool = (path.read_text() for path in sorted(Path(__file__).parent.glob("*.py")))
    lemmas = (_key(lemma, rtl) for lemma in proof.joined)
    return digest(fingerprint(proof, rtl), repr(declared), *lemmas, *tool)


def _verdict(proof: Proof, rtl: Path, out: Path, cache: Cache) -> str:
    """Proves its lemmas and then the proof, unless the cache has just these."""
    for lemma in proof.joined:
        try:
            _verdict(lemma, rtl, out, cache)
        except ProofError as error:
            raise type(error)(f"its lemma {lemma.name}: {error}") from error
    runner, key = Runner(out / proof.name, proof.timeout, cache), _key(proof, rtl)
    verdict = runner.directory / "verdict.txt"
    if cache.fetch(key, runner.directory):
        return f"{verdict.read_text()}, cached"
    verdict.write_text(prove(proof, rtl, runner))
    cache.keep(key, [verdict, runner.directory / "progress.log", *runner.directory.glob("*.vcd")])
    return f"{verdict.read_text()}, {runner.spent():.0f} s"


def _run_proof(proof: Proof, rtl: Path, out: Path, cache: Cache) -> Iterator[Row]:
    try:
        yield proof.claim, _verdict(proof, rtl, out, cache), True
    except ProofError as error:
        yield proof.claim, str(error), False


def _plant(fault: Fault, rtl: Path, copy: Path) -> None:
    shutil.copytree(rtl, copy)
    path = copy / fault.file
    text = path.read_text() if path.is_file() else ""
    if text.count(fault.right) != 1:
        raise ProofError(f"{rtl / fault.file} does not hold '{fault.right}' exactly once")
    path.write_text(text.replace(fault.right, fault.wrong))


def _run_faults(proof: Proof, rtl: Path, out: Path, cache: Cache) -> Iterator[Row]:
    for number, fault in enumerate(proof.faults, 1):
        directory = out / f"{proof.name}.fault{number}"
        shutil.rmtree(directory, ignore_errors=True)
        copy, what = directory / "rtl", f"a fault in {fault.file}"
        try:
            _plant(fault, rtl, copy)
            _verdict(find_proofs(copy)[proof.name], copy, directory, cache)
            yield what, f"'{fault.wrong}' goes unnoticed", False
        except ProofError as error:
            (directory / "failure.txt").write_text(f"{error}\n")
            yield what, str(error), isinstance(error, Refuted)


def _chosen(arguments: argparse.Namespace) -> list[Proof]:
    proofs = find_proofs(arguments.rtl)
    for name in arguments.names:
        if name not in proofs:
            raise ProofError(f"no proof '{name}'; there are: {', '.join(proofs)}")
    chosen = [proofs[name] for name in arguments.names or proofs]
    chosen = [proof for proof in chosen if proof.quick or not arguments.quick]
    if not chosen:
        raise ProofError(f"{arguments.rtl} declares no such proofs")
    for proof in chosen:
        proof.parameters |= dict(arguments.set)
    if arguments.faults:
        return chosen
    every = [each for proof in chosen for each in (*proof.joined, proof)]
    return list({proof.name: proof for proof in every}.values())


def parameter(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    return name, int(value)


def main() -> int:
    parser = argparse.ArgumentParser(prog="formal", description=__doc__)
    parser.add_argument("names", nargs="*", help="the proofs to run (default: all)")
    parser.add_argument("--quick", action="store_true", help="only those marked quick")
    parser.add_argument("--faults", action="store_true", help="plant faults, and expect failure")
    parser.add_argument("--rtl", type=Path, default=Path("rtl"), help="the sources")
    parser.add_argument("--out", type=Path, default=Path("build/formal"), help="for the traces")
    parser.add_argument("--cache", type=Path, default=Path("build/formal-cache"))
    parser.add_argument(
        "--set", type=parameter, action="append", default=[], help="a parameter: CHESS960=0"
    )
    parser.add_argument("--rows", type=Path, help="write the sign-off's rows here")
    arguments = parser.parse_args()
    gc.disable()  # millions of gates, and no cycles among them: collecting only costs time
    try:
        proofs = _chosen(arguments)
    except ProofError as error:
        print(f"formal: {error}", file=sys.stderr)
        return 2

    rows, failures = [], 0
    run = _run_faults if arguments.faults else _run_proof
    for proof in proofs:
        for what, result, passed in run(
            proof, arguments.rtl, arguments.out, Cache(arguments.cache)
        ):
            summary, _, details = result.partition("\n")
            verdict = "pass" if passed else "FAIL"
            print(f"{verdict}  {proof.name:<18} {what:<42} {summary}", flush=True)
            if details and not passed:
                print(details, flush=True)
            rows.append(f"Proof: {what}\t{summary}\t{verdict}\n")
            failures += not passed
    if arguments.rows:
        arguments.rows.write_text("".join(rows))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
