"""Improves a bundled network, a generation at a time. Run it again to resume.

A generation plays games with the best network so far, fits a candidate to the latest games, and
plays it against the best. If the test accepts it, it replaces the one in `networks`.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
BUNDLED = HERE.parent / "networks"
NETWORKS = {
    "gomoku": "tactician.network",
    "renju": "tactician-renju.network",
    "caro": "tactician-caro.network",
}

# Earlier games are too weak to help.
GENERATIONS_REMEMBERED = 4
TEST_OPENINGS = 500
TEST_ELO = "0,25"
TEST_MILLISECONDS = 5
# PyTorch frees and takes the same large blocks at every step, and glibc would unmap them each time.
KEEP_MEMORY = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(1 << 33)}


def run(*words: object, **variables: str) -> str:
    command, environment = [str(word) for word in words], os.environ | variables
    done = subprocess.run(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True)
    if done.returncode != 0:
        sys.exit(f"failed: {' '.join(command)}")
    return done.stdout


def build(name: str, *options: str, **variables: str) -> Path:
    """The program or library of this name, as cargo makes it with these options."""
    printed = run("cargo", "build", "--locked", "--message-format=json", *options, **variables)
    made = (path for line in printed.splitlines() for path in json.loads(line).get("filenames", []))
    return next(path for path in map(Path, made) if path.name == name)


def write_whole(path: Path, content: bytes) -> None:
    draft = path.with_suffix(".draft")
    draft.write_bytes(content)
    draft.replace(path)


@dataclass
class Training:
    settings: argparse.Namespace
    folder: Path
    inarow: Path
    selfplay: Path

    @property
    def bundled(self) -> Path:
        return BUNDLED / NETWORKS[self.settings.game]

    def engine(self, *words: object) -> str:
        shared = ["--game", self.settings.game, "--threads", self.settings.threads]
        return run(self.selfplay, *words, *shared, "--network", self.bundled)

    def fit(self, generation: int, candidate: Path) -> None:
        remembered = range(generation, max(0, generation - GENERATIONS_REMEMBERED), -1)
        samples = self.folder / "samples"
        self.engine("samples", samples, *(self.folder / f"{it}.games" for it in remembered))
        options = ["--start", self.bundled, "--passes", self.settings.passes]
        options += ["--rate", self.settings.rate]
        options += ["--separate-sides"] if self.settings.game == "renju" else []
        variables = KEEP_MEMORY | {"OMP_NUM_THREADS": "1"}
        run(sys.executable, HERE / "fit.py", samples, candidate, *options, **variables)
        shutil.rmtree(samples)

    def plugin(self, name: str, network: Path) -> Path:
        """The plugin, built round this network."""
        networks = self.folder / name
        networks.mkdir(exist_ok=True)
        for file in NETWORKS.values():
            source = network if file == self.bundled.name else BUNDLED / file
            shutil.copyfile(source, networks / file)
        options = ["--profile", "plugin", "--package", "tactician", "--lib"]
        library = build("libtactician.so", *options, TACTICIAN_NETWORKS=str(networks))
        return Path(shutil.copy(library, networks / f"{name}.so"))

    def test(self, candidate: Path) -> str:
        openings = self.folder / "openings"
        if not openings.exists():
            write_whole(openings, self.engine("openings", TEST_OPENINGS, "--seed", 0).encode())
        plugins = [self.plugin("candidate", candidate), self.plugin("best", self.bundled)]
        options = ["--game", self.settings.game, "--openings", openings, "--sprt", TEST_ELO]
        options += ["--games", 2 * TEST_OPENINGS, "--time", TEST_MILLISECONDS]
        options += ["--concurrency", self.settings.threads, "--json"]
        return run(self.inarow, "match", *(f"{it}:master" for it in plugins), *options)

    def improve(self, generation: int) -> None:
        games, candidate, result = (
            self.folder / f"{generation}.{kind}" for kind in ("games", "network", "json")
        )
        if not candidate.exists():
            amounts = ["--games", self.settings.games, "--nodes", self.settings.nodes]
            self.engine("play", games, *amounts, "--seed", generation)
            self.fit(generation, candidate)
        if not result.exists():
            found = self.test(candidate)
            if json.loads(found)["sprt"]["accepted"] == "H1":
                write_whole(self.bundled, candidate.read_bytes())
            write_whole(result, found.encode())
        match = json.loads(result.read_text())
        verdict = "accepted" if match["sprt"]["accepted"] == "H1" else "not accepted"
        tally = "+{wins} ={draws} −{losses}, {elo:+.0f} ± {elo_margin:.0f} Elo"
        print(f"generation {generation}: {verdict}; {tally.format_map(match['pairs'][0])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=NETWORKS, default="gomoku")
    parser.add_argument("--folder", type=Path, default=ROOT / "training")
    parser.add_argument("--generations", type=int, default=1, help="the number of the last")
    parser.add_argument("--games", type=int, default=20_000, help="in each generation")
    parser.add_argument("--nodes", type=int, default=3000, help="for each move")
    parser.add_argument("--passes", type=float, default=2, help="over the samples")
    parser.add_argument("--rate", type=float, default=0.004, help="of learning")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    settings = parser.parse_args()
    folder = settings.folder.resolve() / settings.game
    folder.mkdir(parents=True, exist_ok=True)
    inarow = build("inarow", "--release")
    selfplay = build("selfplay", "--profile", "plugin", "-p", "tactician", "--example", "selfplay")
    training = Training(settings, folder, inarow, selfplay)
    for generation in range(1, settings.generations + 1):
        training.improve(generation)


if __name__ == "__main__":
    main()
