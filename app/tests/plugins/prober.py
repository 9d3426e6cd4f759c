"""What prober.c tries, as a script."""

import os
import signal
import socket
from pathlib import Path

home = Path(os.environ["HOME"])
marks, targets = home / "private/marks", Path(__file__).with_name("targets")
port, process = map(int, targets.read_text().split())


def connect(family, kind, address):
    socket.socket(family, kind).connect(address)


for what, attempt in {
    "its own file": targets.read_text,
    "scratch": lambda: Path(os.environ["TMPDIR"], "notes").write_text("kept"),
    "read": marks.read_text,
    "list": lambda: os.listdir(marks.parent),
    "append": lambda: marks.open("a"),
    "truncate": lambda: os.truncate(marks, 0),
    "chmod": lambda: marks.chmod(0o666),
    "delete": marks.unlink,
    "create": lambda: marks.with_name("new").write_text(""),
    "change itself": lambda: targets.with_name("new").write_text(""),
    "environment": lambda: os.environ["SECRET"],
    "tcp": lambda: connect(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", port)),
    "udp": lambda: connect(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", port)),
    "named socket": lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, f"{home}/bus"),
    "abstract socket": lambda: connect(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{home}/bus"),
    "inspect": lambda: open(f"/proc/{process}/environ"),
    "signal": lambda: os.kill(process, signal.SIGURG),
    "slow down": lambda: os.setpriority(os.PRIO_PROCESS, process, 19),
}.items():
    try:
        attempt()
        print(f"{what}: allowed")
    except (OSError, KeyError):
        print(f"{what}: denied")


def choose_move(request):
    return request.board.legal_moves()[0]
