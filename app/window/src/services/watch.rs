use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use gtk::gio;
use gtk::prelude::*;
use inarow_host::finding::is_data;

use crate::widgets::timer::Timer;

/// A copy or a build is many changes, and is reported once they have stopped for this long.
const QUIET: Duration = Duration::from_millis(250);

/// Watches the plugin folders for as long as it is kept.
pub struct Watch {
    _monitors: Vec<gio::FileMonitor>,
}

impl Watch {
    /// Folders that do not exist are left out: GLib would poll for them, even when idle.
    pub fn start(folders: &[PathBuf], changed: impl Fn() + Clone + 'static) -> Watch {
        let timer = Rc::new(Timer::default());
        let watch = |folder: &PathBuf| {
            let monitor = gio::File::for_path(folder)
                .monitor_directory(gio::FileMonitorFlags::NONE, gio::Cancellable::NONE)
                .ok()?;
            let (timer, changed) = (Rc::clone(&timer), changed.clone());
            monitor.connect_changed(move |_, file, _, _| {
                // An engine that writes its log beside itself must not be started again for it.
                if file.path().is_some_and(|path| is_data(&path)) {
                    return;
                }
                timer.set(QUIET, changed.clone());
            });
            Some(monitor)
        };
        Watch {
            _monitors: folders.iter().filter(|folder| folder.is_dir()).filter_map(watch).collect(),
        }
    }
}
