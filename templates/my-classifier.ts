// A classifier for Golf Poker. Check it and time it with: caddie bench --classifiers my-bot.ts
//
// It gets the faces of one roll, unsorted, and must not change them. Two rolls must get the same whole number exactly
// when they make the same holes, ones to sixes aside.

const counts = new Uint8Array(7);

export default function classify(faces: readonly number[]): number {
  counts.fill(0);
  let seen = 0;
  let pairs = 0;
  for (const face of faces) {
    seen |= 1 << face;
    pairs += counts[face]++;
  }
  // The ways to pick two dice alike tell every shape apart, except that 2+2+2 and 3+1+1+1 both have three,
  // and 3+3 and 4+1+1 both have six. The number of different faces settles those.
  let different = 0;
  for (let face = 1; face <= 6; face++) different += (seen >> face) & 1;
  const straight = (seen & 0b0111110) === 0b0111110 || (seen & 0b1111100) === 0b1111100;
  return pairs * 16 + different * 2 + Number(straight);
}

// To be timed on whole arrays as well, beside classifyFaces, also export many(faces, dice, out). The rolls lie end to end
// in faces, and each one's number goes in out.
