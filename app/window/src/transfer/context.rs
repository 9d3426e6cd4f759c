use std::path::Path;

use inarow_model::library::Library;

use crate::shared::Context;

/// Opens and saves games and pictures, with the dialogs that this takes.
#[derive(Clone)]
pub struct Transfer {
    pub context: Context,
    pub library: Library,
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
