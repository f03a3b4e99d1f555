"""Clauses, and proofs by unit propagation that they cannot all hold."""

from collections.abc import Iterator
from typing import Any

from reading import Rejected, array, integer, require, show, within


class Formula:
    def __init__(self) -> None:
        self.variables = 0
        self.clauses: dict[int, tuple[int, ...]] = {}

    def new_variable(self) -> int:
        self.variables += 1
        return self.variables

    def add(self, *literals: int) -> None:
        self.clauses[len(self.clauses) + 1] = literals

    def at_most_one(self, literals: list[int]) -> int:
        """Returns a literal that each of them implies."""
        some = literals[0]
        for x in literals[1:]:
            later = self.new_variable()
            self.add(-some, -x)
            self.add(-some, later)
            self.add(-x, later)
            some = later
        return some

    def at_most(self, most: int, literals: list[int]) -> None:
        if most < 0:
            self.add()
        elif len(literals) > most:
            within(len(literals) * most, 1 << 22, "the formula")
            counter: list[int] = []  # counter[j] is implied if more than j hold so far.
            for u in literals:
                later = [self.new_variable() for _ in range(min(len(counter), most) + 1)]
                self.add(-u, later[0])
                for j, c in enumerate(counter):
                    self.add(-c, later[j])
                    if j + 1 < len(later):
                        self.add(-c, -u, later[j + 1])
                counter = later
            self.add(-counter[most])

    def follows(self, literals: list[int], hints: list[int]) -> bool:
        false = set(literals)
        for hint in hints:
            rest = set(self.clauses[hint]) - false
            if not rest:
                return True
            if len(rest) > 1:
                raise Rejected(f"clause {hint} is not a unit")
            false.add(-rest.pop())
        return False

    def refute(self, lines: Iterator[list[Any]]) -> None:
        """Reads the proof up to its empty clause."""
        given = len(self.clauses)
        for number, line in enumerate(lines, given + 1):
            literals, hints, deleted = (array(p, "a list") for p in array(line, "a proof line", 3))
            for literal in literals:
                if type(literal) is not int or not 0 < abs(literal) <= self.variables:
                    raise Rejected(f"{show(literal)} is not a literal of the formula")
            for hint in hints:
                if integer(hint, "a clause's number") not in self.clauses:
                    raise Rejected(f"there is no clause {hint}")
            require(self.follows(literals, hints), f"clause {number} reaches no conflict")
            for old in deleted:
                derived = integer(old, "a clause's number") > given
                require(derived and old in self.clauses, f"clause {old} cannot be deleted")
                del self.clauses[old]
            self.clauses[number] = tuple(literals)
            if not literals:
                return
        raise Rejected("the proof ends before the empty clause")
