//! The list of plugins. It only changes files; the watch on their folders then brings the new list.

mod rows;

use std::error::Error;
use std::path::PathBuf;

use inarow_host::{sandbox, user_folder};
use rows::Rows;

use crate::prelude::*;
use crate::shared::{Change, Context};
use crate::transfer;

#[derive(Debug)]
pub enum Input {
    Changed(Change),
    ChooseFile,
    OpenFolder,
    Enable(PathBuf, bool),
    Trust(PathBuf, bool),
    /// Gives a plugin's option a value, or its initial one for `None`.
    SetOption {
        plugin: String,
        name: String,
        value: Option<String>,
    },
    AskToRemove(PathBuf),
    Remove(PathBuf),
}

pub struct PluginList {
    context: Context,
    usable: gtk::ListBox,
    unusable: gtk::ListBox,
    /// The file whose trust was last switched. Its row stays open in the new list.
    open: Option<PathBuf>,
}

#[relm4::component(pub)]
impl SimpleComponent for PluginList {
    type Init = Context;
    type Input = Input;
    type Output = ();

    view! {
        adw::PreferencesPage {
            add = &adw::PreferencesGroup {
                set_visible: !sandbox::is_available(),

                layout::paragraph("card padded warning") -> gtk::Label {
                    set_label: &tr!("This system cannot enforce the sandbox, which needs Linux 5.13 or later with Landlock. A new plugin runs only once you trust it."),
                },
            },
            add = &adw::PreferencesGroup {
                set_title: &tr!("Opponents"),
                set_description: Some(&tr!("To add one, drop a library, a Python script or a Gomocup engine on this window, or copy it to the plugin folder.")),
                add: &model.usable,

                gtk::Box {
                    set_spacing: 6,
                    set_margin_top: 12,
                    set_halign: Align::End,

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
                set_visible: !model.context.catalog().unusable.is_empty(),
                add: &model.unusable,
            },
        }
    }

    fn init(
        context: Context,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        context.shell.subscribe(sender.input_sender(), Input::Changed);
        let usable = layout::boxed_list();
        usable.set_accessible_name(&tr!("Opponents"));
        let unusable = layout::boxed_list();
        unusable.set_accessible_name(&tr!("Files That Cannot Be Used"));
        let model = PluginList { context, usable, unusable, open: None };
        model.list(&sender);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let window = &self.context.shell.window;
        let folder = self.context.plugins.launcher.folders.user_plugins();
        match input {
            Input::Changed(Change::Catalog) => self.list(&sender),
            Input::Changed(_) => {}
            Input::ChooseFile => {
                let parent = window.clone();
                file_chooser::open(&tr!("Install a Plugin"), &tr!("Choose")).ask(
                    window,
                    move |file| {
                        transfer::offer_to_install(parent.upcast_ref(), &folder, &file);
                    },
                );
            }
            Input::OpenFolder => {
                gtk::show_uri(Some(window), &gio::File::for_path(folder).uri(), gdk::CURRENT_TIME);
            }
            Input::AskToRemove(file) => {
                let body = tr!(
                    "{file} will be moved to the trash. What it has learned is kept.",
                    file = file.display()
                );
                let remove = move || sender.input(Input::Remove(file));
                confirm::ask(window, &tr!("Remove This Plugin?"), &body, &tr!("Remove"), remove);
            }
            Input::Trust(file, is_trusted) => {
                self.open = Some(file.clone());
                self.context.plugins.set_trusted(file, is_trusted);
            }
            Input::SetOption { plugin, name, value } => {
                self.context.settings.change(|settings| settings.set_option(plugin, name, value));
                self.context.shell.tell(Change::PluginFiles);
            }
            Input::Enable(file, is_enabled) => {
                self.open = None;
                if let Err(error) = user_folder::set_enabled(&file, is_enabled) {
                    self.refuse(&error, &sender);
                }
            }
            Input::Remove(file) => {
                if let Err(error) = gio::File::for_path(file).trash(gio::Cancellable::NONE) {
                    self.refuse(&error, &sender);
                }
            }
        }
    }
}

impl PluginList {
    /// Says why nothing was changed, and puts the switches back.
    fn refuse(&self, error: &dyn Error, sender: &ComponentSender<Self>) {
        confirm::tell_unchanged(&self.context.shell.window, &error.to_string());
        self.list(sender);
    }

    fn list(&self, sender: &ComponentSender<Self>) {
        let catalog = &*self.context.catalog();
        let launcher = &self.context.plugins.launcher;
        let rows =
            Rows { launcher, catalog, open: self.open.as_deref(), page: sender.input_sender() };
        layout::empty(&self.usable);
        layout::empty(&self.unusable);
        for file in &catalog.disabled {
            self.usable.append(&rows.disabled(file));
        }
        for listing in &catalog.plugins {
            self.usable.append(&rows.plugin(listing));
        }
        for file in &catalog.unusable {
            self.unusable.append(&rows.unusable(file));
        }
    }
}
