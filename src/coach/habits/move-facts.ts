import { countOf, FACES, NO_DICE, type Packed, sizeOf } from "../../dice/packed.js";
import { showDice } from "../../games/board.js";
import { formatDice, type Game } from "../../games/game.js";
import { holesIn, lowestHole } from "../../games/scorecard/hole-masks.js";
import { type Kept, type MoveDetails, type Step, traitsOf, type Written } from "./moves.js";
import { type DecisionContext, onCard } from "./situations.js";

export interface MoveFact {
  step: Step;
  /** For a keep, a verb and what follows it. For a hole, what follows "write". A hole's id is in braces. */
  words: string;
  topic: string;
  /** A broad fact says little of what to change, so a habit rests on it only if it fits much better than any other. */
  broad: boolean;
  holds(move: MoveDetails): boolean;
}

/** The words for a score of 0. They are never dropped as implied by the hole, since a reader may not know the card. */
export const ZERO = "a 0";
/** The topic of the one fact that holds for every move of its step. */
export const ANY = "any";

type Tests<Part> = Record<string, (part: Part, scene: DecisionContext) => boolean>;

/** Makes facts about one part of a move. Words that begin with ~ are broad. */
function factsAbout<Name extends "kept" | "written" | "aim">(step: Step, name: Name) {
  return (topic: string, tests: Tests<NonNullable<MoveDetails[Name]>>): MoveFact[] =>
    Object.entries(tests).map(([words, test]) => ({
      step,
      topic,
      words: words.replace(/^~/, ""),
      broad: words.startsWith("~"),
      holds(move: MoveDetails): boolean {
        const part = move[name];
        return part !== undefined && test(part, move.scene);
      },
    }));
}

const [aiming, keeping, standing, writing] = [
  factsAbout("keep", "aim"),
  factsAbout("keep", "kept"),
  factsAbout("keep", "written"),
  factsAbout("hole", "written"),
];

/** The highest face of which there are this many. */
const topFace = (dice: Packed, count: number): number => FACES.findLast((face) => countOf(dice, face) === count) ?? 0;
const isPosted = (scene: DecisionContext, aim: number): boolean =>
  scene.board.compareWithPost(scene.roll, aim, 0) !== undefined;

function isShortOfPost(scene: DecisionContext): boolean {
  const { board, roll, unused } = scene;
  const isShort = (hole: number): boolean =>
    Number(board.compareWithPost(roll, hole, unused)?.lead) <= 0 &&
    !traitsOf(scene, hole).upper &&
    board.outcomeOf(roll, hole, unused).score !== 0;
  return holesIn(board.open).some(isShort);
}

