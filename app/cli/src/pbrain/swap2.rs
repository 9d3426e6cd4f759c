//! The `SWAP2BOARD` command: one turn of a Swap2 opening.

use std::time::Instant;

use ai_api::Side;
use inarow_arena::take_turn;
use inarow_game::gomocup::{coordinates, numbers};
use inarow_game::{Choice, Game, OpeningRule, Refusal, Step, Task};
use itertools::Itertools;

use super::stones::{Owner, Stones};
use super::{Answer, Brain, STOP};

impl Brain<'_> {
    pub(super) fn swap2(&mut self, lines: &[String]) -> Answer {
        let asked = Instant::now();
        let input = self.input;
        let mut game = self.opening(lines)?;
        let rules = game.rules();
        let given = lines.len();
        // Whoever takes White moves too, so a choice gets half of the time.
        let mut share = if given == 0 { 1 } else { 2 };
        let last = loop {
            let seed = self.seeds.draw();
            let mut budget = self.clock.budget(asked.elapsed());
            budget.time /= share;
            share = 1;
            let engine = self.seat_engine(rules)?;
            let steps = take_turn(engine, &game, seed, budget, &|| input.holds(&STOP))
                .map_err(|error| error.to_string())?;
            for &step in &steps {
                game.take(step, 0).map_err(|refusal| refusal.to_string())?;
            }
            if steps != [Step::Choose(Choice::Take(Side::Second))] {
                break steps.last().copied();
            }
        };
        // BOARD follows, but a manager that goes on with TURN is understood too.
        let own = !game.board().to_move();
        self.stones = Stones::default();
        for (cell, side) in game.board().stones() {
            self.stones.add(cell, if side == own { Owner::Own } else { Owner::Opponent })?;
        }
        let mut added = game.board().moves()[given..].iter().map(|&cell| coordinates(rules, cell));
        Ok(match last {
            Some(Step::Choose(_)) => "SWAP".to_owned(),
            _ => added.join(" "),
        })
    }

    /// Reads the stones so far. Some managers add each stone's owner, which its order already
    /// tells.
    fn opening(&mut self, lines: &[String]) -> Result<Game, String> {
        let mut game = Game::opening_with(self.rules()?, Some(OpeningRule::Swap2));
        if game.opening_rule().is_none() {
            return Err("Swap2 needs a board of 7×7 or more".to_owned());
        }
        if ![0, 3, 5].contains(&lines.len()) {
            return Err("SWAP2BOARD takes 0, 3 or 5 stones".to_owned());
        }
        for line in lines {
            let cell = self.cell(numbers(line).or(numbers(line).map(|[x, y, _]| [x, y])))?;
            let refused = |refusal: Refusal| refusal.to_string();
            if matches!(game.turn().task, Task::Choose(_)) {
                game.take(Step::Choose(Choice::PlaceTwo), 0).map_err(refused)?;
            }
            game.take(Step::Move(cell), 0).map_err(refused)?;
        }
        Ok(game)
    }
}
