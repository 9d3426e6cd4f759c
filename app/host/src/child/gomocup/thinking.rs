//! Waits for a Gomocup engine's search, and stops it if the application asks.

use std::time::Duration;

use inarow_game::gomocup::{numbers, points, split_command};

use super::{Brain, Reply};
use crate::limits::{GRACE, POLL_INTERVAL};
use crate::protocol::is_cancelled;
use crate::text::plain_line;
use crate::{Fault, Leeway, Stopwatch};

/// The protocol's `time_left` in a game without a clock.
const NO_LIMIT_MS: u128 = i32::MAX as u128;

impl Brain {
    /// Starts a search, and shows `hear` each line up to the reply. An `ERROR` line is the fault
    /// only if no reply follows it.
    pub(super) fn think(
        &mut self,
        command: &str,
        time: Duration,
        leeway: Leeway,
        hear: &mut dyn FnMut(&str),
    ) -> Result<Reply, Fault> {
        self.await_attention()?;
        // Only the reply to this command can be more than one point.
        let is_swap2 = command.starts_with("SWAP2BOARD");
        let millis = |time: Duration| time.as_millis().min(NO_LIMIT_MS);
        if !std::mem::replace(&mut self.has_stones, true) {
            let whole = leeway.clock.map_or(0, |clock| millis(clock.whole));
            self.pipe.send(&format!("INFO timeout_match {whole}"));
        }
        let left = leeway.clock.map_or(NO_LIMIT_MS, |clock| millis(clock.left));
        let turn = millis(time);
        self.pipe.send(&format!("INFO timeout_turn {turn}\nINFO time_left {left}\n{command}"));

        let stopwatch = Stopwatch::start();
        let mut can_stop = self.speaks_yixin();
        let mut complaint = None;
        while stopwatch.elapsed() < time + leeway.patience {
            // A search that takes the limit lightly is stopped too.
            if can_stop && (is_cancelled(&self.socket) || stopwatch.elapsed() > time + GRACE / 2) {
                self.pipe.send("YXSTOP");
                can_stop = false;
            }
            let line = match self.pipe.wait(POLL_INTERVAL, |line| Some(line.to_owned())) {
                Ok(Some(line)) => line,
                // The application is about to give up, and would not hear of the complaint.
                Ok(None)
                    if complaint.is_some()
                        && !self.speaks_yixin()
                        && is_cancelled(&self.socket) =>
                {
                    break;
                }
                Ok(None) => continue,
                Err(fault @ Fault::Exited(_)) => return Err(complaint.unwrap_or(fault)),
                Err(fault) => return Err(fault),
            };
            hear(&line);
            let (word, rest) = split_command(&line);
            let fault_in_line = || Fault::Failed(plain_line(rest));
            let reply = match word.as_str() {
                "ERROR" => {
                    complaint = Some(fault_in_line());
                    continue;
                }
                "SUGGEST" => {
                    if let Some([x, y]) = numbers(rest) {
                        self.pipe.send(&format!("PLAY {x},{y}"));
                    }
                    continue;
                }
                "UNKNOWN" if is_swap2 => return Err(fault_in_line()),
                "SWAP" if is_swap2 => Some(Reply::Swap),
                _ => points(&line).filter(|it| is_swap2 || it.len() == 1).map(Reply::Points),
            };
            if let Some(reply) = reply {
                self.has_just_moved = true;
                return Ok(reply);
            }
        }
        Err(complaint.unwrap_or(Fault::Hung(time + leeway.patience)))
    }
}
