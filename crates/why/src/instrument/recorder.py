"""Runs before a program with marks. Writes a sample every few milliseconds.

The marks keep the time themselves, since another thread would get its turn most often on lines that
read or print. That thread samples only a line that runs for long. One long call into a library
gives it no turn, and `faulthandler` then names the line.
"""

import _thread
import builtins
import faulthandler
import os
import sys
import time
from time import perf_counter

INTERVAL = 0.004
LONG = 0.02
STUCK = 0.2

line = steps = 0
due = perf_counter()


def at(number: int) -> None:
    """Sample the line that has run, if that is due, and note the next."""
    global line, steps
    if perf_counter() >= due:
        write_sample()
    line = number
    steps += 1


def peak_memory_kb() -> int:
    """Return 0 where the system does not say."""
    if sys.platform == "win32":
        return 0
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak // 1024 if sys.platform == "darwin" else peak


def write_sample() -> None:
    """Say where the program is, and what it has used."""
    global due
    sample = (line, time.process_time() * 1e6, steps, peak_memory_kb())
    os.write(2, b"@twotone %d %d %d %d\n" % sample)
    due = perf_counter() + INTERVAL


def watch_long_lines() -> None:
    """Run until the program ends."""
    while True:
        time.sleep(LONG)
        faulthandler.dump_traceback_later(STUCK)
        if perf_counter() >= due + LONG / 2:
            write_sample()


vars(builtins)["_twotone_at"] = at
write_sample()
faulthandler.dump_traceback_later(STUCK)
_thread.start_new_thread(watch_long_lines, ())
