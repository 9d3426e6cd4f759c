use crate::{check, ending, first, names};

fn game(moves: &str) -> String {
    format!("[Black \"north\"]\n[White \"south\"]\n[GameType \"61,15\"]\n\n{moves}\n")
}

#[test]
fn the_names_and_the_result_follow_the_seats_through_each_choice() {
    for (moves, black, white, result) in [
        ("1. h8 a1 2. h9 white 3. -- a3 4. h10 1-0", "north", "south", "first"),
        ("1. h8 a1 2. h9 black 3. a3 h10 1-0", "south", "north", "second"),
        ("1. h8 a1 2. h9 black 0-1", "south", "north", "first"),
        ("1. h8 a1 2. h9 a3 3. h10 -- 4. white -- 5. a5 h11 0-1", "south", "north", "first"),
        ("1. h8 a1 1/2-1/2", "north", "south", "draw"),
    ] {
        for text in [game(moves), game(moves).replace(' ', "\n"), game(moves).replace('\n', " ")] {
            assert_eq!(names(&text), [black, white], "{text}");
            assert_eq!(ending(&first(&text)), result, "{text}");
        }
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_its_place() {
    check(&[
        (&game("1. h8 h8"), "line 5, move 2: h8 is occupied"),
        (&game("1. h8 2. h9"), "line 5, move 2: the move number 2 is out of order"),
        (&game("1. h8 blue"), "line 5, move 2: “blue” is not a move"),
        (
            &game("1. a1 b1 2. a2 b2 3. a3 b3 4. -- b4"),
            "line 5, move 7: the same side moves twice in a row",
        ),
        ("[GameType \"20\"] 1. e4", "line 1: GameType 20 is a record of another kind of game"),
        (
            &(game("1. h8 p1 1-0") + &game("1. h8 *")),
            "15x15x5,exact: h8 | game 1: line 5, move 2: “p1” is off the 15×15 board",
        ),
    ]);
}
