mod model;

use std::ops::Deref;

use inarow_game::{Agent, Aids, Choice, Clock, Ending, EngineSpec, OpeningRule, Reason, Task};
use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::play::Coaching;

/// `seats` has a letter a side: `p` for a person and `e` for an engine.
fn lineup(game: &str, seats: &str) -> Lineup {
    let agent = |side: Side| match seats.as_bytes()[side as usize] {
        b'p' if seats == "pp" && side == Side::Second => Agent::Guest,
        b'p' => Agent::Person,
        _ => Agent::Engine(EngineSpec::new("test", None)),
    };
    let players = BySide::from_fn(|side| agent(side).into());
    Lineup { rules: game.parse().unwrap(), players, clock: None, opening: None }
}

struct Table {
    session: Session,
    now: Instant,
}

impl Deref for Table {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl Table {
    fn new(lineup: Lineup) -> Table {
        let now = Instant::now();
        Table { session: Session::new(lineup, GameId::default(), now), now }
    }

    fn started(game: &str, seats: &str, moves: &str) -> Table {
        let mut table = Table::new(lineup(game, seats));
        table.send(Event::Start);
        table.play(moves);
        table
    }

    fn send(&mut self, event: Event) -> Vec<Effect> {
        self.session.handle(event, self.now)
    }

    /// Plays moves as whoever's turn it is, and returns the effects of the last.
    fn play(&mut self, moves: &str) -> Vec<Effect> {
        let mut effects = Vec::new();
        for word in moves.split_whitespace() {
            effects = self.send(move_event(self, word.parse().unwrap()));
        }
        effects
    }

