//! The board of a puzzle or a lesson, with the task above it and the coach's words below.

use inarow_coach::puzzle::Stage;
use inarow_model::practice::Sheet;
use inarow_store::Preferences;

use crate::board::{self, Board, Notes, Scene};
use crate::prelude::*;

/// What the easel shows.
#[derive(Debug, PartialEq)]
pub struct Picture {
    pub heading: String,
    pub caption: String,
    /// A lesson's idea, which stays from task to task.
    pub idea: String,
    pub text: String,
    pub stage: Option<Stage>,
    pub scene: Scene,
    pub is_narrow: bool,
}

impl Picture {
    pub fn of(
        sheet: Sheet,
        appearance: Appearance,
        preferences: &Preferences,
        is_narrow: bool,
    ) -> Picture {
        let mut scene = Scene {
            notes: Notes::of(sheet.shown.diagram, sheet.shown.line),
            accepts_move: sheet.stage == Stage::Solving,
            is_triumph: sheet.stage == Stage::Solved,
            ..Scene::labelled(sheet.shown.board, appearance, preferences)
        };
        if sheet.hides_fouls {
            scene.forbidden.clear();
        }
        let Sheet { heading, caption, text, stage, .. } = sheet;
        Picture {
            heading,
            caption,
            idea: String::new(),
            text,
            stage: Some(stage),
            scene,
            is_narrow,
        }
    }
}

pub struct Easel {
    shown: Option<Picture>,
    board: Controller<Board>,
    root: gtk::ScrolledWindow,
    /// The button that goes on, which takes the focus when no move is wanted.
    go_on: gtk::Button,
}

#[relm4::component(pub)]
impl SimpleComponent for Easel {
    /// The buttons under the board, and the one among them that goes on.
    type Init = (gtk::Box, gtk::Button);
    type Input = Picture;
    type Output = ai_api::Cell;

    view! {
        gtk::ScrolledWindow {
            set_vexpand: true,
            set_hscrollbar_policy: PolicyType::Never,

            #[name = "table"]
            gtk::Box {
                set_orientation: Vertical,
                add_css_class: "play-area",
                #[watch]
                set_class_active: ("compact", model.shown.as_ref().is_some_and(|it| it.is_narrow)),

                gtk::Box {
                    set_orientation: Vertical,
                    set_margin_bottom: 6,
                    add_css_class: "status",
                    #[watch]
                    set_class_active: ("over", model.stage() == Some(&Stage::Solved)),

                    layout::centred("title-2") -> gtk::Label {
                        #[watch]
                        set_label: model.text(|it| &it.heading),
                    },
                    layout::centred("caption dim-label") -> gtk::Label {
                        #[watch]
                        set_label: model.text(|it| &it.caption),
                    },
                    adw::Clamp {
                        layout::centred("idea") -> gtk::Label {
                            #[watch]
                            set_label_or_hide: model.text(|it| &it.idea),
                        },
                    },
                },
                append: model.board.widget(),
                adw::Clamp {
                    layout::centred("remark task") -> gtk::Label {
                        #[watch]
                        set_label: model.text(|it| &it.text),
                    },
                },
                append: &buttons,
            },
        }
    }

    fn init(
        (buttons, go_on): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let board = Board::builder().launch(()).forward(sender.output_sender(), |cell| cell);
        // In a low window the page scrolls, rather than shrink the board past playing.
        board.widget().set_height_request(200);
        board::take_digits(board.widget(), &root);
        let model = Easel { shown: None, board, root: root.clone(), go_on };
        let widgets = view_output!();
        double_click::count_once(&widgets.table);
        let board = model.board.sender().clone();
        root.connect_map(move |_| board.emit(board::Input::Focus));
        ComponentParts { model, widgets }
    }

    fn update(&mut self, picture: Picture, _: ComponentSender<Self>) {
        if self.shown.as_ref() == Some(&picture) {
            return;
        }
        self.board.emit(board::Input::Show(picture.scene.clone()));
        if self.root.is_mapped() {
            self.announce(&picture);
            match &picture.stage {
                stage if stage.as_ref() == self.stage() => {}
                Some(Stage::Solving) => self.board.emit(board::Input::Focus),
                Some(Stage::Judging) | None => {}
                Some(_) => {
                    if self.go_on.is_visible() {
                        self.go_on.grab_focus();
                    }
                }
            }
        }
        self.shown = Some(picture);
    }
}

impl Easel {
    fn stage(&self) -> Option<&Stage> {
        self.shown.as_ref()?.stage.as_ref()
    }

    fn text(&self, part: fn(&Picture) -> &String) -> &str {
        self.shown.as_ref().map_or("", |shown| part(shown))
    }

    /// Says what is new. Another position is announced even if its task has the same words.
    fn announce(&self, new: &Picture) {
        let is_solving = new.stage == Some(Stage::Solving);
        let has_moved = self.shown.as_ref().is_none_or(|old| old.scene.board != new.scene.board);
        let is_reply = is_solving && self.stage() == Some(&Stage::Judging);
        let has_new_words =
            self.text(|it| &it.heading) != new.heading || self.text(|it| &it.text) != new.text;
        if new.stage == Some(Stage::Judging) || !(has_new_words || (is_solving && has_moved)) {
            return;
        }
        let reply = if is_reply {
            wording::last_move(&new.scene.board, new.scene.appearance)
        } else {
            None
        };
        let idea = if self.text(|it| &it.idea) == new.idea { "" } else { &new.idea };
        for sentence in [reply.as_deref().unwrap_or_default(), &new.heading, idea, &new.text] {
            if !sentence.is_empty() {
                speech::announce(&self.root, sentence);
            }
        }
    }
}
