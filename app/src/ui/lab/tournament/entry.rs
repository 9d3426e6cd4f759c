//! The form of a tournament: the game, the entrants, and how they play.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use adw::prelude::*;
use ai_api::{Budget, Rules};
use gtk::FileChooserAction;
use inarow_core::game::EngineSpec;
use inarow_core::host::Catalog;
use relm4::RelmRemoveAllExt;
use relm4::prelude::*;
use tr::tr;

use crate::ui::widgets::accessible::Accessible;
use crate::ui::widgets::file_chooser;
use crate::ui::widgets::file_chooser::Question;
use crate::ui::widgets::picker::{self, Options, Picker};
use crate::ui::wording;

#[derive(Clone, Debug)]
pub struct Choices {
    pub rules: Rules,
    pub entrants: Vec<EngineSpec>,
    pub games_a_pair: u32,
    pub milliseconds: u32,
    pub concurrency: u32,
    pub openings: Option<PathBuf>,
    pub save_in: Option<PathBuf>,
}

impl Choices {
    pub fn budget(&self) -> Budget {
        Budget::of_time(Duration::from_millis(self.milliseconds.into()))
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    Openings,
    SavedGames,
}

#[derive(Debug)]
pub enum Input {
    Show(Arc<Catalog>, Option<Rules>),
    Game(Rules),
    Enter(EngineSpec, bool),
    Number(fn(&mut Choices) -> &mut u32, u32),
    /// Chooses a file or a folder, or clears the one that is chosen.
    Browse(Place),
    Chosen(Place, Option<PathBuf>),
}

pub struct Entry {
    catalog: Arc<Catalog>,
    choices: Choices,
    games: Controller<Picker<Rules>>,
    entrants: gtk::FlowBox,
}

#[relm4::component(pub)]
impl Component for Entry {
    type Init = ();
    type Input = Input;
    type Output = Choices;
    type CommandOutput = ();

