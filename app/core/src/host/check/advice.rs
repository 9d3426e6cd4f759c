use crate::host::Fault;

/// What a plugin's author should change.
pub fn for_fault(fault: &Fault) -> &'static str {
    match fault {
        Fault::WrongAbi { .. } => {
            "Build against this program's inarow.h or ai-api, and set abi to INAROW_ABI."
        }
        Fault::NoEntry => {
            "Define `const InarowEntry inarow_entry` without `static`, or call export_plugin!."
        }
        Fault::BadDescriptor(_) => {
            "Correct that field. The comments in inarow.h say what each must hold."
        }
        Fault::CannotStart(_) | Fault::CannotLoad(_) | Fault::OtherFile | Fault::Hidden(_) => {
            "Build it for this machine with `cc -shared -fPIC`, or as a cdylib, with all its symbols defined."
        }
        Fault::Crashed(_) => {
            "Look for a bad pointer or an index past the board. Boards go up to 26 a side."
        }
        Fault::Exited(_) => "Return INAROW_FAILED, or an error, instead of ending the process.",
        Fault::Panicked(_) => {
            "The log has the place of the panic. RUST_BACKTRACE=1 adds the stack."
        }
        Fault::Failed(_) => "Handle this case, or refuse these rules in supports.",
        Fault::Hung(_) => "Ask should_stop in every long loop, and return when it says so.",
        Fault::Flooded => "Print less: a line for each move, not for each node.",
        Fault::IllegalMove(_) => {
            "Name a free cell, from 0 at the bottom left; with gravity, the lowest free one of its column."
        }
        Fault::TakesNoSetUps { .. } => "Offer INAROW_EXT_SET_UPS every time, or never.",
        Fault::Garbled(_) => {
            "Do not close or write to file descriptors that the plugin did not open."
        }
    }
}
