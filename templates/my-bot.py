"""A dice-caddie bot. It shows both ways to answer.

With values:   caddie tournament "exec@guess=20:python3 my-bot.py" greedy
Step by step:  caddie tournament "exec@steps=true:python3 my-bot.py" greedy
"""

import json
import sys


def sign(number):
    return (number > 0) - (number < 0)


def values(turn, endings, guess):
    """Say what each ending of the turn is worth. The engine then finds the best keeps and hole."""
    if turn["game"] == "poker-dice":
        best = max((hand["strength"] for hand in turn["earlier"]), default=0)
        later = turn["players"] - turn["seat"]
        return [hand["strength"] ** later if hand["strength"] >= best else 0 for hand in endings]
    if turn["rules"].get("winner") != "holes":
        return {hole: endings[hole] for hole in turn["open"]}
    posted = turn["opponent"]
    # Where nothing is posted yet, guess what the opponent will answer with.
    return {
        hole: [sign(score - posted[hole]) if hole in posted else sign(score - guess) / 2 for score in endings[hole]]
        for hole in turn["open"]
    }


def step(turn):
    """Or make each decision yourself: keep the most frequent face, then take the highest score."""
    if turn["decide"] == "hole":
        return {"hole": max(turn["open"], key=turn["scores"].get)}
    dice = turn["dice"]
    best = max(dice, key=lambda face: (dice.count(face), face))
    return {"keep": [face for face in dice if face == best]}


# One JSON line comes in for each question, and one must go out. Print anything else to sys.stderr.
# For chance, use random.Random(turn["seed"]), so that a run can be repeated.
endings = None
for line in sys.stdin:
    turn = json.loads(line)
    options = turn.get("options", {})
    endings = turn.get("endings", endings)
    if options.get("steps"):
        answer = step(turn)
    elif endings is None:
        answer = {"need": "endings"}  # The question comes again, with every hole's possible scores.
    else:
        answer = {"values": values(turn, endings, options.get("guess", 15))}
    print(json.dumps(answer), flush=True)
