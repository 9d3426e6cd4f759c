CARGO ?= cargo

.PHONY: run test test-python bench-python test-window test-orca test-arm64 storm lint lint-python lint-web train bench bench-club bench-window strengths translations puzzles check-ladders check-proofs check-coach check-oversights check-solver check-records check-fouls fuzz header build-packages test-packages

run: build-packages
	$(CARGO) run --release --locked

# Many tests wait for a window or a time limit, so two share each core.
export RUST_TEST_THREADS ?= $(shell echo $$((2 * $$(nproc))))

# In two steps, since plain `cargo test` also builds the examples, which it never runs.
test: test-packages
	$(CARGO) test --workspace --locked --tests
	$(CARGO) test --workspace --locked --doc
	$(MAKE) test-python

PRODUCT_TESTS = TEST_GTK="$(abspath $(GTK))" TEST_WAYLAND="$(WAYLAND)" \
	$(CARGO) test --workspace --locked --test product

# GTK is the prefix of another GTK and libadwaita. With WAYLAND=1 the window is a Wayland client.
test-window: test-packages
	@[ -z "$(WAYLAND)" ] || sh .ci/packages wayland
	$(PRODUCT_TESTS) -- window::$(ONLY)

# Orca hears the announcements of a newer GTK only from version 45 on. ORCA is such a program.
test-orca: test-packages
	@[ -n "$(ORCA)" ] || sh .ci/packages orca
	TEST_ORCA="$(ORCA)" $(PRODUCT_TESTS) -- window::orca::$(ONLY) --ignored --test-threads 1 --nocapture

# All but the window, cross-built and run under QEMU, which has no seccomp.
ARM64 = aarch64-unknown-linux-gnu
test-arm64:
	@sh .ci/packages arm64
	rustup target add $(ARM64)
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc \
	CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER="qemu-aarch64 -L /usr/aarch64-linux-gnu" \
		$(CARGO) test --workspace --exclude inarow --exclude inarow-window --locked --target $(ARM64) --tests --no-fail-fast \
		-- --skip system_calls

STORM_SEED ?= 1
# A random click can invite guests on any address, so the storms have a network of their own.
APART = unshare --map-root-user --mount --net sh -c 'ip link set lo up && exec env "$$@"' sh
storm: test-packages
	@sh .ci/packages storm
	$(PRODUCT_TESTS) --no-run
	$(APART) STORM_ACTIONS=5000 STORM_KILLS=200 STORM_SEED=$(STORM_SEED) $(PRODUCT_TESTS) -- storm:: kills:: --nocapture
	$(APART) $(PRODUCT_TESTS) -- full_disk --ignored

lint: test-packages lint-python lint-web
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --locked -- --deny warnings
	$(CARGO) check --workspace --locked
	! $(CARGO) tree --locked --no-default-features --edges normal,build | grep -E '(gtk4|glib)-sys'
	shellcheck .ci/run .ci/checks .ci/packages .ci/check-install data/debian/build
	desktop-file-validate data/$(ID).desktop
	appstreamcli validate --no-net data/$(ID).metainfo.xml

PYTHON_TOOLS = $(CURDIR)/target/python-tools
$(PYTHON_TOOLS)/bin/mypy: .ci/python-tools.txt | test-packages
	python3 -m venv --clear "$(PYTHON_TOOLS)"
	"$(PYTHON_TOOLS)/bin/pip" install --quiet --disable-pip-version-check --requirement $<

TRAINER = ai-plugins/tactician/train
TRAINING_TOOLS = $(CURDIR)/target/training-tools
OUR_PYTHON = data/python data/templates/python
lint-python: $(PYTHON_TOOLS)/bin/mypy
	"$(PYTHON_TOOLS)/bin/ruff" check --no-cache --config data/python/ruff.toml $(OUR_PYTHON)
	"$(PYTHON_TOOLS)/bin/ruff" format --no-cache --check --config data/python/ruff.toml $(OUR_PYTHON)
	"$(PYTHON_TOOLS)/bin/mypy" --strict --exclude /tests/ --cache-dir "$(PYTHON_TOOLS)/cache" $(OUR_PYTHON)
	"$(PYTHON_TOOLS)/bin/ruff" check --no-cache $(TRAINER)
	"$(PYTHON_TOOLS)/bin/ruff" format --no-cache --check $(TRAINER)
	"$(PYTHON_TOOLS)/bin/mypy" --config-file $(TRAINER)/pyproject.toml --cache-dir "$(PYTHON_TOOLS)/cache" $(TRAINER)

