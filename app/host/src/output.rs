//! A child's standard output and error: counted, and kept in the plugin's log.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use inarow_base::plain_text;

const KEPT_BYTES: u64 = 1 << 20;
/// How long the last output is waited for. A process that left the child's group can hold the pipe
/// open for ever.
const LAST_WORDS_WAIT: Duration = Duration::from_millis(500);

pub struct Output {
    written: Arc<AtomicU64>,
    closed: Receiver<()>,
}

impl Output {
    /// Copies `pipe` to the log at `path`, which is made only if something is written. With
    /// `echoes`, it goes to standard error too.
    pub fn drain(mut pipe: PipeReader, path: PathBuf, echoes: bool) -> io::Result<Output> {
        let written = Arc::new(AtomicU64::new(0));
        let (alive, closed) = mpsc::channel();
        let counter = Arc::clone(&written);
        thread::Builder::new().name("plugin output".into()).spawn(move || {
            let mut log = None;
            let mut buffer = vec![0; 64 << 10];
            while let Ok(count @ 1..) = pipe.read(&mut buffer) {
                counter.fetch_add(count as u64, Ordering::Relaxed);
                if echoes {
                    let text = plain_text::lines(&String::from_utf8_lossy(&buffer[..count]));
                    let _ = io::stderr().write_all(text.as_bytes());
                }
                // A log that cannot be written must not stop the game, or block the plugin.
                if let Ok(file) = log.get_or_insert_with(|| open(&path)) {
                    let _ = file.write_all(&buffer[..count]);
                    let _ = trim(file, 2 * KEPT_BYTES);
                }
            }
            if let Some(Ok(file)) = &mut log {
                let _ = trim(file, KEPT_BYTES);
            }
            drop(alive);
        })?;
        Ok(Output { written, closed })
    }

    pub fn written(&self) -> u64 {
        self.written.load(Ordering::Relaxed)
    }

    /// Waits for the log to be complete, once the child has ended.
    pub fn finish(&self) {
        let _ = self.closed.recv_timeout(LAST_WORDS_WAIT);
    }
}

fn open(path: &Path) -> io::Result<File> {
    inarow_base::create_private_folder(path.parent().unwrap_or(path))?;
    File::options().read(true).append(true).create(true).open(path)
}

/// Cuts a log that is longer than `tolerated` down to its end.
fn trim(file: &mut File, tolerated: u64) -> io::Result<()> {
    if file.metadata()?.len() <= tolerated {
        return Ok(());
    }
    let kept = tail(file, KEPT_BYTES)?;
    file.set_len(0)?;
    file.write_all(&kept)
}

fn tail(file: &File, bytes: u64) -> io::Result<Vec<u8>> {
    let length = file.metadata()?.len();
    let mut tail = vec![0; length.min(bytes) as usize];
    file.read_exact_at(&mut tail, length.saturating_sub(bytes))?;
    Ok(tail)
}

/// The last `bytes` of a log, without control characters. It is empty if there is no log.
pub fn log_tail(log: &Path, bytes: u64) -> String {
    let tail = File::open(log).and_then(|file| tail(&file, bytes)).unwrap_or_default();
    plain_text::lines(String::from_utf8_lossy(&tail).trim_end())
}
