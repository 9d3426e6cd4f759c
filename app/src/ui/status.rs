//! The line above the board: whose turn it is, or the result, Play Again and Review.

use gtk::prelude::*;
use relm4::prelude::*;
use tr::tr;

use super::accessible::Accessible;
use super::appearance::Piece;
use super::page::Shrinking;
use super::paint::pieces;

#[derive(Debug, Default)]
pub struct Status {
    pub text: String,
    /// For a screen reader, which needs the last move too.
    pub news: String,
    /// That of the side to move, or of the winner.
    pub piece: Option<Piece>,
    pub thinking: bool,
    pub over: bool,
    pub compact: bool,
}

#[relm4::component(pub)]
impl Component for Status {
    type Init = ();
    type Input = Status;
    type Output = ();
    type CommandOutput = ();

    view! {
        gtk::Box::builder().accessible_role(gtk::AccessibleRole::Status).build() -> gtk::Box {
            set_halign: gtk::Align::Center,
            set_spacing: 6,
            add_css_class: "status",

            gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Presentation).build() -> gtk::DrawingArea {
                set_content_width: 26,
                #[watch]
                set_draw_func: pieces::icon(model.piece),
            },
            gtk::Label {
                set_ellipsize: gtk::pango::EllipsizeMode::End,
                set_wrap: true,
                set_natural_wrap_mode: gtk::NaturalWrapMode::None,
                set_lines: 2,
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
                set_shrinking_label: &tr!("Play Again"),
                set_action_name: Some("win.new-game"),
                set_valign: gtk::Align::Center,
                set_margin_start: 6,
                add_css_class: "suggested-action",
                #[watch]
                set_visible: model.over,
            },
            gtk::Button {
                set_label: &tr!("Review"),
                set_action_name: Some("win.review"),
                set_valign: gtk::Align::Center,
                #[watch]
                set_visible: model.over && !model.compact,
            },
            gtk::Button {
                set_icon_name: "system-search-symbolic",
                set_icon_label: &tr!("Review"),
                set_action_name: Some("win.review"),
                set_valign: gtk::Align::Center,
                #[watch]
                set_visible: model.over && model.compact,
            },
        }
    }

    fn init((): (), root: Self::Root, _sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Status::default();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: Status, _: ComponentSender<Self>, root: &Self::Root) {
        if state.news != self.news {
            root.set_accessible_name(&state.news);
            root.announce(&state.news);
        }
        *self = state;
    }
}
