// The In a Row plugin ABI. MIT licence. Generated from ai-api/src/abi by `make header`.
//
// A plugin is a shared library that defines `const InarowEntry inarow_entry`.
//
// - Arguments are borrowed for the call, unless a comment says otherwise. Each side frees its own
//   memory. Results of variable length go to a sink. Nothing may unwind across the boundary.
// - The ABI only grows. A new ability is an extension: a struct of functions found by a versioned
//   id, where null means unsupported. InarowEntry, InarowDescriptor, InarowHost, InarowRequest and
//   InarowFinishedGame may also gain fields at the end, in a new minor version; read such a field
//   only if the other side's minor has it. No other struct ever changes.
// - A plugin runs in a process of its own, and is never unloaded.

#ifndef INAROW_H
#define INAROW_H

#include <stddef.h>
#include <stdint.h>

// Initialisers: for InarowBytes from a string literal, and for InarowEntry's `abi`.
#define INAROW_TEXT(literal) { (const uint8_t *)("" literal), sizeof(literal) - 1 }
#define INAROW_ABI { INAROW_ABI_MAJOR, INAROW_ABI_MINOR }

// The ids of the extensions.
#define INAROW_EXT_LEARNING "inarow.learning/1"
#define INAROW_EXT_LESSONS "inarow.lessons/1"
#define INAROW_EXT_SELF_TRAINING "inarow.self-training/1"
#define INAROW_EXT_ANALYSIS "inarow.analysis/1"
#define INAROW_EXT_SOLVING "inarow.solving/1"
#define INAROW_EXT_PROVING "inarow.proving/1"
#define INAROW_EXT_SHOWING "inarow.showing/1"
#define INAROW_EXT_SET_UPS "inarow.set-ups/1"
#define INAROW_EXT_NODES "inarow.nodes/1"
#define INAROW_EXT_RENJU "inarow.renju/1"
#define INAROW_EXT_CARO "inarow.caro/1"
#define INAROW_EXT_OPTIONS "inarow.options/1"
#define INAROW_EXT_STORE "inarow.store/1"
#define INAROW_EXT_TRANSLATION "inarow.translation/1"

// Changes only if old plugins can no longer be loaded.
#define INAROW_ABI_MAJOR 1

// Rises when a struct gains a field at its end.
#define INAROW_ABI_MINOR 0

// Nothing is known. A kind that is not listed here counts as this.
#define INAROW_VALUE_UNKNOWN 0

// A guess.
#define INAROW_VALUE_ESTIMATE 1

// A proven win: every defence was covered.
#define INAROW_VALUE_WIN 2

// A proven loss.
#define INAROW_VALUE_LOSS 3

// A proven draw.
#define INAROW_VALUE_DRAW 4

// A piece falls to the lowest free cell of its column.
#define INAROW_RULE_GRAVITY 1

// A line longer than `line` does not win.
#define INAROW_RULE_EXACT 2

// Renju, with a line of 5 and no other bit. Side 0 wins only with exactly five, and loses by any
// other move that makes six or more, two fours or two threes. Either side may pass, and two
// passes in a row draw. Only a plugin with `INAROW_EXT_RENJU` sees it.
#define INAROW_RULE_RENJU 4

// Caro, with a line of 5 and no other bit than `INAROW_RULE_EXACT`. A line of just five does not
// win if the opponent's stones touch both its ends. Only a plugin with `INAROW_EXT_CARO` sees it.
#define INAROW_RULE_CARO 8

// The column and the row of a pass, in a position or an answer. Only renju has one.
#define INAROW_PASS 254

// A piece of the side that the lesson lets win.
#define INAROW_MARK_WINNER 0

// A piece of the other side.
#define INAROW_MARK_LOSER 1

// A cell that must be free.
#define INAROW_MARK_FREE 2

// The move that the lesson is about.
#define INAROW_MARK_MOVE 3

// A cell that must not hold a piece of the winning side.
#define INAROW_MARK_NOT_WINNER 4

// Under gravity, a free cell where a piece would land now.
#define INAROW_MARK_PLAYABLE 5

