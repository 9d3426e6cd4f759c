//! Results go to standard output; warnings and progress go to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use serde::Serialize;

use super::{Error, Result};

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints one result, in whichever form was asked for, and flushes it.
    pub fn print(self, text: impl Display, json: impl Serialize) -> Result {
        let mut out = io::stdout().lock();
        if self.json {
            writeln!(out, "{}", serde_json::to_string(&json).map_err(Error::other)?)?;
        } else {
            writeln!(out, "{text}")?;
        }
        Ok(out.flush()?)
    }
}

/// Refuses to print a file of this kind as JSON or on a terminal. `example` is a name for the file.
pub fn require_redirection(output: Output, kind: &str, example: &str) -> Result {
    if output.json {
        Err(Error::bad_input(format!("{kind} is not text, so --json cannot hold it")))
    } else if io::stdout().is_terminal() {
        Err(Error::bad_input(format!("{kind} is not printed on a terminal: add > {example}")))
    } else {
        Ok(())
    }
}

pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// A name or a number as JSON spells it, without quotes.
pub fn word(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap_or_default().trim_matches('"').to_owned()
}

/// `text` as one word for a shell.
pub fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "/._-:,=".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// A bar that is shown only on a terminal. `count` is the template for the number of games.
pub fn progress_bar(length: u64, count: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{bar:30}} {count}, {{eta}} left  {{msg}}"));
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Lines up `rows` in columns under `header`.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let header = header.iter().map(|&title| title.to_owned()).collect();
    align(&std::iter::once(header).chain(rows).collect::<Vec<_>>())
}

pub fn align(rows: &[Vec<String>]) -> String {
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let mut cells = row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}"));
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).join("\n")
}
