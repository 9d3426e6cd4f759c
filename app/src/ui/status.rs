//! The line above the board: whose turn it is, or the result and Play Again.

use gtk::prelude::*;
use relm4::prelude::*;

use super::appearance::Piece;
use super::paint::pieces;

#[derive(Debug, Default)]
pub struct Status {
    pub text: String,
    /// That of the side to move, or of the winner.
    pub piece: Option<Piece>,
    pub thinking: bool,
    pub over: bool,
}

#[derive(Debug)]
pub struct PlayAgain;

#[relm4::component(pub)]
impl SimpleComponent for Status {
    type Init = ();
    type Input = Status;
    type Output = PlayAgain;

    view! {
        gtk::Box {
            set_halign: gtk::Align::Center,
            set_spacing: 9,
            add_css_class: "status",

            gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Presentation).build() -> gtk::DrawingArea {
                set_content_width: 26,
                #[watch]
                set_draw_func: pieces::icon(model.piece),
            },
            gtk::Label {
                add_css_class: "title-2",
                #[watch]
                set_label: &model.text,
            },
            gtk::Spinner {
                set_width_request: 26,
                set_valign: gtk::Align::Center,
                #[watch]
                set_spinning: model.thinking,
                #[watch]
                set_visible: !model.over,
            },
            gtk::Button {
                set_label: "Play Again",
                set_valign: gtk::Align::Center,
                set_margin_start: 9,
                add_css_class: "suggested-action",
                #[watch]
                set_visible: model.over,
                connect_clicked[sender] => move |_| sender.output_sender().emit(PlayAgain),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Status::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: Status, _: ComponentSender<Self>) {
        *self = state;
    }
}
