//! Arguments that several commands share.

use std::time::Duration;

use ai_api::{Budget, Rules};
use clap::value_parser;
use inarow_game::{OpeningRule, Seeds};
use inarow_record::Options;

use super::{Error, Result};

pub const ENGINE_HELP: &str =
    "ID[:LEVEL][,NAME=VALUE...], such as alphabeta:hard, with an id or a path to a plugin";
pub const GAME_HELP: &str = "tictactoe, connect4, five, gomoku, standard, renju, caro, or WxHxK[,gravity][,exact][,renju][,caro]";

#[derive(clap::Args)]
pub struct Game {
    #[arg(long = "game", value_name = "GAME", help = GAME_HELP)]
    pub rules: Rules,
}

#[derive(clap::Args)]
pub struct AnyGame {
    #[arg(long = "game", value_name = "GAME", help = format!("Only this game: {GAME_HELP}"))]
    pub rules: Option<Rules>,
}

/// Other programs' ways to write a position.
#[derive(Clone, clap::Args)]
pub struct Spelling {
    /// Each position is followed by a score, which is passed over
    #[arg(long)]
    scored: bool,
    /// Columns count from 0, and so do x,y pairs, from the top left
    #[arg(long)]
    from_zero: bool,
}

impl Spelling {
    pub fn options(&self) -> Options {
        Options { scored: self.scored, from_zero: self.from_zero, ..Options::default() }
    }
}

/// The limits of a search.
#[derive(clap::Args)]
pub struct Thinking {
    /// Makes the run repeatable, unless a clock cuts a search short
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Milliseconds for each move; by default 1000
    #[arg(long, value_name = "MS")]
    pub time: Option<u32>,
    /// Positions that each search may visit, so that a run is the same on any machine; a plugin
    /// that cannot count them keeps its time
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// Threads that an engine may search on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=1024))]
    pub threads: u32,
}

impl Thinking {
    pub fn budget(&self) -> Budget {
        self.budget_by_default(1000)
    }

    /// The budget for a move. Nodes without a time lift the usual limit on time.
    pub fn budget_by_default(&self, usual_ms: u32) -> Budget {
        let mut budget = self.budget_or(usual_ms);
        if let (None, Some(nodes)) = (self.time, self.nodes) {
            budget.time = Budget::of_nodes(nodes).time;
        }
        budget
    }

    /// The budget, whose time is `usual_ms` unless one was given.
    pub fn budget_or(&self, usual_ms: u32) -> Budget {
        let mut budget =
            Budget::of_time(Duration::from_millis(self.time.unwrap_or(usual_ms).into()));
        budget.nodes = self.nodes;
        budget.threads = self.threads;
        budget
    }

    pub fn seeds(&self) -> Seeds {
        Seeds::new(self.seed)
    }
}

pub fn check_opening(rule: Option<OpeningRule>, rules: Rules) -> Result {
    let Some(rule) = rule.filter(|rule| !rule.fits(rules)) else { return Ok(()) };
    let game = if rule.is_for_renju() {
        "renju"
    } else {
        "five in a row without gravity, on 7×7 or more"
    };
    Err(Error::bad_input(format!("{rule} is for {game}")))
}
