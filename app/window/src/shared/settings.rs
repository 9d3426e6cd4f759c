//! The settings, which are saved and announced as they change.

use std::cell::{Ref, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use inarow_host::DefaultOptions;
use inarow_model::library::Saver;
use inarow_store::Settings;

use super::shell::{Change, Shell};

#[derive(Clone)]
pub struct SharedSettings {
    current: Rc<RefCell<Settings>>,
    /// The launcher's copy of the plugins' options.
    options: DefaultOptions,
    saver: Arc<Saver>,
    shell: Shell,
}

impl SharedSettings {
    pub fn new(
        settings: Settings,
        options: DefaultOptions,
        saver: Arc<Saver>,
        shell: Shell,
    ) -> SharedSettings {
        options.replace(settings.options.clone());
        SharedSettings { current: Rc::new(settings.into()), options, saver, shell }
    }

    pub fn get(&self) -> Ref<'_, Settings> {
        self.current.borrow()
    }

    pub fn change(&self, change: impl FnOnce(&mut Settings)) {
        let mut changed = self.get().clone();
        change(&mut changed);
        if self.current.replace(changed.clone()) != changed {
            self.options.replace(changed.options.clone());
            self.saver.save_settings(changed);
            self.shell.tell(Change::Settings);
        }
    }
}
