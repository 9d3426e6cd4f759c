//! Widgets that several pages are made with.

use adw::prelude::*;

use super::accessible::Accessible;

/// The smallest size that every window must fit.
pub const SMALLEST_SIZE: (i32, i32) = (360, 294);

/// A window over the main one. Escape hides it, and it is kept for the next time.
pub fn window(title: &str, (width, height): (i32, i32)) -> adw::Window {
    let window = adw::Window::builder().title(title).hide_on_close(true).build();
    window.set_default_size(width, height);
    window.set_size_request(SMALLEST_SIZE.0, SMALLEST_SIZE.1);
    let keys = gtk::ShortcutController::new();
    let trigger = gtk::ShortcutTrigger::parse_string("Escape|<Control>w");
    keys.add_shortcut(gtk::Shortcut::new(trigger, Some(gtk::NamedAction::new("window.close"))));
    window.add_controller(keys);
    window
}

/// Focuses a widget that is about to be shown.
pub fn focus_when_idle(widget: impl IsA<gtk::Widget>) {
    gtk::glib::idle_add_local_once(move || {
        widget.grab_focus();
    });
}

pub fn boxed_list() -> gtk::ListBox {
    let list = gtk::ListBox::builder().selection_mode(gtk::SelectionMode::None);
    list.css_classes(["boxed-list"]).build()
}

pub fn string_list<'a>(names: impl Iterator<Item = &'a String>) -> gtk::StringList {
    gtk::StringList::new(&names.map(String::as_str).collect::<Vec<_>>())
}

pub fn empty(list: &gtk::ListBox) {
    while let Some(row) = list.row_at_index(0) {
        list.remove(&row);
    }
}

pub trait ButtonHelpers: IsA<gtk::Button> {
    /// Labels a button that must not widen a narrow window, however long or large the text.
    fn set_shrinking_label(&self, text: &str) {
        self.set_label(text);
        if let Some(label) = self.child().and_downcast::<gtk::Label>() {
            label.set_ellipsize(gtk::pango::EllipsizeMode::End);
        }
    }

    /// Makes each click an output of the component.
    fn output_on_click<C: relm4::Component>(
        &self,
        sender: &relm4::ComponentSender<C>,
        output: fn() -> C::Output,
    ) {
        let parent = sender.output_sender().clone();
        self.connect_clicked(move |_| parent.emit(output()));
    }
}

impl<B: IsA<gtk::Button>> ButtonHelpers for B {}

pub trait LabelHelpers {
    fn set_label_or_hide(&self, text: &str);
}

impl LabelHelpers for gtk::Label {
    fn set_label_or_hide(&self, text: &str) {
        self.set_visible(!text.is_empty());
        self.set_label(text);
    }
}

/// What a drawing area draws with.
pub trait DrawFn: Fn(&gtk::DrawingArea, &gtk::cairo::Context, i32, i32) {}

impl<F: Fn(&gtk::DrawingArea, &gtk::cairo::Context, i32, i32)> DrawFn for F {}

pub fn heading(text: &str) -> gtk::Label {
    gtk::Label::builder().label(text).xalign(0.0).css_classes(["heading"]).build()
}

/// A label that wraps within the width that it is given, and asks for little. To ask for none, it
/// would have to be measured at a letter a line, which is slow. `classes` are CSS classes, between spaces.
pub fn paragraph(classes: &str) -> gtk::Label {
    let label = gtk::Label::builder().xalign(0.0).yalign(0.0).width_chars(10).max_width_chars(10);
    label.css_classes(split(classes)).wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar).build()
}

/// A paragraph whose lines are centred.
pub fn centred(classes: &str) -> gtk::Label {
    let label = paragraph(classes);
    label.set_hexpand(true);
    label.set_xalign(0.5);
    label.set_yalign(0.5);
    label.set_justify(gtk::Justification::Center);
    label
}

/// A column of a readable width, and the page that scrolls it.
pub fn scrolling_column() -> (gtk::ScrolledWindow, gtk::Box) {
    let column = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(12)
        .css_classes(["padded"])
        .build();
    let clamp = adw::Clamp::builder().child(&column).maximum_size(640).build();
    // A viewport of our own, since the one that GTK 4.8 adds does not follow the focus.
    let viewport = gtk::Viewport::builder().child(&clamp).scroll_to_focus(true).build();
    let page =
        gtk::ScrolledWindow::builder().hscrollbar_policy(gtk::PolicyType::Never).vexpand(true);
    (page.child(&viewport).build(), column)
}

