use std::ffi::c_void;

use super::{InarowBytes, InarowSink};

/// The id of the host extension [`InarowTranslation`].
pub const INAROW_EXT_TRANSLATION: &str = "inarow.translation/1";

/// The host extension `INAROW_EXT_TRANSLATION`: English text in the user's language.
///
/// Text is looked up in the gettext catalogue beside the library (`NAME.ru.po` for `NAME.so`), and
/// then in the application's. The host translates the descriptor in the same way by itself.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowTranslation {
    /// Pushes the translation of `text` to `result`, or the English if there is none. With a
    /// `plural` that is not empty, it pushes the form that goes with `count`.
    pub translate: unsafe extern "C" fn(
        context: *mut c_void,
        text: InarowBytes,
        plural: InarowBytes,
        count: u64,
        result: *const InarowSink,
    ),
}
