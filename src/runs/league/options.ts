import type { RunOptions } from "../request.js";

/** An option that is left out stays as it was in the last call, and so does the list. */
export interface LeagueOptions extends Omit<RunOptions, "out" | "resume"> {
  /** The league's folder. */
  out: string;
  /** For each pairing, or each larger table. The default is 1,000. */
  games?: number | string;
  /** Seats at a table: 2 to 10 in poker dice, or 1 to 6 on a card that is won on totals. */
  players?: number | string;
  /** Also report scores with the luck of the dice taken out, and rank by them. */
  adjustLuck?: boolean;
  /** A command that is given each file's path, and runs it as a program. `false` forgets the last one. */
  sandbox?: string | false;
}
