//! Menus, each made when it is first opened, which shortens start-up.

use gtk::gio;
use gtk::prelude::*;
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

/// Gives a widget an action called `name`, for the menus inside it.
pub fn add_action(
    group: &gio::SimpleActionGroup,
    name: &str,
    act: impl Fn() + 'static,
) -> gio::SimpleAction {
    let action = gio::SimpleAction::new(name, None);
    action.connect_activate(move |_, _| act());
    group.add_action(&action);
    action
}

/// A menu of labels, each with the full name of its action.
pub fn named(items: &[(String, &str)]) -> gio::Menu {
    let menu = gio::Menu::new();
    for (label, action) in items {
        menu.append(Some(label), Some(action));
    }
    menu
}

/// The ways to take out the game in view.
pub fn sharing() -> gio::Menu {
    of(&[
        (tr!("Sa_ve"), Share::Save.into()),
        (tr!("_Save As…"), Share::SaveAs.into()),
        (tr!("_Copy Game"), Share::Copy.into()),
        (tr!("_Export Picture…"), Share::Picture.into()),
        (tr!("Export _Animation…"), Share::Animation.into()),
        (tr!("Export _Web Page…"), Share::WebPage.into()),
    ])
}
