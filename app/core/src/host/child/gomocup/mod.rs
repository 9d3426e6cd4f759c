//! Makes a Gomocup engine look like a plugin.

mod greeting;
mod pipe;
mod thinking;

use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, Cell, Evaluation, MoveValue, Rules, Side, Value};
use pipe::Pipe;
use thinking::Reply;
use tr::tr;

use crate::game::boards::is_five_in_a_row;
use crate::game::{Choice, Step};
use crate::gomocup::{self, coordinates, split_command, yixin};
use crate::host::engine::GRACE;
use crate::host::process::NO_TIMEOUT;
use crate::host::protocol::{self, Answer, ChildSettings, Plugin, Position, Question};
use crate::host::{Abilities, Fault, PluginInfo};

/// Some engines never answer ABOUT, or a command that they do not know.
const OPTIONAL_ANSWER_TIMEOUT: Duration = Duration::from_millis(700);
/// How long after its move an engine may still be deaf.
const SETTLING: Duration = Duration::from_millis(200);
const BETWEEN_PINGS: Duration = Duration::from_millis(20);
/// How many of the best moves an analysis asks for.
const LINES: usize = 3;

pub struct Brain {
    program: PathBuf,
    pipe: Pipe,
    /// To the application.
    socket: UnixStream,
    start_time: Duration,
    /// How long past its time a search is waited for.
    grace: Duration,
    info: PluginInfo,
    /// The game as the engine has it, ending with its own move.
    known: Option<Position>,
    /// The rules of a game that it has begun, and has had no move of.
    ready_for: Option<Rules>,
    /// The rules that it is set to analyse under.
    analysing: Option<Rules>,
    answers_about: bool,
    may_know_swap2: bool,
    moved_at: Option<Instant>,
}

impl Brain {
    pub fn open(
        program: &Path,
        socket: UnixStream,
        settings: &ChildSettings,
    ) -> Result<Brain, Fault> {
        let mut brain = Brain {
            program: program.to_owned(),
            pipe: Pipe::open(program)?,
            socket,
            start_time: settings.start_time,
            grace: if settings.debug { NO_TIMEOUT } else { GRACE },
            ready_for: None,
            info: PluginInfo::default(),
            known: None,
            analysing: None,
            answers_about: false,
            may_know_swap2: true,
            moved_at: None,
        };
        brain.greet()?;
        Ok(brain)
    }

    fn speaks_yixin(&self) -> bool {
        self.info.abilities.contains(Abilities::ANALYZE)
    }

    /// It may have quit after refusing something, or answer late, so a new one takes its place.
    fn replace(&mut self) -> Result<(), Fault> {
        (self.known, self.ready_for, self.analysing) = (None, None, None);
        self.pipe = Pipe::open(&self.program)?;
        Ok(())
    }

    /// Clears the engine's board. Says whether it accepts the size, and all that came before.
    /// `hear` is shown each line meanwhile.
    fn start(&mut self, rules: Rules, hear: &mut dyn FnMut(&str)) -> Result<bool, Fault> {
        (self.known, self.ready_for, self.analysing) = (None, None, None);
        let (width, height) = (rules.width(), rules.height());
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
        match self
            .pipe
            .wait(if is_patient { self.start_time } else { OPTIONAL_ANSWER_TIMEOUT }, verdict)
        {
            Ok(Some(true)) => Ok(true),
            Ok(None) if square => Err(Fault::Hung(self.start_time)),
            Err(crash @ Fault::Crashed(_)) => Err(crash),
            _ => self.replace().map(|()| false),
        }
    }

    /// Begins a game, and waits until the engine has loaded what its rule needs.
    fn prepare(&mut self, rules: Rules, budget: Budget) -> Result<(), Fault> {
        if !self.start(rules, &mut |_| {})? {
            return Err(Fault::Failed(tr!("it refused the board")));
        }
        let (rule, Budget { memory, threads, .. }) = (gomocup::rule_number(rules), budget);
        self.pipe.send(&format!(
            "INFO rule {rule}\nINFO max_memory {memory}\nINFO thread_num {threads}\nINFO timeout_match 0"
        ));
        if self.speaks_yixin() {
            self.pipe.send("INFO show_detail 0");
        }
        if self.answers_about {
            self.ping(self.start_time)?;
        }
        Ok(())
    }

    /// Whether it answers in time, and so has dealt with all that it was sent.
    fn ping(&mut self, timeout: Duration) -> Result<bool, Fault> {
        self.pipe.send("ABOUT");
        Ok(self.pipe.wait(timeout, |line| line.contains('=').then_some(()))?.is_some())
    }

    /// Rapfi prints its move a moment before it listens again, and drops the words that a quick
    /// opponent's reply brings in between. An answer to ABOUT shows that the moment has passed.
    fn await_attention(&mut self) -> Result<(), Fault> {
        let is_recent = |moved: Instant| moved.elapsed() < SETTLING;
        while self.answers_about
            && self.moved_at.is_some_and(is_recent)
            && !self.ping(BETWEEN_PINGS)?
        {}
        Ok(())
    }
}

