// How a person has been playing: their loss in each game, and the level that it suggests.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../../base/errors.js";
import { memoize } from "../../base/lists.js";
import { estimateLevel, type GamePerformance } from "../../coach/strength.js";
import { strategyAt, TOP_LEVEL } from "../../contract/levels.js";
import type { Objective } from "../../games/objective.js";
import type { Engine } from "../engine/engine.js";
import { Button } from "../parts/controls.js";
import type { PageProps } from "../state/controller.js";
import { type PastGame, type PlayerPerformances, savePerformances, summaryOf } from "../state/past-games.js";

export type JudgedGame = GamePerformance & { game: PastGame };
/** `played` has each person's games, the latest first, once all are judged. Until then, so many are `left`. */
type JudgingProgress = { played?: Map<string, JudgedGame[]>; left: number; problem?: string };

const GAMES_DRAWN = 40;

/** Judges those of the past games that are `like` one of them. What is found is stored, so each is judged once. */
export function usePlayerPerformance(
  engine: Engine,
  past: readonly PastGame[],
  like: PastGame | undefined,
): JudgingProgress {
  const kind = like && summaryOf(like).session && summaryOf(like).kind;
  const games = kind ? past.filter((game) => summaryOf(game).kind === kind) : [];
  const [found, setFound] = useState(new Map<string, PlayerPerformances>());
  const [problem, setProblem] = useState<string>();
  const performancesOf = (game: PastGame): PlayerPerformances | undefined =>
    game.judged?.showings ?? found.get(game.record);
  const unjudged = games.filter((game) => !performancesOf(game));
  const [next] = unjudged;
  useEffect(() => {
    const judge = async (): Promise<void> => {
      const showings = await engine.ask((worker) => worker.showings(next.record));
      savePerformances(next, showings);
      setFound((before) => new Map(before).set(next.record, showings));
    };
    setProblem(undefined);
    if (next) judge().catch((error) => setProblem(messageOf(error)));
  }, [next?.record, engine]);
  const played = new Map<string, JudgedGame[]>();
  for (const game of games)
    for (const [player, showing] of performancesOf(game) ?? [])
      if (showing.decisions > 0) memoize(played, player, () => []).push({ ...showing, game });
  return { played: kind && !next ? played : undefined, left: unjudged.length, problem };
}

/** A bar for each game, the latest on the right. A pale one was entered in part, so its loss is only the least that it can be. */
export function LossChart({ played, objective }: { played: readonly JudgedGame[]; objective: Objective }): JSX.Element {
  const drawn = played.slice(0, GAMES_DRAWN).reverse();
  const highest = Math.max(...drawn.map(({ loss }) => loss));
  const losses = drawn.map(({ loss }) => objective.format(loss));
  return (
    <figure class="losses">
      <figcaption>
        {objective.inPoints ? "Points" : objective.forChips ? "Share of each pot" : "Winning chances"} given away{" "}
        <small>up to {objective.format(highest)}</small>
      </figcaption>
      <div role="img" aria-label={`From the oldest: ${losses.join(", ")}`}>
        {drawn.map(({ game, loss, inPart }, at) => (
          <i
            key={game.key}
            class={inPart ? "part" : ""}
            title={losses[at]}
            style={{ height: `${(100 * loss) / (highest || 1)}%` }}
          />
        ))}
      </div>
    </figure>
  );
}

export function NextLevel({ controller, played }: PageProps & { played: readonly JudgedGame[] }): JSX.Element | null {
  const level = estimateLevel(played);
  if (level === undefined) return null;
  const next = Math.min(TOP_LEVEL, level + 1);
  const play = (): void => {
    const { settings, address } = controller;
    settings.set({ entered: { ...settings.values.entered, opponent: strategyAt(next) } });
    address.open("new", played[0].game.finished.toISOString(), 0);
  };
  return (
    <div class="suggestion">
      <p>
        Lately you play {level === 0 ? "below" : "like"} <b>level&nbsp;{Math.max(1, level)}</b>.
      </p>
      <Button class="main" onClick={play}>
        Try level {next}
      </Button>
    </div>
  );
}
