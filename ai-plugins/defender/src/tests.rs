use ai_api::testing::check_choices;

use super::Defender;

#[track_caller]
fn check(position: &str, expected: &str) {
    check_choices(&mut Defender, "normal", "five", position, expected);
}

#[test]
fn it_opens_near_the_centre() {
    check("", "e5 f5 g5 e6 f6 g6 e7 f7 g7");
}

#[test]
fn it_answers_beside_the_last_mark() {
    check("e5", "d4 e4 f4 d5 f5 d6 e6 f6");
    check("j10 a2 a1", "b1 b2");
}

#[test]
fn with_no_free_neighbour_it_takes_the_nearest_cell() {
    check("b1 a2 j10 b2 a1", "c1 c2 c3 b3 a3");
}

#[test]
fn it_blocks_three_at_a_free_end() {
    check("d4 a1 f6 a10 e5", "c3 g7");
    check("d4 c3 f6 a10 e5", "g7");
}

#[test]
fn it_sees_only_the_last_mark() {
    check("d4 a1 f6 a10 e5 a5 j1", "i1 i2 j2");
}

#[test]
fn it_does_not_take_a_win() {
    check("c9 a1 e9 a2 g9 a3 i9 a4 j1", "i1 i2 j2");
}

#[test]
fn in_a_set_up_it_answers_the_opponents_last_stone() {
    check("first=a1 second=d4,f6,e5 turn=first", "c3 g7");
    check("first=j10 turn=first", "e5 f5 g5 e6 f6 g6 e7 f7 g7");
}
