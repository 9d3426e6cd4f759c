//! `SWAP2BOARD`.

use std::time::Instant;

use ai_api::{Cell, Side};
use inarow_arena::take_turn;
use inarow_game::gomocup::{coordinates, numbers};
use inarow_game::{Choice, Game, OpeningRule, Step, Task};

use super::stones::{Owner, Stones};
use super::{Answer, Brain, STOP};

impl Brain<'_> {
    pub(super) fn swap2(&mut self, lines: &[String]) -> Answer {
        let (asked, input) = (Instant::now(), self.input);
        let mut game = self.opening(lines)?;
        let (rules, given) = (game.rules(), lines.len());
        let take_white = Step::Choose(Choice::Take(Side::Second));
        // Whoever takes White moves too, and the two share the time.
        let mut share = if given == 0 { 1 } else { 2 };
        let last = loop {
            let (seed, mut budget) = (self.seeds.draw(), self.clock.budget(asked.elapsed()));
            budget.time /= std::mem::replace(&mut share, 1);
            let steps =
                take_turn(self.seat_engine(rules)?, &game, seed, budget, &|| input.holds(&STOP));
            let steps = steps.map_err(|error| error.to_string())?;
            steps.iter().try_for_each(|&step| game.take(step, 0)).map_err(|it| it.to_string())?;
            if steps != [take_white] {
                break steps.last().copied();
            }
        };
        // BOARD follows, but a manager that goes on with TURN is understood too.
        let own = !game.board().to_move();
        self.stones = Stones::default();
        for (cell, side) in game.board().stones() {
            self.stones.add(cell, if side == own { Owner::Own } else { Owner::Opponent })?;
        }
        let added = game.board().moves()[given..].iter().map(|&cell| coordinates(rules, cell));
        Ok(match last {
            Some(Step::Choose(_)) => "SWAP".to_owned(),
            _ => added.collect::<Vec<_>>().join(" "),
        })
    }

    /// The game so far. Some managers add each stone's owner, which its order already tells.
    fn opening(&mut self, lines: &[String]) -> Result<Game, String> {
        let mut game = Game::opening_with(self.rules()?, Some(OpeningRule::Swap2));
        if game.opening_rule().is_none() {
            return Err("Swap2 needs a board of 7×7 or more".to_owned());
        } else if ![0, 3, 5].contains(&lines.len()) {
            return Err("SWAP2BOARD takes 0, 3 or 5 stones".to_owned());
        }
        for line in lines {
            let cell: Cell = self.cell(numbers(line).or(numbers(line).map(|[x, y, _]| [x, y])))?;
            let is_choice_due = matches!(game.turn().task, Task::Choose(_));
            let choice = is_choice_due.then_some(Step::Choose(Choice::PlaceTwo));
            for step in choice.into_iter().chain([Step::Move(cell)]) {
                game.take(step, 0).map_err(|refusal| refusal.to_string())?;
            }
        }
        Ok(game)
    }
}
