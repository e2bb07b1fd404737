"""Validates standard input, byte for byte. Exits with 42 if it is valid, and else with 43."""

from __future__ import annotations

import itertools
import math
import re
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterator

MOST_POWER_BITS = 1 << 20
PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)


class Invalid(Exception):
    """The input breaks the layout or a rule."""


class Missing(Exception):
    """A rule names a position that does not exist, and so holds there."""


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Invalid(complaint)


class Input:
    """The values of an input, in one column for each variable.

    All that repeats is a level, and one repetition is a pass. `at` holds the current pass of each
    level, and `starts` says where the passes under each pass of its parent begin.
    """

    def __init__(self, text: str, parents: list[int], levels: list[int]) -> None:
        require(text == "" or text.endswith("\n"), "the last line has no newline")
        self.lines = text.split("\n")[-2::-1]
        self.tokens: list[str] = []
        self.parents, self.levels = parents, levels
        self.columns: list[list[int]] = [[] for _ in levels]
        self.starts = [[0] for _ in parents]
        self.at = [0 for _ in parents]
        self.free: tuple[int, ...] = ()
        self.totals: dict[tuple[int, int], list[int]] = {}
        self.counts: dict[tuple[int, int, int], Counter[int]] = {}

    def line(self) -> None:
        require(not self.tokens and self.lines, "a line is too long, or the input too short")
        line = self.lines.pop()
        self.tokens = line.split(" ")[::-1] if line else []

    def end(self) -> None:
        require(not self.tokens and not self.lines, "the input is too long")

    def take(self) -> str:
        return self.tokens.pop() if self.tokens else ""

    def literal(self, wanted: str) -> None:
        require(self.take() == wanted, f"expected {wanted}")

    def carve(self, pattern: str) -> None:
        """Makes the start of the next token a token of its own."""
        token = self.take()
        match = re.match(pattern, token)
        length = match.end() if match else 0
        require(length > 0, f"cannot read {token[:40]!r}")
        self.tokens += [token[length:], token[:length]]

    def number(self, var: int, places: int = 0, width: int = 0) -> None:
        token = self.take()
        value = int(token.replace(".", "", 1) if places else token)
        if places:
            whole, fraction = divmod(abs(value), 10**places)
            written = f"{'-' * (value < 0)}{whole}.{fraction:0{places}}"
        else:
            written = str(value).zfill(width)
        require(token == written, "a number is not written as it should be")
        self.columns[var].append(value)

    def string(self, var: int, has_spaces: bool) -> int:
        """Returns its length."""
        text = self.take()
        if has_spaces:
            text, self.tokens = " ".join([text, *self.tokens[::-1]]), []
        self.open(self.levels[var], len(text))
        self.columns[var] += map(ord, text)
        return len(text)

    def open(self, level: int, length: int) -> None:
        require(length >= 0, "a length is negative")
        starts = self.starts[level]
        if len(starts) == self.at[self.parents[level]] + 1:
            starts.append(starts[-1] + length)

    def repeat(self, level: int, length: int) -> Iterator[None]:
        self.open(level, length)
        return self.passes(level, self.parents[level])

    def until(self, level: int, count: int, closing: str | None) -> Iterator[None]:
        self.open(level, 0)
        while self.lines and self.lines[-1] != closing:
            self.at[level] = self.starts[level][-1]
            self.starts[level][-1] += 1
            yield
        require(self.run(level), "expected at least one line before the end")
        self.columns[count].append(len(self.run(level)))
        if closing is not None:
            self.line()
            self.tokens = []

    def choose(self, var: int, keywords: list[str]) -> None:
        require(self.lines, "the input is too short")
        self.columns[var].append(keywords.index(self.lines[-1].partition(" ")[0]))

    def run(self, level: int) -> range:
        parent = self.at[self.parents[level]]
        return range(*self.starts[level][parent : parent + 2])

    def passes(self, level: int, scope: int = 0) -> Iterator[None]:
        """Moves to each pass of `level` within the current pass of `scope`."""
        if level == scope:
            yield
            return
        for _ in self.passes(self.parents[level], scope):
            for index in self.run(level):
                self.at[level] = index
                yield

    def text(self, var: int) -> str:
        run = self.run(self.levels[var])
        return "".join(map(chr, self.columns[var][run.start : run.stop]))

    def cell(self, var: int, *positions: int) -> int:
        path = [self.levels[var]]
        for _ in positions:
            path.append(self.parents[path[-1]])
        index = self.at[path.pop()]
        for position in positions:
            start, stop = self.starts[path.pop()][index : index + 2]
            index = start + position - 1
            if not start <= index < stop:
                raise Missing
        return self.columns[var][index]

    def terms(self, level: int, scope: int, term: Callable[[], int]) -> list[int]:
        place, terms = self.at[:], []
        for _ in self.passes(level, scope):
            try:
                terms.append(term())
            except Missing:
                continue
        self.at[:] = place
        return terms

    def total(self, total: int, level: int, scope: int, fold: str, term: Callable[[], int]) -> int:
        key = (total, self.at[scope])
        if key not in self.totals:
            terms = self.terms(level, scope, term)
            self.totals[key] = [sum(terms)] if fold == "sum" else sorted(terms)
        if not self.totals[key]:
            raise Missing
        return self.totals[key][-1 if fold == "max" else 0]

    def occurrences(self, var: int, scope: int) -> int:
        column, level, key = self.columns[var], self.levels[var], (var, scope, self.at[scope])
        if key not in self.counts:
            self.counts[key] = Counter(self.terms(level, scope, lambda: column[self.at[level]]))
        return self.counts[key][column[self.at[level]]]

    def longest(self, level: int) -> int:
        starts = self.starts[level]
        return max((starts[i] - starts[i - 1] for i in range(1, len(starts))), default=0)

    def holds(self, alternatives: list[list[Callable[[], bool]]], *lengths: int) -> bool:
        """`lengths` says how far each free subscript runs."""
        for free in itertools.product(*(range(1, max(length, 1) + 1) for length in lengths)):
            self.free = free
            if not any(all(map(is_true, comparisons)) for comparisons in alternatives):
                return False
        return True


