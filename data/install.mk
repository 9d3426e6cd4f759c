# Installing and packaging. The top Makefile includes this; docs/installing.md describes it.

PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= target

ID = app.inarow.InARow
RELEASE = $(CARGO_TARGET_DIR)/release/inarow
PROGRAM ?= $(RELEASE)
MANUALS = $(dir $(PROGRAM))manuals
ROOT = $(DESTDIR)$(PREFIX)

# SOURCE:PLACE, with the place under the prefix.
DESKTOP_FILES = \
	data/$(ID).desktop:share/applications/$(ID).desktop \
	data/$(ID).metainfo.xml:share/metainfo/$(ID).metainfo.xml \
	data/$(ID).mime.xml:share/mime/packages/$(ID).xml \
	data/icons/$(ID).svg:share/icons/hicolor/scalable/apps/$(ID).svg \
	data/icons/$(ID)-symbolic.svg:share/icons/hicolor/symbolic/apps/$(ID)-symbolic.svg
FILES = \
	$(DESKTOP_FILES) \
	ai-api/include/inarow.h:include/inarow.h \
	$(MANUALS)/inarow.bash:share/bash-completion/completions/inarow \
	$(MANUALS)/inarow.fish:share/fish/vendor_completions.d/inarow.fish \
	$(MANUALS)/_inarow:$(ZSH_FOLDER)/_inarow
ZSH_FOLDER ?= share/zsh/site-functions

# A packager's system refreshes its own caches.
REFRESH_CACHES = [ -n "$(DESTDIR)" ] || { \
	update-mime-database "$(ROOT)/share/mime"; \
	update-desktop-database "$(ROOT)/share/applications"; \
	touch -c "$(ROOT)/share/icons/hicolor"; \
	[ ! -f "$(ROOT)/share/icons/hicolor/icon-theme.cache" ] \
		|| gtk4-update-icon-cache --force --ignore-theme-index "$(ROOT)/share/icons/hicolor"; \
	true; } 2>/dev/null

.PHONY: build install uninstall deb deb-cli flatpak flatpak-sources

build: $(MANUALS)/inarow.1

# Real files with real prerequisites, so that `sudo make install` after `make build` needs no cargo.
$(RELEASE): Cargo.toml Cargo.lock $(shell find ai-api ai-plugins app data -type f)
	@CARGO="$(CARGO)" sh .ci/packages build
	$(CARGO) build --release --locked --target-dir "$(CARGO_TARGET_DIR)"
	@touch "$@"

$(MANUALS)/inarow.1: $(PROGRAM)
	rm -rf "$(MANUALS)"
	"$(PROGRAM)" write-manuals "$(MANUALS)"

install: build
	install -D -m 755 "$(PROGRAM)" "$(ROOT)/bin/inarow"
	install -d "$(ROOT)/lib/inarow/plugins"
	install -D -m 644 -t "$(ROOT)/share/man/man1" "$(MANUALS)"/*.1
	install -D -m 644 -t "$(ROOT)/share/doc/inarow" README.md CHANGELOG.md LICENSE
	install -D -m 644 -t "$(ROOT)/share/doc/inarow/docs" docs/*.*
	@for file in $(FILES); do install -Dv -m 644 "$${file%:*}" "$(ROOT)/$${file##*:}" || exit; done
	@$(REFRESH_CACHES)

# Plugins that someone put in the prefix stay, and their folder with them.
uninstall:
	rm -f "$(ROOT)/bin/inarow" "$(ROOT)/share/man/man1"/inarow.1 "$(ROOT)/share/man/man1"/inarow-*.1
	rm -rf "$(ROOT)/share/doc/inarow"
	@for file in $(FILES); do rm -fv "$(ROOT)/$${file##*:}" || exit; done
	@rmdir "$(ROOT)/lib/inarow/plugins" "$(ROOT)/lib/inarow" 2>/dev/null || true
	@$(REFRESH_CACHES)

DEBIAN = $(CARGO_TARGET_DIR)/debian
deb: build
	@CARGO="$(CARGO)" sh .ci/packages deb
	rm -rf "$(DEBIAN)"
	$(MAKE) install DESTDIR="$(DEBIAN)/root" PREFIX=/usr ZSH_FOLDER=share/zsh/vendor-completions
	CARGO="$(CARGO)" sh data/debian/build "$(DEBIAN)" inarow

# The commands alone. Their program is copied aside, since the window's is built to the same path.
DEBIAN_CLI = $(CARGO_TARGET_DIR)/debian-cli
deb-cli:
	@CARGO="$(CARGO)" sh .ci/packages deb
	$(CARGO) build --release --locked --no-default-features --target-dir "$(CARGO_TARGET_DIR)"
	rm -rf "$(DEBIAN_CLI)"
	install -D "$(RELEASE)" "$(DEBIAN_CLI)/inarow"
	rm "$(RELEASE)"
	$(MAKE) install PROGRAM="$(DEBIAN_CLI)/inarow" DESKTOP_FILES= \
		DESTDIR="$(DEBIAN_CLI)/root" PREFIX=/usr ZSH_FOLDER=share/zsh/vendor-completions
	mv "$(DEBIAN_CLI)/root/usr/share/doc/inarow" "$(DEBIAN_CLI)/root/usr/share/doc/inarow-cli"
	CARGO="$(CARGO)" sh data/debian/build "$(DEBIAN_CLI)" inarow-cli --no-default-features

# A Flatpak builds with no network, so its crates are fetched first. The manifest names this folder.
FLATPAK = target/flatpak
flatpak-sources:
	$(CARGO) vendor --locked --quiet "$(FLATPAK)/vendor"

flatpak: flatpak-sources
	flatpak-builder --user --install --force-clean --state-dir "$(FLATPAK)/state" \
		"$(FLATPAK)/build" data/flatpak/$(ID).json
