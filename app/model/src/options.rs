//! A choice among named values.

#[derive(Debug)]
pub struct Options<T> {
    pub named: Vec<(T, String)>,
    pub chosen: Option<T>,
}
