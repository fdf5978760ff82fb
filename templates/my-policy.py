"""A dice-caddie policy: a small neural network that learns which actions have the highest equity.

Train it:  python3 my-bot.py train [--game yahtzee]
Play it:   caddie tournament my-bot.py --game yahtzee
"""

from __future__ import annotations

import argparse
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path

# The arrays are small, so more threads would only get in the way of caddie's.
os.environ.setdefault("OMP_NUM_THREADS", "1")

from dice_caddie import Array, Info, VectorEnv, np, play

WEIGHTS = Path(__file__).with_suffix("")  # A folder, with a file for each game and size of table that it has learned.
HIDDEN = [128, 128]
GAMES_AT_ONCE = 512
LEARNING_RATE = 0.005
MOST_SECONDS = 150

Network = dict[str, Array]


def forward(net: Network, observations: Array, masks: Array) -> list[Array]:
    """Each layer's input, and last a preference for each action. The first inputs say which thresholds are passed."""
    layers = [(observations[:, net["columns"]] > net["thresholds"]).astype(net["weights0"].dtype)]
    for depth in range(len(HIDDEN) + 1):
        output = layers[-1] @ net[f"weights{depth}"] + net[f"biases{depth}"]
        layers.append(np.maximum(output, 0) if depth < len(HIDDEN) else np.where(masks, output, -np.inf))
    return layers


def softmax(values: Array) -> Array:
    powers = np.exp(np.maximum(values - values.max(axis=1, keepdims=True), -30))
    return powers / powers.sum(axis=1, keepdims=True)


def gradients(net: Network, layers: list[Array], error: Array) -> Iterator[tuple[str, Array]]:
    for depth in reversed(range(len(HIDDEN) + 1)):
        yield f"weights{depth}", layers[depth].T @ error
        yield f"biases{depth}", error.sum(axis=0)
        if depth > 0:
            error = (error @ net[f"weights{depth}"].T) * (layers[depth] > 0)


def new_network(env: VectorEnv, random: np.random.Generator) -> tuple[Network, float]:
    """Watch some perfect play, to see which values each column takes, and how far apart equities lie."""
    seen, gaps, (observations, info) = [], [], env.reset()
    for _ in range(60):
        seen.append(observations)
        gaps.append((info["equities"].max(axis=1, keepdims=True) - info["equities"])[info["action_mask"] == 1].mean())
        observations, _, _, _, info = env.step(info["equities"].argmax(axis=1))
    cuts = []
    for column, values in enumerate(np.concatenate(seen).T):
        below = np.unique(values)[:-1]
        cuts += [(column, threshold) for threshold in below[:: len(below) // 12 + 1]]
    columns, thresholds = np.array(cuts).T
    net = {"columns": columns, "thresholds": thresholds.astype(np.int16)}
    sizes = [len(cuts), *HIDDEN, len(env.actions)]
    for depth, shape in enumerate(zip(sizes, sizes[1:])):
        net[f"weights{depth}"] = random.standard_normal(shape, np.float32) / shape[0] ** 0.5
        net[f"biases{depth}"] = np.zeros(shape[1], np.float32)
    return net, float(np.mean(gaps)) / 8


def train(env: VectorEnv, steps: int) -> None:
    net, temperature = new_network(env, np.random.default_rng(0))
    observations, info = env.reset()
    means: Network = {}
    squares: Network = {}
    losses, started = [], time.monotonic()
    for step in range(1, steps + 1):
        # On a slow machine it takes fewer steps, so as to end in time.
        progress = max(step / steps, (time.monotonic() - started) / MOST_SECONDS)
        rate = LEARNING_RATE * min(1, step / 100) * max(0, 1 - progress)
        masks, equities = info["action_mask"], info["equities"]
        layers = forward(net, observations, masks)
        error = (softmax(layers[-1]) - softmax(equities / temperature)) * masks
        for name, gradient in list(gradients(net, layers, error)):  # This is the Adam optimiser.
            means[name] = 0.9 * means.get(name, 0) + 0.1 * gradient
            squares[name] = 0.99 * squares.get(name, 0) + 0.01 * gradient**2 + 1e-12
            net[name] -= rate * means[name] / np.sqrt(squares[name])
        # It plays its own moves, so that it also learns the positions that its mistakes lead to.
        actions = layers[-1].argmax(axis=1)
        losses.append((equities.max(axis=1) - equities[np.arange(len(actions)), actions]).mean())
        observations, _, _, _, info = env.step(actions)
        if step % 1000 == 0 or progress >= 1:
            print(f"{min(progress, 1):4.0%}  equity lost in a decision: {np.mean(losses[-200:]):.4f}", flush=True)
        if progress >= 1:
            break
    WEIGHTS.mkdir(exist_ok=True)
    saved: Info = {**net, "columns": np.array(env.features)[net["columns"]]}
    np.savez(path := WEIGHTS / f"{env.game}-{env.players}.npz", **saved)
    print(f"Saved {path}")


def load(info: Info) -> Network | None:
    """The network for a game. It knows its columns by name, so it can play at a larger table than it learned at."""
    paths = [WEIGHTS / f"{info['game']}-{players}.npz" for players in range(info["players"], 0, -1)]
    if not (path := next(filter(Path.exists, paths), None)):
        advice = f"Run python3 {Path(__file__).name} train, with the same --game, --rule and --players."
        print(f"It has not learned this game, so it takes the first legal action. {advice}", file=sys.stderr)
        return None
    # In double precision, a row's action does not depend on the rows that come with it.
    net = {name: array.astype(float) if array.dtype == np.float32 else array for name, array in np.load(path).items()}
    return {**net, "columns": np.array([info["features"].index(name) for name in net["columns"]])}


networks: dict[tuple[str, int], Network | None] = {}


def policy(observations: Array, masks: Array, info: Info) -> Array:
    table = (info["game"], info["players"])
    if table not in networks:
        networks[table] = load(info)
    net = networks[table]
    return (forward(net, observations, masks)[-1] if net else masks).argmax(axis=1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", nargs="?", choices=["train"], help="without it, the program plays for caddie")
    parser.add_argument("--game", default="yahtzee", help="a game's id or a scorecard file")
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE", help="a house rule; repeatable")
    parser.add_argument("--against", help="who plays the other seats, by default expectimax")
    parser.add_argument("--players", type=int, help="by default 1, if the game can be played alone")
    parser.add_argument("--steps", type=int, default=10_000, help=f"each is one move in {GAMES_AT_ONCE} games")
    given = parser.parse_args()
    if not given.command:
        play(policy, with_info=True)
        return
    if given.steps < 1:
        parser.error("--steps is at least 1")
    rules = {name: value for name, _, value in (rule.partition("=") for rule in given.rule)}
    try:
        env = VectorEnv(
            given.game,
            GAMES_AT_ONCE,
            players=given.players,
            rules=rules,
            against=given.against,
            seed="training",
            equities=True,
        )
    except (ValueError, FileNotFoundError) as error:
        parser.error(str(error))
    train(env, given.steps)


if __name__ == "__main__":
    main()