def is_true(comparison: Callable[[], bool]) -> bool:
    try:
        return comparison()
    except Missing:
        return True
    except ArithmeticError:
        return False


def divide(a: int, b: int) -> int:
    quotient = abs(a) // abs(b)
    return quotient if (a < 0) == (b < 0) else -quotient


def power(base: int, exponent: int, modulus: int | None = None) -> float:
    """One that is too large to compute is infinite, and so still compares."""
    if exponent < 0 or modulus == 0:
        raise ArithmeticError
    if modulus is not None:
        return pow(base, exponent, abs(modulus))
    if (abs(base).bit_length() - 1) * exponent > MOST_POWER_BITS:
        return -math.inf if base < 0 and exponent % 2 else math.inf
    return int(base**exponent)


def is_prime(n: int) -> bool:
    """Miller and Rabin's test, which these bases make exact below 2^64."""
    if n < 2 or any(n % p == 0 for p in PRIMES):
        return n in PRIMES
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    odd = (n - 1) >> twos
    return all(
        pow(p, odd, n) == 1 or any(pow(p, odd << i, n) == n - 1 for i in range(twos))
        for p in PRIMES
    )


def times(least: int, most: int) -> str:
    require(max(least, 0) <= most, "a string can have no length")
    return f"{{{min(max(least, 0), 1 << 30)},{min(most, 1 << 30)}}}"


def is_balanced(text: str, pairs: list[str]) -> bool:
    awaited: list[str] = []
    for letter in text:
        for pair in pairs:
            if letter == pair[0]:
                awaited.append(pair[1])
            elif letter == pair[1] and (not awaited or awaited.pop() != letter):
                return False
    return not awaited


def is_between(text: str, first: int, last: int) -> bool:
    return re.fullmatch("0|-?[1-9][0-9]*", text) is not None and first <= int(text) <= last


def is_sorted(values: list[int] | list[str], descending: bool) -> bool:
    return values == sorted(values, reverse=descending)


def are_distinct(values: list[Hashable]) -> bool:
    return len(set(values)) == len(values)


def is_graph(edges: list[tuple[int, int]], vertices: int, traits: set[str]) -> bool:
    directed = "directed" in traits
    leaders: dict[int, int] = {}

    def leader(vertex: int) -> int:
        while leaders.setdefault(vertex, vertex) != vertex:
            leaders[vertex] = leaders[leaders[vertex]]
            vertex = leaders[vertex]
        return vertex

    joins = 0
    for u, v in edges:
        a, b = leader(u), leader(v)
        leaders[a] = b
        joins += a != b
    unordered: list[Hashable] = [edge if directed else frozenset(edge) for edge in edges]
    is_forest = "tree" in traits or ("acyclic" in traits and not directed)
    return not (
        (bool({"simple", "acyclic"} & traits) and any(u == v for u, v in edges))
        or ("simple" in traits and not are_distinct(unordered))
        or (is_forest and joins < len(edges))
        or ("connected" in traits and joins < vertices - 1)
        or (directed and "tree" in traits and not are_distinct([v for _, v in edges]))
        or (directed and "acyclic" in traits and has_cycle(edges))
    )


def has_cycle(edges: list[tuple[int, int]]) -> bool:
    """Peels off vertices that no edge enters. Only a cycle can keep an edge from going."""
    entering = Counter(v for _, v in edges)
    leaving: dict[int, list[int]] = {}
    for u, v in edges:
        leaving.setdefault(u, []).append(v)
    free = [u for u in leaving if not entering[u]]
    while free:
        for v in leaving.get(free.pop(), []):
            entering[v] -= 1
            if not entering[v]:
                free.append(v)
    return any(entering.values())


def complaint(check: Callable[[str], None], data: bytes) -> str | None:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    try:
        check(data.decode())
    except (Invalid, Missing, ValueError, ArithmeticError) as fault:
        return str(fault) or "a length has no value"
    return None


def main(check: Callable[[str], None]) -> None:
    fault = complaint(check, sys.stdin.buffer.read())
    print(fault or "", file=sys.stderr)
    sys.exit(42 if fault is None else 43)