function keepFacts(game: Game): MoveFact[] {
  const plural = (face: number): string => `${showDice(formatDice([face], game))}s`;
  return [
    ...standing("throw", {
      stand: () => true,
      "stand on dice that do not beat the post": ({ lead }, scene) => onCard(scene) && Number(lead) <= 0,
      "stand on a made hole that does not beat the post": (_, scene) => isShortOfPost(scene),
      "stand on dice that beat the post": ({ lead }, scene) => onCard(scene) && Number(lead) > 0,
      "stand on dice that do not beat the best hand": ({ lead }, scene) => !onCard(scene) && Number(lead) <= 0,
      "stand on dice that beat the best hand": ({ lead }, scene) => !onCard(scene) && Number(lead) > 0,
      "stand on dice that score nothing": ({ score }) => score === 0,
      "stand on a weak score": ({ level }) => level === "weak",
      "stand on a modest score": ({ level }) => level === "weak" || level === "fair",
      "stand on a strong score": ({ level }) => level === "strong",
    }),
    ...keeping("throw", {
      "throw again": () => true,
      "throw all the dice again": ({ size, wild }) => size + wild === 0,
    }),
    ...keeping("break", {
      "break up a made straight": ({ run }, scene) => scene.run > 4 && run < 5,
      "break up four in a row": ({ run }, scene) => scene.run === 4 && run < 4,
      "break up a full house": ({ alike, groups }, scene) =>
        scene.alike > 2 && scene.groups.length > 1 && (alike < 3 || groups.length < 2),
      "split two pairs": ({ groups }, scene) => scene.alike === 2 && scene.groups.length > 1 && groups.length === 1,
      "break up the largest group": ({ alike }, scene) => scene.alike > 1 && alike < scene.alike,
    }),
    ...keeping("shape", {
      "keep just one die": ({ size }) => size === 1,
      "keep just a pair": ({ size, alike }) => size === 2 && alike === 2,
      "keep just three alike": ({ size, alike }) => size === 3 && alike === 3,
      "keep just the largest group": ({ size, alike }, scene) => size > 1 && size === alike && alike === scene.alike,
      "keep only dice of one face": ({ size, alike }) => size > 0 && size === alike,
      "keep two groups": ({ groups }) => groups.length > 1,
      "keep an odd die beside a group": ({ size, groups }) =>
        groups.length > 0 && size > groups[0] + (groups[1] ?? 0) + (groups[2] ?? 0),
      "keep four or more in a row": ({ run }) => run > 3,
      "keep dice that all differ": ({ size, alike }) => size > 1 && alike === 1,
      "~keep the largest group whole": ({ alike }, scene) => alike > 1 && alike === scene.alike,
    }),
    ...keeping("size", {
      "~throw just one die": ({ size, wild }) => size + wild === game.dice - 1,
      "~keep four or more dice": ({ size, wild }) => size + wild > 3,
      "~keep two dice at most": ({ size, wild }) => size + wild < 3,
    }),
    ...keeping("face", {
      "prefer the lower of two equal groups": ({ dice, alike, groups }, scene) =>
        groups.length === 1 && alike === scene.groups[1] && topFace(dice, alike) < topFace(scene.natural, alike),
      "prefer the higher of two equal groups": ({ dice, alike, groups }, scene) =>
        groups.length === 1 && alike === scene.groups[1] && topFace(dice, alike) === topFace(scene.natural, alike),
      ...Object.fromEntries(
        FACES.filter((face) => face !== game.wild).flatMap((face): [string, Tests<Kept>[string]][] => [
          [`~keep ${plural(face)}`, ({ dice }) => countOf(dice, face) > 0],
          [`~throw away ${plural(face)}`, ({ dice }, { roll }) => countOf(dice, face) < countOf(roll, face)],
        ]),
      ),
      "throw away a wild die": ({ wild }, { roll, natural }) => wild < sizeOf(roll) - sizeOf(natural),
      "~keep only high dice": ({ dice }) => dice !== NO_DICE && dice % 0o1000 === 0,
      "~keep low dice": ({ dice }) => dice % 0o1000 !== 0,
    }),
    ...aiming("aim", {
      ...Object.fromEntries(game.holeIds.map((id, at) => [`go for {${id}}`, (aim: number) => aim === at])),
      "go for a hole with a post": (aim, scene) => isPosted(scene, aim),
      "go for a hole with no post": (aim, scene) => scene.answering && !isPosted(scene, aim),
      "go for an upper hole": (aim, scene) => traitsOf(scene, aim).upper,
      "go for a lower hole": (aim, scene) => !traitsOf(scene, aim).upper,
      "go for a hard hole": (aim, scene) => traitsOf(scene, aim).hard,
    }),
  ];
}

function isHighest({ score }: Written, { board, roll, unused }: DecisionContext): boolean {
  return holesIn(board.legalHoles(roll)).every(
    (hole) => Number(board.outcomeOf(roll, hole, unused).score) <= Number(score),
  );
}

function holeFacts(game: Game): MoveFact[] {
  return [
    ...writing("score", {
      [ZERO]: ({ score }) => score === 0,
      "a weak score": ({ level }) => level === "weak",
      "a modest score": ({ level }) => level === "weak" || level === "fair",
      "a strong score": ({ level }) => level === "strong",
      "a score above 0": ({ score }) => score !== 0,
      "the highest score on offer": (written, scene) => written.score !== 0 && isHighest(written, scene),
    }),
    ...writing("place", {
      ...Object.fromEntries(game.holeIds.map((id, at) => [`in {${id}}`, ({ hole }: Written) => hole === at])),
      "in a hard hole": ({ hole }, scene) => traitsOf(scene, hole).hard,
      "in an easy hole": ({ hole }, scene) => !traitsOf(scene, hole).hard,
      "in an upper hole": ({ hole }, scene) => traitsOf(scene, hole).upper,
      "in a lower hole": ({ hole }, scene) => !traitsOf(scene, hole).upper,
      "~in the first open hole": ({ hole }, { board }) => hole === lowestHole(board.open),
      "~in the last open hole": ({ hole }, { board }) => hole === 31 - Math.clz32(board.open),
    }),
    ...writing("result", {
      "as a new post": ({ lead }, { board }) => board.objective.byHole === true && lead === undefined,
      "in answer to a post": ({ lead }) => lead !== undefined,
      "that beats the post": ({ lead }) => Number(lead) > 0,
      "that equals the post": ({ lead }) => lead === 0,
      "that loses to the post": ({ lead }) => Number(lead) < 0,
      "that does not beat the post": ({ lead }) => Number(lead) <= 0,
      "that earns a bonus": ({ bonus }) => bonus,
    }),
  ];
}

/** The facts about keeps, then those about holes. */
export function moveFactsOf(game: Game): MoveFact[] {
  const any = (step: Step): MoveFact => ({ step, topic: ANY, words: "", broad: true, holds: () => true });
  return [any("keep"), ...keepFacts(game), any("hole"), ...holeFacts(game)];
}
