//! How far a game has come through the table of its opening rule.

use ai_api::{Cell, IllegalMove, Rules, Side};

use super::offers::are_symmetrical;
use crate::opening::{Stage, Stages};
use crate::{Choice, Refusal, Seat, Step, TakenStep};

/// How many fifth moves are offered where nobody declares a number.
const USUAL_OFFERS: usize = 2;

pub struct Progress {
    /// The rest of the table. It is empty once the opening is over.
    pub stages: Stages,
    /// The stones that were placed under the rule.
    pub stones: Vec<Cell>,
    /// Whether seat A has the second colour.
    pub is_swapped: bool,
    /// How many fifth moves are to be offered in all, and those that have been.
    pub offers_due: usize,
    pub offers: Vec<Cell>,
}

impl Progress {
    pub fn after(stages: Stages, steps: &[TakenStep]) -> Progress {
        let mut progress = Progress {
            stages,
            stones: Vec::new(),
            is_swapped: false,
            offers_due: USUAL_OFFERS,
            offers: Vec::new(),
        };
        for taken in steps {
            if progress.stages.is_empty() {
                break;
            }
            progress.advance(taken);
        }
        progress
    }

    fn advance(&mut self, taken: &TakenStep) {
        match taken.step {
            Step::Move(cell) => self.stones.push(cell),
            Step::Choose(Choice::Take(side)) => {
                self.is_swapped = side != taken.seat.starting_side();
            }
            Step::Choose(Choice::Declare(count)) => self.offers_due = count.into(),
            Step::Choose(Choice::OfferTen) => self.offers_due = 10,
            Step::Choose(Choice::Offer(cell)) => self.offers.push(cell),
            Step::Choose(Choice::PlaceTwo) => {}
        }
        self.stages = match (self.stages, taken.step) {
            ([Stage::Move(_) | Stage::Place(..) | Stage::Pick, rest @ ..], Step::Move(_)) => rest,
            ([Stage::Offer, ..], Step::Choose(_)) if self.offers.len() < self.offers_due => {
                self.stages
            }
            ([Stage::Swap(_) | Stage::Declare(..) | Stage::Offer, rest @ ..], Step::Choose(_)) => {
                rest
            }
            ([Stage::Choose(_, options), ..], Step::Choose(choice)) => {
                let chosen = options.iter().find(|(option, _)| *option == choice);
                chosen.map_or(&[], |(_, rest)| rest)
            }
            // A step that the table does not expect ends the opening.
            _ => &[],
        };
    }

    /// The seat that has a colour now.
    pub fn seat_of(&self, side: Side) -> Seat {
        Seat::starting_with(if self.is_swapped { !side } else { side })
    }

    /// The seat that acts next, when the next stone is of this colour.
    pub fn seat_on_turn(&self, colour: Side) -> Seat {
        self.seat_of(match self.stages.first() {
            None | Some(Stage::Move(_) | Stage::Offer) => colour,
            Some(Stage::Pick) => !colour,
            Some(
                &(Stage::Place(side, _)
                | Stage::Swap(side)
                | Stage::Choose(side, _)
                | Stage::Declare(side, _)),
            ) => side,
        })
    }

    /// Whether the next step is a choice, and no stone.
    pub fn awaits_choice(&self) -> bool {
        self.stages.first().is_some_and(|stage| !places_stone(stage))
    }

    /// The choices that are open, other than offers.
    pub fn choices(&self) -> Vec<Choice> {
        match self.stages.first() {
            Some(Stage::Swap(_)) => Side::BOTH.map(Choice::Take).into(),
            Some(Stage::Choose(_, options)) => options.iter().map(|&(choice, _)| choice).collect(),
            Some(&Stage::Declare(_, most)) => (1..=most).map(Choice::Declare).collect(),
            _ => Vec::new(),
        }
    }

    pub fn check(&self, rules: Rules, choice: Choice) -> Result<(), Refusal> {
        match (choice, self.stages.first()) {
            (Choice::Offer(cell), Some(Stage::Offer)) => self.check_offer(rules, cell),
            _ if self.choices().contains(&choice) => Ok(()),
            _ => Err(Refusal::NoSuchChoice),
        }
    }

    fn check_offer(&self, rules: Rules, cell: Cell) -> Result<(), Refusal> {
        if cell == Cell::PASS {
            return Err(Refusal::Pass);
        } else if !rules.contains(cell) {
            return Err(IllegalMove::OffBoard(cell).into());
        } else if self.stones.contains(&cell) {
            return Err(IllegalMove::Occupied(cell).into());
        } else if self.offers.contains(&cell) {
            return Err(Refusal::Offered(cell));
        }
        match self
            .offers
            .iter()
            .find(|&&offered| are_symmetrical(rules, &self.stones, cell, offered))
        {
            Some(&offered) => Err(Refusal::Symmetrical { cell, offered }),
            None => Ok(()),
        }
    }

    /// How many stones the table asks for before its next choice.
    pub fn stones_ahead(&self) -> usize {
        self.stages.iter().take_while(|stage| places_stone(stage)).count()
    }

    pub fn may_swap(&self) -> bool {
        self.stages.iter().any(|stage| matches!(stage, Stage::Swap(_) | Stage::Choose(..)))
    }
}

fn places_stone(stage: &Stage) -> bool {
    matches!(stage, Stage::Move(_) | Stage::Place(..) | Stage::Pick)
}
