//! The properties of a node that are not stones: its comment, its marks, and all the rest.

use std::borrow::Cow;
use std::collections::BTreeMap;

use ai_api::{Cell, Rules};

use super::points::{Allowance, point, points, write_point};
use super::syntax::{Property, escape, unescape};
use inarow_game::{Mark, Notes};

/// Among a node's unknown properties, the text of the variations from it that cannot be played.
/// No property has this name, as theirs are in capitals.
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
        for (id, mut values) in self.0 {
            if id == COMMENT {
                for text in values.drain(..).map(|raw| unescape(raw, false)) {
                    let separate = !notes.comment.is_empty() && !text.is_empty();
                    notes.comment.extend([if separate { "\n\n" } else { "" }, &text]);
                }
            } else if id == LABEL {
                values.retain(|raw| label(rules, raw).map(|mark| notes.marks.push(mark)).is_none());
            } else if let Some((_, shape)) = SHAPES.iter().find(|(name, _)| id == *name) {
                values.retain(|raw| {
                    let cells = points(rules, &unescape(raw, false)).ok();
                    let cells = cells.filter(|cells| allowance.spend(cells.len() - 1));
                    let marks = cells.map(|cells| cells.map(|cell| (cell, shape.clone())));
                    marks.map(|marks| notes.marks.extend(marks)).is_none()
                });
            }
            if !values.is_empty() {
                let values = values.iter().map(|raw| unescape(raw, true)).collect();
                notes.unknown.push((id.into_owned(), values));
            }
        }
        notes.marks.shrink_to_fit();
        notes.unknown.shrink_to_fit();
        notes
    }
}

fn label(rules: Rules, raw: &str) -> Option<(Cell, Mark)> {
    let text = unescape(raw, false);
    let (at, label) = text.split_once(':')?;
    Some((point(rules, at).ok()?, Mark::Label(label.to_owned())))
}

/// Each property once, as SGF demands, with its values in their brackets.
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
        values.iter().for_each(|value| add(id, &escape(value).replace(r"\\:", r"\:")));
    }
    properties
}
