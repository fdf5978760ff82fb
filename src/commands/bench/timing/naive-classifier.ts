import type { PatternFacts } from "../../../dice/classifier.js";

/** The obvious way to classify a roll: count the faces, sort the counts, look for a run. The classifier's yardstick. */
export function classifyNaively(faces: readonly number[]): PatternFacts {
  const counts = [0, 0, 0, 0, 0, 0];
  let sum = 0;
  for (const face of faces) {
    counts[face - 1]++;
    sum += face;
  }
  let run = 0;
  let streak = 0;
  for (const count of counts) {
    streak = count > 0 ? streak + 1 : 0;
    run = Math.max(run, streak);
  }
  return { sum, groups: counts.filter((count) => count > 1).sort((a, b) => b - a), run };
}
