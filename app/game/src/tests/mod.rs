mod model;
mod openings;
mod renju_openings;
mod trees;

use std::time::{Duration, Instant};

use ai_api::{Board, Cell, IllegalMove, Rules, Side, notation, testing};
use itertools::Itertools;

use super::*;

fn cell(name: &str) -> Cell {
    testing::board("gomoku", name).moves()[0]
}

/// Each move in the order of the walk, indented by the moves before it.
fn outline(tree: &Tree) -> String {
    tree.walk().map(|(ply, id)| format!("{}{}", ".".repeat(ply), tree.cell(id))).join(" ")
}

fn tic_tac_toe(tree: Tree) -> Result<Game, IllegalMove> {
    Game::with_tree(Board::new(Rules::TIC_TAC_TOE), tree)
}

fn branching() -> Tree {
    let mut tree = Tree::default();
    let b2 = tree.add(NodeId::ROOT, cell("b2"), None);
    let other_start = tree.add(NodeId::ROOT, cell("a1"), None);
    let a1 = tree.add(b2, cell("a1"), Some(7));
    let a2 = tree.add(b2, cell("a2"), None);
    for (parent, name) in [(a2, "c3"), (a1, "c1"), (other_start, "b2"), (a1, "c3")] {
        tree.add(parent, cell(name), None);
    }
    tree.notes_mut(a2).comment = "loses".into();
    tree
}

#[test]
fn the_main_line_takes_the_first_child_and_taking_back_keeps_what_anything_hangs_from() {
    let mut game = tic_tac_toe(branching()).unwrap();
    assert_eq!(outline(game.tree()), "b2 .a1 ..c1 ..c3 .a2 ..c3 a1 .b2");
    assert_eq!(notation::format_position(game.board()), "b2 a1 c1");

    game.take_back_to(2);
    game.play(cell("b1"), None).unwrap();
    assert_eq!(outline(game.tree()), "b2 .a1 ..b1 ..c3 .a2 ..c3 a1 .b2");
    let comments = game.tree().walk().map(|(_, id)| game.tree().notes(id).comment.as_str());
    assert_eq!(comments.collect::<String>(), "loses");

    game.take_back_to(0);
    assert_eq!(game.bare(), Game::new(Rules::TIC_TAC_TOE));
    game.play(cell("a1"), None).unwrap();
    assert_eq!(outline(game.tree()), "a1 .b2 b2 .a1 ..b1 ..c3 .a2 ..c3");
    assert_eq!(notation::format_position(game.board()), "a1");
}

#[test]
fn a_move_that_is_played_twice_from_one_position_becomes_one_with_the_notes_of_both() {
    let mut tree = Tree::default();
    let first = tree.add(NodeId::ROOT, cell("b2"), None);
    tree.notes_mut(first).comment = "played".into();
    for (reply, comment) in [("a1", "tried"), ("c3", "tried")] {
        let again = tree.add(NodeId::ROOT, cell("b2"), None);
        tree.notes_mut(again).comment = comment.into();
        tree.add(again, cell(reply), None);
    }
    let game = tic_tac_toe(tree).unwrap();
    assert_eq!(outline(game.tree()), "b2 .a1 .c3");
    assert_eq!(game.tree().notes(first).comment, "played\n\ntried");
    assert_eq!(notation::format_position(game.board()), "b2");
}

#[test]
fn two_people_who_type_into_one_comment_both_keep_their_text() {
    let mut tree = Tree::default();
    let typed = [("", "Good"), ("Good", "Good m"), ("Good", "Good i"), ("Good m", "Good move")];
    for (old, new) in typed.into_iter().chain([("Good i", "Good idea")]) {
        tree.apply(&TreeEdit::Comment { after: Vec::new(), old: old.into(), new: new.into() });
    }
    assert_eq!(tree.notes(NodeId::ROOT).comment, "Good move\n\nGood idea");
}

#[test]
fn pruning_spares_what_was_added_since_and_grafting_puts_the_rest_back_in_its_place() {
    let mut tree = branching();
    let branch = Branch::of(&tree, &[cell("b2"), cell("a1")]).unwrap();
    tree.apply(&TreeEdit::Prune(branch.clone()));
    assert_eq!(outline(&tree), "b2 .a2 ..c3 a1 .b2");
    tree.apply(&TreeEdit::Graft(branch.clone()));
    assert_eq!(outline(&tree), outline(&branching()));

    tree.apply(&TreeEdit::Line(["b2", "a1", "c3", "b1"].map(cell).into()));
    tree.apply(&TreeEdit::Prune(branch));
    assert_eq!(outline(&tree), "b2 .a1 ..c3 ...b1 .a2 ..c3 a1 .b2");
}

#[test]
fn an_illegal_move_in_a_variation_is_refused() {
    let mut tree = branching();
    let (_, last) = tree.walk().last().unwrap();
    tree.add(last, cell("a1"), None);
    let refusal = tic_tac_toe(tree).unwrap_err();
    assert_eq!(refusal, IllegalMove::Occupied(cell("a1")));
}

#[test]
fn a_line_outranks_a_declared_ending() {
    let mut game = Game::from(testing::board("connect4", "1212121"));
    game.declare(Ending::win(Side::Second, Reason::Time));
    assert_eq!(game.ending(), Some(Ending::win(Side::First, Reason::Line)));
}

/// A referee with ten seconds and two more a move, and the moment so many seconds into the game.
fn timed() -> (Referee, impl Fn(u64) -> Instant) {
    let mut game = Game::new(Rules::GOMOKU);
    game.details_mut().time_control = Some(TimeControl::Clock(Clock::of_seconds(10, 2)));
    let mut referee = Referee::new(game);
    let start = Instant::now();
    referee.resume(start);
    (referee, move |seconds| start + Duration::from_secs(seconds))
}

fn play(referee: &mut Referee, cell: Cell, now: Instant) {
    referee.act(referee.game().turn().seat, Action::Take(Step::Move(cell)), now).unwrap();
}

#[test]
fn any_action_after_the_flag_fell_loses_on_time() {
    for action in [Action::Take(Step::Move(cell("h8"))), Action::Offer(Offer::Draw), Action::Resign]
    {
        let (mut referee, at) = timed();
        assert_eq!(referee.flag_falls_at(), Some(at(10)));
        assert_eq!(referee.act(Seat::A, action, at(10)), Err(IllegalMove::GameOver.into()));
        assert_eq!(referee.game().ending(), Some(Ending::win(Side::Second, Reason::Time)));
        assert_eq!(referee.time_left(Seat::A, at(50)), Some(Duration::ZERO));
        assert_eq!((referee.board().moves().len(), referee.on_turn()), (0, None));
    }
}

#[test]
fn an_engine_that_spends_its_allowance_never_runs_out() {
    let (mut referee, at) = timed();
    let mut now = at(0);
    for cell in Rules::GOMOKU.cells().step_by(2).take(28) {
        now += referee.allowance(Duration::from_secs(60), now);
        play(&mut referee, cell, now);
    }
    assert!(now > at(50) && !referee.game().is_over());
}

#[test]
fn the_referee_ends_renju_by_a_foul_or_by_two_passes() {
    for (moves, ending) in [
        ("f8 a1 g8 pass h6 c1 h7 pass h8", Ending::win(Side::Second, Reason::Foul)),
        ("h8 pass pass", Ending::draw(Reason::Passes)),
    ] {
        let mut referee = Referee::new(Game::new(Rules::RENJU));
        for &cell in testing::board("renju", moves).moves() {
            play(&mut referee, cell, Instant::now());
        }
        assert_eq!(referee.game().ending(), Some(ending));
    }
}
