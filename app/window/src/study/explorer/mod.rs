//! The explorer, which takes the place of the side panel.

pub mod dialogs;
mod rows;
mod showing;

use ai_api::Side;
use inarow_model::study::{Event, ExplorerEvent, Source};
use rows::{GameRow, MoveRow};
pub use showing::state;
use showing::{Labels, State};

use crate::prelude::*;

#[derive(Debug)]
pub enum Input {
    Show(Box<State>),
    ImportFiles,
    ImportFolder,
    Export,
    Remove,
}

pub struct ExplorerPanel {
    window: adw::ApplicationWindow,
    labels: Labels,
    sources: Picker<Source, gtk::DropDown>,
    sides: Picker<Option<Side>, gtk::DropDown>,
    rules: Picker<String, gtk::DropDown>,
    /// The actions that need a collection.
    collection_actions: [gio::SimpleAction; 2],
    moves: (Vec<MoveRow>, gtk::Box),
    games: (Vec<GameRow>, gtk::Box),
    close: gtk::Button,
}

#[relm4::component(pub)]
impl SimpleComponent for ExplorerPanel {
    type Init = adw::ApplicationWindow;
    type Input = Input;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_width_request: 300,
            set_hexpand: false,
            set_css_classes: &["form", "explorer"],

            gtk::Box {
                set_orientation: Vertical,
                set_spacing: 6,
                set_margin_all: 12,

                gtk::Box {
                    set_spacing: 6,

                    append: &model.sources.row,
                    append: &menus::button("view-more-symbolic", &tr!("Collections Menu"), menu),
                    #[local_ref]
                    close -> gtk::Button {
                        set_icon_name: "window-close-symbolic",
                        set_icon_label: &tr!("Close the Explorer"),
                        add_css_class: "flat",
                        output_on_click: (&sender, || Event::Explorer(ExplorerEvent::Switch)),
                    },
                },
                gtk::Grid {
                    set_row_spacing: 6,
                    set_column_spacing: 6,
                    set_column_homogeneous: true,

                    attach[0, 0, 1, 1] = &field(&tr!("Player"), page, ExplorerEvent::Player) -> gtk::Entry,
                    attach: (&model.sides.row, 1, 0, 1, 1),
                    attach[0, 1, 1, 1] = &field(&tr!("Years"), page, ExplorerEvent::Years) -> gtk::Entry {
                        set_tooltip: &tr!("One year, or 2020-2024, or 2020-"),
                        #[watch]
                        set_class_active: ("error", !model.labels.has_good_years),
                    },
                    attach: (&model.rules.row, 1, 1, 1, 1),
                },
                gtk::Box {
                    set_spacing: 6,
                    #[watch]
                    set_visible: model.labels.importing.is_some(),

                    gtk::Spinner {
                        #[watch]
                        set_spinning: model.labels.importing.is_some(),
                    },
                    layout::line("numeric") -> gtk::Label {
                        #[watch]
                        set_label: &tr!("Games read: {games}", games = model.labels.importing.unwrap_or_default().games),
                    },
                    gtk::Button {
                        set_label: &tr!("Cancel"),
                        output_on_click: (&sender, || Event::Explorer(ExplorerEvent::CancelImport)),
                    },
                },
                layout::paragraph("heading numeric") -> gtk::Label {
                    set_margin_top: 6,
                    #[watch]
                    set_label_or_hide: &model.labels.heading,
                },
                layout::paragraph("") -> gtk::Label {
                    #[watch]
                    set_label_or_hide: &model.labels.trouble,
                },
            },
            gtk::ScrolledWindow {
                set_hscrollbar_policy: PolicyType::Never,
                set_vexpand: true,

                #[wrap(Some)]
                set_child = &gtk::Viewport {
                    set_scroll_to_focus: true,

                    #[wrap(Some)]
                    set_child = &gtk::Box {
                        set_orientation: Vertical,
                        set_spacing: 6,
                        set_margin_horizontal: 6,

                        append: &model.moves.1,
                    },
                },
            },
            gtk::Separator {
                #[watch]
                set_visible: !model.games.0.is_empty(),
            },
            gtk::ScrolledWindow {
                set_hscrollbar_policy: PolicyType::Never,
                set_vexpand: true,
                #[watch]
                set_visible: !model.games.0.is_empty(),

                #[wrap(Some)]
                set_child = &gtk::Viewport {
                    set_scroll_to_focus: true,
                    set_child: Some(&model.games.1),
                },
            },
            gtk::Box {
                set_orientation: Vertical,
                set_spacing: 9,
                set_margin_all: 12,
                #[watch]
                set_visible: !model.labels.has_collections && model.labels.importing.is_none(),

                layout::paragraph("dim-label") -> gtk::Label {
                    set_label: &tr!("Import a RenjuNet database or other records, to see what others have played."),
                },
                gtk::Button {
                    set_shrinking_label: &tr!("Import Games…"),
                    connect_clicked => Input::ImportFiles,
                },
            },
        }
    }

    fn init(
        window: Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let page = sender.output_sender();
        let group = gio::SimpleActionGroup::new();
        root.insert_action_group("explorer", Some(&group));
        let add = |name, message: fn() -> Input| {
            let input = sender.input_sender().clone();
            menus::add_action(&group, name, move || input.emit(message()))
        };
        add("files", || Input::ImportFiles);
        add("folder", || Input::ImportFolder);
        let model = ExplorerPanel {
            window,
            labels: Labels { has_collections: true, has_good_years: true, ..Labels::default() },
            sources: Picker::drop_down(tr!("Collection"), page, |it| {
                Event::Explorer(ExplorerEvent::Source(it))
            })
            .shrinking(),
            sides: Picker::drop_down(tr!("Side"), page, |it| {
                Event::Explorer(ExplorerEvent::Side(it))
            })
            .shrinking(),
            rules: Picker::drop_down(tr!("Rule"), page, |it| {
                Event::Explorer(ExplorerEvent::Rule(it))
            })
            .shrinking(),
            collection_actions: [add("export", || Input::Export), add("remove", || Input::Remove)],
            moves: (Vec::new(), gtk::Box::new(Vertical, 0)),
            games: (Vec::new(), gtk::Box::new(Vertical, 0)),
            close: gtk::Button::new(),
        };
        model.sources.row.set_hexpand(true);
        model.games.1.set_margin_all(6);
        let close = &model.close;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let page = sender.output_sender().clone();
        let name = self.labels.collection.clone().unwrap_or_default();
        match input {
            Input::Show(state) => self.show(*state, &page),
            Input::ImportFiles => dialogs::choose_files(&self.window, page, false),
            Input::ImportFolder => dialogs::choose_files(&self.window, page, true),
            Input::Export => dialogs::choose_export(&self.window, page, &name),
            Input::Remove => dialogs::ask_to_remove(&self.window, page, &name),
        }
    }
}

