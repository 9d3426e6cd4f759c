CARGO ?= cargo

.PHONY: run test lint bench header build-packages test-packages

run: build-packages
	$(CARGO) run --release --locked

test: test-packages
	$(CARGO) test --workspace --locked

lint: test-packages
	$(CARGO) fmt --all --check
	$(CARGO) clippy --workspace --all-targets --locked -- --deny warnings
	$(CARGO) check --workspace --locked
	shellcheck .ci/run .ci/packages

bench: build-packages
	$(CARGO) bench --package inarow --locked

# Rewrites ai-api/include/inarow.h from the Rust types.
header:
	INAROW_WRITE_HEADER=1 $(CARGO) test --package ai-api --test header

build-packages:
	@CARGO="$(CARGO)" sh .ci/packages build

test-packages:
	@CARGO="$(CARGO)" sh .ci/packages test
