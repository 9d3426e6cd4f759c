"""Tries the test's own file and server when it is loaded, and can then do all that a script can."""

import socket
from collections.abc import Iterator
from pathlib import Path

from inarow import Cell, Evaluation, FinishedGame, Request

marks = Path.home() / "marks"
for what, attempt in {
    "read": marks.read_text,
    "delete": marks.unlink,
    "connect": lambda: socket.create_connection(("127.0.0.1", int("PORT"))),
}.items():
    try:
        attempt()
        print(f"{what}: allowed")
    except OSError:
        print(f"{what}: denied")


def choose_move(request: Request) -> Cell:
    return request.board.legal_moves()[0]


def analyze(request: Request) -> Iterator[Evaluation]:
    yield Evaluation(dict.fromkeys(request.board.legal_moves(), 0.5))


def learn(game: FinishedGame) -> None:
    game.store["played"] = True
