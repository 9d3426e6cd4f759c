//! Makes a Gomocup engine look like a plugin.

mod games;
mod greeting;
mod pipe;
mod thinking;

use std::collections::HashMap;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ai_api::{Board, Budget, Cell, Evaluation, MoveValue, Rules, Side, Value};
use inarow_game::boards::is_five_in_a_row;
use inarow_game::gomocup::{self, coordinates, yixin};
use inarow_game::{Choice, Step};
use pipe::Pipe;

use crate::limits::GRACE;
use crate::protocol::{self, ChildSettings, Leeway, Plugin, Position, Question};
use crate::{Abilities, Fault, PluginInfo};

/// How long an answer is waited for that some engines never give, as to `ABOUT`.
const OPTIONAL_ANSWER_TIMEOUT: Duration = Duration::from_millis(700);
/// The time of the search that shows whether an engine knows Swap2.
const SWAP2_TRIAL_TIME: Duration = Duration::from_millis(100);
/// How many of the best moves an analysis asks for.
const LINES: usize = 3;

pub struct Brain {
    program: PathBuf,
    pipe: Pipe,
    /// The socket to the application.
    socket: UnixStream,
    start_time: Duration,
    info: PluginInfo,
    /// The width and height that the running process has accepted.
    started_with: Option<[u8; 2]>,
    /// Whether the engine has been told of any stone since its board was cleared.
    has_stones: bool,
    has_just_moved: bool,
    readiness: Readiness,
    /// Whether the engine accepts each width and height that it has been asked about.
    accepted_sizes: HashMap<[u8; 2], bool>,
    answers_about: bool,
    /// This and `knows_swap2` are `None` until the command has been tried.
    knows_restart: Option<bool>,
    knows_swap2: Option<bool>,
}

/// What the engine can be asked next without a new game.
enum Readiness {
    None,
    /// Any position, in a game that has just been begun.
    ToBegin(Rules),
    /// The reply to one more move after this position, which ends with the engine's own.
    ToGoOn(Position),
    ToAnalyse(Rules),
}

enum Reply {
    Points(Vec<[i32; 2]>),
    Swap,
}

impl Reply {
    fn into_move(self, rules: Rules) -> Result<Cell, Fault> {
        match self {
            Reply::Points(points) if points.len() == 1 => cell(rules, points[0]),
            _ => Err(Fault::misfit()),
        }
    }
}

fn cell(rules: Rules, [x, y]: [i32; 2]) -> Result<Cell, Fault> {
    gomocup::cell(rules, [x, y])
        .ok_or_else(|| Fault::IllegalMove(format!("{x},{y} is off the board")))
}

impl Brain {
    pub fn open(
        program: &Path,
        socket: UnixStream,
        settings: &ChildSettings,
    ) -> Result<Brain, Fault> {
        // Engines load their files from the current folder. In the sandbox, that has links to them.
        if settings.confinement.is_none()
            && let Some(folder) = program.parent()
        {
            std::env::set_current_dir(folder).map_err(|it| Fault::CannotStart(it.to_string()))?;
        }
        let mut brain = Brain {
            program: program.to_owned(),
            pipe: Pipe::open(program)?,
            socket,
            start_time: settings.start_time,
            info: PluginInfo::default(),
            started_with: None,
            has_stones: false,
            has_just_moved: false,
            readiness: Readiness::None,
            accepted_sizes: HashMap::new(),
            answers_about: false,
            knows_restart: None,
            knows_swap2: None,
        };
        brain.greet()?;
        Ok(brain)
    }

    fn speaks_yixin(&self) -> bool {
        self.info.abilities.contains(Abilities::ANALYZE)
    }

    /// Begins a game, unless `get_ready` has just done so.
    fn begin(&mut self, rules: Rules, budget: Budget) -> Result<(), Fault> {
        match std::mem::replace(&mut self.readiness, Readiness::None) {
            Readiness::ToBegin(ready) if ready == rules => Ok(()),
            _ => self.prepare(rules, budget),
        }
    }

    /// The opponent's move, if `TURN` can bring the engine to `position`. Gomocup has no pass.
    fn turn_to(&self, position: &Position) -> Option<Cell> {
        let Readiness::ToGoOn(known) = &self.readiness else { return None };
        let (&last, before) = position.moves.split_last()?;
        let follows = known.rules == position.rules && known.moves == before;
        if follows && (last != Cell::PASS || self.speaks_yixin()) { Some(last) } else { None }
    }

    /// The moves, a line each. They are in the order of play, since some engines ignore the owners.
    fn stone_lines(&self, Position { rules, moves, .. }: &Position, with_owners: bool) -> String {
        let mut lines = String::new();
        for (ply, &cell) in moves.iter().enumerate() {
            if cell == Cell::PASS && !self.speaks_yixin() {
                continue;
            }
            lines += &coordinates(*rules, cell);
            if with_owners {
                lines += if (moves.len() - ply).is_multiple_of(2) { ",1" } else { ",2" };
            }
            lines += "\n";
        }
        lines
    }

