use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use signal_hook::consts::{SIGINT, SIGTERM};

use super::{Error, Result};

/// What a shell reports for a command that Ctrl+C ended.
const INTERRUPTED: u8 = 130;

/// Lets a long command wind down and print what it has, after Ctrl+C or `kill`.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn catch() -> io::Result<Interrupt> {
        let flag = Arc::default();
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
        }
        Ok(Interrupt(flag))
    }

    pub fn happened(&self) -> bool {
        self.0.load(Relaxed)
    }

    pub fn status(&self) -> Result {
        if self.happened() { Err(Error { message: None, status: INTERRUPTED }) } else { Ok(()) }
    }
}