// Off or on: 0 or 1.
#define INAROW_OPTION_SWITCH 0

// A whole number from `least` to `most`.
#define INAROW_OPTION_INTEGER 1

// Any number from `least` to `most`.
#define INAROW_OPTION_REAL 2

// An index into `choices`.
#define INAROW_OPTION_CHOICE 3

// The attacker may only threaten to win with the next move. In five in a row those moves are fours.
#define INAROW_ATTACK_FOURS 0

// The attacker may make any move after which, if the defender passed, fours would win.
#define INAROW_ATTACK_THREATS 1

// The search was stopped first. A finding that is not listed here counts as this.
#define INAROW_FINDING_UNKNOWN 0

// The attack wins against every defence.
#define INAROW_FINDING_WIN 1

// No such attack wins.
#define INAROW_FINDING_NO_WIN 2

// The search has just entered the position. At the root this begins the tree anew. A kind that is
// not listed here counts as this.
#define INAROW_WORTH_UNKNOWN 0

// The position is worth `value`, as far as the search looks.
#define INAROW_WORTH_VALUE 1

// The position is worth `value` or more.
#define INAROW_WORTH_AT_LEAST 2

// The position is worth `value` or less.
#define INAROW_WORTH_AT_MOST 3

// The position is not searched, since it cannot change the choice.
#define INAROW_WORTH_CUT_OFF 4

// Use no opening book.
#define INAROW_SOLVE_NO_BOOK 1

// Forget earlier searches first.
#define INAROW_SOLVE_COLD 2

// The most bytes in a key and its value together.
#define INAROW_STORE_MAX_ENTRY 1048576

// The most bytes of keys and values that one call into the plugin may write.
#define INAROW_STORE_MAX_WRITTEN 8388608

// `INAROW_OK` or why not. Treat an unknown value as `INAROW_FAILED`.
typedef int32_t InarowStatus;

// A version of this ABI.
typedef struct InarowVersion {
  // Must equal the other side's.
  uint32_t major;
  // Says which fields the structs from this side have.
  uint32_t minor;
} InarowVersion;
// The version that this crate describes.
#define InarowVersion_CURRENT (InarowVersion){ .major = INAROW_ABI_MAJOR, .minor = INAROW_ABI_MINOR }

// Bytes, or UTF-8 text with no terminating NUL.
typedef struct InarowBytes {
  // May be null when `len` is 0.
  const uint8_t *data;
  // The length in bytes.
  size_t len;
} InarowBytes;

// A strength that a plugin offers.
typedef struct InarowLevel {
  // Spelled like the plugin's id, and unique among its levels.
  struct InarowBytes id;
  // The name that people see.
  struct InarowBytes name;
  // One line on how this level plays; may be empty.
  struct InarowBytes description;
} InarowLevel;

// Who a plugin is. It and all that it points to stay valid and unchanged for good.
typedef struct InarowDescriptor {
  // Names the plugin on the command line and in stored data: 1 to 64 of `a-z`, `0-9`, `-`, `_`.
  struct InarowBytes id;
  // The name that people see.
  struct InarowBytes name;
  // The plugin's own version.
  struct InarowBytes version;
  // One line on how it plays.
  struct InarowBytes description;
  // The levels, from the weakest to the strongest.
  const struct InarowLevel *levels;
  // The number of `levels`: 1 to 32.
  size_t level_count;
} InarowDescriptor;

// What the application does for a plugin. It belongs to the host and is valid until `destroy`
// returns. Any thread may call these functions while a call into the plugin is in progress.
typedef struct InarowHost {
  // The version that the host was built with.
  struct InarowVersion abi;
  // Pass it to every host function, those of extensions included.
  void *context;
  // Nonzero once the time is up or the answer is no longer wanted. Ask about every millisecond.
  uint32_t (*should_stop)(void *context);
  // Adds a line to the plugin's log, where its standard output and error go too.
  void (*log)(void *context,
              struct InarowBytes line);
  // Gives the user's reason for the failure that the current call is about to return.
  void (*set_error)(void *context,
                    struct InarowBytes message);
  // The host extension with this id, valid as long as the host, or null if there is none.
  const void *(*get_extension)(void *context,
                               struct InarowBytes id);
} InarowHost;

