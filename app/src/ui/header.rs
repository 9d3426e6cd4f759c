//! The main window's header bar. Its buttons work the window's actions.

use adw::prelude::*;
use relm4::prelude::*;
use tr::tr;

use super::accessible::Accessible;
use super::{actions, page, wording};

pub struct Header {
    is_narrow: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Header {
    /// What holds the form.
    type Init = adw::Flap;
    /// Whether the window is narrow, so that the form has folded away.
    type Input = bool;
    type Output = ();

    view! {
        adw::HeaderBar {
            // A narrow window has room only for the buttons.
            #[wrap(Some)]
            set_title_widget = &gtk::Box {
                adw::WindowTitle {
                    set_title: &wording::app_name(),
                    #[watch]
                    set_visible: !model.is_narrow,
                },
            },
            #[name = "form_toggle"]
            pack_start = &gtk::ToggleButton {
                set_icon_name: "sidebar-show-symbolic",
                set_icon_label: &tr!("Game Setup"),
                #[watch]
                set_visible: model.is_narrow,
            },
            pack_start: &tool(gtk::Button::new(), "undo", "edit-undo-symbolic", &tr!("Undo")),
            pack_start: &tool(gtk::Button::new(), "redo", "edit-redo-symbolic", &tr!("Redo")),
            pack_start = &gtk::Button {
                set_action_name: Some("win.hint"),
                set_icon_label: &tr!("Hint"),
                set_focus_on_click: false,
                set_css_classes: &["flat", "image-button"],

                gtk::Box {
                    set_spacing: 6,
                    set_halign: gtk::Align::Center,

                    gtk::Image::builder().accessible_role(gtk::AccessibleRole::Presentation).build() -> gtk::Image {
                        set_icon_name: Some("dialog-information-symbolic"),
                    },
                    gtk::Label {
                        set_label: &tr!("Hint"),
                        set_margin_end: 3,
                        set_ellipsize: gtk::pango::EllipsizeMode::End,
                        #[watch]
                        set_visible: !model.is_narrow,
                    },
                },
            },
            pack_end = &gtk::MenuButton {
                set_icon_name: "open-menu-symbolic",
                set_icon_label: &tr!("Main Menu"),
                set_primary: true,
                set_focus_on_click: false,
                // Made when it is first opened, which shortens start-up.
                set_create_popup_func: |button| {
                    if button.popover().is_none() {
                        button.set_menu_model(Some(&actions::main_menu()));
                    }
                },
            },
            // These are in the menu too. They must not keep the window from becoming narrow.
            pack_end = &adw::Squeezer {
                set_allow_none: true,
                #[watch]
                set_visible: !model.is_narrow,

                add = &gtk::Box {
                    set_spacing: 6,

                    append: &tool(gtk::ToggleButton::new(), "analysis", "analysis-symbolic", &tr!("Analysis")),
                    append: &tool(gtk::Button::new(), "history", "document-open-recent-symbolic", &tr!("History")),
                    append: &tool(gtk::Button::new(), "knowledge", "accessories-dictionary-symbolic", &tr!("Knowledge")),
                },
            },
        }
    }

    fn init(
        flap: adw::Flap,
        root: Self::Root,
        _sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let model = Header { is_narrow: false };
        let widgets = view_output!();
        page::bind_flap(&flap, &widgets.form_toggle);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, is_narrow: bool, _: ComponentSender<Self>) {
        self.is_narrow = is_narrow;
    }
}

/// A button that leaves the focus on the board.
fn tool(button: impl IsA<gtk::Button>, action: &str, icon: &str, name: &str) -> gtk::Button {
    let button = button.upcast::<gtk::Button>();
    button.set_action_name(Some(&format!("win.{action}")));
    button.set_icon_name(icon);
    button.set_icon_label(name);
    button.set_focus_on_click(false);
    button
}
