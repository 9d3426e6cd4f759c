//! Reads what a library says of itself. All that its descriptor points to is valid for good.

use ai_api::abi::*;
use inarow_base::translation;

use crate::info::MAX_LEVELS;
use crate::text::plain_line;
use crate::{Fault, LevelInfo, OptionInfo, OptionKind, PluginInfo};

pub fn required<F>(function: Option<F>, name: &str) -> Result<F, Fault> {
    function.ok_or_else(|| Fault::BadDescriptor(format!("{name} is null")))
}

pub fn plugin(entry: &InarowEntry) -> Result<PluginInfo, Fault> {
    // SAFETY: the descriptor is null, or valid with all that it points to.
    unsafe {
        let descriptor = required(entry.descriptor.as_ref(), "descriptor")?;
        let LevelInfo { id, name, description } =
            texts(descriptor.id, descriptor.name, descriptor.description);
        let version = plain_line(descriptor.version.as_slice());
        let levels = levels(descriptor.levels, descriptor.level_count);
        Ok(PluginInfo { id, name, version, description, levels, ..PluginInfo::default() })
    }
}

pub fn options(extension: &InarowOptions) -> Result<Vec<OptionInfo>, Fault> {
    required(extension.set, "set")?;
    // One option past the limit is enough for the plugin to be refused.
    let count = extension.option_count.min(MAX_LEVELS + 1);
    let mut options = Vec::new();
    // SAFETY: the list is valid, with all that it points to.
    unsafe {
        for it in borrowed_slice(extension.options, count) {
            let kind = match it.kind {
                INAROW_OPTION_SWITCH => OptionKind::Switch,
                INAROW_OPTION_INTEGER => OptionKind::Integer(it.least, it.most),
                INAROW_OPTION_REAL => OptionKind::Real(it.least, it.most),
                INAROW_OPTION_CHOICE => OptionKind::Choice(levels(it.choices, it.choice_count)),
                kind => return Err(Fault::BadDescriptor(format!("an option is of kind {kind}"))),
            };
            let LevelInfo { id, name, description } = texts(it.id, it.name, it.description);
            options.push(OptionInfo { id, name, description, kind, initial: it.initial });
        }
    }
    Ok(options)
}

/// Reads a list of levels. A count past the limit is not followed, and gives none.
///
/// # Safety
///
/// `first` points to `count` valid levels.
unsafe fn levels(first: *const InarowLevel, count: usize) -> Vec<LevelInfo> {
    // SAFETY: the caller's promise.
    unsafe {
        let levels = borrowed_slice(first, if count <= MAX_LEVELS { count } else { 0 });
        levels.iter().map(|it| texts(it.id, it.name, it.description)).collect()
    }
}

/// # Safety
///
/// The three texts are valid.
unsafe fn texts(id: InarowBytes, name: InarowBytes, description: InarowBytes) -> LevelInfo {
    // SAFETY: the caller's promise.
    let text = |bytes: InarowBytes| plain_line(unsafe { bytes.as_slice() });
    let translated = |bytes| translation::for_plugin(&text(bytes), None);
    LevelInfo { id: text(id), name: translated(name), description: translated(description) }
}
