//! What a plugin has learned, how it has fared, and training.

mod cards;
mod choices;
mod curve;
mod heat_map;
mod plot;
mod replay;
mod subject;
mod trainer;
mod tuning;

use std::rc::Rc;
use std::time::{Duration, Instant};

use adw::prelude::*;
use ai_api::{Board, Budget, Rules};
use cards::Cards;
use curve::Curve;
use heat_map::HeatMap;
use inarow_arena::training::TrainingError;
use inarow_game::EngineSpec;
use inarow_game::form::{Edit, Preset, Role};
use inarow_host::EngineError;
use inarow_model::play::Command;
use inarow_model::play::session::Event;
use relm4::prelude::*;
use replay::Replay;
use subject::{Contents, Forget, Subject};
use tr::tr;
use trainer::Trainer;

use crate::board::appearance::Appearance;
use crate::services::{Change, Request, Services};
use crate::widgets::confirm;
use crate::widgets::layout::{self, Shrinking};
use crate::widgets::picker::{self, Options, Picker};
use crate::wording;

/// During training, the page is read again no more often than this.
const LIVE_INTERVAL: Duration = Duration::from_millis(500);
const BOARD_HEIGHT: i32 = 230;

#[derive(Debug)]
pub enum Input {
    Changed(Change),
    Shown,
    Game(Rules),
    Pupil(EngineSpec),
    /// The knowledge may have changed.
    Refresh,
    Trainer(trainer::Output),
    /// The heat map has turned to this.
    Position(Board),
    AskToForget {
        all_games: bool,
    },
    Forget(Forget),
}

#[derive(Debug)]
pub enum Finished {
    Read(Box<Subject>, Result<Box<Contents>, EngineError>),
    Forgot(Result<(), EngineError>),
}

pub struct Learning {
    services: Rc<Services>,
    /// The game and the opponent that Play had when this was last shown.
    followed: Option<(Rules, EngineSpec)>,
    rules: Rules,
    pupil: Option<EngineSpec>,
    /// The heat map's.
    position: Board,
    summary: String,
    analyzes: bool,
    trouble: Option<String>,
    /// One read runs at a time. `stale` asks for another after it.
    reading: bool,
    stale: bool,
    read_at: Instant,

    games: Controller<Picker<Rules>>,
    pupils: Controller<Picker<EngineSpec>>,
    trainer: Controller<Trainer>,
    curve: Controller<Curve>,
    replay: Controller<Replay>,
    heat_map: Controller<HeatMap>,
    cards: Controller<Cards>,
}

#[relm4::component(pub)]
impl Component for Learning {
    type Init = Rc<Services>;
    type Input = Input;
    type Output = ();
    type CommandOutput = Finished;

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: gtk::PolicyType::Never,
            connect_map => Input::Shown,

