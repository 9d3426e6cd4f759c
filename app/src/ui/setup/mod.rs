//! The form: the game, the players, the first move and the opponents.

mod custom;
mod opponent;

use std::sync::Arc;

use custom::CustomRules;
use gtk::Orientation::{Horizontal, Vertical};
use gtk::prelude::*;
use inarow_core::game::form::{Edit, FirstMove, Form, Players, Preset, Role};
use inarow_core::host::Catalog;
use opponent::{Offer, Opponent};
use relm4::prelude::*;
use tr::tr;

use super::accessible::Accessible;
use super::radio_group::{Choice, RadioGroup, Radios};
use super::wording;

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
    custom: Controller<CustomRules>,
    players: Controller<RadioGroup>,
    first_move: Controller<RadioGroup>,
    opponent: Controller<Opponent>,
    rival: Controller<Opponent>,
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
            set_spacing: 15,
            set_margin_all: 18,
            set_margin_bottom: 6,
            #[watch]
            set_sensitive: !model.state.locked,

            gtk::Box {
                set_orientation: Vertical,
                set_spacing: 6,

                gtk::Label {
                    set_label: &tr!("Game"),
                    set_xalign: 0.0,
                    add_css_class: "heading",
                },
                gtk::DropDown::from_strings(&Preset::ALL.map(wording::game_name).each_ref().map(String::as_str)) {
                    set_drop_down_name: &tr!("Game"),
                    #[watch]
                    #[block_signal(game_chosen)]
                    set_selected: index_of(Preset::ALL, model.state.form.game()) as u32,
                    connect_selected_notify[sender] => move |list| {
                        if let Some(&game) = Preset::ALL.get(list.selected() as usize) {
                            sender.output_sender().emit(Edit::Game(game));
                        }
                    } @game_chosen,
                },
                gtk::Label {
                    set_xalign: 0.0,
                    set_wrap: true,
                    set_max_width_chars: 1,
                    set_css_classes: &["caption", "dim-label"],
                    #[watch]
                    set_label: &wording::rules_summary(model.state.form.rules()),
                    #[watch]
                    set_visible: model.state.form.game() != Preset::Custom,
                },
                #[local_ref]
                custom -> gtk::Grid {
                    #[watch]
                    set_visible: model.state.form.game() == Preset::Custom,
                },
            },
            append: model.players.widget(),
            #[local_ref]
            first_move -> gtk::Box {
                #[watch]
                set_sensitive: model.state.form.players() == Players::One,
                #[watch]
                set_visible: model.state.form.players() != Players::Computers,
            },
            #[local_ref]
            opponent -> gtk::Box {
                #[watch]
                set_sensitive: model.state.form.players() != Players::Two,
            },
            #[local_ref]
            rival -> gtk::Box {
                #[watch]
                set_visible: model.state.form.players() == Players::Computers,
            },
        }
    }

    fn post_view() {
        form.expose_sensitivity();
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let output = sender.output_sender();
        let picker = |role| {
            Opponent::builder().launch(()).forward(output, move |spec| Edit::Engine(role, spec))
        };
        let model = Setup {
            state: FormState::default(),
            custom: CustomRules::builder()
                .launch(Form::default().custom())
                .forward(output, Edit::Custom),
            players: RadioGroup::builder()
                .launch((tr!("Players"), Vertical))
                .forward(output, |index| Edit::Players(players()[index].0)),
            first_move: RadioGroup::builder()
                .launch((tr!("First Move"), Horizontal))
                .forward(output, |index| Edit::FirstMove(first_moves()[index].0)),
            opponent: picker(Role::Opponent),
            rival: picker(Role::Rival),
        };
        let (custom, first_move) = (model.custom.widget(), model.first_move.widget());
        let (opponent, rival) = (model.opponent.widget(), model.rival.widget());
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: FormState, _: ComponentSender<Self>) {
        let FormState { form, catalog, .. } = &state;
        self.custom.emit(form.custom());
        self.players.emit(radios(&players(), form.players()));
        self.first_move.emit(radios(&first_moves(), form.first_move()));
        let offer = |title, role| Offer {
            title,
            plugins: catalog.supporting(form.rules()).map(|listing| listing.info.clone()).collect(),
            chosen: form.engine(role, catalog),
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
        selected: index_of(table.iter().map(|&(value, _)| value), selected),
    }
}

fn index_of<T: PartialEq>(values: impl IntoIterator<Item = T>, wanted: T) -> usize {
    values.into_iter().position(|value| value == wanted).unwrap_or_default()
}
