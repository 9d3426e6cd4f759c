//! What the explorer asks and tells about collections.

use std::path::PathBuf;

use inarow_model::study::{Event, ExplorerEvent};
use inarow_store::collections::Imported;

use crate::prelude::*;

type Window = adw::ApplicationWindow;

pub fn choose_files(window: &Window, page: Sender<Event>, is_folder: bool) {
    let question = if is_folder { file_chooser::folder } else { file_chooser::open };
    question(&tr!("Import Games"), &tr!("Import")).ask_for_several(window, move |files| {
        page.emit(Event::Explorer(ExplorerEvent::Chosen(files)));
    });
}

pub fn ask_for_name(window: &Window, page: Sender<Event>, files: Vec<PathBuf>, suggested: &str) {
    let body =
        tr!("Name the collection. If there is one of that name, it gains the games that it lacks.");
    let dialog = confirm::question(
        window,
        &tr!("Import as a Collection"),
        &body,
        &[("import", &tr!("Import"))],
    );
    dialog.set_response_appearance("import", adw::ResponseAppearance::Suggested);
    let name = gtk::Entry::builder().text(suggested).activates_default(true).build();
    name.set_accessible_name(&tr!("Collection"));
    dialog.set_extra_child(Some(&name));
    let typed = name.clone();
    confirm::on_response(&dialog, "import", move || {
        page.emit(Event::Explorer(ExplorerEvent::Import(typed.text().into(), files)));
    });
    dialog.present();
    name.grab_focus();
}

pub fn tell_imported(window: &Window, report: &Imported) {
    let mut sentences = Vec::new();
    if report.duplicates > 0 {
        sentences.push(tr!("{n} duplicate was passed over."
            | "{n} duplicates were passed over." % report.duplicates));
    }
    if !report.skipped.is_empty() {
        let count = report.skipped.len();
        sentences.push(tr!(
            "{n} game or file was skipped:" | "{n} games or files were skipped:" % count
        ));
    }
    let heading = tr!("{n} Game Imported" | "{n} Games Imported" % report.imported);
    confirm::tell_list(
        window,
        &heading,
        &sentences.join(" "),
        &[&report.skipped[..], &report.warnings].concat(),
    );
}

pub fn choose_export(window: &Window, page: Sender<Event>, name: &str) {
    let kinds = [("SGF".to_owned(), "sgf")];
    file_chooser::save(
        &tr!("Export the Collection"),
        &tr!("Export"),
        &format!("{name}.sgf"),
        kinds,
    )
    .ask(window, move |path| page.emit(Event::Explorer(ExplorerEvent::Export(path))));
}

pub fn ask_to_remove(window: &Window, page: Sender<Event>, name: &str) {
    confirm::ask_to_remove_shared(window, name, move || {
        page.emit(Event::Explorer(ExplorerEvent::Remove));
    });
}
