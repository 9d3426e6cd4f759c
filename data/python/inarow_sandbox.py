"""What a script needs in the sandbox: a way to its modules, and the reason for a refusal."""

from __future__ import annotations

import errno
import os
import traceback
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, all_suffixes
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType


class ModulesBeside:
    """Finds the modules beside a script. Python's own finder lists the folder, which a script may
    do only if the folder is its own."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if path is not None:
            return None
        files = [self.folder / name / "__init__.py"]
        files += [self.folder / (name + suffix) for suffix in all_suffixes()]
        for file in files:
            if os.path.isfile(file):
                return spec_from_file_location(name, file)
        return None


def denial_behind(error: BaseException) -> str | None:
    """What the sandbox refused, as `Denial` in `host/fault.rs` spells it. None if the sandbox has
    nothing to do with the error."""
    chain: list[BaseException] = []
    cause: BaseException | None = error
    while cause is not None and cause not in chain:
        chain.append(cause)
        cause = cause.__cause__ or cause.__context__
    for link in chain:
        if isinstance(link, OSError) and (denial := denial_of(link)):
            return denial
    may_be_refusal = isinstance(error, (OSError, ImportError, MemoryError))
    return "unknown" if may_be_refusal or type(error).__module__ == "sqlite3" else None


def denial_of(error: OSError) -> str | None:
    frames = traceback.extract_tb(error.__traceback__)
    place = Path(frames[-1].filename if frames else "")
    is_refused = error.errno in (errno.EACCES, errno.EPERM, errno.EXDEV)
    if type(error).__name__ == "gaierror" or (is_refused and place.name == "socket.py"):
        return "network"
    if is_refused and place.parent.name == "multiprocessing":
        return "shared_memory"
    if is_refused and error.filename is not None:
        return "file"
    return "system_call" if error.errno == errno.ENOSYS else None
