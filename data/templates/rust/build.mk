PLUGIN = plugin-id.so

$(PLUGIN): Cargo.toml $(shell find src -name '*.rs')
	cargo build --release --target-dir target
	cp target/release/libplugin.so $@

test:
	cargo test --target-dir target
