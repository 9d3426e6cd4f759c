//! What each part of the page shows of the model.

use inarow_coach::Naming;
use inarow_coach::lines::Line;
use inarow_game::NodeId;
use inarow_model::study::{Badge, Mode, Model, Stage, View, is_library};
use inarow_store::Preferences;

use super::finder::FinderCard;
use super::move_list::Move;
use super::{lines, notebook, panel, tree};
use crate::board::{Notes, Scene};
use crate::prelude::*;

/// The position, with the coach's marks and the study's own.
pub fn scene(model: &Model, preferences: &Preferences) -> Scene {
    let shown = model.illustration();
    let mut notes = Notes::of(shown.diagram, shown.line);
    if let Some(finder) = model.finder() {
        notes.marks = finder.marks();
    } else if model.view == View::Played && !model.is_setting_up() {
        notes.marks.clone_from(&model.study.notes().marks);
    }
    let click_is_move = !matches!(model.mode, Mode::Writing(Some(_)) | Mode::SettingUp(_));
    let accepts_move = click_is_move && shown.board.outcome().is_none();
    Scene { notes, accepts_move, ..Scene::labelled(shown.board, model.appearance(), preferences) }
}

/// The players, or for a library or a study board the name of its file or its game.
pub fn title(model: &Model) -> String {
    if !model.study.is_open_ended() {
        return wording::versus(&model.roster().full_names());
    }
    let origin = model.study.open_game().origin();
    match origin.as_ref().and_then(|origin| origin.path.file_name()) {
        Some(name) => wording::isolated(&name.to_string_lossy()),
        None => wording::rules_name(model.study.game().rules()),
    }
}

pub fn subtitle(model: &Model) -> String {
    let study = &model.study;
    if study.is_open_ended() && (is_library(study.saved()) || !study.game().is_over()) {
        return wording::opening_name(study.board()).unwrap_or_default();
    }
    wording::opening_name(study.game().board()).into_iter().chain([model.outcome()]).join(" · ")
}

/// The moves by which a library reaches the position on the board elsewhere.
pub fn twin(model: &Model) -> Option<String> {
    let game = model.study.game();
    let moves = game.tree().moves_to(model.study.twin()?.node);
    Some(moves.into_iter().map(|cell| Naming::of(game.rules()).label(cell)).join(" "))
}

pub fn lines(model: &Model) -> lines::State {
    let Mode::Lines(board, found) = &model.mode else { return lines::State::default() };
    if board.outcome().is_some() {
        return lines::State { heading: tr!("The Game Is Over"), ..lines::State::default() };
    }
    let shown = |line: &Line| lines::ShownLine {
        value: wording::capitalised(&wording::value(line.value)),
        depth: if line.value.is_proven() {
            String::new()
        } else {
            tr!("depth {depth}", depth = line.depth)
        },
        moves: line.moves.iter().map(|&cell| Naming::of(board.rules()).label(cell)).join(" "),
    };
    lines::State {
        heading: tr!(
            "Best for {piece}",
            piece = wording::piece_name(model.appearance().piece(board.to_move()))
        ),
        is_searching: found.is_empty() || found.iter().any(|line| !line.value.is_proven()),
        lines: found.iter().map(shown).collect(),
    }
}

pub fn finder(model: &Model, is_narrow: bool) -> FinderCard {
    let Some(finder) = model.finder() else { return FinderCard::default() };
    FinderCard {
        question: Some(finder.question()),
        report: finder.report(|side| wording::piece_name(model.appearance().piece(side))),
        is_searching: finder.is_searching(),
        next_move: finder.next_move(),
        is_narrow,
    }
}

pub fn notebook(model: &Model) -> notebook::State {
    notebook::State {
        comment: model.study.notes().comment.clone(),
        tool: if let Mode::Writing(tool) = &model.mode { tool.clone() } else { None },
        can_delete: model.study.can_delete(),
    }
}

/// `board` is the position that is shown.
pub fn panel(model: &Model, board: &ai_api::Board) -> panel::State {
    let Model { study, analysis, .. } = model;
    let game = study.game();
    let appearance = model.appearance();
    let naming = Naming::of(game.rules());
    let shared = study.shared_plies();
    let listed = |(ply, &node): (usize, &NodeId)| Move {
        label: naming.label(game.tree().cell(node)),
        piece: appearance.piece(game.board().side_at(ply)),
        badge: if ply < shared { analysis.judgements.get(ply).and_then(Badge::of) } else { None },
        is_variation: ply >= shared,
    };
    let tally = |side| format!("{}: {}", model.roster().full_name(side), analysis.tally(side));
    let rated = |it: &ai_api::MoveValue| {
        format!("{} · {}", naming.subject(it.cell), wording::value(it.value))
    };
    let awaits_move = board.outcome().is_none()
        && !model.is_setting_up()
        && !matches!(model.mode, Mode::Finding(_) | Mode::Lines(..));
    panel::State {
        labels: panel::Labels {
            summary: ai_api::Side::BOTH.map(tally).join("\n"),
            footnote: analysis.footnote(),
            button: match analysis.stage {
                Stage::Waiting | Stage::Running => Some(tr!("Cancel")),
                Stage::Cancelled | Stage::Failed(_) => Some(tr!("Analyse")),
                Stage::Complete => None,
            },
            mover: awaits_move.then(|| wording::piece_name(appearance.piece(board.to_move()))),
            shows_values: model.shows_values,
        },
        game: game.board().clone(),
        judgements: analysis.judgements.clone(),
        played: model.played_plies(),
        best_moves: model
            .live
            .values
            .iter()
            .take(if awaits_move { panel::BEST_MOVES } else { 0 })
            .map(rated)
            .collect(),
        moves: study.line().iter().enumerate().map(listed).collect(),
        tree: tree::State {
            layout: study.layout(),
            plies: study.plies(),
            node: study.node(),
            starter: game.board().side_at(0),
            appearance,
        },
    }
}
