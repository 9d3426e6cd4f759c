//! Which lines of a move list make up which game.

use ai_api::{BySide, Rules};

use super::game::Written;
use super::header::{DATE, FIRST, Particulars, SECOND};
use super::line::{self, MAX_MOVES, SetUpLine, Token};
use super::stated_rules;
use crate::record::{Record, RecordError, add_game, label};

/// A game written down the page has a move or a pair of them on each line.
const MOST_ON_A_SHORT_LINE: usize = 2;

pub struct Reader {
    rules: Rules,
    /// Lines of bare numbers are then dates, scores and the like.
    cells_only: bool,
    names: BySide<Option<String>>,
    date: Option<String>,
    /// Of the next game only.
    particulars: Particulars,
    /// A `# game:` line has had no moves yet. Without any it is the empty board.
    announced: bool,
    /// The lines since the last header, while they could still be one game.
    lines: Vec<Written>,
    each_line_is_a_game: bool,
    games: Vec<Record>,
}

impl Reader {
    /// `rules` hold until the text states others.
    pub fn read(text: &str, rules: Rules, has_cells: bool) -> Result<Vec<Record>, RecordError> {
        let mut reader = Reader {
            rules,
            cells_only: has_cells && !rules.gravity(),
            names: BySide::default(),
            date: None,
            particulars: Particulars::default(),
            announced: false,
            lines: Vec::new(),
            each_line_is_a_game: false,
            games: Vec::new(),
        };
        for (number, line) in (1..).zip(text.lines()) {
            if let Some(stated) = stated_rules(line) {
                reader.announce(stated.map_err(|problem| problem.at(number))?)?;
            } else if let Some((key, value)) = line::header(line) {
                reader.note(key, value)?;
            } else if let Some(set_up) = line::set_up(line) {
                reader.add_set_up(number, set_up)?;
            } else {
                reader.add_line(number, &line::moves(line))?;
            }
        }
        reader.close_announced()?;
        Ok(reader.games)
    }

    fn announce(&mut self, rules: Rules) -> Result<(), RecordError> {
        self.close_announced()?;
        (self.rules, self.announced) = (rules, true);
        self.cells_only &= !rules.gravity();
        Ok(())
    }

    fn note(&mut self, key: &str, value: &str) -> Result<(), RecordError> {
        let Some(key) = [FIRST, SECOND, DATE].into_iter().find(|k| key.eq_ignore_ascii_case(k))
        else {
            // Anywhere else it could be about the game above or the one below.
            if self.lines.is_empty() && (self.announced || self.games.is_empty()) {
                self.particulars.note(key, value);
            }
            return Ok(());
        };
        self.close()?;
        match key {
            FIRST => self.names.first = label(value),
            SECOND => self.names.second = label(value),
            _ => self.date = label(value),
        }
        Ok(())
    }

    fn add_line(&mut self, number: usize, tokens: &[Token]) -> Result<(), RecordError> {
        let is_number = |token: &Token| matches!(token, Token::Digits(_) | Token::MoveNumber(_));
        if tokens.is_empty() || (self.cells_only && tokens.iter().all(is_number)) {
            return Ok(());
        }
        if let (Token::MoveNumber(written), Some(last)) = (tokens[0], self.lines.last_mut())
            && (written > 1 || (last.numbered && last.len() == 1))
        {
            return last.extend(self.rules, number, tokens);
        }
        self.each_line_is_a_game |= self.lines.iter().map(Written::len).sum::<usize>() >= MAX_MOVES;
        if self.each_line_is_a_game {
            self.add_each_line()?;
        }
        let mut written = Written::default();
        written.extend(self.rules, number, tokens)?;
        self.lines.push(written);
        Ok(())
    }

    fn add_set_up(&mut self, number: usize, line: SetUpLine) -> Result<(), RecordError> {
        self.each_line_is_a_game = true;
        self.add_each_line()?;
        let mut written = Written::from_set_up(self.rules, number, line.set_up)?;
        written.extend(self.rules, number, &line.moves)?;
        self.lines.push(written);
        Ok(())
    }

    fn close_announced(&mut self) -> Result<(), RecordError> {
        if self.announced && self.lines.is_empty() {
            self.lines.push(Written::default());
        }
        self.close()
    }

    /// Turns the lines since the last header into games.
    fn close(&mut self) -> Result<(), RecordError> {
        if self.lines.is_empty() {
            return Ok(());
        }
        if self.are_one_game() {
            self.lines = vec![Written::joined(&self.lines)];
        }
        self.add_each_line()?;
        (self.names, self.date) = (BySide::default(), None);
        (self.announced, self.each_line_is_a_game) = (false, false);
        Ok(())
    }

    /// A line is a game, unless all are short or together they make one finished game.
    fn are_one_game(&self) -> bool {
        let [_, later @ ..] = &self.lines[..] else { return false };
        if later.is_empty() || later.iter().any(|line| line.numbered) {
            return false;
        }
        let all_short = self.lines.iter().all(|line| line.len() <= MOST_ON_A_SHORT_LINE);
        match Written::joined(&self.lines).play(self.rules) {
            Ok(board) => all_short || board.outcome().is_some(),
            // Openings repeat their first moves. A slip further down belongs to one game.
            Err(_) => all_short && !later[0].clashes_with(&self.lines[0]),
        }
    }

    fn add_each_line(&mut self) -> Result<(), RecordError> {
        for written in self.lines.drain(..) {
            let mut game = Record::from(written.play(self.rules)?);
            (game.names, game.date) = (self.names.clone(), self.date.clone());
            std::mem::take(&mut self.particulars).describe(&mut game);
            add_game(&mut self.games, game)?;
        }
        Ok(())
    }
}
