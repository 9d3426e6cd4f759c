//! Noticing when a plugin's file comes, goes or changes.

use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use gtk::gio::{Cancellable, File, FileMonitor, FileMonitorFlags};
use inarow_host::finding::is_data;

use crate::prelude::*;

/// A copy or a build is many changes, and is reported once they have stopped for this long.
const QUIET: Duration = Duration::from_millis(250);

/// Watches folders for as long as the monitors are kept. Folders that do not exist are left out:
/// GLib would poll for them, even when idle.
pub fn folders(folders: &[PathBuf], changed: impl Fn() + Clone + 'static) -> Vec<FileMonitor> {
    let timer = Rc::new(Timer::default());
    let watch = |folder: &PathBuf| {
        let folder = File::for_path(folder);
        let monitor = folder.monitor_directory(FileMonitorFlags::NONE, Cancellable::NONE).ok()?;
        let timer = timer.clone();
        let changed = changed.clone();
        monitor.connect_changed(move |_, file, _, _| {
            // An engine that writes its log beside itself must not be started again for it.
            if !file.path().is_some_and(|path| is_data(&path)) {
                timer.set(QUIET, changed.clone());
            }
        });
        Some(monitor)
    };
    folders.iter().filter(|folder| folder.is_dir()).filter_map(watch).collect()
}
