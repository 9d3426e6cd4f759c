//! What each line of a move list is: a header, a link, numbers, moves or prose.

use ai_api::{BySide, Rules, Side};

use super::games::Games;
use super::header::{DATE, FIRST, SECOND};
use super::line::{self, MAX_MOVES, Token};
use super::numbers::{self, EMPTY_BOARD, LastNumber, Pairs};
use super::written::Written;
use super::{colours, links, stated_rules};
use crate::record::error::quote;
use crate::record::{Contents, FileProblem, Options, RecordError, Warning, label};

/// What the text as a whole shows.
#[derive(Clone, Copy)]
pub struct Survey {
    pub has_cells: bool,
    pub has_offsets: bool,
}

pub struct Reader<'a> {
    games: Games,
    options: Options,
    has_offsets: bool,
    /// Lines of bare numbers are then dates, scores and the like.
    cells_only: bool,
    /// The last `# game:` line was refused, and its moves go with it.
    skipping: bool,
    /// Lines that wait for those of the other side, with their numbers.
    by_colour: BySide<Vec<(usize, &'a str)>>,
    /// Whether every line of moves so far could end in a score. `None` before the first.
    may_be_scored: Option<bool>,
    link_without_moves: Option<usize>,
}

impl<'a> Reader<'a> {
    /// `rules` hold until the text states others.
    pub fn read(
        text: &'a str,
        rules: Rules,
        options: Options,
        survey: Survey,
    ) -> Result<Contents, RecordError> {
        let mut reader = Reader {
            games: Games::new(rules, options),
            options,
            has_offsets: survey.has_offsets,
            cells_only: survey.has_cells && !rules.gravity(),
            skipping: false,
            by_colour: BySide::default(),
            may_be_scored: None,
            link_without_moves: None,
        };
        for (number, line) in (1..).zip(text.lines()) {
            reader.add(number, line)?;
        }
        reader.close_colours()?;
        let mut contents = reader.games.finish()?;
        if reader.may_be_scored == Some(true) {
            contents.warnings.insert(0, Warning::MayBeScored);
        }
        match reader.link_without_moves.filter(|_| contents.count() == 0) {
            Some(line) => Err(FileProblem::LinkWithoutMoves.at(line)),
            None => Ok(contents),
        }
    }

    fn add(&mut self, number: usize, line: &'a str) -> Result<(), RecordError> {
        if let Some(stated) = stated_rules(line) {
            self.announce(number, stated)
        } else if self.skipping {
            Ok(())
        } else if let Some((key, value)) = line::header(line) {
            self.note(key, value)
        } else if line.split('#').next().is_some_and(is_blank) || self.add_links(number, line)? {
            Ok(())
        } else if let Some((side, moves)) = colours::moves_of_one_side(line) {
            self.add_colour(number, line, side, line::count_moves(&moves))
        } else {
            self.close_colours()?;
            self.add_text(number, line)
        }
    }

    fn announce(
        &mut self,
        number: usize,
        stated: Result<Rules, FileProblem>,
    ) -> Result<(), RecordError> {
        self.close_colours()?;
        self.games.close_announced()?;
        self.skipping = stated.is_err();
        match stated {
            Ok(rules) => {
                self.games.announce(rules);
                self.cells_only &= !rules.gravity();
                Ok(())
            }
            Err(problem) => self.games.contents.add(Err(problem.at(number))),
        }
    }

    fn note(&mut self, key: &str, value: &str) -> Result<(), RecordError> {
        self.close_colours()?;
        let Some(key) = [FIRST, SECOND, DATE].into_iter().find(|k| key.eq_ignore_ascii_case(k))
        else {
            self.games.note(key, value);
            return Ok(());
        };
        self.games.close()?;
        match key {
            FIRST => self.games.names.first = label(value),
            SECOND => self.games.names.second = label(value),
            _ => self.games.date = label(value),
        }
        Ok(())
    }

    /// Says whether the line had a link with moves.
    fn add_links(&mut self, number: usize, line: &str) -> Result<bool, RecordError> {
        let mut found = false;
        for (site, moves) in links::on(line) {
            let Some(moves) = moves else {
                self.link_without_moves.get_or_insert(number);
                continue;
            };
            self.close_colours()?;
            // The solver's site has one game. The others have several, and their links do not say.
            let named = !self.games.assumed && !self.games.rules.gravity() && !site.rules.gravity();
            let rules = if named { self.games.rules } else { site.rules };
            let mut written = Written::of_tokens(rules, number, &line::tokens(moves));
            written.warning = (!named && !rules.gravity()).then_some(Warning::RulesAssumed(rules));
            self.games.add_apart(rules, written)?;
            found = true;
        }
        Ok(found)
    }

