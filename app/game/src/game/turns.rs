//! Whose turn it is and what they may do, by the steps so far and the opening rule's table.

use ai_api::{Cell, IllegalMove, Side};

use super::Game;
use super::progress::Progress;
use crate::opening::Stage;
use crate::{Choice, Opening, OpeningRule, Refusal, Seat, Step, TakenStep, Task, Turn};

impl Game {
    fn progress(&self) -> Progress {
        Progress::after(self.opening_rule.map(OpeningRule::stages).unwrap_or_default(), &self.steps)
    }

    /// Whether the seats have exchanged the colours that they began with.
    pub fn is_swapped(&self) -> bool {
        self.progress().is_swapped
    }

    /// Whether the colours are settled, so that the opening rule has no swap to come.
    pub fn has_colours(&self) -> bool {
        !self.progress().may_swap()
    }

    /// The colour that a seat has now.
    pub fn side_of(&self, seat: Seat) -> Side {
        if self.is_swapped() { !seat.starting_side() } else { seat.starting_side() }
    }

    /// The seat that has a colour now.
    pub fn seat_of(&self, side: Side) -> Seat {
        self.progress().seat_of(side)
    }

    /// The seat that places the next stone, which is of this colour.
    pub(super) fn seat_to_place(&self, colour: Side) -> Seat {
        let progress = self.progress();
        if progress.awaits_choice() {
            progress.seat_of(colour)
        } else {
            progress.seat_on_turn(colour)
        }
    }

    /// What is due, or would be if the game were not over.
    pub fn turn(&self) -> Turn {
        let progress = self.progress();
        let (task, area) = match progress.stages.first() {
            None => (Task::Move, None),
            Some(&Stage::Move(area)) => (Task::Move, area),
            Some(&Stage::Place(_, area)) => (Task::Place(progress.stones_ahead()), area),
            Some(Stage::Offer) => (Task::Offer(progress.offers_due - progress.offers.len()), None),
            Some(Stage::Pick) => (Task::Pick, None),
            Some(Stage::Swap(_) | Stage::Choose(..) | Stage::Declare(..)) => {
                (Task::Choose(progress.choices()), None)
            }
        };
        Turn { seat: progress.seat_on_turn(self.board.to_move()), task, area }
    }

    /// The colour of the player on turn. In an opening it may differ from that of the next stone.
    pub fn side_on_turn(&self) -> Side {
        self.side_of(self.turn().seat)
    }

    /// The fifth moves that are on offer. There are none once one has been picked.
    pub fn offers(&self) -> Vec<Cell> {
        let progress = self.progress();
        if progress.stages.is_empty() { Vec::new() } else { progress.offers }
    }

    /// How many fifth moves Black must offer, once that is settled and until one has been picked.
    pub fn offers_due(&self) -> Option<usize> {
        let progress = self.progress();
        let is_ahead = |wanted: fn(&Stage) -> bool| progress.stages.iter().any(wanted);
        let is_settled = !is_ahead(|stage| matches!(stage, Stage::Declare(..)));
        (is_settled && is_ahead(|stage| matches!(stage, Stage::Pick)))
            .then_some(progress.offers_due)
    }

    /// How many of the first moves were not freely chosen by their colour.
    pub fn imposed_plies(&self) -> usize {
        let progress = self.progress();
        self.details.opening_plies.max(progress.stones.len() + progress.stones_ahead())
    }

    /// What the player on turn means by pointing at a cell: an offer if one is due, or else a move.
    pub fn step_at(&self, cell: Cell) -> Step {
        match self.progress().stages.first() {
            Some(Stage::Offer) => Step::Choose(Choice::Offer(cell)),
            _ => Step::Move(cell),
        }
    }

    /// Whether the rules and the opening allow `step` now. A foul is allowed, and loses.
    pub fn check(&self, step: Step) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(IllegalMove::GameOver.into());
        }
        let progress = self.progress();
        let cell = match step {
            Step::Choose(choice) => return progress.check(self.rules(), choice),
            Step::Move(cell) => cell,
        };
        match progress.stages.first() {
            Some(_) if progress.awaits_choice() => Err(Refusal::MustChoose),
            Some(_) if cell == Cell::PASS => Err(Refusal::Pass),
            Some(Stage::Pick) if !progress.offers.contains(&cell) => Err(Refusal::NotOffered),
            Some(&(Stage::Move(Some(area)) | Stage::Place(_, Some(area))))
                if !area.contains(self.rules(), cell) =>
            {
                Err(Refusal::Misplaced(area, self.rules()))
            }
            _ => Ok(self.board.check(cell)?),
        }
    }

    /// The cells that the player on turn may [point at](Game::step_at), fouls included.
    pub fn allowed_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rules().cells().filter(|&cell| self.check(self.step_at(cell)).is_ok())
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
            let colour = self.board.side_at(ply);
            lacks_choice |= !self.take_due_choices(&mut choices, colour);
            self.steps.push(TakenStep { seat: self.seat_to_place(colour), ..taken });
        }
        self.take_due_choices(&mut choices, self.board.to_move());
        self.set_players(players);
        choices.is_empty() && !lacks_choice
    }

    /// Takes from the front of `choices` for as long as one is due before the next stone, which is of
    /// this colour. Returns false if one is still due.
    fn take_due_choices(&mut self, choices: &mut &[(Choice, u32)], colour: Side) -> bool {
        loop {
            let progress = self.progress();
            if !progress.awaits_choice() {
                return true;
            }
            let Some((&(choice, time_ms), later)) = choices.split_first() else { return false };
            if progress.check(self.rules(), choice).is_err() {
                return false;
            }
            let seat = progress.seat_on_turn(colour);
            self.steps.push(TakenStep { seat, step: Step::Choose(choice), time_ms: Some(time_ms) });
            *choices = later;
        }
    }
}
