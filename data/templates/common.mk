
INAROW ?= inarow
GAME ?= connect4
PLUGINS = $(or $(XDG_DATA_HOME),$(HOME)/.local/share)/inarow/plugins

.PHONY: test check install rate

check: $(PLUGIN)
	$(INAROW) check ./$(PLUGIN)

# Renamed into place, so that a running window never sees half a file.
install: $(PLUGIN)
	mkdir -p "$(PLUGINS)"
	cp $(PLUGIN) "$(PLUGINS)/.$(PLUGIN)"
	mv "$(PLUGINS)/.$(PLUGIN)" "$(PLUGINS)/$(PLUGIN)"

rate: $(PLUGIN)
	$(INAROW) match ./$(PLUGIN) classic:random classic:smart alphabeta:easy \
		--game $(GAME) --games 50 --time 20 --random-openings
