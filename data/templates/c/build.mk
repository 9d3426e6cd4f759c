PLUGIN = plugin-id.so

CFLAGS ?= -O2 -g -Wall -Wextra

$(PLUGIN): plugin.c inarow.h
	$(CC) $(CFLAGS) -std=c11 -shared -fPIC -o $@ plugin.c

test: test.c plugin.c inarow.h
	$(CC) $(CFLAGS) -std=c11 -o run-tests test.c
	./run-tests
