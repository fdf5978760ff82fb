// Thousands of random moves through the page's controller, in two tabs. With `--mode sweep`, it makes CADDIE_RUNS times
// as many from a fresh seed.
import { afterAll, expect, test, vi } from "vitest";
import { memoize, range } from "../../src/base/lists.js";
import { gameOf, getGame, houseRulesOf, rulesChangedIn } from "../../src/games/game.js";
import { gamesIn, statesOf } from "../../src/games/read-record.js";
import { scoresFor } from "../../src/games/scores.js";
import { endedIn, throwsOf } from "../../src/games/turn.js";
import { readForm } from "../../src/web/new-game/game-form.js";
import { addressOf } from "../../src/web/state/address.js";
import { roundOf } from "../../src/web/state/bot-step.js";
import { exported, importGames, pastGames } from "../../src/web/state/past-games.js";
import { openGame } from "../../src/web/state/storage.js";
import { diceOnTable } from "../../src/web/state/table-dice.js";
import { example, golf, poker, seeded, shortened } from "../support/engine.js";
import { fakeBrowser } from "../support/fake-browser.js";
import { LONG, SWEEP } from "../support/quick.js";

const GAMES = [shortened(golf), shortened(getGame("yahtzee")), shortened(example("generala")), poker];
const MOVES = 2500;
const SEEDS = range(SWEEP.runs ?? (LONG ? 12 : 2)).map(
  (run) => `${SWEEP.runs ? process.env.CADDIE_SEED : "moves"} ${run}`,
);

/** The worker, without its thinking. A bot's move follows from its seed, and an assessment names its question. */
const SERVICES = {
  assess: (round) => ({ hints: [], question: JSON.stringify(round) }),
  warn: (_, move) => (move.hole === 0 ? "That is costly." : undefined),
  decide({ game, players, turns }, _, seed) {
    const choices = statesOf(gameOf(game), players, turns).at(-1).choices();
    return choices[Math.floor(seeded(seed).fraction() * choices.length)];
  },
};

/** What was entered for each finished turn of a stored game, read without a session. The rest is worked out from that. */
function scoresIn(record) {
  const turns = [...gamesIn(record)].flatMap((round) => round.turns).filter(({ outcome }) => outcome);
  return turns.map(
    ({ outcome, actions }) => `${actions.at(-1).score ?? throwsOf({ actions }).at(-1)} ${endedIn(outcome)}`,
  );
}

function shown({ session, held, now }) {
  const { state, chips, correction } = session;
  return {
    record: session.record(),
    position: state.toPosition(),
    chips,
    turn: correction?.turn,
    held,
    faces: [...now.entry.faces],
  };
}

/** The things of note that have happened, in any run. */
const reached = new Set();

class ClumsyPlayer {
  form = { rounds: "2" };
  /** The game in play: the scores before the correction that was the last step in it, if one was, and its date. */
  game = {};
  pastCount = 0;
  /** For each correction, the turns that have been entered again. */
  asked = new Map();

  constructor(seed) {
    this.source = seeded(seed);
    const { stored, openTab } = fakeBrowser(SERVICES, (items) => this.pick(items));
    this.stored = () => stored["dice-caddie:game"];
    this.tabs = [openTab(), openTab()];
    [this.tab] = this.tabs;
  }

  pick(items) {
    return items[Math.floor(this.source.fraction() * items.length)];
  }

