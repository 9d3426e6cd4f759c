//! The coach's words, oversights and puzzles, against plain references and the engines.

mod advice;
mod oversights;
mod puzzles;
