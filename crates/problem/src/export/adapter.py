"""Runs a program that was written for testlib's conventions under those of Kattis."""

import os
import runpy
import sys

ROLE = "@ROLE@"
PROGRAM = os.path.join(os.path.dirname(os.path.abspath(__file__)), "program.py")

if os.fork() == 0:
    if ROLE == "validator":
        sys.argv = [PROGRAM]
    else:
        hidden, answer, feedback = sys.argv[1:4]
        message = os.path.join(feedback, "judgemessage.txt")
        os.dup2(os.open(message, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
        sys.argv = [PROGRAM, hidden, "/dev/stdin" if ROLE == "checker" else os.devnull, answer]
    runpy.run_path(PROGRAM, run_name="__main__")
    sys.exit(0)

status = os.wait()[1]
code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else None
if ROLE == "validator":
    sys.exit(42 if code in (0, 42) else 43)
sys.exit(1 if code in (None, 3) else 42 if code == 0 else 43)
