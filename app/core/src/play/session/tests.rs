use ai_api::{BySide, notation};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use super::*;

/// `seats` has a letter a side: `p` for a person and `e` for an engine.
fn setup(game: &str, seats: &str) -> Setup {
    let seat = |side: Side| match seats.as_bytes()[side as usize] {
        b'p' => Seat::Person,
        _ => Seat::Engine(EngineSpec::new("test", None)),
    };
    Setup { rules: game.parse().unwrap(), seats: BySide::from_fn(seat) }
}

/// Plays moves as whoever's turn it is, and returns the effects of the last.
fn play(session: &mut Session, moves: &str) -> Vec<Effect> {
    let mut effects = Vec::new();
    for word in moves.split(' ') {
        let cell = notation::parse(Rules::GOMOKU, word).unwrap().moves()[0];
        let ticket = session.awaited();
        effects =
            session.handle(ticket.map_or(Event::Place(cell), |t| Event::EngineMoved(t, cell)));
    }
    effects
}

fn started(game: &str, seats: &str, moves: &str) -> Session {
    let mut session = Session::new(setup(game, seats));
    session.handle(Event::Start);
    if !moves.is_empty() {
        play(&mut session, moves);
    }
    session
}

fn position(session: &Session) -> String {
    notation::format(session.board().rules(), session.board().moves())
}

#[test]
fn a_click_starts_the_game_only_on_an_empty_board_with_a_person_first() {
    let mut session = Session::new(setup("tictactoe", "pe"));
    play(&mut session, "b2");
    assert!(session.is_running() && session.awaited().is_some());
    play(&mut session, "a1");
    session.handle(Event::Stop);
    assert_eq!(play(&mut session, "c3"), []);

    assert_eq!(play(&mut Session::new(setup("tictactoe", "ep")), "b2"), []);
}

#[test]
fn with_gravity_any_cell_plays_its_column_until_it_is_full() {
    let mut session = started("connect4", "pp", "d6 d1 d4 d4 d4 d4");
    assert_eq!(play(&mut session, "d6"), []);
    assert_eq!(position(&session), "444444");
}

#[test]
fn undo_is_off_until_a_person_has_a_move_to_take_back() {
    let mut session = started("tictactoe", "ep", "b2");
    assert!(!session.can_undo());
    assert_eq!(session.handle(Event::Undo), []);
    play(&mut session, "a1 c1");
    session.handle(Event::Undo);
    assert_eq!(position(&session), "b2");
    assert!(!session.can_undo() && !started("tictactoe", "ee", "a1 a2 a3").can_undo());
    session.handle(Event::Redo);
    assert_eq!(position(&session), "b2 a1 c1");
}

#[test]
fn undo_while_the_engine_thinks_cancels_it_and_redo_asks_again() {
    let mut session = started("tictactoe", "pe", "b2");
    assert!(session.handle(Event::Undo).contains(&Effect::Cancel));
    assert!(matches!(session.handle(Event::Redo)[0], Effect::Ask { .. }));
}

#[test]
fn a_late_reply_is_dropped() {
    for interruption in [Event::Start, Event::Stop, Event::Undo] {
        let mut session = started("tictactoe", "ep", "b2 a1");
        let late = session.awaited().unwrap();
        session.handle(interruption);
        let before = position(&session);
        assert_eq!(session.handle(Event::EngineMoved(late, Cell::new(2, 2))), []);
        assert_eq!(session.handle(Event::EngineFailed(late)), []);
        assert_eq!(position(&session), before);
    }
}

#[test]
fn a_game_is_handed_to_the_computer_and_back_only_while_stopped() {
    let mut session = started("five", "pp", "e5 e6 f5");
    session.handle(Event::Configure(setup("five", "pe")));
    assert_eq!(session.setup(), &setup("five", "pp"));
    for (seats, thinking) in [("pe", true), ("pp", false)] {
        session.handle(Event::Stop);
        session.handle(Event::Configure(setup("five", seats)));
        session.handle(Event::Continue);
        assert_eq!(
            (position(&session).as_str(), session.awaited().is_some()),
            ("e5 e6 f5", thinking)
        );
    }
}

#[test]
fn a_look_at_another_game_does_not_lose_the_stopped_one() {
    let mut session = started("five", "pp", "e5 e6");
    session.handle(Event::Stop);
    assert_eq!(session.handle(Event::Configure(setup("gomoku", "pe"))), []);
    session.handle(Event::Configure(setup("five", "pp")));
    assert!(session.can_continue() && position(&session) == "e5 e6");
}

#[test]
fn a_fault_stops_the_game_and_keeps_the_position() {
    let mut session = started("tictactoe", "pe", "b2");
    session.handle(Event::EngineFailed(session.awaited().unwrap()));
    assert!(session.can_continue() && position(&session) == "b2");
}

#[test]
fn an_ending_sounds_teaches_once_and_counts_once() {
    let mut session = started("tictactoe", "pe", "a1 b1 b2 c1");
    let effects = play(&mut session, "c3");
    assert_eq!(effects[1], Effect::Sound(Cue::Win));
    assert!(matches!(effects[2], Effect::Teach { side: Side::Second, .. }));
    assert!(matches!(&effects[3], Effect::Keep(game) if !game.aids.any()));
    assert_eq!(effects[4], Effect::Save(None));
    session.handle(Event::Undo);
    assert_eq!(session.score(), Score::default());
    assert_eq!(session.handle(Event::Redo), [Effect::Save(None)]);
    assert_eq!(session.score().wins, BySide::new(1, 0));
}

