// The C expression in a PO file's Plural-Forms header, which picks a form for a count.
import { VeracadeError } from "../../error.js";

type Rule = (n: number) => number;

const MAX_TOKENS = 500;
/** Binary operators, the loosest first. */
const LEVELS: Record<string, (left: number, right: number) => number | boolean>[] = [
  { "||": (a, b) => a !== 0 || b !== 0 },
  { "&&": (a, b) => a !== 0 && b !== 0 },
  { "==": (a, b) => a === b, "!=": (a, b) => a !== b },
  { "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b },
  { "+": (a, b) => a + b, "-": (a, b) => a - b },
  { "*": (a, b) => a * b, "/": (a, b) => Math.trunc(a / b), "%": (a, b) => a % b },
];

/** Compiles an expression such as `n==1 ? 0 : n==2 ? 1 : 2`. */
export function pluralRule(expression: string): Rule {
  const tokens: string[] = expression.match(/\d+|[=!<>]=|&&|\|\||\S/g) ?? [];
  const refuse = (): never => {
    throw new VeracadeError("invalid_input", "not a valid PO file: its Plural-Forms expression cannot be read");
  };
  const take = (token: string) => tokens[0] === token && Boolean(tokens.shift());

  function conditional(): Rule {
    const test = binary(0);
    if (!take("?")) return test;
    const [yes, no] = [conditional(), take(":") ? conditional() : refuse()];
    return (n) => (test(n) ? yes(n) : no(n));
  }
  function binary(level: number): Rule {
    const operators = LEVELS[level];
    if (!operators) return operand();
    let rule = binary(level + 1);
    for (let apply = operators[tokens[0] ?? ""]; apply; apply = operators[tokens[0] ?? ""]) {
      tokens.shift();
      const [operator, left, right] = [apply, rule, binary(level + 1)];
      rule = (n) => Number(operator(left(n), right(n)));
    }
    return rule;
  }
  function operand(): Rule {
    const token = tokens.shift() ?? "";
    if (token === "n") return (n) => n;
    if (/^\d/.test(token)) return () => Number(token);
    const inner = token === "!" ? operand() : token === "(" ? conditional() : refuse();
    if (token === "!") return (n) => Number(!inner(n));
    return take(")") ? inner : refuse();
  }

  const rule = tokens.length > MAX_TOKENS ? refuse() : conditional();
  return tokens.length === 0 ? rule : refuse();
}
