// Classifies rolls straight from their faces. src/dice/classify-faces.ts lays out the memory.

/** The pattern of every ordered roll, by its number in base 6; then the rolls' faces, then their patterns. */
export const ORDERED: usize = 0;
export const FACES: usize = ORDERED + 2 * 65536;
export const FOUND: usize = FACES + 6 * 4096 + 8;

/** Classifies `count` rolls of `dice` faces, each read as one word. False if any byte is not a face. */
export function classifyRolls(count: usize, dice: usize): bool {
  const used: u64 = (1 << (8 * <u64>dice)) - 1;
  let strays: u64 = 0;
  for (let at: usize = 0, to: usize = 0; to < 2 * count; at += dice, to += 2) {
    const digits = (load<u64>(at, FACES) - 0x010101010101) & used;
    // A byte's top bit is set here unless the byte is 0 to 5.
    strays |= digits | (digits + 0x7a7a7a7a7a7a);
    // The digits are joined in pairs, and one product then gathers the pairs, by 1, 36 and 1,296, in its third quarter.
    const pairs = (digits + 6 * (digits >> 8)) & 0x00ff00ff00ff;
    store<u16>(to, load<u16>((<usize>((pairs * 0x000100240510) >> 32) & 0xffff) << 1, ORDERED), FOUND);
  }
  return (strays & 0x808080808080) == 0;
}
