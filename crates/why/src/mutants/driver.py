"""Runs a program with one edit: ``python driver.py MICROSECONDS CHANGES``.

CHANGES is a tuple of (START, END, BYTES), the last change first.

twotone appends the call of `run`, which holds the program. So one fork server runs every edit.
"""

# `signal` itself takes longer to import than most programs take to run.
import _signal  # type: ignore[import-not-found]
import os
import sys

# The program's imports follow under this name, so that the fork server loads them beforehand.
NEVER = False


def run(source: bytes, path: str) -> None:
    """Replace ranges of the source's bytes, and run the result in this module's place."""
    microseconds, edited = int(sys.argv[1]), source
    for start, end, text in eval(sys.argv[2]):
        edited = edited[:start] + text + edited[end:]
    sys.argv[:] = [path]
    sys.path[0] = os.path.dirname(path)
    if hasattr(_signal, "setitimer"):
        # An edit that loops ends here, which is cheaper than losing the fork server.
        _signal.setitimer(_signal.ITIMER_PROF, microseconds / 1e6)
    leave, main = os._exit, globals()
    for name in ["_signal", "os", "sys", "NEVER", "run"]:
        del main[name]
    main["__file__"] = path
    try:
        exec(compile(edited.decode(), path, "exec", dont_inherit=True), main)  # noqa: S102
    except Exception:  # noqa: BLE001
        # Nobody reads the traceback, and printing it takes longer than most runs.
        leave(1)
