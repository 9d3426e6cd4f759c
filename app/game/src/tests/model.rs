//! The referee against a plain model, which spells out Pro and Swap2 and keeps running clocks.

use std::time::{Duration, Instant};

use ai_api::{Board, Cell, Rules, Side};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use crate::*;

const CLOCK: Clock = Clock::of_seconds(40, 2);
const CHOICES: [Choice; 3] =
    [Choice::Take(Side::First), Choice::Take(Side::Second), Choice::PlaceTwo];

/// A game at the start of a turn.
#[derive(Clone)]
struct Position {
    board: Board,
    choices: Vec<Choice>,
    black: Seat,
    seconds_left: [u64; 2],
}

struct Model {
    rule: Option<OpeningRule>,
    now: Position,
    /// The position before each step, and who took the step.
    earlier: Vec<(Seat, Position)>,
    seconds_thought: u64,
    is_running: bool,
    declared: Option<Ending>,
    offer: Option<(Seat, Offer)>,
}

impl Model {
    fn ending(&self) -> Option<Ending> {
        Ending::shown_by(&self.now.board).or(self.declared.clone())
    }

    fn side_of(&self, seat: Seat) -> Side {
        if seat == self.now.black { Side::First } else { Side::Second }
    }

    /// The seat on turn, and the choices that it has.
    fn due(&self) -> (Seat, &'static [Choice]) {
        let Position { board, choices, black, .. } = &self.now;
        match (self.rule, board.moves().len(), &choices[..]) {
            (Some(OpeningRule::Swap2), 0..3, _) => (Seat::A, &[]),
            (Some(OpeningRule::Swap2), 3, []) => (Seat::B, &CHOICES),
            (Some(OpeningRule::Swap2), 3..5, [Choice::PlaceTwo]) => (Seat::B, &[]),
            (Some(OpeningRule::Swap2), 5, [Choice::PlaceTwo]) => (Seat::A, &CHOICES[..2]),
            _ if board.to_move() == Side::First => (*black, &[]),
            _ => (!*black, &[]),
        }
    }

    fn allows(&self, seat: Seat, step: Step) -> bool {
        let (on_turn, choices) = self.due();
        let is_allowed = match step {
            Step::Choose(choice) => choices.contains(&choice),
            Step::Move(cell) => {
                let from_centre = cell.distance(Cell::new(3, 3));
                let keeps_to_pro = match (self.rule, self.now.board.moves().len()) {
                    (Some(OpeningRule::Pro), 0) => from_centre == 0,
                    (Some(OpeningRule::Pro), 2) => from_centre == 3,
                    _ => true,
                };
                choices.is_empty() && keeps_to_pro && self.now.board.is_legal(cell)
            }
        };
        is_allowed && seat == on_turn && self.ending().is_none()
    }

    fn take(&mut self, seat: Seat, step: Step) {
        self.earlier.push((seat, self.now.clone()));
        self.now.seconds_left[seat as usize] = self.seconds_left(seat) + 2;
        self.seconds_thought = 0;
        match step {
            Step::Move(cell) => self.now.board.play(cell),
            Step::Choose(choice) => self.now.choices.push(choice),
        }
        if let Step::Choose(Choice::Take(side)) = step {
            self.now.black = if side == Side::First { seat } else { !seat };
        }
        self.is_running = self.ending().is_none();
        if !self.is_running || self.offer != Some((seat, Offer::Draw)) {
            self.offer = None;
        }
    }

    fn end(&mut self, ending: Ending) {
        self.declared = Some(ending);
        self.is_running = false;
        self.offer = None;
    }

    fn seconds_left(&self, seat: Seat) -> u64 {
        let thought = if seat == self.due().0 { self.seconds_thought } else { 0 };
        self.now.seconds_left[seat as usize].saturating_sub(thought)
    }

    fn wait(&mut self, seconds: u64) {
        let (seat, _) = self.due();
        if self.is_running {
            self.seconds_thought += seconds;
            if self.seconds_left(seat) == 0 {
                self.end(Ending::win(self.side_of(!seat), Reason::Time));
            }
        }
    }

    /// Returns whether the action is allowed.
    fn act(&mut self, seat: Seat, action: Action) -> bool {
        let is_over = self.ending().is_some();
        let has_stepped = self.earlier.iter().any(|(actor, _)| *actor == seat);
        match action {
            Action::Take(step) if self.allows(seat, step) => self.take(seat, step),
            Action::Resign if !is_over => {
                self.end(Ending::win(self.side_of(!seat), Reason::Resignation));
            }
            Action::Offer(Offer::Draw) if !is_over => self.offer = Some((seat, Offer::Draw)),
            Action::Offer(Offer::TakeBack) if has_stepped || self.declared.is_some() => {
                self.offer = Some((seat, Offer::TakeBack));
            }
            Action::Accept if self.offer == Some((!seat, Offer::Draw)) => {
                self.end(Ending::draw(Reason::Agreement));
            }
            Action::Accept if self.offer == Some((!seat, Offer::TakeBack)) => self.take_back(!seat),
            Action::Decline if self.offer.is_some_and(|(offerer, _)| offerer != seat) => {
                self.offer = None;
            }
            _ => return false,
        }
        true
    }

