"""Has make build the package's native module, when pip builds the wheel."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDER = "build/wheel"
MODULE = "chiptest/_native.so"


class NativeModuleHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        # Another Python may have built the last one. The library's objects are kept.
        shutil.rmtree(root / FOLDER, ignore_errors=True)
        if not shutil.which("make"):
            sys.exit("Building chiptest needs make, a C and C++ compiler and Verilator.")
        make = ["make", f"PYTHON={sys.executable}", f"PYTHON_BUILD={FOLDER}"]
        if subprocess.run([*make, f"{FOLDER}/{MODULE}"], cwd=root).returncode:
            subprocess.run([*make, "python-missing-packages"], cwd=root)
            sys.exit("Building chiptest failed. docs/python.md says what it needs.")

        build_data.update(pure_python=False, infer_tag=True)
        if version == "editable":
            shutil.move(root / FOLDER / MODULE, root / "sw/python" / MODULE)
        else:
            build_data["force_include"][str(root / FOLDER / MODULE)] = MODULE
