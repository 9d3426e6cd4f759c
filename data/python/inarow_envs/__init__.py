"""Environments for reinforcement learning, for any rules.

`inarow_envs.pettingzoo` has two players. `inarow_envs.gymnasium` has one, against an engine.

An observation is `Board.planes` for the player, as an array of height x width x 2. An action is a
column under gravity, and otherwise `row * width + column`. Renju has one more, the pass. The reward
is 1 for a win and -1 for a loss. An action that the mask rules out loses.
"""
