//! Which lines of a move list make up which game.

use ai_api::{BySide, Rules};

use super::header::HeaderFields;
use super::line::{MAX_MOVES, Token};
use super::written::Written;
use crate::game::Ending;
use crate::record::{Contents, FileProblem, Options, Record, RecordError, RulesHint, Warning};

/// A game written down the page has a move or a pair of them on each line.
const MOST_ON_A_SHORT_LINE: usize = 2;

pub struct Games {
    pub rules: Rules,
    /// Neither the text nor the user has named the rules.
    pub assumed: bool,
    options: Options,
    pub names: BySide<Option<String>>,
    pub date: Option<String>,
    /// Of the next game only.
    header_fields: HeaderFields,
    /// A `# game:` line has had no moves yet. Without any it is the empty board.
    announced: bool,
    /// The lines since the last header, while they could still be one game.
    lines: Vec<Written>,
    each_line_is_a_game: bool,
    /// Where a column 0 is first played, and whether the last column ever is.
    column_zero: Option<usize>,
    has_last_column: bool,
    pub contents: Contents,
}

impl Games {
    pub fn new(rules: Rules, options: Options) -> Games {
        Games {
            rules,
            assumed: !matches!(options.rules, RulesHint::Given(_)),
            options,
            names: BySide::default(),
            date: None,
            header_fields: HeaderFields::default(),
            announced: false,
            lines: Vec::new(),
            each_line_is_a_game: false,
            column_zero: None,
            has_last_column: false,
            contents: Contents::default(),
        }
    }

    pub fn announce(&mut self, rules: Rules) {
        (self.rules, self.assumed, self.announced) = (rules, false, true);
    }

    pub fn note(&mut self, key: &str, value: &str) {
        // Anywhere else it could be about the game above or the one below.
        if self.lines.is_empty() && (self.announced || self.contents.count() == 0) {
            self.header_fields.note(key, value);
        }
    }

    pub fn last_line(&mut self) -> Option<&mut Written> {
        self.lines.last_mut()
    }

    pub fn add_tokens(&mut self, number: usize, tokens: &[Token]) -> Result<(), RecordError> {
        if let (Some(&Token::MoveNumber(written)), Some(last)) =
            (tokens.first(), self.lines.last_mut())
            && (written > 1 || self.options.join || (last.numbered && last.len() == 1))
        {
            last.extend(self.rules, number, tokens);
            return Ok(());
        }
        self.add_line(Written::of_tokens(self.rules, number, tokens))
    }

    /// A line that may go on from those before it.
    pub fn add_line(&mut self, written: Written) -> Result<(), RecordError> {
        if let Some(last) = self.lines.last_mut().filter(|_| self.options.join) {
            last.append(&written);
            return Ok(());
        }
        self.each_line_is_a_game |= self.lines.iter().map(Written::len).sum::<usize>() >= MAX_MOVES;
        if self.each_line_is_a_game {
            self.add_each_line()?;
        }
        self.lines.push(written);
        Ok(())
    }

    /// Says that no line goes on from another, unless the user has said that they do.
    pub fn keep_lines_apart(&mut self) {
        self.each_line_is_a_game = true;
    }

    /// A line that begins a game, whatever came before it.
    pub fn add_game(&mut self, written: Written) -> Result<(), RecordError> {
        self.each_line_is_a_game = true;
        self.add_each_line()?;
        self.lines.push(written);
        Ok(())
    }

    /// A game with rules of its own.
    pub fn add_apart(&mut self, rules: Rules, written: Written) -> Result<(), RecordError> {
        self.close()?;
        self.announced = false;
        let board = written.play(rules, false);
        self.contents.add(board.map(|board| Record::new(board, written.warning)))
    }

    pub fn close_announced(&mut self) -> Result<(), RecordError> {
        if self.announced && self.lines.is_empty() {
            self.lines.push(Written::default());
        }
        self.close()
    }

    /// Turns the lines since the last header into games.
    pub fn close(&mut self) -> Result<(), RecordError> {
        if self.lines.is_empty() {
            return Ok(());
        }
        self.join_if_one_game();
        self.add_each_line()?;
        (self.names, self.date) = (BySide::default(), None);
        (self.announced, self.each_line_is_a_game) = (false, false);
        Ok(())
    }

    /// Counted from 0, the lines without a 0 would be other games, so none can be trusted.
    pub fn finish(mut self) -> Result<Contents, RecordError> {
        self.close_announced()?;
        match self.column_zero.filter(|_| !self.has_last_column) {
            Some(line) => Err(FileProblem::ColumnZero.at(line)),
            None => Ok(self.contents),
        }
    }

    /// A line is a game, unless all are short or together they make one finished game.
    fn join_if_one_game(&mut self) {
        let [first, later @ ..] = &self.lines[..] else { return };
        let has_ended = self.lines[..later.len()].iter().any(|line| line.result.is_some());
        if later.is_empty() || has_ended || later.iter().any(|line| line.numbered) {
            return;
        }
        let (mut joined, first_line) = (Written::joined(&self.lines), first.first_line());
        let longest = self.lines.iter().map(Written::len).max().unwrap_or(0);
        let all_short = longest <= MOST_ON_A_SHORT_LINE;
        match joined.play(self.rules, self.options.from_zero) {
            Ok(board) if all_short || board.outcome().is_some() => {}
            Ok(_) => return self.contents.warn(Warning::MayBeOneGame { first_line }),
            // Openings repeat their first moves. A slip further down belongs to one game.
            Err(_) if all_short && !later[0].clashes_with(first) => {}
            Err(_) => return,
        }
        joined.warning = (longest > 1).then_some(Warning::LinesJoined { first_line });
        self.lines = vec![joined];
    }

    fn add_each_line(&mut self) -> Result<(), RecordError> {
        for written in self.lines.drain(..) {
            if self.rules.gravity() && !self.options.from_zero {
                self.column_zero = self.column_zero.or(written.line_of(0));
                self.has_last_column |= written.line_of(self.rules.width().into()).is_some();
            }
            let header_fields = std::mem::take(&mut self.header_fields);
            let read = written.play(self.rules, self.options.from_zero).map(|board| {
                let mut record = Record::new(board, written.warning);
                if self.assumed {
                    record.warn(Warning::RulesAssumed(self.rules));
                }
                (record.game.names, record.game.date) = (self.names.clone(), self.date.clone());
                if let Some(winner) = written.result {
                    record.end(Ending { winner, reason: None, remark: None });
                }
                header_fields.describe(&mut record);
                record
            });
            self.contents.add(read)?;
        }
        Ok(())
    }
}
