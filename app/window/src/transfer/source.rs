use std::sync::Arc;

use inarow_model::library::Origin;
use inarow_record::{Contents, Options, RecordError};

pub type Reading = Result<Contents, RecordError>;

/// A file or the clipboard's text. It is read again if the user says that it means something else.
#[derive(Clone)]
pub struct Source {
    pub name: String,
    /// The heading for when nothing can be read.
    pub refusal: String,
    /// The file, as it was before it was read.
    pub origin: Option<Origin>,
    pub read: Arc<dyn Fn(Options) -> Reading + Send + Sync>,
}
