//! What a club player reaches for in the menu: turning the view, twins, search, deep analysis and the explorer.

use std::path::PathBuf;

use ai_api::{Board, Rules, Symmetry};
use inarow_coach::lines::Line;
use inarow_game::Twin;
use tr::tr;

use super::{Mode, Model};
use crate::library::OpenGame;
use crate::study::comment::View;
use crate::study::event::Effect;
use crate::study::{ExplorerEvent, Search};

impl Model {
    pub fn can_turn(&self, symmetry: Symmetry) -> bool {
        Symmetry::of_board(self.study.game().rules()).any(|possible| possible == symmetry)
    }

    pub(super) fn turn(&mut self, symmetry: Symmetry) {
        if self.can_turn(symmetry) {
            self.turned = self.turned.then(symmetry);
        }
    }

    /// Turns to a twin of the position on the board, and turns the view so that the stones stay where they are.
    pub(super) fn go_to_twin(&mut self, Twin { node, symmetry }: Twin) {
        if !self.is_setting_up() {
            self.turned = symmetry.inverse().then(self.turned);
            self.go(|study| study.turn_to(node));
        }
    }

    /// Opens a tool under the board, or closes it if `is_open`.
    fn switch_tool(&mut self, is_open: bool, tool: Mode, focus: Effect) {
        if self.is_setting_up() {
            return;
        }
        self.set_view(View::Played);
        self.mode = if is_open { Mode::Reading } else { tool };
        self.effects.push(if is_open { Effect::FocusMoves } else { focus });
    }

    pub(super) fn switch_search(&mut self) {
        let is_open = matches!(self.mode, Mode::Searching(_));
        self.switch_tool(is_open, Mode::Searching(Search::default()), Effect::FocusSearch);
    }

    pub(super) fn search(&mut self, text: Option<String>, steps: isize) {
        let Mode::Searching(search) = &mut self.mode else { return };
        if let Some(text) = text {
            *search = Search::new(text);
        }
        if let Some(found) = search.step(self.study.game(), steps) {
            self.turned = found.symmetry.inverse();
            self.study.turn_to(found.node);
            self.set_view(View::Played);
        }
    }

    pub(super) fn switch_lines(&mut self) {
        let is_open = matches!(self.mode, Mode::Lines(..));
        self.switch_tool(
            is_open,
            Mode::Lines(self.study.board().clone(), Vec::new()),
            Effect::FocusMoves,
        );
    }

    pub fn lines(&self) -> &[Line] {
        if let Mode::Lines(_, lines) = &self.mode { lines } else { &[] }
    }

    /// Adds a line of the analysis to the tree, and turns to its first move.
    pub(super) fn add_line(&mut self, rank: usize) {
        if let Some(Line { moves, .. }) = self.lines().get(rank).cloned() {
            self.go(|study| study.add_line(&moves));
        }
    }

    pub(super) fn merge(&mut self, read_for: &OpenGame, other: &inarow_game::Game) {
        if read_for == self.study.open_game() && !self.is_setting_up() {
            let count = self.study.merge(other);
            self.set_view(View::Played);
            self.effects.push(Effect::ReloadComment);
            self.effects.push(Effect::Toast(tr!(
                "Merged, with {n} new move" | "Merged, with {n} new moves" % count
            )));
        }
    }

    pub(super) fn begin_exploring(&mut self, rules: Rules, files: Vec<PathBuf>) {
        self.open(self.study.open_game().library().begin_study(Board::new(rules)));
        self.explorer.is_shown = true;
        self.explore(ExplorerEvent::Chosen(files));
    }

    pub(super) fn explore(&mut self, event: ExplorerEvent) {
        let answer = self.explorer.answer_for(self.study.board());
        match event {
            ExplorerEvent::Play(place) => {
                if let Some(&(cell, _)) = answer.and_then(|answer| answer.moves.get(place)) {
                    self.set_view(View::Played);
                    self.play(cell);
                }
            }
            ExplorerEvent::Open(place) => {
                if let Some(found) = answer.and_then(|answer| answer.games.get(place)) {
                    self.explorer.fetch(found.clone());
                }
            }
            ExplorerEvent::Fetched(game, found) if self.is_open && !self.is_setting_up() => {
                let turned = found.symmetry.then(self.turned);
                let left = (
                    self.study.open_game().clone(),
                    self.study.board().moves().to_vec(),
                    self.turned,
                );
                let way_back = self.way_back.take().unwrap_or(left);
                self.open(game);
                self.way_back = Some(way_back);
                self.explorer.is_shown = true;
                self.follows_review = false;
                self.turned = turned;
                self.study.seek_in_game(found.plies);
            }
            ExplorerEvent::Answered(findings) => {
                // A blank board is there only for the explorer, so it takes the collection's game.
                if let Some(rules) = findings.other_game
                    && self.is_open
                    && self.study.game().is_blank()
                    && self.study.game().tree().is_empty()
                    && !self.is_setting_up()
                {
                    self.begin_exploring(rules, Vec::new());
                }
                self.explorer.findings = Some(*findings);
            }
            event => self.effects.extend(self.explorer.handle(event, self.study.game().rules())),
        }
    }

    /// Goes back from a game of a collection to where it was found, or else leaves the page.
    pub(super) fn go_back(&mut self) {
        let Some((game, moves, turned)) = self.way_back.take() else {
            return self.effects.push(Effect::Leave);
        };
        self.open(game);
        self.explorer.is_shown = true;
        self.follows_review = false;
        self.turned = turned;
        self.study.go_to(&moves);
    }
}
