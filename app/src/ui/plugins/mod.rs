//! The Plugins page. It only changes files; the watch on their folders then brings the new list.

mod install;
mod rows;
mod watch;

use std::path::PathBuf;
use std::sync::Arc;

use adw::prelude::*;
use gtk::{gdk, gio};
use inarow_core::host::{Catalog, Launcher, user_folder};
pub use install::offer;
use relm4::prelude::*;
use rows::Rows;
use tr::tr;
pub use watch::Watch;

use super::accessible::Accessible;
use super::file_chooser::Question;
use super::page;
use super::{confirm, file_chooser};

#[derive(Debug)]
pub enum Input {
    Show(Arc<Catalog>),
    ChooseFile,
    OpenFolder,
    Enable(PathBuf, bool),
    AskToRemove(PathBuf),
    Remove(PathBuf),
}

pub struct PluginsPage {
    launcher: Launcher,
    catalog: Arc<Catalog>,
    plugins: gtk::ListBox,
    unusable: gtk::ListBox,
}

#[relm4::component(pub)]
impl Component for PluginsPage {
    type Init = Launcher;
    type Input = Input;
    type Output = ();
    type CommandOutput = ();

    view! {
        page::window(&tr!("Plugins"), (640, 700)) -> adw::Window {
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar {
                    pack_start = &gtk::Button {
                        set_label: &tr!("Install…"),
                        connect_clicked => Input::ChooseFile,
                    },
                    pack_start = &gtk::Button {
                        set_icon_name: "folder-open-symbolic",
                        set_icon_label: &tr!("Open the Plugin Folder"),
                        connect_clicked => Input::OpenFolder,
                    },
                },
                adw::PreferencesPage {
                    set_vexpand: true,

                    add = &adw::PreferencesGroup {
                        set_title: &tr!("Opponents"),
                        set_description: Some(&tr!("To add one, drop a plugin or a Gomocup engine on this window, or copy it to the plugin folder.")),
                        add: &model.plugins,
                    },
                    add = &adw::PreferencesGroup {
                        set_title: &tr!("Files That Cannot Be Used"),
                        #[watch]
                        set_visible: !model.catalog.unusable.is_empty(),
                        add: &model.unusable,
                    },
                },
            },
        }
    }

    fn init(
        launcher: Launcher,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let folder = launcher.folders.user_plugins();
        file_chooser::accept_drops(&root, move |window, file| offer(window, &folder, &file));
        let (plugins, unusable) = (page::boxed_list(), page::boxed_list());
        plugins.set_accessible_name(&tr!("Opponents"));
        unusable.set_accessible_name(&tr!("Files That Cannot Be Used"));
        let model = PluginsPage { launcher, catalog: Arc::default(), plugins, unusable };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, root: &Self::Root) {
        let folder = self.launcher.folders.user_plugins();
        let failure = match input {
            Input::Show(catalog) => {
                self.catalog = catalog;
                return self.list(&sender);
            }
            Input::ChooseFile => {
                let question = Question::new(
                    gtk::FileChooserAction::Open,
                    tr!("Install a Plugin"),
                    tr!("Choose"),
                );
                let window = root.clone();
                return file_chooser::ask(root, question, move |file| {
                    offer(window.upcast_ref(), &folder, &file)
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
            Input::Enable(file, enabled) => {
                user_folder::set_enabled(&file, enabled).err().map(|error| error.to_string())
            }
            Input::Remove(file) => gio::File::for_path(file)
                .trash(gio::Cancellable::NONE)
                .err()
                .map(|error| error.to_string()),
        };
        if let Some(reason) = failure {
            confirm::tell(root, &tr!("Nothing Was Changed"), &reason);
            self.list(&sender);
        }
    }
}

impl PluginsPage {
    fn list(&self, sender: &ComponentSender<Self>) {
        let rows = Rows { launcher: &self.launcher, page: sender.input_sender() };
        page::empty(&self.plugins);
        page::empty(&self.unusable);
        self.catalog.disabled.iter().for_each(|file| self.plugins.append(&rows.disabled(file)));
        self.catalog.plugins.iter().for_each(|listing| self.plugins.append(&rows.plugin(listing)));
        self.catalog.unusable.iter().for_each(|file| self.unusable.append(&rows.unusable(file)));
    }
}
