//! What several pages use.

pub mod accessible;
pub mod confirm;
pub mod double_click;
pub mod file_chooser;
pub mod layout;
pub mod lazy;
pub mod menus;
pub mod picker;
pub mod radio_group;
pub mod speech;
pub mod timer;
pub mod toasts;
pub mod width_bin;