  /** Whatever the page offers now to go on with the turn. */
  enter(controller) {
    const { session, now, choosing, held } = controller;
    const { board, state, correction } = session;
    const record = session.record();
    if (now.warning) this.pick([() => controller.thinkAgain(), () => controller.applyMove(now.warning.move)])();
    else if (session.allowsPartialEntry && this.pick([true, false, false, false])) {
      const throws = range(board.throwsAllowed)
        .map((made) => made + 1)
        .slice(state.throwsMade);
      controller.enterAs(this.pick([...throws, ...(board.open ? ["score", "score"] : [])]));
    } else if (now.entry.entryMode === "score")
      controller.applyMove(this.pick(session.game.holeIds.flatMap((_, hole) => scoresFor(board, hole))));
    else if (now.entry.takesFaces) {
      const alike = this.pick([undefined, undefined, 5]);
      for (const _ of range(this.pick([1, now.entry.missing, now.entry.missing])))
        controller.enterFace(alike ?? 1 + this.pick(range(6)));
    } else if (state.phase === "keep" && this.pick([true, false])) controller.toggle(this.pick(range(held.length)));
    else if (choosing && board.open && (state.phase === "hole" || this.pick([true, false, false]))) {
      const holes = range(session.game.holeIds.length).filter((hole) => board.legalHoles(state.roll) & (1 << hole));
      controller.submitMove({ hole: this.pick(holes) });
    } else controller.proceed();
    if (controller.session !== session) return;
    if (session.state !== state && session.phase === "keep" && session.byHand && !correction) {
      const { kept } = diceOnTable(session);
      expect(controller.held, "new dice are free").toEqual(controller.held.map((_, die) => die < kept));
    }
    const asked = correction && memoize(this.asked, correction.before, () => new Set()).add(correction.turn);
    if (!correction || session.correction || session.record() === record) return;
    reached.add("corrections");
    const others = (scores) => scores.filter((_, turn) => !asked.has(turn));
    expect(others(scoresIn(session.record())), "a correction keeps the other turns").toEqual(others(scoresIn(record)));
    return { corrected: record };
  }

  correct(controller) {
    const { session } = controller;
    const turn = this.pick(range(session.rounds.flat().length).filter((one) => session.canCorrect(one)));
    if (turn !== undefined || (session.correction && this.pick([true, false, false]))) controller.correct(turn);
  }

