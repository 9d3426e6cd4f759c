use ai_api::Cell;
use serde::{Deserialize, Serialize};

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

/// The order of marks and of properties means nothing.
impl PartialEq for Notes {
    fn eq(&self, other: &Notes) -> bool {
        fn same<T: Ord>(one: &[T], other: &[T]) -> bool {
            let sorted = |items| {
                let mut items = Vec::<&T>::from_iter(items);
                items.sort();
                items
            };
            one.len() == other.len() && sorted(one) == sorted(other)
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
