"""Calls a solution's function with the JSON values on standard input, and prints its result.

Python loads this as ``sitecustomize``, before the solution and before any fork. So the solution
needs no line of imports, and finds what its site supplies among the builtins.
"""

from __future__ import annotations

import builtins
import json
import sys
from collections.abc import Callable, Iterable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARK = "\x01returned "
# No result has more, unless its nodes form a cycle.
MAX_NODES = 1 << 21

# LeetCode imports all the names of these, and then the modules themselves.
LEETCODE_MODULES = """
    typing string re datetime collections heapq bisect copy math random statistics itertools
    functools operator io sys json
""".split()  # noqa: SIM905
LEETCODE_RECURSION_LIMIT = 550_000


class TreeNode:
    """A node of a binary tree."""

    def __init__(
        self, val: int = 0, left: TreeNode | None = None, right: TreeNode | None = None
    ) -> None:
        """Join two subtrees under a value."""
        self.val, self.left, self.right = val, left, right


class ListNode:
    """A node of a singly linked list."""

    def __init__(self, val: int = 0, next: ListNode | None = None) -> None:
        """Put a value before a list."""
        self.val, self.next = val, next


def import_as_leetcode_does(*, wants_sorted: bool) -> None:
    """Add LeetCode's names to the builtins, and replace none of those."""
    names: dict[str, object] = {"TreeNode": TreeNode, "ListNode": ListNode}
    modules = {name: __import__(name) for name in LEETCODE_MODULES}
    if wants_sorted:
        try:
            modules["sortedcontainers"] = __import__("sortedcontainers")
        except ImportError:
            pass
    for module in modules.values():
        public = (name for name in vars(module) if not name.startswith("_"))
        names.update((name, getattr(module, name)) for name in getattr(module, "__all__", public))
    for name, value in {**names, **modules}.items():
        vars(builtins).setdefault(name, value)
    sys.setrecursionlimit(LEETCODE_RECURSION_LIMIT)


def decode(value: Any, kind: str, scope: dict[str, Any]) -> Any:
    """Turn a JSON value into an argument, with the solution's own node classes if it has any."""
    if kind == "TreeNode":
        nodes = [None if it is None else scope.get(kind, TreeNode)(it) for it in value]
        children = iter(nodes[1:])
        for node in nodes:
            if node is not None:
                node.left, node.right = next(children, None), next(children, None)
        return nodes[0] if nodes else None
    if kind == "ListNode":
        head = None
        for item in reversed(value):
            node = scope.get(kind, ListNode)(item)
            node.next, head = head, node
        return head
    if kind.startswith("[") and "Node" in kind:
        return [decode(item, kind[1:-1], scope) for item in value]
    return value


def encode(value: Any) -> object:
    """Turn what JSON has no form for into something that it has."""
    values: list[object] = []
    if hasattr(value, "val") and hasattr(value, "left"):
        nodes = [value]
        for node in nodes:
            values.append(None if node is None else node.val)
            if node is not None:
                nodes += [node.left, node.right]
            if len(values) > MAX_NODES:
                return "a cycle"
        while values and values[-1] is None:
            values.pop()
        return values
    if hasattr(value, "val") and hasattr(value, "next"):
        while value is not None:
            if len(values) > MAX_NODES:
                return "a cycle"
            values.append(value.val)
            value = value.next
        return values
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Iterable):
        return list(value)
    return float(value) if hasattr(value, "__float__") else repr(value)


def twotone_call(
    function: Callable[..., object], kinds: list[str], *, is_in_place: bool, returns_node: bool
) -> None:
    """Call the function with arguments of these kinds."""
    scope = getattr(function, "__globals__", {})
    lines = filter(bytes.strip, sys.stdin.buffer.read().split(b"\n"))
    arguments = [decode(json.loads(line), kinds[at], scope) for at, line in enumerate(lines)]
    result = function(*arguments)
    if result is None and is_in_place:
        result = arguments[0]
    if result is None and returns_node:
        result = []
    text = json.dumps(result, separators=(",", ":"), ensure_ascii=False, default=encode)
    print(MARK + text, file=sys.__stdout__)


vars(builtins)["twotone_call"] = twotone_call
