//! What a plugin has learned, how it has fared, and training.

mod cards;
mod curve;
mod subject;
mod trainer;

use std::rc::Rc;
use std::time::{Duration, Instant};

use adw::prelude::*;
use ai_api::{Budget, Rules};
use cards::Cards;
use inarow_core::game::EngineSpec;
use inarow_core::game::form::{Preset, Role};
use inarow_core::host::EngineError;
use relm4::prelude::*;
use subject::{Contents, Forget, Subject};
use tr::tr;
use trainer::Trainer;

use crate::ui::board::appearance::Appearance;
use crate::ui::services::{Change, Services};
use crate::ui::widgets::accessible::Accessible;
use crate::ui::widgets::confirm;
use crate::ui::widgets::layout::Shrinking;
use crate::ui::widgets::picker::{self, Options, Picker};
use crate::ui::wording;

/// During training, the page is read again no more often than this.
const LIVE_INTERVAL: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub enum Input {
    Changed(Change),
    Shown,
    Game(Rules),
    Pupil(EngineSpec),
    /// The knowledge may have changed.
    Refresh,
    Trainer(trainer::Output),
    AskToForget {
        all_games: bool,
    },
    Forget(Forget),
}

#[derive(Debug)]
pub enum Finished {
    Read(Result<Contents, EngineError>),
    Forgot(Result<(), EngineError>),
}

pub struct Learning {
    services: Rc<Services>,
    /// The game and the opponent that Play had when this was last shown.
    followed: Option<(Rules, EngineSpec)>,
    rules: Rules,
    pupil: Option<EngineSpec>,
    contents: Contents,
    trouble: Option<String>,
    /// One read runs at a time. `stale` asks for another after it.
    reading: bool,
    stale: bool,
    read_at: Instant,

    games: Controller<Picker<Rules>>,
    pupils: Controller<Picker<EngineSpec>>,
    trainer: Controller<Trainer>,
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
                    gtk::FlowBox {
                        set_selection_mode: gtk::SelectionMode::None,
                        set_max_children_per_line: 2,
                        set_homogeneous: true,
                        set_column_spacing: 18,
                        set_row_spacing: 18,
                        add_css_class: "bare",

                        append = &gtk::FlowBoxChild {
                            set_focusable: false,

                            gtk::Box {
                                set_orientation: gtk::Orientation::Vertical,
                                set_spacing: 12,

                                adw::PreferencesGroup {
                                    add: model.games.widget(),
                                    add: model.pupils.widget(),
                                },
                                append: model.trainer.widget(),
                            },
                        },
                        append = &gtk::FlowBoxChild {
                            set_focusable: false,

                            gtk::Box {
                                set_orientation: gtk::Orientation::Vertical,
                                set_spacing: 6,
                                set_css_classes: &["card", "padded"],

                                gtk::Label {
                                    set_label: &tr!("Learning Curve"),
                                    set_xalign: 0.0,
                                    add_css_class: "heading",
                                },
                                gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img).build() -> gtk::DrawingArea {
                                    set_accessible_name: &tr!("Share of the points, game by game"),
                                    set_content_height: 120,
                                    set_vexpand: true,
                                    #[watch]
                                    set_draw_func: curve::plot(&model.contents.results),
                                },
                                gtk::Label {
                                    set_xalign: 0.0,
                                    set_wrap: true,
                                    set_max_width_chars: 30,
                                    set_css_classes: &["caption", "dim-label"],
                                    #[watch]
                                    set_label: &curve::caption(&model.contents.results),
                                },
                                gtk::Label {
                                    set_xalign: 0.0,
                                    set_wrap: true,
                                    set_wrap_mode: gtk::pango::WrapMode::WordChar,
                                    set_max_width_chars: 30,
                                    #[watch]
                                    set_visible: !model.contents.syllabus.summary.is_empty(),
                                    #[watch]
                                    set_label: &model.contents.syllabus.summary.join(" "),
                                },
                            },
                        },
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
            contents: Contents::default(),
            trouble: None,
            reading: false,
            stale: false,
            read_at: Instant::now(),
            games: Picker::builder().launch(tr!("Game")).forward(input, Input::Game),
            pupils: Picker::builder().launch(tr!("Learner")).forward(input, Input::Pupil),
            trainer: Trainer::builder().launch(()).forward(input, Input::Trainer),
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
                return self.trainer.emit(trainer::Input::Cancel);
            }
            Input::Changed(_) => return,
            Input::Trainer(trainer::Output::Progressed)
                if self.read_at.elapsed() < LIVE_INTERVAL =>
            {
                return;
            }
            Input::Trainer(trainer::Output::Progressed) => {}
            Input::Trainer(trainer::Output::Ended(error)) => {
                self.trouble = error.as_ref().map(wording::engine_trouble)
            }
            Input::AskToForget { all_games } => return self.ask_to_forget(all_games, sender),
            Input::Forget(what) => {
                self.trainer.emit(trainer::Input::Cancel);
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
            Finished::Read(result) => {
                self.reading = false;
                self.contents = result.unwrap_or_else(|error| {
                    self.trouble = Some(wording::engine_trouble(&error));
                    Contents::default()
                });
                let appearance = Appearance::plain(self.services.preferences().look, self.rules);
                self.cards.emit(cards::Input::Show(
                    std::mem::take(&mut self.contents.syllabus.lessons),
                    appearance,
                ));
            }
        }
        if self.stale {
            self.read(&sender, root);
        }
    }
}

