//! One expandable row for each plugin, disabled file and unusable file.

use std::path::{Path, PathBuf};

use gtk::glib::markup_escape_text;
use inarow_host::{Catalog, FileKind, Launcher, Listing, PluginInfo, Source, Unusable, log_tail};

use super::Input;
use crate::lab::options;
use crate::prelude::*;

const SHOWN_LOG_BYTES: u64 = 16 << 10;

pub struct Rows<'a> {
    pub launcher: &'a Launcher,
    pub catalog: &'a Catalog,
    /// The file whose row is shown open.
    pub open: Option<&'a Path>,
    pub page: &'a Sender<Input>,
}

impl Rows<'_> {
    pub fn plugin(&self, listing: &Listing) -> adw::ExpanderRow {
        let Listing { info, source, supported } = listing;
        let warning = info.refused_id.as_ref().map(|refused| {
            tr!(
                "It plays as {id}, because the id {refused} is another plugin’s",
                id = info.id,
                refused
            )
        });
        let mut lines =
            [info.description.clone()].into_iter().chain(warning).filter(|it| !it.is_empty());
        let row = expander(
            format!("{} {}", wording::isolated(&info.name), info.version).trim_end(),
            &lines.join("\n"),
        );
        if let Some(file) = source.file() {
            row.add_row(&self.trust_row(source, file));
        }
        self.add_options(&row, info);
        let list = |names: Vec<String>| {
            if names.is_empty() { tr!("None of the named ones") } else { names.join(" · ") }
        };
        row.add_row(&fact(
            &tr!("Plays"),
            &list(supported.iter().map(|&rules| wording::rules_name(rules)).collect()),
        ));
        row.add_row(&fact(
            &tr!("Levels"),
            &list(info.levels.iter().map(|level| wording::isolated(&level.name)).collect()),
        ));
        row.add_row(&fact(&tr!("On the Command Line"), &info.id));
        self.finish(row, source, true)
    }

    fn add_options(&self, row: &adw::ExpanderRow, plugin: &PluginInfo) {
        let default_options = self.launcher.default_options.of(plugin);
        for (index, option) in plugin.options.iter().enumerate() {
            let page = self.page.clone();
            let id = plugin.id.clone();
            let own = option.clone();
            let value = default_options.get(&index).copied().unwrap_or(option.initial);
            row.add_row(&options::row(option, value, move |value| {
                let value = (value != own.initial).then(|| own.spell(value));
                page.emit(Input::SetOption { plugin: id.clone(), name: own.id.clone(), value });
            }));
        }
    }

    fn trust_row(&self, source: &Source, file: &Path) -> adw::ActionRow {
        let is_trusted = !self.catalog.is_sandboxed(source);
        let row = fact(
            &tr!("Trusted"),
            &if is_trusted {
                tr!("It runs with your rights, until its file changes")
            } else {
                tr!("It runs in the sandbox, away from your files and the network")
            },
        );
        let trust = self.reporting(file, Input::Trust);
        row.add_suffix(&layout::switch(
            &tr!("Trust {name}", name = source.short_name()),
            is_trusted,
            trust,
        ));
        row
    }

    /// Makes the handler of a switch that is about `file`.
    fn reporting(&self, file: &Path, input: fn(PathBuf, bool) -> Input) -> impl Fn(bool) + use<> {
        let page = self.page.clone();
        let file = file.to_owned();
        move |is_on| page.emit(input(file.clone(), is_on))
    }

    pub fn disabled(&self, file: &Path) -> adw::ExpanderRow {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        self.finish(expander(&name, &tr!("Disabled")), &Source::File(file.to_owned()), false)
    }

    pub fn unusable(&self, Unusable { source, fault }: &Unusable) -> adw::ExpanderRow {
        let row = expander(&source.short_name(), &tr!("It {fault}", fault));
        if let Some(file) = source.file().filter(|file| FileKind::of(file).is_ok()) {
            row.add_row(&self.trust_row(source, file));
        }
        self.finish(row, source, true)
    }

    /// Adds what every row has: the source, the log, and for a file its switch and Remove.
    fn finish(&self, row: adw::ExpanderRow, source: &Source, enabled: bool) -> adw::ExpanderRow {
        let origin = fact(
            &tr!("Source"),
            &if let Source::File(path) = source {
                path.display().to_string()
            } else {
                tr!("Bundled")
            },
        );
        row.add_row(&origin);
        row.add_row(&log_view(&row, self.launcher.log_path(source)));
        let Source::File(file) = source else { return row };
        row.set_expanded(self.open == Some(file));

        let enable = self.reporting(file, Input::Enable);
        row.add_action(&layout::switch(
            &tr!("Enable {name}", name = source.short_name()),
            enabled,
            enable,
        ));

        let remove = gtk::Button::builder().label(tr!("Remove…")).valign(Align::Center).build();
        let page = self.page.clone();
        let path = file.clone();
        remove.connect_clicked(move |_| page.emit(Input::AskToRemove(path.clone())));
        origin.add_suffix(&remove);
        row
    }
}

/// Makes a row with escaped text: rows read markup, and a plugin's text must stay text.
fn expander(title: &str, subtitle: &str) -> adw::ExpanderRow {
    let row = adw::ExpanderRow::builder().title(markup_escape_text(title));
    let row = row.subtitle(markup_escape_text(subtitle)).build();
    row.set_accessible_name(title);
    row
}

fn fact(title: &str, text: &str) -> adw::ActionRow {
    adw::ActionRow::builder().title(title).subtitle(markup_escape_text(text)).build()
}

/// The end of the log, read each time the row is opened.
fn log_view(row: &adw::ExpanderRow, log: PathBuf) -> gtk::ListBoxRow {
    let text = gtk::Label::builder()
        .xalign(0.0)
        .yalign(0.0)
        .selectable(true)
        .css_classes(["monospace", "log"])
        .build();
    let view = gtk::ScrolledWindow::builder()
        .child(&text)
        .propagate_natural_height(true)
        .max_content_height(200)
        .build();
    row.connect_expanded_notify(move |_| {
        let end = log_tail(&log, SHOWN_LOG_BYTES);
        text.set_label(&if end.is_empty() { tr!("Its log is empty.") } else { end });
    });
    let row = gtk::ListBoxRow::builder().child(&view).activatable(false).build();
    row.set_accessible_name(&tr!("Log"));
    row
}
