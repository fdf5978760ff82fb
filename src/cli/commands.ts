export type Flag = readonly [flag: string, help: string, repeatable?: "repeatable"];

export interface CommandSpec {
  usage: string;
  summary: string;
  flags: readonly Flag[];
  /** The common flags that matter here. The rest are left out of the help, and get a note or an error if given. */
  common: readonly (keyof typeof COMMON)[];
  /** What some of those mean here, where that is not the usual. */
  ownHelp?: Partial<Record<string, string>>;
  examples: readonly string[];
  /** A command's code is loaded only when it runs. */
  load(): Promise<{ run(args: string[], flags: never): void | Promise<void> }>;
}

export const COMMON = {
  game: ["--game <id|file>", "golf (default), poker-dice, yahtzee, yatzy, yacht, or a scorecard file"],
  rule: ["--rule <name=value>", "a house rule; repeatable (see caddie rules)", "repeatable"],
  seed: ["--seed <text>", "fixes every die (default: a fresh one, which is shown)"],
  workers: ["--workers <n>", "threads; never changes a result (default: one for each core)"],
  timeout: ["--timeout <seconds>", "the limit on one decision (default: 10)"],
  startup: ["--startup <seconds>", "the limit on loading a file, or a program's first answer (default: 60)"],
  out: ["--out <dir>", "the folder for the reports"],
  force: ["--force", "overwrite earlier files"],
  json: ["--json", "print one JSON object in place of the tables"],
} as const satisfies Record<string, Flag>;

const REPORT = ["game", "rule", "out", "force", "json"] as const;
const RUN = [...REPORT, "seed", "workers", "timeout", "startup"] as const;
const MAX_TIMEOUTS: Flag = [
  "--max-timeouts <n>",
  "games that an entrant may lose on time before the run ends (default: 3)",
];
const RESUME: Flag = ["--resume <dir>", "finish a stopped run"];
const REDIS: Flag = ["--redis <url>", "queue the work for caddie worker processes"];
const PLAYERS: Flag = ["--players <n>", "seats at a table: 2 to 10 in poker dice, 1 to 6 on a card won on totals"];
const PYTHON: Flag = ["--python <command>", "what runs .py files (default: python3)"];
const SANDBOX: Flag = ["--sandbox <command>", "run each file as a program: this command, then its path"];
const RECORD: readonly Flag[] = [
  ["--record <file>", "write the first games of each pairing as JSON lines"],
  ["--record-games <n>", "how many games that is (default: 1,000)"],
];
const luck = (usual: string): Flag[] => [
  ["--adjust-luck", `take the luck of the dice out of the scores (default: ${usual})`],
  ["--no-adjust-luck", "use plain scores"],
];
const POSITION: Flag = ["--position <file>", "a position as JSON; - reads standard input"];

const WEIGHTS: Flag = ["--weights <file>", "judge by these weights, from caddie train"];
const HABITS: Flag = ["--habits <n>", "how many habits to list for each player (default: 5)"];

