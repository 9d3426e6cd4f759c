//! `inarow sheet`: a file of positions, to print.

use std::path::PathBuf;

use inarow_base::named_files::name_after;
use inarow_base::whole_file::replace_file;
use inarow_coach::problem::{Examiner, Problem, choose_examiner, posed_by};
use inarow_host::Engine;
use inarow_model::practice::MOST_PROBLEMS;
use inarow_record::ending_of;
use serde::Serialize;

use super::game_file::GameFile;
use super::output::warn;
use super::{Context, Error, Result};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    file: GameFile,
    /// The file to write
    #[arg(value_name = "OUT.pdf")]
    out: PathBuf,
    /// The heading of each page; by default the file's name
    #[arg(long)]
    title: Option<String>,
}

#[derive(Serialize)]
struct Json {
    pages: usize,
    diagrams: usize,
}

pub fn run(context: &Context, args: &Args) -> Result {
    if ending_of(&args.out).is_some_and(|ending| ending != "pdf") {
        return Err(Error::bad_input("a sheet is a PDF: end the name in .pdf"));
    }
    let games = args.file.read()?;
    if games.len() > MOST_PROBLEMS {
        return Err(Error::bad_input(format!("a sheet has at most {MOST_PROBLEMS} positions")));
    }
    let mut seat = None;
    let mut problems = Vec::new();
    for (number, game) in (1..).zip(&games) {
        let rules = game.rules();
        let seated = seat.as_ref().filter(|(_, engine): &&(_, Engine)| engine.rules() == rules);
        let spec = seated.map(|(spec, _)| spec).cloned();
        let spec = spec.or_else(|| context.usual(rules, |catalog| choose_examiner(catalog, rules)));
        let spec = spec.ok_or_else(|| Error::other(format!("no plugin analyses {rules}")))?;
        let engine = Engine::seated(&mut seat, &context.launcher, &spec, rules)?;
        let start = posed_by(game);
        let solved = Examiner { engine, cancelled: &|| false }.solve(&start)?;
        problems.push(solved.unwrap_or_else(|| {
            warn(format!("position {number}: no win was found, so it has no answer"));
            Problem { start, attack: None, solution: Vec::new() }
        }));
    }
    let title = args.title.clone().unwrap_or_else(|| name_after(args.file.path()));
    let sheet = inarow_share::sheet(&title, &problems);
    replace_file(&args.out, sheet.pdf)
        .map_err(|error| Error::other(format!("{}: {error}", args.out.display())))?;
    let json = Json { pages: sheet.pages, diagrams: problems.len() };
    context.output.print(
        format!("Diagrams: {}, pages: {}, in {}", json.diagrams, json.pages, args.out.display()),
        &json,
    )
}
