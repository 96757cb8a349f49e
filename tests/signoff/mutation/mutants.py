"""Finds the places in the RTL where one token can be changed, and writes the changed sources."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

RTL = Path("rtl")
CHIP, INTERFACES = (RTL,), (RTL / "bus", RTL / "link")
DEFINITIONS = RTL / "chiptest_defs.vh"
TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|\(\*\s.*?\*\)|`include[^\n]*
      | (?P<code>\d+'s?[bdh][0-9a-fx_]+|[\w$]+|<<|>>|[<>=!]=|&&|\|\||[+-]:|\S)""",
    re.VERBOSE | re.DOTALL,
)
SIZED = re.compile(r"(\d+)'(s?)([bdh])([0-9a-f_]+)")
BINARY = {
    **{"&": "|", "|": "&", "^": "&", "&&": "||", "||": "&&", "+": "-", "-": "+", "*": "+"},
    **{"==": "!=", "!=": "==", "<": "<=", "<=": "<", ">": ">=", ">=": ">", "<<": ">>", ">>": "<<"},
}
UNARY = {"!": "", "~": "", "-": "", "|": "&", "&": "|"}
# A name with one of these words in it may be mistaken for its sibling.
SIBLINGS = [
    ("pawns", "knights", "bishops", "rooks", "queens", "kings"),
    ("n", "s", "e", "w", "ne", "nw", "se", "sw"),
    ("file", "rank", "diag", "anti"),
    ("north", "south", "east", "west"),
    ("ours", "theirs"),
    ("source", "target"),
    ("straight", "diagonal"),
    ("middlegame", "endgame"),
    ("alpha", "beta"),
    ("hint", "killer", "best"),
]
CONSTANT_FAMILIES = (
    *("OP_", "RSP_", "KIND_", "PROMOTION_", "PHASE_", "STAGE_"),
    *("CONTROL_", "COUNTING_", "WALKING_", "SEARCHING_"),
)


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int


@dataclass(frozen=True)
class Mutant:
    path: Path
    line: int
    token: Token
    replacement: str
    expression: tuple[int, int]  # where the whole expression round the token starts and ends

    def applied(self, text: str, start: int = 0, end: int | None = None) -> str:
        return f"{text[start : self.token.start]} {self.replacement} {text[self.token.end : end]}"

    def __str__(self) -> str:
        text = self.path.read_text()
        before = text[: self.token.start].rpartition("\n")[2].lstrip()[-40:]
        after = text[self.token.end :].partition("\n")[0][:30]
        return f"{self.path}:{self.line}: {before}[{self.token.text} -> {self.replacement}]{after}"


def sources(folders: tuple[Path, ...] = CHIP) -> list[Path]:
    return sorted(path for folder in folders for path in folder.glob("*.v"))


def headers(folders: tuple[Path, ...] = CHIP) -> list[Path]:
    """Without INFO's word: it is a parameter's value, which no run-time choice can change."""
    return sorted(
        path
        for folder in folders
        for path in folder.glob("*.vh")
        if path.name != "chiptest_info.vh"
    )


def end_of_expression(tokens: list[Token], start: int) -> int:
    depth = 0
    for index in range(start, len(tokens)):
        text = tokens[index].text
        depth += (text in "([{") - (text in ")]}")
        if depth < 0 or (depth == 0 and text in ",;"):
            return index
    return len(tokens)


def expressions(tokens: list[Token]) -> Iterator[list[Token]]:
    """What is assigned, what an `if` tests, and what goes into an instance's input."""
    index = 0
    while index + 3 < len(tokens):
        first, second, third = (token.text for token in tokens[index : index + 3])
        index += 1
        if first in ("localparam", "parameter"):
            index = end_of_expression(tokens, index)
            while tokens[index].text == "," and tokens[index + 2].text == "=":
                index = end_of_expression(tokens, index + 1)
        elif first == "reg" and "=" in (
            token.text for token in tokens[index : end_of_expression(tokens, index)]
        ):
            index = end_of_expression(tokens, index)  # a value at power-up
        elif first == "initial":
            # It fills a read-only memory, perhaps before the mutant is chosen.
            while tokens[index].text not in ("reg", "wire", "assign", "always", "endmodule"):
                index += 1
        elif first == "for":
            while tokens[index].text != ")":
                index = end_of_expression(tokens, index + 1)
        elif first in ("=", "<=", "if") or (
            first == "." and second.endswith("_i") and third == "("
        ):
            start = index + {"if": 1, ".": 2}.get(first, 0)
            index = end_of_expression(tokens, start)
            chooses_hardware = first == "if" and tokens[index + 3].text.startswith("g_")
            if not chooses_hardware:
                yield tokens[start:index]


