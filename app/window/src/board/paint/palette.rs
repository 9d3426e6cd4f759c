//! The board's colours, for the light, dark and high-contrast styles.

#[derive(Clone, Copy, PartialEq)]
pub struct Colour {
    rgb: u32,
    alpha: f64,
}

pub const fn hex(rgb: u32) -> Colour {
    Colour { rgb, alpha: 1.0 }
}

impl Colour {
    pub const BLACK: Colour = hex(0x000000);
    pub const WHITE: Colour = hex(0xffffff);

    pub const fn faded(self, alpha: f64) -> Colour {
        Colour { rgb: self.rgb, alpha: self.alpha * alpha }
    }

    pub fn rgba(self) -> (f64, f64, f64, f64) {
        let [_, red, green, blue] =
            self.rgb.to_be_bytes().map(|channel| f64::from(channel) / 255.0);
        (red, green, blue, self.alpha)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Palette {
    pub ink: Colour,
    pub label: Colour,
    pub paper: Colour,
    pub rule: Colour,
    /// What crosses and rings are played on: tiles, top and bottom, in a tray.
    pub tile: (Colour, Colour),
    pub tray: Colour,
    pub cross: Colour,
    pub ring: Colour,
    /// Top and bottom of the upright board.
    pub rack: (Colour, Colour),
    pub hole: Colour,
    pub wood: (Colour, Colour),
    pub wood_line: Colour,
    /// The marks of a lesson, and the learning curve.
    pub lesson: Colour,
    pub mistake: Colour,
}

impl Palette {
    pub const LIGHT: Palette = LIGHT;

    pub fn current() -> Palette {
        let style = adw::StyleManager::default();
        let palette = if style.is_dark() { DARK } else { LIGHT };
        if style.is_high_contrast() {
            Palette {
                label: palette.ink,
                rule: palette.ink,
                tray: palette.ink,
                wood_line: Colour::BLACK,
                ..palette
            }
        } else {
            palette
        }
    }
}

const LIGHT: Palette = Palette {
    ink: hex(0x241f31),
    label: Colour::BLACK.faded(0.55),
    paper: Colour::WHITE,
    rule: hex(0xd8d7d4),
    tile: (Colour::WHITE, hex(0xf8f6f2)),
    tray: hex(0xddd8cf),
    cross: hex(0x1c71d8),
    ring: hex(0xe66100),
    rack: (hex(0x3d85ea), hex(0x1f5fc4)),
    hole: hex(0xf1f3f8),
    wood: (hex(0xedc887), hex(0xdfb066)),
    wood_line: hex(0x4a3210).faded(0.75),
    lesson: hex(0x9141ac),
    mistake: hex(0xc01c28),
};

const DARK: Palette = Palette {
    ink: Colour::WHITE,
    label: Colour::WHITE.faded(0.6),
    paper: hex(0x333335),
    rule: hex(0x56565b),
    tile: (hex(0x47464d), hex(0x3d3c42)),
    tray: hex(0x222226),
    cross: hex(0x78aeed),
    ring: hex(0xffa348),
    rack: (hex(0x2f6fd0), hex(0x1a4b9e)),
    hole: hex(0x1b1d24),
    wood: (hex(0xc29c5c), hex(0xad8346)),
    wood_line: hex(0x2e1e08).faded(0.8),
    lesson: hex(0xdc8add),
    mistake: hex(0xff7b63),
};
