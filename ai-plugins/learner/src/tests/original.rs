use super::*;

#[test]
fn it_learns_each_defeat_once_and_nothing_else() {
    let mut pupil = Pupil::new("original", SMALL);
    assert_eq!(pupil.teach("a1 b1 b2 c1 c3", Side::First), 0);
    assert_eq!(pupil.teach("b2 a1 c3 a3 a2 c2 b1 b3 c1", Side::Second), 0);
    assert_eq!(pupil.teach("a1 b1 b2 c1 c3", Side::Second), 1);
    assert_eq!(pupil.teach("b2 c1 c3 b1 a1", Side::Second), 0);
    let [lesson] = &pupil.syllabus().lessons[..] else { panic!() };
    assert_eq!((lesson.id.as_slice(), lesson.game), (&b"board ..X/.X./XOO"[..], 3));
}

#[test]
fn the_first_row_that_agrees_gives_the_winners_first_free_cell() {
    let mut pupil = Pupil::new("original", SMALL);
    pupil.teach("a1 b1 b2 c1 c3", Side::Second);
    pupil.teach("a1 b1 a2 c1 a3", Side::Second);
    assert_eq!(pupil.answers("a1"), "c3");
    assert_eq!(pupil.answers("a1 b1 a3"), "a2");
    assert_eq!(pupil.answers("b3"), "a1 a2 a3 b1 b2 c1 c2 c3");
}

#[test]
fn it_learns_as_first_player_too() {
    let mut pupil = Pupil::new("original", SMALL);
    pupil.teach("b1 a1 c1 b2 a2 c3", Side::First);
    assert_eq!(pupil.answers("b1 c3"), "b2");
}

#[test]
fn with_gravity_it_takes_only_a_cell_that_can_be_played() {
    let mut pupil = Pupil::new("original", Rules::FOUR_IN_A_ROW);
    pupil.teach("1212121", Side::Second);
    assert_eq!(pupil.answers("1"), "a2");
}
