// Calls a solution's function with the JSON values on standard input, and prints its result.
((solve, kinds, isInPlace, returnsNode) => {
  // No result has more, unless its nodes form a cycle.
  const MAX_NODES = 1 << 21;

  function decode(value, kind) {
    if (kind === "TreeNode") {
      const nodes = value.map((it) => (it === null ? null : new TreeNode(it)));
      let next = 1;
      for (const node of nodes) {
        if (node) [node.left, node.right] = [nodes[next++] ?? null, nodes[next++] ?? null];
      }
      return nodes[0] ?? null;
    }
    if (kind === "ListNode") {
      return value.reduceRight((next, it) => Object.assign(new ListNode(it), { next }), null);
    }
    return kind.includes("Node") ? value.map((it) => decode(it, kind.slice(1, -1))) : value;
  }

  function flatten(first) {
    const nodes = [first];
    for (let at = 0; at < nodes.length; at++) {
      if (at > MAX_NODES) return "a cycle";
      if (nodes[at] && "left" in first) nodes.push(nodes[at].left, nodes[at].right);
      else if (nodes[at]) nodes.push(nodes[at].next);
    }
    while (!nodes[nodes.length - 1]) nodes.pop();
    return nodes.map((node) => node?.val);
  }

  function encode(value) {
    if (value === undefined || value === null) return "null";
    if (typeof value === "string") return JSON.stringify(value);
    // The exponent shows that the number may have been rounded.
    if (typeof value === "number" && Math.abs(value) > 2 ** 53) return value.toExponential();
    if (typeof value !== "object") return String(value);
    if ("val" in value) return encode(flatten(value));
    return Symbol.iterator in value ? `[${Array.from(value, encode)}]` : JSON.stringify(value);
  }

  const lines = require("fs").readFileSync(0, "utf8").split("\n").filter((line) => line.trim());
  const values = lines.map((line, at) => decode(JSON.parse(line), kinds[at]));
  let result = solve(...values);
  if (result === undefined && isInPlace) result = values[0];
  if (result === null && returnsNode) result = [];
  process.stdout.write(`\x01returned ${encode(result)}\n`);
});