#[test]
fn a_kept_game_is_marked_with_its_help_even_after_a_restart() {
    let mut session = started("tictactoe", "pp", "a1 b1 b2");
    session.handle(Event::Undo);
    let [Effect::Save(Some(saved))] = &session.handle(Event::Helped)[..] else { panic!() };
    let (mut resumed, _) = Session::resume(saved.clone());
    let kept = |effects: Vec<Effect>| {
        effects
            .into_iter()
            .find_map(|it| if let Effect::Keep(game) = it { Some(game) } else { None })
    };
    let aids = kept(play(&mut resumed, "b2 c1 c3")).unwrap().aids;
    assert_eq!(aids, Aids { hints: true, undo: true, set_up: false });
    resumed.handle(Event::Start);
    assert!(!kept(play(&mut resumed, "a1 b1 b2 c1 c3")).unwrap().aids.any());
}

#[test]
fn a_loaded_game_stays_through_a_change_of_players_and_is_not_their_result() {
    let mut session = started("tictactoe", "pe", "a1 b1 b2 c1 c3");
    let loaded = notation::parse(Rules::TIC_TAC_TOE, "a1 a2 b1 b2 c1").unwrap();
    let seats = session.setup().seats.clone();
    assert_eq!(session.handle(Event::Load(seats, loaded.clone())), [Effect::Save(None)]);
    for event in [Event::Undo, Event::Redo] {
        session.handle(event);
        assert_eq!(session.score().wins, BySide::new(1, 0));
    }
    session.handle(Event::Configure(setup("tictactoe", "pp")));
    assert_eq!(session.board(), &loaded);
}

#[test]
fn loading_loses_only_an_unfinished_game_that_it_does_not_contain() {
    let session = started("tictactoe", "pp", "a1 b1");
    let loses = |moves| session.would_lose(&notation::parse(Rules::TIC_TAC_TOE, moves).unwrap());
    assert_eq!(["a1 b1", "a1 b1 c3", "a1", "b2"].map(loses), [false, false, true, true]);
}

#[test]
fn the_score_follows_the_players_when_they_change_sides() {
    let mut session = started("tictactoe", "pe", "a1 b1 b2 c1 c3");
    session.handle(Event::Stop);
    session.handle(Event::Configure(setup("tictactoe", "ep")));
    session.handle(Event::Start);
    assert!(play(&mut session, "a1 b1 b2 c1 c3").contains(&Effect::Sound(Cue::Loss)));
    session.handle(Event::Start);
    assert!(play(&mut session, "b2 a1 c3 a3 a2 c2 b1 b3 c1").contains(&Effect::Sound(Cue::Draw)));
    assert_eq!(session.score(), Score { wins: BySide::new(1, 1), draws: 1 });
}

#[test]
fn any_storm_of_events_leaves_a_sound_session_that_resumes_from_its_save() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut session = Session::new(setup("tictactoe", "pe"));
    let (mut tickets, mut endings) = (vec![Ticket::default()], 0);
    for _ in 0..100_000 {
        let anywhere = Cell::new(rng.random_range(0..5), rng.random_range(0..5));
        let legal = session.board().legal_moves().choose(&mut rng).unwrap_or(anywhere);
        let ticket = tickets[tickets.len().saturating_sub(rng.random_range(1..3))];
        let game = ["tictactoe", "4x4x3,gravity"].choose(&mut rng).unwrap();
        let event = match rng.random_range(0..44) {
            0 => Event::Start,
            1 => Event::Stop,
            2 => Event::EngineFailed(ticket),
            3..6 => {
                Event::Configure(setup(game, ["pe", "ep", "pp", "ee"].choose(&mut rng).unwrap()))
            }
            6..9 => Event::Continue,
            9..11 => Event::Undo,
            11..13 => Event::Redo,
            40 => Event::Helped,
            41 if rng.random_ratio(1, 4) => {
                let Setup { rules, seats } = setup(game, "pe");
                let mut board = Board::new(rules);
                for _ in 0..rng.random_range(0..12) {
                    board.legal_moves().choose(&mut rng).inspect(|&cell| board.play(cell));
                }
                Event::Load(seats, board)
            }
            13..25 => Event::Place(anywhere),
            _ => Event::EngineMoved(ticket, legal),
        };
        for effect in session.handle(event) {
            match effect {
                Effect::Ask { ticket, .. } => tickets.push(ticket),
                Effect::Sound(Cue::Win | Cue::Loss | Cue::Draw) => endings += 1,
                Effect::Save(Some(saved)) => {
                    let (resumed, effects) = Session::resume(saved);
                    assert_eq!(
                        (resumed.board(), resumed.setup()),
                        (session.board(), session.setup())
                    );
                    assert_eq!(effects.len(), usize::from(session.awaited().is_some()));
                }
                _ => {}
            }
        }
        let engines_turn =
            session.is_in_play() && !session.setup().is_person(session.board().to_move());
        assert_eq!(session.awaited().is_some(), engines_turn);
        assert_eq!(session.board().rules(), session.setup().rules);
    }
    assert!(endings > 500, "only {endings} games ended");
}