impl ExplorerPanel {
    fn show(&mut self, state: State, page: &Sender<Event>) {
        self.sources.show(state.sources);
        self.sides.show(state.sides);
        self.rules.show(state.rules);
        for action in &self.collection_actions {
            action.set_enabled(state.labels.collection.is_some());
        }
        self.labels = state.labels;
        refill(&mut self.moves, state.moves, &self.close, |place, row| {
            rows::of_move(place, row, page)
        });
        refill(&mut self.games, state.games, &self.close, |place, row| {
            rows::of_game(place, row, page)
        });
    }
}

/// Makes a list's rows anew if they have changed. The focus stays in the list, or else goes to `fallback`.
fn refill<T: PartialEq>(
    (shown, list): &mut (Vec<T>, gtk::Box),
    rows: Vec<T>,
    fallback: &gtk::Button,
    make: impl Fn(usize, &T) -> gtk::Button,
) {
    if *shown == rows {
        return;
    }
    let had_focus = list.focus_child().is_some();
    if had_focus {
        fallback.grab_focus();
    }
    list.remove_all();
    for (place, row) in rows.iter().enumerate() {
        list.append(&make(place, row));
    }
    if had_focus && let Some(first) = list.first_child() {
        first.grab_focus();
    }
    *shown = rows;
}

fn field(name: &str, page: &Sender<Event>, event: fn(String) -> ExplorerEvent) -> gtk::Entry {
    let field =
        gtk::Entry::builder().placeholder_text(name).width_chars(4).max_width_chars(4).build();
    field.set_accessible_name(name);
    let page = page.clone();
    field.connect_changed(move |field| page.emit(Event::Explorer(event(field.text().into()))));
    field
}

fn menu() -> gio::Menu {
    menus::named(&[
        (tr!("_Import Games…"), "explorer.files"),
        (tr!("Import a _Folder…"), "explorer.folder"),
        (tr!("_Export…"), "explorer.export"),
        (tr!("_Remove…"), "explorer.remove"),
    ])
}
