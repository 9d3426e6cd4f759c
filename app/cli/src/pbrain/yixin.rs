//! The Yixin extensions that show an analysis and the fouls.

use std::io::{self, Write};
use std::time::Instant;

use inarow_game::gomocup::{point, yixin};

use super::stones::Owner;
use super::{Answer, Brain};

/// The commands that stop an analysis. It may have no limit, so `END` is among them.
const STOP: [&str; 3] = ["YXSTOP", "STOP", "END"];

impl Brain<'_> {
    /// `YXNBEST`: shows the best `count` moves as the search goes, and plays the best.
    pub(super) fn show_best(&mut self, count: &str) -> Answer {
        let count = count.parse::<usize>().map_err(|_| "YXNBEST takes a number")?.max(1);
        let asked = Instant::now();
        let rules = self.rules()?;
        let input = self.input;
        if !self.seat_engine(rules)?.info().analyzes() {
            return self.make_move();
        }
        let board = self.stones.as_game(rules, Owner::Own)?;
        let seed = self.seeds.draw();
        let budget = self.clock.budget(asked.elapsed());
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
        let mut fouls = String::new();
        // A game that is over has no fouls.
        if let Ok(board) = self.stones.as_game(rules, self.stones.next_owner()) {
            for (cell, _) in board.forbidden_cells() {
                let [x, y] = point(rules, cell);
                fouls += &format!("{x:02}{y:02}");
            }
        }
        Ok(format!("FORBID {fouls}."))
    }
}
