//! The window in which people are added, named and removed.

use inarow_record::MAX_NAME_CHARACTERS;
use inarow_store::{Person, PersonId};

use crate::prelude::*;
use crate::shared::{Change, Request, SharedPeople, Shell};

#[derive(Debug)]
pub enum Input {
    Add,
    Rename(PersonId, String),
    Remove(PersonId),
    TurnTo(PersonId),
    Changed(Change),
}

pub struct PeopleWindow {
    people: SharedPeople,
    shell: Shell,
    /// Why the name that was typed last was refused.
    objection: String,
    /// Each person's row, and what it was made for: their id, and whether they are present.
    rows: Vec<((PersonId, bool), adw::Avatar)>,
    window: adw::Window,
    list: gtk::ListBox,
    new_name: gtk::Entry,
}

#[relm4::component(pub)]
impl SimpleComponent for PeopleWindow {
    type Init = (SharedPeople, Shell);
    type Input = Input;
    type Output = ();

    view! {
        layout::window(&tr!("People"), (440, 460)) -> adw::Window {
            set_modal: true,

            gtk::Box {
                set_orientation: Vertical,

                adw::HeaderBar {},
                append: &page,
            },
        }
    }

    additional_fields! {
        objection: gtk::Label,
    }

    fn init(
        (people, shell): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        shell.subscribe(sender.input_sender(), Input::Changed);
        let mut model = PeopleWindow {
            people,
            shell,
            objection: String::new(),
            rows: Vec::new(),
            window: root.clone(),
            list: layout::boxed_list(),
            new_name: name_field(&tr!("Name of a New Person")),
        };
        let (page, column) = layout::scrolling_column();
        let new_name = &model.new_name;
        relm4::view! {
            #[local_ref]
            column -> gtk::Box {
                layout::paragraph("dim-label") -> gtk::Label {
                    set_label: &tr!("Each person has their own games, results and progress."),
                },
                append: &model.list,
                gtk::Box {
                    set_spacing: 6,

                    #[local_ref]
                    new_name -> gtk::Entry {
                        set_placeholder_text: Some(&tr!("New name")),
                        connect_activate[sender] => move |_| sender.input(Input::Add),
                    },
                    gtk::Button {
                        set_label: &tr!("Add Person"),
                        add_css_class: "suggested-action",
                        connect_clicked[sender] => move |_| sender.input(Input::Add),
                    },
                },
                #[name = "objection"]
                layout::paragraph("error") -> gtk::Label,
            }
        }
        model.list_people(&sender);
        let widgets = view_output!();
        GtkWindowExt::set_focus(&root, Some(&model.new_name));
        ComponentParts { model, widgets }
    }

    fn post_view() {
        objection.set_label_or_hide(&self.objection);
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Add => {
                if self.give_name(PersonId::fresh(), &self.new_name.text()) {
                    self.new_name.set_text("");
                }
            }
            // An emptied field is on its way to another name.
            Input::Rename(_, name) if name.trim().is_empty() => {}
            Input::Rename(id, name) => {
                self.give_name(id, &name);
            }
            Input::Remove(id) => self.ask_to_remove(id),
            Input::TurnTo(id) => {
                self.window.close();
                self.shell.request(Request::TurnTo(id));
            }
            Input::Changed(Change::People) => self.list_people(&sender),
            Input::Changed(_) => {}
        }
    }
}

impl PeopleWindow {
    /// Returns whether the person has the name now.
    fn give_name(&mut self, id: PersonId, typed: &str) -> bool {
        self.objection = self.people.name(id, typed).err().unwrap_or_default();
        if !self.objection.is_empty() {
            speech::announce(&self.window, &self.objection);
        }
        self.objection.is_empty()
    }

    fn ask_to_remove(&self, id: PersonId) {
        let people = self.people.get();
        let Some(person) = people.get(id) else { return };
        let heading = tr!("Remove {name}?", name = people.name(person));
        let body = tr!("Their games, results and progress will be deleted. This cannot be undone.");
        let shared = self.people.clone();
        confirm::ask(&self.window, &heading, &body, &tr!("Remove"), move || shared.remove(id));
    }

    /// The rows stay while only names change, since one of them is being typed in.
    fn list_people(&mut self, sender: &ComponentSender<Self>) {
        let shared = self.people.clone();
        let people = shared.get();
        let key = |person: &Person| (person.id, person.id == people.present());
        if !self.rows.iter().map(|(key, _)| *key).eq(people.all().iter().map(key)) {
            layout::empty(&self.list);
            self.rows = people.all().iter().map(|it| (key(it), self.add_row(it, sender))).collect();
        }
        for ((_, avatar), person) in self.rows.iter().zip(people.all()) {
            avatar.set_text(Some(&people.name(person)));
        }
    }

    fn add_row(&self, person: &Person, sender: &ComponentSender<Self>) -> adw::Avatar {
        let people = self.people.get();
        let id = person.id;
        let name = people.name(person);
        relm4::view! {
            row = gtk::ListBoxRow {
                set_activatable: false,
                set_focusable: false,

                gtk::Box {
                    set_spacing: 6,
                    set_margin_all: 6,

                    #[name = "avatar"]
                    adw::Avatar::new(34, None, true) -> adw::Avatar,
                    name_field(&tr!("Name of {name}", name)) -> gtk::Entry {
                        set_placeholder_text: Some(&name),
                        set_text: &person.name,
                        connect_changed[sender] => move |field| sender.input(Input::Rename(id, field.text().into())),
                    },
                    gtk::Button {
                        set_label: &if id == people.present() { tr!("Playing") } else { tr!("Switch") },
                        set_accessible_name: &tr!("Switch to {name}", name),
                        set_sensitive: id != people.present(),
                        connect_clicked[sender] => move |_| sender.input(Input::TurnTo(id)),
                    },
                    gtk::Button {
                        set_icon_name: "user-trash-symbolic",
                        set_icon_label: &tr!("Remove {name}", name),
                        add_css_class: "flat",
                        set_sensitive: people.can_remove(id),
                        connect_clicked[sender] => move |_| sender.input(Input::Remove(id)),
                    },
                },
            }
        }
        self.list.append(&row);
        avatar
    }
}

fn name_field(purpose: &str) -> gtk::Entry {
    let field =
        gtk::Entry::builder().input_purpose(gtk::InputPurpose::Name).hexpand(true).width_chars(4);
    let field = field.max_length(MAX_NAME_CHARACTERS as i32).build();
    field.set_accessible_name(purpose);
    field
}
