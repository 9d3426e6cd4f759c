
INAROW ?= inarow
GAME ?= connect4
INSTALLED ?= $(PLUGIN)

.PHONY: test check install rate

check: $(PLUGIN)
	$(INAROW) check ./$(PLUGIN)

install: $(PLUGIN)
	$(INAROW) install $(INSTALLED)

rate: $(PLUGIN)
	$(INAROW) match ./$(PLUGIN) classic:random classic:smart alphabeta:easy \
		--game $(GAME) --games 50 --time 20 --random-openings
