CFLAGS ?= -O2 -g -Wall -Wextra

plugin-id.so: plugin.c inarow.h
	$(CC) $(CFLAGS) -std=c11 -shared -fPIC -o $@ plugin.c