export const COMMANDS: readonly CommandSpec[] = [
  {
    usage: "score <dice...>",
    summary: "score rolls in every hole, or rank poker hands",
    flags: [["--throws <n>", "on a card that counts throws, those that were used (default: all)"]],
    common: REPORT,
    examples: ["score 445631", "score --game poker-dice AA99K KKQQA"],
    load: () => import("./commands/score.js"),
  },
  {
    usage: "odds",
    summary: "the exact chance of any hole, hand or target",
    flags: [
      ["--target <expression>", 'what to play for, such as "alike >= 4 or run >= 5"; repeatable', "repeatable"],
      ["--pool <dice>", "other dice than the game's, such as 4d8"],
      ["--table", "with one target, also what to keep from every roll"],
      ["--strategy <strategy>", "the chances when this strategy chooses the keeps"],
      ["--hole <id>", "a hole or rank; repeatable. One hole also gets its distribution of scores", "repeatable"],
      ["--dice <dice...>", "the dice on the table"],
      ["--keep <dice...>", "the dice set aside (default: the best choice)"],
      ["--rolls <n>", "throws still to come, up to 100 (default: the whole turn, or one fewer with dice)"],
      ["--beat <x...>", "a score or poker hand to get strictly above"],
      ["--at-least <x>", "a score or poker rank to reach"],
      ["--players <n>", "in poker dice, each seat's share at a table of this many"],
    ],
    common: [...REPORT, "timeout", "startup"],
    examples: [
      "odds --hole full-house --dice 445631",
      'odds --pool 3d6 --rolls 2 --target "sum == 13" --table',
      "odds --game poker-dice --dice KKAJ9 --beat QQQ",
    ],
    load: () => import("./commands/odds.js"),
  },
  {
    usage: "simulate [strategy...]",
    summary: "play millions of turns and report hole-win rates",
    flags: [
      ["--turns <n>", "for each strategy on each hole (default: 1M)"],
      ["--hole <id>", "a hole to play; repeatable (default: all)", "repeatable"],
      ["--beat <score>", "the score or poker hand that the opponent has posted"],
      ["--against <strategy>", "without --beat, who answers (default: expectimax)"],
      PYTHON,
      RESUME,
      REDIS,
    ],
    common: RUN,
    examples: ["simulate", "simulate greedy ./my-bot.ts --hole full-house --beat 24 --turns 100M"],
    load: () => import("./commands/simulate.js"),
  },
  {
    usage: "tournament [strategy...]",
    summary: "play whole games and rate the entrants",
    flags: [
      ["--games <n>", "for each pairing (default: 10k)"],
      ["--against <strategy>", "everyone meets this one, in place of a round robin"],
      PLAYERS,
      ...luck("off"),
      MAX_TIMEOUTS,
      ...RECORD,
      PYTHON,
      RESUME,
      REDIS,
    ],
    common: RUN,
    examples: ["tournament greedy hole-targeting expectimax", "tournament bot.ts@guess={10..20} --against expectimax"],
    load: async () => ({ run: (await import("./commands/games.js")).tournament }),
  },
  {
    usage: "league [strategy...]",
    summary: "a round robin that remembers: only the games that are missing are played",
    flags: [
      ["--games <n>", "for each pairing or table; it can be raised later (default: 1,000)"],
      PLAYERS,
      ...luck("off"),
      ["--max-timeouts <n>", "games that an entrant may lose on time before it is benched (default: 3)"],
      PYTHON,
      SANDBOX,
      ["--no-sandbox", "run the files here again"],
      REDIS,
    ],
    common: RUN,
    ownHelp: {
      out: "the league's folder; with no strategy, its last list and flags are repeated",
      force: "begin a league in a folder that has other files",
      seed: "fixes every die (default: the folder's, or a fresh one)",
    },
    examples: ["league entries expectimax --out contest", "league --out contest --games 10k"],
    load: () => import("./commands/league.js"),
  },
  {
    usage: "match [strategy...]",
    summary: "test whether the first of two strategies is stronger",
    flags: [
      ["--sprt <elo0,elo1>", "the two Elo differences to tell apart (default: 0,5)"],
      ["--games <n>", "the most to play (default: 1M)"],
      ["--alpha <rate>", "the chance of a false stronger (default: 0.05)"],
      ["--beta <rate>", "the chance of a false not-stronger (default: 0.05)"],
      ...luck("where it saves time"),
      MAX_TIMEOUTS,
      ...RECORD,
      PYTHON,
      RESUME,
      REDIS,
    ],
    common: RUN,
    examples: ["match ./new.ts ./old.ts"],
    load: async () => ({ run: (await import("./commands/games.js")).match }),
  },
  {
    usage: "tune [strategy]",
    summary: "search for the best values of a strategy's numeric options",
    flags: [
      ["--option <name=low..high[:step]>", "an option and its range; repeatable", "repeatable"],
      ["--against <strategy>", "the opponent (default: the strategy at its starting values)"],
      ["--games <n>", "the whole budget, the final check included (default: 100k)"],
      ...luck("where it saves time"),
      MAX_TIMEOUTS,
      PYTHON,
      RESUME,
      REDIS,
    ],
    common: RUN,
    examples: ["tune my-bot.ts --option guess=5..30:1 --against hole-targeting"],
    load: () => import("./commands/tune.js"),
  },
  {
    usage: "analyze [strategy...]",
    summary: "say why a bot loses: its grade, and the habits that cost it most",
    flags: [
      ["--games <n>", "for each strategy (default: 1,000)"],
      ["--against <strategy>", "who fills the other seats (default: expectimax)"],
      ["--players <n>", "seats: 2 (default) to 10 in poker dice, 1 to 6 on a card won on totals"],
      HABITS,
      ["--baseline <strategy>", "an earlier version: also say which habits the change mended, and which it brought"],
      ["--export <file>", "write each decision, with every option's equity, as JSON lines"],
      WEIGHTS,
      MAX_TIMEOUTS,
      PYTHON,
      RESUME,
      REDIS,
    ],
    common: RUN,
    examples: [
      "analyze ./my-bot.ts",
      "analyze ./new.ts --baseline ./old.ts",
      "analyze greedy --game yahtzee --players 1",
    ],
    load: () => import("./commands/analyze.js"),
  },
  {
    usage: "advise",
    summary: "the best play in a position, and what each alternative costs",
    flags: [
      POSITION,
      ["--record <file>", "in place of a position, a record or saved game; with --at"],
      ["--at <game:turn[:step]>", "the start of that turn; with a step (1, 2 or hole), that decision in it"],
      ["--dice <dice...>", "the dice on the table"],
      ["--rolls-left <n>", "throws still to come (default: all but the first)"],
      ["--throws <n>", "on a card that counts throws, those used; with --rolls-left 0, you have stood"],
      ["--me <hole=score...>", "my filled holes", "repeatable"],
      ["--opponent <hole=score...>", "the opponent's filled holes", "repeatable"],
      ["--opponents <card>", "at a larger table, another card, or none; repeat it in seat order", "repeatable"],
      ["--throws-allowed <n>", "under throws=leader, the throws that the first seat used"],
      ["--earlier <hands...>", "in poker dice, the earlier players' hands", "repeatable"],
      ["--players <n>", "how many play"],
      ["--exact", "search to the end of the match (up to 20M positions: any four holes of golf)"],
      ["--rollout <n>", "play n games on from each of the best options, with the luck taken out (up to 1M)"],
      ["--strategy <strategy>", "also mark what this strategy would do"],
      WEIGHTS,
    ],
    common: RUN,
    examples: [
      "advise --dice 125556 --me ones=3,chance=27 --opponent sixes=24,chance=22",
      "advise --game poker-dice --dice KKAJ9 --earlier QQQ",
    ],
    load: () => import("./commands/advise.js"),
  },
  {
    usage: "play",
    summary: "play against the computer in the terminal",
    flags: [
      ["--level <n>", "seat an opponent of this strength, from 1 to 8, which is the champion"],
      ["--against <strategy>", "a bot, or human or human:NAME; repeatable (default: champion)", "repeatable"],
      ["--players <n>", "seats: up to 10 in poker dice, 1 to 6 on a card won on totals"],
      ["--name <name>", "your name (default: You)"],
      ["--second", "let the opponent start"],
      ["--rounds <n>", "rounds of poker dice (default: 10)"],
      ["--tutor", "warn before a costly move"],
      ["--manual-dice", "play with real dice: type each throw, the final dice or just a score"],
      ["--bots-throw", "with --manual-dice, let the computer throw for the bots"],
      ["--record <file>", "where to save the game (default: game.jsonl in a new folder under reports/)"],
      ["--resume <file>", "go on with a saved game"],
      ["--undo", "with --resume, first take back your last move"],
      WEIGHTS,
    ],
    common: ["game", "rule", "seed", "workers", "timeout", "startup", "out", "force"],
    examples: ["play --level 3 --tutor", "play --game poker-dice --against greedy --against champion"],
    load: () => import("./commands/play.js"),
  },
  {
    usage: "serve",
    summary: "play in the browser",
    flags: [
      ["--port <n>", "on 127.0.0.1; 0 takes any free one (default: 7218)"],
      ["--export <dir>", "write the page to a folder, for any static host, and do not serve it"],
    ],
    common: ["force", "json"],
    examples: ["serve --port 8080", "serve --export site"],
    load: () => import("./commands/serve.js"),
  },
  {
    usage: "review <file>",
    summary: "go through a record: each decision's cost, each throw's luck, and each player's habits",
    flags: [HABITS, WEIGHTS],
    common: [...REPORT, "workers"],
    examples: ["review game.jsonl"],
    load: () => import("./commands/review.js"),
  },
  {
    usage: "solve",
    summary: "the best mean total of one player alone on a scorecard, or the chance of a target",
    flags: [
      ["--distribution", "also the chance of every total, and what each hole brings"],
      ["--targets", "also the best chance of reaching each total, beside that of playing for the mean"],
    ],
    common: [...REPORT, "workers"],
    examples: ["solve --game yahtzee --rule joker=free", "solve --game yacht --rule target=200"],
    load: () => import("./commands/solve.js"),
  },
  {
    usage: "train",
    summary: "fit champion's weights to one card that is won on holes, or to one opponent",
    flags: [
      ["--games <n>", "games to learn from (default: 300k)"],
      ["--against <strategy>", "learn to beat this one opponent, in place of self-play"],
      ["--from-scratch", "start from random weights, in place of the shipped ones"],
      RESUME,
    ],
    common: RUN,
    examples: ["train --rule full-house=strict --out strict"],
    load: () => import("./commands/train.js"),
  },
  {
    usage: "rules",
    summary: "print a game's rules and scorecard",
    flags: [["--export", "print the card as a scorecard file to edit"]],
    common: REPORT,
    examples: ["rules --game poker-dice", "rules --export > my-card.json"],
    load: () => import("./commands/rules.js"),
  },
  {
    usage: "new <name>",
    summary: "write a strategy or a classifier to start from",
    flags: [
      ["--python", "a Python program for exec:, in place of TypeScript"],
      ["--classifier", "a classifier for bench --classifiers, in place of a strategy"],
    ],
    common: ["out", "force", "json"],
    examples: ["new my-bot", "new bot --python"],
    load: () => import("./commands/new.js"),
  },
  {
    usage: "check <strategy>",
    summary: "try a strategy for faults and for purity",
    flags: [["--positions <n>", "how many to try (default: 2,000)"], POSITION, PYTHON, SANDBOX],
    common: RUN,
    examples: ["check ./my-bot.ts", 'check "exec:python3 bot.py" --game poker-dice'],
    load: () => import("./commands/check.js"),
  },
  {
    usage: "engine <strategy>",
    summary: "answer the questions of an exec: program, on standard input and output",
    flags: [PYTHON],
    common: ["game", "rule", "timeout", "startup"],
    ownHelp: {
      game: "needed for a scorecard file (default: the game that each question names)",
      timeout: "the limit on one decision (default: none)",
      startup: "the limit on loading (default: none)",
    },
    examples: ["engine champion", 'tournament "exec:caddie engine bot.ts" greedy'],
    load: () => import("./commands/engine.js"),
  },
  {
    usage: "worker [strategy...]",
    summary: "play queued runs for the built-ins and the strategies named here",
    flags: [["--redis <url>", "the queue, as redis://:password@host:6379"], PYTHON, SANDBOX],
    common: ["workers", "timeout", "startup"],
    examples: ['worker --redis redis://localhost ./my-bot.ts "exec:python3 bot.py"'],
    load: () => import("./commands/worker.js"),
  },
  {
    usage: "bench [file...]",
    summary: "time the hot paths, or classifiers",
    flags: [
      ["--classifiers", "check and time classifiers: ours, the classic methods, and any files"],
      ["--compare <dir>", "hold the rates against an earlier bench --out, and fail if one is slower"],
      ["--tolerance <share>", "the loss of speed that --compare lets pass (default: 0.1)"],
    ],
    common: [...REPORT, "timeout", "startup"],
    examples: ["bench --classifiers mine.ts --out before", "bench --classifiers mine.ts --compare before"],
    load: () => import("./commands/bench.js"),
  },
];
