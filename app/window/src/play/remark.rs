//! The lines under the board: a hint, what an engine learned or went by, or else what the user can do.

use crate::board::{Notes, legend};
use crate::prelude::*;

/// Something that is said about the position on the board.
#[derive(Debug, PartialEq)]
pub struct Insight {
    pub text: String,
    /// What the Show button marks on the board.
    pub notes: Option<Notes>,
    /// The label of a button that asks for more.
    pub button: Option<String>,
}

impl Insight {
    pub fn plain(text: String) -> Insight {
        Insight { text, notes: None, button: None }
    }
}

#[derive(Debug)]
pub enum Output {
    /// What to write over the board.
    Mark(Option<Notes>),
    Pressed,
}

#[derive(Debug, Default)]
pub struct Remarks {
    pub insights: Vec<Insight>,
    /// Whether the board has marks of the coach's.
    pub is_marked: bool,
    /// What is said when there are no insights.
    pub invitation: String,
    /// Whether the result card has the room, unless there are insights.
    pub is_over: bool,
    /// Whether a screen reader says the insights unasked. The analysis changes too often for that.
    pub is_spoken: bool,
}

#[derive(Debug)]
pub enum Input {
    Show(Remarks),
    Reveal(bool),
    Next,
}

#[derive(Default)]
pub struct Remark {
    remarks: Remarks,
    current: usize,
    revealed: bool,
    root: gtk::Box,
}

#[relm4::component(pub)]
impl SimpleComponent for Remark {
    type Init = ();
    type Input = Input;
    type Output = Output;

    view! {
        gtk::Box {
            set_spacing: 6,
            add_css_class: "remark",
            #[watch]
            set_visible: !model.remarks.is_over || model.insight().is_some(),

            layout::centred("") -> gtk::Label {
                #[watch]
                set_label: model.insight().map_or(&model.remarks.invitation, |insight| &insight.text),

                #[watch]
                set_class_active: ("dim-label", model.insight().is_none()),
            },
            gtk::Button {
                set_valign: Align::Center,
                #[watch]
                set_visible: model.insight().is_some_and(|insight| insight.button.is_some()),
                #[watch]
                set_shrinking_label: model.insight().and_then(|insight| insight.button.as_deref()).unwrap_or_default(),
                output_on_click: (&sender, || Output::Pressed),
            },
            gtk::ToggleButton {
                set_label: &tr!("Show"),
                set_tooltip: &tr!("Mark it on the board"),
                set_valign: Align::Center,
                set_focus_on_click: false,
                #[watch]
                set_visible: model.insight().is_some_and(|insight| insight.notes.is_some()),
                #[watch]
                #[block_signal(toggled)]
                set_active: model.revealed,
                connect_toggled[sender] => move |button| sender.input_sender().emit(Input::Reveal(button.is_active())) @toggled,
            },
            gtk::Button {
                set_tooltip: &tr!("Next Lesson"),
                set_valign: Align::Center,
                set_focus_on_click: false,
                set_css_classes: &["flat", "numeric"],
                #[watch]
                set_label: &tr!("{done} of {all}", done = model.current + 1, all = model.remarks.insights.len()),
                #[watch]
                set_visible: model.remarks.insights.len() > 1,
                connect_clicked => Input::Next,
            },
            legend::button() -> gtk::MenuButton {
                #[watch]
                set_visible: model.remarks.is_marked || model.revealed,
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Remark { root: root.clone(), ..Remark::default() };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let marked_before = self.marked();
        match input {
            Input::Show(remarks) => {
                if remarks.insights != self.remarks.insights {
                    if let Some(first) = remarks.insights.first()
                        && remarks.is_spoken
                        && self.insight() != Some(first)
                    {
                        speech::announce(&self.root, &first.text);
                    }
                    self.current = 0;
                    self.revealed = false;
                }
                self.remarks = remarks;
            }
            Input::Reveal(revealed) => self.revealed = revealed,
            Input::Next => self.current = (self.current + 1) % self.remarks.insights.len().max(1),
        }
        if self.marked() != marked_before {
            sender.output_sender().emit(Output::Mark(self.marked()));
        }
    }
}

impl Remark {
    fn insight(&self) -> Option<&Insight> {
        self.remarks.insights.get(self.current)
    }

    fn marked(&self) -> Option<Notes> {
        if self.revealed { self.insight()?.notes.clone() } else { None }
    }
}