/// A label that is cut off at the width that it is given, and asks for none.
pub fn line(classes: &str) -> gtk::Label {
    let label = gtk::Label::builder().xalign(0.0).hexpand(true).max_width_chars(1);
    label.css_classes(split(classes)).ellipsize(gtk::pango::EllipsizeMode::End).build()
}

/// Like [`line`], but it wraps once before it is cut off.
pub fn two_lines(classes: &str) -> gtk::Label {
    let label = line(classes);
    label.set_wrap(true);
    label.set_wrap_mode(gtk::pango::WrapMode::WordChar);
    label.set_lines(2);
    label
}

fn split(classes: &str) -> Vec<&str> {
    classes.split_whitespace().collect()
}

/// A picture that a screen reader calls `name`.
pub fn picture(name: &str) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img).build();
    area.set_accessible_name(name);
    area
}

/// A grid of widgets that leave the focus to the buttons inside them. See [`add_to_flow`].
pub fn flow(classes: &str) -> gtk::FlowBox {
    let flow = gtk::FlowBox::builder().selection_mode(gtk::SelectionMode::None);
    flow.column_spacing(12).css_classes(split(classes)).build()
}

pub fn add_to_flow(flow: &gtk::FlowBox, child: &impl IsA<gtk::Widget>) {
    flow.append(&gtk::FlowBoxChild::builder().child(child).focusable(false).build());
}

/// A picture that only repeats the text beside it, so that a screen reader passes over it.
pub fn decoration(width: i32, height: i32) -> gtk::DrawingArea {
    let area = gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Presentation);
    area.content_width(width).content_height(height).valign(gtk::Align::Center).build()
}

/// Puts a side panel beside the content, or folds it away.
pub fn fold(flap: &adw::Flap, is_folded: bool) {
    let policy = if is_folded { adw::FlapFoldPolicy::Always } else { adw::FlapFoldPolicy::Never };
    once_sized(flap, move |flap| flap.set_fold_policy(policy));
}

/// Puts a change off while the flap shows with a width of zero, which its animation would divide by.
pub fn once_sized(flap: &adw::Flap, change: impl Fn(&adw::Flap) + Copy + 'static) {
    if flap.is_mapped() && flap.width() == 0 {
        flap.add_tick_callback(move |flap, _| {
            once_sized(flap, change);
            gtk::glib::ControlFlow::Break
        });
    } else {
        change(flap);
    }
}

pub fn flap(position: gtk::PackType, is_folded: bool) -> adw::Flap {
    let flap = adw::Flap::builder().flap_position(position).fold_duration(0).vexpand(true).build();
    flap.set_separator(Some(&gtk::Separator::new(gtk::Orientation::Vertical)));
    flap.set_swipe_to_open(false);
    flap.set_reveal_flap(!is_folded);
    fold(&flap, is_folded);
    flap
}

/// Makes `toggle` show and hide what has folded away.
pub fn bind_flap(flap: &adw::Flap, toggle: &gtk::ToggleButton) {
    flap.bind_property("reveal-flap", toggle, "active").sync_create().bidirectional().build();
}

/// A row of a boxed list that leads somewhere.
pub fn link_row(title: &str, follow: impl Fn() + 'static) -> adw::ActionRow {
    let row = adw::ActionRow::builder().title(title).activatable(true).build();
    row.add_suffix(&gtk::Image::from_icon_name("go-next-symbolic"));
    row.connect_activated(move |_| follow());
    row
}

/// A switch for the end of a row.
pub fn switch(name: &str, is_on: bool, switched: impl Fn(bool) + 'static) -> gtk::Switch {
    let switch = gtk::Switch::builder().active(is_on).valign(gtk::Align::Center).build();
    switch.set_accessible_name(name);
    switch.connect_active_notify(move |switch| switched(switch.is_active()));
    switch
}

pub fn switch_row(title: &str, is_on: bool, switched: impl Fn(bool) + 'static) -> adw::ActionRow {
    let switch = switch(title, is_on, switched);
    let row = adw::ActionRow::builder().title(title).activatable_widget(&switch).build();
    row.add_suffix(&switch);
    row
}

/// The transition `kind`, but none on GTK 4.8, where each slide leaks a picture of the old page.
pub fn sliding(kind: gtk::StackTransitionType) -> gtk::StackTransitionType {
    if gtk::minor_version() > 8 { kind } else { gtk::StackTransitionType::None }
}
