// Golf Poker. Reads both cards to see who leads and which posts wait for an answer.
const FACES = { ones: 1, twos: 2, threes: 3, fours: 4, fives: 5, sixes: 6 };
const LONG_SHOTS = ["six-of-a-kind", "five-of-a-kind", "full-hotel", "full-straight", "full-car"];
const GOOD_SCORE = {
  ...Object.fromEntries(Object.entries(FACES).map(([hole, face]) => [hole, 3 * face])),
  ...Object.fromEntries(LONG_SHOTS.map((hole) => [hole, 1])),
  "one-pair": 24,
  "two-pairs": 26,
  "three-of-a-kind": 25,
  "four-of-a-kind": 20,
  "full-house": 24,
  "large-straight": 20,
  chance: 29,
};

// Holes won less holes lost, among those that both players have filled.
function lead(mine, theirs) {
  return Object.keys(mine)
    .filter((hole) => hole in theirs)
    .reduce((sum, hole) => sum + Math.sign(mine[hole] - theirs[hole]), 0);
}

// The opponent's scores that we have yet to answer.
function posts({ me, opponent }) {
  return Object.fromEntries(Object.entries(opponent).filter(([hole]) => !Object.keys(me).includes(hole)));
}

// The open holes, from the best for these dice to the worst.
function rankHoles(turn) {
  const waiting = posts(turn);
  const before = lead(turn.me, turn.opponent);
  const choices = [...turn.open].map((hole) => {
    const score = turn.score(hole);
    const good = GOOD_SCORE[hole];
    if (hole in waiting) {
      const after = lead({ ...turn.me, [hole]: score }, turn.opponent);
      return { hole, worth: after - before + (waiting[hole] >= good ? 0.5 : -0.2) };
    }
    if (LONG_SHOTS.includes(hole)) return { hole, worth: score > 0 ? 0.9 : -0.25 };
    return { hole, worth: Math.max(-1, Math.min(0.8, 0.3 + (3 * (score - good)) / good)) };
  });
  return choices.sort((a, b) => b.worth - a.worth);
}

export default {
  name: "spreader",
  scorecard: {
    keep(turn) {
      const [best] = rankHoles(turn);
      // When behind, ask more of a hand before standing on it.
      const enough = lead(turn.me, turn.opponent) < 0 ? 0.7 : 0.5;
      if (best.worth >= enough && !(best.hole in FACES)) return [...turn.dice];

      // biome-ignore lint/performance/noAccumulatingSpread: this bot stands for code that nobody has tuned
      const groups = turn.dice.reduce((all, face) => ({ ...all, [face]: [...(all[face] ?? []), face] }), {});
      const distinct = Object.keys(groups).map(Number);
      if (distinct.length === 5 && turn.open.some((hole) => hole.endsWith("straight"))) return distinct;

      const waiting = posts(turn);
      const appeal = (group) => {
        const hole = Object.keys(FACES)[group[0] - 1];
        return group.length + group[0] / 10 + (turn.open.includes(hole) ? 1 : 0) + (hole in waiting ? 0.5 : 0);
      };
      const [first, second = []] = Object.values(groups).sort((a, b) => appeal(b) - appeal(a));
      const wantsTwoGroups = ["full-house", "full-car", "full-hotel", "two-pairs"].some((hole) =>
        turn.open.includes(hole),
      );
      if (wantsTwoGroups && second.length >= 2 && first.length + second.length < 6) return [...first, ...second];
      if (Object.keys({ ...turn.me }).length >= 15 && turn.open.includes("chance"))
        return turn.dice.filter((face) => face >= 5);
      return first;
    },
    hole: (turn) => rankHoles(turn)[0].hole,
  },
};
