//! The command line. Its names, flags and JSON fields are a contract: add freely, rename nothing.

mod advice;
mod analyze;
mod args;
mod check;
mod collection;
mod context;
mod convert;
mod course;
mod engines;
mod error;
mod explore;
mod game_file;
mod grade;
mod hint;
mod history;
mod hosting;
mod install;
mod interrupt;
mod knowledge;
mod ladder;
mod manuals;
mod matches;
mod merge;
mod new_plugin;
mod openings;
mod output;
mod pbrain;
mod play;
mod position;
mod positions;
mod prove;
mod puzzles;
mod result;
mod review;
mod search_tree;
mod serve;
mod sheet;
mod solve;
mod train;
mod trust;
mod voice;

use std::cell::LazyCell;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{CommandFactory, Parser, Subcommand};
use context::Context;
use error::{Error, Result};
use hosting::Hosting;
use inarow_host::{bundled, child};
use output::Output;

/// Tic-tac-toe, four in a row and five in a row. With no command, opens the window.
#[derive(Parser)]
#[command(name = "inarow", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A game to open in the window: SGF, PSQ or a move list
    file: Option<PathBuf>,
    /// Print results as JSON, one value a line
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    hosting: Hosting,
}

#[derive(Subcommand)]
enum Command {
    /// List the plugins, and the files that failed to load
    Engines(engines::Args),
    /// Draw a position, and say whose move it is or how it ended
    Position(positions::Positions),
    /// Print an engine's move in a position
    Move(play::MoveArgs),
    /// Print what an engine thinks of a position and its moves
    Analyze(analyze::Args),
    /// Print each move's verdict, with the reason and a better move
    Review(review::Args),
    /// Print a good move, and why it is good
    Hint(hint::Args),
    /// List the bundled puzzles
    Puzzles(args::Game),
    /// List the tasks of the course, with the moves that solve each
    Course(args::Game),
    /// List the opponents of the ladder, the gentlest first
    Ladder(args::Game),
    /// Print the exact score of a position
    Solve(solve::Args),
    /// Look for a forced win in five in a row, by continuous threats or by fours alone
    Prove(prove::Args),
    /// Show an engine a finished game, and print what it learned
    Teach(play::TeachArgs),
    /// Let an engine learn by playing itself or another, and print its learning curve
    Train(train::Args),
    /// Look at, export, import or clear what engines have learned
    Knowledge(knowledge::Args),
    /// Play engines against each other and rate them
    Match(matches::Args),
    /// Mark a class's programs against fixed opponents and puzzles
    Grade(grade::Args),
    /// Print varied, balanced openings, for `match --openings`
    Openings(openings::Args),
    /// Host a game between two guests, who need only a browser
    Serve(serve::Args),
    /// List the games that the window has stored, or export them
    History(history::Args),
    /// Print the games of a file in another format
    Convert(convert::Args),
    /// Join games or libraries into one tree
    Merge(merge::Args),
    /// Import, list, export or remove collections of other people's games
    Collection(collection::Args),
    /// Print what was played from a position, in any order of moves and under any symmetry
    Explore(explore::Args),
    /// Print the positions of a file as diagrams in a PDF, with the answers at the end
    Sheet(sheet::Args),
    /// Create a folder with a small, working plugin
    NewPlugin(new_plugin::Args),
    /// Check that a plugin keeps the ABI
    Check(check::Args),
    /// Copy a plugin's file or folder to where the window and the commands find it
    Install(install::Args),
    /// Let a plugin run outside the sandbox, with your rights
    Trust(trust::Args),
    /// Play five in a row for another program, over the Gomocup protocol
    Pbrain(pbrain::Args),
    /// Write the manual pages and the shell completions into a folder
    #[command(hide = true)]
    WriteManuals { folder: PathBuf },
    #[command(name = child::SUBCOMMAND, hide = true)]
    PluginHost { library: PathBuf },
}

/// Runs the command that the arguments name. With none, it calls `open_window` with any file given.
pub fn run(open_window: fn(Option<PathBuf>) -> ExitCode) -> ExitCode {
    let Cli { command, file, json, hosting } = Cli::parse();
    if let Err(error) = hosting.check(command.is_some()) {
        return error.exit();
    }
    let command = match (command, file) {
        (Some(command), None) => command,
        (_, Some(file)) if !file.exists() => {
            let hint = "`inarow --help` lists the commands";
            return Error::bad_input(format!("{file:?} is neither a file nor a command; {hint}"))
                .exit();
        }
        (Some(_), Some(_)) => {
            return Error::bad_input("give a file or a command, not both").exit();
        }
        (None, file) => return open_window(file),
    };
    let output = Output { json };
    let context = LazyCell::new(|| {
        let mut launcher = bundled::launcher(Arc::new(output::warn));
        hosting.apply(&mut launcher);
        Context { launcher, output }
    });
    let result = match command {
        Command::Engines(args) => engines::run(&context, &args),
        Command::Position(args) => position::run(output, &args),
        Command::History(args) => history::run(&context, &args),
        Command::Move(args) => play::choose(&context, &args),
        Command::Analyze(args) => analyze::run(&context, &args),
        Command::Review(args) => review::run(&context, &args),
        Command::Hint(args) => hint::run(&context, &args),
        Command::Puzzles(game) => puzzles::run(output, game.rules),
        Command::Course(game) => course::run(output, game.rules),
        Command::Ladder(game) => ladder::run(output, game.rules),
        Command::Serve(args) => serve::run(&context, &args),
        Command::Solve(args) => solve::run(&context, &args),
        Command::Prove(args) => prove::run(&context, &args),
        Command::Teach(args) => play::teach(&context, &args),
        Command::Train(args) => train::run(&context, &args),
        Command::Knowledge(args) => knowledge::run(&context, args),
        Command::Match(args) => matches::run(&context, &args),
        Command::Grade(args) => grade::run(&context, &args),
        Command::Install(args) => install::run(&context, &args),
        Command::Openings(args) => openings::run(&context, &args),
        Command::Convert(args) => convert::run(output, &args),
        Command::Merge(args) => merge::run(output, &args),
        Command::Collection(args) => collection::run(output, &args),
        Command::Explore(args) => explore::run(output, &args),
        Command::Sheet(args) => sheet::run(&context, &args),
        Command::NewPlugin(args) => new_plugin::run(&context, &args),
        Command::Check(args) => check::run(&context, &args),
        Command::Trust(args) => trust::run(&context, &args),
        Command::Pbrain(args) => pbrain::run(&context, args),
        Command::WriteManuals { folder } => {
            manuals::write(&Cli::command(), &folder).map_err(Error::from)
        }
        Command::PluginHost { library } => bundled::host(&library).map_err(Error::from),
    };
    result.map_or_else(Error::exit, |()| ExitCode::SUCCESS)
}
