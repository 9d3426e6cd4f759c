//! Goes through a move list, and gives each line its meaning under one set of rules.

use ai_api::Rules;

use super::colours::{self, ByColour, Collected};
use super::fields::{Description, Field};
use super::games::Games;
use super::header::{self, DATE, FIRST, SECOND};
use super::line::{LEAST_LABELLED_COLUMNS, Line, Moves, has_moves};
use super::links;
use super::numbers::{self, EMPTY_BOARD, LastNumber, Pairs};
use super::survey::Survey;
use super::tokens::{Tokens, lines, without_comment};
use super::written::Written;
use crate::replay::same_size;
use crate::{Contents, FileError, Options, RecordError, Result, Warning, label, quote};

pub struct Reader<'a> {
    games: Games,
    options: Options,
    survey: &'a Survey,
    /// The text has a drawing of a board, whose labels would pass for columns.
    has_diagram: bool,
    description: Description,
    /// The rules that were named last are refused, and their moves go with them.
    skipping: bool,
    by_colour: ByColour,
    /// A line with a name or a date that no moves have followed yet.
    unused_field: Option<usize>,
    /// Whether every line of moves so far could end in a score. `None` before the first.
    may_be_scored: Option<bool>,
    /// What is wrong with the first link that holds no moves.
    useless_link: Option<RecordError>,
}

impl<'a> Reader<'a> {
    /// Creates a reader that uses `rules` until the text names others.
    pub fn new(
        rules: Rules,
        options: Options,
        survey: &'a Survey,
        has_diagram: bool,
        contents: Contents,
    ) -> Self {
        Reader {
            games: Games::new(rules, options, contents),
            options,
            survey,
            has_diagram,
            description: Description::default(),
            skipping: false,
            by_colour: ByColour::default(),
            unused_field: None,
            may_be_scored: None,
            useless_link: None,
        }
    }

    pub fn read(mut self, text: &str) -> Result<Contents> {
        for field in &self.survey.closing_fields {
            // A wrong field is refused later, when its line is reached.
            let _ = self.describe(field.clone());
        }
        for (number, line) in lines(text) {
            self.add(number, &line)?;
        }
        self.close_colours()?;
        let mut contents = self.games.finish()?;
        if let Some(line) = self.unused_field {
            contents.leave_out(line);
        }
        if self.may_be_scored == Some(true) {
            contents.warnings.insert(0, Warning::MayBeScored);
        }
        match self.useless_link {
            Some(error) if contents.count() == 0 => Err(error),
            _ => Ok(contents),
        }
    }

    /// Whether lines of bare numbers are dates, scores and the like, since the moves are elsewhere.
    fn numbers_are_prose(&self) -> bool {
        if self.games.assumed && self.survey.has_bare_cells() {
            return true;
        }
        self.has_diagram || (self.survey.has_cells() && !self.games.rules.gravity())
    }

    fn add(&mut self, number: usize, text: &str) -> Result {
        if let Some(stated) = header::stated_rules(text) {
            return self.announce(number, stated);
        }
        if self.skipping {
            return match Field::on(text) {
                Some(field @ Field::Rules(_)) => self.add_field(number, field),
                _ => Ok(()),
            };
        }
        if let Some((key, value)) = header::split(text) {
            return self.note(key, value);
        }
        if is_blank(without_comment(text)) || self.add_links(number, text)? {
            return Ok(());
        }
        if !self.options.scored {
            return self.add_text(number, text);
        }
        self.games.keep_lines_apart();
        match numbers::split_score(text) {
            Some((EMPTY_BOARD, _)) => self.games.add_game(Written::default()),
            Some((position, _)) => self.add_text(number, position),
            None if has_moves(text) => {
                self.games.add_game(Written::refused(number, FileError::NoScore))
            }
            None => self.add_text(number, text),
        }
    }

    fn announce(&mut self, number: usize, stated: Result<Rules, FileError>) -> Result {
        self.close_colours()?;
        self.games.close_announced()?;
        self.description = Description::default();
        self.skipping = stated.is_err();
        match stated {
            Ok(rules) => self.games.announce(rules),
            Err(error) => self.games.contents.add(Err(error.at(number)))?,
        }
        Ok(())
    }

