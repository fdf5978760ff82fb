"""simple.mjs as a numpy policy, for Golf Poker."""

from dice_caddie import Array, np, play

DICE, HOLES = 6, 18
ROLLS_LEFT = DICE + 6
BITS = 1 << np.arange(DICE)


def policy(observations: Array, masks: Array) -> Array:
    keeps = (observations[:, :DICE] >= 5) @ BITS
    scores = np.where(masks[:, -HOLES:], observations[:, -HOLES - 2 : -2], -1)
    return np.where(observations[:, ROLLS_LEFT] > 0, keeps, 2**DICE + scores.argmax(axis=1))


play(policy)
