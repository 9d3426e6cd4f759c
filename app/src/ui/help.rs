//! The rules of each game, and how to work the window.

use adw::prelude::*;
use relm4::prelude::*;

const TOPICS: &[(&str, &str)] = &[
    (
        "Tic-Tac-Toe",
        "X and O take turns to mark a free cell of the 3×3 board, and X begins. Three in a row \
         wins: across, down or diagonally. A full board with no line is a draw, in every game.",
    ),
    (
        "Four in a Row",
        "Take turns to drop a disc into one of seven columns, where it falls to the lowest free \
         hole. Four or more in a row wins. Against the computer you are yellow, marked with a \
         ring; red is marked with a diamond.",
    ),
    (
        "Five in a Row",
        "X and O take turns to mark any free cell of the 10×10 board. Five or more in a row \
         wins, so joining three and two into six wins too.",
    ),
    (
        "Gomoku",
        "Black and White take turns to place a stone on a crossing of the 15×15 grid, and Black \
         begins. Five or more in a row wins, and no move is forbidden.",
    ),
    (
        "Custom",
        "Choose a board of 3 to 26 cells a side and the length of a winning line. With Gravity, \
         pieces fall. With Exact Length, a longer line does not win.",
    ),
    (
        "Changing Players Mid-Game",
        "Stop Game keeps the position and unlocks the form. Change the players or the opponent, \
         then press Continue. First Move decides which side the computer takes. A game that is \
         unfinished when you close the window is there when you come back.",
    ),
    (
        "The Learner",
        "The Learner begins by moving at random. Beat it along a diagonal, then try the same \
         diagonal again. Under the board it says what each game taught it, and which lesson it \
         goes by. Knowledge, in the main menu, shows all its lessons and lets you train it. To \
         start it afresh, use Clear Learned Data in Preferences.",
    ),
    (
        "Playing by Keyboard",
        "The arrow keys move over the board, and Enter or Space plays. Where pieces fall, a digit \
         drops one in that column.",
    ),
];

pub struct Help;

#[relm4::component(pub)]
impl SimpleComponent for Help {
    type Init = ();
    type Input = ();
    type Output = ();

    view! {
        adw::Window {
            set_title: Some("Help"),
            set_default_size: (520, 620),
            set_hide_on_close: true,
            add_controller: close_on_escape(),

            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar,
                gtk::ScrolledWindow {
                    set_vexpand: true,
                    set_hscrollbar_policy: gtk::PolicyType::Never,

                    adw::Clamp {
                        #[name = "page"]
                        gtk::Box {
                            set_orientation: gtk::Orientation::Vertical,
                            set_spacing: 6,
                            set_margin_all: 24,
                        },
                    },
                },
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let widgets = view_output!();
        for (title, text) in TOPICS {
            let paragraph = |text: &str| gtk::Label::builder().label(text).xalign(0.0).wrap(true);
            widgets.page.append(&paragraph(title).css_classes(["title-4"]).build());
            widgets.page.append(&paragraph(text).css_classes(["body"]).margin_bottom(15).build());
        }
        ComponentParts { model: Help, widgets }
    }
}

pub fn close_on_escape() -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    let trigger = gtk::ShortcutTrigger::parse_string("Escape|<Control>w");
    controller
        .add_shortcut(gtk::Shortcut::new(trigger, Some(gtk::NamedAction::new("window.close"))));
    controller
}
