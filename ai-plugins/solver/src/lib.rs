//! An exact solver for four in a row, tic-tac-toe and other small boards, and the opponent that
//! plays with it. `docs/solver.md` explains the search, the book and the levels.
//!
//! ```
//! use ai_api::{Budget, Rules, notation};
//! use solver::Solver;
//!
//! let board = notation::parse(Rules::FOUR_IN_A_ROW, "4455")?;
//! let solution = Solver::default().solve(&board, Budget::default(), &|| false)?;
//! assert_eq!(solution.bounds.exact(), Some(18));
//! assert_eq!(solver::plies_to_end(&board, 18), 3);
//! # Ok::<(), ai_api::Error>(())
//! ```

#![deny(missing_docs)]

mod analysis;
mod batch;
mod book;
mod child;
mod decision;
mod error;
mod extensions;
mod fallible;
mod free;
mod goal;
mod gravity;
mod inquiry;
mod intuition;
mod perfect;
mod plugin;
mod score;
mod solver;
mod table;

pub use crate::analysis::{Analysis, MoveScore};
pub use crate::book::Book;
pub use crate::error::Error;
#[doc(hidden)]
pub use crate::gravity::Weights;
pub use crate::inquiry::supports;
pub use crate::perfect::BestMoves;
pub use crate::score::{Bounds, Score, plies_to_end};
pub use crate::solver::{ShouldStop, Solution, Solver};