def changed_number(match: re.Match[str], chooser: random.Random) -> str:
    width, base = int(match[1]), {"b": 2, "d": 10, "h": 16}[match[3]]
    return f"{width}'{match[2]}h{int(match[4], base) ^ 1 << chooser.randrange(width):x}"


def relatives(name: str, in_scope: set[str], constants: list[str]) -> list[str]:
    for prefix in CONSTANT_FAMILIES:
        if name.startswith(prefix):
            return [other for other in constants if other.startswith(prefix) and other != name]
    words = name.split("_")
    swapped = (
        "_".join([*words[:place], other, *words[place + 1 :]])
        for place, word in enumerate(words)
        for family in SIBLINGS
        if word in family
        for other in family
    )
    return [other for other in swapped if other != name and other in in_scope]


def changes(
    expression: list[Token], constants: list[str], in_scope: set[str], chooser: random.Random
) -> Iterator[tuple[Token, str]]:
    """One change for each token that has any. Indices stay, since they must be constant."""
    brackets, previous = 0, "("
    for token in expression:
        text = token.text
        brackets += (text == "[") - (text == "]")
        follows_operand = previous[-1].isalnum() or previous in ")]}"
        previous = text
        operators = BINARY if follows_operand else UNARY
        if brackets:
            continue
        if text in operators:
            yield token, operators[text]
        elif number := SIZED.fullmatch(text):
            yield token, changed_number(number, chooser)
        elif others := relatives(text, in_scope, constants):
            yield token, chooser.choice(others)


def mutants_of(path: Path, chooser: random.Random) -> Iterator[Mutant]:
    text = path.read_text()
    tokens = [Token(found[0], *found.span()) for found in TOKEN.finditer(text) if found["code"]]
    constants = re.findall(r"^localparam .*?(\w+) =", DEFINITIONS.read_text(), re.MULTILINE)
    for expression in expressions(tokens):
        # A sibling from further away might be out of scope, or close a loop.
        in_scope = {token.text for token in expression}
        in_scope |= set(re.findall(r"\b\w+_i\b(?=[,\s])", text.partition(");")[0]))
        for token, replacement in changes(expression, constants, in_scope, chooser):
            line = text.count("\n", 0, token.start) + 1
            yield Mutant(path, line, token, replacement, (expression[0].start, expression[-1].end))


def choose(count: int, seed: int, files: str, folders: tuple[Path, ...] = CHIP) -> list[Mutant]:
    """A sample of the changes in the matching files. They are numbered from 1, in this order."""
    chooser = random.Random(seed)
    paths = [path for path in sources(folders) + headers(folders) if re.search(files, path.name)]
    every = [mutant for path in paths for mutant in mutants_of(path, chooser)]
    places = chooser.sample(range(len(every)), min(count, len(every)))
    return [every[place] for place in sorted(places)]


def joined(texts: dict[Path, str], addition: str = "", folders: tuple[Path, ...] = CHIP) -> str:
    """The folders' RTL as one text, with `texts` in the place of those files."""

    included = {path.name: path for folder in (RTL, *folders) for path in folder.glob("*.vh")}

    def text_of(path: Path) -> str:
        return expanded(texts.get(path) or path.read_text())

    def expanded(text: str) -> str:
        return re.sub(r'`include "(.*?)"', lambda found: text_of(included[found[1]]), text)

    return "".join(text_of(path) for path in sources(folders)) + expanded(addition)


def with_one(mutant: Mutant, addition: str) -> str:
    return joined({mutant.path: mutant.applied(mutant.path.read_text())}, addition)


def with_all(mutants: dict[int, Mutant], folders: tuple[Path, ...] = CHIP) -> str:
    """Each changed expression becomes a choice on `selected_fault`."""
    texts = {}
    for path in {mutant.path for mutant in mutants.values()}:
        original = text = path.read_text()
        own = [(number, m) for number, m in mutants.items() if m.path == path]
        for start, end in sorted({mutant.expression for _, mutant in own}, reverse=True):
            choices = "".join(
                f"selected_fault == {number} ? ({mutant.applied(original, start, end)}) : "
                for number, mutant in own
                if mutant.expression == (start, end)
            )
            text = f"{text[:start]}({choices}({original[start:end]})){text[end:]}"
        texts[path] = text
    return joined(texts, folders=folders)
