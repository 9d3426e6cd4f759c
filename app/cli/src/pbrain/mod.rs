//! `pbrain`: any plugin as an engine for a Gomocup manager.

mod clock;
mod input;
mod stones;
mod swap2;
mod yixin;

use std::io::{self, Write};
use std::time::Instant;

use ai_api::{Board, Cell, Rules};
use clock::Clock;
use inarow_game::form::Preset;
use inarow_game::gomocup::{self, LINE_LENGTH, numbers, split_command};
use inarow_game::{EngineSpec, Seeds};
use inarow_host::{Engine, Listing, finding};
use input::Input;
use itertools::Itertools;
use stones::{Owner, Stones};

use super::args::{ENGINE_HELP, Thinking};
use super::{Context, advice, error};

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = format!("{ENGINE_HELP}; by default the Gomoku opponent, at its strongest"))]
    engine: Option<EngineSpec>,
    #[command(flatten)]
    thinking: Thinking,
}

/// An answer, or the text for `ERROR`.
type Answer = Result<String, String>;

const STOP: [&str; 2] = ["YXSTOP", "STOP"];
/// A Yixin manager's number for renju. To other managers it is the continuous game.
const YIXIN_RENJU: u32 = 2;

struct Brain<'a> {
    context: &'a Context,
    input: &'a Input,
    spec: EngineSpec,
    about: String,
    engine: Option<Engine>,
    /// The board's size, from `START` on.
    size: Option<Rules>,
    rule: u32,
    /// Whether the manager has used a Yixin extension, and so knows a pass too.
    is_yixin: bool,
    shows_detail: bool,
    stones: Stones,
    clock: Clock,
    seeds: Seeds,
}

pub fn run(context: &Context, args: Args) -> error::Result {
    // A manager that stops a search expects its move.
    let launcher = context.launcher.clone().awaiting_stopped_searches();
    let context = &Context { launcher, ..*context };
    let spec = args.engine.unwrap_or_else(|| Preset::Gomoku.champion());
    let spec = finding::typed(&spec);
    let info = Listing::of(&context.launcher_for([&spec]), &spec, |_| Vec::new())?.info;
    let [name, version] = [info.name, info.version].map(|text| text.replace('"', "'"));
    let input = &Input::open();
    let mut brain = Brain {
        about: format!("name=\"In a Row {name}\", version=\"{version}\""),
        context,
        input,
        spec,
        engine: None,
        size: None,
        rule: 0,
        is_yixin: false,
        shows_detail: false,
        stones: Stones::default(),
        // A manager expects answers in time, so `--nodes` lifts no limit on time here.
        clock: Clock::new(args.thinking.budget_or(1000)),
        seeds: args.thinking.seeds(),
    };
    while let Some(line) = input.line() {
        let (command, argument) = split_command(&line);
        brain.is_yixin |= command.starts_with("YX");
        let answer = match command.as_str() {
            "END" => break,
            "INFO" => {
                brain.note(argument);
                continue;
            }
            "YXSTOP" | "STOP" | "YXSHOWINFO" | "YXHASHCLEAR" => continue,
            "YXBOARD" => match brain.set_board(&input.block()) {
                Ok(()) => continue,
                Err(reason) => Err(reason),
            },
            _ => brain.answer(&command, argument),
        };
        // An answer is one line, whatever the reason holds.
        let refusal = |reason: String| format!("ERROR {}", reason.replace('\n', " "));
        writeln!(io::stdout(), "{}", answer.unwrap_or_else(refusal))?;
    }
    Ok(())
}

