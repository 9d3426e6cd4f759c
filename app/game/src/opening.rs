//! Opening rules, which take away the first player's advantage: who must do what, and when.
//!
//! A game lists its players by colour. Until Swap2's colours are chosen, the opener has the first
//! side. A choice that changes this swaps the names and the agents, and taking it back swaps them
//! again.

use std::fmt;
use std::str::FromStr;

use ai_api::{BySide, Cell, IllegalMove, Rules, Side};
use serde::{Deserialize, Serialize};
use tr::tr;

use super::boards::is_five_in_a_row;
use super::{Game, Player};

/// The stones that both rules govern.
const FIRST_STONES: usize = 3;
/// The stones after [`Choice::PlaceTwo`].
const ALL_STONES: usize = 5;
/// How far from the centre Pro's third stone is, at least.
pub const PRO_DISTANCE: u8 = 3;

const BLACK: Choice = Choice::Take(Side::First);
const WHITE: Choice = Choice::Take(Side::Second);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum OpeningRule {
    /// The first stone is in the centre, and the third outside the central 5×5.
    Pro,
    /// One player places three stones. The other takes a colour, or places two more and lets the
    /// first choose.
    Swap2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    /// Play this side from now on.
    Take(Side),
    PlaceTwo,
}

/// A game's opening rule, and the choices made under it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opening {
    pub rule: OpeningRule,
    /// Each with the milliseconds that it took.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<(Choice, u32)>,
}

/// Who acts next, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Where the game lists that player now. The next stone's colour is the board's to say.
    pub player: Side,
    pub task: Task,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// An ordinary move.
    Move,
    /// Pro's first stone, on this cell.
    Centre(Cell),
    /// Pro's third stone, at least [`PRO_DISTANCE`] from this cell.
    AwayFrom(Cell),
    /// So many more of Swap2's stones, of both colours in turn.
    Place(usize),
    Choose(&'static [Choice]),
}

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    Move(Cell),
    Choose(Choice),
}

/// Why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("{}", tr!("the first stone goes in the centre, on {cell}", cell = .0))]
    NotCentre(Cell),
    #[error("{}", tr!("the third stone goes outside the central 5×5"))]
    TooCentral,
    #[error("{}", tr!("nobody may pass in the opening"))]
    Pass,
    #[error("{}", tr!("a colour must be chosen first"))]
    MustChoose,
    #[error("{}", tr!("that choice is not open now"))]
    NoSuchChoice,
}

impl OpeningRule {
    pub const ALL: [OpeningRule; 2] = [OpeningRule::Pro, OpeningRule::Swap2];

    /// Five in a row without gravity, on a board that reaches beyond the central 5×5.
    pub fn fits(rules: Rules) -> bool {
        is_five_in_a_row(rules) && rules.width().min(rules.height()) > 2 * PRO_DISTANCE
    }

    /// As the command line spells it.
    pub fn name(self) -> &'static str {
        match self {
            OpeningRule::Pro => "pro",
            OpeningRule::Swap2 => "swap2",
        }
    }
}

impl fmt::Display for OpeningRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for OpeningRule {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<OpeningRule, Self::Err> {
        let named = |rule: &OpeningRule| rule.name().eq_ignore_ascii_case(text);
        OpeningRule::ALL.into_iter().find(named).ok_or("an opening rule is pro or swap2")
    }
}

impl From<OpeningRule> for Opening {
    fn from(rule: OpeningRule) -> Opening {
        Opening { rule, choices: Vec::new() }
    }
}

impl Opening {
    /// Whether the opener has ended up with the second side.
    pub fn is_swapped(&self) -> bool {
        matches!(self.choices[..], [(BLACK, _)] | [_, (WHITE, _)])
    }

    /// The stones that one player placed for both.
    fn placed_stones(&self) -> usize {
        match (self.rule, self.choices.first()) {
            (OpeningRule::Pro, _) => 0,
            (OpeningRule::Swap2, Some((Choice::PlaceTwo, _))) => ALL_STONES,
            (OpeningRule::Swap2, _) => FIRST_STONES,
        }
    }

    /// The side that the opener has, or with `false` the other player.
    fn side_of(&self, is_opener: bool) -> Side {
        if is_opener == self.is_swapped() { Side::Second } else { Side::First }
    }

    /// The moves before the latest choice.
    fn last_choice_ply(&self) -> Option<usize> {
        [FIRST_STONES, ALL_STONES].into_iter().take(self.choices.len()).next_back()
    }
}

impl Game {
    /// An empty board, under `rule` if that [fits](OpeningRule::fits) the game.
    pub fn opening_with(rules: Rules, rule: Option<OpeningRule>) -> Game {
        let opening = rule.filter(|_| OpeningRule::fits(rules)).map(Opening::from);
        Game { opening, ..Game::new(rules) }
    }

