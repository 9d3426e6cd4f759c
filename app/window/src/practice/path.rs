//! A list of steps that are taken in order, though any can be chosen: lessons, or opponents.

use inarow_arena::ladder::Animal;

use crate::prelude::*;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub heading: String,
    /// How many steps are done, in words.
    pub tally: String,
    pub steps: Vec<Step>,
    /// The place of the step to take now.
    pub next: Option<usize>,
    /// What the next step's button says, and what a step that is done is called.
    pub verb: String,
    pub done: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    /// The step's picture. Without one it has its number.
    pub animal: Option<Animal>,
    pub title: String,
    pub description: String,
    pub is_done: bool,
}

pub struct Path {
    route: Route,
    heading: gtk::Label,
    tally: gtk::Label,
    bar: gtk::ProgressBar,
    list: gtk::ListBox,
}

impl SimpleComponent for Path {
    type Init = ();
    type Input = Route;
    /// The place of the step that was chosen.
    type Output = usize;
    type Root = adw::Bin;
    type Widgets = ();

    fn init_root() -> adw::Bin {
        adw::Bin::new()
    }

    fn init((): (), root: adw::Bin, _: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Path {
            route: Route::default(),
            heading: layout::paragraph("title-2"),
            tally: layout::paragraph("dim-label"),
            bar: gtk::ProgressBar::builder().accessible_role(AccessibleRole::Presentation).build(),
            list: layout::boxed_list(),
        };
        let (page, column) = layout::scrolling_column();
        let top = gtk::Box::new(Vertical, 3);
        top.append(&model.heading);
        top.append(&model.tally);
        column.append(&top);
        column.append(&model.bar);
        column.append(&model.list);
        root.set_child(Some(&page));
        model.list.connect_map(|list| {
            let list = list.clone();
            glib::idle_add_local_once(move || focus_next(&list));
        });
        ComponentParts { model, widgets: () }
    }

    fn update(&mut self, route: Route, sender: ComponentSender<Self>) {
        if route != self.route {
            self.heading.set_label(&route.heading);
            self.tally.set_label(&route.tally);
            let done = route.steps.iter().filter(|step| step.is_done).count();
            self.bar.set_fraction(done as f64 / route.steps.len().max(1) as f64);
            self.bar.set_visible(!route.steps.is_empty());
            self.list.set_visible(!route.steps.is_empty());
            layout::empty(&self.list);
            for place in 0..route.steps.len() {
                self.list.append(&row(&route, place, sender.output_sender().clone()));
            }
            self.route = route;
            // The row that had the focus has gone.
            if self
                .list
                .root()
                .is_some_and(|window| !window.focus().is_some_and(|it| it.is_mapped()))
            {
                focus_next(&self.list);
            }
        }
    }
}

/// Focuses the step to take now, so that Enter takes it.
fn focus_next(list: &gtk::ListBox) {
    let mut rows = (0..).map_while(|place| list.row_at_index(place));
    if let Some(row) = rows.find(|row| row.has_css_class("next")).or(list.row_at_index(0))
        && list.is_mapped()
    {
        row.grab_focus();
    }
}

fn row(route: &Route, place: usize, page: Sender<usize>) -> adw::ActionRow {
    let step = &route.steps[place];
    let is_next = route.next == Some(place);
    let row =
        adw::ActionRow::builder().activatable(true).css_classes(["step", "activatable"]).build();
    row.set_title(&glib::markup_escape_text(&step.title));
    row.set_subtitle(&glib::markup_escape_text(&step.description));
    row.set_class_active("next", is_next);
    row.set_class_active("done", step.is_done);
    row.set_class_active("ahead", !step.is_done && route.next.is_some_and(|next| place > next));
    if step.animal.is_some() {
        let picture = portrait::new(56);
        picture.set_animal(step.animal);
        picture.add_css_class("emblem");
        row.add_prefix(&picture);
    } else {
        let number = gtk::Label::builder().label((place + 1).to_string()).valign(Align::Center);
        row.add_prefix(&number.css_classes(["emblem", "number", "heading"]).build());
    }
    if is_next {
        row.add_suffix(
            &gtk::Label::builder()
                .label(&route.verb)
                .valign(Align::Center)
                .css_classes(["verb", "heading"])
                .build(),
        );
    } else if step.is_done {
        let tick = gtk::Image::builder()
            .icon_name("object-select-symbolic")
            .css_classes(["success"])
            .build();
        tick.set_icon_label(&route.done);
        row.add_suffix(&tick);
    }
    row.set_accessible_name(&step.title);
    let state = if step.is_done {
        &route.done
    } else if is_next {
        &route.verb
    } else {
        ""
    };
    row.set_accessible_description(format!("{state} {}", step.description).trim());
    row.connect_activated(move |_| page.emit(place));
    row
}
