//! The lessons, each a card with its diagram.

use ai_api::{Cell, Diagram, Lesson, Mark};

use crate::board::paint::{Canvas, lesson};
use crate::prelude::*;

/// There can be thousands of lessons, and each card is several widgets.
const CARDS_AT_A_TIME: usize = 48;

fn legend() -> [(Mark, String); 6] {
    [
        (Mark::Winner, tr!("Winner’s piece")),
        (Mark::Loser, tr!("Loser’s piece")),
        (Mark::Move, tr!("Winning move")),
        (Mark::Free, tr!("Free cell")),
        (Mark::Playable, tr!("Free and playable")),
        (Mark::NotWinner, tr!("Not the winner’s")),
    ]
}

#[derive(Debug)]
pub enum Input {
    Show(Vec<Lesson>, Appearance),
    More,
    ForgetGame(u64),
}

pub struct Cards {
    lessons: Vec<Lesson>,
    appearance: Option<Appearance>,
    /// The lessons that have a card.
    drawn: Vec<Lesson>,
    wanted: usize,
    legend: gtk::FlowBox,
    grid: gtk::FlowBox,
}

#[relm4::component(pub)]
impl SimpleComponent for Cards {
    type Init = ();
    type Input = Input;
    /// The ids of lessons to forget.
    type Output = Vec<Vec<u8>>;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 9,

            gtk::Label {
                set_xalign: 0.0,
                add_css_class: "heading",
                #[watch]
                set_label: &match model.lessons.len() {
                    0 => tr!("No Lessons Yet"),
                    count => tr!("{n} Lesson" | "{n} Lessons" % count),
                },
            },
            gtk::Label {
                set_label: &tr!("Play against it or train it, and what it learns will appear here."),
                set_xalign: 0.0,
                set_wrap: true,
                add_css_class: "dim-label",
                #[watch]
                set_visible: model.lessons.is_empty(),
            },
            append: &model.legend,
            append: &model.grid,
            gtk::Button {
                set_label: &tr!("Show More"),
                set_halign: Align::Center,
                add_css_class: "pill",
                #[watch]
                set_visible: model.drawn.len() < model.lessons.len(),
                connect_clicked => Input::More,
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Cards {
            lessons: Vec::new(),
            appearance: None,
            drawn: Vec::new(),
            wanted: CARDS_AT_A_TIME,
            legend: layout::flow("bare"),
            grid: layout::flow("bare"),
        };
        model.grid.set_homogeneous(true);
        model.grid.set_row_spacing(12);
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Show(lessons, appearance) => {
                if self.appearance.replace(appearance) != Some(appearance) {
                    self.keep_cards(0);
                }
                self.lessons = lessons;
                self.draw_legend(appearance);
            }
            Input::More => self.wanted += CARDS_AT_A_TIME,
            Input::ForgetGame(game) => {
                let ids = self
                    .lessons
                    .iter()
                    .filter(|lesson| lesson.game == game)
                    .map(|lesson| lesson.id.clone());
                sender.output_sender().emit(ids.collect());
            }
        }
        let Some(appearance) = self.appearance else { return };
        let pairs = self.drawn.iter().zip(&self.lessons);
        self.keep_cards(pairs.take_while(|(drawn, lesson)| drawn == lesson).count());
        for lesson in self.lessons.iter().take(self.wanted).skip(self.drawn.len()) {
            layout::add_to_flow(&self.grid, &card(lesson, appearance, &sender));
            self.drawn.push(lesson.clone());
        }
    }
}

impl Cards {
    fn keep_cards(&mut self, count: usize) {
        while let Some(child) = self.grid.child_at_index(count as i32) {
            self.grid.remove(&child);
        }
        self.drawn.truncate(count);
    }

