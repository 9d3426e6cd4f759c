//! The choice of a plugin and of one of its levels.

use std::ops::RangeInclusive;

use ai_api::Rules;
use inarow_arena::ladder;
use inarow_arena::strength::grade;
use inarow_game::EngineSpec;
use inarow_host::PluginInfo;

use super::levels::Levels;
use super::strength;
use crate::prelude::*;
use crate::widgets::radio_group::{Choice, Radios};

#[derive(Debug)]
pub struct Offer {
    pub title: String,
    pub rules: Rules,
    /// The plugins that play the chosen game.
    pub plugins: Vec<PluginInfo>,
    pub chosen: EngineSpec,
}

#[derive(Clone, PartialEq)]
struct Candidate {
    info: PluginInfo,
    /// The strength of each level that was measured.
    grades: Vec<Option<u8>>,
}

impl Candidate {
    fn at(rules: Rules, info: PluginInfo) -> Candidate {
        let specs = info.levels.iter().map(|level| EngineSpec::new(&info.id, Some(&level.id)));
        Candidate { grades: specs.map(|spec| grade(rules, &spec)).collect(), info }
    }

    fn range(&self) -> Option<RangeInclusive<u8>> {
        let grades = || self.grades.iter().flatten().copied();
        Some(grades().min()?..=grades().max()?)
    }
}

#[derive(Debug)]
pub enum Input {
    Show(Offer),
    PluginChosen(usize),
    LevelChosen(usize),
}

pub struct Opponent {
    title: String,
    /// The plugins from gentle to strong, and then those that were not measured.
    plugins: Vec<Candidate>,
    chosen: usize,
    level: usize,
    meter: gtk::DrawingArea,
    /// The drop-down's rows. They are replaced only with the plugins, so that an open list is not disturbed.
    list: gio::ListStore,
    levels: Controller<Levels>,
}

#[relm4::component(pub)]
impl SimpleComponent for Opponent {
    type Init = ();
    type Input = Input;
    type Output = EngineSpec;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            set_spacing: 6,

            gtk::Box {
                layout::line("heading") -> gtk::Label {
                    #[watch]
                    set_label: &model.title,
                },
                append: &model.meter,
            },
            gtk::DropDown {
                set_factory: Some(&row_factory(false)),
                set_list_factory: Some(&row_factory(true)),
                #[watch]
                set_tooltip_text: model.plugin().map(|plugin| plugin.description.as_str()),
                #[watch]
                #[block_signal(plugin_chosen)]
                set_model: Some(&model.list),
                #[watch]
                #[block_signal(plugin_chosen)]
                set_selected: model.chosen as u32,
                #[watch]
                set_drop_down_names: (&model.title, model.plugin().map_or("", |plugin| &plugin.name)),
                connect_selected_notify[sender] => move |list| {
                    sender.input_sender().emit(Input::PluginChosen(list.selected() as usize));
                } @plugin_chosen,
            },
            append: model.levels.widget(),
            layout::paragraph("caption dim-label about-opponent") -> gtk::Label {
                set_ellipsize: EllipsizeMode::End,
                set_lines: 4,
                set_yalign: 0.0,
                #[watch]
                set_label: model.description(),
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let model = Opponent {
            title: tr!("Opponent"),
            plugins: Vec::new(),
            chosen: 0,
            level: 0,
            meter: strength::meter(),
            list: list_of(&[]),
            levels: Levels::builder().launch(()).forward(sender.input_sender(), Input::LevelChosen),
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
        if let Some(spec) = choice {
            sender.output_sender().emit(spec);
        }
    }
}

impl Opponent {
    fn plugin(&self) -> Option<&PluginInfo> {
        self.plugins.get(self.chosen).map(|plugin| &plugin.info)
    }

    /// The level's description, or else the plugin's.
    fn description(&self) -> &str {
        let Some(plugin) = self.plugin() else { return "" };
        let level = plugin.levels.get(self.level).filter(|level| !level.description.is_empty());
        level.map_or(&plugin.description, |level| &level.description)
    }

    fn show(&mut self, Offer { title, rules, plugins, chosen }: Offer) {
        let mut plugins: Vec<_> =
            plugins.into_iter().map(|info| Candidate::at(rules, info)).collect();
        plugins.sort_by_key(|it| {
            (it.range().map_or(u8::MAX, |range| *range.end()), it.info.name.clone())
        });
        if plugins != self.plugins {
            self.list = list_of(&plugins);
            self.plugins = plugins;
        }
        self.title = title;
        self.chosen =
            self.plugins.iter().position(|it| chosen.plugin == *it.info.id).unwrap_or_default();
        self.level = self
            .plugin()
            .and_then(|it| it.level_index(chosen.level.as_deref()))
            .unwrap_or_default();
        let grade = self.plugins.get(self.chosen).and_then(|plugin| plugin.grades[self.level]);
        strength::show(&self.meter, grade.map(|grade| grade..=grade));
        let choices = self.plugin().map(|plugin| level_choices(rules, plugin)).unwrap_or_default();
        self.levels.emit(Radios { choices, selected: self.level });
    }
}

/// Each level by its name, and by its animal's if it is on the game's ladder.
fn level_choices(rules: Rules, plugin: &PluginInfo) -> Vec<Choice> {
    let choices = plugin.levels.iter().map(|level| {
        let label = match ladder::animal_of(rules, &EngineSpec::new(&plugin.id, Some(&level.id))) {
            Some(animal) => format!("{} · {}", level.name, animal.name()),
            None => level.name.clone(),
        };
        Choice { label, tooltip: level.description.clone() }
    });
    choices.collect()
}

fn list_of(plugins: &[Candidate]) -> gio::ListStore {
    plugins.iter().cloned().map(glib::BoxedAnyObject::new).collect()
}

/// Rows with a plugin's name, and in the open list its strength and its description too.
fn row_factory(described: bool) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_bind(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let Some(object) = item.item().and_downcast::<glib::BoxedAnyObject>() else { return };
        let plugin = object.borrow::<Candidate>();
        let line = |text: &str, characters| {
            let label = gtk::Label::builder().label(text).xalign(0.0).max_width_chars(characters);
            label.ellipsize(EllipsizeMode::End).build()
        };
        let row = gtk::Box::new(Vertical, 2);
        row.set_valign(Align::Center);
        let name = line(&plugin.info.name, if described { 24 } else { 16 });
        let title = gtk::Box::default();
        name.set_hexpand(true);
        title.append(&name);
        row.append(&title);
        if described {
            let meter = strength::meter();
            strength::show(&meter, plugin.range());
            title.append(&meter);
            let description = line(&plugin.info.description, 34);
            description.set_wrap(true);
            description.set_lines(3);
            description.set_css_classes(&["caption", "dim-label"]);
            row.append(&description);
        }
        item.set_child(Some(&row));
    });
    factory
}