    /// Takes a `# key: value` line.
    fn note(&mut self, key: &str, value: &str) -> Result {
        self.close_colours()?;
        let Some(key) = [FIRST, SECOND, DATE].into_iter().find(|it| key.eq_ignore_ascii_case(it))
        else {
            self.games.note(key, value);
            return Ok(());
        };
        self.games.close()?;
        match key {
            FIRST => self.games.heading.names.first = label(value),
            SECOND => self.games.heading.names.second = label(value),
            _ => self.games.heading.date = label(value),
        }
        Ok(())
    }

    fn add_field(&mut self, number: usize, field: Field) -> Result {
        self.close_colours()?;
        self.games.close()?;
        if matches!(field, Field::Name(..) | Field::Date(_)) {
            self.unused_field.get_or_insert(number);
        }
        self.skipping = false;
        if let Err(error) = self.describe(field) {
            self.skipping = true;
            self.games.contents.add(Err(error.at(number)))?;
        }
        Ok(())
    }

    fn describe(&mut self, field: Field) -> Result<(), FileError> {
        let heading = &mut self.games.heading;
        match field {
            Field::Name(colour, name) => {
                heading.names[colour] = name;
                heading.names_are_by_colour = true;
                return Ok(());
            }
            Field::Date(date) => {
                heading.date = date;
                return Ok(());
            }
            Field::Rules(name) => self.description.name = Some(name),
            Field::Size(usual) => self.description.size = Some(usual),
        }
        let has_cells = self.survey.has_cells() || self.survey.has_pairs || self.survey.has_offsets;
        let (rules, assumed) = self.description.rules(self.options.rules, has_cells)?;
        // Under `# game: renju`, a `Size: 15` adds nothing.
        let stated = self.games.rules;
        if assumed
            && !self.games.assumed
            && self.description.name.is_none()
            && same_size(stated, rules)
        {
            return Ok(());
        }
        self.games.rules = rules;
        self.games.assumed = assumed;
        Ok(())
    }

    /// Adds the games of a line's links to known sites, and says whether it had any such link.
    fn add_links(&mut self, number: usize, text: &str) -> Result<bool> {
        let mut found = false;
        for (site, moves) in links::on(text) {
            found = true;
            let Some(moves) = moves else {
                self.useless_link.get_or_insert(FileError::LinkWithoutMoves.at(number));
                self.games.contents.leave_out(number);
                continue;
            };
            self.close_colours()?;
            // The solver's site has one game. The others have several, and their links do not say.
            let is_named =
                !self.games.assumed && self.games.rules.gravity() == site.rules.gravity();
            let rules =
                if is_named && !site.rules.gravity() { self.games.rules } else { site.rules };
            let mut written = Written::of_tokens(rules, number, &Tokens::of(moves).list);
            if !is_named && !rules.gravity() {
                written.warning = Some(Warning::RulesAssumed(rules));
            }
            self.games.add_apart(rules, written)?;
        }
        Ok(found)
    }

    fn add_text(&mut self, number: usize, text: &str) -> Result {
        if let Some(pairs) = Pairs::on(text)
            && self.add_pairs(number, text, &pairs)?
        {
            return Ok(());
        }
        let line = match Line::parse(text) {
            Line::Moves(moves) if self.are_prose(&moves) => Line::Prose,
            Line::Unsure(it) if it.begins_with_digit && self.numbers_are_prose() => Line::Prose,
            line => line,
        };
        if !self.options.scored {
            self.look_for_score(number, text, &line)?;
        }
        match line {
            Line::SetUp(set_up, moves) => {
                self.close_colours()?;
                let mut written = Written::from_set_up(self.games.rules, number, set_up);
                written.extend(self.games.rules, number, &moves.tokens);
                self.games.add_game(written)?;
                self.unused_field = None;
            }
            Line::Field(field) => self.add_field(number, field)?,
            Line::Moves(moves) => self.add_moves(number, moves)?,
            Line::Ending(ending) => {
                self.close_colours()?;
                if !self.games.end(ending) {
                    self.games.contents.leave_out(number);
                }
            }
            Line::Unsure(unsure) => self.games.add_unsure(number, unsure.word, unsure.cell),
            Line::OpenRemark => return Err(FileError::OpenRemark.at(number)),
            Line::Prose => self.games.contents.leave_out(number),
        }
        Ok(())
    }