impl Brain<'_> {
    fn answer(&mut self, command: &str, argument: &str) -> Answer {
        let ok = |()| "OK".to_owned();
        match command {
            "ABOUT" => Ok(self.about.clone()),
            "START" => {
                let sides = numbers(&argument.split_whitespace().join(","));
                self.is_yixin |= sides.is_some();
                self.start(sides.or(numbers(argument).map(|[side]| [side, side]))).map(ok)
            }
            "RECTSTART" => self.start(numbers(argument)).map(ok),
            "RESTART" => {
                self.stones = Stones::default();
                self.size().map(drop).map(ok)
            }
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
            "BOARD" => self.set_board(&self.input.block()).and_then(|()| self.make_move()),
            "SWAP2BOARD" => self.swap2(&self.input.block()),
            "YXNBEST" => self.show_best(argument),
            "YXSHOWFORBID" => self.show_fouls(),
            _ => {
                if matches!(command, "YXBLOCK" | "YXBLOCKUNDO") {
                    self.input.block();
                }
                Ok("UNKNOWN command".to_owned())
            }
        }
    }

    /// Takes an `INFO` line. Unknown keys, and values that are no number, are ignored.
    fn note(&mut self, info: &str) {
        let (key, value) = split_command(info);
        match (key.as_str(), value.parse::<i64>()) {
            ("RULE", Ok(bits)) => self.rule = bits.try_into().unwrap_or(u32::MAX),
            ("SHOW_DETAIL", Ok(level)) => self.shows_detail = level >= 2,
            (key, Ok(value)) => self.clock.note(key, value),
            (_, Err(_)) => {}
        }
    }

    fn start(&mut self, size: Option<[i32; 2]>) -> Result<(), String> {
        self.size = None;
        self.stones = Stones::default();
        let [width, height] =
            size.ok_or("the size is not a number")?.map(|side| side.max(0) as u32);
        let size =
            Rules::new(width, height, LINE_LENGTH.into()).map_err(|error| error.to_string())?;
        self.seat_engine(self.rules_on(size)?)?;
        self.size = Some(size);
        Ok(())
    }

    fn size(&self) -> Result<Rules, String> {
        self.size.ok_or_else(|| "send START first".to_owned())
    }

    fn rules(&self) -> Result<Rules, String> {
        self.rules_on(self.size()?)
    }

    /// The game on a board of `size`. The rule may be sent before `START` or after it.
    fn rules_on(&self, size: Rules) -> Result<Rules, String> {
        let rule = self.rule;
        let rules = match rule {
            YIXIN_RENJU if self.is_yixin => size.with_renju().ok(),
            _ => gomocup::with_rule(size, rule),
        };
        rules.ok_or_else(|| format!("rule {rule} is not supported: only 0, 1, 4, 8 and 9"))
    }

    fn cell(&self, point: Option<[i32; 2]>) -> Result<Cell, String> {
        let [x, y] = point.ok_or("a move is written x,y")?;
        gomocup::cell(self.rules()?, [x, y]).ok_or_else(|| format!("{x},{y} is off the board"))
    }

    fn set_board(&mut self, lines: &[String]) -> Result<(), String> {
        let mut stones = Stones::default();
        for line in lines {
            match numbers(line) {
                Some([x, y, 1]) => stones.add(self.cell(Some([x, y]))?, Owner::Own)?,
                Some([x, y, 2]) => stones.add(self.cell(Some([x, y]))?, Owner::Opponent)?,
                _ => return Err("a stone is written x,y,1 or x,y,2".to_owned()),
            }
        }
        self.stones = stones;
        Ok(())
    }

    fn seat_engine(&mut self, rules: Rules) -> Result<&mut Engine, String> {
        let engine = match self.engine.take().filter(|engine| engine.rules() == rules) {
            Some(engine) => engine,
            None => self
                .context
                .engine(&self.spec, rules)
                .map_err(|it| it.message.unwrap_or_default())?,
        };
        Ok(self.engine.insert(engine))
    }

    fn make_move(&mut self) -> Answer {
        let asked = Instant::now();
        let seed = self.seeds.draw();
        let input = self.input;
        let rules = self.seat_engine(self.rules()?)?.rules();
        let board = self.stones.as_game(rules, Owner::Own)?;
        let budget = self.clock.budget(asked.elapsed());
        let chosen = self.seat_engine(rules)?.choose(&board, seed, budget, &|| input.holds(&STOP));
        self.play(&board, chosen.map_err(|error| advice::explained(&error))?)
    }

    /// Plays `cell`. Gomocup has no pass, so a stone takes its place unless the manager knows of
    /// them.
    fn play(&mut self, board: &Board, cell: Cell) -> Answer {
        if cell != Cell::PASS || self.is_yixin || board.moves().contains(&Cell::PASS) {
            return self.place_own(cell);
        }
        let mut stones = board.fair_moves().chain(board.legal_moves());
        self.place_own(stones.find(|&cell| cell != Cell::PASS).ok_or("the game is over")?)
    }

    fn place_own(&mut self, cell: Cell) -> Answer {
        self.stones.add(cell, Owner::Own)?;
        Ok(gomocup::coordinates(self.size()?, cell))
    }
}
