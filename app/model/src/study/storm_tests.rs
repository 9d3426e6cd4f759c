//! Seeded random events on the Study page, while Play and Games change the game that it shows.

use ai_api::{Board, Cell, Rules, Side, Symmetry};
use inarow_coach::forced_win::Question;
use inarow_game::boards::take_back_to;
use inarow_game::{Game, Mark};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;
use crate::library::{OpenGame, Progress};
use crate::testing::{self, add_played, change_played};

struct Storm {
    model: Model,
    games: Vec<OpenGame>,
    deletions: Vec<Deletion>,
    rng: Xoshiro256PlusPlus,
}

/// Plays up to `count` random moves.
fn play_on(mut board: Board, count: usize, rng: &mut Xoshiro256PlusPlus) -> Board {
    for _ in 0..count {
        if let Some(cell) = board.legal_moves().choose(rng) {
            board.play(cell);
        }
    }
    board
}

impl Storm {
    fn send(&mut self, event: Event) {
        for effect in self.model.handle(event) {
            if let Effect::OfferUndo(deletion) = effect {
                self.deletions.push(*deletion);
            }
        }
    }

    fn any_game(&mut self) -> OpenGame {
        self.games.choose(&mut self.rng).unwrap().clone()
    }

    fn act_on_another_page(&mut self) {
        let (game, rng) = (self.any_game(), &mut self.rng);
        match rng.random_range(0..6) {
            0 => game.delete(),
            1 => game.restore(),
            _ => change_played(&game, Progress::NewStep, |saved| {
                let mut board = saved.game.board().clone();
                let kept = board.moves().len().saturating_sub(rng.random_range(0..4));
                take_back_to(&mut board, kept);
                saved.game = Game::from(play_on(board, rng.random_range(0..4), rng));
            }),
        }
        self.send(Event::LibraryChanged);
    }

    fn any_event(&mut self) -> Event {
        let (game, rng, study) = (self.any_game(), &mut self.rng, &self.model.study);
        let rules = study.game().rules();
        let cell =
            Cell::new(rng.random_range(0..rules.width()), rng.random_range(0..rules.height()));
        let number = rng.random_range(0..12);
        let steps = *[-1, 1, 1, isize::MIN, isize::MAX].choose(rng).unwrap();
        let side = *Side::BOTH.choose(rng).unwrap();
        let old = study.notes().comment.clone();
        match rng.random_range(0..50) {
            0 => Event::Open(game),
            1 => Event::OpenAt(game, number),
            2 => Event::Hidden,
            3 => Event::Escape,
            4 => Event::Seek(number),
            5 => Event::SeekShare(rng.random()),
            6 | 7 => Event::Step(steps),
            8 => Event::Variation(steps.signum()),
            9 | 10 => Event::NextMistake,
            11 => Event::ReplayOrPause,
            12 => Event::ReplayTick,
            13 => Event::View(View::Punishment(0)),
            14 => Event::View(View::BetterMove),
            15 => Event::Explain,
            16 => Event::AnalyseOrCancel,
            17 => Event::Retry,
            18 => Event::SwitchFinder,
            19 => Event::Ask(Question::Threat),
            20 => Event::SwitchLines,
            21 => Event::SwitchSearch,
            22 => Event::Search("note".into()),
            23 => Event::NextMatch(steps.signum()),
            24 => Event::Turn(Symmetry::of_board(rules).choose(rng).unwrap()),
            25 => Event::GoToTwin,
            26 => Event::Promote,
            27 => {
                let other = play_on(study.game().board_at(0), number, rng);
                Event::Merge(study.open_game().clone(), Box::new(other.into()))
            }
            28 => Event::SwitchNotes,
            29 => Event::Tool(rng.random::<bool>().then_some(Mark::Circle)),
            30 => Event::Comment { new: format!("{old}note "), old },
            31 => Event::Delete,
            32 => self.deletions.pop().map(Box::new).map_or(Event::Delete, Event::Restore),
            33 | 34 => Event::Undo,
            35 => Event::Redo,
            36 => Event::BeginSetUp,
            37 => Event::SetUp(SetUpEdit::Brush(side)),
            38 => Event::SetUp(SetUpEdit::Turn(side)),
            39 => Event::SetUp(SetUpEdit::Done),
            _ => Event::Touch(cell),
        }
    }

    /// Reads what the window reads after every event, whether or not the page shows.
    #[track_caller]
    fn check(&self) {
        let Model { study, analysis, .. } = &self.model;
        assert_eq!(analysis.review.game(), study.game().board());
        assert_eq!(analysis.judgements.len(), study.game().board().moves().len());
        assert!(!self.model.comment().heading.is_empty());
        assert_eq!(self.model.illustration().board.rules(), study.game().rules());
        assert!(self.model.retry_point() <= study.plies());
    }
}

#[test]
fn the_page_speaks_of_the_game_that_it_shows_whatever_is_done_there_or_elsewhere() {
    for seed in 0..20 {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let library = testing::library();
        let mut games = Vec::new();
        for rules in [Rules::TIC_TAC_TOE, Rules::FOUR_IN_A_ROW, Rules::RENJU] {
            let board = play_on(Board::new(rules), rng.random_range(0..14), &mut rng);
            games.extend([add_played(&library, board.clone().into()), library.begin_study(board)]);
        }
        let (background, inbox) = testing::background();
        let model = Model::new(&library, testing::launcher(), background);
        let mut storm = Storm { model, games, deletions: Vec::new(), rng };
        for _ in 0..500 {
            if storm.rng.random_ratio(1, 10) {
                storm.act_on_another_page();
            } else {
                let event = inbox.arrived().unwrap_or_else(|| storm.any_event());
                storm.send(event);
            }
            storm.check();
        }
    }
}
