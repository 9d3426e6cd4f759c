//! A link as a QR code.

use qrcode::{Color, QrCode};

/// The code's rows from the top, with `true` for a dark square. There are none if the link is too long.
pub fn qr_code(link: &str) -> Vec<Vec<bool>> {
    let Ok(code) = QrCode::new(link) else { return Vec::new() };
    let dark = |row: &[Color]| row.iter().map(|&colour| colour == Color::Dark).collect();
    code.to_colors().chunks(code.width()).map(dark).collect()
}
