//! An X server whose pixels can be read, and programs run on it.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::shared::{self, Result};

const WIDTH: u64 = 1280;
const HEIGHT: u64 = 900;
/// The row that is watched. It crosses every window here, and the first picture in Games.
const ROW: u64 = 190;

pub type Area = (std::ops::Range<u64>, std::ops::Range<u64>);

/// Ends the program when it is dropped.
pub struct Running(Child);

impl Running {
    pub fn start(command: &mut Command) -> Result<Running> {
        Ok(Running(command.stderr(Stdio::null()).spawn()?))
    }

    pub fn peak_megabytes(&self) -> Result<u64> {
        Ok(shared::peak_megabytes(self.0.id()).ok_or("the program has ended")?)
    }

    /// The processor time that it has used.
    pub fn ticks(&self) -> Result<u64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id()))?;
        let user_and_system = stat.split(' ').skip(13).take(2).map(str::parse::<u64>);
        Ok(user_and_system.sum::<std::result::Result<_, _>>()?)
    }

    /// Also returns the first line that a server prints, which is where it listens.
    fn serve(command: &mut Command) -> Result<(Running, String)> {
        let mut server = Running::start(command.stdout(Stdio::piped()))?;
        let mut address = String::new();
        BufReader::new(server.0.stdout.as_mut().ok_or("no output")?).read_line(&mut address)?;
        Ok((server, address.trim().to_owned()))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = rustix::process::kill_process(
            rustix::process::Pid::from_child(&self.0),
            rustix::process::Signal::TERM,
        );
        let _ = self.0.wait();
    }
}

pub struct Screen {
    display: String,
    bus: String,
    pixels: File,
    _servers: [Running; 2],
    _folder: TempDir,
}

impl Screen {
    pub fn start() -> Result<Screen> {
        let folder = tempfile::tempdir()?;
        let options =
            format!("-displayfd 1 -screen 0 {WIDTH}x{HEIGHT}x24 -nolisten tcp -noreset -fbdir");
        let (x, number) =
            Running::serve(Command::new("Xvfb").args(options.split(' ')).arg(folder.path()))?;
        let mut daemon = Command::new("dbus-daemon");
        daemon.args(["--session", "--print-address"]).env("XDG_RUNTIME_DIR", folder.path());
        let (daemon, bus) = Running::serve(&mut daemon)?;
        let pixels = File::open(folder.path().join("Xvfb_screen0"))?;
        Ok(Screen {
            display: format!(":{number}"),
            bus,
            pixels,
            _servers: [daemon, x],
            _folder: folder,
        })
    }

    pub fn command(&self, program: impl AsRef<OsStr>, home: &Path) -> Command {
        let mut command = Command::new(program);
        command.env_clear().env("HOME", home).envs([
            ("PATH", "/usr/bin:/bin:/usr/games"),
            ("DISPLAY", &self.display),
            ("DBUS_SESSION_BUS_ADDRESS", &self.bus),
            ("GTK_USE_PORTAL", "0"),
            ("ADW_DISABLE_PORTAL", "1"),
        ]);
        command
    }

    /// The watched row. A pixel is blue, green, red and an unused byte.
    pub fn row(&self) -> Result<Vec<[u8; 4]>> {
        self.area(&(0..WIDTH, ROW..ROW + 1))
    }

    pub fn area(&self, (across, down): &Area) -> Result<Vec<[u8; 4]>> {
        // The pixels are the end of the file, after a header.
        let end = self.pixels.metadata()?.len();
        let width = across.clone().count();
        let mut pixels = vec![[0; 4]; width * down.clone().count()];
        for (y, row) in down.clone().zip(pixels.chunks_mut(width)) {
            self.pixels.read_exact_at(
                row.as_flattened_mut(),
                end - ((HEIGHT - y) * WIDTH - across.start) * 4,
            )?;
        }
        Ok(pixels)
    }

    pub fn wait_for(&self, test: impl Fn(&[[u8; 4]]) -> bool) -> Result {
        self.wait_in(&(0..WIDTH, ROW..ROW + 1), test)
    }

    pub fn wait_in(&self, area: &Area, test: impl Fn(&[[u8; 4]]) -> bool) -> Result {
        let start = Instant::now();
        while start.elapsed() < Duration::from_secs(20) {
            if test(&self.area(area)?) {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Err("the screen never showed what was awaited".into())
    }
}

pub fn is_lit(row: &[[u8; 4]]) -> bool {
    row.iter().any(|pixel| pixel[..3] != [0; 3])
}

pub fn shows_a_rack(row: &[[u8; 4]]) -> bool {
    row[..120].iter().any(|&[blue, _, red, _]| blue.saturating_sub(red) > 90)
}
