// Splits claude_args, from standard input, in the steps that the Claude Code
// Action takes: drop comment lines, mask shell operators, call shell-quote.
const { parse } = require("shell-quote");

const operators = "()|&;<>";
const first = 0xe000;
const masked = require("fs")
  .readFileSync(0, "utf8")
  .replace(/^\s*#.*$/gm, "")
  .replace(/[()|&;<>]/g, (c) => String.fromCharCode(first + operators.indexOf(c)));
const words = parse(masked)
  .map((word) => word.pattern ?? word)
  .filter((word) => typeof word === "string")
  .map((word) => word.replace(/[\ue000-\ue006]/g, (c) => operators[c.charCodeAt(0) - first]));
console.log(JSON.stringify(words));
