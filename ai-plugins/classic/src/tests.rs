use ai_api::testing::check_choices;

use super::Classic;

#[test]
fn random_takes_any_free_cell() {
    check_choices(&mut Classic, "random", "tictactoe", "a1 b1 a2 b2 c3", "c1 c2 a3 b3");
}

#[test]
fn smart_wins_before_it_blocks() {
    check_choices(&mut Classic, "smart", "tictactoe", "a1 b1 a2 b2", "a3");
    check_choices(&mut Classic, "smart", "tictactoe", "a1 b2 a2", "a3");
    check_choices(&mut Classic, "smart", "connect4", "12121", "a4");
}

#[test]
fn smart_prefers_the_centre_then_corners_then_edges() {
    check_choices(&mut Classic, "smart", "tictactoe", "", "b2");
    check_choices(&mut Classic, "smart", "tictactoe", "b2", "a1 c1 a3 c3");
    check_choices(&mut Classic, "smart", "five", "", "e5 f5 e6 f6");
    check_choices(&mut Classic, "smart", "connect4", "", "d1");
}
