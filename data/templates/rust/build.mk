plugin-id.so: Cargo.toml $(shell find src -name '*.rs')
	cargo build --release --target-dir target
	cp target/release/libplugin.so $@
