//! The file that the user has chosen to write, and what they are told about it.

use std::path::{Path, PathBuf};

use inarow_base::whole_file::replace_file;

use super::context::file_name;
use crate::prelude::*;
use crate::shared::{Shell, background};

pub struct Target {
    pub shell: Shell,
    pub path: PathBuf,
}

impl Target {
    /// Calls `proceed`, after asking if there are `losses`: sentences on what the file will lack.
    pub fn confirm(self, losses: Vec<String>, proceed: impl FnOnce(Target) + 'static) {
        if losses.is_empty() {
            return proceed(self);
        }
        let window = self.shell.window.clone();
        let heading = tr!("{file} Cannot Hold Everything", file = file_name(&self.path));
        let verb = tr!("Save Anyway");
        confirm::ask(&window, &heading, &losses.join(" "), &verb, || proceed(self));
    }

    /// Does `work` on another thread, and gives `then` its result or tells the user why it failed.
    pub fn work<T: Send + 'static>(
        self,
        work: impl FnOnce(&Path) -> ai_api::Result<T> + Send + 'static,
        then: impl FnOnce(Target, T) + 'static,
    ) {
        let path = self.path.clone();
        background::run(
            move || work(&path),
            move |result| match result {
                Ok(value) => then(self, value),
                Err(reason) => self.refuse(&reason.to_string()),
            },
        );
    }

    /// Writes what `make` gives on another thread, unless the name has another ending than `ending`.
    pub fn export(
        self,
        ending: &str,
        make: impl FnOnce() -> ai_api::Result<Vec<u8>> + Send + 'static,
    ) {
        if inarow_record::ending_of(&self.path).is_some_and(|own| own != ending) {
            return self.refuse(&tr!("end the name in .{ending}", ending));
        }
        self.work(move |path| Ok(replace_file(path, make()?)?), |target, ()| target.announce());
    }

    pub fn announce(&self) {
        self.shell.toast(&tr!("Saved {file}", file = file_name(&self.path)));
    }

    pub fn refuse(&self, reason: &str) {
        let heading = tr!("{file} Was Not Saved", file = file_name(&self.path));
        confirm::tell(&self.shell.window, &heading, &wording::capitalised(reason));
    }
}
