use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::Duration;

use gtk::prelude::*;
use gtk::{gio, glib};
use inarow_core::host::FileKind;

/// A copy or a build is many changes, and is reported once they have stopped for this long.
const QUIET: Duration = Duration::from_millis(250);

/// Watches the plugin folders for as long as it is kept.
pub struct Watch {
    _monitors: Vec<gio::FileMonitor>,
}

impl Watch {
    /// Folders that do not exist are left out: GLib would poll for them, even when idle.
    pub fn start(folders: &[PathBuf], changed: impl Fn() + Clone + 'static) -> Watch {
        let latest = Rc::new(Cell::new(0u64));
        let watch = |folder: &PathBuf| {
            let monitor = gio::File::for_path(folder)
                .monitor_directory(gio::FileMonitorFlags::NONE, gio::Cancellable::NONE)
                .ok()?;
            let (latest, changed) = (Rc::clone(&latest), changed.clone());
            monitor.connect_changed(move |_, file, _, _| {
                if file.path().is_some_and(|path| is_data(&path)) {
                    return;
                }
                let (this, latest, changed) =
                    (latest.get() + 1, Rc::clone(&latest), changed.clone());
                latest.set(this);
                glib::timeout_add_local_once(QUIET, move || {
                    if latest.get() == this {
                        changed();
                    }
                });
            });
            Some(monitor)
        };
        Watch {
            _monitors: folders.iter().filter(|folder| folder.is_dir()).filter_map(watch).collect(),
        }
    }
}

/// An engine that writes its log beside itself must not be started again for it, and again.
fn is_data(path: &Path) -> bool {
    path.is_file() && FileKind::of(path).is_err_and(|fault| fault.is_about_data(path))
}