    fn take_back(&mut self, seat: Seat) {
        self.offer = None;
        self.seconds_thought = 0;
        if self.declared.take().is_some() {
            return;
        }
        while let Some((actor, position)) = self.earlier.pop() {
            self.now = position;
            if actor == seat {
                break;
            }
        }
    }

    fn assert_matches(&self, referee: &Referee, now: Instant) {
        let game = referee.game();
        assert_eq!((game.board(), game.ending()), (&self.now.board, self.ending()));
        assert_eq!(referee.on_turn(), self.is_running.then_some(self.due().0));
        assert_eq!((referee.offer(), game.seat_of(Side::First)), (self.offer, self.now.black));
        assert!(game.steps().iter().map(|it| it.seat).eq(self.earlier.iter().map(|it| it.0)));
        for seat in [Seat::A, Seat::B] {
            assert_eq!(referee.time_left(seat, now).unwrap().as_secs(), self.seconds_left(seat));
            assert_eq!(game.seated(seat).name, Some(format!("{seat:?}")));
        }
    }
}

/// The game, out of what a file or the store keeps of it.
pub fn reread(game: &Game) -> Game {
    let mut read = Game::with_tree(game.board_at(0), game.tree().clone()).unwrap();
    read.set_players(game.players());
    *read.details_mut() = game.details().clone();
    assert!(game.opening().is_none_or(|opening| read.follow_opening(&opening)));
    if let Some(ending) = game.ending() {
        read.declare(ending);
    }
    read
}

fn random_action(rules: Rules, rng: &mut Xoshiro256PlusPlus) -> Action {
    let cells: Vec<Cell> = rules.cells().collect();
    match rng.random_range(0..100) {
        0 => Action::Resign,
        1..3 => Action::Offer(Offer::Draw),
        3..10 => Action::Offer(Offer::TakeBack),
        10..22 => Action::Accept,
        22..24 => Action::Decline,
        24..38 => Action::Take(Step::Choose(*CHOICES.choose(rng).unwrap())),
        38..44 => Action::Take(Step::Move(Area::centre(rules))),
        _ => Action::Take(Step::Move(*cells.choose(rng).unwrap())),
    }
}

#[test]
fn the_referee_agrees_with_a_plain_model_under_each_opening_with_offers_clocks_and_undo() {
    let rules: Rules = "7x7x5".parse().unwrap();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut seen = std::collections::HashSet::new();
    for rule in [None, Some(OpeningRule::Pro), Some(OpeningRule::Swap2)].repeat(100) {
        let mut game = Game::opening_with(rules, rule);
        game.set_names(ai_api::BySide::new(Some("A".into()), Some("B".into())));
        game.details_mut().time_control = Some(TimeControl::Clock(CLOCK));
        let mut referee = Referee::new(game);
        let board = Board::new(rules);
        let mut model = Model {
            rule,
            now: Position { board, choices: Vec::new(), black: Seat::A, seconds_left: [40; 2] },
            earlier: Vec::new(),
            seconds_thought: 0,
            is_running: false,
            declared: None,
            offer: None,
        };
        let mut now = Instant::now();
        for _ in 0..200 {
            match rng.random_range(0..20) {
                0 => {
                    referee.pause(now);
                    model.is_running = false;
                }
                1 => {
                    referee.resume(now);
                    model.is_running = model.ending().is_none();
                }
                2 => {
                    let seconds = rng.random_range(0..20);
                    now += Duration::from_secs(seconds);
                    referee.check_clock(now);
                    model.wait(seconds);
                }
                _ => {
                    let seat = *[Seat::A, Seat::B].choose(&mut rng).unwrap();
                    let action = random_action(rules, &mut rng);
                    assert_eq!(referee.act(seat, action, now).is_ok(), model.act(seat, action));
                }
            }
            model.assert_matches(&referee, now);
            assert_eq!(&reread(referee.game()), referee.game());
            seen.insert(format!("{:?}", model.now.choices));
            seen.extend(model.ending().and_then(|it| it.reason).map(|it| it.name().to_owned()));
        }
    }
    for path in ["line", "time", "resignation", "agreement", "[PlaceTwo, Take(Second)]"] {
        assert!(seen.contains(path), "no game had {path}");
    }
}
