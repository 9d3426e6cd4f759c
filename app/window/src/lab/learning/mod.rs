//! The Learning section. It shows [`Model`], and reports what the user does.

mod cards;
mod curve;
mod heat_map;
mod plot;
mod replay;
mod trainer;

use ai_api::{Board, Rules};
use cards::Cards;
use curve::Curve;
use heat_map::{HeatMap, Opinion};
use inarow_base::job::Delivery;
use inarow_game::EngineSpec;
use inarow_game::form::{Preset, Role};
use inarow_model::lab::learning::{Effect, Event, Forget, Model};
use inarow_model::play;
use replay::Replay;
use trainer::Trainer;

use crate::prelude::*;
use crate::shared::{Change, Context, background};

#[derive(Debug)]
pub enum Input {
    Event(Event),
    Delivery(Delivery<Event>),
    Changed(Change),
    Shown,
    AskToForget(Forget),
}

pub struct Learning {
    page: Model,
    context: Context,
    games: Picker<Rules>,
    pupils: Picker<EngineSpec>,
    trainer: Controller<Trainer>,
    curve: Controller<Curve>,
    replay: Controller<Replay>,
    heat_map: Controller<HeatMap>,
    cards: Controller<Cards>,
}

#[relm4::component(pub)]
impl SimpleComponent for Learning {
    type Init = Context;
    type Input = Input;
    type Output = ();

    view! {
        gtk::ScrolledWindow {
            set_hscrollbar_policy: PolicyType::Never,
            connect_map => Input::Shown,
            connect_unmap[input] => move |_| drop(input.send(Input::Event(Event::Hidden))),

            adw::Clamp {
                set_maximum_size: 1100,
                set_tightening_threshold: 1000,

                gtk::Box {
                    set_orientation: Vertical,
                    set_spacing: 18,
                    set_margin_all: 12,
                    set_valign: Align::Start,

                    gtk::Label {
                        set_wrap: true,
                        set_wrap_mode: WrapMode::WordChar,
                        add_css_class: "error",
                        #[watch]
                        set_label_or_hide: model.page.failure.as_deref().unwrap_or_default(),
                    },
                    gtk::Box {
                        set_spacing: 12,
                        #[watch]
                        set_orientation: model.side_by_side(),

                        gtk::Box {
                            set_orientation: Vertical,
                            set_spacing: 12,
                            set_width_request: 320,
                            set_hexpand: false,

                            adw::PreferencesGroup {
                                add: &model.games.row,
                                add: &model.pupils.row,
                            },
                            append: model.trainer.widget(),
                        },
                        gtk::Box {
                            set_orientation: Vertical,
                            set_spacing: 12,
                            set_hexpand: true,

                            append: model.curve.widget(),
                            gtk::Box {
                                set_spacing: 12,
                                set_homogeneous: true,
                                #[watch]
                                set_orientation: model.side_by_side(),
                                #[watch]
                                set_visible: model.page.heat_map.is_available() || model.page.trainer.is_running(),

                                append: model.replay.widget(),
                                adw::Bin {
                                    set_child: Some(model.heat_map.widget()),
                                    #[watch]
                                    set_visible: model.page.heat_map.is_available(),
                                },
                            },
                        },
                    },
                    layout::paragraph("") -> gtk::Label {
                        #[watch]
                        set_label_or_hide: &model.page.summary,
                    },
                    append: model.cards.widget(),
                    gtk::Box {
                        set_halign: Align::End,
                        set_spacing: 6,

                        gtk::Button {
                            #[watch]
                            set_shrinking_label: &tr!("Forget {game}…", game = wording::game_name(Preset::of(model.page.rules()))),
                            connect_clicked => Input::AskToForget(Forget::ThisGame),
                        },
                        gtk::Button {
                            set_shrinking_label: &tr!("Forget All…"),
                            connect_clicked => Input::AskToForget(Forget::AllGames),
                        },
                    },
                },
            },
        }
    }

