//! The Yixin extensions that show an analysis and the fouls.

use std::io::{self, Write};
use std::time::Instant;

use ai_api::Cell;
use inarow_game::gomocup::{point, yixin};

use super::stones::Owner;
use super::{Answer, Brain};

/// An analysis may have no limit, so END stops it too.
const STOP: [&str; 3] = ["YXSTOP", "STOP", "END"];

impl Brain<'_> {
    /// `YXNBEST`: shows the best `count` moves as the search goes, and plays the best.
    pub(super) fn show_best(&mut self, count: &str) -> Answer {
        let count = count.parse::<usize>().map_err(|_| "YXNBEST takes a number")?.max(1);
        let (asked, rules, input) = (Instant::now(), self.rules()?, self.input);
        if !self.seat_engine(rules)?.info().analyzes() {
            return self.make_move();
        }
        let board = self.stones.as_game(rules, Owner::Own)?;
        let (seed, budget) = (self.seeds.draw(), self.clock.budget(asked.elapsed()));
        let count = if self.shows_detail { count } else { 0 };
        let show =
            |found: &_| drop(write!(io::stdout(), "{}", yixin::describe(rules, found, count)));
        let found =
            self.seat_engine(rules)?.analyze(&board, seed, budget, &|| input.holds(&STOP), show);
        self.play(&board, found.map_err(|error| error.to_string())?.moves[0].cell)
    }

    /// `YXSHOWFORBID`, for whoever did not place the latest stone.
    pub(super) fn show_fouls(&self) -> Answer {
        let rules = self.rules()?;
        let board = rules.renju().then(|| self.stones.as_game(rules, self.stones.next_owner()));
        let digits = |(cell, _): (Cell, _)| {
            let [x, y] = point(rules, cell);
            format!("{x:02}{y:02}")
        };
        // A game that is over has none.
        let fouls = board.and_then(Result::ok).map(|it| it.forbidden_cells().map(digits).collect());
        Ok(format!("FORBID {}.", fouls.unwrap_or(String::new())))
    }
}