    view! {
        adw::PreferencesPage {
            add = &adw::PreferencesGroup {
                add: model.games.widget(),
            },
            add = &adw::PreferencesGroup {
                set_title: &tr!("Entrants"),
                set_description: Some(&tr!("Choose two or more. Each plays every other.")),
                add: &model.entrants,
            },
            add = &adw::PreferencesGroup {
                add: &model.number_row(&tr!("Games for Each Pair"), 1_000_000, |choices| &mut choices.games_a_pair, &sender),
                add: &model.number_row(&tr!("Milliseconds a Move"), 60_000, |choices| &mut choices.milliseconds, &sender),
                add: &model.number_row(&tr!("Games at Once"), cores, |choices| &mut choices.concurrency, &sender),

                adw::ActionRow {
                    set_title: &tr!("Openings"),
                    #[watch]
                    set_subtitle: &path_text(model.choices.openings.as_ref(), &tr!("None: every game starts from the empty board")),

                    add_suffix = &gtk::Button {
                        set_valign: gtk::Align::Center,
                        #[watch]
                        set_label: &if model.choices.openings.is_some() { tr!("Clear") } else { tr!("Choose…") },
                        connect_clicked => Input::Browse(Place::Openings),
                    },
                },
                adw::ActionRow {
                    set_title: &tr!("Save Games In"),
                    #[watch]
                    set_subtitle: &path_text(model.choices.save_in.as_ref(), &tr!("They are not saved")),

                    add_suffix = &gtk::Button {
                        set_valign: gtk::Align::Center,
                        #[watch]
                        set_label: &if model.choices.save_in.is_some() { tr!("Clear") } else { tr!("Choose…") },
                        connect_clicked => Input::Browse(Place::SavedGames),
                    },
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u32);
        let entrants =
            gtk::FlowBox::builder().selection_mode(gtk::SelectionMode::None).homogeneous(true);
        let mut model = Entry {
            catalog: Arc::default(),
            choices: Choices {
                rules: Rules::TIC_TAC_TOE,
                entrants: Vec::new(),
                games_a_pair: 20,
                milliseconds: 100,
                concurrency: 1,
                openings: None,
                save_in: None,
            },
            games: Picker::builder()
                .launch(tr!("Game"))
                .forward(sender.input_sender(), Input::Game),
            entrants: entrants.column_spacing(12).css_classes(["card", "padded", "bare"]).build(),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        match input {
            Input::Show(catalog, rules) => {
                self.catalog = catalog;
                self.offer(rules.unwrap_or(self.choices.rules), &sender);
            }
            Input::Game(rules) => self.offer(rules, &sender),
            Input::Enter(spec, entered) => {
                self.choices.entrants.retain(|other| *other != spec);
                self.choices.entrants.extend(entered.then_some(spec));
            }
            Input::Number(field, value) => *field(&mut self.choices) = value,
            Input::Chosen(place, path) => *self.path(place) = path,
            Input::Browse(place) => {
                if let (None, Some(window)) = (self.path(place).take(), root.toplevel_window()) {
                    let (action, title) = match place {
                        Place::Openings => (FileChooserAction::Open, tr!("Openings, One a Line")),
                        Place::SavedGames => {
                            (FileChooserAction::SelectFolder, tr!("Save Games In"))
                        }
                    };
                    let input = sender.input_sender().clone();
                    file_chooser::ask(
                        &window,
                        Question::new(action, title, tr!("Choose")),
                        move |path| input.emit(Input::Chosen(place, Some(path))),
                    );
                }
            }
        }
        sender.output_sender().emit(self.choices.clone());
    }
}

impl Entry {
    fn path(&mut self, place: Place) -> &mut Option<PathBuf> {
        match place {
            Place::Openings => &mut self.choices.openings,
            Place::SavedGames => &mut self.choices.save_in,
        }
    }

    /// Lists the engines that play `rules`, and keeps those of them that were entered.
    fn offer(&mut self, rules: Rules, sender: &ComponentSender<Self>) {
        let engines = wording::engines(&self.catalog, rules, |_| true);
        self.choices.rules = rules;
        self.choices.entrants.retain(|spec| engines.iter().any(|(offered, _)| offered == spec));
        self.games.emit(picker::Input::Show(Options {
            named: wording::games(&self.catalog),
            chosen: Some(rules),
        }));
        self.entrants.remove_all();
        for (spec, name) in engines {
            let label = gtk::Label::builder()
                .label(&name)
                .xalign(0.0)
                .max_width_chars(24)
                .ellipsize(gtk::pango::EllipsizeMode::Middle)
                .build();
            let check = gtk::CheckButton::builder()
                .child(&label)
                .active(self.choices.entrants.contains(&spec))
                .build();
            check.set_accessible_name(&name);
            let input = sender.input_sender().clone();
            check.connect_toggled(move |check| {
                input.emit(Input::Enter(spec.clone(), check.is_active()))
            });
            self.entrants
                .append(&gtk::FlowBoxChild::builder().child(&check).focusable(false).build());
        }
    }

    fn number_row(
        &mut self,
        title: &str,
        most: u32,
        field: fn(&mut Choices) -> &mut u32,
        sender: &ComponentSender<Self>,
    ) -> adw::ActionRow {
        let number = gtk::SpinButton::with_range(1.0, most.into(), 1.0);
        number.set_value((*field(&mut self.choices)).into());
        number.set_valign(gtk::Align::Center);
        number.set_width_chars(7);
        number.set_accessible_name(title);
        let input = sender.input_sender().clone();
        number.connect_value_changed(move |number| {
            input.emit(Input::Number(field, number.value() as u32))
        });
        let row = adw::ActionRow::builder().title(title).build();
        row.add_suffix(&number);
        row
    }
}

fn path_text(path: Option<&PathBuf>, otherwise: &str) -> gtk::glib::GString {
    gtk::glib::markup_escape_text(&path.map_or(otherwise.into(), |path| path.to_string_lossy()))
}
