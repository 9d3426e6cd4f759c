use std::sync::Arc;

use inarow_host::Catalog;
use inarow_store::Preferences;

use super::{Plugins, SharedSettings, Shell};

/// What every page uses.
#[derive(Clone)]
pub struct Context {
    pub shell: Shell,
    pub settings: SharedSettings,
    pub plugins: Plugins,
}

impl Context {
    pub fn catalog(&self) -> Arc<Catalog> {
        self.plugins.catalog()
    }

    pub fn preferences(&self) -> Preferences {
        self.settings.get().preferences
    }

    pub fn is_narrow(&self) -> bool {
        self.shell.width() == crate::widgets::width_bin::Width::Narrow
    }
}
