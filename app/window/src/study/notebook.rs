//! The card for one's own comment and marks.

use std::cell::RefCell;
use std::rc::Rc;

use inarow_game::Mark;
use inarow_model::study::Event;

use crate::board::marks;
use crate::board::paint::{Canvas, Palette};
use crate::prelude::*;

#[derive(Debug)]
pub struct State {
    pub comment: String,
    /// What a click on the board puts there, if not a move.
    pub tool: Option<Mark>,
    pub can_delete: bool,
}

pub struct Notebook {
    pub field: gtk::TextView,
    /// What the field held before the latest key.
    text: Rc<RefCell<String>>,
    typed: glib::SignalHandlerId,
    tools: Vec<(Mark, gtk::ToggleButton)>,
    can_delete: bool,
}

#[relm4::component(pub)]
impl SimpleComponent for Notebook {
    type Init = ();
    type Input = State;
    type Output = Event;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,

            append: &layout::heading(&tr!("Comment")),
            gtk::ScrolledWindow {
                set_vexpand: true,
                set_min_content_height: 20,
                set_vscrollbar_policy: PolicyType::External,
                set_hscrollbar_policy: PolicyType::External,
                add_css_class: "field",
                set_child: Some(&model.field),
            },
            gtk::Box {
                set_spacing: 6,

                #[local_ref]
                tools -> gtk::Box {
                    set_hexpand: true,
                    add_css_class: "linked",
                },
                gtk::Button {
                    set_icon_name: "user-trash-symbolic",
                    set_icon_label: &tr!("Delete the Move"),
                    #[watch]
                    set_sensitive: model.can_delete,
                    output_on_click: (&sender, || Event::Delete),
                },
                gtk::Button {
                    set_icon_name: "view-grid-symbolic",
                    set_icon_label: &tr!("Set Up a Position"),
                    output_on_click: (&sender, || Event::BeginSetUp),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let field =
            gtk::TextView::builder().wrap_mode(gtk::WrapMode::WordChar).accepts_tab(false).build();
        field.set_accessible_name(&tr!("Comment"));
        // The page undoes typing, in turn with moves and marks.
        field.buffer().set_enable_undo(false);
        let page = sender.output_sender().clone();
        let text = Rc::new(RefCell::new(String::new()));
        let seen = text.clone();
        let typed = field.buffer().connect_changed(move |buffer| {
            let new = text_of(buffer);
            page.emit(Event::Comment { old: seen.replace(new.clone()), new });
        });
        let named = [
            (Mark::Triangle, tr!("Mark with a Triangle")),
            (Mark::Square, tr!("Mark with a Square")),
            (Mark::Circle, tr!("Mark with a Circle")),
            (Mark::Cross, tr!("Mark with a Cross")),
            (Mark::Label(String::new()), tr!("Mark with a Letter")),
        ];
        let buttons =
            named.map(|(mark, name)| (mark.clone(), tool(mark, &name, sender.output_sender())));
        let tools = &gtk::Box::default();
        for (_, button) in &buttons {
            tools.append(button);
        }
        let model = Notebook { field, text, typed, tools: buttons.into(), can_delete: false };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, state: State, _: ComponentSender<Self>) {
        self.can_delete = state.can_delete;
        for (mark, button) in &self.tools {
            button.set_active(state.tool.as_ref() == Some(mark));
        }
        // While a person types, the field is ahead of the page.
        if !self.field.is_focus() {
            self.show_comment(&state.comment);
        }
    }
}

impl Notebook {
    pub fn show_comment(&self, comment: &str) {
        if *self.text.borrow() != comment {
            let buffer = self.field.buffer();
            buffer.block_signal(&self.typed);
            buffer.set_text(&comment.replace('\0', ""));
            buffer.unblock_signal(&self.typed);
            self.text.replace(comment.to_owned());
        }
    }
}

fn text_of(buffer: &gtk::TextBuffer) -> String {
    buffer.text(&buffer.start_iter(), &buffer.end_iter(), false).into()
}

fn tool(mark: Mark, name: &str, page: &Sender<Event>) -> gtk::ToggleButton {
    const SIDE: i32 = 18;
    let button = gtk::ToggleButton::with_label("A");
    let page = page.clone();
    if !matches!(mark, Mark::Label(_)) {
        let icon = mark.clone();
        let area = layout::decoration(SIDE, SIDE);
        area.set_draw_func(move |_, cairo, width, height| {
            let centre = (f64::from(width) / 2.0, f64::from(height) / 2.0);
            Canvas(cairo).at(centre, SIDE.into(), |canvas| {
                marks::shape(canvas, &icon, Palette::current().ink);
            });
        });
        button.set_child(Some(&area));
    }
    button.set_css_classes(&["image-button"]);
    button.set_icon_label(name);
    button.connect_clicked(move |button| {
        page.emit(Event::Tool(button.is_active().then(|| mark.clone())));
    });
    button
}
