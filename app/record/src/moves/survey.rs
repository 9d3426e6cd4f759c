//! What a move list shows as a whole, before any of it is played.

use ai_api::{Cell, Rules, notation};

use super::fields::Field;
use super::games::MOST_ON_A_SHORT_LINE;
use super::line::{Line, cells_of};
use super::numbers::Pairs;
use super::tokens::{Tokens, lines};
use super::{header, links};
use crate::{FileError, MAX_GAMES, Options, Result, RulesHint};

#[derive(Default)]
pub struct Survey {
    /// The first line of moves that are cells.
    pub first_cells: Option<usize>,
    pub has_labelled_moves: bool,
    /// Some numbers can only be Gomocup's offsets.
    pub has_offsets: bool,
    /// With `--from-zero`, some numbers are `x,y` pairs.
    pub has_pairs: bool,
    /// Some rules that are named have more than nine columns.
    pub has_wide_board: bool,
    /// The fields about the rules, if they all come after the last move and so are about those
    /// above.
    pub closing_fields: Vec<Field>,
    /// The outermost cells above the first line that names rules, each with its line.
    bare_cells: Vec<(usize, Cell)>,
}

impl Survey {
    pub fn of(text: &str, options: Options) -> Survey {
        let mut survey = Survey::default();
        let mut no_columns = false;
        if let RulesHint::Given(rules) = options.rules {
            survey.note_rules(rules);
            no_columns = !rules.gravity();
        }
        let mut is_bare = true;
        let mut fields_may_close = true;
        let mut games = 0;
        for (number, text) in lines(text) {
            if let Some(stated) = header::stated_rules(&text) {
                if let Ok(rules) = stated {
                    survey.note_rules(rules);
                }
                is_bare = false;
                continue;
            }
            if text.trim_start().starts_with('#') || links::on(&text).next().is_some() {
                continue;
            }
            if let Some(pairs) = Pairs::on(&text) {
                survey.has_offsets |= pairs.show_offsets(no_columns);
                survey.has_pairs |= options.from_zero && pairs.are_coordinates();
            }
            let cells = match Line::parse(&text) {
                Line::Field(field @ (Field::Rules(_) | Field::Size(_))) => {
                    is_bare = false;
                    if fields_may_close {
                        survey.closing_fields.push(field);
                    }
                    continue;
                }
                Line::SetUp(set_up, moves) => {
                    let stones = Tokens::of(set_up).list;
                    Vec::from_iter(cells_of(&stones).chain(moves.cells()))
                }
                Line::Moves(moves) => {
                    survey.has_labelled_moves |= moves.is_labelled;
                    Vec::from_iter(moves.cells())
                }
                _ => continue,
            };
            if !is_bare {
                fields_may_close = false;
                survey.closing_fields.clear();
            }
            survey.note_cells(number, &cells, is_bare);
            // A text with too many games is refused anyway, and is not searched to its end.
            games += usize::from(cells.len() > MOST_ON_A_SHORT_LINE);
            if games > MAX_GAMES {
                break;
            }
        }
        survey.has_offsets &= survey.first_cells.is_none();
        survey
    }

    pub fn has_cells(&self) -> bool {
        self.first_cells.is_some()
    }

    /// Whether the moves that no rules are named for are cells.
    pub fn has_bare_cells(&self) -> bool {
        !self.bare_cells.is_empty()
    }

    /// The rules to try for the moves that the text names none for, the likeliest first.
    pub fn likely_rules(&self, options: Options) -> Result<Vec<Rules>> {
        let mut likely = match options.rules {
            RulesHint::Given(rules) => return Ok(vec![rules]),
            RulesHint::Preferred(rules) => vec![rules],
            RulesHint::None => Vec::new(),
        };
        if !self.closing_fields.is_empty() {
            // The closing fields take the place of whatever is tried.
            return Ok(vec![Rules::GOMOKU]);
        }
        if !self.has_bare_cells() {
            // Offsets are read on the current game's board, but no other is assumed for them.
            likely.retain(|rules| rules.gravity() != self.has_pairs || self.has_offsets);
            likely.push(if self.has_pairs { Rules::GOMOKU } else { Rules::FOUR_IN_A_ROW });
            likely.dedup();
            return Ok(likely);
        }
        if self.bare_cells.iter().any(|&(_, cell)| cell == Cell::PASS) {
            likely.push(Rules::RENJU);
        } else if self.outside(Rules::TIC_TAC_TOE).is_none() {
            likely.push(Rules::TIC_TAC_TOE);
        } else {
            likely.extend([Rules::FOUR_IN_A_ROW, Rules::GOMOKU, Rules::GOMOKU.with_exact(true)]);
        }
        likely.retain(|&rules| self.outside(rules).is_none());
        likely.dedup();
        match self.outside(Rules::RENJU) {
            Some((line, cell)) if likely.is_empty() => {
                Err(FileError::UnnamedBoard { cell }.at(line))
            }
            _ => Ok(likely),
        }
    }

    /// The first bare move that `rules` have no place for.
    fn outside(&self, rules: Rules) -> Option<(usize, Cell)> {
        let fits =
            |cell| if cell == Cell::PASS { rules.allows_passes() } else { rules.contains(cell) };
        self.bare_cells.iter().copied().find(|&(_, cell)| !fits(cell))
    }

    fn note_rules(&mut self, rules: Rules) {
        self.has_wide_board |= rules.gravity() && !notation::has_one_digit_moves(rules);
    }

    fn note_cells(&mut self, line: usize, cells: &[Cell], is_bare: bool) {
        if !cells.is_empty() {
            self.first_cells.get_or_insert(line);
        }
        if !is_bare {
            return;
        }
        // Only a cell that lies further out than those before it can change what board they fit.
        for &cell in cells {
            let covers = |&(_, known): &(usize, Cell)| {
                (known == Cell::PASS) == (cell == Cell::PASS)
                    && known.column >= cell.column
                    && known.row >= cell.row
            };
            if !self.bare_cells.iter().rev().any(covers) {
                self.bare_cells.push((line, cell));
            }
        }
    }
}