    fn position(&self) -> String {
        notation::format_position(self.board())
    }
}

/// A move by the engine that is awaited, or else by a person.
fn move_event(session: &Session, cell: Cell) -> Event {
    match session.awaited() {
        Some(ticket) => Event::EngineMoved(ticket, vec![Step::Move(cell)]),
        None => Event::Place(cell),
    }
}

fn teachings(effects: &[Effect]) -> usize {
    effects.iter().filter(|effect| matches!(effect, Effect::Teach { .. })).count()
}

fn saved(effects: Vec<Effect>) -> SavedGame {
    let last = effects.into_iter().rev().find_map(|effect| match effect {
        Effect::Save(saved, _) => Some(*saved),
        _ => None,
    });
    last.unwrap()
}

#[test]
fn a_click_starts_the_game_only_on_an_empty_board_with_a_person_first() {
    let mut table = Table::new(lineup("tictactoe", "pe"));
    table.play("b2");
    assert!(table.is_in_play() && table.awaited().is_some());
    table.play("a1");
    table.send(Event::Stop);
    assert_eq!(table.play("c3"), []);

    assert_eq!(Table::new(lineup("tictactoe", "ep")).play("b2"), []);
}

#[test]
fn with_gravity_any_cell_plays_its_column_until_it_is_full() {
    let mut table = Table::started("connect4", "pp", "d6 d1 d4 d4 d4 d4");
    assert_eq!(table.play("d6"), []);
    assert_eq!(table.position(), "444444");
}

#[test]
fn undo_while_the_engine_thinks_cancels_it_and_redo_asks_again() {
    let mut table = Table::started("tictactoe", "pe", "b2");
    assert!(table.send(Event::Undo).contains(&Effect::Cancel));
    assert!(matches!(table.send(Event::Redo)[0], Effect::Ask { .. }));
}

#[test]
fn a_late_reply_is_dropped() {
    for interruption in [Event::Start, Event::Stop, Event::Undo, Event::Resign] {
        let mut table = Table::started("tictactoe", "ep", "b2 a1");
        let late = table.awaited().unwrap();
        table.send(interruption);
        assert_eq!(table.send(Event::EngineMoved(late, vec![Step::Move(Cell::new(2, 2))])), []);
        assert_eq!(table.send(Event::EngineFailed(late)), []);
    }
}

#[test]
fn a_game_is_handed_to_the_computer_and_back_only_while_stopped() {
    let mut table = Table::started("five", "pp", "e5 e6 f5");
    table.send(Event::Configure(lineup("five", "pe")));
    assert_eq!(table.awaited(), None);
    for (seats, thinking) in [("pe", true), ("pp", false)] {
        table.send(Event::Stop);
        table.send(Event::Configure(lineup("five", seats)));
        table.send(Event::Continue);
        assert_eq!((table.position().as_str(), table.awaited().is_some()), ("e5 e6 f5", thinking));
    }
}

#[test]
fn a_fault_stops_the_game_and_keeps_the_position() {
    let mut table = Table::started("tictactoe", "pe", "b2");
    table.send(Event::EngineFailed(table.awaited().unwrap()));
    assert!(table.can_continue() && table.position() == "b2");
}

#[test]
fn an_ending_that_is_undone_and_played_again_teaches_once_even_after_a_restart() {
    let mut table = Table::started("tictactoe", "pe", "a1 b1 b2 c1");
    let effects = table.play("c3");
    assert!(effects.contains(&Effect::Sound(Cue::Win)) && teachings(&effects) == 1);
    let undone = saved(table.send(Event::Undo));
    assert_eq!(teachings(&table.send(Event::Redo)), 0);

    let mut later = Table::new(lineup("tictactoe", "pe"));
    later.send(Event::Restore(vec![undone]));
    let effects = later.play("c3");
    assert_eq!((teachings(&effects), saved(effects).filing.id), (0, table.filing().id));
}

#[test]
fn a_game_is_marked_with_its_help_and_the_next_is_not() {
    let mut table = Table::started("tictactoe", "pp", "a1 b1 b2");
    table.send(Event::Undo);
    let aids = saved(table.send(Event::Helped)).game.details().aids;
    assert_eq!(aids, Aids { hints: true, undo: true, set_up: false });
    table.send(Event::Start);
    assert!(!saved(table.play("a1")).game.details().aids.any());
}

#[test]
fn a_game_from_a_file_keeps_its_players_and_is_nobodys_result_until_it_is_played_on() {
    let mut table = Table::started("tictactoe", "pe", "a1 b1");
    let unfinished = table.filing().id;
    let own = lineup("tictactoe", "pe");
    let mut game = Game::from(notation::parse(Rules::TIC_TAC_TOE, "a1 a2 b1 b2 c1").unwrap());
    game.player_mut(Side::First).name = Some("Ann".into());
    let filing = Filing { id: GameId::fresh(), imported: true, ..Filing::default() };
    let opened = SavedGame { game: game.clone(), filing };
    let effects = table.send(Event::TakeUp(Box::new(opened), own));
    assert!(effects.contains(&Effect::PutAway(unfinished)));
    table.send(Event::Configure(lineup("tictactoe", "pp")));
    assert_eq!((table.game(), table.score()), (&game, None));

    table.send(Event::Undo);
    assert_eq!(saved(table.send(Event::Redo)).summary().result(), None);
    table.send(Event::Undo);
    table.send(Event::Continue);
    let played = saved(table.play("c1"));
    assert!(played.summary().result().is_some() && played.game.details().aids.set_up);
}

#[test]
fn two_people_take_the_first_move_in_turns_but_not_after_an_abandoned_game() {
    let mut table = Table::started("tictactoe", "pp", "a1");
    for (moves, opener) in [("a1 b1 b2 c1 c3", Agent::Person), ("", Agent::Guest)] {
        table.send(Event::Start);
        assert_eq!(table.game().player(Side::First).agent, opener);
        table.play(moves);
    }
}

#[test]
fn a_person_resigns_on_either_turn_and_nobody_resigns_for_a_computer() {
    let mut table = Table::started("tictactoe", "pe", "b2");
    assert!(table.send(Event::Resign).contains(&Effect::Sound(Cue::Loss)));
    assert_eq!(table.game().ending(), Some(Ending::win(Side::Second, Reason::Resignation)));
    assert_eq!(Table::started("tictactoe", "ee", "b2").send(Event::Resign), []);
}

#[test]
fn an_engine_on_the_clock_is_given_less_and_a_timed_game_comes_back_stopped() {
    let timed = Lineup { clock: Some(Clock::of_seconds(10, 0)), ..lineup("gomoku", "pe") };
    let mut table = Table::new(timed.clone());
    let effects = table.play("h8");
    let is_hurried =
        |it: &Effect| matches!(it, Effect::Ask { time, .. } if time.as_millis() == 500);
    assert!(effects.iter().any(is_hurried));

    let mut later = Table::new(timed);
    assert_eq!(later.send(Event::Restore(vec![saved(effects)])), []);
    assert!(later.can_continue() && later.wake_at().is_none());
}

#[test]
fn a_clock_stands_still_while_the_board_is_out_of_sight() {
    let timed = Lineup { clock: Some(Clock::of_seconds(10, 0)), ..lineup("gomoku", "pp") };
    let mut table = Table::new(timed);
    table.play("h8");
    for (seconds, event) in
        [(3, Event::Hidden), (600, Event::Shown), (2, Event::Stop), (600, Event::Shown)]
    {
        table.now += Duration::from_secs(seconds);
        table.send(event);
    }
    assert!(table.can_continue());
    assert_eq!(table.time_left(Side::Second, table.now), Some(Duration::from_secs(5)));

    let mut untimed = Table::started("gomoku", "ee", "h8");
    assert_eq!(untimed.send(Event::Hidden), []);
}

#[test]
fn a_stopped_game_has_the_players_that_the_form_names() {
    let mut table = Table::started("tictactoe", "pe", "b2 a1");
    table.send(Event::Stop);
    for seats in ["ep", "pp", "ee"] {
        table.send(Event::Configure(lineup("tictactoe", seats)));
        assert_eq!(table.players(), lineup("tictactoe", seats).players);
    }
}

#[test]
fn a_hint_lapses_with_its_position_and_the_analysis_leaves_the_opponent_alone() {
    let mut table = Table::started("tictactoe", "pe", "");
    let mut coaching = Coaching::default();
    let purpose = |coaching: &mut Coaching, table: &Table| {
        let wanted = coaching.follow(table, Some(EngineSpec::new("coach", None)));
        format!("{:?}", wanted.map(|consultation| consultation.purpose))
    };
    assert_eq!(purpose(&mut coaching, &table), "None");
    coaching.analysing = true;
    coaching.ask_for_hint();
    assert_eq!(purpose(&mut coaching, &table), "Some(Hint)");
    table.play("b2");
    assert_eq!(purpose(&mut coaching, &table), "None");
    table.play("a1");
    assert_eq!(purpose(&mut coaching, &table), "Some(Analysis)");
}

#[test]
fn under_each_opening_the_seat_on_turn_is_asked_and_redo_returns_to_what_undo_left() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (opening, seats) in
        OpeningRule::ALL.repeat(5).into_iter().cartesian_product(["pe", "ep", "pp"])
    {
        let clock = Some(Clock::of_seconds(60, 1));
        let rules = if opening.is_for_renju() { "renju" } else { "7x7x5" };
        let mut table =
            Table::new(Lineup { opening: Some(opening), clock, ..lineup(rules, seats) });
        table.send(Event::Start);
        while !table.game().is_over() {
            let turn = table.game().turn();
            let is_engine = seats.as_bytes()[turn.seat as usize] == b'e';
            assert_eq!((table.awaited().is_some(), table.accepts_move()), (is_engine, !is_engine));
            let step = match turn.task {
                Task::Choose(choices) => Step::Choose(*choices.choose(&mut rng).unwrap()),
                _ => table.game().step_at(table.game().allowed_cells().choose(&mut rng).unwrap()),
            };
            table.now += Duration::from_secs(rng.random_range(0..8));
            table.send(match (table.awaited(), step) {
                (Some(ticket), _) => Event::EngineMoved(ticket, vec![step]),
                (None, Step::Move(cell) | Step::Choose(Choice::Offer(cell))) => Event::Place(cell),
                (None, Step::Choose(choice)) => Event::Choose(choice),
            });
            if table.can_undo() && !table.game().is_declared_over() {
                let steps = table.game().steps().to_vec();
                table.send(Event::Undo);
                assert!(table.accepts_move() && table.game().steps().len() < steps.len());
                table.send(Event::Redo);
                assert_eq!(table.game().steps(), steps);
            }
        }
    }
}