    fn init(
        context: Context,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        context.shell.subscribe(input, Input::Changed);
        // A command in a terminal may have changed the knowledge meanwhile.
        let refresh = input.clone();
        context
            .shell
            .window
            .connect_is_active_notify(move |_| drop(refresh.send(Input::Event(Event::Refresh))));
        let page = Model::new(
            context.plugins.launcher.clone(),
            context.catalog(),
            context.preferences().thinking_time(),
            background::delivering_to(input, Input::Delivery),
        );
        let model = Learning {
            games: Picker::new(tr!("Game"), input, |it| Input::Event(Event::Game(it))),
            pupils: Picker::new(tr!("Learner"), input, |it| Input::Event(Event::Pupil(it))),
            trainer: Trainer::builder()
                .launch(trainer::State::of(&page))
                .forward(input, Input::Event),
            curve: Curve::builder()
                .launch(())
                .forward(input, |()| Input::AskToForget(Forget::ThisGame)),
            replay: Replay::builder().launch(()).detach(),
            heat_map: HeatMap::builder().launch(()).forward(input, Input::Event),
            cards: Cards::builder()
                .launch(())
                .forward(input, |ids| Input::Event(Event::Forget(Forget::Lessons(ids)))),
            page,
            context,
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let event = match input {
            Input::Event(event) => Some(event),
            Input::Delivery(delivery) => delivery.into_current(),
            Input::Changed(change) => self.event_for(change),
            Input::Shown => {
                let form = &self.context.settings.get().form;
                let opponent = play::seated_engine(form, Role::Opponent, &self.context.catalog());
                Some(Event::Shown(form.rules(), opponent))
            }
            Input::AskToForget(what) => return self.ask_to_forget(what, sender),
        };
        let Some(event) = event else { return };
        for effect in self.page.handle(event) {
            self.perform(effect);
        }
        self.trainer.emit(trainer::Input::State(trainer::State::of(&self.page)));
        let chart = self.page.chart();
        if self.curve.model().chart != chart {
            self.curve.emit(chart);
        }
    }
}

impl Learning {
    fn event_for(&self, change: Change) -> Option<Event> {
        match change {
            Change::Catalog => Some(Event::Catalog(self.context.catalog())),
            Change::Settings => {
                Some(Event::ThinkingTime(self.context.preferences().thinking_time()))
            }
            Change::Knowledge => Some(Event::Refresh),
            Change::ClearingKnowledge => Some(Event::Stop),
            _ => None,
        }
    }

    fn perform(&self, effect: Effect) {
        let rules = self.page.rules();
        let appearance = Appearance::plain(self.context.preferences().look, rules);
        match effect {
            Effect::ShowChoices { games, pupils, opponents } => {
                self.games.show(games);
                self.pupils.show(pupils);
                self.trainer.emit(trainer::Input::Opponents(opponents));
            }
            Effect::ShowOptions(options) => self.trainer.emit(trainer::Input::Options(options)),
            Effect::ShowLessons(lessons) => {
                self.cards.emit(cards::Input::Show(lessons, appearance));
            }
            Effect::ShowHeatMap => self.heat_map.emit(Opinion::of(&self.page.heat_map, appearance)),
            Effect::ClearReplay => {
                self.replay.emit(replay::Input::Clear(Board::new(rules), appearance));
            }
            Effect::Replay(game, number) => self.replay.emit(replay::Input::Offer(game, number)),
            Effect::Play(commands) => {
                for command in commands {
                    self.context.shell.play(command);
                }
            }
        }
    }

    fn side_by_side(&self) -> gtk::Orientation {
        if self.context.is_narrow() { Vertical } else { Horizontal }
    }

    fn ask_to_forget(&self, what: Forget, sender: ComponentSender<Self>) {
        let Some(warning) = self.page.warning(&what) else { return };
        let forget = move || sender.input(Input::Event(Event::Forget(what)));
        confirm::ask(
            &self.context.shell.window,
            &tr!("Forget What Was Learned?"),
            &warning,
            &tr!("Forget"),
            forget,
        );
    }
}
