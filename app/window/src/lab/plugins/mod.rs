//! The list of plugins. It only changes files; the watch on their folders then brings the new list.

mod rows;

use std::path::PathBuf;
use std::rc::Rc;

use adw::prelude::*;
use gtk::{gdk, gio};
use inarow_host::{sandbox, user_folder};
use relm4::prelude::*;
use rows::Rows;
use tr::tr;

use crate::services::{Change, Services};
use crate::transfer;
use crate::widgets::accessible::Accessible;
use crate::widgets::file_chooser::{self, Question};
use crate::widgets::{confirm, layout};

#[derive(Debug)]
pub enum Input {
    Changed(Change),
    ChooseFile,
    OpenFolder,
    Enable(PathBuf, bool),
    Trust(PathBuf, bool),
    /// With `None`, back to its initial value.
    SetOption {
        plugin: String,
        name: String,
        value: Option<String>,
    },
    AskToRemove(PathBuf),
    Remove(PathBuf),
}

pub struct Plugins {
    services: Rc<Services>,
    plugins: gtk::ListBox,
    unusable: gtk::ListBox,
    /// The file whose trust was last switched. Its row stays open in the new list.
    open: Option<PathBuf>,
}

#[relm4::component(pub)]
impl SimpleComponent for Plugins {
    type Init = Rc<Services>;
    type Input = Input;
    type Output = ();

    view! {
        adw::PreferencesPage {
            add = &adw::PreferencesGroup {
                set_visible: !sandbox::is_available(),

                layout::paragraph() -> gtk::Label {
                    set_css_classes: &["card", "padded", "warning"],
                    set_label: &tr!("This system cannot enforce the sandbox, which needs Linux 5.13 or later with Landlock. A new plugin runs only once you trust it."),
                },
            },
            add = &adw::PreferencesGroup {
                set_title: &tr!("Opponents"),
                set_description: Some(&tr!("To add one, drop a library, a Python script or a Gomocup engine on this window, or copy it to the plugin folder.")),
                add: &model.plugins,

                gtk::Box {
                    set_spacing: 6,
                    set_margin_top: 12,
                    set_halign: gtk::Align::End,

                    gtk::Button {
                        set_label: &tr!("Open Folder"),
                        connect_clicked => Input::OpenFolder,
                    },
                    gtk::Button {
                        set_label: &tr!("Install…"),
                        connect_clicked => Input::ChooseFile,
                    },
                },
            },
            add = &adw::PreferencesGroup {
                set_title: &tr!("Files That Cannot Be Used"),
                #[watch]
                set_visible: !model.services.catalog().unusable.is_empty(),
                add: &model.unusable,
            },
        }
    }

    fn init(
        services: Rc<Services>,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        services.subscribe(sender.input_sender(), Input::Changed);
        let (plugins, unusable) = (layout::boxed_list(), layout::boxed_list());
        plugins.set_accessible_name(&tr!("Opponents"));
        unusable.set_accessible_name(&tr!("Files That Cannot Be Used"));
        let model = Plugins { services, plugins, unusable, open: None };
        model.list(&sender);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let root = &self.services.window;
        let folder = self.services.launcher.folders.user_plugins();
        let failure = match input {
            Input::Changed(Change::Catalog) => return self.list(&sender),
            Input::Changed(_) => return,
            Input::ChooseFile => {
                let question = Question::new(
                    gtk::FileChooserAction::Open,
                    tr!("Install a Plugin"),
                    tr!("Choose"),
                );
                let window = root.clone();
                return file_chooser::ask(root, question, move |file| {
                    transfer::offer_to_install(window.upcast_ref(), &folder, &file)
                });
            }
            Input::OpenFolder => {
                return gtk::show_uri(
                    Some(root),
                    &gio::File::for_path(folder).uri(),
                    gdk::CURRENT_TIME,
                );
            }
            Input::AskToRemove(file) => {
                let body = tr!(
                    "{file} will be moved to the trash. What it has learned is kept.",
                    file = file.display()
                );
                return confirm::ask(
                    root,
                    &tr!("Remove This Plugin?"),
                    &body,
                    &tr!("Remove"),
                    move || sender.input_sender().emit(Input::Remove(file.clone())),
                );
            }
            Input::Trust(file, trusted) => {
                self.open = Some(file.clone());
                return self.services.set_trusted(file, trusted);
            }
            Input::SetOption { plugin, name, value } => {
                self.services.change_settings(|settings| {
                    let own = settings.options.entry(plugin).or_default();
                    match value {
                        Some(value) => own.insert(name, value),
                        None => own.remove(&name),
                    };
                    settings.options.retain(|_, own| !own.is_empty());
                });
                return self.services.tell(Change::PluginFiles);
            }
            Input::Enable(file, enabled) => {
                self.open = None;
                user_folder::set_enabled(&file, enabled).err().map(|error| error.to_string())
            }
            Input::Remove(file) => gio::File::for_path(file)
                .trash(gio::Cancellable::NONE)
                .err()
                .map(|error| error.to_string()),
        };
        if let Some(reason) = failure {
            confirm::tell_unchanged(root, &reason);
            self.list(&sender);
        }
    }
}

impl Plugins {
    fn list(&self, sender: &ComponentSender<Self>) {
        let (launcher, catalog) = (&self.services.launcher, &*self.services.catalog());
        let rows =
            Rows { launcher, catalog, open: self.open.as_deref(), page: sender.input_sender() };
        layout::empty(&self.plugins);
        layout::empty(&self.unusable);
        catalog.disabled.iter().for_each(|file| self.plugins.append(&rows.disabled(file)));
        catalog.plugins.iter().for_each(|listing| self.plugins.append(&rows.plugin(listing)));
        catalog.unusable.iter().for_each(|file| self.unusable.append(&rows.unusable(file)));
    }
}
