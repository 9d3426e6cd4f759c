//! A puzzle on its easel, with the choice of a theme and the puzzle of the day.

use inarow_coach::Motif;
use inarow_coach::course::LessonLink;
use inarow_coach::puzzle::Stage;
use inarow_model::Options;
use inarow_model::practice::{Event, PuzzleEvent, SetEvent};

use super::easel::{Easel, Picture};
use crate::prelude::*;

/// Where the puzzles come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Theme {
    /// The bundled puzzles and one's own oversights, of this motif or of any.
    Motif(Option<Motif>),
    Set(String),
}

#[derive(Debug)]
pub struct State {
    pub picture: Picture,
    pub themes: Options<Theme>,
    /// How many of how many positions have been checked for a new set.
    pub adding: Option<(usize, usize)>,
    /// Whether today's puzzle has been solved. `None` in a game that has none.
    pub is_daily_solved: Option<bool>,
    /// The lesson on the puzzle's theme.
    pub lesson: Option<LessonLink>,
}

#[derive(Debug)]
pub enum Input {
    Show(Box<State>),
    Learn,
}

pub struct PuzzleView {
    lesson: Option<LessonLink>,
    easel: Controller<Easel>,
    themes: Picker<Theme, gtk::DropDown>,
    adding: gtk::Box,
    progress: gtk::ProgressBar,
    daily: gtk::Button,
    daily_icon: gtk::Image,
    buttons: gtk::Box,
    while_solving: gtk::Box,
    afterwards: gtk::Box,
    learn: gtk::Button,
    go_on: gtk::Button,
}

impl SimpleComponent for PuzzleView {
    type Init = ();
    type Input = Input;
    type Output = Event;
    type Root = gtk::Box;
    type Widgets = ();

    fn init_root() -> gtk::Box {
        gtk::Box::new(Vertical, 0)
    }

    fn init((): (), root: gtk::Box, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let themes = Picker::drop_down(tr!("Theme"), sender.output_sender(), |theme| match theme {
            Theme::Motif(motif) => Event::Puzzle(PuzzleEvent::Theme(motif)),
            Theme::Set(name) => Event::Set(SetEvent::Open(name)),
        })
        .shrinking();
        relm4::view! {
            choices = gtk::Box {
                set_spacing: 6,
                set_margin_top: 6,
                set_halign: Align::Center,

                append: &themes.row,
                #[name = "daily"]
                gtk::Button {
                    set_focus_on_click: false,
                    output_on_click: (&sender, || Event::Puzzle(PuzzleEvent::Daily)),

                    gtk::Box {
                        set_spacing: 6,

                        #[name = "daily_icon"]
                        gtk::Image,
                        gtk::Label {
                            set_label: &tr!("Puzzle of the Day"),
                            set_wrap: true,
                        },
                    },
                },
                append: &menus::button("view-more-symbolic", &tr!("Problem Sets"), super::sets::menu),
            },

            adding = gtk::Box {
                set_spacing: 12,
                set_margin_top: 6,
                set_halign: Align::Center,

                #[name = "progress"]
                gtk::ProgressBar {
                    set_valign: Align::Center,
                    set_text: Some(&tr!("Checking the problems…")),
                    set_show_text: true,
                },
                gtk::Button {
                    set_label: &tr!("Cancel"),
                    output_on_click: (&sender, || Event::Set(SetEvent::CancelAdding)),
                },
            },
            buttons = gtk::Box {
                set_spacing: 6,
                set_halign: Align::Center,
                add_css_class: "buttons",

                #[name = "while_solving"]
                gtk::Box {
                    set_spacing: 6,

                    gtk::Button {
                        set_shrinking_label: &tr!("Hint"),
                        set_focus_on_click: false,
                        output_on_click: (&sender, || Event::Puzzle(PuzzleEvent::Hint)),
                    },
                    gtk::Button {
                        set_shrinking_label: &tr!("Show Solution"),
                        output_on_click: (&sender, || Event::Puzzle(PuzzleEvent::GiveUp)),
                    },
                },
                #[name = "afterwards"]
                gtk::Box {
                    set_spacing: 6,

                    #[name = "learn"]
                    gtk::Button {
                        set_shrinking_label: &tr!("Lesson"),
                        connect_clicked[sender] => move |_| sender.input(Input::Learn),
                    },
                    gtk::Button {
                        set_shrinking_label: &tr!("Study"),
                        output_on_click: (&sender, || Event::StudyPuzzle),
                    },
                },
                #[name = "go_on"]
                gtk::Button {
                    set_focus_on_click: false,
                    output_on_click: (&sender, || Event::Puzzle(PuzzleEvent::GoOn)),
                },
            },
        }
        daily.set_accessible_name(&tr!("Puzzle of the Day"));
        let easel = Easel::builder().launch((buttons.clone(), go_on.clone()));
        let easel =
            easel.forward(sender.output_sender(), |cell| Event::Puzzle(PuzzleEvent::Play(cell)));
        root.append(&choices);
        root.append(&adding);
        root.append(easel.widget());
        let model = PuzzleView {
            lesson: None,
            easel,
            themes,
            adding,
            progress,
            daily,
            daily_icon,
            buttons,
            while_solving,
            afterwards,
            learn,
            go_on,
        };
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Show(state) => self.show(*state),
            Input::Learn => {
                if let Some(lesson) = self.lesson {
                    sender.output_sender().emit(Event::OpenLesson(lesson));
                }
            }
        }
    }
}

impl PuzzleView {
    fn show(&mut self, State { picture, themes, adding, is_daily_solved, lesson }: State) {
        self.themes.show(themes);
        self.daily.set_visible(is_daily_solved.is_some());
        self.adding.set_visible(adding.is_some());
        self.progress
            .set_fraction(adding.map_or(0.0, |(done, all)| done as f64 / all.max(1) as f64));
        let is_done = is_daily_solved == Some(true);
        self.daily_icon.set_icon_name(Some(if is_done {
            "object-select-symbolic"
        } else {
            "starred-symbolic"
        }));
        self.daily.set_accessible_description(&if is_done { tr!("Solved") } else { String::new() });

        let is_wrong = matches!(picture.stage, Some(Stage::Wrong(_)));
        let is_over = matches!(picture.stage, Some(Stage::Solved | Stage::Shown));
        self.lesson = lesson;
        self.learn.set_visible(lesson.is_some());
        self.learn.set_tooltip_text(lesson.map(wording::lesson_link).as_deref());
        self.buttons.set_sensitive(picture.stage.is_some());
        self.while_solving.set_visible(!is_over);
        self.afterwards.set_visible(is_over);
        self.go_on.set_class_active("suggested-action", is_wrong || is_over);
        self.go_on.set_shrinking_label(&if is_wrong {
            tr!("Try Again")
        } else if is_over {
            tr!("Next Puzzle")
        } else {
            tr!("Skip")
        });
        self.easel.emit(picture);
    }
}
