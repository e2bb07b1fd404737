const rows = require("fs").readFileSync(0, "utf8").trim().split("\n").slice(1);
const columns = rows.map((_, at) => rows.map((row) => row[at]).join(""));
const isBalanced = (line) =>
  2 * line.replaceAll("W", "").length === line.length && !/BBB|WWW/.test(line);
console.log([...rows, ...columns].every(isBalanced) ? "1" : "0");