impl Learning {
    fn subject(&self) -> Option<Subject> {
        Some(Subject {
            pupil: self.pupil.clone()?,
            rules: self.rules,
            budget: Budget::of_time(self.services.preferences().thinking_time()),
            launcher: self.services.launcher.clone(),
        })
    }

    /// Turns to the game and the opponent of Play if they have changed, unless a pupil is at work.
    fn follow_play(&mut self) {
        let (form, catalog) = (self.services.settings().form.clone(), self.services.catalog());
        let played = (form.rules(), form.engine(Role::Opponent, &catalog));
        if self.followed.replace(played.clone()) != Some(played.clone())
            && !self.trainer.model().is_running()
        {
            self.choose(played.0, Some(played.1));
        }
    }

    /// Turns to `wanted` at this game if it learns, and otherwise to the strongest level that does.
    fn choose(&mut self, rules: Rules, wanted: Option<EngineSpec>) {
        let pupils = wording::engines(&self.services.catalog(), rules, |info| info.learns());
        let opponents = wording::engines(&self.services.catalog(), rules, |_| true);
        let pupil =
            pupils.iter().map(|(spec, _)| spec).rfind(|&spec| Some(spec) == wanted.as_ref());
        let pupil = pupil.or(pupils.last().map(|(spec, _)| spec)).cloned();
        if (rules, &pupil) != (self.rules, &self.pupil) {
            self.trainer.emit(trainer::Input::Cancel);
        }
        (self.rules, self.pupil, self.trouble) = (rules, pupil, None);

        let games = wording::games(&self.services.catalog());
        self.games.emit(picker::Input::Show(Options { named: games, chosen: Some(rules) }));
        self.pupils
            .emit(picker::Input::Show(Options { named: pupils, chosen: self.pupil.clone() }));
        let partner = Preset::of(rules).sparring_partner();
        let chosen = opponents
            .iter()
            .map(|(spec, _)| spec)
            .find(|&spec| *spec == partner)
            .or(self.pupil.as_ref())
            .cloned();
        self.trainer.emit(trainer::Input::Show(
            self.subject().map(Box::new),
            Options { named: opponents, chosen },
        ));
    }

    fn read(&mut self, sender: &ComponentSender<Self>, page: &gtk::ScrolledWindow) {
        self.stale = self.reading;
        if let Some(subject) = self.subject().filter(|_| !self.reading && page.is_mapped()) {
            (self.reading, self.read_at) = (true, Instant::now());
            sender.spawn_oneshot_command(move || Finished::Read(subject.read()));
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