    fn draw_legend(&self, appearance: Appearance) {
        self.legend.remove_all();
        let marks = || self.lessons.iter().flat_map(|lesson| &lesson.diagram.marks);
        let is_used = |(kind, _): &(Mark, String)| marks().any(|(_, mark)| mark == kind);
        let used: Vec<_> = legend().into_iter().filter(is_used).collect();
        // A single mark has nothing to be told from.
        self.legend.set_visible(used.len() > 1);
        for (mark, meaning) in used {
            let sample = Diagram { width: 1, height: 1, marks: vec![(Cell::new(0, 0), mark)] };
            let entry = gtk::Box::new(Horizontal, 6);
            entry.append(&picture(sample, appearance, 22));
            entry.append(&gtk::Label::builder().label(meaning).css_classes(["caption"]).build());
            layout::add_to_flow(&self.legend, &entry);
        }
    }
}

fn picture(diagram: Diagram, appearance: Appearance, side: i32) -> gtk::DrawingArea {
    let legend = legend();
    let mut marks = diagram.marks.iter().filter_map(|(cell, mark)| {
        legend.iter().find(|(kind, _)| kind == mark).map(|(_, meaning)| format!("{meaning} {cell}"))
    });
    let area = layout::picture(&marks.join("; "));
    area.set_content_width(side);
    area.set_content_height(side);
    area.set_draw_func(move |_, cairo, width, height| {
        lesson::diagram(Canvas(cairo), &diagram, appearance, width.into(), height.into());
    });
    area
}

fn card(lesson: &Lesson, appearance: Appearance, sender: &ComponentSender<Cards>) -> gtk::Box {
    let used = match lesson.uses {
        0 => tr!("Not used yet"),
        1 => tr!("Used once"),
        uses => tr!("Used {n} time" | "Used {n} times" % uses),
    };
    let id = lesson.id.clone();
    let game = lesson.game;
    let history =
        if game == 0 { used } else { format!("{}\n{used}", tr!("Learned in game {game}", game)) };
    relm4::view! {
        card = gtk::Box {
            set_orientation: Vertical,
            set_spacing: 9,
            set_css_classes: &["card", "padded"],

            append: &picture(lesson.diagram.clone(), appearance, 124),
            gtk::Label {
                set_label: &lesson.text,
                set_wrap: true,
                set_wrap_mode: WrapMode::WordChar,
                set_width_chars: 20,
                set_max_width_chars: 20,
                set_xalign: 0.0,
                set_yalign: 0.0,
                set_vexpand: true,
            },
            gtk::Box {
                set_visible: !id.is_empty(),

                gtk::Label {
                    set_label: &history,
                    set_xalign: 0.0,
                    set_hexpand: true,
                    set_css_classes: &["caption", "dim-label"],
                },
                #[name = "forget"]
                gtk::MenuButton {
                    set_icon_name: "user-trash-symbolic",
                    set_icon_label: &tr!("Forget"),
                    add_css_class: "flat",
                },
            },
        }
    }
    let actions = gio::SimpleActionGroup::new();
    let menu = gio::Menu::new();
    let offer = |name: &str, label: &str, chosen: Box<dyn Fn()>| {
        let action = gio::SimpleAction::new(name, None);
        action.connect_activate(move |_, _| chosen());
        actions.add_action(&action);
        menu.append(Some(label), Some(&format!("lesson.{name}")));
    };
    let input = sender.input_sender().clone();
    let output = sender.output_sender().clone();
    offer("forget", &tr!("Forget This Lesson"), Box::new(move || output.emit(vec![id.clone()])));
    if game != 0 {
        offer(
            "forget-game",
            &tr!("Forget All from Game {game}", game),
            Box::new(move || input.emit(Input::ForgetGame(game))),
        );
    }
    forget.insert_action_group("lesson", Some(&actions));
    // Built when it is first opened, since a popover for every card is slow to make.
    forget.set_create_popup_func(move |button| {
        if button.popover().is_none() {
            button.set_menu_model(Some(&menu));
        }
    });
    card
}
