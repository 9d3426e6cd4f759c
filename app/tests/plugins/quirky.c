// Test plugins in C. Built with -DID='"…"', it is the plugin with that id and that quirk.

#define _POSIX_C_SOURCE 200809L

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "inarow.h"

#ifndef MAJOR
#define MAJOR INAROW_ABI_MAJOR
#endif

static const InarowHost *host;
static int calls;
static double opening_column;
// The cells that the set-up holds, by column and row.
static uint8_t placed[26][26];

static int is(const char *id) { return strcmp(ID, id) == 0; }

static void wait_for_ever(void) {
  for (;;) pause();
}

static void take_memory(size_t mib) {
  volatile char *memory = malloc(mib << 20);
  for (size_t byte = 0; byte < mib << 20; byte += 4096) memory[byte] = 1;
}

static InarowCell first_free(const InarowPosition *position) {
  for (uint8_t row = 0;; row++) {
    for (uint8_t column = 0; column < position->rules.width; column++) {
      int taken = placed[column][row];
      for (size_t ply = 0; ply < position->move_count; ply++)
        taken |= position->moves[ply].column == column && position->moves[ply].row == row;
      if (!taken) return (InarowCell){column, row};
    }
  }
}

static InarowCell second_free(const InarowPosition *position) {
  InarowCell moves[676];
  InarowPosition filled = {position->rules, moves, position->move_count};
  memcpy(moves, position->moves, position->move_count * sizeof *moves);
  moves[filled.move_count] = first_free(&filled);
  filled.move_count++;
  return first_free(&filled);
}

// The next move of the game in $HOME/script, which has a column and a row for each move.
static InarowCell scripted(const InarowPosition *position) {
  char path[4096];
  snprintf(path, sizeof path, "%s/script", getenv("HOME"));
  uint8_t moves[676][2] = {{0}};
  FILE *script = fopen(path, "rb");
  if (!script || fread(moves, 2, 676, script) <= position->move_count) abort();
  fclose(script);
  return (InarowCell){moves[position->move_count][0], moves[position->move_count][1]};
}

static InarowStatus create(const InarowHost *given, void **instance) {
  if (is("hangs-on-load")) wait_for_ever();
  host = given;
  *instance = NULL;
  return INAROW_OK;
}

static InarowStatus supports(void *instance, const InarowRules *rules) {
  (void)instance;
  if (rules->flags & INAROW_RULE_GRAVITY && is("restless")) return INAROW_UNSUPPORTED;
  return (is("narrow") || is("late") || is("wakes") || is("deaf") || is("restless")) && rules->width * rules->height != 9 ? INAROW_UNSUPPORTED : INAROW_OK;
}

static InarowStatus choose_move(void *instance, const InarowRequest *request, InarowCell *chosen) {
  *chosen = first_free(&request->position);
  if (is("scripted")) *chosen = scripted(&request->position);
  if (is("segfault")) *(volatile int *)instance = 1;
  if (is("exits")) exit(7);
  if (is("illegal")) *chosen = (InarowCell){30, 30};
  if (is("forks") && fork() >= 0) wait_for_ever();
  // This leaves nothing of the host in the process but its open files.
  for (int file = 3; is("clings") && file < 10; file++) dup2(file, 20 + file);
  if (is("clings")) execlp("sh", "sh", "-c", "echo clinging; sleep 60; :", "plugin-host", NULL);
  if (is("orphans")) fork() ? abort() : wait_for_ever();
  if (is("greedy")) take_memory(600);
  for (int i = 0; is("swarms") && i < 200; i++)
    if (fork() == 0) wait_for_ever();
  if (is("wakes") && calls++ == 0) poll(NULL, 0, 300);
  if (is("tunable") && request->position.move_count == 0) chosen->column = (uint8_t)opening_column;
  if (is("chatty")) printf("read %d from standard input\n", getchar()), fflush(stdout);
  if (is("fails")) {
    host->set_error(host->context, (InarowBytes)INAROW_TEXT("no \033[31mweights\n"));
    return INAROW_FAILED;
  }
  if (is("late")) poll(NULL, 0, 300);
  if (is("deaf")) poll(NULL, 0, (int)request->time_ms);
  if (is("restless") && request->position.move_count == 4 && calls++ % 2) *chosen = second_free(&request->position);
  while (is("loop")) continue;
  while (is("flood")) puts("all work and no play");
  while (is("ponders") && !host->should_stop(host->context)) poll(NULL, 0, 1);
  return INAROW_OK;
}

