use std::ops::RangeInclusive;

use crate::abi::*;
use crate::{Budget, Level, Plugin, Result};

/// A plugin with options, which the window draws and `ID:LEVEL,NAME=VALUE` sets. Export it with
/// `export_plugin!(Type, options)`.
pub trait Options: Plugin {
    /// The options, at most 32. [`Default`] must give each its initial value.
    const OPTIONS: &[Setting];

    /// Called before any position, for each option that the user has set, with a value that it
    /// allows: 0 or 1 for a switch, and the index for a choice.
    fn set_option(&mut self, id: &str, value: f64) -> Result<()>;
}

/// One of a plugin's options. Its id is spelled like [`Plugin::ID`]; its name and its one-line
/// description are for people.
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Setting(InarowOption);

impl Setting {
    /// A switch, until one of the other methods makes it something else. It is off at first.
    pub const fn new(id: &'static str, name: &'static str, description: &'static str) -> Setting {
        Setting(InarowOption {
            id: InarowBytes::text(id),
            name: InarowBytes::text(name),
            description: InarowBytes::text(description),
            kind: INAROW_OPTION_SWITCH,
            initial: 0.0,
            least: 0.0,
            most: 1.0,
            choices: std::ptr::null(),
            choice_count: 0,
        })
    }

    /// A switch that is on at first.
    pub const fn on(self) -> Setting {
        Setting(InarowOption { initial: 1.0, ..self.0 })
    }

    /// A whole number.
    pub const fn integer(self, initial: i32, range: RangeInclusive<i32>) -> Setting {
        let real = self.real(initial as f64, *range.start() as f64..=*range.end() as f64);
        Setting(InarowOption { kind: INAROW_OPTION_INTEGER, ..real.0 })
    }

    /// Any number.
    pub const fn real(self, initial: f64, range: RangeInclusive<f64>) -> Setting {
        let least = *range.start();
        let most = *range.end();
        Setting(InarowOption { kind: INAROW_OPTION_REAL, initial, least, most, ..self.0 })
    }

    /// One of some `choices`, which are named as levels are. The first is the initial one.
    pub const fn choice(self, choices: &'static [Level]) -> Setting {
        let choice_count = choices.len();
        let choices = choices.as_ptr().cast();
        Setting(InarowOption { kind: INAROW_OPTION_CHOICE, choices, choice_count, ..self.0 })
    }

    /// What [`Options::set_option`] is given for this option.
    #[allow(unsafe_code, reason = "the id is stored in the form that crosses the ABI")]
    pub fn id(&self) -> &'static str {
        // SAFETY: `new` made it from a `&'static str`.
        unsafe { std::str::from_utf8_unchecked(self.0.id.as_slice()) }
    }
}

/// The two options that most searches want. Where one is set, it overrides the request's budget.
#[derive(Clone, Copy, Debug, Default)]
pub struct Resources {
    memory: Option<u64>,
    threads: Option<u32>,
}

impl Resources {
    /// Sets [`Budget::memory`].
    pub const TABLE: Setting =
        Setting::new("table", "Table Size", "The most MiB for positions that it has searched")
            .integer(64, 1..=4096);
    /// Sets [`Budget::threads`].
    pub const THREADS: Setting =
        Setting::new("threads", "Threads", "How many processor cores search at once")
            .integer(1, 1..=64);

    /// Takes the value of either option.
    ///
    /// # Errors
    ///
    /// For any other option.
    pub fn set(&mut self, id: &str, value: f64) -> Result<()> {
        match id {
            "table" => self.memory = Some((value as u64) << 20),
            "threads" => self.threads = Some(value as u32),
            _ => return Err(format!("there is no option {id:?}").into()),
        }
        Ok(())
    }

    /// `budget`, with what was set in place of its own.
    pub fn applied_to(self, mut budget: Budget) -> Budget {
        budget.memory = self.memory.unwrap_or(budget.memory);
        budget.threads = self.threads.unwrap_or(budget.threads);
        budget
    }
}
