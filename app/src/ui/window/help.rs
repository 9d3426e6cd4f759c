//! The rules of each game, and how to work the window.

use adw::prelude::*;
use relm4::RelmWidgetExt;
use tr::tr;

use crate::ui::widgets::layout;

fn topics() -> Vec<(String, String)> {
    vec![
        (
            tr!("Tic-Tac-Toe"),
            tr!(
                "X and O take turns to mark a free cell of the 3×3 board, and X begins. Three in a row \
         wins: across, down or diagonally. A full board with no line is a draw, in every game."
            ),
        ),
        (
            tr!("Four in a Row"),
            tr!(
                "Take turns to drop a disc into one of seven columns, where it falls to the lowest free \
         hole. Four or more in a row wins. Against the computer you are yellow, marked with a \
         ring; red is marked with a diamond."
            ),
        ),
        (
            tr!("Five in a Row"),
            tr!(
                "X and O take turns to mark any free cell of the 10×10 board. Five or more in a row \
         wins, so joining three and two into six wins too."
            ),
        ),
        (
            tr!("Gomoku"),
            tr!(
                "Black and White take turns to place a stone on a crossing of the 15×15 grid, and Black \
         begins. Five or more in a row wins, and no move is forbidden."
            ),
        ),
        (
            tr!("Custom"),
            tr!(
                "Choose a board of 3 to 26 cells a side and the length of a winning line. With Gravity, \
         pieces fall. With Exact Length, a longer line does not win."
            ),
        ),
        (
            tr!("Changing Players Mid-Game"),
            tr!(
                "Stop Game keeps the position and unlocks the form. Change the players or the opponent, \
         then press Continue. First Move decides which side the computer takes."
            ),
        ),
        (
            tr!("Your Games"),
            tr!("No game is lost. Games lists the unfinished ones, to be continued, and the \
                 finished ones, to be reviewed. Two people take the first move in turns, and \
                 their score is kept under their names. A clock is set under More Options."),
        ),
        (
            tr!("Hints and Analysis"),
            tr!("Hint marks a good move with a star and says why it is good. Analysis keeps a \
                 value on each of the best moves. A solid tag is proven: +3 wins in three \
                 moves, −3 loses in three, and = draws. An outlined tag is only an estimate of \
                 the chances, in percent."),
        ),
        (
            tr!("Review"),
            tr!("Review goes through a game and finds the moves that changed its result. A \
                 Mistake is proven to have done so, and a Doubtful move seems to have. Punishing \
                 Line numbers the moves that take advantage of it, and Retry from Here lets you \
                 play on from before it."),
        ),
        (
            tr!("Game Files"),
            tr!("Open reads SGF, PSQ and plain lists of moves, whatever the file is called. Save \
                 As goes by the ending that you give the name: .sgf, .psq or .txt. SGF keeps the most."),
        ),
        (
            tr!("The Learner"),
            tr!(
                "The Learner begins by moving at random. Beat it along a diagonal, then try the same \
         diagonal again. Under the board it says what each game taught it, and which lesson it \
         goes by. Learning, in the Lab, shows all its lessons and lets you train it. To \
         start it afresh, use Clear Learned Data in Preferences."
            ),
        ),
        (
            tr!("Playing by Keyboard"),
            tr!(
                "The arrow keys move over the board, and Enter or Space plays. Where pieces fall, a digit \
         drops one in that column."
            ),
        ),
    ]
}

pub fn window() -> adw::Window {
    relm4::view! {
        window = layout::window(&tr!("Help"), (520, 620)) -> adw::Window {
            gtk::Box {
                set_orientation: gtk::Orientation::Vertical,

                adw::HeaderBar,
                gtk::ScrolledWindow {
                    set_vexpand: true,
                    set_hscrollbar_policy: gtk::PolicyType::Never,

                    adw::Clamp {
                        #[name = "text"]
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
    for (title, body) in topics() {
        let paragraph = |text: String| gtk::Label::builder().label(text).xalign(0.0).wrap(true);
        text.append(&paragraph(title).css_classes(["title-4"]).build());
        text.append(&paragraph(body).css_classes(["body"]).margin_bottom(15).build());
    }
    window
}
