"""An engine of In a Row, run by the `inarow` program."""

from __future__ import annotations

import json
import subprocess

from inarow import Board, Cell, Rules


class EngineError(RuntimeError):
    """The engine could not be started, or did not move."""


class Opponent:
    """One `inarow move` that stays open, and answers each position with a move."""

    def __init__(self, program: str, engine: str, rules: Rules, time_ms: int, seed: int) -> None:
        options = ["--game", str(rules), "--time", str(time_ms), "--seed", str(seed), "--json"]
        self.engine = engine
        try:
            self.process = subprocess.Popen(
                [program, "move", *options, "--", engine, "-"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
            )
        except OSError as error:
            raise EngineError(f"cannot run {program}, which plays the opponent: {error}") from None

    def choose(self, board: Board) -> Cell:
        assert self.process.stdin and self.process.stdout
        try:
            self.process.stdin.write((" ".join(map(str, board.moves)) + "\n").encode())
            line = self.process.stdout.readline()
        except BrokenPipeError:
            line = b""
        answer = json.loads(line) if line else {"error": "the program has ended, and said why"}
        if "error" in answer:
            raise EngineError(f"{self.engine} did not move: {answer['error']}")
        move: str = answer["move"]
        if move.isdigit():
            return next(cell for cell in board.legal_moves() if cell.column == int(move) - 1)
        return Cell.named(move)

    def close(self) -> None:
        self.process.communicate()