    fn are_prose(&self, moves: &Moves) -> bool {
        let are_numbers = !moves.has_cells() && !moves.tokens.iter().any(|it| it.is_damaged_cell());
        let are_vouched_for = moves.is_labelled && !self.survey.has_cells();
        are_numbers && !are_vouched_for && self.numbers_are_prose()
    }

    fn add_moves(&mut self, number: usize, moves: Moves) -> Result {
        self.unused_field = None;
        if moves.has_remark {
            self.games.contents.leave_out(number);
        }
        if moves.is_labelled && !self.options.join {
            self.close_colours()?;
            self.games.close()?;
        }
        if let Some(groups) = colours::groups_on(self.games.rules, number, &moves) {
            for group in groups {
                if self.by_colour.is_complete_before(&group) {
                    self.close_colours()?;
                }
                self.by_colour.add(group);
            }
            return Ok(());
        }
        self.close_colours()?;
        self.games.add_tokens(number, &moves.tokens)?;
        if let Some(ending) = moves.ending {
            self.games.end(ending);
        }
        Ok(())
    }

    fn close_colours(&mut self) -> Result {
        let lines = match self.by_colour.take() {
            Collected::Game(game) => return self.games.add_game(game),
            Collected::Lines(lines) => lines,
        };
        // `Red: 3` above `Yellow: 2` is more likely the score.
        let is_score =
            lines.len() < LEAST_LABELLED_COLUMNS && lines.iter().all(Written::has_columns);
        for line in lines {
            if is_score {
                self.games.contents.leave_out(line.first_line());
            } else {
                self.games.add_line(line)?;
            }
        }
        Ok(())
    }

    /// Adds a line of numbers if they are pairs and not columns, and says whether they were.
    fn add_pairs(&mut self, number: usize, text: &str, pairs: &Pairs) -> Result<bool> {
        let rules = self.games.rules;
        let from_zero = self.options.from_zero;
        let are_columns = || {
            let played =
                Written::of_tokens(rules, number, &Tokens::of(text).list).play(rules, false);
            played.is_ok_and(|board| board.stone_count() > 0)
        };
        if rules.gravity() && (!self.games.assumed || from_zero) {
            return Ok(false);
        }
        if self.survey.has_offsets && rules.gravity() {
            return Err(FileError::OffsetsWithoutBoard.at(number));
        }
        if from_zero {
            self.games.add_line(pairs.as_coordinates(rules, number))?;
        } else if self.survey.has_offsets {
            self.games.contents.warn(Warning::Offsets);
            self.games.keep_lines_apart();
            self.games.add_line(pairs.as_offsets(rules, number))?;
        } else if !self.numbers_are_prose() && pairs.are_coordinates() && !are_columns() {
            return Err(FileError::Pairs.at(number));
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Refuses the file at its first sure score, since the other scores would pass for moves.
    fn look_for_score(&mut self, number: usize, text: &str, line: &Line) -> Result {
        let is_moves = matches!(line, Line::Moves(_));
        match numbers::last_number(self.games.rules, text, self.options.from_zero) {
            LastNumber::Score(_) if !is_moves && self.numbers_are_prose() => {}
            LastNumber::Score(score) => {
                return Err(FileError::Scored { text: quote(score) }.at(number));
            }
            LastNumber::MovesOrScore if is_moves => {
                self.may_be_scored.get_or_insert(true);
            }
            LastNumber::Other if is_moves => self.may_be_scored = Some(false),
            _ => {}
        }
        Ok(())
    }
}

/// Whether a line is blank, or is a spreadsheet's empty row.
fn is_blank(line: &str) -> bool {
    line.chars().all(|c| c.is_whitespace() || ",;\"\0".contains(c))
}
