use ai_api::{Board, Cell, Rules, Value, notation};
use inarow_coach::value::moves_to_end;
use inarow_coach::{Grade, Judgement, Motif, Review, ReviewBudget, Voice, examine, landmarks};
use inarow_game::{EngineSpec, lone_person};
use inarow_host::Engine;
use serde::Serialize;

use super::analyze::{self, ValueJson};
use super::args::Thinking;
use super::game_file::GameFile;
use super::{Context, Result, output, voice};

#[derive(clap::Args)]
#[command(mut_arg("time", |time| time.help("Milliseconds for each position; without it, a game takes a few seconds in all")))]
pub struct Args {
    #[command(flatten)]
    file: GameFile,
    /// The plugin that analyses, in place of the usual one for the game
    #[arg(long, value_name = "ENGINE")]
    engine: Option<EngineSpec>,
    #[command(flatten)]
    thinking: Thinking,
}

#[derive(Serialize)]
struct Json<'a> {
    game: Rules,
    engine: &'a str,
    turning_point: Option<usize>,
    moves: Vec<MoveJson>,
}

#[derive(Default, Serialize)]
struct MoveJson {
    number: usize,
    r#move: String,
    verdict: &'static str,
    before: ValueJson,
    after: ValueJson,
    reason: Option<String>,
    praise: Option<String>,
    better: Option<String>,
    better_reason: Option<String>,
    line: Vec<String>,
    oversight: Option<String>,
    motif: Option<Motif>,
    instead: Option<String>,
}

pub fn run(context: &Context, args: &Args) -> Result {
    let mut seated: Option<Engine> = None;
    for (index, record) in args.file.read()?.into_iter().enumerate() {
        let game = record.rules();
        let engine = match seated.take().filter(|engine| engine.rules() == game) {
            Some(engine) => seated.insert(engine),
            None => seated.insert(context.coach(args.engine.as_ref(), game)?),
        };
        let mut review = Review::new(record.board().clone(), record.imposed_plies());
        review.search_moves(&|| false, &mut |_| {});
        let pace = pace(&args.thinking, engine, record.board());
        let review = examine(engine, review, pace, &|| false, &mut |_| {})?;
        let judgements = review.judgements();
        let turning_ply = landmarks::turning_point(review.game(), record.ending(), &judgements);
        let turning_point = turning_ply.map(|ply| ply + 1);
        let voice =
            voice::speaking_to(lone_person(&record.players()), game, record.details().white_began);
        let (rows, moves): (Vec<_>, _) = judgements
            .iter()
            .enumerate()
            .map(|(ply, it)| describe(&review, ply, it, &voice))
            .unzip();
        let mut text = String::from(if index == 0 { "" } else { "\n" });
        text += &output::table(&["", "MOVE", "VALUE", "VERDICT", "REASON"], rows);
        if let Some(number) = turning_point {
            text += &format!("\n\nTurning point: move {number}");
        }
        context
            .output
            .print(text, Json { game, engine: &engine.info().id, turning_point, moves })?;
    }
    Ok(())
}

/// The limits of a review. Unless one is given for each position, a game takes a few seconds in
/// all.
fn pace(thinking: &Thinking, engine: &Engine, game: &Board) -> ReviewBudget {
    let mut pace = ReviewBudget::brisk(game);
    if thinking.time.is_some() || thinking.nodes.is_some() {
        pace = ReviewBudget::steady(game, engine.fit(thinking.budget()).time);
    }
    pace.seed = thinking.seed.unwrap_or(0);
    pace.glance.nodes = thinking.nodes;
    pace.glance.threads = thinking.threads;
    pace
}

/// One move, as a row of the table and as JSON.
fn describe(
    review: &Review,
    ply: usize,
    judgement: &Judgement,
    voice: &Voice,
) -> (Vec<String>, MoveJson) {
    let rules = review.game().rules();
    let name = |cell: Cell| notation::format_move(rules, cell);
    let said = |sentence: String| if sentence.is_empty() { None } else { Some(sentence) };
    let mut json = MoveJson {
        number: ply + 1,
        r#move: name(judgement.cell),
        verdict: match judgement.slip.map(|slip| slip.grade) {
            Some(Grade::Mistake) => "mistake",
            Some(Grade::Doubtful) => "doubtful",
            None => "ok",
        },
        before: judgement.before.into(),
        after: judgement.after.into(),
        oversight: judgement.oversight.map(output::word),
        instead: review.oversight(ply).map(|oversight| name(oversight.remedy)),
        praise: judgement.praise.map(|it| it.sentence(voice, review.game().side_at(ply))),
        ..MoveJson::default()
    };
    let mut more = String::new();
    if let Some(blame) = review.blame(ply, judgement) {
        json.reason = Some(blame.sentence(voice));
        json.motif = blame.motif;
        let better = review.better(ply, judgement);
        if let Some(better) = &better {
            json.better = Some(name(better.cell));
            json.better_reason = Some(better.recommendation(voice));
            json.line = blame.line.iter().copied().map(name).collect();
        }
        if !blame.line.is_empty() {
            more += &format!(" Line: {}.", notation::format(rules, &blame.line));
        }
        if let Some(better) = review.remedy(ply).or(better) {
            more += &format!(" Better: {}", better.recommendation(voice));
        }
    } else if let Some(merit) = review.merit(ply, judgement) {
        json.reason = said(merit.sentence(voice));
        json.motif = merit.motif;
    }
    let verdict = match json.oversight.as_deref() {
        Some(oversight) if judgement.slip.is_some() => format!("{}, {oversight}", json.verdict),
        oversight => oversight.unwrap_or(json.verdict).to_owned(),
    };
    // The table counts the winner's moves, as the sentences do.
    let value = analyze::in_words(match judgement.after {
        Value::Win(plies) => Value::Win(moves_to_end(plies)),
        Value::Loss(plies) => Value::Loss(moves_to_end(plies)),
        other => other,
    });
    let sentences: Vec<_> = json.reason.iter().chain(&json.praise).cloned().collect();
    let reason = sentences.join(" ") + &more;
    (vec![format!("{}.", ply + 1), name(judgement.cell), value, verdict, reason], json)
}
