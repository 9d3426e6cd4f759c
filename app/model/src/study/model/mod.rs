//! The state of the Study page, and what each event does to it.

mod finding;
mod moving;
mod tools;

use std::sync::Arc;

use ai_api::{Board, Cell, Rules, Symmetry};
use inarow_base::job::Background;
use inarow_coach::lines::Line;
use inarow_coach::{Adviser, Consultation, Found, Purpose};
use inarow_game::boards::move_at;
use inarow_game::{EngineSpec, Mark};
use inarow_host::{Catalog, Launcher};
use inarow_store::Settings;
use inarow_store::collections::Collections;
use tr::tr;

use super::analysis::{Analysis, Progress, Stage};
use super::comment::{Comment, Illustration, View};
use super::editing::Deletion;
use super::editor::Editor;
use super::event::{Effect, Event, SetUpEdit};
use super::finder::Finder;
use super::place::Study;
use super::{Explorer, Search, is_library};
use crate::appearance::Appearance;
use crate::library::{Library, OpenGame};
use crate::live::LiveAnalysis;
use crate::wording::Roster;

pub enum Mode {
    Reading,
    /// The notes are open. With a mark, a click puts that on the board in place of a move.
    Writing(Option<Mark>),
    SettingUp(Editor),
    Finding(Finder),
    Searching(Search),
    /// The best lines from this position.
    Lines(Board, Vec<Line>),
}

pub struct Model {
    pub study: Study,
    pub analysis: Analysis,
    pub live: LiveAnalysis,
    /// Whether the live analysis is marked on the board.
    pub shows_values: bool,
    pub mode: Mode,
    pub view: View,
    pub is_replaying: bool,
    /// What takes the game's cells to their places in the view.
    pub turned: Symmetry,
    pub explorer: Explorer,
    /// Where the user was, and how the view was turned, when they opened a game of a collection.
    way_back: Option<(OpenGame, Vec<Cell>, Symmetry)>,
    is_open: bool,
    /// Until the user moves about, the page keeps to the turning point as the review finds it.
    follows_review: bool,
    settings: Settings,
    catalog: Arc<Catalog>,
    adviser: Adviser,
    launcher: Launcher,
    background: Background<Progress>,
    effects: Vec<Effect>,
}

impl Model {
    pub fn new(library: &Library, launcher: Launcher, background: Background<Event>) -> Model {
        let study = Study::new(library.begin_study(Board::new(Rules::TIC_TAC_TOE)));

        Model {
            analysis: Analysis::of(study.game()),
            study,
            live: LiveAnalysis::default(),
            shows_values: false,
            mode: Mode::Reading,
            view: View::Played,
            is_replaying: false,
            turned: Symmetry::IDENTITY,
            explorer: Explorer::new(
                Collections::new(&launcher.folders),
                library.clone(),
                background.map(Event::Explorer),
            ),
            way_back: None,
            is_open: false,
            follows_review: true,
            settings: Settings::default(),
            catalog: Arc::default(),
            adviser: Adviser::new(launcher.clone(), background.map(Event::Live)),
            launcher,
            background: background.map(Event::Review),
            effects: Vec::new(),
        }
    }

    /// Applies the current settings and plugins.
    pub fn adapt(&mut self, settings: &Settings, catalog: Arc<Catalog>) -> Vec<Effect> {
        self.settings.clone_from(settings);
        let has_new_plugins = !Arc::ptr_eq(&self.catalog, &catalog);
        self.catalog = catalog;
        if has_new_plugins && self.analysis.stage == Stage::Waiting {
            self.analyse();
        }
        self.settle()
    }

