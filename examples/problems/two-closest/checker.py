"""Called as `checker INPUT OUTPUT ANSWER`. `sys.exit` with a message exits with 1: wrong."""

import sys
from pathlib import Path

given, output, answer = (Path(path).read_text().split() for path in sys.argv[1:])


def gap(pair: list[str]) -> int:
    positions = {int(word) for word in pair if word.isdecimal() and 0 < int(word) < len(given)}
    if len(pair) != 2 or len(positions) != 2:
        sys.exit("expected two different positions")
    first, second = (int(given[position]) for position in positions)
    return abs(first - second)


if gap(output) > gap(answer):
    sys.exit(f"those numbers are {gap(output)} apart, and two others only {gap(answer)}")
