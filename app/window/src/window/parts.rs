//! Opening the stores and the plugins, for the window to hand out to its pages.

use std::sync::Arc;

use inarow_host::bundled;
use inarow_model::library::{Library, Saver};
use inarow_model::wording;
use inarow_store::{Journal, Reporter, SettingsFile};

use crate::shared::{Change, Context, Notice, Plugins, SharedSettings, Shell, background};
use crate::transfer::Transfer;
use crate::widgets::width_bin::Width;

pub struct Parts {
    pub context: Context,
    pub library: Library,
    pub journal: Journal,
    pub saver: Arc<Saver>,
    pub transfer: Transfer,
}

impl Parts {
    pub fn open(shell: Shell) -> Parts {
        let report = reporter(shell.clone());
        let launcher = bundled::launcher(report.clone());
        let (settings_file, settings) = SettingsFile::open(&launcher.folders, &report);
        shell.set_width(Width::of(settings.window.width));
        let library = Library::new(&launcher.folders, report.clone());
        let journal = Journal::new(&launcher.folders, report.clone());
        let saver = Arc::new(Saver::new(library.clone(), journal.clone(), settings_file, report));
        follow_library(&library, saver.clone(), shell.clone());
        let options = launcher.default_options.clone();
        let settings = SharedSettings::new(settings, options, saver.clone(), shell.clone());
        let plugins = Plugins::new(launcher, shell.clone());
        let context = Context { shell, settings, plugins };
        let transfer = Transfer { context: context.clone(), library: library.clone() };
        Parts { context, library, journal, saver, transfer }
    }
}

/// Shows a failure of a store, whichever thread meets it.
fn reporter(shell: Shell) -> Reporter {
    let notify = move |error| shell.notify(Notice::Failure(wording::store_failure(&error)));
    let failures = background::calling(notify);
    Arc::new(move |error| failures.send(error))
}

/// Has every change to the library written, and tells the pages of it.
fn follow_library(library: &Library, saver: Arc<Saver>, shell: Shell) {
    let changes = background::calling(move |changed| {
        saver.flush();
        shell.tell(Change::Library(changed));
    });
    library.listen(move |changed| changes.send(changed));
}
