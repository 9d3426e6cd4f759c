//! The form: the game, the players, the first move and the opponents.

mod clock;
mod custom;
mod games;
mod levels;
mod names;
mod opponent;
mod options;
mod strength;

use std::sync::Arc;

use ai_api::BySide;
pub use custom::CustomRules;
pub use games::GamePictures;
use inarow_game::form::{Edit, FirstMove, Form, Players, Preset, Role};
use inarow_host::Catalog;
use inarow_model::play::seated_engine;
use names::Names;
use opponent::{Offer, Opponent};
pub use options::MoreOptions;

use crate::prelude::*;
use crate::widgets::lazy::Lazy;
use crate::widgets::radio_group::{Choice, RadioGroup, Radios};

fn players() -> [(Players, String); 3] {
    [
        (Players::One, tr!("One Player")),
        (Players::Two, tr!("Two Players")),
        (Players::Computers, tr!("Two Computers")),
    ]
}

fn first_moves() -> [(FirstMove, String); 2] {
    [(FirstMove::You, tr!("You")), (FirstMove::Computer, tr!("Computer"))]
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FormState {
    pub form: Form,
    pub catalog: Arc<Catalog>,
    pub locked: bool,
}

pub struct Setup {
    state: FormState,
    games: Controller<GamePictures>,
    names: Lazy<Names>,
    options: Controller<MoreOptions>,
    custom: Lazy<CustomRules>,
    players: Controller<RadioGroup>,
    first_move: Controller<RadioGroup>,
    opponent: Controller<Opponent>,
    rival: Lazy<Opponent>,
}

#[relm4::component(pub)]
impl SimpleComponent for Setup {
    type Init = ();
    type Input = FormState;
    type Output = Edit;

    view! {
        #[name = "form"]
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 12,
            set_margin_all: 18,
            set_margin_top: 12,
            set_margin_bottom: 6,
            #[watch]
            set_sensitive: !model.state.locked,

            gtk::Box {
                set_orientation: Vertical,

                append: model.games.widget(),
                layout::line("title-3") -> gtk::Label {
                    set_margin_top: 6,
                    #[watch]
                    set_label: &wording::game_name(model.state.form.game()),
                },
                layout::paragraph("caption dim-label") -> gtk::Label {
                    #[watch]
                    set_label: &wording::rules_summary(model.state.form.rules()),
                    #[watch]
                    set_visible: model.state.form.game() != Preset::Custom,
                },
                #[local_ref]
                custom -> gtk::Widget {
                    set_margin_top: 6,
                    #[watch]
                    set_visible: model.state.form.game() == Preset::Custom,
                },
            },
            append: model.players.widget(),
            #[local_ref]
            first_move -> gtk::Box {
                #[watch]
                set_visible: model.state.form.players() == Players::One,
            },
            #[local_ref]
            names -> gtk::Widget {
                #[watch]
                set_visible: model.state.form.players() == Players::Two,
            },
            #[local_ref]
            opponent -> gtk::Box {
                #[watch]
                set_visible: model.state.form.players() != Players::Two,
            },
            #[local_ref]
            rival -> gtk::Widget {
                #[watch]
                set_visible: model.state.form.players() == Players::Computers,
            },
            append: model.options.widget(),
        }
    }

    fn post_view() {
        form.expose_sensitivity();
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let output = sender.output_sender();

        let model = Setup {
            state: FormState::default(),
            games: GamePictures::builder().launch(()).forward(output, Edit::Game),
            names: Lazy::forwarding((), output, |edit| edit),
            options: MoreOptions::builder().launch(()).forward(output, |edit| edit),
            custom: Lazy::forwarding(Form::default().custom(), output, Edit::Custom),
            players: RadioGroup::builder()
                .launch((tr!("Players"), 1))
                .forward(output, |index| Edit::Players(players()[index].0)),
            first_move: RadioGroup::builder()
                .launch((tr!("First Move"), 2))
                .forward(output, |index| Edit::FirstMove(first_moves()[index].0)),
            opponent: Opponent::builder()
                .launch(())
                .forward(output, |spec| Edit::Engine(Role::Opponent, spec)),
            rival: Lazy::forwarding((), output, |spec| Edit::Engine(Role::Rival, spec)),
        };
        let custom = model.custom.widget();
        let first_move = model.first_move.widget();
        let opponent = model.opponent.widget();
        let rival = model.rival.widget();
        let names = model.names.widget();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: FormState, _: ComponentSender<Self>) {
        let FormState { form, catalog, .. } = &state;
        self.games.emit(form.game());
        self.names.emit(BySide::from_fn(|side| form.names()[side].to_owned()));
        self.options.emit(form.clone());
        self.custom.emit(form.custom());
        self.players.emit(radios(&players(), form.players()));
        self.first_move.emit(radios(&first_moves(), form.first_move()));
        let offer = |title, role| Offer {
            title,
            rules: form.rules(),
            plugins: catalog.supporting(form.rules()).map(|listing| listing.info.clone()).collect(),
            chosen: seated_engine(form, role, catalog),
        };
        let title = if form.players() == Players::Computers {
            tr!("First Computer")
        } else {
            tr!("Opponent")
        };
        // Until the plugins have answered about new rules, the last list stays.
        if catalog.games.contains(&form.rules()) {
            self.opponent.emit(opponent::Input::Show(offer(title, Role::Opponent)));
            self.rival.emit(opponent::Input::Show(offer(tr!("Second Computer"), Role::Rival)));
        }
        self.state = state;
    }
}

fn radios<T: Copy + PartialEq>(table: &[(T, String)], selected: T) -> Radios {
    Radios {
        choices: table.iter().map(|(_, label)| Choice::plain(label.clone())).collect(),
        selected: table.iter().position(|(value, _)| *value == selected).unwrap_or_default(),
    }
}
