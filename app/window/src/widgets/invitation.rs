//! A link for guests: its QR code, its text, and which of this computer's addresses it has.

use std::net::IpAddr;

use inarow_model::Options;
use inarow_net::{addresses, qr_code};

use crate::prelude::*;

/// The blank squares that a camera needs around a code.
const QUIET_ZONE: usize = 4;
const CODE_SIZE: i32 = 246;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Invited {
    pub heading: String,
    pub link: String,
    /// The address, while another can be chosen.
    pub address: Option<IpAddr>,
}

pub struct Invitation {
    invited: Invited,
    address: Picker<IpAddr, gtk::DropDown>,
}

/// The address that was chosen last if this computer still has it, and else the likeliest.
pub fn usual_address(chosen: Option<IpAddr>) -> IpAddr {
    let own = addresses().into_iter().map(|(address, _)| address).collect_vec();
    chosen.filter(|it| own.contains(it)).unwrap_or(own[0])
}

pub fn address_options(chosen: IpAddr) -> Options<IpAddr> {
    let named = addresses().into_iter().map(|(address, interface)| {
        let name = if address.is_loopback() {
            tr!("This Computer Only")
        } else {
            format!("{address} ({interface})")
        };
        (address, name)
    });
    Options { named: named.collect(), chosen: Some(chosen) }
}

#[relm4::component(pub)]
impl SimpleComponent for Invitation {
    type Init = ();
    type Input = Invited;
    type Output = IpAddr;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 12,

            #[name = "heading"]
            layout::centred("title-2") -> gtk::Label,
            layout::picture(&tr!("QR code of the link")) -> gtk::DrawingArea {
                set_size_request: (CODE_SIZE, CODE_SIZE),
                #[watch]
                set_draw_func: code_of(&model.invited.link),
            },
            #[name = "link"]
            layout::centred("monospace caption") -> gtk::Label {
                set_selectable: true,
                set_wrap_mode: WrapMode::Char,
                set_attributes: Some(&without_hyphens()),
                #[watch]
                set_label: &model.invited.link,
            },
            gtk::Button {
                set_shrinking_label: &tr!("Copy Link"),
                set_halign: Align::Center,
                add_css_class: "pill",
                // The button that led here has gone, and the focus with it.
                connect_map => |button| layout::focus_when_idle(button.clone()),
                connect_clicked[link] => move |button| button.clipboard().set_text(&link.label()),
            },
            #[local_ref]
            address -> gtk::DropDown {
                set_halign: Align::Center,
                #[watch]
                set_visible: model.invited.address.is_some(),
            },
            layout::centred("caption dim-label") -> gtk::Label {
                set_label: &tr!("On a local network the traffic is plain HTTP, which others there can read."),
            },
            layout::centred("caption dim-label") -> gtk::Label {
                set_label: &tr!("If nobody arrives, check that the phone is on this network, that the network lets devices reach each other, and that no firewall is in the way."),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Invitation {
            invited: Invited::default(),
            address: Picker::drop_down(tr!("Address"), sender.output_sender(), |it| it),
        };
        let address = &model.address.row;
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn post_view() {
        speech::head_card(heading, &self.invited.heading, &tr!("QR code of the link"));
    }

    fn update(&mut self, invited: Invited, _: ComponentSender<Self>) {
        if invited != self.invited
            && let Some(address) = invited.address
        {
            self.address.show(address_options(address));
        }
        self.invited = invited;
    }
}

/// A hyphen where a line breaks would be typed as a part of the link.
fn without_hyphens() -> pango::AttrList {
    let attributes = pango::AttrList::new();
    attributes.insert(pango::AttrInt::new_insert_hyphens(false));
    attributes
}

/// Draws dark on light in whole pixels, whatever the style, as a camera needs.
fn code_of(link: &str) -> impl DrawFn + use<> {
    let rows = qr_code(link);
    move |_: &gtk::DrawingArea, canvas: &cairo::Context, width: i32, height: i32| {
        let squares = (rows.len() + 2 * QUIET_ZONE) as i32;
        let step = (width.min(height) / squares).max(1);
        let margin = |room: i32| f64::from((room - step * squares) / 2);
        canvas.translate(margin(width), margin(height));
        canvas.scale(step.into(), step.into());
        canvas.set_source_rgb(1.0, 1.0, 1.0);
        canvas.rectangle(0.0, 0.0, squares.into(), squares.into());
        let _ = canvas.fill();
        canvas.set_source_rgb(0.0, 0.0, 0.0);
        for (y, row) in rows.iter().enumerate() {
            for x in row.iter().positions(|&is_dark| is_dark) {
                canvas.rectangle((x + QUIET_ZONE) as f64, (y + QUIET_ZONE) as f64, 1.0, 1.0);
            }
        }
        let _ = canvas.fill();
    }
}