// The rules of a game.
typedef struct InarowRules {
  // Columns: 3 to 26.
  uint32_t width;
  // Rows: 3 to 26.
  uint32_t height;
  // How many in a row win: 3 up to the longer side.
  uint32_t line;
  // `INAROW_RULE_*` bits. Refuse rules with a bit that you do not know.
  uint32_t flags;
} InarowRules;

// A place on the board, from 0. With gravity too, a move names the cell where the piece lands.
typedef struct InarowCell {
  // From the left.
  uint8_t column;
  // From the bottom.
  uint8_t row;
} InarowCell;

// A game so far.
typedef struct InarowPosition {
  // Rules that the plugin supports.
  struct InarowRules rules;
  // Legal moves from the empty board, the first player's first. The sides alternate.
  // With `INAROW_EXT_SET_UPS` they start from the set-up, and from its turn.
  const struct InarowCell *moves;
  // The number of `moves`. It is even when the side that made the first move is to move.
  size_t move_count;
} InarowPosition;

// A position that needs a move. It holds all there is to know, so a plugin need not track games.
typedef struct InarowRequest {
  // The game, which is not over. The plugin plays for the side to move.
  struct InarowPosition position;
  // The source of all chance: the same request gives the same move, unless the clock cuts in.
  uint64_t seed;
  // Memory for tables, in bytes.
  uint64_t memory;
  // Milliseconds until `should_stop` says so. A plugin that is 2 s later still is killed.
  uint32_t time_ms;
  // Threads that may search at once; at least 1.
  uint32_t threads;
  // An index into the descriptor's levels.
  uint32_t level;
} InarowRequest;

// What a plugin exports as `inarow_entry`. The host calls these functions on its main thread,
// one at a time. Those not marked optional must be set.
typedef struct InarowEntry {
  // The version that the plugin was built with. With another major, nothing else is read.
  struct InarowVersion abi;
  // Who the plugin is.
  const struct InarowDescriptor *descriptor;
  // Makes an instance, which the plugin owns, and stores any pointer, null included, in
  // `instance`. It may keep `host`. It is also called just to ask `supports`, so be quick.
  InarowStatus (*create)(const struct InarowHost *host,
                         void **instance);
  // Optional. Frees an instance. The process may also be killed without it.
  void (*destroy)(void *instance);
  // `INAROW_OK` if the instance can play by `rules`, else `INAROW_UNSUPPORTED`.
  InarowStatus (*supports)(void *instance,
                           const struct InarowRules *rules);
  // Stores a legal move in `chosen`. When `should_stop` says so, it gives its best so far.
  // One instance serves any number of games, on any rules that it supports.
  InarowStatus (*choose_move)(void *instance,
                              const struct InarowRequest *request,
                              struct InarowCell *chosen);
  // Optional. The plugin extension with this id, valid for good, or null if there is none.
  const void *(*get_extension)(struct InarowBytes id);
} InarowEntry;

// A game that was played to its end.
typedef struct InarowFinishedGame {
  // All the moves.
  struct InarowPosition position;
  // The side that the plugin played: 0 moved first, 1 second.
  uint32_t side;
  // The side that won, or -1 for a draw.
  int32_t winner;
  // The level that the plugin played at: an index into the descriptor's levels.
  uint32_t level;
} InarowFinishedGame;

// Takes results whose length or number the caller cannot know.
typedef struct InarowSink {
  // Pass it to `push`.
  void *context;
  // Copies one result. Call it on the thread that was given the sink, before returning.
  void (*push)(void *context,
               struct InarowBytes item);
} InarowSink;

// The plugin extension `INAROW_EXT_LEARNING`: learning from finished games.
typedef struct InarowLearning {
  // Writes what `game` teaches to the store, and pushes a sentence to `report` for each thing
  // learned. The writes are committed together after `INAROW_OK`, and dropped otherwise.
  // Main thread; it has 10 s. The instance need not be the one that played the game.
  InarowStatus (*learn)(void *instance,
                        const struct InarowFinishedGame *game,
                        const struct InarowSink *report);
} InarowLearning;

