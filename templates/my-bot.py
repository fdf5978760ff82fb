"""A dice-caddie bot. Run it as: caddie tournament "exec:python3 my-bot.py" greedy"""

import json
import sys


def keep(turn):
    """Keep the most frequent face, the higher on a tie. Returning all the dice ends the turn."""
    dice = turn["dice"]
    best = max(dice, key=lambda face: (dice.count(face), face))
    return [face for face in dice if face == best]


def hole(turn):
    """Win a hole that the opponent has posted in, if the dice can; else take the highest score."""
    scores, posted = turn["scores"], turn["opponent"]
    return max(turn["open"], key=lambda h: (h in posted and scores[h] > posted[h], scores[h]))


# One JSON line comes in for each decision, and one must go out. Print anything else to sys.stderr.
# For chance, use random.Random(turn["seed"]), so that a run can be repeated.
for line in sys.stdin:
    turn = json.loads(line)
    answer = {"keep": keep(turn)} if turn["decide"] == "keep" else {"hole": hole(turn)}
    print(json.dumps(answer), flush=True)
