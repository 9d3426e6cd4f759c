//! Help: a list of topics, and a page for each.

mod topics;

use inarow_coach::Motif;
use topics::Topic;

use crate::board::picture;
use crate::prelude::*;

const FIGURE_SIDE: i32 = 300;

#[derive(Clone)]
pub struct Help {
    pub window: adw::Window,
    stack: gtk::Stack,
    page: gtk::ScrolledWindow,
    back: gtk::Button,
}

impl Help {
    pub fn new() -> Help {
        relm4::view! {
            window = layout::window(&tr!("Help"), (520, 640)) -> adw::Window {
                gtk::Box {
                    set_orientation: Vertical,

                    adw::HeaderBar {
                        #[name = "back"]
                        pack_start = &gtk::Button {
                            set_icon_name: "go-previous-symbolic",
                            set_icon_label: &tr!("All Topics"),
                        },
                    },
                    #[name = "stack"]
                    gtk::Stack {
                        set_vexpand: true,
                        set_transition_type: layout::sliding(gtk::StackTransitionType::SlideLeftRight),

                        #[name = "index"]
                        add_child = &adw::PreferencesPage {},
                        #[name = "page"]
                        add_child = &gtk::ScrolledWindow {
                            set_hscrollbar_policy: PolicyType::Never,
                        },
                    },
                },
            }
        }
        index.expose_only_while_shown();
        page.expose_only_while_shown();
        let help = Help { window, stack, page, back };
        let list = |title: String, topics: Vec<Topic>| {
            let group = adw::PreferencesGroup::builder().title(title).build();
            for topic in topics {
                let help = help.clone();
                group.add(&layout::link_row(&topic.title.clone(), move || help.show(&topic)));
            }
            index.add(&group);
        };
        list(tr!("The Games"), topics::games());
        list(tr!("Using In a Row"), topics::using());
        let motifs = adw::PreferencesGroup::builder().title(tr!("Motifs")).build();
        for motif in Motif::ALL {
            let help = help.clone();
            motifs.add(&layout::link_row(&motif.title(), move || help.explain(motif)));
        }
        index.add(&motifs);
        let shown = help.clone();
        help.back.connect_clicked(move |_| shown.show_index());
        help
    }

    pub fn show_index(&self) {
        if let Some(index) = self.stack.first_child() {
            self.stack.set_visible_child(&index);
        }
        self.back.set_visible(false);
    }

    fn explain(&self, motif: Motif) {
        self.show(&topics::motif(motif));
    }

    fn show(&self, Topic { title, text, figures }: &Topic) {
        let column = gtk::Box::new(Vertical, 9);
        column.set_margin_all(24);
        let paragraph = |text: &str| gtk::Label::builder().label(text).xalign(0.0).wrap(true);
        column.append(&paragraph(title).css_classes(["title-2"]).build());
        column.append(&paragraph(text).css_classes(["body"]).build());
        for (scene, caption) in figures {
            let area = layout::decoration(FIGURE_SIDE, FIGURE_SIDE);
            area.set_draw_func(picture::diagram(scene.clone()));
            area.set_margin_top(15);
            column.append(&area);
            let caption = paragraph(caption).xalign(0.5).justify(gtk::Justification::Center);
            column.append(&caption.css_classes(["caption"]).build());
        }
        self.page.set_child(Some(&adw::Clamp::builder().child(&column).build()));
        self.stack.set_visible_child(&self.page);
        self.back.set_visible(true);
        self.back.grab_focus();
        speech::announce(&self.window, &format!("{title}. {text}"));
    }
}
