//! Opening the stores and the plugins, for the window to hand out to its pages.

use std::sync::Arc;

use inarow_host::bundled;
use inarow_model::library::{Library, Saver};
use inarow_model::people::People;
use inarow_model::wording;
use inarow_store::{Journal, PeopleFolder, PersonId, Reporter, SettingsFile};

use crate::shared::{
    Change, Context, Notice, Plugins, SharedPeople, SharedSettings, Shell, background,
};
use crate::transfer::Transfer;
use crate::widgets::width_bin::Width;

/// The library and the journal are those of the person who is present.
pub struct Parts {
    pub context: Context,
    pub people: SharedPeople,
    pub library: Library,
    pub journal: Journal,
    pub saver: Arc<Saver>,
    report: Reporter,
}

impl Parts {
    pub fn open(shell: Shell) -> Parts {
        let report = reporter(shell.clone());
        let launcher = bundled::launcher(report.clone());
        let (settings_file, settings) = SettingsFile::open(&launcher.folders, &report);
        shell.set_width(Width::of(settings.window.width));

        let folder = PeopleFolder::new(&launcher.folders);
        let people = People::new(folder.list(), settings.person);
        let (library, journal) = stores_of(people.present(), &folder, &report);
        let saver =
            Arc::new(Saver::new(library.clone(), journal.clone(), settings_file, report.clone()));
        follow_library(&library, saver.clone(), shell.clone());

        let people = SharedPeople::new(people, folder, saver.clone(), shell.clone());
        let options = launcher.default_options.clone();
        let settings = SharedSettings::new(settings, options, saver.clone(), shell.clone());
        let plugins = Plugins::new(launcher, shell.clone());
        Parts {
            context: Context { shell, settings, plugins },
            people,
            library,
            journal,
            saver,
            report,
        }
    }

    pub fn transfer(&self) -> Transfer {
        Transfer { context: self.context.clone(), library: self.library.clone() }
    }

    /// Closes one person's stores, and opens another's. No page may go on with the old ones.
    pub fn turn_to(&mut self, person: PersonId) {
        (self.library, self.journal) = stores_of(person, &self.people.folder, &self.report);
        self.saver.turn_to(self.library.clone(), self.journal.clone());
        follow_library(&self.library, self.saver.clone(), self.context.shell.clone());
        self.context.settings.change(|settings| {
            self.people.turn_to(person, &mut settings.form);
            settings.person = person;
        });
    }
}

fn stores_of(person: PersonId, folder: &PeopleFolder, report: &Reporter) -> (Library, Journal) {
    let folders = folder.folders_of(person);
    (Library::new(&folders, report.clone()), Journal::new(&folders, report.clone()))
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
