//! Menus, each made when it is first opened, which shortens start-up.

use gtk::gio;
use tr::tr;

use super::accessible::Accessible;
use crate::actions::{Action, Share};

pub fn button(icon: &str, name: &str, menu: fn() -> gio::Menu) -> gtk::MenuButton {
    let button = gtk::MenuButton::builder().icon_name(icon).focus_on_click(false).build();
    button.set_icon_label(name);
    button.set_create_popup_func(move |button| {
        if button.popover().is_none() {
            button.set_menu_model(Some(&menu()));
        }
    });
    button
}

pub fn of(items: &[(String, Action)]) -> gio::Menu {
    let menu = gio::Menu::new();
    for (label, action) in items {
        menu.append(Some(label), Some(&action.name()));
    }
    menu
}

/// The ways to take out the game in view.
pub fn sharing() -> gio::Menu {
    of(&[
        (tr!("_Save As…"), Share::Save.into()),
        (tr!("_Copy Game"), Share::Copy.into()),
        (tr!("_Export Picture…"), Share::Picture.into()),
        (tr!("Export _Animation…"), Share::Animation.into()),
        (tr!("Export _Web Page…"), Share::WebPage.into()),
    ])
}
