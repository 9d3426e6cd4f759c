//! The choice of a plugin and of one of its levels.

use gtk::prelude::*;
use inarow_core::game::EngineSpec;
use inarow_core::host::PluginInfo;
use relm4::prelude::*;
use tr::tr;

use super::index_of;
use crate::ui::accessible::Accessible;
use crate::ui::radio_group::{Choice, RadioGroup, Radios};

#[derive(Debug)]
pub struct Offer {
    pub title: String,
    /// Those that play the chosen game.
    pub plugins: Vec<PluginInfo>,
    pub chosen: EngineSpec,
}

#[derive(Debug)]
pub enum Input {
    Show(Offer),
    PluginChosen(usize),
    LevelChosen(usize),
}

pub struct Opponent {
    title: String,
    plugins: Vec<PluginInfo>,
    chosen: usize,
    /// Replaced only with the plugins, so that an open list is not disturbed.
    list: gtk::gio::ListStore,
    levels: Controller<RadioGroup>,
}

#[relm4::component(pub)]
impl SimpleComponent for Opponent {
    type Init = ();
    type Input = Input;
    type Output = EngineSpec;

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,

            gtk::Label {
                set_xalign: 0.0,
                add_css_class: "heading",
                #[watch]
                set_label: &model.title,
            },
            gtk::DropDown {
                set_factory: Some(&row_factory(false)),
                set_list_factory: Some(&row_factory(true)),
                #[watch]
                set_drop_down_name: &model.title,
                #[watch]
                #[block_signal(plugin_chosen)]
                set_model: Some(&model.list),
                #[watch]
                #[block_signal(plugin_chosen)]
                set_selected: model.chosen as u32,
                connect_selected_notify[sender] => move |list| {
                    sender.input_sender().emit(Input::PluginChosen(list.selected() as usize));
                } @plugin_chosen,
            },
            gtk::Label {
                set_xalign: 0.0,
                set_wrap: true,
                set_wrap_mode: gtk::pango::WrapMode::WordChar,
                set_max_width_chars: 1,
                set_css_classes: &["caption", "dim-label"],
                set_margin_bottom: 9,
                #[watch]
                set_label: model.plugin().map_or("", |plugin| &plugin.description),
            },
            append: model.levels.widget(),
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let levels = RadioGroup::builder().launch((tr!("Level"), gtk::Orientation::Vertical));
        let model = Opponent {
            title: tr!("Opponent"),
            plugins: Vec::new(),
            chosen: 0,
            list: list_of(&[]),
            levels: levels.forward(sender.input_sender(), Input::LevelChosen),
        };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let choice = match input {
            Input::Show(offer) => return self.show(offer),
            Input::PluginChosen(index) => {
                self.chosen = index;
                self.plugin().map(|plugin| EngineSpec::new(&plugin.id, None))
            }
            Input::LevelChosen(index) => self.plugin().and_then(|plugin| {
                Some(EngineSpec::new(&plugin.id, Some(&plugin.levels.get(index)?.id)))
            }),
        };
        choice.into_iter().for_each(|spec| sender.output_sender().emit(spec));
    }
}

impl Opponent {
    fn plugin(&self) -> Option<&PluginInfo> {
        self.plugins.get(self.chosen)
    }

    fn show(&mut self, Offer { title, plugins, chosen }: Offer) {
        if plugins != self.plugins {
            self.list = list_of(&plugins);
            self.plugins = plugins;
        }
        self.title = title;
        self.chosen = index_of(self.plugins.iter().map(|plugin| &plugin.id), &chosen.plugin);
        self.levels.emit(self.plugin().map_or_else(Radios::default, |plugin| {
            let levels = plugin.levels.iter();
            Radios {
                choices: levels
                    .map(|level| Choice {
                        label: level.name.clone(),
                        tooltip: level.description.clone(),
                    })
                    .collect(),
                selected: plugin.level_index(chosen.level.as_deref()).unwrap_or_default(),
            }
        }));
    }
}

fn list_of(plugins: &[PluginInfo]) -> gtk::gio::ListStore {
    plugins.iter().cloned().map(gtk::glib::BoxedAnyObject::new).collect()
}

/// Rows with a plugin's name, and in the open list its description too.
fn row_factory(described: bool) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let Some(object) = item.item().and_downcast::<gtk::glib::BoxedAnyObject>() else { return };
        let plugin = object.borrow::<PluginInfo>();
        let line = |text: &str, characters| {
            let label = gtk::Label::builder().label(text).xalign(0.0).max_width_chars(characters);
            label.ellipsize(gtk::pango::EllipsizeMode::End).build()
        };
        let row = gtk::Box::new(gtk::Orientation::Vertical, 2);
        row.set_valign(gtk::Align::Center);
        row.append(&line(&plugin.name, if described { 40 } else { 18 }));
        if described {
            let description = line(&plugin.description, 30);
            description.set_wrap(true);
            description.set_lines(3);
            description.set_css_classes(&["caption", "dim-label"]);
            row.append(&description);
        }
        item.set_child(Some(&row));
    });
    factory
}
