//! The Game Menu: what a club player needs, out of the way of someone who only reviews a game.

use ai_api::Symmetry;
use inarow_model::study::{Event, ExplorerEvent, Model};

use super::Input;
use crate::prelude::*;

/// The actions that do not always apply.
pub struct Tools {
    promote: gio::SimpleAction,
    rotate: gio::SimpleAction,
    show_search: gio::SimpleAction,
    others: Vec<gio::SimpleAction>,
}

impl Tools {
    pub fn install(page: &impl IsA<gtk::Widget>, input: &Sender<Input>) -> Tools {
        let group = gio::SimpleActionGroup::new();
        page.insert_action_group("study", Some(&group));
        let add = |name, message: fn() -> Input| {
            let input = input.clone();
            menus::add_action(&group, name, move || input.emit(message()))
        };
        add("mirror", || Input::Event(Event::Turn(Symmetry::MIRROR)));
        Tools {
            promote: add("promote", || Input::Event(Event::Promote)),
            rotate: add("rotate", || Input::Event(Event::Turn(Symmetry::QUARTER_TURN))),
            show_search: add("show-search", || Input::ShowSearch),
            others: vec![
                add("explorer", || Input::Event(Event::Explorer(ExplorerEvent::Switch))),
                add("lines", || Input::Event(Event::SwitchLines)),
                add("search", || Input::Event(Event::SwitchSearch)),
                add("merge", || Input::Merge),
            ],
        }
    }

    pub fn show(&self, model: &Model) {
        self.promote.set_enabled(!model.is_setting_up() && model.study.can_promote());
        self.rotate.set_enabled(model.can_turn(Symmetry::QUARTER_TURN));
        self.show_search
            .set_enabled(!model.is_setting_up() && model.study.board().outcome().is_none());
        for action in &self.others {
            action.set_enabled(!model.is_setting_up());
        }
    }
}

pub fn menu() -> gio::Menu {
    let tools = gio::Menu::new();
    tools.append_item(&with_keys(&tr!("E_xplorer"), "study.explorer", "F4"));
    tools.append_item(&with_keys(&tr!("_Deep Analysis"), "study.lines", "F5"));
    tools.append(Some(&tr!("Sh_ow Search")), Some("study.show-search"));
    let tree = menus::named(&[
        (tr!("_Promote Variation"), "study.promote"),
        (tr!("Mer_ge a File…"), "study.merge"),
    ]);
    tree.prepend_item(&with_keys(&tr!("Searc_h"), "study.search", "<Control>f"));
    let view = menus::named(&[
        (tr!("_Rotate Board"), "study.rotate"),
        (tr!("_Mirror Board"), "study.mirror"),
    ]);
    let menu = gio::Menu::new();
    for section in [tools, tree, view, menus::sharing()] {
        menu.append_section(None, &section);
    }
    menu
}

fn with_keys(label: &str, action: &str, keys: &str) -> gio::MenuItem {
    let item = gio::MenuItem::new(Some(label), Some(action));
    item.set_attribute_value("accel", Some(&keys.to_variant()));
    item
}
