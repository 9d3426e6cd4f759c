// `make test` runs this.

#include <assert.h>
#include <stdio.h>

#include "plugin.c"

// The move in four in a row, after the first `count` of `moves`.
static InarowCell move_after(const InarowCell *moves, size_t count) {
  InarowRequest request = {.position = {{7, 6, 4, INAROW_RULE_GRAVITY}, moves, count}};
  InarowCell chosen;
  assert(inarow_entry.choose_move(NULL, &request, &chosen) == INAROW_OK);
  return chosen;
}

int main(void) {
  const InarowCell moves[] = {{0, 0}, {6, 0}, {0, 1}, {6, 1}, {0, 2}, {6, 2}};
  assert(move_after(moves, 6).column == 0);  // It wins if it can.
  assert(move_after(moves, 5).column == 0);  // It blocks if it must.
  puts("The tests pass.");
}