// One cell of a diagram.
typedef struct InarowMark {
  // The marked cell. A mark outside the diagram is left out.
  struct InarowCell cell;
  // An `INAROW_MARK_*`. A mark of an unknown kind is left out.
  uint8_t kind;
} InarowMark;

// One piece of knowledge, as a diagram with a sentence.
typedef struct InarowLesson {
  // Any bytes by which `forget` knows it. With none, forgetting it is not offered.
  struct InarowBytes id;
  // One plain sentence.
  struct InarowBytes text;
  // The cells that matter.
  const struct InarowMark *marks;
  // The number of `marks`: at most one for each cell.
  size_t mark_count;
  // The number of the game that taught it, from 1; 0 if that is not known.
  uint64_t game;
  // How many moves it has decided.
  uint64_t uses;
  // The diagram's columns: 1 to 32.
  uint8_t width;
  // The diagram's rows: 1 to 32.
  uint8_t height;
} InarowLesson;

// Receives a plugin's lessons.
typedef struct InarowLessonSink {
  // Pass it to `push`.
  void *context;
  // Copies one lesson. Call it on the thread that was given the sink, before returning.
  void (*push)(void *context,
               const struct InarowLesson *lesson);
} InarowLessonSink;

// The plugin extension `INAROW_EXT_LESSONS`: showing what was learned. It goes with
// `INAROW_EXT_LEARNING`. Each function is optional, runs on the main thread, and has 10 s.
// `level` is an index into the descriptor's levels.
typedef struct InarowLessons {
  // Pushes every lesson of a level to `lessons`, in the order to show them, and a few sentences
  // on the knowledge as a whole to `summary`.
  InarowStatus (*list)(void *instance,
                       const struct InarowRules *rules,
                       uint32_t level,
                       const struct InarowLessonSink *lessons,
                       const struct InarowSink *summary);
  // Pushes the lesson that decided the last move of `position`, which the plugin has just made,
  // if one did. Its diagram is the whole board, and its text says what the move did.
  InarowStatus (*explain)(void *instance,
                          const struct InarowPosition *position,
                          uint32_t level,
                          const struct InarowLessonSink *lesson);
  // Pushes what the latest call of `learn` added, the most telling lesson first. Each diagram is
  // the whole board of that game.
  InarowStatus (*recap)(void *instance,
                        const struct InarowLessonSink *lessons);
  // Removes a lesson from the store, which it may write as `learn` does. An id that is unknown
  // is no failure.
  InarowStatus (*forget)(void *instance,
                         const struct InarowRules *rules,
                         struct InarowBytes id);
} InarowLessons;

// A part of a run of self-play.
typedef struct InarowTrainingRequest {
  // Rules that the plugin supports.
  struct InarowRules rules;
  // Positions to start from in turn: moves from the empty board, and not over.
  const struct InarowPosition *openings;
  // The number of `openings`. With 0, the plugin varies its own.
  size_t opening_count;
  // The run's seed. On one thread, the same seed and games teach the same, however they are
  // split into calls.
  uint64_t seed;
  // How many games of the run came before this call.
  uint64_t played;
  // Memory for tables, in bytes.
  uint64_t memory;
  // The most games to play in this call; at least 1.
  uint32_t games;
  // Milliseconds until `should_stop` says so. A plugin that is 10 s later still is killed.
  uint32_t time_ms;
  // Threads that may work at once; at least 1.
  uint32_t threads;
} InarowTrainingRequest;

// How the games of one call ended: for the first side in the even games of the run, counted from
// 0, and for the second side in the odd ones.
typedef struct InarowTally {
  // Games won.
  uint32_t wins;
  // Games drawn.
  uint32_t draws;
  // Games lost.
  uint32_t losses;
} InarowTally;

