//! The properties of a node that are not stones: its comment, its marks, and all the rest.

use std::borrow::Cow;
use std::collections::BTreeMap;

use ai_api::Rules;
use inarow_game::{Mark, Notes};

use super::header::header_id;
use super::points::{Allowance, point, points, write_point};
use super::syntax::{Property, escape, unescape};
use crate::append;

/// The key, among a node's unknown properties, of the variations that cannot be played. No real
/// property has it, since their names are in capitals.
pub const UNPLAYABLE: &str = "variations";
const COMMENT: &str = "C";
const LABEL: &str = "LB";
const SHAPES: [(&str, Mark); 4] =
    [("CR", Mark::Circle), ("SQ", Mark::Square), ("TR", Mark::Triangle), ("MA", Mark::Cross)];

/// The values, still escaped, of a move's node and of the nodes without a move around it.
#[derive(Default)]
pub struct Gathered<'a>(BTreeMap<Cow<'a, str>, Vec<&'a str>>);

impl<'a> Gathered<'a> {
    pub fn add(&mut self, property: Property<'a>) {
        let values = property.values().map(|value| value.raw);
        self.0.entry(property.id).or_default().extend(values);
    }

    pub fn append(&mut self, other: Gathered<'a>) {
        for (id, values) in other.0 {
            self.0.entry(id).or_default().extend(values);
        }
    }

    /// Removes the properties that describe a whole game.
    pub fn take_game_info(&mut self) -> Gathered<'a> {
        Gathered(self.0.extract_if(.., |id, _| header_id(id).is_some()).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Removes a property, if it has one value and `parse` understands that.
    pub fn take<T>(&mut self, id: &str, parse: impl Fn(&str) -> Option<T>) -> Option<T> {
        let [raw] = self.0.get(id)?[..] else { return None };
        let parsed = parse(unescape(raw, false).trim())?;
        self.0.remove(id);
        Some(parsed)
    }

    pub fn into_notes(self, rules: Rules, allowance: &mut Allowance) -> Notes {
        let mut notes = Notes::default();
        for (id, values) in self.0 {
            let shape = SHAPES.iter().find(|(name, _)| id == *name);
            let mut unknown = Vec::new();
            for raw in values {
                let text = unescape(raw, false);
                if id == COMMENT {
                    append(&mut notes.comment, "\n\n", &text);
                } else if id == LABEL
                    && let Some((at, label)) = text.split_once(':')
                    && let Ok(cell) = point(rules, at)
                {
                    notes.marks.push((cell, Mark::Label(label.to_owned())));
                } else if let Some((_, shape)) = shape
                    && let Ok(cells) = points(rules, &text)
                    && allowance.spend(cells.len() - 1)
                {
                    notes.marks.extend(cells.map(|cell| (cell, shape.clone())));
                } else {
                    unknown.push(unescape(raw, true));
                }
            }
            if !unknown.is_empty() {
                unknown.shrink_to_fit();
                notes.unknown.push((id.into_owned(), unknown));
            }
        }
        notes.marks.shrink_to_fit();
        notes.unknown.shrink_to_fit();
        notes
    }
}

/// Spells the notes: each property once, as SGF demands, with its values in their brackets.
pub fn write(rules: Rules, notes: &Notes) -> BTreeMap<&str, String> {
    let mut properties = BTreeMap::<&str, String>::new();
    let mut add = |id, value: &str| properties.entry(id).or_default().extend(["[", value, "]"]);
    if !notes.comment.is_empty() {
        add(COMMENT, &escape(&notes.comment));
    }
    for (cell, mark) in &notes.marks {
        let at = write_point(rules, *cell);
        if let Mark::Label(text) = mark {
            add(LABEL, &format!("{at}:{}", escape(text).replace(':', r"\:")));
        } else if let Some((id, _)) = SHAPES.iter().find(|(_, shape)| shape == mark) {
            add(id, &at);
        }
    }
    for (id, values) in notes.unknown.iter().filter(|(id, _)| id != UNPLAYABLE) {
        for value in values {
            add(id, &escape(value).replace(r"\\:", r"\:"));
        }
    }
    properties
}
