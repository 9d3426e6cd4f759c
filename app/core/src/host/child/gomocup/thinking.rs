//! Waits for a Gomocup engine's search, and stops it if the application asks.

use std::time::{Duration, Instant};

use ai_api::{Cell, Rules};
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Brain;
use crate::gomocup::{self, numbers, points, split_command};
use crate::host::Fault;
use crate::host::engine::GRACE;
use crate::host::info::plain_line;

/// How often the wait looks whether the application has cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

pub enum Reply {
    Points(Vec<[i32; 2]>),
    Swap,
}

impl Reply {
    pub fn into_move(self, rules: Rules) -> Result<Cell, Fault> {
        match self {
            Reply::Points(points) if points.len() == 1 => cell(rules, points[0]),
            _ => Err(Fault::misfit()),
        }
    }
}

pub fn cell(rules: Rules, [x, y]: [i32; 2]) -> Result<Cell, Fault> {
    gomocup::cell(rules, [x, y])
        .ok_or_else(|| Fault::IllegalMove(format!("{x},{y} is off the board")))
}

impl Brain {
    /// Sends a command that starts a search of `time`, and shows `hear` each line up to the reply.
    /// An `ERROR` line is the fault only if no reply follows it. Only to SWAP2BOARD, which
    /// `is_swap2`, can the reply be more than one point.
    pub(super) fn think(
        &mut self,
        command: &str,
        time: Duration,
        is_swap2: bool,
        hear: &mut dyn FnMut(&str),
    ) -> Result<Reply, Fault> {
        let (millis, left) = (time.as_millis(), i32::MAX);
        self.pipe.send(&format!("INFO timeout_turn {millis}\nINFO time_left {left}\n{command}"));
        let (asked, mut can_stop, mut complaint) = (Instant::now(), self.speaks_yixin(), None);
        while asked.elapsed() < time + self.grace {
            // A search that takes the limit lightly is stopped too.
            if can_stop && (self.is_cancelled() || asked.elapsed() > time + GRACE / 2) {
                self.pipe.send("YXSTOP");
                can_stop = false;
            }
            let line = match self.pipe.wait(POLL_INTERVAL, |line| Some(line.to_owned())) {
                Ok(Some(line)) => line,
                Ok(None) => continue,
                Err(fault @ Fault::Exited(_)) => return Err(complaint.unwrap_or(fault)),
                Err(fault) => return Err(fault),
            };
            hear(&line);
            let (word, rest) = split_command(&line);
            let failure = || Fault::Failed(plain_line(rest.as_bytes()));
            let reply = match word.as_str() {
                "ERROR" => {
                    complaint = Some(failure());
                    continue;
                }
                "SUGGEST" => {
                    numbers(rest)
                        .iter()
                        .for_each(|[x, y]| self.pipe.send(&format!("PLAY {x},{y}")));
                    continue;
                }
                "UNKNOWN" if is_swap2 => return Err(failure()),
                "SWAP" if is_swap2 => Some(Reply::Swap),
                _ => points(&line).filter(|it| is_swap2 || it.len() == 1).map(Reply::Points),
            };
            if let Some(reply) = reply {
                self.moved_at = Some(Instant::now());
                return Ok(reply);
            }
        }
        Err(complaint.unwrap_or(Fault::Hung(time + self.grace)))
    }

    /// Anything that the application sends during a call means "stop".
    fn is_cancelled(&self) -> bool {
        poll(&mut [PollFd::new(&self.socket, PollFlags::IN)], Some(&Timespec::default())) == Ok(1)
    }
}
