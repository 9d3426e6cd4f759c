//! Whose turn it is and what they may do, by the steps so far and the opening rule's table.

use ai_api::{Cell, IllegalMove, Side};

use super::Game;
use crate::opening::{Stage, Stages, stages_after};
use crate::{Choice, Opening, OpeningRule, Refusal, Seat, Step, TakenStep, Task, Turn};

/// How far a game has come through its opening rule.
struct Progress {
    /// The rest of the table. It is empty once the opening is over.
    stages: Stages,
    /// The stones that were placed under the rule.
    stones: usize,
    /// Whether seat A has the second colour.
    is_swapped: bool,
}

impl Game {
    fn progress(&self) -> Progress {
        let stages = self.opening_rule.map(OpeningRule::stages).unwrap_or_default();
        let mut progress = Progress { stages, stones: 0, is_swapped: false };
        for taken in &self.steps {
            if progress.stages.is_empty() {
                break;
            }
            progress.stages = stages_after(progress.stages, taken.step);
            match taken.step {
                Step::Move(_) => progress.stones += 1,
                Step::Choose(Choice::Take(side)) => {
                    progress.is_swapped = side != taken.seat.starting_side();
                }
                Step::Choose(Choice::PlaceTwo) => {}
            }
        }
        progress
    }

    /// Whether the seats have exchanged the colours that they began with.
    pub fn is_swapped(&self) -> bool {
        self.progress().is_swapped
    }

    /// The colour that a seat has now.
    pub fn side_of(&self, seat: Seat) -> Side {
        if self.is_swapped() { !seat.starting_side() } else { seat.starting_side() }
    }

    /// The seat that has a colour now.
    pub fn seat_of(&self, side: Side) -> Seat {
        Seat::starting_with(if self.is_swapped() { !side } else { side })
    }

    /// The seat that places the next stone, which is of this colour.
    pub(super) fn seat_to_place(&self, colour: Side) -> Seat {
        match self.progress().stages {
            [Stage::Place(seat), ..] => *seat,
            _ => self.seat_of(colour),
        }
    }

    /// What is due, or would be if the game were not over.
    pub fn turn(&self) -> Turn {
        let stages = self.progress().stages;
        let seat = self.seat_to_place(self.board.to_move());
        let (seat, task, area) = match stages.first() {
            None => (seat, Task::Move, None),
            Some(&Stage::Move(area)) => (seat, Task::Move, area),
            Some(Stage::Place(_)) => (seat, Task::Place(stones_ahead(stages)), None),
            Some(&Stage::Choose(seat, options)) => {
                (seat, Task::Choose(options.iter().map(|&(choice, _)| choice).collect()), None)
            }
        };
        Turn { seat, task, area }
    }

    /// The colour of the player on turn. In an opening it may differ from that of the next stone.
    pub fn side_on_turn(&self) -> Side {
        self.side_of(self.turn().seat)
    }

    /// How many of the first moves were not freely chosen by their colour.
    pub fn imposed_plies(&self) -> usize {
        let progress = self.progress();
        self.details.opening_plies.max(progress.stones + stones_ahead(progress.stages))
    }

    /// Whether the rules and the opening allow `step` now. A foul is allowed, and loses.
    pub fn check(&self, step: Step) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(IllegalMove::GameOver.into());
        }
        match (step, self.progress().stages.first()) {
            (Step::Choose(choice), Some(Stage::Choose(_, options)))
                if options.iter().any(|(option, _)| *option == choice) =>
            {
                Ok(())
            }
            (Step::Choose(_), _) => Err(Refusal::NoSuchChoice),
            (Step::Move(_), Some(Stage::Choose(..))) => Err(Refusal::MustChoose),
            (Step::Move(Cell::PASS), Some(_)) => Err(Refusal::Pass),
            (Step::Move(cell), Some(&Stage::Move(Some(area))))
                if !area.contains(self.rules(), cell) =>
            {
                Err(Refusal::Misplaced(area, self.rules()))
            }
            (Step::Move(cell), _) => Ok(self.board.check(cell)?),
        }
    }

    /// The cells where the next stone may go, fouls included. There are none while a choice is due.
    pub fn allowed_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rules().cells().filter(|&cell| self.check(Step::Move(cell)).is_ok())
    }

    /// Takes a step for the seat on turn, if [`check`](Game::check) allows it.
    pub fn take(&mut self, step: Step, time_ms: u32) -> Result<(), Refusal> {
        self.check(step)?;
        match step {
            Step::Move(cell) => self.play(cell, Some(time_ms))?,
            Step::Choose(_) => {
                self.steps.push(TakenStep { seat: self.turn().seat, step, time_ms: Some(time_ms) });
                self.details.pending_ms = 0;
            }
        }
        Ok(())
    }

    /// The opening rule and its choices, for a file or the store.
    pub fn opening(&self) -> Option<Opening> {
        let mut opening = Opening { rule: self.opening_rule?, choices: Vec::new() };
        for taken in &self.steps {
            if let Step::Choose(choice) = taken.step {
                opening.choices.push((choice, taken.time_ms.unwrap_or(0)));
            }
        }
        Some(opening)
    }

    /// Puts the choices of `opening` among the moves of a game that was read, and gives each step
    /// its seat. The players keep their colours. Returns whether just those choices were due.
    pub fn follow_opening(&mut self, opening: &Opening) -> bool {
        let players = self.players();
        let mut moves = std::mem::take(&mut self.steps);
        moves.retain(TakenStep::is_move);
        self.opening_rule = Some(opening.rule);
        let mut choices = &opening.choices[..];
        let mut lacks_choice = false;
        for (ply, taken) in moves.into_iter().enumerate() {
            lacks_choice |= !self.take_due_choices(&mut choices);
            let seat = self.seat_to_place(self.board.side_at(ply));
            self.steps.push(TakenStep { seat, ..taken });
        }
        self.take_due_choices(&mut choices);
        self.set_players(players);
        choices.is_empty() && !lacks_choice
    }

    /// Takes from the front of `choices` for as long as one is due. Returns false if one is still due.
    fn take_due_choices(&mut self, choices: &mut &[(Choice, u32)]) -> bool {
        while let [Stage::Choose(seat, options), ..] = self.progress().stages {
            let Some((&(choice, time_ms), later)) = choices.split_first() else { return false };
            if options.iter().all(|(option, _)| *option != choice) {
                return false;
            }
            let step = Step::Choose(choice);
            self.steps.push(TakenStep { seat: *seat, step, time_ms: Some(time_ms) });
            *choices = later;
        }
        true
    }
}

/// How many stones a table asks for before its next choice.
fn stones_ahead(stages: Stages) -> usize {
    stages.iter().take_while(|stage| !matches!(stage, Stage::Choose(..))).count()
}
