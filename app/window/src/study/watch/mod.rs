//! The Show Search window. It shows [`Model`], and reports what the user does.

mod rows;

use std::sync::Arc;
use std::time::Duration;

use ai_api::{Board, Rules};
use inarow_base::job::Delivery;
use inarow_game::EngineSpec;
use inarow_host::Catalog;
use inarow_model::watch::{Event, Model};
use rows::Rows;

use crate::prelude::*;
use crate::shared::{Context, background};

const PACE: Duration = Duration::from_millis(500);

#[derive(Debug)]
pub enum Input {
    Open(Box<Board>, Appearance, Arc<Catalog>),
    Event(Event),
    Done(Delivery<Event>),
}

pub struct SearchWindow {
    search: Model,
    appearance: Appearance,
    window: adw::Window,
    engines: Picker<EngineSpec, gtk::DropDown>,
    variants: gtk::Box,
    rows: Rows,
    scroller: gtk::ScrolledWindow,
    steps: gtk::Scale,
    pace: Timer,
}

#[relm4::component(pub)]
impl SimpleComponent for SearchWindow {
    type Init = (Context, Appearance);
    type Input = Input;
    type Output = ();

    view! {
        layout::window(&tr!("Show Search"), (980, 820)) -> adw::Window {
            set_transient_for: Some(&context.shell.window),
            set_destroy_with_parent: true,
            connect_hide[sender] => move |_| sender.input_sender().emit(Input::Event(Event::Closed)),

            gtk::Box {
                set_orientation: Vertical,

                adw::HeaderBar {
                    set_title_widget: Some(&model.engines.row),
                },
                append: &model.variants,
                gtk::Label {
                    set_margin_all: 6,
                    set_wrap: true,
                    set_justify: gtk::Justification::Center,
                    set_css_classes: &["caption", "dim-label"],
                    #[watch]
                    set_label: &model.legend(),
                },
                append: &model.scroller,
                gtk::Separator {},
                gtk::Label {
                    set_margin_top: 9,
                    set_margin_horizontal: 12,
                    set_wrap: true,
                    set_wrap_mode: WrapMode::WordChar,
                    add_css_class: "heading",
                    #[watch]
                    set_label: &model.search.status(),
                },
                gtk::Box {
                    set_spacing: 6,
                    set_margin_all: 6,
                    #[watch]
                    set_sensitive: model.search.replay().is_some(),

                    gtk::Box {
                        add_css_class: "linked",

                        gtk::Button {
                            set_icon_name: "go-previous-symbolic",
                            set_icon_label: &tr!("Previous Step"),
                            connect_clicked => Input::Event(Event::Step(-1)),
                        },
                        gtk::Button {
                            #[watch]
                            set_icon_name: if model.search.is_playing { "media-playback-pause-symbolic" } else { "media-playback-start-symbolic" },
                            #[watch]
                            set_icon_label: &if model.search.is_playing { tr!("Pause") } else { tr!("Replay") },
                            connect_clicked => Input::Event(Event::PlayOrPause),
                        },
                        gtk::Button {
                            set_icon_name: "go-next-symbolic",
                            set_icon_label: &tr!("Next Step"),
                            connect_clicked => Input::Event(Event::Step(1)),
                        },
                    },
                    append: &model.steps,
                },
            },
        }
    }

