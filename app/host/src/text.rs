//! Text from a plugin, made safe to show.

use inarow_base::plain_text;

const MAX_CHARACTERS: usize = 400;

pub fn plain_line(text: impl AsRef<[u8]>) -> String {
    plain_text::one_line(&String::from_utf8_lossy(text.as_ref()), MAX_CHARACTERS)
}