    /// Whether a change in the library has left the page behind.
    pub fn is_behind(&self) -> bool {
        self.is_open && self.study.is_behind()
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Open(game) => self.open(game),
            Event::OpenAt(game, plies) => {
                self.open(game);
                self.follows_review = false;
                self.study.seek_in_game(plies);
            }
            Event::Explore(rules, files) => self.begin_exploring(rules, files),
            Event::LibraryChanged => self.study.catch_up(),
            Event::PluginFilesChanged => self.adviser.dismiss(),
            Event::Escape if !matches!(self.mode, Mode::Reading) => self.close_tool(),
            Event::Escape | Event::Back => self.go_back(),
            Event::SwitchNotes => self.switch_notes(),
            Event::Hidden => {
                self.is_open = false;
                self.is_replaying = false;
                self.analysis.cancel();
                self.adviser.dismiss();
            }

            Event::Seek(plies) => self.go(|study| study.seek(plies)),
            Event::SeekShare(share) => {
                let plies = (share * self.analysis.judgements.len() as f64).round() as usize;
                self.go(|study| study.seek_in_game(plies));
            }
            Event::Step(steps) => self.step(steps),
            Event::Variation(steps) => self.go(|study| study.switch_variation(steps)),
            Event::GoTo(moves) => self.go(|study| study.go_to(&moves)),
            Event::NextMistake => self.go_to_next_mistake(),
            Event::ReplayOrPause if self.is_replaying => self.is_replaying = false,
            Event::ReplayOrPause => self.replay(if self.is_at_end() { isize::MIN } else { 1 }),
            Event::ReplayTick if self.is_replaying => self.replay(1),
            Event::ReplayTick => {}

            Event::View(view) => self.set_view(view),
            Event::Explain => self.effects.extend(self.comment().lesson.map(Effect::Learn)),
            Event::SwitchValues => self.shows_values = !self.shows_values,
            Event::AnalyseOrCancel if self.analysis.is_under_way() => self.analysis.cancel(),
            Event::AnalyseOrCancel => self.analyse(),
            Event::Retry => self.effects.push(Effect::Play(Box::new(self.retry_command()))),

            Event::SwitchFinder => self.switch_finder(),
            Event::Ask(question) => self.ask(question),
            Event::PlayFound => {
                if let Some(cell) = self.finder().and_then(Finder::next_move) {
                    self.play(cell);
                }
            }

            Event::SwitchLines => self.switch_lines(),
            Event::AddLine(rank) => self.add_line(rank),
            Event::SwitchSearch => self.switch_search(),
            Event::Search(text) => self.search(Some(text), 0),
            Event::NextMatch(steps) => self.search(None, steps),
            Event::Explorer(event) => self.explore(event),
            Event::Turn(symmetry) => self.turn(symmetry),
            Event::GoToTwin => {
                if let Some(twin) = self.study.twin() {
                    self.go_to_twin(twin);
                }
            }
            Event::Promote => self.go(Study::promote),
            Event::Merge(read_for, other) => self.merge(&read_for, &other),

            Event::Touch(place) => {
                self.touch(self.turned.inverse().apply(self.study.game().rules(), place));
            }
            Event::PlayBest(rank) => {
                if let Some(best) = self.live.values.get(rank) {
                    self.play(best.cell);
                }
            }
            Event::Tool(tool) => self.mode = Mode::Writing(tool),
            Event::Comment { old, new } => {
                self.set_view(View::Played);
                self.study.rewrite_comment(old, new);
            }
            Event::Delete => self.delete(),
            Event::Restore(deletion) => self.restore(&deletion),
            Event::Undo => self.travel(Study::undo),
            Event::Redo => self.travel(Study::redo),
            Event::BeginSetUp => self.mode = Mode::SettingUp(Editor::new(self.study.board())),
            Event::SetUp(edit) => self.set_up(edit),

            Event::Review(progress) => self.take_progress(progress),
            Event::Live(finding) => self.take_finding(finding),
        }
        self.settle()
    }

    pub fn appearance(&self) -> Appearance {
        let saved = self.study.saved();
        Appearance::of(self.settings.preferences.look, &saved.game, &saved.filing)
    }

    pub fn roster(&self) -> Roster<'_> {
        let players = self.study.game().players();
        Roster {
            rules: self.study.game().rules(),
            players,
            appearance: self.appearance(),
            catalog: &self.catalog,
        }
    }

    /// How the game ended, in words.
    pub fn outcome(&self) -> String {
        let game = self.study.game();
        let Some(ending) = game.ending() else { return tr!("Unfinished") };
        let result = self.roster().result(&ending);
        match self.roster().reason(&ending) {
            Some(reason) => format!("{result} · {reason}"),
            None => result,
        }
    }

    pub fn comment(&self) -> Comment {
        let is_current = self.live.is_about(self.study.board());
        let favourite = if is_current { self.live.favourite.as_ref() } else { None };
        let roster = self.roster();
        Comment::on(
            &self.study,
            &self.analysis,
            favourite,
            self.appearance(),
            &roster.voice(roster.you()),
        )
    }

    /// The position on the board, which may lie along a punishing line or be a set-up.
    pub fn illustration(&self) -> Illustration {
        let plain =
            |board: &Board| Illustration { board: board.clone(), diagram: None, line: Vec::new() };
        match &self.mode {
            Mode::Reading => self.comment().illustrate(self.study.board().clone(), self.view),
            Mode::Writing(_) | Mode::Searching(_) | Mode::Lines(..) => plain(self.study.board()),
            Mode::Finding(finder) => {
                Illustration { line: finder.line(), ..plain(self.study.board()) }
            }
            Mode::SettingUp(editor) => plain(&editor.board),
        }
    }

    pub fn is_setting_up(&self) -> bool {
        matches!(self.mode, Mode::SettingUp(_))
    }

    fn coach(&self) -> Option<EngineSpec> {
        let preferred = self.settings.coach.as_deref();
        inarow_coach::choose(&self.catalog, self.study.game().rules(), preferred)
    }

    /// Runs after every event: gives the game to the review, and the position to the live analysis.
    fn settle(&mut self) -> Vec<Effect> {
        if self.analysis.review.game() != self.study.game().board() {
            // The game changes behind a closed page too, as when a deletion is undone.
            self.analysis.follow(self.study.game());
            if self.is_open {
                self.analyse();
            }
        }
        if let Mode::Finding(finder) = &mut self.mode {
            finder.follow(self.study.board());
        }
        if let Mode::Lines(board, lines) = &mut self.mode
            && board != self.study.board()
        {
            board.clone_from(self.study.board());
            lines.clear();
        }
        if self.is_open {
            self.explorer.follow(self.study.board());
        }
        let board = self.illustration().board;
        self.live.follow(&board);
        let mut wanted = None;
        if self.is_open && board.outcome().is_none() && !self.is_setting_up() {
            let (coach, purpose) = match self.finder() {
                Some(finder) => (self.prover(), Purpose::ForcedWin(finder.question())),
                None if matches!(self.mode, Mode::Lines(..)) => (self.coach(), Purpose::Lines),
                None => (self.coach(), Purpose::Analysis),
            };
            wanted = coach.map(|coach| Consultation { coach, board, purpose });
        }
        self.adviser.consult(wanted);
        std::mem::take(&mut self.effects)
    }

    /// Shows a game. If it is the one that was shown last, its place, review and undo are kept.
    fn open(&mut self, game: OpenGame) {
        let last = std::mem::replace(&mut self.study, Study::new(game));
        self.mode = Mode::Reading;
        self.view = View::Played;
        self.way_back = None;
        self.explorer.is_shown = false;
        if !self.is_open {
            self.explorer.refresh();
        }
        self.is_open = true;
        self.effects.push(Effect::FocusMoves);
        if last.game().board() == self.study.game().board() {
            self.study.seek(last.plies().min(last.shared_plies()));
        } else {
            self.analysis = Analysis::of(self.study.game());
            self.follows_review = true;
        }
        if last.open_game() == self.study.open_game() {
            self.study.history = last.history;
        } else {
            self.turned = Symmetry::IDENTITY;
            if is_library(self.study.saved()) {
                self.study.seek(0);
                self.follows_review = false;
            }
        }
        if self.analysis.stage != Stage::Complete {
            self.analyse();
        }
    }

    fn analyse(&mut self) {
        let coach = self.coach();
        let game = self.study.game();
        self.effects.push(Effect::Survey(game.rules()));
        self.analysis.start(game, coach, &self.catalog, self.launcher.clone(), &self.background);
    }

    fn take_progress(&mut self, progress: Progress) {
        let may_move_turning_point =
            matches!(progress, Progress::Found(Found::Oversight(..)) | Progress::Finished(_));
        self.analysis.take(progress);
        if may_move_turning_point && self.follows_review {
            self.go_to_turning_point();
        }
    }

    fn set_view(&mut self, view: View) {
        self.view = view;
        self.follows_review = false;
        self.is_replaying = false;
    }

    fn touch(&mut self, cell: Cell) {
        match &mut self.mode {
            Mode::SettingUp(editor) => editor.touch(cell),
            Mode::Writing(Some(mark)) => {
                self.study.toggle_mark(cell, mark.clone());
                self.set_view(View::Played);
            }
            _ => self.play(cell),
        }
    }

    /// Plays on the position that is shown. Any moves of a punishing line become a variation too.
    fn play(&mut self, cell: Cell) {
        let mut board = self.illustration().board;
        let Some(cell) = move_at(&board, cell) else { return };
        if board == *self.study.board()
            && let Some(twin) = self.study.twin_after(cell)
        {
            return self.go_to_twin(twin);
        }
        if board.try_play(cell).is_err() {
            return;
        }
        self.go(|study| {
            study.seek(study.plies().min(board.moves().len() - 1));
            for &cell in &board.moves()[study.plies()..] {
                study.play(cell);
            }
        });
    }

    fn delete(&mut self) {
        if !self.study.can_delete() || self.is_setting_up() {
            return;
        }
        self.go(|_| {});
        if let Some(deletion) = self.study.delete() {
            self.effects.push(Effect::OfferUndo(Box::new(deletion)));
        }
    }

    /// Undoes a deletion, even after the page has been left or has turned to another game.
    fn restore(&mut self, deletion: &Deletion) {
        if self.is_open && !self.is_setting_up() {
            self.go(|study| study.restore(deletion));
        } else {
            self.study.restore(deletion);
        }
    }

    /// Takes a step through the history of edits, unless a position is being set up.
    fn travel(&mut self, step: fn(&mut Study)) {
        if !self.is_setting_up() {
            step(&mut self.study);
            self.set_view(View::Played);
            self.effects.push(Effect::ReloadComment);
        }
    }

    fn switch_notes(&mut self) {
        if matches!(self.mode, Mode::Writing(_) | Mode::SettingUp(_)) {
            return self.close_tool();
        }
        self.set_view(View::Played);
        self.mode = Mode::Writing(None);
        self.effects.push(Effect::FocusComment);
    }

    fn close_tool(&mut self) {
        self.set_view(View::Played);
        self.mode = Mode::Reading;
        self.effects.push(Effect::FocusMoves);
    }

    fn set_up(&mut self, edit: SetUpEdit) {
        let Mode::SettingUp(editor) = &mut self.mode else { return };
        match edit {
            SetUpEdit::Brush(side) => editor.brush = side,
            SetUpEdit::Turn(side) => editor.set_turn(side),
            SetUpEdit::Clear => editor.clear(),
            SetUpEdit::Cancel => self.close_tool(),
            SetUpEdit::Done => {
                let game = self.study.open_game().library().begin_study(editor.board.clone());
                game.keep();
                self.open(game);
                self.follows_review = false;
            }
        }
    }
}
