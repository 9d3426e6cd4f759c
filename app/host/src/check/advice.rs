//! What a plugin's author should change.

use crate::{EngineError, Fault};

#[derive(Clone, Copy, Debug)]
pub struct Advice {
    pub text: &'static str,
    /// Takes the place of `text` for a Python engine.
    pub(super) for_script: &'static str,
}

impl From<&'static str> for Advice {
    fn from(text: &'static str) -> Advice {
        Advice { text, for_script: text }
    }
}

impl Advice {
    pub(super) fn for_error(error: &EngineError) -> Advice {
        match error {
            EngineError::Plugin(it) => {
                Advice { text: for_fault(&it.fault), for_script: for_script_fault(&it.fault) }
            }
            _ => "Give the same descriptor, and the same answers from supports, every time.".into(),
        }
    }
}

fn for_fault(fault: &Fault) -> &'static str {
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
        Fault::CannotStart(_) | Fault::CannotLoad(_) | Fault::OtherFile => {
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
        Fault::Hung(_) | Fault::Late(_) | Fault::ReserveSpent(_) => {
            "Ask should_stop in every long loop, and return when it says so."
        }
        Fault::Flooded => "Print less: a line for each move, not for each node.",
        Fault::IllegalMove(_) => {
            "Name a free cell, from 0 at the bottom left; with gravity, the lowest free one of its column."
        }
        Fault::NoPython => "Install Python 3.9 or later.",
        Fault::Raised(_) => "The log has the traceback. With --debug, pdb opens at the exception.",
        Fault::Denied(..) => {
            "Keep its modules and data in a folder of its own, and write only to the current folder."
        }
        Fault::NoSandbox => "Use a newer kernel.",
        Fault::FilledScratch => "Write less, and delete the files that are no longer needed.",
        Fault::OutOfMemory(_) => "Bound your tables and caches, or raise --memory-limit.",
        Fault::TooManyTasks => "Search on no more threads than the request allows.",
        Fault::TakesNoSetUps { .. } => "Offer INAROW_EXT_SET_UPS every time, or never.",
        Fault::Garbled(_) => {
            "Do not close or write to file descriptors that the plugin did not open."
        }
    }
}

fn for_script_fault(fault: &Fault) -> &'static str {
    match fault {
        Fault::BadDescriptor(_) => {
            "Define choose_move(request). `inarow new-plugin NAME --lang python` writes an example."
        }
        Fault::CannotStart(_) => "Make the virtual environment again, with `python3 -m venv`.",
        Fault::Crashed(_) => "A compiled module crashed. PYTHONFAULTHANDLER=1 logs where.",
        Fault::Exited(_) => "Return a move instead of ending the process.",
        Fault::IllegalMove(_) => "Return one of request.board.legal_moves().",
        _ => for_fault(fault),
    }
}