// The plugin extension `INAROW_EXT_SELF_TRAINING`: learning by self-play inside the plugin's
// process. It goes with `INAROW_EXT_LEARNING`. The host calls `train` again and again, for a
// fraction of a second each time, and `save` every few seconds. Both run on the main thread.
typedef struct InarowSelfTraining {
  // Plays itself and learns, in memory, until it has played the games or `should_stop` says so.
  // It finishes at least one game. It may push one to `sample`, for people to watch: the bytes
  // of an `InarowCell` for each move from the empty board. What is not yet saved is dropped when
  // the store's generation changes.
  InarowStatus (*train)(void *instance,
                        const struct InarowTrainingRequest *request,
                        struct InarowTally *tally,
                        const struct InarowSink *sample);
  // Writes all that it has learned about `rules` to the store, as `learn` does. It has 10 s.
  InarowStatus (*save)(void *instance,
                       const struct InarowRules *rules);
} InarowSelfTraining;

// What a position or a move is worth to the side to move.
typedef struct InarowValue {
  // An `INAROW_VALUE_*`.
  uint32_t kind;
  // For a win or a loss: the game ends within so many plies from the position.
  uint32_t plies;
  // For an estimate: the expected share of the point, from 0 to 1.
  float chance;
} InarowValue;

// What one move is worth to the side that makes it.
typedef struct InarowMoveValue {
  // The move's worth. Its plies count this move too.
  struct InarowValue value;
  // The plugin's own number for it, where more is better.
  int32_t score;
  // Nonzero if `score` is given.
  uint8_t has_score;
  // A legal move.
  struct InarowCell cell;
} InarowMoveValue;

// All that a plugin thinks of a position at one moment.
typedef struct InarowEvaluation {
  // The moves that have a value, the best first. Not every legal move need be here.
  const struct InarowMoveValue *moves;
  // The number of `moves`: at least 1.
  size_t move_count;
  // The play that it expects, starting with the best move.
  const struct InarowCell *line;
  // The length of `line`, which may be 0.
  size_t line_length;
  // The positions searched.
  uint64_t nodes;
  // What the position is worth.
  struct InarowValue value;
  // How many plies it has looked ahead; 0 if that has no meaning.
  uint32_t depth;
} InarowEvaluation;

// Receives a plugin's evaluations.
typedef struct InarowEvaluationSink {
  // Pass it to `push`.
  void *context;
  // Copies an evaluation, which replaces the last. Call it on the thread that was given the
  // sink.
  void (*push)(void *context,
               const struct InarowEvaluation *evaluation);
} InarowEvaluationSink;

// The plugin extension `INAROW_EXT_ANALYSIS`: streamed values of a position and its moves.
typedef struct InarowAnalysis {
  // Thinks until it knows all that it can, or `should_stop` says so. It pushes an evaluation
  // whenever it knows more, and at least once. Main thread; it has the time of a move.
  InarowStatus (*analyze)(void *instance,
                          const struct InarowRequest *request,
                          const struct InarowEvaluationSink *evaluations);
} InarowAnalysis;

// What is proven of a position's score, for the side to move. 0 is a draw. A win is half the cell
// count, rounded up, plus one, less the pieces that the winner has played at the end. A loss is
// the negative of that. After a set-up, the winner counts as having played half of all the pieces
// on the board, rounded up.
typedef struct InarowSolution {
  // The score is no lower.
  int32_t at_least;
  // The score is no higher. The two are equal unless the search was stopped.
  int32_t at_most;
  // The positions searched.
  uint64_t nodes;
  // The time spent searching, without making or emptying tables.
  uint64_t nanoseconds;
} InarowSolution;

// The plugin extension `INAROW_EXT_SOLVING`: exact scores, for any rules that it supports.
typedef struct InarowSolving {
  // Searches until the score is known or `should_stop` says so, and fills in `solution`. Here
  // the game may be over. `options` are `INAROW_SOLVE_*` bits; ignore any others. Main thread;
  // it has the time of a move.
  InarowStatus (*solve)(void *instance,
                        const struct InarowRequest *request,
                        uint32_t options,
                        struct InarowSolution *solution);
} InarowSolving;

