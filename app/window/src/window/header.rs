//! The header bar: the pages, the main menu, and over Play its undo and redo.

use crate::actions::{Acting, Action, LabSection, Place, PlayAction};
use crate::prelude::*;

#[derive(Debug, Default)]
pub struct Header {
    /// Whether the Play page is showing.
    pub plays: bool,
    pub is_sharing: bool,
    pub is_room_open: bool,
    pub is_narrow: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Header {
    /// The pages, and the people's pictures.
    type Init = (adw::ViewStack, gtk::Box);
    type Input = Header;
    type Output = ();

    view! {
        adw::HeaderBar {
            #[wrap(Some)]
            set_title_widget = &gtk::Box {
                adw::ViewSwitcher {
                    set_stack: Some(&pages),
                    set_policy: adw::ViewSwitcherPolicy::Wide,
                    #[watch]
                    set_visible: !model.is_narrow,
                },
                adw::WindowTitle {
                    set_title: &wording::app_name(),
                    #[watch]
                    set_visible: model.is_narrow && !model.plays,
                },
            },
            pack_start = &gtk::Box {
                set_spacing: 6,
                #[watch]
                set_visible: model.plays,

                append: &tool(gtk::ToggleButton::new(), PlayAction::Form, "sidebar-show-symbolic", &tr!("Game Setup")),
                append: &tool(gtk::Button::new(), PlayAction::Undo, "edit-undo-symbolic", &tr!("Undo")),
                append: &tool(gtk::Button::new(), PlayAction::Redo, "edit-redo-symbolic", &tr!("Redo")),
            },
            pack_end = &menus::button("open-menu-symbolic", &tr!("Main Menu"), main_menu) -> gtk::MenuButton {
                set_primary: true,
            },
            pack_end: &faces,
            pack_end = &gtk::Button {
                set_icon_name: "network-transmit-receive-symbolic",
                set_icon_label: &tr!("Sharing a Game"),
                add_css_class: "accent",
                set_action: Place::Play,
                #[watch]
                set_visible: model.is_sharing && !model.plays,
            },
            pack_end = &gtk::Button {
                set_icon_name: "system-users-symbolic",
                set_icon_label: &tr!("The Room Is Open"),
                add_css_class: "accent",
                set_action: Place::Lab(Some(LabSection::Room)),
                #[watch]
                set_visible: model.is_room_open && !(model.is_narrow && model.plays),
            },
        }
    }

    fn init(
        (pages, faces): Self::Init,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Header::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: Header, _: ComponentSender<Self>) {
        *self = state;
    }
}

/// A button that leaves the focus on the board.
fn tool(button: impl IsA<gtk::Button>, action: PlayAction, icon: &str, name: &str) -> gtk::Button {
    let button = button.upcast::<gtk::Button>();
    button.set_action(action);
    button.set_icon_name(icon);
    button.set_icon_label(name);
    button.set_focus_on_click(false);
    button
}

fn main_menu() -> gio::Menu {
    let game = menus::of(&[
        (tr!("_New Game"), PlayAction::NewGame.into()),
        (tr!("_Open…"), Action::Open),
        (tr!("_Paste Game"), Action::Paste),
        (tr!("E_xplore Collections"), Action::Explore),
    ]);
    game.append_submenu(Some(&tr!("_Save and Share")), &menus::sharing());
    let program = menus::of(&[
        (tr!("P_eople"), Place::People.into()),
        (tr!("_Preferences"), Place::Preferences.into()),
        (tr!("_Keyboard Shortcuts"), Place::Shortcuts.into()),
        (tr!("_Help"), Place::Help.into()),
        (tr!("A_bout In a Row"), Place::About.into()),
    ]);
    let menu = gio::Menu::new();
    menu.append_section(None, &game);
    menu.append_section(None, &program);
    menu
}
