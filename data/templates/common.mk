
INAROW ?= inarow
GAME ?= connect4
PLUGINS = $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/inarow/plugins

.PHONY: check install rate

check: plugin-id.so
	$(INAROW) check ./plugin-id.so

# Renamed into place, so that a running window never sees half a file.
install: plugin-id.so
	mkdir -p "$(PLUGINS)"
	cp plugin-id.so "$(PLUGINS)/.plugin-id.so"
	mv "$(PLUGINS)/.plugin-id.so" "$(PLUGINS)/plugin-id.so"

rate: plugin-id.so
	$(INAROW) match ./plugin-id.so classic:random classic:smart alphabeta:easy \
		--game $(GAME) --games 50 --time 20