// What a search for a forced win has shown. The host zeroes all but `line` and `line_capacity`.
typedef struct InarowProof {
  // The host's room for the line of a win: both sides' moves against one defence, up to the end
  // of the game.
  struct InarowCell *line;
  // How many moves fit in `line`. Any game does.
  size_t line_capacity;
  // How many moves were written to `line`.
  size_t line_length;
  // The positions searched.
  uint64_t nodes;
  // The time spent searching, without loading what the plugin loads once.
  uint64_t nanoseconds;
  // An `INAROW_FINDING_*`.
  uint32_t finding;
} InarowProof;

// The plugin extension `INAROW_EXT_PROVING`: wins in which every move forces the answer.
typedef struct InarowProving {
  // Searches for a win of the side to move, until it knows or `should_stop` says so, and fills in
  // `proof`. `attack` is an `INAROW_ATTACK_*`; fail at any other. Main thread; it has the time of
  // a move.
  InarowStatus (*prove)(void *instance,
                        const struct InarowRequest *request,
                        uint32_t attack,
                        struct InarowProof *proof);
} InarowProving;

// What a search now knows of one position.
typedef struct InarowSearchStep {
  // The moves that lead there from the request's position. May be null at the root.
  const struct InarowCell *line;
  // How many moves `line` has.
  size_t line_length;
  // How often the search has been there, or to a position below it.
  uint64_t visits;
  // For the side that moves at the root, on the plugin's own scale. More is better, and infinity
  // is a win or a loss.
  double value;
  // An `INAROW_WORTH_*`.
  uint32_t kind;
} InarowSearchStep;

// Receives the steps of a search.
typedef struct InarowSearchSink {
  // Pass it to `push`.
  void *context;
  // Copies a step. Call it on the thread that was given the sink.
  void (*push)(void *context,
               const struct InarowSearchStep *step);
} InarowSearchSink;

// The plugin extension `INAROW_EXT_SHOWING`: a search that can be watched.
typedef struct InarowShowing {
  // Does what `choose_move` does, and pushes each step of its search. The host keeps the tree
  // within its limits, so push them all. Main thread; it has the time of a move.
  InarowStatus (*show_search)(void *instance,
                              const struct InarowRequest *request,
                              const struct InarowSearchSink *sink,
                              struct InarowCell *chosen);
} InarowShowing;

// Stones that were put on the board rather than played, and whose turn they leave. They are on
// distinct cells of the board, none floats under gravity, and at most one side has a line. Either
// side may have any number.
typedef struct InarowSetUp {
  // The stones of side 0, the first player.
  const struct InarowCell *first;
  // The length of `first`, which may be 0.
  size_t first_count;
  // The stones of side 1, the second player.
  const struct InarowCell *second;
  // The length of `second`, which may be 0.
  size_t second_count;
  // The side, 0 or 1, that makes the first move after it.
  uint32_t turn;
} InarowSetUp;

// The plugin extension `INAROW_EXT_SET_UPS`: positions that no order of moves reaches. A plugin
// without it is never shown one. A set-up that moves do reach comes to every plugin as those
// moves.
typedef struct InarowSetUps {
  // Called just before every call that takes an `InarowPosition`, in any extension. The moves of
  // that position start from `set_up`, which the plugin copies. For an ordinary game it has no
  // stones and `turn` is 0. Main thread; be quick.
  InarowStatus (*start_from)(void *instance,
                             const struct InarowSetUp *set_up);
} InarowSetUps;

// The plugin extension `INAROW_EXT_NODES`: a limit on a search that no machine's speed affects.
// Under a limit the plugin searches on one thread, and its answer depends only on the request, the
// limit, its options and its store: not on `time_ms` or on earlier searches. It still obeys
// `should_stop`. The plugin decides what a node is, and may overshoot by a repeatable amount.
typedef struct InarowNodes {
  // Sets the most nodes for the next call that takes an `InarowRequest`, in any extension. The
  // host calls it before every such call, with 0 for no limit. Main thread; be quick.
  InarowStatus (*limit)(void *instance,
                        uint64_t nodes);
} InarowNodes;