#[test]
fn a_swap_outlasts_stopping_and_is_undone_with_the_stone_that_led_to_it() {
    let mut table =
        Table::new(Lineup { opening: Some(OpeningRule::Swap2), ..lineup("gomoku", "pe") });
    table.play("h8 h9 j10");
    let ticket = table.awaited().unwrap();
    table.send(Event::EngineMoved(ticket, vec![Step::Choose(Choice::Take(Side::First))]));
    table.send(Event::Stop);
    table.send(Event::Continue);
    assert_eq!((table.lone_person(), table.awaited()), (Some(Side::Second), None));
    table.send(Event::Undo);
    assert_eq!((table.lone_person(), &*table.position()), (Some(Side::First), "h8 h9"));
}

#[test]
fn a_new_game_waits_with_the_form_open_unless_it_is_a_rematch_that_an_engine_begins() {
    for (seats, event, runs) in [
        ("pe", Event::New, false),
        ("ep", Event::New, false),
        ("pe", Event::Again, false),
        ("ep", Event::Again, true),
    ] {
        let mut table = Table::started("tictactoe", seats, "a1 b2");
        let effects = table.send(event);
        assert!(effects.iter().any(|effect| matches!(effect, Effect::PutAway(_))));
        assert_eq!((table.game().is_blank(), table.is_in_play()), (true, runs), "{seats}");
    }
}

