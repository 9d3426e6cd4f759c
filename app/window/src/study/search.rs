//! The card for searching the tree.

use inarow_model::study::Event;

use crate::prelude::*;

#[derive(Debug, Default)]
pub struct State {
    pub status: String,
    /// The comment on the move that is shown.
    pub note: String,
}

pub struct SearchCard {
    pub field: gtk::SearchEntry,
    state: State,
}

#[relm4::component(pub)]
impl SimpleComponent for SearchCard {
    type Init = ();
    type Input = State;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,

            gtk::Box {
                set_spacing: 6,

                #[local_ref]
                field -> gtk::SearchEntry {
                    set_hexpand: true,
                    set_accessible_name: &tr!("Search"),
                    connect_search_changed[page] => move |field| page.emit(Event::Search(field.text().into())),
                    connect_activate[page] => move |_| page.emit(Event::NextMatch(1)),
                },
                gtk::Box {
                    add_css_class: "linked",

                    gtk::Button {
                        set_icon_name: "go-up-symbolic",
                        set_icon_label: &tr!("Previous Match"),
                        output_on_click: (&sender, || Event::NextMatch(-1)),
                    },
                    gtk::Button {
                        set_icon_name: "go-down-symbolic",
                        set_icon_label: &tr!("Next Match"),
                        output_on_click: (&sender, || Event::NextMatch(1)),
                    },
                },
                append: &super::close_button(&page),
            },
            layout::paragraph("dim-label") -> gtk::Label {
                #[watch]
                set_label: &model.state.status,
            },
            layout::paragraph("note") -> gtk::Label {
                set_ellipsize: EllipsizeMode::End,
                set_lines: 3,
                #[watch]
                set_label_or_hide: &model.state.note.split_whitespace().take(300).join(" "),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = SearchCard { field: gtk::SearchEntry::new(), state: State::default() };
        let field = &model.field;
        let page = sender.output_sender().clone();
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: State, _: ComponentSender<Self>) {
        if state.status != self.state.status && self.field.is_mapped() {
            speech::announce(&self.field, &state.status);
        }
        self.state = state;
    }
}
