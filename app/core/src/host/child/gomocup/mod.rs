//! Makes a Gomocup engine look like a plugin.

mod pipe;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use ai_api::{Budget, Cell, Rules};
use pipe::Pipe;
use tr::tr;

use crate::gomocup::{self, EXACTLY_FIVE, LINE_LENGTH, coordinates, numbers, split_command};
use crate::host::file_kind::program_id;
use crate::host::info::plain_line;
use crate::host::protocol::{Plugin, Position, Question};
use crate::host::{Fault, FileKind, LevelInfo, PluginInfo};

/// Some engines never answer ABOUT, or a command that they do not know.
const OPTIONAL_ANSWER: Duration = Duration::from_millis(700);
const STARTING: Duration = Duration::from_secs(4);
/// How long after its move an engine may still be deaf.
const SETTLING: Duration = Duration::from_millis(200);
const BETWEEN_PINGS: Duration = Duration::from_millis(20);
/// The application ends the wait for a move sooner.
const FOR_EVER: Duration = Duration::from_secs(1 << 30);

pub struct Brain {
    program: PathBuf,
    pipe: Pipe,
    info: PluginInfo,
    /// The game as the engine has it, ending with its own move.
    known: Option<Position>,
    answers_about: bool,
    moved_at: Option<Instant>,
}

impl Brain {
    pub fn open(program: &Path) -> Result<Brain, Fault> {
        let mut pipe = Pipe::open(program)?;
        pipe.send("ABOUT");
        let is_answer = |line: &str| {
            line.contains('=') || ["UNKNOWN", "ERROR"].contains(&split_command(line).0.as_str())
        };
        let about = pipe
            .wait(OPTIONAL_ANSWER, |line| is_answer(line).then(|| line.to_owned()))?
            .unwrap_or_default();
        let id = program_id(program);
        let info = PluginInfo {
            name: about_field(&about, "name").unwrap_or_else(|| id.clone()),
            version: about_field(&about, "version").unwrap_or_default(),
            description: match about_field(&about, "author") {
                Some(author) => tr!("A Gomocup engine by {author}", author),
                None => tr!("A Gomocup engine"),
            },
            levels: vec![LevelInfo {
                id: "full".into(),
                name: tr!("Full Strength"),
                description: String::new(),
            }],
            kind: FileKind::Program,
            id,
            ..PluginInfo::default()
        };
        Ok(Brain {
            program: program.to_owned(),
            pipe,
            info,
            known: None,
            answers_about: about.contains('='),
            moved_at: None,
        })
    }

    /// Clears the engine's board. Says whether it accepts the size.
    fn start(&mut self, rules: Rules) -> Result<bool, Fault> {
        self.known = None;
        let (width, height) = (rules.width(), rules.height());
        let square = width == height;
        self.pipe.send(&if square {
            format!("START {width}")
        } else {
            format!("RECTSTART {width},{height}")
        });
        let verdict = |line: &str| match split_command(line).0.as_str() {
            "OK" => Some(true),
            "ERROR" => Some(false),
            // Every engine knows START, so after that this is a late answer to something else.
            "UNKNOWN" if !square => Some(false),
            _ => None,
        };
        match self.pipe.wait(if square { STARTING } else { OPTIONAL_ANSWER }, verdict) {
            Ok(Some(true)) => Ok(true),
            Ok(None) if square => Err(Fault::Hung(STARTING)),
            Err(crash @ Fault::Crashed(_)) => Err(crash),
            // It may have quit after refusing, or answer late, so a new one takes its place.
            _ => {
                self.pipe = Pipe::open(&self.program)?;
                Ok(false)
            }
        }
    }

    /// Rapfi prints its move a moment before it listens again, and drops the words that a quick
    /// opponent's reply brings in between. An answer to ABOUT shows that the moment has passed.
    fn await_attention(&mut self) -> Result<(), Fault> {
        while self.answers_about && self.moved_at.is_some_and(|moved| moved.elapsed() < SETTLING) {
            self.pipe.send("ABOUT");
            if self.pipe.wait(BETWEEN_PINGS, |line| line.contains('=').then_some(()))?.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn await_move(&mut self, rules: Rules) -> Result<Cell, Fault> {
        let understand = |line: &str| match split_command(line) {
            (word, reason) if word == "ERROR" => {
                Some(Err(Fault::Failed(plain_line(reason.as_bytes()))))
            }
            (word, point) if word == "SUGGEST" => numbers(point).map(|point| Ok((point, true))),
            _ => numbers(line).map(|point| Ok((point, false))),
        };
        loop {
            match self.pipe.wait(FOR_EVER, understand)?.ok_or(Fault::Hung(FOR_EVER))?? {
                ([x, y], true) => self.pipe.send(&format!("PLAY {x},{y}")),
                ([x, y], false) => {
                    return gomocup::cell(rules, [x, y])
                        .ok_or_else(|| Fault::IllegalMove(format!("{x},{y} is off the board")));
                }
            }
        }
    }
}

impl Plugin for Brain {
    fn info(&self) -> &PluginInfo {
        &self.info
    }

    fn supports(&mut self, rules: Rules) -> Result<bool, Fault> {
        Ok(rules.line() == LINE_LENGTH
            && !rules.gravity()
            && !rules.renju()
            && !rules.caro()
            && self.start(rules)?)
    }

    fn choose(&mut self, Question { mut position, budget, .. }: Question) -> Result<Cell, Fault> {
        let Position { rules, ref moves, .. } = position;
        let follows = |known: &Position| {
            known.rules == rules
                && moves.split_last().is_some_and(|(_, before)| before == known.moves)
        };
        let goes_on = self.known.take().is_some_and(|known| follows(&known));
        self.await_attention()?;
        if !goes_on {
            if !self.start(rules)? {
                return Err(Fault::Failed(tr!("it refused the board")));
            }
            let rule = if rules.exact() { EXACTLY_FIVE } else { 0 };
            let Budget { memory, threads, .. } = budget;
            self.pipe.send(&format!("INFO rule {rule}\nINFO max_memory {memory}\nINFO thread_num {threads}\nINFO timeout_match 0"));
        }
        self.pipe.send(&format!(
            "INFO timeout_turn {}\nINFO time_left {}",
            budget.time.as_millis(),
            i32::MAX
        ));
        self.pipe.send(&match moves.last() {
            None => "BEGIN".to_owned(),
            Some(&last) if goes_on => format!("TURN {}", coordinates(rules, last)),
            Some(_) => {
                // In the order of play, since some engines ignore whose each stone is said to be.
                let stone = |(ply, &cell)| {
                    format!("{},{}\n", coordinates(rules, cell), 1 + (moves.len() - ply) % 2)
                };
                format!("BOARD\n{}DONE", moves.iter().enumerate().map(stone).collect::<String>())
            }
        });
        let cell = self.await_move(rules)?;
        position.moves.push(cell);
        (self.known, self.moved_at) = (Some(position), Some(Instant::now()));
        Ok(cell)
    }
}

/// From `name="Brain", version="1.0"`.
fn about_field(about: &str, key: &str) -> Option<String> {
    let mut parts = about.split('"');
    let mut fields = std::iter::from_fn(|| parts.next().zip(parts.next()));
    let (_, value) =
        fields.find(|(label, _)| label.trim_matches([' ', ',', '=']).eq_ignore_ascii_case(key))?;
    Some(plain_line(value.as_bytes())).filter(|value| !value.is_empty())
}