            adw::Clamp {
                set_maximum_size: 1100,
                set_tightening_threshold: 1000,

                gtk::Box {
                    set_orientation: gtk::Orientation::Vertical,
                    set_spacing: 18,
                    set_margin_all: 12,
                    set_valign: gtk::Align::Start,

                    gtk::Label {
                        set_wrap: true,
                        set_wrap_mode: gtk::pango::WrapMode::WordChar,
                        add_css_class: "error",
                        #[watch]
                        set_visible: model.trouble.is_some(),
                        #[watch]
                        set_label: model.trouble.as_deref().unwrap_or_default(),
                    },
                    gtk::Box {
                        set_spacing: 12,
                        #[watch]
                        set_orientation: model.side_by_side(),

                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_spacing: 12,
                            set_width_request: 320,
                            set_hexpand: false,

                            adw::PreferencesGroup {
                                add: model.games.widget(),
                                add: model.pupils.widget(),
                            },
                            append: model.trainer.widget(),
                        },
                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_spacing: 12,
                            set_hexpand: true,

                            append: model.curve.widget(),
                            gtk::Box {
                                set_spacing: 12,
                                set_homogeneous: true,
                                #[watch]
                                set_orientation: model.side_by_side(),
                                #[watch]
                                set_visible: model.analyzes || model.trainer.model().is_running(),

                                append: model.replay.widget(),
                                adw::Bin {
                                    set_child: Some(model.heat_map.widget()),
                                    #[watch]
                                    set_visible: model.analyzes,
                                },
                            },
                        },
                    },
                    layout::paragraph() -> gtk::Label {
                        #[watch]
                        set_visible: !model.summary.is_empty(),
                        #[watch]
                        set_label: &model.summary,
                    },
                    append: model.cards.widget(),
                    gtk::Box {
                        set_halign: gtk::Align::End,
                        set_spacing: 6,

                        gtk::Button {
                            #[watch]
                            set_shrinking_label: &tr!("Forget {game}…", game = wording::game_name(Preset::of(model.rules))),
                            connect_clicked => Input::AskToForget { all_games: false },
                        },
                        gtk::Button {
                            set_shrinking_label: &tr!("Forget All…"),
                            connect_clicked => Input::AskToForget { all_games: true },
                        },
                    },
                },
            },
        }
    }

    fn init(
        services: Rc<Services>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        services.subscribe(input, Input::Changed);
        // A command in a terminal may have changed the knowledge meanwhile.
        let refresh = input.clone();
        services.window.connect_is_active_notify(move |_| drop(refresh.send(Input::Refresh)));
        let model = Learning {
            services,
            followed: None,
            rules: Rules::TIC_TAC_TOE,
            pupil: None,
            position: Board::new(Rules::TIC_TAC_TOE),
            summary: String::new(),
            analyzes: false,
            trouble: None,
            reading: false,
            stale: false,
            read_at: Instant::now(),
            games: Picker::builder().launch(tr!("Game")).forward(input, Input::Game),
            pupils: Picker::builder().launch(tr!("Learner")).forward(input, Input::Pupil),
            trainer: Trainer::builder().launch(()).forward(input, Input::Trainer),
            curve: Curve::builder()
                .launch(())
                .forward(input, |()| Input::AskToForget { all_games: false }),
            replay: Replay::builder().launch(()).detach(),
            heat_map: HeatMap::builder().launch(()).forward(input, Input::Position),
            cards: Cards::builder()
                .launch(())
                .forward(input, |ids| Input::Forget(Forget::Lessons(ids))),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        match input {
            Input::Shown => self.follow_play(),
            Input::Changed(Change::Catalog) => self.choose(self.rules, self.pupil.clone()),
            Input::Game(rules) => self.choose(rules, self.pupil.clone()),
            Input::Pupil(pupil) => self.choose(self.rules, Some(pupil)),
            Input::Refresh | Input::Changed(Change::Knowledge) => {}
            Input::Changed(Change::ClearingKnowledge) => {
                return self.trainer.emit(trainer::Input::Stop);
            }
            Input::Changed(_) => return,
            Input::Position(position) => self.position = position,
            Input::Trainer(trainer::Output::Began(settings)) => {
                self.trouble = None;
                return self.curve.emit(curve::Input::Began(settings));
            }
            Input::Trainer(trainer::Output::Sample(game, number)) => {
                if game.rules() == self.rules && root.is_mapped() {
                    self.replay.emit(replay::Input::Offer(game, number));
                }
                return;
            }
            Input::Trainer(trainer::Output::Progressed)
                if self.read_at.elapsed() < LIVE_INTERVAL =>
            {
                return;
            }
            Input::Trainer(trainer::Output::Progressed) => {}
            Input::Trainer(trainer::Output::Ended(error)) => {
                self.trouble = error.map(|error| match error {
                    TrainingError::Engine(error) => wording::engine_trouble(&error),
                    other => wording::capitalised(&other.to_string()),
                })
            }
            Input::Trainer(trainer::Output::Play) => return self.play_the_pupil(),
            Input::AskToForget { all_games } => return self.ask_to_forget(all_games, sender),
            Input::Forget(what) => {
                self.trainer.emit(trainer::Input::Stop);
                if let Some(subject) = self.subject() {
                    sender.spawn_oneshot_command(move || Finished::Forgot(subject.forget(&what)));
                }
                return;
            }
        }
        self.read(&sender, root);
    }

    fn update_cmd(&mut self, finished: Finished, sender: ComponentSender<Self>, root: &Self::Root) {
        match finished {
            Finished::Forgot(result) => {
                self.trouble = result.err().as_ref().map(wording::engine_trouble);
                self.stale = true;
            }
            Finished::Read(subject, result) => {
                self.reading = false;
                let contents = result.unwrap_or_else(|error| {
                    self.trouble = Some(wording::engine_trouble(&error));
                    Box::default()
                });
                let Contents { syllabus, record, opinion } = *contents;
                (self.summary, self.analyzes) = (syllabus.summary.join(" "), opinion.is_some());
                self.cards.emit(cards::Input::Show(syllabus.lessons, self.appearance()));
                self.curve.emit(curve::Input::Show(subject, record, self.services.catalog()));
                if let Some((position, values)) = opinion {
                    self.heat_map.emit(heat_map::Input::Values(position, values));
                }
            }
        }
        if self.stale {
            self.read(&sender, root);
        }
    }
}

