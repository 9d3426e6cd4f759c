// An opponent for In a Row. It scores every legal move and plays the best, so to make it
// stronger, start with score(). The comments in inarow.h are the reference.

#include <stdlib.h>

#include "inarow.h"

enum { MAX_SIDE = 26, FREE = 0, ME = 1, THEM = 2, OUTSIDE = 3 };

typedef struct {
  int width, height, line, gravity, exact;
  uint8_t cells[MAX_SIDE][MAX_SIDE];  // [column][row], from the bottom left
} Board;

static int at(const Board *board, int x, int y) {
  if (x < 0 || y < 0 || x >= board->width || y >= board->height) return OUTSIDE;
  return board->cells[x][y];
}

static int is_legal(const Board *board, int x, int y) {
  return at(board, x, y) == FREE && !(board->gravity && at(board, x, y - 1) == FREE);
}

// Whether a piece of `side` on x, y would complete a line.
static int would_win(const Board *board, int x, int y, int side) {
  static const int directions[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
  for (int d = 0; d < 4; d++) {
    int dx = directions[d][0], dy = directions[d][1], length = 1;
    for (int i = 1; at(board, x + i * dx, y + i * dy) == side; i++) length++;
    for (int i = 1; at(board, x - i * dx, y - i * dy) == side; i++) length++;
    if (board->exact ? length == board->line : length >= board->line) return 1;
  }
  return 0;
}

// How good x, y is for the side to move.
static int score(const Board *board, int x, int y) {
  if (would_win(board, x, y, ME)) return 1000000;
  if (would_win(board, x, y, THEM)) return 100000;
  return -abs(2 * x + 1 - board->width) - abs(2 * y + 1 - board->height);
}

// One instance plays many games. Each request holds the whole game, so this one keeps only the
// host. A search should ask host->should_stop(host->context) often.
static InarowStatus create(const InarowHost *host, void **instance) {
  *instance = (void *)host;
  return INAROW_OK;
}

// A later version may bring rules that this code does not know.
static InarowStatus supports(void *instance, const InarowRules *rules) {
  (void)instance;
  int known = !(rules->flags & ~(uint32_t)(INAROW_RULE_GRAVITY | INAROW_RULE_EXACT));
  int fits = rules->width <= MAX_SIDE && rules->height <= MAX_SIDE;
  return known && fits ? INAROW_OK : INAROW_UNSUPPORTED;
}

static InarowStatus choose_move(void *instance, const InarowRequest *request, InarowCell *chosen) {
  (void)instance;
  const InarowPosition *position = &request->position;
  const InarowRules *rules = &position->rules;
  Board board = {
      .width = (int)rules->width,
      .height = (int)rules->height,
      .line = (int)rules->line,
      .gravity = (rules->flags & INAROW_RULE_GRAVITY) != 0,
      .exact = (rules->flags & INAROW_RULE_EXACT) != 0,
  };
  for (size_t ply = 0; ply < position->move_count; ply++) {
    InarowCell cell = position->moves[ply];
    board.cells[cell.column][cell.row] = ply % 2 == position->move_count % 2 ? ME : THEM;
  }

  InarowCell ties[MAX_SIDE * MAX_SIDE];
  int count = 0, best = 0;
  for (int x = 0; x < board.width; x++) {
    for (int y = 0; y < board.height; y++) {
      if (!is_legal(&board, x, y)) continue;
      int value = score(&board, x, y);
      if (count == 0 || value > best) {
        best = value;
        count = 0;
      }
      if (value == best) ties[count++] = (InarowCell){(uint8_t)x, (uint8_t)y};
    }
  }
  // All chance comes from the seed, so that any game can be played again.
  *chosen = ties[request->seed % (uint64_t)count];
  return INAROW_OK;
}

// From the weakest to the strongest. request->level says which was chosen.
static const InarowLevel levels[] = {
    {INAROW_TEXT("normal"), INAROW_TEXT("Normal"), INAROW_TEXT("")},
};

static const InarowDescriptor descriptor = {
    .id = INAROW_TEXT("plugin-id"),
    .name = INAROW_TEXT("Plugin Name"),
    .version = INAROW_TEXT("0.1.0"),
    .description = INAROW_TEXT("Wins if it can, blocks if it must, and likes the centre"),
    .levels = levels,
    .level_count = sizeof levels / sizeof *levels,
};

const InarowEntry inarow_entry = {
    .abi = INAROW_ABI,
    .descriptor = &descriptor,
    .create = create,
    .supports = supports,
    .choose_move = choose_move,
};
