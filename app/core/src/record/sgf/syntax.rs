//! SGF's trees, read without recursion and without being built.

use crate::record::error::quote;
use crate::record::{FileProblem, MAX_NESTING, RecordError};

/// One value of a property.
pub struct Property<'a> {
    name: &'a str,
    /// Still escaped.
    pub value: &'a str,
    pub line: usize,
}

impl Property<'_> {
    /// Old files spell `AB` as `AddBlack`, and typed ones as `ab`.
    pub fn is(&self, id: &str) -> bool {
        let capitals = self.name.bytes().filter(u8::is_ascii_uppercase);
        self.name.eq_ignore_ascii_case(id) || capitals.eq(id.bytes())
    }

    pub fn text(&self) -> String {
        let mut characters = self.value.chars();
        let unescaped = std::iter::from_fn(|| {
            loop {
                match characters.next()? {
                    '\\' => match characters.next()? {
                        '\n' => {}
                        escaped => return Some(escaped),
                    },
                    other => return Some(other),
                }
            }
        });
        unescaped.collect()
    }
}

#[derive(Clone)]
pub struct Scanner<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Scanner<'a> {
        Scanner { rest: text, line: 1 }
    }

    /// Passes over any text before the next game, and says whether there is one.
    pub fn find_game(&mut self) -> bool {
        start(self.rest).map(|start| self.advance(start)).is_some()
    }

    /// Reads the game that was found to its end, and gives `visit` the values of its main line.
    pub fn main_line(
        &mut self,
        mut visit: impl FnMut(Property<'a>) -> Result<(), RecordError>,
    ) -> Result<(), RecordError> {
        let first_line = self.line;
        // The main line takes the first branch each time, so it ends where any branch first does.
        let (mut depth, mut on_main_line, mut name) = (0, true, "");
        loop {
            self.advance(self.rest.len() - self.rest.trim_start().len());
            let line = self.line;
            match self.rest.as_bytes().first() {
                None => return Err(FileProblem::UnclosedGame.at(first_line)),
                Some(b'(') if depth == MAX_NESTING => return Err(FileProblem::TooDeep.at(line)),
                Some(b'(') => depth += 1,
                Some(b')') => (depth, on_main_line) = (depth - 1, false),
                Some(b';') => {}
                Some(b'[') if !name.is_empty() => {
                    let end = value_end(self.rest, name);
                    let end = end.ok_or_else(|| FileProblem::UnclosedValue.at(line))?;
                    let value = &self.advance(end + 1)[1..end];
                    if on_main_line {
                        visit(Property { name, value, line })?;
                    }
                    continue;
                }
                Some(_) => {
                    let Some(found) = property_name(self.rest) else {
                        let text = quote(self.rest.lines().next().unwrap_or_default());
                        return Err(FileProblem::NotSgf { text }.at(line));
                    };
                    name = self.advance(found.len());
                    continue;
                }
            }
            name = "";
            self.advance(1);
            if depth == 0 {
                return Ok(());
            }
        }
    }

    fn advance(&mut self, bytes: usize) -> &'a str {
        let (passed, rest) = self.rest.split_at(bytes);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        passed
    }
}

/// Where a game opens, as against a parenthesis in the text around it.
pub fn start(text: &str) -> Option<usize> {
    text.match_indices('(').map(|(offset, _)| offset).find(|&offset| {
        let inside = text[offset + 1..].trim_start();
        match inside.strip_prefix(';').map(str::trim_start) {
            Some(node) => node.starts_with([';', '(', ')']) || property_name(node).is_some(),
            None => {
                inside.starts_with("((((")
                    || property_name(inside).is_some_and(|name| name.len() == 2)
            }
        }
    })
}

/// The letters that `text` begins with, if a value follows them.
fn property_name(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    (!name.is_empty() && rest.trim_start().starts_with('[')).then_some(name)
}

/// Some programs do not escape `]` in comments, so there it closes only if SGF follows.
fn value_end(text: &str, name: &str) -> Option<usize> {
    let is_comment = ["C", "GC"].iter().any(|id| name.eq_ignore_ascii_case(id));
    let mut bytes = text.bytes().enumerate();
    loop {
        match bytes.next()? {
            (_, b'\\') => drop(bytes.next()),
            (end, b']') => {
                let after = text[end + 1..].trim_start();
                let goes_on = || {
                    after.is_empty()
                        || after.starts_with([';', '(', ')', '['])
                        || property_name(after).is_some()
                };
                if !is_comment || goes_on() {
                    return Some(end);
                }
            }
            _ => {}
        }
    }
}
