"""Runs before a program with marks. Another thread writes a sample every few milliseconds."""

import _thread
import builtins
import os
import sys
import time

line = steps = 0


def at(number: int) -> None:
    """Note the line. The other thread gets its turn at a call, and so sees the line that has run."""
    global line, steps  # noqa: PLW0603
    line = number
    steps += 1


def peak_memory_kb() -> int:
    """Return 0 where the system does not say."""
    if sys.platform == "win32":
        return 0
    import resource  # noqa: PLC0415

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak // 1024 if sys.platform == "darwin" else peak


def record() -> None:
    """Write samples until the program ends."""
    while True:
        time.sleep(0.002)
        sample = (line, time.process_time() * 1e6, steps, peak_memory_kb())
        os.write(2, b"@twotone %d %d %d %d\n" % sample)


vars(builtins)["_twotone_at"] = at
peak_memory_kb()
sys.setswitchinterval(0.001)
_thread.start_new_thread(record, ())