    fn init(
        (context, appearance): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let events = background::relay(input, Input::Event);
        let background = background::delivering_to(input, Input::Done);
        let blank = Board::new(Rules::TIC_TAC_TOE);
        let rows = Rows::new(events.clone());
        let model = SearchWindow {
            search: Model::new(context.plugins.launcher.clone(), blank, background),
            appearance,
            window: root.clone(),
            engines: Picker::drop_down(tr!("Engine"), &events, Event::Engine),
            variants: gtk::Box::builder()
                .halign(Align::Center)
                .margin_top(12)
                .css_classes(["linked"])
                .build(),
            scroller: gtk::ScrolledWindow::builder().vexpand(true).child(&rows.column).build(),
            rows,
            steps: step_scale(events),
            pace: Timer::default(),
        };
        // The root is in the middle, also when the rows are wider than the window.
        model.scroller.hadjustment().connect_changed(|across| {
            across.set_value((across.upper() - across.page_size()) / 2.0);
        });
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let status = self.search.status();
        match input {
            Input::Open(board, appearance, catalog) => {
                self.appearance = appearance;
                self.search.open(*board, catalog);
                self.window.present();
            }
            Input::Event(event) => self.search.handle(event),
            Input::Done(delivery) => match delivery.into_current() {
                Some(event) => self.search.handle(event),
                None => return,
            },
        }
        if self.search.is_playing {
            self.pace.send(PACE, sender.input_sender(), Input::Event(Event::Tick));
        } else if self.window.is_visible() && self.search.status() != status {
            speech::announce(&self.window, &self.search.status());
        }
        self.engines.show(self.search.engines());
        self.show_variants(sender.input_sender());
        if let Some(replay) = self.search.replay() {
            self.steps.set_range(0.0, replay.end() as f64);
            self.steps.set_value(replay.taken() as f64);
        }
        if let Some(card) = self.rows.show(&self.search, self.appearance) {
            self.scroll_to(card);
        }
    }

    /// Study's page goes when another person takes the seat, and this window with it.
    fn shutdown(&mut self, _: &mut Self::Widgets, _: relm4::Sender<()>) {
        self.window.destroy();
    }
}

impl SearchWindow {
    fn legend(&self) -> String {
        let piece = wording::piece_name(self.appearance.piece(self.search.board.to_move()));
        tr!(
            "Values are for {piece}, and more is better. Choose a board to see what follows it.",
            piece
        )
    }

    fn show_variants(&self, input: &Sender<Input>) {
        let variants = &self.search.variants;
        self.variants.set_visible(variants.len() > 1);
        if self.variants.observe_children().n_items() as usize != variants.len() {
            self.variants.remove_all();
            for index in 0..variants.len() {
                let label = gtk::Label::builder().wrap(true).justify(gtk::Justification::Center);
                let button = gtk::ToggleButton::builder().child(&label.build()).build();
                let input = input.clone();
                button.connect_clicked(move |_| input.emit(Input::Event(Event::Variant(index))));
                self.variants.append(&button);
            }
        }
        let buttons = std::iter::successors(self.variants.first_child(), WidgetExt::next_sibling);
        for (index, (button, variant)) in buttons.zip(variants).enumerate() {
            button.set_property("active", index == self.search.shown);
            button.set_accessible_name(&format!("{}: {}", variant.title, variant.cost));
            if let Some(label) = button.first_child().and_downcast::<gtk::Label>() {
                label.set_label(&format!("{}\n{}", variant.title, variant.cost));
            }
        }
    }

    /// Brings a card into view, once it has been given its place.
    fn scroll_to(&self, card: gtk::Button) {
        let scroller = self.scroller.clone();
        let column = self.rows.column.clone();
        glib::idle_add_local_once(move || {
            let Some(bounds) = card.compute_bounds(&column) else { return };
            let [left, top] = [bounds.x(), bounds.y()].map(f64::from);
            let margins = 24.0;
            scroller.hadjustment().clamp_page(left, left + f64::from(bounds.width()) + margins);
            scroller.vadjustment().clamp_page(top, top + f64::from(bounds.height()) + margins);
        });
    }
}

fn step_scale(events: Sender<Event>) -> gtk::Scale {
    let scale = gtk::Scale::with_range(Horizontal, 0.0, 1.0, 1.0);
    scale.set_hexpand(true);
    scale.set_accessible_name(&tr!("Steps of the Search"));
    scale.connect_change_value(move |_, _, value| {
        events.emit(Event::Seek(value.round() as usize));
        glib::Propagation::Proceed
    });
    scale
}
