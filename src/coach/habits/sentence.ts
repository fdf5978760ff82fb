import type { MoveFormatter } from "../../games/board.js";
import { type Game, objectiveOf } from "../../games/game.js";
import { BETTER, factsOf, type Habit, isBetterMoveFact, isSituation, numbersIn } from "./facts.js";
import { type MoveFact, ZERO } from "./move-facts.js";

/** Whose habit it is. */
export type Subject = "it" | "you" | "the baseline";

type Inflect = (verb: string) => string;

const gerund: Inflect = (verb) => `${verb.replace(/e$/, "").replace(/(?<=^spli|^prefe)./, "$&$&")}ing`;
const thirdPerson: Inflect = (verb) => (verb === "go" ? "goes" : `${verb}s`);
const inflectFor = (subject: Subject): Inflect => (subject === "you" ? (verb) => verb : thirdPerson);

function situationText(clauses: readonly string[]): string[] {
  const things = clauses.filter((clause) => clause.startsWith("with "));
  const joined = things.map((clause, at) => (at === 0 ? clause : clause.replace("with ", ""))).join(" and ");
  return [...clauses.filter((clause) => !things.includes(clause)), joined].filter(Boolean);
}

/** What a move does. Of two facts on one topic, the later is the more exact. */
function moveText(facts: readonly MoveFact[], inflect: Inflect, byHole: boolean): string {
  const words = new Map(facts.map(({ topic, words }) => [topic, words]));
  if (facts[0].step === "keep") {
    const order = ["throw", "break", "shape", "size", "face", "aim"];
    if (words.get("throw")?.startsWith("stand") && words.has("aim"))
      return `${words.get("throw")?.replace(/^\w+/, inflect)} ${words.get("aim")?.replace("go for", "to write in")}`;
    return order.flatMap((topic) => words.get(topic)?.replace(/^\w+/, inflect) ?? []).join(" and ");
  }
  const [score, place, result] = ["score", "place", "result"].map((topic) => words.get(topic));
  if (result === "as a new post" || (byHole && /weak|modest|strong/.test(score ?? "")))
    return [inflect("post"), score, place ?? (score ? "" : "in a new hole")].filter(Boolean).join(" ");
  if (result === "in answer to a post")
    return [inflect("answer"), "a post", place, score && `with ${score}`].filter(Boolean).join(" ");
  return [inflect("write"), score ?? (result && "a score"), result, place].filter(Boolean).join(" ");
}

function habitText({ step, says, usually }: Habit, game: Game, subject: Subject): string {
  const [all, { byHole = false }, inflect] = [factsOf(game), objectiveOf(game), inflectFor(subject)];
  const unnamed = step === "keep" ? `${inflect("keep")} the wrong dice` : `${inflect("pick")} the wrong hole`;
  const describe = (better: boolean): string | undefined => {
    const [sure, usual] = [says, usually].map((facts) =>
      numbersIn(facts).flatMap((fact) =>
        !isSituation(fact) && isBetterMoveFact(fact) === better ? (all[fact % BETTER] as MoveFact) : [],
      ),
    );
    if (sure.length + usual.length === 0) return undefined;
    const text = moveText(sure.length > 0 ? sure : usual, better || sure.length === 0 ? gerund : inflect, byHole);
    if (sure.length === 0) return better ? `${text} is usually better` : `${unnamed} (usually ${text})`;
    const asides = usual.map(({ words }) =>
      step === "keep" ? words.replace(/^\w+/, gerund).replace(/^standing /, "") : words,
    );
    return `${text}${asides.map((aside) => ` (usually ${aside})`).join("")}${better ? " is better" : ""}`;
  };
  const [played, better] = [describe(false), describe(true)];
  const situation = numbersIn(says)
    .filter(isSituation)
    .sort((a, b) => a - b);
  return [
    ...situationText(situation.map((fact) => all[fact].words)),
    `${subject} ${played ?? unnamed}${played?.endsWith(ZERO) && better?.includes(ZERO) ? " in the wrong hole" : ""}`,
    ...(played || better ? [`where ${better ?? `another ${step} is better`}`] : []),
  ].join(", ");
}

/** When it happens, what is done, and what is better. */
export function sentenceOf(habit: Habit, game: Game, subject: Subject, words: MoveFormatter): string {
  const bias = habit.bias?.replace(/\[(\w+)\]/g, (_, verb) => inflectFor(subject)(verb));
  const text = bias ? `${subject} ${bias}` : habitText(habit, game, subject);
  return `${text[0].toUpperCase()}${text.slice(1).replace(/\{(.+?)\}/g, (_, id) => words.hole(id, game))}.`;
}