  undo(controller) {
    const { session, now, canUndo } = controller;
    const [before, isStep] = [
      scoresIn(session.record()),
      canUndo && !session.correction && now.entry.faces.length === 0,
    ];
    const turns = session.allTurns;
    controller.undo();
    if (!isStep || controller.session !== session) return;
    const [after, said] = [scoresIn(session.record()), controller.now.stepTaken];
    if (this.game.corrected) expect(session.record(), "Undo takes back the correction").toBe(this.game.corrected);
    if (said.includes("correction")) reached.add("corrections undone");
    else {
      const followed = turns.slice(after.length + 1).filter(({ outcome }) => outcome);
      const wasEntered = ({ actions }, at) => {
        const player = session.playerOf(after.length + 1 + at);
        return session.hasRealDice(player) || (player.strategy === null && actions.length > 1);
      };
      expect([after, followed.filter(wasEntered)], "Undo takes one entry").toEqual([before.slice(0, after.length), []]);
      if (followed.length > 0) expect(said).toContain("the play that followed");
      expect(said).toMatch(/^Took back (?:your|.+'s) /);
    }
    return {};
  }

  redo(controller) {
    const { session, canRedo } = controller;
    const before = scoresIn(session.record());
    controller.redo();
    if (controller.session !== session) return;
    if (canRedo && controller.now.stepTaken?.includes("correction of")) return {};
    expect(scoresIn(session.record()).slice(0, before.length)).toEqual(before);
  }

  undoAndRedo(controller) {
    if (!controller.canUndo || controller.store.isStale) return;
    const before = shown(controller);
    controller.undo();
    if (!before.faces.length && before.turn === undefined && this.pick([true, false])) this.tab.load();
    this.tab.run((now) => now.redo());
    expect(shown(this.tab.controller), "Undo and then Redo change nothing").toEqual(before);
    reached.add("undo and redo");
  }

  /** Changes a field of New game, and now and then starts that game. */
  async changeForm(controller) {
    const offered = this.pick(GAMES);
    const rule = this.pick(houseRulesOf(offered));
    const [field, values] = this.pick([
      [`${offered.id} ${rule.name}`, rule.name === "target" ? ["", "", "60", "6o"] : rule.values],
      [`${offered.id} seats`, ["2", "2", "3", "6"]],
      ["opponent", ["person", "person", "greedy", "nobody"]],
      ["dice", ["", "real", "real"]],
      ["rounds", ["1", "2", "3", "1001"]],
      ["seed", ["", "", String(this.source.fraction())]],
      [this.pick(["second", "throwForBots"]), ["", "yes"]],
    ]);
    this.form[field] = this.pick(values);
    const { game, seating, problem, start } = readForm(offered, this.form);
    for (const { name } of rulesChangedIn(game).filter((one) => one.name !== "winner" || seating.length === 2))
      expect(String(game.rules[name]), `the rule ${name} was chosen`).toBe(this.form[`${offered.id} ${name}`]);
    const mayStart = controller.session.phase === "over" || this.source.fraction() < 0.1;
    if (problem || !mayStart) return;
    await controller.start(start());
    this.form.seed = "";
    this.game = {};
    return {};
  }

  navigate({ address }) {
    const open = () =>
      address.open(this.pick(["new", "past", "odds", "review"]), "", this.pick([0, address.screens.length % 4]));
    const close = () => address.screens[0] && address.close(this.pick(address.screens));
    const back = () => this.tab.events.length === 0 && address.screens[0] && history.go(-1);
    this.pick([open, open, close, back, () => this.tab.events.length === 0 && history.go(1)])();
  }

  /** An export from any earlier time adds no game, however they have been corrected since. */
  importAgain() {
    if (this.export) expect(importGames(this.export)).toMatch(/^Added 0 games/);
    if (this.pick([true, false, false])) this.export = exported(pastGames().slice(0, 2));
  }

  checkStorage(controller) {
    const { session, now, address } = controller;
    const stored = openGame(this.stored()).session.recordWithHistory();
    expect(stored, "what is stored is what is shown").toBe(session.recordWithHistory());
    if (now.assessment) expect(now.assessment.question).toBe(JSON.stringify(roundOf(session)));
    expect([location.href, controller.host.trouble]).toEqual([addressOf(address.screens), undefined]);
    if (session.phase !== "over") return;
    reached.add("finished games");
    const games = pastGames();
    if (!this.game.finished) [this.game.finished, this.pastCount] = [games[0].finished, this.pastCount + 1];
    expect([games.length, games[0].finished, games[0].record]).toEqual([
      this.pastCount,
      this.game.finished,
      session.record(),
    ]);
  }

  async move() {
    const weights = {
      enter: 55,
      correct: 6,
      undo: 7,
      redo: 4,
      undoAndRedo: 5,
      changeForm: 8,
      navigate: 5,
      importAgain: 1,
    };
    const others = { reload: 2, otherTab: 4, tutor: 1 };
    const kind = this.pick(
      Object.entries({ ...weights, ...others }).flatMap(([name, weight]) => Array(weight).fill(name)),
    );
    const before = this.stored();
    // The other tab may not yet have heard of the last move.
    if (kind === "otherTab") this.tab = this.tabs.find((tab) => tab !== this.tab);
    if (kind === "reload") this.tab.load();
    if (kind === "tutor") this.tab.run(({ settings }) => settings.set({ tutor: !settings.values.tutor }));
    const entries = this.tab.controller.session.state;
    const askedToChange = await this.tab.run((controller) => this[kind === "otherTab" ? "enter" : kind]?.(controller));
    if (
      askedToChange ||
      (kind !== "undoAndRedo" && this.tab.controller.session.state !== entries && this.stored() !== before)
    )
      this.game.corrected = askedToChange?.corrected;
    const kept = scoresIn(askedToChange ? this.stored() : before);
    const pending = this.tab.controller.now.attempting;
    await vi.advanceTimersByTimeAsync(pending ? 3000 : this.pick([0, 100, 1000, 1000, 5000, 86_400_000]));
    if (pending) this.game.corrected = undefined;
    expect(scoresIn(this.stored()).slice(0, kept.length), `no score is lost by ${kind}`).toEqual(kept);
    for (const tab of this.pick([[this.tab], this.tabs])) {
      tab.deliverEvents();
      tab.run((controller) => this.checkStorage(controller));
    }
  }
}

test.each(SEEDS)("no random move loses a score or leaves anything over: %s", async (seed) => {
  const player = new ClumsyPlayer(seed);
  for (const _ of range(MOVES)) await player.move();
});

// The moves must have reached what they are meant to try. A single run may miss one of these by chance.
afterAll(() => {
  expect(reached).toEqual(new Set(["finished games", "corrections", "corrections undone", "undo and redo"]));
});
