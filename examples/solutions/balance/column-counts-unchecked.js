const rows = require("fs").readFileSync(0, "utf8").trim().split("\n").slice(1);
const columns = rows.map((_, at) => rows.map((row) => row[at]).join(""));
const isHalfBlack = (line) => 2 * line.replaceAll("W", "").length === line.length;
const hasRun = (line) => /BBB|WWW/.test(line);
console.log(rows.every(isHalfBlack) && ![...rows, ...columns].some(hasRun) ? "1" : "0");
