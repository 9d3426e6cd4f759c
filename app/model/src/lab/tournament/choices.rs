//! What the tournament's form holds, and the tournament that it describes.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ai_api::{Budget, Rules};
use inarow_arena::Timing;
use inarow_arena::class::ClassError;
use inarow_arena::tournament::{Entries, Openings, OpeningsError, Plan, RunOptions};
use inarow_game::{EngineSpec, Seeds};

#[derive(Clone, Debug)]
pub struct Choices {
    pub rules: Rules,
    pub entrants: Vec<EngineSpec>,
    pub entrant_folder: Option<PathBuf>,
    pub entrant_zip: Option<PathBuf>,
    pub games_a_pair: u32,
    pub milliseconds: u32,

    pub concurrency: u32,
    pub openings: Option<PathBuf>,
    pub random_openings: bool,
    pub save_in: Option<PathBuf>,
    pub report_in: Option<PathBuf>,
}

impl Default for Choices {
    fn default() -> Choices {
        Choices {
            rules: Rules::TIC_TAC_TOE,
            entrants: Vec::new(),
            entrant_folder: None,
            entrant_zip: None,
            games_a_pair: 20,
            milliseconds: 100,

            concurrency: 1,
            openings: None,
            random_openings: false,
            save_in: None,
            report_in: None,
        }
    }
}

impl Choices {
    pub fn can_start(&self) -> bool {
        self.entrants.len() > 1 || self.entrant_folder.is_some() || self.entrant_zip.is_some()
    }

    pub fn entries(&self, report: Option<&Path>) -> Result<Entries, ClassError> {
        let mut entries = Entries::new(report, true);
        entries.engines.clone_from(&self.entrants);
        let strongest = EngineSpec::new("", None);
        for class in self.entrant_folder.iter().chain(&self.entrant_zip) {
            entries.add_class(class, &strongest)?;
        }
        Ok(entries)
    }

    pub fn plan(&self) -> Result<Plan, OpeningsError> {
        let rules = self.rules;
        let seed = Seeds::new(None).draw();
        let budget = Budget::of_time(Duration::from_millis(self.milliseconds.into()));

        Ok(Plan {
            rules,
            games_a_pair: self.games_a_pair,
            openings: match &self.openings {
                Some(path) => Openings::read(path, rules)?,
                None if self.random_openings => Openings::Random { rules, seed },
                None => Openings::None,
            },
            opening_rule: None,
            timing: Timing::from(budget).or_usual_reserve(),
            seed,
            learn: false,
            sprt: None,
            gauntlet: false,
        })
    }

    pub fn run_options(&self) -> RunOptions {
        RunOptions { concurrency: self.concurrency, save_in: self.save_in.clone() }
    }
}
