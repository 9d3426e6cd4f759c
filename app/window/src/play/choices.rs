//! The buttons for a choice in an opening.

use inarow_game::Choice;

use crate::prelude::*;

#[derive(Debug, Default, PartialEq)]
pub struct Choices {
    /// Each choice with its label.
    pub open: Vec<(Choice, String)>,
    pub is_narrow: bool,
}

pub struct ChoiceButtons {
    shown: Choices,
    grid: gtk::Grid,
}

impl Choices {
    pub fn of(choices: Vec<Choice>, appearance: Appearance, is_narrow: bool) -> Choices {
        let labelled = |choice| (choice, wording::choice_label(choice, appearance));
        Choices { open: choices.into_iter().map(labelled).collect(), is_narrow }
    }

    fn columns(&self) -> usize {
        match self.open.first() {
            _ if !self.is_narrow => self.open.len(),
            Some((Choice::Declare(_), _)) => self.open.len().div_ceil(2),
            _ => 2,
        }
    }
}

impl SimpleComponent for ChoiceButtons {
    type Init = ();
    type Input = Choices;
    type Output = Choice;
    type Root = gtk::Grid;
    type Widgets = ();

    fn init_root() -> gtk::Grid {
        let grid = gtk::Grid::builder().row_spacing(6).column_spacing(6).column_homogeneous(true);
        grid.halign(Align::Center).css_classes(["buttons", "choices"]).visible(false).build()
    }

    fn init((): (), grid: gtk::Grid, _: ComponentSender<Self>) -> ComponentParts<Self> {
        ComponentParts { model: ChoiceButtons { shown: Choices::default(), grid }, widgets: () }
    }

    fn update(&mut self, choices: Choices, sender: ComponentSender<Self>) {
        if choices == self.shown {
            return;
        }
        self.grid.remove_all();
        let columns = choices.columns();
        for (index, (choice, label)) in choices.open.iter().cloned().enumerate() {
            let button = gtk::Button::builder().focus_on_click(false).build();
            button.set_shrinking_label(&label);
            if let Choice::Declare(count) = choice {
                button.add_css_class("number");
                button.set_accessible_name(&tr!("{n} fifth move" | "{n} fifth moves" % count));
            }
            let page = sender.output_sender().clone();
            button.connect_clicked(move |_| page.emit(choice));
            let column = index % columns;
            let is_last = index + 1 == choices.open.len();
            let span = if is_last { columns - column } else { 1 };
            self.grid.attach(&button, column as i32, (index / columns) as i32, span as i32, 1);
        }
        self.grid.set_visible(!choices.open.is_empty());
        self.shown = choices;
    }
}
