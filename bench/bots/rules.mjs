// Golf Poker by rules of thumb. In each list, the first rule that gives an answer decides.
const UPPER = ["ones", "twos", "threes", "fours", "fives", "sixes"];
const RARE = ["six-of-a-kind", "five-of-a-kind", "full-hotel", "full-straight", "full-car"];

const count = (dice, face) => dice.filter((die) => die === face).length;
const isOpen = (turn, hole) => turn.open.includes(hole);
const isPosted = (turn, hole) => hole in turn.opponent;
const beats = (turn, hole) => isPosted(turn, hole) && turn.score(hole) > turn.opponent[hole];
const madeRare = (turn) => RARE.find((hole) => isOpen(turn, hole) && turn.score(hole) > (turn.opponent[hole] ?? 0));

function commonest(dice) {
  let best = 6;
  for (let face = 5; face >= 1; face--) {
    if (count(dice, face) > count(dice, best)) best = face;
  }
  return best;
}

function isStrongPost(turn, hole) {
  if (isPosted(turn, hole)) return false;
  if (UPPER.includes(hole)) return count(turn.dice, UPPER.indexOf(hole) + 1) >= 3;
  if (hole === "large-straight") return turn.score(hole) >= 20;
  return turn.score(hole) >= (hole === "chance" ? 29 : 24);
}

const KEEP_RULES = [
  // Stand on a rare hand.
  (turn) => madeRare(turn) && turn.dice,
  // Stand when the dice already beat a real score in a pattern hole.
  (turn) =>
    turn.open.some((hole) => !UPPER.includes(hole) && beats(turn, hole) && turn.opponent[hole] > 0) && turn.dice,
  // With five different faces, try for a straight.
  (turn) => {
    const faces = [...new Set(turn.dice)];
    return faces.length >= 5 && (isOpen(turn, "full-straight") || isOpen(turn, "large-straight")) && faces;
  },
  // Build on three or more alike, if some hole can use them.
  ({ dice, open }) => {
    const face = commonest(dice);
    const wanted = [UPPER[face - 1], "four-of-a-kind", "five-of-a-kind"].some((hole) => open.includes(hole));
    return count(dice, face) >= 3 && wanted && dice.filter((die) => die === face);
  },
  // Keep two pairs for a full house, a car or a hotel.
  ({ dice, open }) => {
    const paired = dice.filter((die) => count(dice, die) === 2);
    return paired.length === 4 && open.some((hole) => /full-(house|car|hotel)/.test(hole)) && paired;
  },
  // Collect the commonest face whose own hole is open.
  (turn) => {
    const useful = turn.dice.filter((die) => isOpen(turn, UPPER[die - 1]));
    return useful.length > 0 && useful.filter((die) => die === commonest(useful));
  },
  // Otherwise keep the high dice.
  ({ dice, rollsLeft }) => dice.filter((die) => die >= (rollsLeft > 1 ? 5 : 4)),
];

const HOLE_RULES = [
  madeRare,
  // Beat the highest post that we can.
  (turn) => turn.open.filter((hole) => beats(turn, hole)).sort((a, b) => turn.opponent[b] - turn.opponent[a])[0],
  (turn) => turn.open.find((hole) => isStrongPost(turn, hole)),
  // Halve a hole.
  (turn) => turn.open.find((hole) => turn.score(hole) === turn.opponent[hole]),
  // Spend a bad hand on a rare hole.
  (turn) => RARE.find((hole) => isOpen(turn, hole)),
  // Give up a hole that is posted, or else take the highest score.
  (turn) => turn.open.find((hole) => isPosted(turn, hole) && turn.opponent[hole] >= 24),
  (turn) => [...turn.open].sort((a, b) => turn.score(b) - turn.score(a))[0],
];

const follow = (rules) => (turn) => {
  for (const rule of rules) {
    const answer = rule(turn);
    if (answer) return answer;
  }
};

export default { name: "rules", scorecard: { keep: follow(KEEP_RULES), hole: follow(HOLE_RULES) } };
