//! What each part of the page shows.

use inarow_coach::{Consultation, Naming, Purpose};
use inarow_game::NodeId;
use inarow_host::Catalog;
use relm4::prelude::*;
use tr::tr;

use super::comment::{Badge, Comment, View};
use super::commentary::Commentary;
use super::move_list::Move;
use super::{Live, Mode, StudyPage, analysis, notebook, panel, set_up, tree};
use crate::board::appearance::Appearance;
use crate::board::{self, Notes, Scene};
use crate::wording::Roster;

impl StudyPage {
    fn appearance(&self) -> Appearance {
        Appearance::of(
            self.services.preferences().look,
            self.study.game(),
            &self.study.saved().filing,
        )
    }

    pub(super) fn roster<'a>(&self, catalog: &'a Catalog) -> Roster<'a> {
        Roster { players: self.study.game().players(), appearance: self.appearance(), catalog }
    }

    pub(super) fn outcome(&self) -> String {
        let (catalog, game) = (self.services.catalog(), self.study.game());
        let Some(ending) = game.ending() else { return tr!("Unfinished") };
        let roster = self.roster(&catalog);
        let reason = roster.reason(&ending, game.rules());
        Vec::from_iter([roster.result(&ending)].into_iter().chain(reason)).join(" · ")
    }

    pub(super) fn comment(&self) -> Comment {
        let favourite = self
            .live
            .favourite
            .as_ref()
            .filter(|_| self.live.board.as_ref() == Some(self.study.board()));
        Comment::on(&self.study, &self.analysis, favourite, self.appearance())
    }

    /// With the coach's marks and the study's own.
    pub(super) fn position(&self) -> Scene {
        self.scene(&self.comment())
    }

    fn scene(&self, comment: &Comment) -> Scene {
        let (board, mut notes) = match &self.mode {
            Mode::SettingUp(editor) => (editor.board.clone(), Notes::default()),
            Mode::Writing(_) => (self.study.board().clone(), Notes::default()),
            Mode::Reading => comment.illustration(self.study.board().clone(), self.view),
        };
        if self.view == View::Played && !matches!(self.mode, Mode::SettingUp(_)) {
            notes.marks = self.study.notes().marks.clone();
        }
        let accepts_move =
            board.outcome().is_none() && matches!(self.mode, Mode::Reading | Mode::Writing(None));
        Scene {
            notes,
            accepts_move,
            ..Scene::labelled(board, self.appearance(), &self.services.preferences())
        }
    }

    pub(super) fn show(&mut self) {
        let (comment, appearance) = (self.comment(), self.appearance());
        let mut scene = self.scene(&comment);
        self.follow_live(&scene.board);
        if self.shows_values {
            scene.notes.values.clone_from(&self.live.values);
        }
        let to_move = self.awaits_a_move(&scene.board).then(|| scene.board.to_move());
        self.board.emit(board::Input::Show(scene));
        let (study, note) = (&self.study, self.study.notes().comment.clone());
        let tool = if let Mode::Writing(tool) = &self.mode { tool.clone() } else { None };
        self.notebook.emit(notebook::State {
            comment: note.clone(),
            tool,
            can_delete: study.can_delete(),
        });
        self.commentary.emit(Commentary {
            comment,
            view: self.view,
            note,
            is_narrow: self.services.is_narrow(),
        });
        if let Mode::SettingUp(editor) = &self.mode {
            self.set_up.emit(set_up::State {
                appearance,
                brush: editor.brush,
                turn: editor.board.to_move(),
            });
        }
        let (game, shared) = (study.game(), study.shared_plies());
        let listed = |(ply, &node): (usize, &NodeId)| Move {
            label: Naming::of(game.rules()).label(game.tree().cell(node)),
            piece: appearance.piece(game.board().side_at(ply)),
            badge: self.analysis.judgements[..shared].get(ply).and_then(Badge::of),
            is_variation: ply >= shared,
        };
        self.panel.emit(panel::State {
            game: game.board().clone(),
            judgements: self.analysis.judgements.clone(),
            played: self.played_plies(),
            names: self.roster(&self.services.catalog()).full_names(),
            footnote: self.analysis.footnote(),
            to_move,
            values: self.live.values.clone(),
            shows_values: self.shows_values,
            moves: study.line().iter().enumerate().map(listed).collect(),
            tree: tree::State {
                layout: study.layout(),
                plies: study.plies(),
                node: study.node(),
                starter: game.board().side_at(0),
                appearance,
            },
        });
    }

    fn awaits_a_move(&self, board: &ai_api::Board) -> bool {
        board.outcome().is_none() && !matches!(self.mode, Mode::SettingUp(_))
    }

    fn follow_live(&mut self, board: &ai_api::Board) {
        if self.live.board.as_ref() != Some(board) {
            self.live = Live { board: Some(board.clone()), ..Live::default() };
        }
        let is_wanted = self.is_open && self.awaits_a_move(board);
        let coach = analysis::coach_of(&self.services, self.study.game()).filter(|_| is_wanted);
        self.adviser.consult(coach.map(|coach| Consultation {
            coach,
            board: board.clone(),
            purpose: Purpose::Analysis,
        }));
    }
}