    fn add_colour(
        &mut self,
        number: usize,
        line: &'a str,
        side: Side,
        moves: usize,
    ) -> Result<(), RecordError> {
        // Single moves go on in turns. A longer line after both sides' begins the next game.
        let has_both = Side::BOTH.iter().all(|&side| !self.by_colour[side].is_empty());
        if (has_both && moves > 1) || self.by_colour[side].len() == MAX_MOVES {
            self.close_colours()?;
        }
        self.by_colour[side].push((number, line));
        Ok(())
    }

    fn close_colours(&mut self) -> Result<(), RecordError> {
        let lines = std::mem::take(&mut self.by_colour);
        if lines.first.is_empty() || lines.second.is_empty() {
            // With one side alone, its name is just a label.
            let mut lines = lines.first.into_iter().chain(lines.second);
            return lines.try_for_each(|(number, line)| self.add_text(number, line));
        }
        let sides = BySide::from_fn(|side| {
            let mut written = Written::default();
            for &(number, line) in &lines[side] {
                let moves = colours::moves_of_one_side(line).map(|(_, moves)| moves);
                written.extend(self.games.rules, number, &moves.unwrap_or_default());
            }
            written
        });
        self.games.add_game(Written::interleaved(sides))
    }

    fn add_text(&mut self, number: usize, line: &str) -> Result<(), RecordError> {
        if !self.options.scored {
            return self.add_position(number, line);
        }
        self.games.keep_lines_apart();
        match numbers::split_score(line) {
            Some((EMPTY_BOARD, _)) => self.games.add_game(Written::default()),
            Some((position, _)) => self.add_position(number, position),
            None if line::moves(line).is_empty() => self.add_position(number, line),
            None => self.games.add_game(Written::refused(number, FileProblem::NoScore)),
        }
    }

    fn add_position(&mut self, number: usize, line: &str) -> Result<(), RecordError> {
        let rules = self.games.rules;
        if let Some(line) = line::set_up(line) {
            let mut written = Written::from_set_up(rules, number, line.set_up);
            written.extend(rules, number, &line.moves);
            return self.games.add_game(written);
        }
        if let Some(pairs) = Pairs::on(line)
            && self.add_pairs(number, line, &pairs)?
        {
            return Ok(());
        }
        let (tokens, result) = (line::moves(line), line::result(line));
        let is_number = |token: &Token| matches!(token, Token::Digits(_) | Token::MoveNumber(_));
        let is_prose = tokens.is_empty() || (self.cells_only && tokens.iter().all(is_number));
        if !self.options.scored {
            self.look_for_score(number, line, is_prose)?;
        }
        if !is_prose {
            self.games.add_tokens(number, &tokens)?;
        }
        match (result, self.games.last_line()) {
            (Some((winner, alone)), Some(last)) if alone || !is_prose => last.result = Some(winner),
            _ if is_prose => self.games.contents.leave_out(number),
            _ => {}
        }
        if !is_prose && line::has_remark(line) {
            self.games.contents.leave_out(number);
        }
        Ok(())
    }

    /// Says whether the numbers were pairs, and not columns.
    fn add_pairs(&mut self, number: usize, line: &str, pairs: &Pairs) -> Result<bool, RecordError> {
        let (rules, from_zero) = (self.games.rules, self.options.from_zero);
        let plays = || Written::of_tokens(rules, number, &line::tokens(line)).play(rules, false);
        if rules.gravity() && (!self.games.assumed || from_zero) {
            return Ok(false);
        } else if self.has_offsets && rules.gravity() {
            return Err(FileProblem::OffsetsWithoutBoard.at(number));
        } else if from_zero {
            self.games.add_line(pairs.as_coordinates(rules, number))?;
        } else if self.has_offsets {
            self.games.contents.warn(Warning::Offsets);
            self.games.keep_lines_apart();
            self.games.add_line(pairs.as_offsets(rules, number))?;
        } else if !self.cells_only
            && pairs.are_coordinates()
            && !plays().is_ok_and(|board| board.stone_count() > 0)
        {
            return Err(FileProblem::Pairs.at(number));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// One sure score refuses the file, since its other scores would pass for moves.
    fn look_for_score(&mut self, at: usize, line: &str, is_prose: bool) -> Result<(), RecordError> {
        match numbers::last_number(self.games.rules, line, self.options.from_zero) {
            LastNumber::Score(_) if is_prose && self.cells_only => {}
            LastNumber::Score(score) => {
                return Err(FileProblem::Scored { text: quote(score) }.at(at));
            }
            LastNumber::MovesOrScore => _ = self.may_be_scored.get_or_insert(true),
            LastNumber::Other if is_prose => {}
            LastNumber::Other => self.may_be_scored = Some(false),
        }
        Ok(())
    }
}

/// A spreadsheet's empty row is blank too.
fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;\"".contains(c))
}
