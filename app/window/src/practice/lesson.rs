//! A lesson on its easel, with the buttons that lead through it.

use inarow_coach::course::LessonLink;
use inarow_coach::puzzle::Stage;
use inarow_model::practice::{Event, LessonEvent, Part};

use super::easel::{Easel, Picture};
use crate::prelude::*;

#[derive(Debug)]
pub enum Input {
    Show(Box<Picture>, Way),
    GoOn,
}

/// Where the button that goes on leads, once the task is solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    NextTask,
    NextLesson(LessonLink),
    /// The course is over, and there are opponents to try it on.
    Ladder,
}

pub struct LessonView {
    way: Way,
    easel: Controller<Easel>,
    hint: gtk::Button,
    go_on: gtk::Button,
}

impl SimpleComponent for LessonView {
    type Init = ();
    type Input = Input;
    type Output = Event;
    type Root = adw::Bin;
    type Widgets = ();

    fn init_root() -> adw::Bin {
        adw::Bin::new()
    }

    fn init((): (), root: adw::Bin, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        relm4::view! {
            buttons = gtk::Box {
                set_spacing: 6,
                set_halign: Align::Center,
                add_css_class: "buttons",

                gtk::Button {
                    set_shrinking_label: &tr!("All Lessons"),
                    output_on_click: (&sender, || Event::CloseLesson),
                },
                #[name = "hint"]
                gtk::Button {
                    set_shrinking_label: &tr!("Hint"),
                    set_focus_on_click: false,
                    output_on_click: (&sender, || Event::Lesson(LessonEvent::Hint)),
                },
                #[name = "go_on"]
                gtk::Button {
                    add_css_class: "suggested-action",
                    connect_clicked[sender] => move |_| sender.input(Input::GoOn),
                },
            }
        }
        let easel = Easel::builder().launch((buttons, go_on.clone()));
        let easel =
            easel.forward(sender.output_sender(), |cell| Event::Lesson(LessonEvent::Play(cell)));
        root.set_child(Some(easel.widget()));
        ComponentParts { model: LessonView { way: Way::NextTask, easel, hint, go_on }, widgets: () }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Show(picture, way) => {
                let is_solved = picture.stage == Some(Stage::Solved);
                self.way = way;
                self.go_on.set_shrinking_label(&match way {
                    Way::NextTask => tr!("Next Task"),
                    Way::NextLesson(_) => tr!("Next Lesson"),
                    Way::Ladder => tr!("To the Ladder"),
                });
                self.go_on.set_visible(is_solved);
                self.hint.set_visible(!is_solved);
                self.easel.emit(*picture);
            }
            Input::GoOn => {
                let page = sender.output_sender();
                match self.way {
                    Way::NextTask => page.emit(Event::Lesson(LessonEvent::Next)),
                    Way::NextLesson(link) => page.emit(Event::OpenLesson(link)),
                    Way::Ladder => {
                        page.emit(Event::CloseLesson);
                        page.emit(Event::Show(Part::Ladder));
                    }
                }
            }
        }
    }
}
