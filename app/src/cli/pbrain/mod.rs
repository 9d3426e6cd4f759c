//! `pbrain`: any plugin as an engine for a Gomocup manager.

mod clock;
mod stones;

use std::io::{self, Write};
use std::time::Instant;

use ai_api::{Cell, Rules};
use clock::Clock;
use inarow_core::game::EngineSpec;
use inarow_core::game::Seeds;
use inarow_core::game::form::Preset;
use inarow_core::gomocup::{self, EXACTLY_FIVE, LINE_LENGTH, numbers, split_command};
use inarow_core::host::Engine;
use stones::{Owner, Stones};

use super::Context;
use super::args::{ENGINE_HELP, Thinking};
use super::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = format!("{ENGINE_HELP}; by default the Gomoku opponent, at its strongest"))]
    engine: Option<EngineSpec>,
    #[command(flatten)]
    thinking: Thinking,
}

/// An answer, or the text for `ERROR`.
type Answer = Result<String, String>;

struct Brain<'a> {
    context: &'a Context,
    spec: EngineSpec,
    about: String,
    engine: Option<Engine>,
    /// From START on.
    size: Option<Rules>,
    rule: u32,
    stones: Stones,
    clock: Clock,
    seeds: Seeds,
}

pub fn run(context: &Context, args: Args) -> Result<(), Failure> {
    let spec = args.engine.unwrap_or_else(|| Preset::Gomoku.champion());
    let info = context.launcher.interview(&spec, &[])?.info;
    let quoted = |text: &str| text.replace('"', "'");
    let mut brain = Brain {
        about: format!(
            "name=\"In a Row {}\", version=\"{}\"",
            quoted(&info.name),
            quoted(&info.version)
        ),
        context,
        spec,
        engine: None,
        size: None,
        rule: 0,
        stones: Stones::default(),
        clock: Clock::new(args.thinking.budget()),
        seeds: args.thinking.seeds(),
    };
    let mut lines = gomocup::lines(io::stdin().lock());
    while let Some(line) = lines.next() {
        let (command, argument) = split_command(&line);
        let answer = match command.as_str() {
            "END" => break,
            "INFO" => {
                brain.note(argument);
                continue;
            }
            "BOARD" => brain
                .set_board(lines.by_ref().take_while(|line| !line.eq_ignore_ascii_case("DONE"))),
            _ => brain.answer(&command, argument),
        };
        writeln!(io::stdout(), "{}", answer.unwrap_or_else(|reason| format!("ERROR {reason}")))?;
    }
    Ok(())
}

impl Brain<'_> {
    fn answer(&mut self, command: &str, argument: &str) -> Answer {
        let ok = |()| "OK".to_owned();
        match command {
            "ABOUT" => Ok(self.about.clone()),
            "START" => self.start(numbers(argument).map(|[side]| [side, side])).map(ok),
            "RECTSTART" => self.start(numbers(argument)).map(ok),
            "RESTART" => self.size().map(|_| self.stones = Stones::default()).map(ok),
            "BEGIN" => {
                self.stones = Stones::default();
                self.make_move()
            }
            "TURN" => {
                self.stones.add(self.cell(numbers(argument))?, Owner::Opponent)?;
                self.make_move()
            }
            "PLAY" => self.place_own(self.cell(numbers(argument))?),
            "TAKEBACK" => self.stones.remove(self.cell(numbers(argument))?).map(ok),
            _ => Ok("UNKNOWN command".to_owned()),
        }
    }

    /// Keys that it does not know, and values that are no number, are ignored.
    fn note(&mut self, info: &str) {
        let (key, value) = split_command(info);
        match (key.as_str(), value.parse::<i64>()) {
            ("RULE", Ok(bits)) => self.rule = bits.try_into().unwrap_or(u32::MAX),
            (key, Ok(value)) => self.clock.note(key, value),
            (_, Err(_)) => {}
        }
    }

    fn start(&mut self, size: Option<[i32; 2]>) -> Result<(), String> {
        (self.size, self.stones) = (None, Stones::default());
        let [width, height] =
            size.ok_or("the size is not a number")?.map(|side| side.max(0) as u32);
        let size =
            Rules::new(width, height, LINE_LENGTH.into()).map_err(|error| error.to_string())?;
        self.seat_engine(size)?;
        self.size = Some(size);
        Ok(())
    }

    fn size(&self) -> Result<Rules, String> {
        self.size.ok_or_else(|| "send START first".to_owned())
    }

    fn cell(&self, point: Option<[i32; 2]>) -> Result<Cell, String> {
        let [x, y] = point.ok_or("a move is written x,y")?;
        gomocup::cell(self.size()?, [x, y]).ok_or_else(|| format!("{x},{y} is off the board"))
    }

    /// Reads to the end of the list even after a bad line, so that the rest are not taken as commands.
    fn set_board(&mut self, lines: impl Iterator<Item = String>) -> Answer {
        let (mut stones, mut trouble) = (Stones::default(), None);
        for line in lines {
            let added = match numbers(&line) {
                Some([x, y, 1]) => {
                    self.cell(Some([x, y])).and_then(|cell| stones.add(cell, Owner::Own))
                }
                Some([x, y, 2]) => {
                    self.cell(Some([x, y])).and_then(|cell| stones.add(cell, Owner::Opponent))
                }
                _ => Err("a stone is written x,y,1 or x,y,2".to_owned()),
            };
            trouble = trouble.or(added.err());
        }
        trouble.map_or(Ok(()), Err)?;
        self.stones = stones;
        self.make_move()
    }

    /// The engine for this size and the current rule, which may be sent before or after START.
    fn seat_engine(&mut self, size: Rules) -> Result<&mut Engine, String> {
        if self.rule & !EXACTLY_FIVE != 0 {
            return Err(format!(
                "rule {} is not supported: only 0, five or more, and 1, exactly five",
                self.rule
            ));
        }
        let rules = size.with_exact(self.rule == EXACTLY_FIVE);
        let engine = match self.engine.take().filter(|engine| engine.rules() == rules) {
            Some(engine) => engine,
            None => self
                .context
                .engine(&self.spec, rules)
                .map_err(|failure| failure.message.unwrap_or_default())?,
        };
        Ok(self.engine.insert(engine))
    }

    fn make_move(&mut self) -> Answer {
        let (asked, seed) = (Instant::now(), self.seeds.draw());
        let rules = self.seat_engine(self.size()?)?.rules();
        let (board, budget) = (self.stones.as_game(rules)?, self.clock.budget(asked.elapsed()));
        let chosen = self.seat_engine(rules)?.choose(&board, seed, budget, &|| false);
        self.place_own(chosen.map_err(|error| error.to_string())?)
    }

    fn place_own(&mut self, cell: Cell) -> Answer {
        self.stones.add(cell, Owner::Own)?;
        Ok(gomocup::coordinates(self.size()?, cell))
    }
}
