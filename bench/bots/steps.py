"""Steps 1,024 games of Yahtzee with the first legal action, and prints how many steps that makes in a second."""

import time

from dice_caddie import VectorEnv

GAMES, STEPS = 1024, 5000

env = VectorEnv("yahtzee", GAMES, seed="bench")
_, info = env.reset()
started = time.perf_counter()
for _ in range(STEPS):
    *_, info = env.step(info["action_mask"].argmax(axis=1))
print(GAMES * STEPS / (time.perf_counter() - started))
