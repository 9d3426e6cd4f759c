/// The id of the plugin extension that accepts `INAROW_RULE_RENJU`: an [`InarowOptIn`].
pub const INAROW_EXT_RENJU: &str = "inarow.renju/1";
/// The id of the plugin extension that accepts `INAROW_RULE_CARO`: an [`InarowOptIn`].
pub const INAROW_EXT_CARO: &str = "inarow.caro/1";

/// The plugin extensions `INAROW_EXT_RENJU` and `INAROW_EXT_CARO`. To offer one is to know that
/// rule. Only then is `supports` asked about it, and it may still refuse.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct InarowOptIn {
    /// 0.
    pub reserved: u32,
}