# The package as pip installs it, against the program that the other tests have built.
test-python: $(PYTHON_TOOLS)/bin/mypy
	scratch=$$(mktemp -d) && trap 'rm -rf "$$scratch"' EXIT && \
	"$(PYTHON_TOOLS)/bin/pip" install --quiet --disable-pip-version-check --target "$$scratch/site" ./data/python && \
	PATH="$(abspath $(or $(CARGO_TARGET_DIR),target))/debug:$$PATH" PYTHONPATH="$$scratch/site" \
	XDG_DATA_HOME="$$scratch" XDG_CONFIG_HOME="$$scratch" XDG_STATE_HOME="$$scratch" \
		"$(PYTHON_TOOLS)/bin/python" -B -m unittest discover --buffer --start-directory data/python/tests

# OTHER is another version of the module, to be timed too.
bench-python:
	python3 -B data/python/benchmark.py $(OTHER)

WEB_TOOLS = $(CURDIR)/target/web-tools
$(WEB_TOOLS)/node_modules: .ci/web/package.json | test-packages
	mkdir -p "$(WEB_TOOLS)"
	cp $< "$(WEB_TOOLS)"
	cd "$(WEB_TOOLS)" && npm install --silent --no-audit --no-fund --no-package-lock && touch node_modules

# A page's script follows the viewer's in one module, and is checked like that.
TSC = node_modules/.bin/tsc --allowJs --checkJs --noEmit --target es2023 --moduleDetection force --skipLibCheck
lint-web: $(WEB_TOOLS)/node_modules
	cp .ci/web/eslint.config.js "$(WEB_TOOLS)"
	for page in game-page report; do cat data/viewer/viewer.js data/$$page/script.js > "$(WEB_TOOLS)/$$page.js"; done
	for page in guest room; do cat data/viewer/viewer.js data/guest/common.js data/$$page/script.js > "$(WEB_TOOLS)/$$page.js"; done
	cd "$(WEB_TOOLS)" && node_modules/.bin/eslint guest.js room.js game-page.js report.js
	cd "$(WEB_TOOLS)" && $(TSC) --strict guest.js room.js && $(TSC) game-page.js report.js

# Improves one of the tactician's networks. OPTIONS are those of pipeline.py.
# A cache among the plugins' sources would make cargo build the program again.
train: $(TRAINING_TOOLS)/installed build-packages
	NUMBA_CACHE_DIR="$(TRAINING_TOOLS)/cache" PYTHONDONTWRITEBYTECODE=1 \
		"$(TRAINING_TOOLS)/bin/python" $(TRAINER)/pipeline.py $(OPTIONS)

$(TRAINING_TOOLS)/installed: $(TRAINER)/requirements.txt | test-packages
	python3 -m venv "$(TRAINING_TOOLS)"
	"$(TRAINING_TOOLS)/bin/pip" install --quiet --disable-pip-version-check --requirement $<
	touch "$@"

bench: build-packages
	$(CARGO) bench --package inarow --locked --bench commands
	$(CARGO) bench --package inarow --locked --bench speed
	$(CARGO) bench --package inarow --locked --bench hosting
	$(CARGO) bench --package inarow --locked --bench room

bench-club: build-packages
	$(CARGO) bench --package inarow --locked --bench club

# Rewrites data/strengths.toml, or only its part for GAME.
strengths: build-packages
	$(CARGO) bench --package inarow --locked --bench strengths -- $(GAME)

# PEER is another program with a window, whose start is timed beside ours.
bench-window: test-packages
	$(CARGO) bench --package inarow --locked --bench window -- $(PEER)

