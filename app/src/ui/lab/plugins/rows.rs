//! One expandable row for each plugin, disabled file and unusable file.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use adw::prelude::*;
use gtk::glib::markup_escape_text;
use inarow_core::host::{Launcher, Listing, Source, Unusable};
use tr::tr;

use super::Input;
use crate::ui::widgets::accessible::Accessible;
use crate::ui::wording;

const SHOWN_LOG_BYTES: u64 = 16 << 10;

pub struct Rows<'a> {
    pub launcher: &'a Launcher,
    pub page: &'a relm4::Sender<Input>,
}

impl Rows<'_> {
    pub fn plugin(&self, Listing { info, source, supported, .. }: &Listing) -> adw::ExpanderRow {
        let row = expander(
            &format!("{} {}", wording::isolated(&info.name), info.version),
            &info.description,
        );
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

    pub fn disabled(&self, file: &Path) -> adw::ExpanderRow {
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        self.finish(expander(&name, &tr!("Disabled")), &Source::File(file.to_owned()), false)
    }

    pub fn unusable(&self, Unusable { source, fault }: &Unusable) -> adw::ExpanderRow {
        self.finish(expander(&source.short_name(), &tr!("It {fault}", fault)), source, true)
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

        let switch = gtk::Switch::builder().active(enabled).valign(gtk::Align::Center).build();
        switch.set_accessible_name(&tr!("Enable {name}", name = source.short_name()));
        let (page, path) = (self.page.clone(), file.clone());
        switch.connect_active_notify(move |switch| {
            page.emit(Input::Enable(path.clone(), switch.is_active()))
        });
        row.add_action(&switch);

        let remove =
            gtk::Button::builder().label(tr!("Remove…")).valign(gtk::Align::Center).build();
        let (page, path) = (self.page.clone(), file.clone());
        remove.connect_clicked(move |_| page.emit(Input::AskToRemove(path.clone())));
        origin.add_suffix(&remove);
        row
    }
}

/// These rows read their text as markup, and a plugin's text must stay text.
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
fn log_view(row: &adw::ExpanderRow, log: std::path::PathBuf) -> gtk::ListBoxRow {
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
        let end = tail(&log).ok().filter(|end| !end.is_empty());
        text.set_label(&end.unwrap_or_else(|| tr!("Its log is empty.")));
    });
    let row = gtk::ListBoxRow::builder().child(&view).activatable(false).build();
    row.set_accessible_name(&tr!("Log"));
    row
}

fn tail(log: &Path) -> std::io::Result<String> {
    let (mut file, mut bytes) = (File::open(log)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(SHOWN_LOG_BYTES)))?;
    file.take(SHOWN_LOG_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes)
        .trim_end()
        .replace(|c: char| c.is_control() && c != '\n', " "))
}
