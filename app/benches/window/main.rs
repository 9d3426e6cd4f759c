//! `make bench-window [PEER=COMMAND]`: the window's figures in docs/performance.md, under Xvfb with
//! no renderer chosen. Run it on an idle machine.

mod frames;
mod screen;
#[path = "../shared/mod.rs"]
#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod shared;
mod study;

use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use screen::{Running, Screen};
use shared::{DATA, PROGRAM, Result};

const ROUNDS: usize = 21;
/// Long enough for the plugins to have been listed.
const SETTLING: Duration = Duration::from_millis(700);
const IDLING: Duration = Duration::from_secs(10);

fn main() -> Result {
    let argument = std::env::args().skip(1).find(|argument| argument != "--bench");
    if argument.as_deref() == Some(frames::ARGUMENT) {
        return frames::measure();
    }
    let screen = Screen::start()?;
    let homes = tempfile::tempdir()?;
    let [empty, full, old] = ["empty", "full", "old"].map(|name| homes.path().join(name));
    [&full, &old].into_iter().try_for_each(|home| shared::write_old_history(home))?;
    screen.command(PROGRAM, &full).args(["history", "--game", "five"]).output()?;

    let mut rivals = Vec::from_iter(argument.as_deref().map(|peer| (peer, peer, &*empty)));
    rivals.extend([
        ("inarow", PROGRAM, &*empty),
        ("inarow, with 100,000 games", PROGRAM, &full),
        ("inarow, migrating them", PROGRAM, &old),
    ]);
    start_up(&screen, &rivals, &old)?;
    page_switches(&screen, &full)?;
    idling(&screen, &empty)?;
    study::measure(&screen, &empty)?;
    screen.command(std::env::current_exe()?, &empty).arg(frames::ARGUMENT).status()?;
    Ok(())
}

/// The median, the least and the most.
fn spread(mut times: Vec<Duration>) -> (Duration, String) {
    times.sort();
    let median = times[times.len() / 2];
    (median, format!("median {median:.1?} ({:.1?} to {:.1?})", times[0], times[times.len() - 1]))
}

/// From the start of the process to its first pixels on the screen, by turns.
fn start_up(screen: &Screen, rivals: &[(&str, &str, &Path)], unmigrated: &Path) -> Result {
    let mut times = vec![Vec::new(); rivals.len()];
    let mut memory = vec![0; rivals.len()];
    let [history, games] = ["history.redb", "games.redb"].map(|it| unmigrated.join(DATA).join(it));
    let old_history = std::fs::read(&history)?;
    for round in 0..=ROUNDS {
        for (index, (_, program, home)) in rivals.iter().enumerate() {
            let start = Instant::now();
            let running = Running::start(&mut screen.command(program, home))?;
            screen.wait_for(screen::is_lit)?;
            // The first round fills the caches.
            times[index].extend((round > 0).then(|| start.elapsed()));
            sleep(SETTLING);
            memory[index] = memory[index].max(running.peak_megabytes()?);
            drop(running);
            screen.wait_for(|pixels| !screen::is_lit(pixels))?;
        }
        std::fs::remove_file(&games)?;
        std::fs::write(&history, &old_history)?;
        std::fs::File::open(&history)?.sync_all()?;
    }
    let spreads: Vec<_> = times.into_iter().map(spread).collect();
    for (((name, ..), (median, spread)), peak) in rivals.iter().zip(&spreads).zip(memory) {
        let ratio = median.div_duration_f64(spreads[0].0);
        println!("{name} starts in {spread}, {ratio:.2} of the first; at most {peak} MB");
    }
    Ok(())
}

fn focused_window(screen: &Screen, home: &Path, file: Option<&Path>) -> Result<Running> {
    screen.wait_for(|pixels| !screen::is_lit(pixels))?;
    let running = Running::start(screen.command(PROGRAM, home).args(file))?;
    screen.wait_for(screen::is_lit)?;
    sleep(2 * SETTLING);
    let words = "search --onlyvisible --name ^In.a.Row$ windowfocus --sync";
    screen.command("xdotool", home).args(words.split(' ')).output()?;
    sleep(SETTLING);
    Ok(running)
}

/// From starting xdotool, which presses the key, to the first frame that differs.
fn page_switches(screen: &Screen, home: &Path) -> Result {
    let pages = [("Games", "alt+3"), ("Lab", "alt+4"), ("Practice", "alt+2"), ("Play", "alt+1")];
    let mut times = vec![Vec::new(); 2 * pages.len()];
    let mut until_listed = Vec::new();
    for _ in 0..ROUNDS / 2 {
        let _running = focused_window(screen, home, None)?;
        for (index, (_, keys)) in pages.iter().chain(&pages).enumerate() {
            let before = screen.row()?;
            let start = Instant::now();
            let _hands = Running::start(screen.command("xdotool", home).args(["key", keys]))?;
            screen.wait_for(|pixels| pixels != before)?;
            times[index].push(start.elapsed());
            if index == 0 {
                screen.wait_for(screen::shows_a_rack)?;
                until_listed.push(start.elapsed());
            }
            sleep(SETTLING);
        }
    }
    let visits = ["first", "second"].into_iter().flat_map(|visit| pages.map(|it| (it.0, visit)));
    for ((page, visit), times) in visits.zip(times) {
        println!("the {visit} switch to {page}: {}", spread(times).1);
    }
    println!("the first picture of 100,000 games: {}", spread(until_listed).1);
    Ok(())
}

fn idling(screen: &Screen, home: &Path) -> Result {
    let running = focused_window(screen, home, None)?;
    screen.command("xdotool", home).args(["key", "4"]).output()?;
    sleep(6 * SETTLING);
    let before = running.ticks()?;
    sleep(IDLING);
    println!("waiting {IDLING:?} for a move takes {} clock ticks", running.ticks()? - before);
    Ok(())
}
