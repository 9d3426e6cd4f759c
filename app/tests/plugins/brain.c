// Test engines for the Gomocup protocol. Built with -DID='"pbrain-…"', it has that quirk.
// Each takes the first free cell from the top left, and logs what it is sent to standard error.
// Like an engine on Gomocup's template, each clears its board only on RESTART, and knows no pass.

#define _POSIX_C_SOURCE 200809L

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int width, height;
static char taken[32][32];

static int is(const char *quirk) { return strcmp(ID + strlen("pbrain-"), quirk) == 0; }

static void say(const char *text) {
  if (is("noisy")) printf("MESSAGE 3,3\r\nDEBUG \033[1m\a\xff OK\n\nthinking...\n");
  printf("%s%s", text, is("cr") ? "\r" : is("noisy") ? "\r\n" : "\n");
  fflush(stdout);
}

static int hear(char *line, int size) {
  if (!fgets(line, size, stdin)) return 0;
  char *end = strstr(line, "\r\n");
  if (!end) abort();
  strcpy(end, "\n");
  fputs(line, stderr);
  return 1;
}

static void place(int x, int y) {
  if (x < 0) abort();
  if (taken[x][y]) abort();
  taken[x][y] = 1;
}

static void make_move(void) {
  char text[64], line[256];
  int cell = 0;
  while (taken[cell % width][cell / width]) cell++;
  int x = cell % width, y = cell / width;
  if (is("crashes")) abort();
  volatile char *memory = is("greedy") ? malloc(600 << 20) : NULL;
  for (size_t byte = 0; memory && byte < 600 << 20; byte += 4096) memory[byte] = 1;
  for (int i = 0; is("swarms") && i < 200; i++)
    if (fork() == 0) pause();
  if (is("orphans")) fork() ? abort() : (void)pause();
  if (is("hangs")) pause();
  if (is("errs")) return say("ERROR out of memory");
  if (is("grumbles")) say("ERROR no opening book");
  if (is("strays")) x = 99;
  while (is("floods")) say("MESSAGE all work and no play");
  if (is("slow")) poll(NULL, 0, 150);
  if (is("suggests")) {
    snprintf(text, sizeof text, "suggest %d,%d", x, y);
    say(text);
    if (!hear(line, sizeof line) || sscanf(line, "PLAY %d,%d", &x, &y) != 2) abort();
  }
  if (x < width) place(x, y);
  snprintf(text, sizeof text, is("cr") ? " %d , %d " : "%d,%d", x, y);
  say(text);
  if (is("deaf")) {
    // Drops what comes just after its move.
    struct pollfd input = {0, POLLIN, 0};
    if (poll(&input, 1, 5) == 1) hear(line, sizeof line);
  }
}

static void start(void) {
  if (is("ponders")) poll(NULL, 0, 2200);
  if (is("picky") && width != 15) {
    say("ERROR only 15");
    exit(1);
  }
  say(is("cr") ? "ok" : "OK");
}

int main(void) {
  char line[256];
  int x, y, whose;
  setvbuf(stdin, NULL, _IONBF, 0);
  if (is("homely") && access("pbrain-homely", F_OK) != 0) return 1;
  if (is("modelled") && !fopen("model.bin", "r")) return 1;
  if (is("loads")) poll(NULL, 0, 1000);
  while (hear(line, sizeof line) && strncmp(line, "END", 3) != 0) {
    if (sscanf(line, "START %d", &width) == 1) {
      height = width;
      start();
    } else if (!is("mute") && !is("picky") && sscanf(line, "RECTSTART %d,%d", &width, &height) == 2) {
      start();
    } else if (!is("mute") && !is("basic") && strncmp(line, "RESTART", 7) == 0) {
      memset(taken, 0, sizeof taken);
      say("OK");
    } else if (strncmp(line, "BEGIN", 5) == 0) {
      make_move();
    } else if (sscanf(line, "TURN %d,%d", &x, &y) == 2) {
      place(x, y);
      make_move();
    } else if (strncmp(line, "BOARD", 5) == 0) {
      // It neither clears the board first nor looks at whose each stone is.
      while (hear(line, sizeof line) && sscanf(line, "%d,%d,%d", &x, &y, &whose) == 3) place(x, y);
      make_move();
    } else if (is("picky") && sscanf(line, "INFO rule %d", &x) == 1 && x > 4) {
      say("ERROR no Caro");
    } else if (is("swaps") && strncmp(line, "SWAP2BOARD", 10) == 0) {
      // It opens along the bottom, adds two stones to three, and takes Black after five.
      int stones = 0;
      while (hear(line, sizeof line) && strncmp(line, "DONE", 4) != 0) stones++;
      say(stones == 0 ? "0,14 2,14 4,14" : stones == 3 ? "6,14 8,14" : "SWAP");
    } else if (is("mute") || strncmp(line, "INFO", 4) == 0) {
      continue;
    } else if (strncmp(line, "ABOUT", 5) == 0) {
      say("name=\"Test " ID "\", version=\"1, or so\"");
    } else {
      say("UNKNOWN");
    }
  }
  if (is("saves")) {
    poll(NULL, 0, 400);
    fputs("saved\n", stderr);
  }
  return 0;
}
