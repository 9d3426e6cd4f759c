//! Gives a Gomocup engine an empty board, as the protocol's own referee does: one `START` for each
//! process, `RESTART` after that, and a new process for an engine that does not know `RESTART`.

use std::time::Duration;

use ai_api::{Budget, Rules};
use inarow_game::gomocup::{self, split_command};
use tr::tr;

use super::pipe::Pipe;
use super::{Brain, OPTIONAL_ANSWER_TIMEOUT, Readiness};
use crate::Fault;

/// The waits for an answer to `ABOUT` after a move, in milliseconds.
const PINGS_MS: [u64; 6] = [2, 8, 30, 100, 300, 1000];

fn size(rules: Rules) -> [u8; 2] {
    [rules.width(), rules.height()]
}

impl Brain {
    /// Ends the engine, and runs it again.
    pub(super) fn replace(&mut self) -> Result<(), Fault> {
        self.pipe.close();
        self.pipe = Pipe::open(&self.program)?;
        self.started_with = None;
        self.has_stones = false;
        self.has_just_moved = false;
        self.readiness = Readiness::None;
        Ok(())
    }

    /// Sends a new process its `START`, and says whether it accepts the size. `hear` is shown each
    /// line meanwhile.
    pub(super) fn start(
        &mut self,
        rules: Rules,
        hear: &mut dyn FnMut(&str),
    ) -> Result<bool, Fault> {
        let [width, height] = size(rules);
        let square = width == height;
        self.pipe.send(&if square {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        });
        let verdict = |line: &str| {
            hear(line);
            match split_command(line).0.as_str() {
                "OK" => Some(true),
                "ERROR" => Some(false),
                // Every engine knows START, so after that this is a late answer to something else.
                "UNKNOWN" if !square => Some(false),
                _ => None,
            }
        };
        let is_patient = square || self.answers_about;
        let timeout = if is_patient { self.start_time } else { OPTIONAL_ANSWER_TIMEOUT };
        let is_accepted = match self.pipe.wait(timeout, verdict) {
            Ok(Some(verdict)) => verdict,
            Ok(None) if square => return Err(Fault::Hung(self.start_time)),
            Err(crash @ Fault::Crashed(_)) => return Err(crash),
            Ok(None) | Err(_) => false,
        };
        self.accepted_sizes.insert(size(rules), is_accepted);
        if is_accepted {
            self.started_with = Some(size(rules));
        } else {
            // It may have quit after refusing, or answer late.
            self.replace()?;
        }
        Ok(is_accepted)
    }

    pub(super) fn accepts_size(&mut self, rules: Rules) -> Result<bool, Fault> {
        match self.accepted_sizes.get(&size(rules)) {
            Some(&is_accepted) => Ok(is_accepted),
            None => self.clear_board(rules),
        }
    }

    /// Whether the engine accepts the rule. `INFO` has no answer, but a refusal comes before the
    /// answer to the next command.
    pub(super) fn accepts_rule(&mut self, rules: Rules) -> Result<bool, Fault> {
        if !self.clear_board(rules)? {
            return Ok(false);
        }
        self.pipe.send(&format!("INFO rule {}", gomocup::rule_number(rules)));
        self.pipe.send(if self.answers_about { "ABOUT" } else { "RESTART" });
        let timeout = if self.answers_about { self.start_time } else { OPTIONAL_ANSWER_TIMEOUT };
        let verdict = self.pipe.wait(timeout, |line| match split_command(line).0.as_str() {
            "ERROR" => Some(false),
            "OK" | "UNKNOWN" => Some(true),
            _ => line.contains('=').then_some(true),
        });
        if verdict != Ok(Some(true)) {
            self.replace()?;
        }
        Ok(matches!(verdict, Ok(Some(true) | None)))
    }

    /// Begins a game, and waits until the engine has loaded what its rule needs.
    pub(super) fn prepare(&mut self, rules: Rules, budget: Budget) -> Result<(), Fault> {
        if !self.clear_board(rules)? {
            return Err(Fault::Failed(tr!("it refused the board")));
        }
        self.pipe.send(&format!("INFO rule {}", gomocup::rule_number(rules)));
        self.pipe.send(&format!("INFO max_memory {}", budget.memory));
        self.pipe.send(&format!("INFO thread_num {}", budget.threads));
        if self.speaks_yixin() {
            self.pipe.send("INFO show_detail 0");
        }
        if self.answers_about {
            self.ping(self.start_time)?;
        }
        Ok(())
    }

    /// Empties the engine's board, and says whether it accepts the size.
    fn clear_board(&mut self, rules: Rules) -> Result<bool, Fault> {
        self.readiness = Readiness::None;
        if self.started_with == Some(size(rules)) && (!self.has_stones || self.restart()) {
            return Ok(true);
        } else if self.started_with.is_some() {
            self.replace()?;
        }
        self.start(rules, &mut |_| {})
    }

    /// Sends `RESTART`, and says whether that cleared the board.
    fn restart(&mut self) -> bool {
        let timeout = match self.knows_restart {
            Some(false) => return false,
            Some(true) => self.start_time,
            None => OPTIONAL_ANSWER_TIMEOUT,
        };
        if self.await_attention().is_err() {
            return false;
        }
        self.pipe.send("RESTART");
        let verdict = self.pipe.wait(timeout, |line| match split_command(line).0.as_str() {
            "OK" => Some(true),
            "UNKNOWN" | "ERROR" => Some(false),
            _ => None,
        });
        let is_cleared = verdict == Ok(Some(true));
        self.knows_restart = Some(is_cleared);
        self.has_stones = !is_cleared;
        is_cleared
    }

    /// Whether the engine answers `ABOUT` in time, and so has dealt with all that it was sent.
    fn ping(&mut self, timeout: Duration) -> Result<bool, Fault> {
        self.pipe.send("ABOUT");
        Ok(self.pipe.wait(timeout, |line| line.contains('=').then_some(()))?.is_some())
    }

    /// Waits until the engine listens again. Rapfi drops what it is sent just after its move, and
    /// may have been stopped in that moment.
    pub(super) fn await_attention(&mut self) -> Result<(), Fault> {
        if !std::mem::take(&mut self.has_just_moved) || !self.answers_about {
            return Ok(());
        }
        for wait in PINGS_MS {
            if self.ping(Duration::from_millis(wait))? {
                return Ok(());
            }
        }
        self.answers_about = false;
        Ok(())
    }
}
