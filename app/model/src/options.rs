//! A choice among named values.

#[derive(Clone, Debug, PartialEq)]
pub struct Options<T> {
    pub named: Vec<(T, String)>,
    pub chosen: Option<T>,
}
