"""Learns main.py's weights by REINFORCE, against the engine that moves at random."""

import json

import numpy as np
from main import FEATURE_COUNT, WEIGHTS_FILE, features

from inarow_envs.gymnasium import AgainstEngine

GAMES = 3000
LEARNING_RATE = 0.02


def train() -> None:
    env = AgainstEngine(engine="classic:random")
    chance = np.random.default_rng(1)
    weights = np.zeros(FEATURE_COUNT)
    usual_reward = 0.0
    for game in range(GAMES):
        observation, info = env.reset(seed=1 if game == 0 else None)
        # How the weights would have to change to make this game's moves likelier.
        gradient = np.zeros(FEATURE_COUNT)
        is_over = False
        while not is_over:
            columns = np.flatnonzero(info["action_mask"])
            planes = observation.tolist()
            inputs = np.zeros((len(columns), FEATURE_COUNT))
            for index, column in enumerate(columns):
                inputs[index, features(planes, int(column))] = 1
            odds = np.exp(inputs @ weights)
            policy = odds / odds.sum()
            chosen = chance.choice(len(columns), p=policy)
            gradient += inputs[chosen] - policy @ inputs
            observation, reward, is_over, _, info = env.step(columns[chosen])
        weights += LEARNING_RATE * (reward - usual_reward) * gradient
        usual_reward += 0.01 * (reward - usual_reward)
        if game % 500 == 499:
            print(f"{game + 1} games: it scores about {(1 + usual_reward) / 2:.0%}")
    env.close()
    WEIGHTS_FILE.write_text(json.dumps(weights.tolist()))


if __name__ == "__main__":
    train()
