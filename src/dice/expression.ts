import { InputError, quote } from "../base/errors.js";
import { sum } from "../base/lists.js";
import { suggest } from "../text/names.js";
import { parseCount } from "../text/numbers.js";
import { ExpressionText } from "./expression-text.js";
import { includesFaces } from "./pool.js";

/** What an expression says of a roll's faces, which are low to high. True is 1. */
export interface Expression {
  kind: "truth" | "number";
  evaluate(faces: readonly number[]): number;
}

/** What names and faces mean where an expression is used. Each may throw an `InputError`. */
export interface Vocabulary {
  faces(text: string): number[];
  /** What the dice score in a hole. For a poker rank, that is 1 or 0. */
  score(name: string): (faces: readonly number[]) => number;
}

const MOST_DEPTH = 50;

/** The sizes of the groups of one face. */
export function groupSizes(faces: readonly number[]): number[] {
  const sizes: number[] = [];
  for (const [die, face] of faces.entries()) sizes.push(face === faces[die - 1] ? (sizes.pop() as number) + 1 : 1);
  return sizes;
}

function longestRun(faces: readonly number[]): number {
  let longest = 0;
  for (let die = 0, run = 0; die < faces.length; die++) {
    if (faces[die] !== faces[die - 1]) run = faces[die] === faces[die - 1] + 1 ? run + 1 : 1;
    longest = Math.max(longest, run);
  }
  return longest;
}

const truth = (test: (faces: readonly number[]) => unknown): Expression => ({
  kind: "truth",
  evaluate: (faces) => (test(faces) ? 1 : 0),
});
const number = (evaluate: Expression["evaluate"]): Expression => ({ kind: "number", evaluate });

const ZERO = number(() => 0);

const NAMES: Record<string, Expression> = {
  sum: number(sum),
  lowest: number((faces) => faces[0]),
  highest: number((faces) => faces[faces.length - 1]),
  alike: number((faces) => Math.max(...groupSizes(faces))),
  run: number(longestRun),
  true: truth(() => true),
  false: truth(() => false),
};

const FUNCTIONS: Record<string, (argument: string, vocabulary: Vocabulary) => Expression> = {
  count(text, { faces: read }) {
    const wanted = read(text);
    if (wanted.length !== 1) throw new InputError("count takes one face, as in count(6).");
    return number((faces) => faces.filter((face) => face === wanted[0]).length);
  },
  groups(text) {
    const least = parseCount("The size in groups(…)", text, 1, 20);
    return number((faces) => groupSizes(faces).filter((size) => size >= least).length);
  },
  has(text, { faces: read }) {
    const wanted = read(text);
    if (wanted.length === 0) throw new InputError("has takes some faces, as in has(1, 2, 3).");
    return truth((faces) => includesFaces(faces, wanted));
  },
  score: (text, { score }) => number(score(text)),
  is: (text, { score }) => truth(score(text)),
};

/** Decimals are rounded at each step, so that 0.1 × 3 is 0.3. A result too large to be exact becomes NaN. */
function tidy(value: number): number {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return Number.NaN;
  return Number.isInteger(value) ? value : Number(value.toPrecision(14));
}

const OPERATORS: Record<string, (a: number, b: number) => number | boolean> = {
  or: (a, b) => a !== 0 || b !== 0,
  and: (a, b) => a !== 0 && b !== 0,
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "+": (a, b) => tidy(a + b),
  "-": (a, b) => tidy(a - b),
  "*": (a, b) => tidy(a * b),
};
const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];

function combined(sign: string, left: Expression, right: Expression): Expression {
  const apply = OPERATORS[sign];
  return {
    kind: "+-*".includes(sign) ? "number" : "truth",
    evaluate(faces) {
      const a = left.evaluate(faces);
      const b = right.evaluate(faces);
      return Number.isNaN(a + b) ? Number.NaN : Number(apply(a, b));
    },
  };
}

/** From the loosest binding to the tightest: or, and, not, comparisons, + and −, *, and a leading −. */
class Parser {
  private readonly text: ExpressionText;
  private readonly vocabulary: Vocabulary;
  private depth = 0;

  constructor(text: ExpressionText, vocabulary: Vocabulary) {
    this.text = text;
    this.vocabulary = vocabulary;
  }

  private chain(signs: string[], part: () => Expression): Expression {
    let left = part();
    for (let sign = this.text.take(...signs); sign; sign = this.text.take(...signs))
      left = combined(sign.text, left, part());
    return left;
  }

  /** Reads one part, a level further down. */
  private deeper(part: "whole" | "negation" | "term"): Expression {
    if (++this.depth > MOST_DEPTH)
      throw this.text.mistake(this.text.token.at, `this is nested more than ${MOST_DEPTH} deep, which is the limit.`);
    const expression = this[part]();
    this.depth--;
    return expression;
  }

  whole(): Expression {
    return this.chain(["or"], () => this.chain(["and"], () => this.negation()));
  }

  private negation(): Expression {
    if (this.text.take("not")) return combined("==", this.deeper("negation"), ZERO);
    const total = (): Expression => this.chain(["+", "-"], () => this.chain(["*"], () => this.term()));
    const left = total();
    const sign = this.text.take(...COMPARISONS);
    const compared = sign ? combined(sign.text, left, total()) : left;
    if (!COMPARISONS.includes(this.text.token.text)) return compared;
    throw this.text.mistake(
      this.text.token.at,
      "comparisons cannot be chained. Join them with and, as in sum > 9 and sum < 12.",
    );
  }

  private term(): Expression {
    const { text } = this;
    if (text.token.text === "not") return this.negation();
    const { kind, text: word, at } = text.advance();
    if (word === "-" || word === "+") return combined(word, ZERO, this.deeper("term"));
    if (kind === "number") return number(() => tidy(Number(word)));
    if (word === "(") {
      const inner = this.deeper("whole");
      if (text.take(")")) return inner;
      throw text.token.kind === "end" ? text.mistake(at, "this bracket is not closed.") : this.stray();
    }
    if (kind === "word" && !Object.hasOwn(OPERATORS, word)) return this.named(word, at);
    throw text.mistake(
      at,
      `a number, a name or a bracket must come here${kind === "end" ? ", but the expression ends" : ""}.`,
    );
  }

  private named(word: string, at: number): Expression {
    const { text } = this;
    const known = Object.keys({ ...NAMES, ...FUNCTIONS });
    if (!known.includes(word))
      throw text.mistake(at, `${quote(word)} is not a name that an expression knows. ${suggest(word, known)}`);
    if (word in NAMES) return NAMES[word];
    if (text.token.text !== "(")
      throw text.mistake(at, `${word} needs brackets, as in count(6), groups(2), has(123) or is("full-house").`);
    const argument = text.argument();
    try {
      return FUNCTIONS[word](argument.text, this.vocabulary);
    } catch (error) {
      throw error instanceof InputError ? text.mistake(argument.at, error.wording) : error;
    }
  }

  stray(): InputError {
    const { text, at } = this.text.token;
    const hint =
      text === "/"
        ? "There is no division: multiply the other side."
        : "Join the parts with and, or, a comparison, +, - or *.";
    return this.text.mistake(at, `${quote(text)} cannot come here. ${hint}`);
  }
}

/** Reads an expression about dice. A mistake is an `InputError` that shows its place. */
export function parseExpression(source: string, vocabulary: Vocabulary): Expression {
  const text = new ExpressionText(source);
  const parser = new Parser(text, vocabulary);
  const expression = parser.whole();
  if (text.token.kind !== "end") throw parser.stray();
  return expression;
}