impl Learning {
    fn subject(&self) -> Option<Subject> {
        let (pupil, catalog) = (self.pupil.clone()?, self.services.catalog());
        let info = &catalog.find(&pupil.plugin)?.info;
        let default_options = self.services.launcher.default_options.of(info);
        let options = info.options.iter().enumerate();
        let options = options
            .map(|(index, it)| (it.clone(), *default_options.get(&index).unwrap_or(&it.initial)));
        Some(Subject {
            pupil,
            trains_itself: info.trains_itself(),
            options: options.collect(),
            rules: self.rules,
            budget: Budget::of_time(self.services.preferences().thinking_time()),
            launcher: self.services.launcher.clone(),
        })
    }

    /// Turns to the game and the opponent of Play if they have changed, unless a pupil is at work.
    fn follow_play(&mut self) {
        let (form, catalog) = (self.services.settings().form.clone(), self.services.catalog());
        let played =
            (form.rules(), inarow_model::play::seated_engine(&form, Role::Opponent, &catalog));
        if self.followed.replace(played.clone()) != Some(played.clone())
            && !self.trainer.model().is_running()
        {
            self.choose(played.0, Some(played.1));
        }
    }

    fn choose(&mut self, rules: Rules, wanted: Option<EngineSpec>) {
        let catalog = self.services.catalog();
        let pupils = choices::pupils(&catalog, rules, wanted.as_ref());
        let has_changed = (rules, &pupils.chosen) != (self.rules, &self.pupil);
        (self.rules, self.pupil, self.trouble) = (rules, pupils.chosen.clone(), None);
        if has_changed {
            self.position = Board::new(rules);
            self.trainer.emit(trainer::Input::Stop);
            self.replay.emit(replay::Input::Clear(self.position.clone(), self.appearance()));
            self.heat_map.emit(heat_map::Input::Clear(self.position.clone(), self.appearance()));
        }
        let games = wording::games(&catalog);
        self.games.emit(picker::Input::Show(Options { named: games, chosen: Some(rules) }));
        self.pupils.emit(picker::Input::Show(pupils));
        let opponents = choices::opponents(&catalog, rules, self.pupil.as_ref());
        self.trainer.emit(trainer::Input::Show(self.subject().map(Box::new), opponents));
    }

    fn side_by_side(&self) -> gtk::Orientation {
        match self.services.is_narrow() {
            true => gtk::Orientation::Vertical,
            false => gtk::Orientation::Horizontal,
        }
    }

    fn appearance(&self) -> Appearance {
        Appearance::plain(self.services.preferences().look, self.rules)
    }

    fn play_the_pupil(&self) {
        let Some(pupil) = self.pupil.clone() else { return };
        let edits = Edit::facing(pupil, self.rules).map(Command::Edit);
        let [stop, start] = [Event::Stop, Event::Start].map(Command::Session);
        for command in [stop].into_iter().chain(edits).chain([start]) {
            self.services.request(Request::Play(command));
        }
    }

    fn read(&mut self, sender: &ComponentSender<Self>, page: &gtk::ScrolledWindow) {
        self.stale = self.reading;
        if let Some(subject) = self.subject().filter(|_| !self.reading && page.is_mapped()) {
            (self.reading, self.read_at) = (true, Instant::now());
            let position = self.position.clone();
            sender.spawn_oneshot_command(move || {
                let contents = subject.read(position).map(Box::new);
                Finished::Read(Box::new(subject), contents)
            });
        }
    }

    fn ask_to_forget(&self, all_games: bool, sender: ComponentSender<Self>) {
        let Some(pupil) = &self.pupil else { return };
        let (name, game) = (
            wording::plugin_name(&self.services.catalog(), pupil),
            wording::rules_name(self.rules),
        );
        let body = match all_games {
            true => tr!(
                "{name} will forget all that it has learned about every game, at every level. This cannot be undone.",
                name
            ),
            false => tr!(
                "{name} will forget all that it has learned about {game}, at every level. This cannot be undone.",
                name,
                game
            ),
        };
        confirm::ask(
            &self.services.window,
            &tr!("Forget What Was Learned?"),
            &body,
            &tr!("Forget"),
            move || {
                sender.input_sender().emit(Input::Forget(if all_games {
                    Forget::AllGames
                } else {
                    Forget::ThisGame
                }));
            },
        );
    }
}
