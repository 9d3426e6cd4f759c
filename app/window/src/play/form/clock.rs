//! The choice of a clock: none, a usual one, or any other.

use inarow_game::Clock;
use inarow_model::Options;

use crate::prelude::*;

/// Seconds for the game, and more for each move.
const USUAL: [(u32, u32); 7] =
    [(15, 0), (60, 0), (60, 2), (180, 2), (300, 3), (600, 5), (1800, 10)];
const FIRST_CUSTOM: Clock = Clock::of_seconds(900, 0);
const MOST_MINUTES: f64 = 600.0;
const MOST_INCREMENT: f64 = 600.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Choice {
    Usual(Option<Clock>),
    Custom,
}

#[derive(Debug)]
pub enum Input {
    Show(Option<Clock>),
    Chosen(Choice),
    Edited,
}

pub struct ClockChooser {
    clock: Option<Clock>,
    /// Whether the fields are shown. They stay while the user steps through a usual clock.
    is_custom: bool,
    picker: Picker<Choice>,
    /// The minutes, the seconds and the increment.
    fields: [(adw::ActionRow, gtk::SpinButton, glib::SignalHandlerId); 3],
}

impl SimpleComponent for ClockChooser {
    type Init = ();
    type Input = Input;
    type Output = Option<Clock>;
    type Root = gtk::ListBox;
    type Widgets = ();

    fn init_root() -> gtk::ListBox {
        layout::boxed_list()
    }

    fn init((): (), list: gtk::ListBox, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let picker = Picker::new(tr!("Clock"), sender.input_sender(), Input::Chosen);
        list.append(&picker.row);
        let fields = [
            (tr!("Minutes"), MOST_MINUTES),
            (tr!("Seconds"), 59.0),
            (tr!("Seconds Added a Move"), MOST_INCREMENT),
        ];
        let fields = fields.map(|(title, most)| {
            let field = gtk::SpinButton::with_range(0.0, most, 1.0);
            field.set_valign(Align::Center);
            field.set_accessible_name(&title);
            let input = sender.input_sender().clone();
            let handler = field.connect_value_changed(move |_| input.emit(Input::Edited));
            let row =
                adw::ActionRow::builder().title(title).focusable(false).visible(false).build();
            row.add_suffix(&field);
            list.append(&row);
            (row, field, handler)
        });
        ComponentParts {
            model: ClockChooser { clock: None, is_custom: false, picker, fields },
            widgets: (),
        }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        match input {
            Input::Show(clock) if clock == self.clock => {}
            Input::Show(clock) => {
                self.is_custom = clock.is_some_and(|clock| !usual().contains(&clock));
                self.clock = clock;
            }
            Input::Chosen(choice) => {
                self.is_custom = choice == Choice::Custom;
                self.clock = match choice {
                    Choice::Usual(clock) => clock,
                    Choice::Custom => self.clock.or(Some(FIRST_CUSTOM)),
                };
                sender.output_sender().emit(self.clock);
            }
            Input::Edited => {
                let [minutes, seconds, increment] =
                    self.fields.each_ref().map(|(_, field, _)| field.value() as u32);
                self.clock = Some(Clock::of_seconds((60 * minutes + seconds).max(1), increment));
                sender.output_sender().emit(self.clock);
            }
        }
        self.show();
    }
}

impl ClockChooser {
    fn show(&self) {
        let mut named = vec![(Choice::Usual(None), tr!("None"))];
        named.extend(usual().map(|clock| (Choice::Usual(Some(clock)), name(clock))));
        named.push((Choice::Custom, tr!("Other")));
        let chosen = if self.is_custom { Choice::Custom } else { Choice::Usual(self.clock) };
        self.picker.show(Options { named, chosen: Some(chosen) });

        let clock = self.clock.unwrap_or(FIRST_CUSTOM);
        let base = clock.base().as_secs();
        for ((row, field, handler), value) in
            self.fields.iter().zip([base / 60, base % 60, clock.increment().as_secs()])
        {
            row.set_visible(self.is_custom);
            // Setting the same value would undo what is being typed.
            if field.value() as u64 != value {
                field.block_signal(handler);
                field.set_value(value as f64);
                field.unblock_signal(handler);
            }
        }
    }
}

fn usual() -> [Clock; 7] {
    USUAL.map(|(base, increment)| Clock::of_seconds(base, increment))
}

fn name(clock: Clock) -> String {
    let base = match clock.base().as_secs() {
        seconds if seconds % 60 == 0 => tr!("{minutes} min", minutes = seconds / 60),
        seconds => tr!("{seconds} s", seconds),
    };
    match clock.increment().as_secs() {
        0 => base,
        seconds => format!("{base} + {}", tr!("{seconds} s", seconds)),
    }
}