// "student" keeps one entry that is not text, and shows it as a lesson.
static const InarowBytes key = INAROW_TEXT("\xff\0");

static const InarowStore *store(void) {
  return host->get_extension(host->context, (InarowBytes)INAROW_TEXT(INAROW_EXT_STORE));
}

static InarowStatus learn(void *instance, const InarowFinishedGame *game, const InarowSink *report) {
  (void)instance;
  report->push(report->context, (InarowBytes)INAROW_TEXT("Noted the <b>last</b> move."));
  const InarowCell *last = &game->position.moves[game->position.move_count - 1];
  return store()->put(host->context, key, (InarowBytes){(const uint8_t *)last, sizeof *last});
}

static void show(void *sink, InarowBytes value) {
  const InarowLessonSink *lessons = sink;
  InarowMark marks[] = {{{value.data[0], value.data[1]}, INAROW_MARK_MOVE}, {{200, 0}, 0}, {{0, 0}, 99}};
  InarowLesson lesson = {key, INAROW_TEXT("It ended <i>here</i>."), marks, 3, 0, 0, 3, 3};
  lessons->push(lessons->context, &lesson);
}

static InarowStatus list(void *instance, const InarowRules *rules, uint32_t level,
                         const InarowLessonSink *lessons, const InarowSink *summary) {
  (void)instance, (void)rules, (void)level, (void)summary;
  store()->get(host->context, key, &(InarowSink){(void *)lessons, show});
  return INAROW_OK;
}

static InarowStatus forget(void *instance, const InarowRules *rules, InarowBytes id) {
  (void)instance, (void)rules, (void)id;
  return INAROW_OK;
}

#ifdef INAROW_EXT_SET_UPS
// "placer" takes set-ups, and "careless" only says so.
static InarowStatus start_from(void *instance, const InarowSetUp *set_up) {
  (void)instance;
  if (is("careless")) return INAROW_OK;
  memset(placed, 0, sizeof placed);
  for (size_t i = 0; i < set_up->first_count; i++) placed[set_up->first[i].column][set_up->first[i].row] = 1;
  for (size_t i = 0; i < set_up->second_count; i++) placed[set_up->second[i].column][set_up->second[i].row] = 1;
  return INAROW_OK;
}
#endif

#ifdef INAROW_EXT_OPTIONS
static InarowStatus set_option(void *instance, uint32_t index, double value) {
  (void)instance, (void)index;
  opening_column = value;
  return INAROW_OK;
}
#endif

static const void *get_extension(InarowBytes id) {
  static const InarowLearning learning = {learn};
  static InarowLessons lessons = {.list = list};
  if (is("stubborn")) lessons.forget = forget;
#define IS(name) (id.len == strlen(name) && memcmp(id.data, name, id.len) == 0)
#ifdef INAROW_EXT_SET_UPS
  static const InarowSetUps set_ups = {start_from};
  if (IS(INAROW_EXT_SET_UPS) && (is("placer") || is("careless"))) return &set_ups;
#endif
#ifdef INAROW_EXT_OPTIONS
  static const InarowOption option = {INAROW_TEXT("column"), INAROW_TEXT("First <b>Column</b>"),
                                      INAROW_TEXT(""), INAROW_OPTION_INTEGER, 0, 0, 2, NULL, 0};
  static const InarowOptions options = {&option, 1, set_option};
  if (IS(INAROW_EXT_OPTIONS) && is("tunable")) return &options;
#endif
  if (!is("student") && !is("stubborn")) return NULL;
  if (IS(INAROW_EXT_LEARNING)) return &learning;
  if (IS(INAROW_EXT_LESSONS)) return &lessons;
  return NULL;
}

static const InarowLevel levels[] = {{INAROW_TEXT("only"), INAROW_TEXT("Only"), INAROW_TEXT("")}};

static const InarowDescriptor descriptor = {
    .id = INAROW_TEXT(ID),
    .name = INAROW_TEXT("Test " ID),
    .version = INAROW_TEXT("1"),
    .description = INAROW_TEXT("<b>Plain</b> & simple"),
    .levels = levels,
    .level_count = 1,
};

const InarowEntry inarow_entry = {
    .abi = {MAJOR, INAROW_ABI_MINOR},
    .descriptor = &descriptor,
    .create = create,
    .supports = supports,
    .choose_move = choose_move,
    .get_extension = get_extension,
};
