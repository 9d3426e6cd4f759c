//! Reads the options that a library declares.

use ai_api::abi::*;

use super::{levels, required, text, translated};
use crate::info::MAX_LEVELS;
use crate::{Fault, OptionInfo, OptionKind};

pub fn describe(extension: &InarowOptions) -> Result<Vec<OptionInfo>, Fault> {
    required(extension.set, "set")?;
    // One past the limit is enough for it to be refused.
    let count = extension.option_count.min(MAX_LEVELS + 1);
    // SAFETY: the list, and all that it points to, is valid for good.
    unsafe {
        let describe = |option: &InarowOption| {
            let kind = match option.kind {
                INAROW_OPTION_SWITCH => OptionKind::Switch,
                INAROW_OPTION_INTEGER => OptionKind::Integer(option.least, option.most),
                INAROW_OPTION_REAL => OptionKind::Real(option.least, option.most),
                INAROW_OPTION_CHOICE => {
                    OptionKind::Choice(levels(option.choices, option.choice_count))
                }
                kind => return Err(Fault::BadDescriptor(format!("an option is of kind {kind}"))),
            };
            Ok(OptionInfo {
                id: text(option.id),
                name: translated(option.name),
                description: translated(option.description),
                kind,
                initial: option.initial,
            })
        };
        borrowed_slice(extension.options, count).iter().map(describe).collect()
    }
}