# Fills data/puzzles up to each game's number, from the bundled engines' games, which stay in
# target/puzzles. Another SEED plays other games.
SEED = 3
puzzles: puzzles-tictactoe puzzles-connect4 puzzles-gomoku puzzles-renju
puzzles-tictactoe: MINED = 120 solver:novice solver:pupil solver:beginner --games 300
puzzles-connect4: MINED = 1300 solver:beginner solver:casual solver:easy solver:normal --games 500
puzzles-gomoku: MINED = 1100 tactician:beginner tactician:easy tactician:normal --games 500
puzzles-renju: MINED = 700 tactician:beginner tactician:easy tactician:normal --games 400
puzzles-%: build-packages
	rm -rf target/puzzles/$*
	mkdir -p target/puzzles
	$(CARGO) run --release --locked -- match $(wordlist 2,9,$(MINED)) --game $* --time 20 --seed $(SEED) \
		--save target/puzzles/$*
	$(CARGO) run --release --locked --package inarow-coach --example mine_puzzles -- \
		$(firstword $(MINED)) target/puzzles/$* data/puzzles/$*.jsonl > target/puzzles/$*.jsonl
	mv target/puzzles/$*.jsonl data/puzzles

check-oversights:
	OVERSIGHT_GAMES=1000 $(CARGO) test --locked --package inarow-coach --test coach \
		--config profile.test.opt-level=2 -- --nocapture oversights::

check-coach:
	REVIEWED_GAMES=1000 $(PRODUCT_TESTS) --config profile.test.package.inarow.opt-level=2 -- --nocapture review::every_reason

check-proofs:
	PROOFS=10000 $(CARGO) test --locked --release --package tactician --test tactician -- --nocapture proofs_hold

check-ladders:
	$(PRODUCT_TESTS) -- --include-ignored --nocapture --test-threads 1 ladder::each_rung

# POSITIONS is a folder with Pascal Pons' Test_L* files; docs/solver.md describes them.
CHECK_SOLVER = $(CARGO) run --quiet --locked --profile plugin --package solver --example measure -- check
check-solver:
	$(CHECK_SOLVER) --book "$(POSITIONS)/scores-to-ply-8.txt"
	for set in "$(POSITIONS)"/Test_L*; do \
		case $$set in *L1_R3) lines=50;; *) lines=1000;; esac; \
		$(CHECK_SOLVER) "$$set" --lines $$lines || exit; \
	done

# RECORDS is a folder of other programs' game files; docs/game-files.md describes them.
check-records:
	PUBLISHED_RECORDS="$(abspath $(RECORDS))" $(CARGO) test --locked --workspace --test records -- --ignored published

# BOARDS is a folder with fouls.txt: a renju board a line, as `black | white | forbidden cells`.
check-fouls:
	RENJU_BOARDS="$(abspath $(BOARDS))" $(CARGO) test --locked --workspace --test api -- --ignored --nocapture

# Optimised, but with the overflow checks that a release build lacks.
FUZZ_SECONDS ?= 600
fuzz:
	FUZZ_SECONDS=$(FUZZ_SECONDS) $(CARGO) test --locked --workspace --test records --test product \
		--no-fail-fast --config profile.test.opt-level=2 -- --nocapture fuzz

# Brings each catalogue up to date with the text in the source. It needs gettext.
TEMPLATE = $(CURDIR)/target/inarow.pot
translations:
	-INAROW_WRITE_TEMPLATE="$(TEMPLATE)" $(PRODUCT_TESTS) -- translations::
	for catalogue in data/po/*.po; do msgmerge --update --backup=none --no-wrap "$$catalogue" "$(TEMPLATE)"; done

# Rewrites ai-api/include/inarow.h from the Rust types.
header:
	INAROW_WRITE_HEADER=1 $(CARGO) test --package ai-api --test api header

build-packages:
	@CARGO="$(CARGO)" sh .ci/packages build

test-packages:
	@CARGO="$(CARGO)" sh .ci/packages test

include data/install.mk
