"""An and-inverter graph."""

import itertools
from collections.abc import Iterable

# As in AIGER, a literal is twice a variable, plus one if it is inverted.
FALSE, TRUE = 0, 1


class Formula:
    """Constants are folded, and equal gates are shared."""

    def __init__(self) -> None:
        self.nodes: list[tuple[int, ...]] = [()]  # a gate's operands; a free variable has none
        self._shared: dict[tuple[int, ...], int] = {}
        self._equal: dict[tuple[tuple[int, ...], tuple[int, ...]], int] = {}

    def free(self) -> int:
        self.nodes.append(())
        return 2 * len(self.nodes) - 2

    def all_of(self, literals: list[int]) -> int:
        if len(literals) == 2 and min(literals) > TRUE and literals[0] ^ literals[1] > 1:
            operands = tuple(sorted(literals))  # most gates, and nothing to fold
        else:
            distinct = set(literals) - {TRUE}
            if FALSE in distinct or len({each >> 1 for each in distinct}) < len(distinct):
                return FALSE
            if len(distinct) < 2:
                return distinct.pop() if distinct else TRUE
            operands = tuple(sorted(distinct))
        gate = self._shared.get(operands)
        if gate is None:
            gate = self._shared[operands] = 2 * len(self.nodes)
            self.nodes.append(operands)
        return gate

    def any_of(self, literals: Iterable[int]) -> int:
        return self.all_of([literal ^ 1 for literal in literals]) ^ 1

    def choose(self, if_false: int, if_true: int, condition: int) -> int:
        if if_false == if_true:
            return if_true
        return self.any_of(
            [self.all_of([condition, if_true]), self.all_of([condition ^ 1, if_false])]
        )

    def differ(self, first: int, second: int) -> int:
        return self.choose(first, first ^ 1, second)

    def equal(self, first: tuple[int, ...], second: tuple[int, ...]) -> int:
        """Of two numbers, each from its lowest bit."""
        if (first, second) not in self._equal:
            pairs = itertools.zip_longest(first, second, fillvalue=FALSE)
            self._equal[first, second] = self.all_of([self.differ(*pair) ^ 1 for pair in pairs])
        return self._equal[first, second]

    def below(self, number: tuple[int, ...], limit: int) -> int:
        if limit >> len(number):
            return TRUE
        less = FALSE
        for place, bit in enumerate(number):
            less = (self.any_of if limit >> place & 1 else self.all_of)([less, bit ^ 1])
        return less

    def at_most(self, literals: Iterable[int], most: int) -> int:
        more_than = [FALSE] * (most + 1)
        for literal in literals:
            more_than = [
                self.any_of([already, self.all_of([one_fewer, literal])])
                for already, one_fewer in zip(more_than, [TRUE, *more_than], strict=False)
            ]
        return more_than[most] ^ 1


class Model:
    """The solver's values for some variables, and the other gates worked out from them."""

    def __init__(self, formula: Formula, given: dict[int, bool]) -> None:
        self._formula = formula
        self._values = {0: False, **given}
        self._given = set(given)

    def mentions(self, literal: int) -> bool:
        return literal >> 1 in self._given

    def holds(self, literal: int) -> bool:
        variable = literal >> 1
        if variable not in self._values:
            operands = self._formula.nodes[variable]
            self._values[variable] = bool(operands) and all([self.holds(each) for each in operands])
        return self._values[variable] != literal & 1
