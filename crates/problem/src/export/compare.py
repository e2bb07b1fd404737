"""Compares standard input with the answer: `compare.py INPUT ANSWER FEEDBACK FLAG...`.

The flags are those of Kattis's default validator, and one of words, lines and baekjoon, which says
how spaces and line breaks are compared.
"""

from __future__ import annotations

import math
import re
import sys

FLAGS = sys.argv[4:]


def tolerance(flag: str) -> float:
    return float(FLAGS[FLAGS.index(flag) + 1]) if flag in FLAGS else 0.0


def same_token(found: bytes, wanted: bytes) -> bool:
    if found == wanted or ("case_sensitive" not in FLAGS and found.lower() == wanted.lower()):
        return True
    absolute = tolerance("float_absolute_tolerance")
    relative = tolerance("float_relative_tolerance")
    try:
        a, b = float(found), float(wanted)
    except ValueError:
        return False
    allowed = max(absolute, relative * abs(b)) + sys.float_info.epsilon * max(abs(b), 1.0)
    return absolute + relative > 0 and math.isfinite(a - b) and abs(a - b) <= allowed


def same_breaks(found: bytes, wanted: bytes) -> bool:
    return found.count(b"\n") == wanted.count(b"\n")


def same_lines(found: bytes, wanted: bytes) -> bool:
    return same_breaks(found, wanted) and found.rpartition(b"\n")[2] == wanted.rpartition(b"\n")[2]


def same_when_joined(found: bytes, wanted: bytes) -> bool:
    return re.sub(rb"\r?\n", b" ", found) == re.sub(rb"\r?\n", b" ", wanted)


def matches(output: bytes, answer: bytes) -> bool:
    if output == answer:
        return True
    found, wanted = (re.findall(rb"(\s*)(\S+)", text.rstrip()) for text in (output, answer))
    if len(found) != len(wanted):
        return False
    rules = [same_breaks if "words" in FLAGS else same_lines]
    if "baekjoon" in FLAGS:
        rules.append(same_when_joined)
    places = range(len(found))
    return all(same_token(found[i][1], wanted[i][1]) for i in places) and any(
        all(rule(found[i][0], wanted[i][0]) for i in places) for rule in rules
    )


with open(sys.argv[2], "rb") as answer_file:
    sys.exit(42 if matches(sys.stdin.buffer.read(), answer_file.read()) else 43)