    /// The engine's answer to `SWAP2BOARD`, or `None` if it turns out not to know that.
    fn ask_swap2(
        &mut self,
        position: &Position,
        budget: Budget,
        leeway: Leeway,
    ) -> Result<Option<Reply>, Fault> {
        self.begin(position.rules, budget)?;
        // The protocol has bare points here, but Rapfi wants their owners.
        let command =
            format!("SWAP2BOARD\n{}DONE", self.stone_lines(position, self.speaks_yixin()));
        let reply = self.think(&command, budget.time, leeway, &mut |_| {}).ok();
        self.knows_swap2 = Some(reply.is_some());
        if reply.is_none() {
            self.replace()?;
        }
        Ok(reply)
    }
}

impl Plugin for Brain {
    fn info(&self) -> &PluginInfo {
        &self.info
    }

    fn supports(&mut self, rules: Rules) -> Result<bool, Fault> {
        if !is_five_in_a_row(rules) || !self.accepts_size(rules)? {
            return Ok(false);
        }
        Ok(Abilities::needed_for(rules).is_empty() || self.accepts_rule(rules)?)
    }

    fn get_ready(
        &mut self,
        rules: Rules,
        budget: Budget,
        opens_with_swap2: bool,
    ) -> Result<(), Fault> {
        // An engine that ignores an unknown command is found out only by a wait, which must not
        // be on its clock.
        if opens_with_swap2 && self.knows_swap2.is_none() {
            let empty = Position { rules, set_up: None, moves: Vec::new() };
            let leeway = Leeway { patience: GRACE, ..Leeway::default() };
            let mut trial = budget;
            trial.time = SWAP2_TRIAL_TIME;
            self.ask_swap2(&empty, trial, leeway)?;
        }
        self.prepare(rules, budget)?;
        self.readiness = Readiness::ToBegin(rules);
        Ok(())
    }

    fn choose(&mut self, question: Question) -> Result<Cell, Fault> {
        let Question { mut position, budget, leeway, .. } = question;
        let rules = position.rules;
        let command = if let Some(last) = self.turn_to(&position) {
            format!("TURN {}", coordinates(rules, last))
        } else {
            self.begin(rules, budget)?;
            let stones = self.stone_lines(&position, true);
            if stones.is_empty() { "BEGIN".to_owned() } else { format!("BOARD\n{stones}DONE") }
        };
        let cell = self.think(&command, budget.time, leeway, &mut |_| {})?.into_move(rules)?;
        position.moves.push(cell);
        self.readiness = Readiness::ToGoOn(position);
        Ok(cell)
    }

    fn analyze(
        &mut self,
        Question { position, budget, leeway, .. }: Question,
    ) -> Result<(), Fault> {
        let rules = position.rules;
        let board = Board::from_moves(rules, position.moves.iter().copied());
        let board = board.map_err(|error| Fault::Failed(error.to_string()))?;
        // YXBOARD clears the board, and the engine keeps its table from one position to the next.
        if !matches!(self.readiness, Readiness::ToAnalyse(ready) if ready == rules) {
            self.begin(rules, budget)?;
            self.pipe.send("INFO show_detail 2");
            self.readiness = Readiness::ToAnalyse(rules);
        }
        let socket = self.socket.try_clone().map_err(|error| Fault::Failed(error.to_string()))?;
        let tell = |found| protocol::send_progress(&socket, found);
        let mut reader = yixin::Reader::new(&board, LINES);
        let mut has_told = false;
        let command =
            format!("YXBOARD\n{}DONE\nYXNBEST {LINES}", self.stone_lines(&position, true));
        let reply = self.think(&command, budget.time, leeway, &mut |line| {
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
        let Question { position, budget, leeway, .. } = question;
        if self.knows_swap2 == Some(false) {
            return Ok(None);
        }
        let (choice, points) = match self.ask_swap2(&position, budget, leeway)? {
            None => return Ok(None),
            Some(Reply::Swap) => (Some(Choice::Take(Side::First)), Vec::new()),
            Some(Reply::Points(points)) if position.moves.is_empty() => (None, points),
            Some(Reply::Points(points)) if points.len() == 2 => (Some(Choice::PlaceTwo), points),
            Some(Reply::Points(points)) => (Some(Choice::Take(Side::Second)), points),
        };
        let mut steps = Vec::from_iter(choice.map(Step::Choose));
        for point in points {
            steps.push(Step::Move(cell(position.rules, point)?));
        }
        Ok(Some(steps))
    }
}
