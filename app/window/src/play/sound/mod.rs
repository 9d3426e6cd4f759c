//! Sound. With no sound server, or no library for one, the game is silent.

mod pulse;
mod synth;

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use inarow_model::play::session::Cue;

/// The stream is closed after this much silence, so that an idle window costs nothing.
const LINGER: Duration = Duration::from_secs(3);
/// Enough for a move, the reply and the result. More would fall behind the game.
const WAITING_CUES: usize = 3;

/// Plays cues one after another, on a thread of its own.
pub struct Speaker(SyncSender<Cue>);

impl Speaker {
    pub fn spawn() -> Speaker {
        let (sender, cues) = mpsc::sync_channel(WAITING_CUES);
        thread::spawn(move || play_all(&cues));
        Speaker(sender)
    }

    pub fn play(&self, cue: Cue) {
        let _ = self.0.try_send(cue);
    }
}

fn play_all(cues: &Receiver<Cue>) {
    while let Ok(first) = cues.recv() {
        let Some(mut stream) = pulse::Stream::open(synth::SAMPLES_PER_SECOND) else { continue };
        let following = std::iter::from_fn(|| cues.recv_timeout(LINGER).ok());
        for cue in std::iter::once(first).chain(following) {
            stream.write(&synth::samples(cue));
        }
    }
}