// The plugin extensions `INAROW_EXT_RENJU` and `INAROW_EXT_CARO`. To offer one is to know that
// rule. Only then is `supports` asked about it, and it may still refuse.
typedef struct InarowOptIn {
  // 0.
  uint32_t reserved;
} InarowOptIn;

// Something that the user can set. Its value is a number, whatever its kind.
typedef struct InarowOption {
  // Spelled like the plugin's id, and unique among its options.
  struct InarowBytes id;
  // The name that people see.
  struct InarowBytes name;
  // One line on what it does; may be empty.
  struct InarowBytes description;
  // An `INAROW_OPTION_*`.
  uint32_t kind;
  // The value that a new instance has.
  double initial;
  // The least value of a number.
  double least;
  // The greatest value of a number.
  double most;
  // What a choice offers. Each has an id, a name and a description, as a level has.
  const struct InarowLevel *choices;
  // 1 to 32 for a choice, and otherwise 0.
  size_t choice_count;
} InarowOption;

// The plugin extension `INAROW_EXT_OPTIONS`: settings that the window draws, and that
// `ID:LEVEL,NAME=VALUE` sets. The list stays valid and unchanged for good.
typedef struct InarowOptions {
  // The options, in the order in which they are shown.
  const struct InarowOption *options;
  // The number of `options`: at most 32.
  size_t option_count;
  // Called after `create`, before any position, for each option that the user has set. `index`
  // is into `options`, and `value` is one that the option allows. Main thread; be quick.
  InarowStatus (*set)(void *instance,
                      uint32_t index,
                      double value);
} InarowOptions;

// The host extension `INAROW_EXT_STORE`: keys and values that outlive the process, private to
// one plugin id and the rules of the current call.
//
// A plugin with the learning extension can read it in any call that concerns a game, and write
// it in `learn`, `forget` and `save`.
// For other plugins it is empty. The user may clear it between any two calls.
// The user may also import entries, of which those with a new key are added. So let a key name
// what it holds, prefer UTF-8, which is exported readably, and pass over what you cannot read.
// Any thread may use it during a call, but not from inside a sink.
typedef struct InarowStore {
  // Changes whenever the contents do, except by this instance's own successful writes.
  // Whatever was cached under another generation is stale.
  uint64_t (*generation)(void *context);
  // Pushes the value of `key` to `value`, or nothing if there is none.
  void (*get)(void *context,
              struct InarowBytes key,
              const struct InarowSink *value);
  // For each key that starts with `prefix`, in byte order, pushes the key and then its value.
  void (*scan)(void *context,
               struct InarowBytes prefix,
               const struct InarowSink *entries);
  // Sets the value of `key`; both are copied. It fails in any other call, and past the limits.
  InarowStatus (*put)(void *context,
                      struct InarowBytes key,
                      struct InarowBytes value);
  // Removes `key`, if it is there. It fails as `put` does.
  InarowStatus (*remove)(void *context,
                         struct InarowBytes key);
} InarowStore;

// The host extension `INAROW_EXT_TRANSLATION`: English text in the user's language.
//
// Text is looked up in the gettext catalogue beside the library (`NAME.ru.po` for `NAME.so`), and
// then in the application's. The host translates the descriptor in the same way by itself.
typedef struct InarowTranslation {
  // Pushes the translation of `text` to `result`, or the English if there is none. With a
  // `plural` that is not empty, it pushes the form that goes with `count`.
  void (*translate)(void *context,
                    struct InarowBytes text,
                    struct InarowBytes plural,
                    uint64_t count,
                    const struct InarowSink *result);
} InarowTranslation;

// The call did its work.
#define INAROW_OK 0

// The call failed. A plugin gives the reason to the host's `set_error` first.
#define INAROW_FAILED 1

// A bug in the plugin was caught, such as a Rust panic or a C++ exception.
#define INAROW_PANICKED 2

// The plugin does not play by these rules.
#define INAROW_UNSUPPORTED 3

#endif  /* INAROW_H */

#ifdef __cplusplus
extern "C"
#else
extern
#endif
__attribute__((visibility("default"))) const InarowEntry inarow_entry;