#[test]
fn a_draw_needs_the_other_players_consent_and_is_offered_once_in_a_position() {
    let mut table = Table::started("tictactoe", "pe", "a1 b2");
    assert!(matches!(table.send(Event::OfferDraw)[..], [Effect::WeighDraw { .. }]));
    table.send(Event::AnswerDraw(false));
    assert_eq!(table.draw_offer(), Some(DrawOffer::Declined(Side::Second)));
    assert!(table.send(Event::OfferDraw).is_empty());
    table.play("a2 a3");
    table.send(Event::OfferDraw);
    table.send(Event::Stop);
    table.send(Event::AnswerDraw(true));
    assert!(!table.game().is_over());

    // A person may offer and then move, and the other's move turns the offer down.
    let mut table = Table::started("tictactoe", "pp", "a1 b2");
    table.send(Event::OfferDraw);
    table.play("a2");
    assert_eq!(table.draw_offer(), Some(DrawOffer::Open(Side::Second)));
    table.play("a3");
    assert!(table.send(Event::AnswerDraw(true)).is_empty());
    table.send(Event::OfferDraw);
    table.send(Event::AnswerDraw(true));
    assert_eq!(table.game().ending(), Some(Ending::draw(Reason::Agreement)));
}

#[test]
fn on_a_long_clock_an_engine_gets_its_share_and_not_the_usual_thinking_time() {
    let mut table =
        Table::new(Lineup { clock: Some(Clock::of_seconds(1800, 10)), ..lineup("gomoku", "ep") });
    let effects = table.send(Event::Start);
    assert!(matches!(effects[..], [Effect::Ask { time, .. }] if time == Duration::from_secs(100)));
}