impl Plugin for Brain {
    fn info(&self) -> &PluginInfo {
        &self.info
    }

    fn supports(&mut self, rules: Rules) -> Result<bool, Fault> {
        if !is_five_in_a_row(rules) || !self.start(rules, &mut |_| {})? {
            return Ok(false);
        } else if Abilities::needed_for(rules).is_empty() {
            return Ok(true);
        }
        // INFO has no answer, but a refusal of the rule comes before the next OK.
        self.pipe.send(&format!("INFO rule {}", gomocup::rule_number(rules)));
        self.start(rules, &mut |_| {})
    }

    fn get_ready(&mut self, rules: Rules, budget: Budget, grace: Duration) -> Result<(), Fault> {
        self.await_attention()?;
        self.prepare(rules, budget)?;
        (self.ready_for, self.grace) = (Some(rules), grace);
        Ok(())
    }

    fn choose(&mut self, Question { mut position, budget, .. }: Question) -> Result<Cell, Fault> {
        let Position { rules, ref moves, .. } = position;
        let follows = |known: &Position| {
            known.rules == rules
                && moves.split_last().is_some_and(|(_, before)| before == known.moves)
        };
        let goes_on = self.known.take().is_some_and(|known| follows(&known));
        self.await_attention()?;
        if !goes_on && self.ready_for.take() != Some(rules) {
            self.prepare(rules, budget)?;
        }
        let command = match moves.last() {
            None => "BEGIN".to_owned(),
            Some(&last) if goes_on => format!("TURN {}", coordinates(rules, last)),
            Some(_) => format!("BOARD\n{}DONE", list(&position, true)),
        };
        let cell = self.think(&command, budget.time, false, &mut |_| {})?.into_move(rules)?;
        position.moves.push(cell);
        self.known = Some(position);
        Ok(cell)
    }

    fn analyze(&mut self, Question { position, budget, .. }: Question) -> Result<(), Fault> {
        let rules = position.rules;
        let board = Board::from_moves(rules, position.moves.iter().copied());
        let board = board.map_err(|error| Fault::Failed(error.to_string()))?;
        self.await_attention()?;
        // Without a new START, the engine keeps its table from one position to the next.
        if self.analysing != Some(rules) {
            self.prepare(rules, budget)?;
            self.pipe.send("INFO show_detail 2");
            self.analysing = Some(rules);
        }
        let socket = self.socket.try_clone().map_err(|error| Fault::Failed(error.to_string()))?;
        let tell =
            |found: Evaluation| drop(protocol::send(&socket, &Answer::<()>::Progress(found)));
        let (mut reader, mut has_told) = (yixin::Reader::new(&board, LINES), false);
        let command = format!("YXBOARD\n{}DONE\nYXNBEST {LINES}", list(&position, true));
        let reply = self.think(&command, budget.time, false, &mut |line| {
            if let Some(found) = reader.read(line) {
                tell(found.clone());
                has_told = true;
            }
        })?;
        let cell = reply.into_move(rules)?;
        if !has_told {
            let moves = vec![MoveValue { cell, value: Value::Unknown, score: None }];
            tell(Evaluation { moves, ..Evaluation::default() });
        }
        Ok(())
    }

    fn swap2(&mut self, question: Question) -> Result<Option<Vec<Step>>, Fault> {
        let Question { position, budget, .. } = question;
        if !self.may_know_swap2 {
            return Ok(None);
        }
        self.await_attention()?;
        self.prepare(position.rules, budget)?;
        // The protocol has bare points here, but Rapfi wants their owners.
        let command = format!("SWAP2BOARD\n{}DONE", list(&position, self.speaks_yixin()));
        let (choice, points) = match self.think(&command, budget.time, true, &mut |_| {}) {
            Ok(Reply::Swap) => (Some(Choice::Take(Side::First)), Vec::new()),
            Ok(Reply::Points(points)) if position.moves.is_empty() => (None, points),
            Ok(Reply::Points(points)) if points.len() == 2 => (Some(Choice::PlaceTwo), points),
            Ok(Reply::Points(points)) => (Some(Choice::Take(Side::Second)), points),
            Err(_) => {
                self.may_know_swap2 = false;
                return self.replace().map(|()| None);
            }
        };
        let moves = points.into_iter().map(|it| thinking::cell(position.rules, it).map(Step::Move));
        choice
            .map(|it| Ok(Step::Choose(it)))
            .into_iter()
            .chain(moves)
            .collect::<Result<_, _>>()
            .map(Some)
    }
}

/// The moves, a line each. They are in the order of play, since some engines ignore the owners.
fn list(Position { rules, moves, .. }: &Position, with_owners: bool) -> String {
    let line = |(ply, &cell)| match with_owners {
        true => format!("{},{}\n", coordinates(*rules, cell), 1 + (moves.len() - ply) % 2),
        false => format!("{}\n", coordinates(*rules, cell)),
    };
    moves.iter().enumerate().map(line).collect()
}
