"""Runs before a program with probes, and writes their records."""

import builtins
import os
from collections import deque
from collections.abc import Iterable

# Set when the tracer is put in.
PROBES = 0
MAX_RUNS = 0
MAX_RECORDS = 0
MAX_ITEMS = 0
MAX_LENGTH = 0

runs = [0] * PROBES
fields: list[str] = []
records = 0
is_in_gap = False


def write(record: str) -> None:
    """Write at once, since the program may be killed."""
    os.write(2, f"\x1etwotone{record}\x1d".encode(errors="replace"))


def at(probe: int) -> None:
    """Record that a statement begins."""
    if not (is_in_gap and runs[probe] == MAX_RUNS):
        end(begin(probe))


def begin(probe: int) -> bool:
    """Say whether this probe is to record."""
    global is_in_gap
    if runs[probe] == MAX_RUNS:
        if not is_in_gap:
            write("gap")
        is_in_gap = True
        return False
    # Reading a value may run the program's own `__getitem__`.
    if fields or records > MAX_RECORDS:
        return False
    runs[probe] += 1
    is_in_gap = False
    fields.append(str(probe))
    return True


def value(shown: object) -> bool:
    """Add a key or a value to the record."""
    try:
        fields.append(text_of(shown, MAX_LENGTH, 0))
    except (RecursionError, ValueError):  # An integer may have too many digits to print.
        fields.append("...")
    return True


def end(has_begun: bool) -> bool:
    """Write the record, if one was begun."""
    global records
    if has_begun:
        record = "\x1f".join(fields)
        fields.clear()
        write(record)
        records += 1
        if records > MAX_RECORDS:
            write("cut")
    return True


def text_of(shown: object, room: int, objects: int) -> str:
    """Return about `room` characters at most, or none for what cannot be shown."""
    kind = type(shown)
    if isinstance(shown, (str, bytes, bytearray)):
        return repr(shown[:MAX_LENGTH])
    if shown is None or isinstance(shown, (int, float, complex, range)):
        return repr(shown)
    if isinstance(shown, dict):
        entries = ((text_of(key, room - 1, objects) + ": ", it) for key, it in shown.items())
        return joined("{}", entries, room, objects)
    if isinstance(shown, (list, deque, tuple, set, frozenset)):
        ends = "()" if isinstance(shown, tuple) else "[]" if kind in (list, deque) else "{}"
        return joined(ends, (("", it) for it in shown), room, objects)
    if kind.__module__ in ("decimal", "fractions", "datetime", "array", "numpy"):
        return " ".join(str(shown).split())
    if kind.__module__ == "queue" and hasattr(shown, "queue"):
        return text_of(shown.queue, room, objects)
    if kind.__module__ in ("__main__", "sitecustomize") and hasattr(shown, "__dict__"):
        members = ((name + ": ", it) for name, it in vars(shown).items())
        return joined("{}", members, room if objects < 2 else 0, objects + 1)
    return ""


def joined(ends: str, items: "Iterable[tuple[str, object]]", room: int, objects: int) -> str:
    """List as many items as there is room for, each after its label."""
    texts: list[str] = []
    for label, item in items:
        if len(texts) == MAX_ITEMS or room <= 0:
            texts.append("...")
            break
        texts.append(label + (text_of(item, room - len(label) - 2, objects) or "?"))
        room -= len(texts[-1]) + 2
    return ends[0] + ", ".join(texts) + ends[1]


vars(builtins).update(
    _twotone_at=at, _twotone_begin=begin, _twotone_key=value, _twotone_value=value, _twotone_end=end
)
