use ai_api::Cell;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// What separates two texts that were written for one move.
const BLANK_LINE: &str = "\n\n";

/// What is said about a move, or at the root about the game.
#[derive(Clone, Debug, Default, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notes {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<(Cell, Mark)>,
    /// What a file said that has no meaning here: each SGF property's name and values.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unknown: Vec<(String, Vec<String>)>,
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.comment.is_empty() && self.marks.is_empty() && self.unknown.is_empty()
    }

    /// Puts `new` in the place of `old`. If someone else has changed `old` meanwhile, their text
    /// stays, and `new` follows it.
    pub(super) fn rewrite_comment(&mut self, old: &str, new: &str) {
        let (before, after) = self.around_paragraphs(old).unwrap_or((&self.comment, ""));
        self.comment = [before, new, after].iter().filter(|it| !it.is_empty()).join(BLANK_LINE);
    }

    /// What the comment has before and after `text`, if it has that as whole paragraphs.
    fn around_paragraphs(&self, text: &str) -> Option<(&str, &str)> {
        if text.is_empty() {
            return None;
        }
        self.comment.rmatch_indices(text).find_map(|(start, _)| {
            let before = match &self.comment[..start] {
                "" => "",
                before => before.strip_suffix(BLANK_LINE)?,
            };
            let after = match &self.comment[start + text.len()..] {
                "" => "",
                after => after.strip_prefix(BLANK_LINE)?,
            };
            Some((before, after))
        })
    }

    pub(super) fn replace_mark(&mut self, cell: Cell, old: Option<&Mark>, new: Option<&Mark>) {
        let is_replaced = |mark: &Mark| Some(mark) == old || Some(mark) == new;
        self.marks.retain(|(marked, mark)| *marked != cell || !is_replaced(mark));
        self.marks.extend(new.map(|mark| (cell, mark.clone())));
    }

    /// Whether these notes say all that `other` does.
    pub(super) fn holds(&self, other: &Notes) -> bool {
        let has_values = |(name, values): &(String, Vec<String>)| {
            values.iter().all(|value| self.unknown_values(name).contains(value))
        };
        self.comment.contains(&other.comment)
            && other.marks.iter().all(|mark| self.marks.contains(mark))
            && other.unknown.iter().all(has_values)
    }

    /// What these notes say and `known` does not. A property that both have stays as it is known.
    pub(super) fn beyond(&self, known: &Notes) -> Notes {
        let mut new = self.clone();
        if known.comment.contains(&self.comment) {
            new.comment.clear();
        }
        new.marks.retain(|mark| !known.marks.contains(mark));
        new.unknown.retain(|(name, _)| known.unknown_values(name).is_empty());
        new
    }

    /// Adds what `other` says and these notes do not.
    pub(super) fn join(&mut self, other: &Notes) {
        if self.is_empty() {
            self.clone_from(other);
            return;
        }
        if !self.comment.contains(&other.comment) {
            self.rewrite_comment("", &other.comment);
        }
        for (cell, mark) in &other.marks {
            self.replace_mark(*cell, None, Some(mark));
        }
        for (name, values) in &other.unknown {
            let Some((_, own)) = self.unknown.iter_mut().find(|(known, _)| known == name) else {
                self.unknown.push((name.clone(), values.clone()));
                continue;
            };
            for value in values {
                if !own.contains(value) {
                    own.push(value.clone());
                }
            }
        }
    }

    /// Removes what `other` says.
    pub(super) fn subtract(&mut self, other: &Notes) {
        self.rewrite_comment(&other.comment, "");
        self.marks.retain(|mark| !other.marks.contains(mark));
        self.unknown.retain(|property| !other.unknown.contains(property));
    }

    /// The values of one of the [unknown](Notes::unknown) properties.
    pub fn unknown_values(&self, name: &str) -> &[String] {
        let property = self.unknown.iter().find(|(known, _)| known == name);
        property.map_or(&[], |(_, values)| values)
    }
}

/// The order of marks and of properties means nothing.
impl PartialEq for Notes {
    fn eq(&self, other: &Notes) -> bool {
        fn same<T: Ord>(one: &[T], other: &[T]) -> bool {
            one.iter().sorted().eq(other.iter().sorted())
        }
        self.comment == other.comment
            && same(&self.marks, &other.marks)
            && same(&self.unknown, &other.unknown)
    }
}

/// A sign on a cell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Circle,
    Square,
    Triangle,
    Cross,
    Label(String),
}
