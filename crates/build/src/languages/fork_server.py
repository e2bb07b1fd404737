"""A fork server for Python: ``python fork_server.py PROGRAM [PLACEHOLDER ...]``.

It compiles PROGRAM once. For each request it forks a child, which runs the code as ``__main__``
and ends as the interpreter would. The exec crate's unix/protocol.rs describes the messages.

Whatever is imported here is copied by every fork, so next to nothing is. If this script fails,
the program is started cold.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType, ModuleType

# Modules that are safe to import before the fork: importing them starts no thread, prints nothing
# and reads no input. `random` seeds itself anew in each child.
PRELOADABLE = """
    array bisect cmath collections contextlib copy dataclasses datetime decimal enum fractions
    functools heapq itertools json math mmap numbers operator pathlib pprint queue random re
    statistics string struct textwrap threading time traceback types typing
""".split()  # noqa: SIM905

# A loaded submodule is an attribute of its package, even to a program that never imports it. With
# one of these names a program could come upon such an attribute, so nothing is imported for it.
SEES_IMPORTS = """
    __dict__ __getattribute__ __import__ abc attrgetter dir eval exec getattr hasattr importlib
    inspect pkgutil urllib vars
""".split()  # noqa: SIM905

SIGKILL = 9
IS_CPYTHON = sys.implementation.name == "cpython"
Module = type(sys)
PLAIN_TYPES = {Module, dict, list, set, tuple, type(len), type(lambda: None)}


def names_in(code: CodeType) -> set[str]:
    """Return the global names that the code uses, among them all that it imports."""
    nested = (names_in(constant) for constant in code.co_consts if isinstance(constant, type(code)))
    return {name.partition(".")[0] for name in code.co_names}.union(*nested)


def is_in(folder: str, module: str) -> bool:
    """Say whether a folder holds a module or a package of this name."""
    stem = os.path.join(folder, module)
    return os.path.exists(stem + ".py") or os.path.exists(os.path.join(stem, "__init__.py"))


def preload(names: set[str], folder: str) -> None:
    """Import the standard modules among a program's names, unless the program could tell."""
    # Nothing is known of what its own modules look at.
    if names.intersection(SEES_IMPORTS) or any(is_in(folder, name) for name in names):
        return
    before = set(sys.modules)
    for name in sorted(names.intersection(PRELOADABLE)):
        __import__(name)
    for name in set(sys.modules).difference(before, sys.builtin_module_names):
        package, _, submodule = name.rpartition(".")
        if package in names and submodule in names:
            sys.exit(f"a cold start may not have loaded {name}")
        if is_in(folder, name):
            sys.exit(f"a cold start would import the program's own {name}")


def load(path: str) -> CodeType:
    """Compile the program, and import the standard modules that it names."""
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    names = names_in(code)
    if names >= {"sys", "modules"} or "f_back" in names:
        sys.exit("the program could see which modules are loaded, or who called it")
    folder = os.path.dirname(os.path.realpath(path))
    preload(names, folder)
    if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
        sys.path[0] = folder
    return code


def new_main(path: str) -> ModuleType:
    """Return an empty ``__main__``, as the interpreter would make it for the program."""
    main = Module("__main__")
    loader = type(globals()["__loader__"])("__main__", path)
    vars(main).update(__loader__=loader, __builtins__=builtins, __file__=path, __cached__=None)
    if "__annotations__" in globals():
        main.__annotations__ = {}
    return main


def receive(control: int, length: int) -> bytes:
    """Read exactly so many bytes, or exit if twotone has hung up."""
    data = b""
    while len(data) < length:
        more = os.read(control, length - len(data))
        if not more:
            os._exit(0)
        data += more
    return data


def left_orphans(child: int) -> bool:
    """Kill the rest of a child's group, and say whether any process outlived the child."""
    try:
        os.killpg(child, SIGKILL)
    except OSError:
        try:
            os.waitpid(-1, os.WNOHANG)
        except OSError:
            return False
    return True


def serve(control: int) -> bytes:
    """Fork for each request. Only the children return, each with its request."""
    report = [0, 0, 0, 0]
    while True:
        os.write(control, b"".join([field.to_bytes(8, sys.byteorder) for field in report]))
        request = receive(control, int.from_bytes(receive(control, 4), sys.byteorder))
        child = os.fork()
        if child == 0:
            return request
        _, status, usage = os.wait4(child, 0)
        microseconds = int((usage.ru_utime + usage.ru_stime) * 1e6)
        report = [status, microseconds, usage.ru_maxrss, left_orphans(child)]


def exit_status(error: BaseException) -> int:
    """Report what ended the program as the interpreter would, and return the exit status."""
    if not isinstance(error, SystemExit):
        # The first frame is this script's.
        traceback = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(traceback), traceback)
        return 1
    if error.code is None or isinstance(error.code, int):
        return (error.code or 0) & 0xFF
    print(error.code, file=sys.stderr)
    return 1


def flush(stream: object) -> bool:
    """Flush a standard stream, which the program may have replaced, and say whether that worked."""
    try:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()  # type: ignore[attr-defined]
    except Exception:  # noqa: BLE001
        return False
    return True


def has_finalizers() -> bool:
    """Say whether any object that the program made has a ``__del__``, as open files do."""
    kinds = set(map(type, gc.get_objects())) - PLAIN_TYPES
    return bool(kinds) and any(hasattr(kind, "__del__") for kind in kinds)


def finalize(preloaded: int) -> None:
    """Drop the program's objects, as a file that was never closed is flushed only then."""
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    # As in the interpreter. The first collection puts each file ahead of its buffer, which is the
    # order in which the second must close them.
    gc.collect()
    for name in ["__main__", *list(sys.modules)[preloaded:]]:
        sys.modules.pop(name, None)
    gc.collect()
    for survivor in gc.get_objects():
        if isinstance(survivor, (io.TextIOWrapper, io.BufferedWriter)):
            flush(survivor)
    flush(sys.stdout)
    flush(sys.stderr)


def tear_down(preloaded: int) -> bool:
    """Do the part of the interpreter's exit that can be seen, and say whether the output is whole.

    The rest, freeing the interpreter's own objects, takes longer than most programs do.
    """
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flushed = flush(sys.stdout)
    flush(sys.stderr)
    if sys.stdout is not sys.__stdout__ or has_finalizers():
        finalize(preloaded)
    return flushed


def run() -> None:
    """Serve requests, and in each child run the program."""
    control = int(os.environ.pop("TWOTONE_FORK_SERVER"))
    del sys.argv[0]
    code = load(sys.argv[0])
    preloaded = len(sys.modules)
    if IS_CPYTHON:
        # Or the first collection in each child would write to, and so copy, the whole heap.
        gc.freeze()
    # Not before: what is frozen is never collected.
    sys.modules["__main__"] = new_main(sys.argv[0])

    request = serve(control)
    os.close(control)
    os.setpgid(0, 0)
    if request:
        sys.argv[1:] = map(os.fsdecode, request.split(b"\0")[:-1])
    try:
        exec(code, vars(sys.modules["__main__"]))  # noqa: S102
        status = 0
    except BaseException as error:  # noqa: BLE001
        status = exit_status(error)
    if not IS_CPYTHON:
        # PyPy's own exit is quick, and only it knows which files are open.
        sys.exit(status)
    os._exit(status if tear_down(preloaded) else 120)


if __name__ == "__main__":
    run()
