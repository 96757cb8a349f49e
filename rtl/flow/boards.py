"""The boards, from each rtl/boards/NAME/board.toml. docs/fpga.md explains the keys."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .families import FAMILIES, Family

RTL = Path(__file__).resolve().parents[1]


class FlowError(Exception):
    """A design cannot be built, or does not meet its timing."""


@dataclass(frozen=True)
class Board:
    name: str
    folder: Path
    family: Family
    crystal_mhz: int
    fastest_baud: int
    device: str
    defaults: dict[str, int]
    aliases: Sequence[str] = ()
    routed_as: str = ""
    synthesis: str = ""
    packing: str = ""
    loader: str = ""
    keeping: str = ""
    after_bootloader: int = 0
    flash_only: bool = False

    @property
    def top(self) -> Path:
        return self.folder / f"chiptest_{self.folder.name.replace('-', '_')}.v"

    @property
    def constraints(self) -> Path:
        return self.folder / f"{self.folder.name}.{self.family.constraints}"


def _read_file(path: Path) -> Iterator[Board]:
    try:
        data = tomllib.loads(path.read_text())
        tables = {name: data.pop(name) for name in list(data) if isinstance(data[name], dict)}
        data["family"] = FAMILIES[data["family"]]
        for name, table in tables.items():
            if "routed_as" in table:
                table |= {key: tables[table["routed_as"]][key] for key in ("device", "defaults")}
            yield Board(name, path.parent, **data | table)
    except (tomllib.TOMLDecodeError, TypeError) as error:
        raise FlowError(f"{path}: {error}") from error
    except KeyError as error:
        raise FlowError(f"{path}: {error} is missing or unknown") from error


def read_boards() -> list[Board]:
    return [board for path in sorted(RTL.glob("boards/*/board.toml")) for board in _read_file(path)]


def find_board(name: str) -> Board:
    boards = {each: board for board in read_boards() for each in (*board.aliases, board.name)}
    if name.lower() not in boards:
        raise FlowError(f"there is no board '{name}'; BOARD may be {', '.join(sorted(boards))}")
    return boards[name.lower()]