    /// What is due, or would be if the game were not over.
    pub fn turn(&self) -> Turn {
        let (rules, ply) = (self.rules(), self.board.moves().len());
        // On an even board, Gomocup's centre: right of the middle, and below it.
        let centre = Cell::new(rules.width() / 2, (rules.height() - 1) / 2);
        let choose = |player, choices| Turn { player, task: Task::Choose(choices) };
        let task = match &self.opening {
            Some(Opening { rule: OpeningRule::Pro, .. }) => match ply {
                0 => Task::Centre(centre),
                2 => Task::AwayFrom(centre),
                _ => Task::Move,
            },
            Some(opening) => match (&opening.choices[..], ply) {
                _ if ply < opening.placed_stones() => Task::Place(opening.placed_stones() - ply),
                ([], FIRST_STONES) => {
                    return choose(Side::Second, &[BLACK, WHITE, Choice::PlaceTwo]);
                }
                ([(Choice::PlaceTwo, _)], ALL_STONES) => {
                    return choose(Side::First, &[BLACK, WHITE]);
                }
                _ => Task::Move,
            },
            None => Task::Move,
        };
        Turn { player: self.player_at(ply), task }
    }

    /// Where the game lists the player who makes the move after `ply` others. Only for Swap2's
    /// stones does that differ from the stone's colour.
    pub fn player_at(&self, ply: usize) -> Side {
        match &self.opening {
            Some(opening) if ply < opening.placed_stones() => opening.side_of(ply < FIRST_STONES),
            _ => self.board.side_at(ply),
        }
    }

    /// Whether a choice has swapped the players since the game began.
    pub fn is_swapped(&self) -> bool {
        self.opening.as_ref().is_some_and(Opening::is_swapped)
    }

    /// As they were seated before any swap.
    pub fn starting_players(&self) -> BySide<Player> {
        if self.is_swapped() { self.players().swapped() } else { self.players() }
    }

    /// So many of the first moves were not freely chosen by their colour.
    pub fn imposed_plies(&self) -> usize {
        let ruled = self.opening.as_ref().map(|opening| opening.placed_stones().max(FIRST_STONES));
        self.opening_plies.max(ruled.unwrap_or(0))
    }

    /// Whether the rules and the opening allow `step` now. A foul is allowed, and loses.
    pub fn check(&self, step: Step) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(IllegalMove::GameOver.into());
        }
        let in_opening = self.opening.is_some() && self.board.moves().len() < FIRST_STONES;
        match (step, self.turn().task) {
            (Step::Choose(choice), Task::Choose(open)) if open.contains(&choice) => Ok(()),
            (Step::Choose(_), _) => Err(Refusal::NoSuchChoice),
            (Step::Move(_), Task::Choose(_)) => Err(Refusal::MustChoose),
            (Step::Move(Cell::PASS), task) if in_opening || task != Task::Move => {
                Err(Refusal::Pass)
            }
            (Step::Move(cell), Task::Centre(centre)) if cell != centre => {
                Err(Refusal::NotCentre(centre))
            }
            (Step::Move(cell), Task::AwayFrom(centre)) if cell.distance(centre) < PRO_DISTANCE => {
                Err(Refusal::TooCentral)
            }
            (Step::Move(cell), _) => Ok(self.board.check(cell)?),
        }
    }

    /// The cells where the next stone may go: none while a choice is due. Fouls are among them.
    pub fn allowed_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.rules().cells().filter(|&cell| self.check(Step::Move(cell)).is_ok())
    }

    /// Takes a step that [`check`](Game::check) allows.
    pub fn take(&mut self, step: Step, time_ms: u32) -> Result<(), Refusal> {
        self.check(step)?;
        match step {
            Step::Move(cell) => self.play(cell, Some(time_ms))?,
            Step::Choose(choice) => {
                self.change_choices(|choices| choices.push((choice, time_ms)));
                self.pending_ms = 0;
            }
        }
        Ok(())
    }

    /// Takes back the latest move or choice, and any ending. The player who made it is then on
    /// [`turn`](Game::turn).
    pub fn take_back_step(&mut self) -> Option<Step> {
        let plies = self.board.moves().len();
        if self.opening.as_ref().and_then(Opening::last_choice_ply) == Some(plies) {
            self.take_back_to(plies);
            return self.change_choices(Vec::pop)?.map(|(choice, _)| Step::Choose(choice));
        }
        let cell = self.board.last_move()?;
        self.take_back_to(plies - 1);
        Some(Step::Move(cell))
    }

    /// For each choice of `player`, the moves before it and the milliseconds that it took.
    pub(super) fn choice_times(&self, player: Side) -> impl Iterator<Item = (usize, u32)> + '_ {
        self.opening.iter().flat_map(move |opening| {
            let choices = opening.choices.iter().zip([FIRST_STONES, ALL_STONES]);
            let own = choices.filter(move |&(_, ply)| opening.side_of(ply == ALL_STONES) == player);
            own.map(|(&(_, time_ms), ply)| (ply, time_ms))
        })
    }

    /// Forgets the choices that were made after more than `plies` moves.
    pub(super) fn drop_choices_after(&mut self, plies: usize) {
        let kept = [FIRST_STONES, ALL_STONES].into_iter().filter(|&at| at <= plies).count();
        self.change_choices(|choices| choices.truncate(kept));
    }

    /// Seats the players as the changed choices say.
    fn change_choices<T>(
        &mut self,
        change: impl FnOnce(&mut Vec<(Choice, u32)>) -> T,
    ) -> Option<T> {
        let was_swapped = self.is_swapped();
        let result = change(&mut self.opening.as_mut()?.choices);
        if self.is_swapped() != was_swapped {
            self.seat(self.players().swapped());
        }
        Some(result)
    }
}

#[cfg(test)]
mod tests;
