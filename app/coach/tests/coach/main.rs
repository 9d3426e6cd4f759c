//! The coach's words, oversights and puzzles, against plain references and the engines.

mod advice;
mod course;
mod oversights;
mod puzzles;
