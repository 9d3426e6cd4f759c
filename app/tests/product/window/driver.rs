//! The running window: seen through accessibility, and worked with a real pointer and keyboard.

use std::cell::RefCell;
use std::fs::{self, File};
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::{Duration, Instant};

use ai_api::{Board, Cell};
use rustix::process::{Pid, Signal, kill_process};

use super::atspi::{BOARD_NAMES, Node, Role, State};
use super::desktop::{Desktop, LOG, setting};
use super::other_gtk;
use crate::support::{eventually, wait_until};

/// GTK's warnings about what Orca asks, what Sway 1.7 lacks, its own count of a click that a
/// dialog interrupts, its own blinking of a caret, and what its file chooser remembers on a full disk.
const ABOUT_OTHERS: [&str; 6] = [
    "unexpected blinking selection",
    "failed to commit changes to dconf",
    "recently-used.xbel",
    "Screen coordinates not supported",
    "doesn't support moving popups",
    "Broken accounting of active state",
];
const MOST_REMEMBERED: usize = 12;
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(450);

pub struct Window<'a> {
    desktop: &'a Desktop,
    process: Child,
    root: Node,
    /// The widgets that were seen last, the latest first. Walking the whole tree is slow.
    seen: RefCell<Vec<Node>>,
    last_click: RefCell<Option<((i32, i32), Instant)>>,
}

impl<'a> Window<'a> {
    pub fn open(desktop: &'a Desktop) -> Window<'a> {
        Window::open_file(desktop, "")
    }

    /// The program, on this desktop.
    pub fn command(desktop: &Desktop, arguments: &str) -> Command {
        let mut command = desktop.home.command(arguments);
        match &desktop.compositor {
            Some(it) => command.env("WAYLAND_DISPLAY", &it.socket),
            None => command.env("DISPLAY", &desktop.display),
        };
        if let Some(prefix) = setting("TEST_GTK") {
            other_gtk::load_into(&mut command, &prefix);
        }
        command
            .env("DBUS_SESSION_BUS_ADDRESS", &desktop.bus)
            .env("XDG_RUNTIME_DIR", desktop.home.path(""));
        command.env("GTK_USE_PORTAL", "0").env("ADW_DISABLE_PORTAL", "1");
        command
    }

    pub fn open_file(desktop: &'a Desktop, file: &str) -> Window<'a> {
        Window::start(desktop, Window::command(desktop, file), "Level")
    }

    /// Starts the program, and waits for its plugins. `level` is that word in the window's language.
    pub fn start(desktop: &'a Desktop, command: Command, level: &str) -> Window<'a> {
        let window = Window::spawn(desktop, command);
        wait_until("the plugins are listed", || {
            let named = |node: &Node| node.name().is_some_and(|it| it == level || it == "Hint");
            // Two people have no level to choose, but a hint needs a plugin.
            window.root.descendants().filter(named).any(|node| {
                node.descendants().any(|node| node.has_role(Role::Radio))
                    || node.has_role(Role::ComboBox)
                    || node.has_role(Role::Button) && node.is(State::Sensitive)
            })
        });
        window
    }

    /// Waits for a control that needs the plugins, where neither a level nor a hint is offered.
    pub fn start_until(desktop: &'a Desktop, command: Command, control: &str) -> Window<'a> {
        let window = Window::spawn(desktop, command);
        window.control(control, State::Sensitive, true);
        window
    }

    fn spawn(desktop: &'a Desktop, mut command: Command) -> Window<'a> {
        let root = Node::root(&desktop.bus);
        let log = File::create(desktop.home.path(LOG));
        let process = command.env("WAYLAND_DEBUG", "client").stderr(log.unwrap()).spawn().unwrap();
        let window = Window {
            desktop,
            process,
            root,
            seen: RefCell::default(),
            last_click: RefCell::default(),
        };
        window.focus("In a Row");
        window
    }

    #[track_caller]
    pub fn tab_to(&self, name: &str) {
        let control = self.control(name, State::Sensitive, true);
        wait_until(&format!("Tab reaches {name}"), || {
            // A drop-down gives the focus to a button inside it.
            let inner = control.children().into_iter().next();
            control.is(State::Focused) || inner.is_some_and(|it| it.is(State::Focused)) || {
                self.keys("Tab");
                sleep(Duration::from_millis(100));
                false
            }
        });
    }

    #[track_caller]
    pub fn focus(&self, title: &str) {
        let id = eventually(|| self.desktop.windows(Some(title)).first().copied());
        self.desktop.focus(id.expect("the window opens"));
    }

    /// Gives the keyboard to the latest dialog. A message dialog has no title to be found by.
    pub fn focus_dialog(&self) {
        self.desktop.focus(eventually(|| self.desktop.dialogs().pop()).expect("a dialog opens"));
    }

    pub fn xdotool(&self, words: &str) {
        self.desktop.run("xdotool", &words.split_whitespace().collect::<Vec<_>>());
    }

    pub fn keys(&self, keys: &str) {
        self.xdotool(&format!("key --delay 5 {keys}"));
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.desktop.resize(width, height);
    }

    pub fn root(&self) -> &Node {
        &self.root
    }

    pub fn names(&self) -> Vec<String> {
        self.root.descendants().filter_map(|node| node.name()).collect()
    }

    /// The widgets that could have this name: one cell of the board, or else all the others.
    fn candidates(&self, name: &str) -> Box<dyn Iterator<Item = Node>> {
        match name.split_once(", ").and_then(|(cell, _)| cell.parse().ok()) {
            Some(cell) => Box::new(self.board().and_then(|board| board.cell(cell)).into_iter()),
            None => Box::new(self.root.descendants()),
        }
    }

    fn board(&self) -> Option<Node> {
        self.look_for("Board", |name| BOARD_NAMES.contains(&name))
    }

    /// Any widget with a wanted name. Those that were seen lately are tried first.
    fn look_for(&self, what: &str, is_wanted: impl Fn(&str) -> bool) -> Option<Node> {
        let is_named = |node: &Node| node.name().is_some_and(|name| is_wanted(&name));
        let recalled = self.seen.borrow().iter().find(|it| is_named(it) && it.is_shown()).cloned();
        let found = recalled.or_else(|| self.candidates(what).find(is_named))?;
        let mut seen = self.seen.borrow_mut();
        seen.retain(|other| *other != found);
        seen.insert(0, found.clone());
        seen.truncate(MOST_REMEMBERED);
        Some(found)
    }

    #[track_caller]
    fn wait_for(&self, what: &str, look: impl FnMut() -> Option<Node>) -> Node {
        let Some(node) = eventually(look) else {
            panic!("never saw {what:?} among {:?}", self.names())
        };
        node
    }

    #[track_caller]
    fn find(&self, what: &str, wanted: impl Fn(&Node, &str) -> bool) -> Node {
        let named = |node: &Node| node.name().is_some_and(|name| wanted(node, &name));
        self.wait_for(what, || self.candidates(what).find(named))
    }

    /// Waits for a widget with this name.
    #[track_caller]
    pub fn see(&self, wanted: &str) -> Node {
        self.wait_for(wanted, || self.look_for(wanted, |name| name == wanted))
    }

    #[track_caller]
    pub fn see_text(&self, part: &str) {
        self.wait_for(part, || self.look_for(part, |name| name.contains(part)));
    }

    #[track_caller]
    pub fn see_no(&self, name: &str) {
        wait_until(&format!("{name} has gone"), || {
            !self.candidates(name).any(|it| it.name().is_some_and(|it| it == name))
        });
    }

    /// Waits for a control with this name that is, or is not, in `state`.
    #[track_caller]
    pub fn control(&self, wanted: &str, state: State, holds: bool) -> Node {
        self.find(wanted, |node, name| {
            name == wanted && !node.has_role(Role::Label) && node.is(state) == holds
        })
    }

    #[track_caller]
    pub fn click(&self, name: &str) {
        self.click_on(&self.control(name, State::Sensitive, true));
    }

    /// Clicks a widget, late enough after a click on the same place not to be a double-click.
    pub fn click_on(&self, node: &Node) {
        let place @ (x, y) = self.centre_of(node);
        if let Some((_, then)) = self.last_click.take().filter(|&(last, _)| last == place) {
            sleep(DOUBLE_CLICK_TIME.saturating_sub(then.elapsed()));
        }
        self.xdotool(&format!("mousemove {x} {y} click 1"));
        self.last_click.replace(Some((place, Instant::now())));
    }

    pub fn double_click(&self, name: &str) {
        let (x, y) = self.centre_of(&self.control(name, State::Sensitive, true));
        sleep(DOUBLE_CLICK_TIME);
        self.xdotool(&format!("mousemove {x} {y} click --repeat 2 --delay 120 1"));
        sleep(DOUBLE_CLICK_TIME);
    }

    fn centre_of(&self, node: &Node) -> (i32, i32) {
        let mut previous = None;
        // A widget is in the tree before it is laid out.
        let placed = eventually(|| {
            let extents = node.extents().filter(|&(_, _, width, _)| width > 0);
            let has_settled = extents == previous;
            previous = extents;
            if has_settled { extents } else { None }
        });
        let (x, y, width, height) = placed.expect("it has a place");
        (x + width / 2, y + height / 2)
    }

    /// Presses a button as a screen reader would, in whichever window it is.
    #[track_caller]
    pub fn activate(&self, name: &str) {
        self.find(name, |node, found| press_if_named(node, found, name));
    }

    /// Presses a button of the open dialog, where the main window has a button of that name too.
    #[track_caller]
    pub fn answer(&self, name: &str) {
        let press = |node: Node| node.name().is_some_and(|it| press_if_named(&node, &it, name));
        let answered =
            eventually(|| self.dialogs().into_iter().find(|it| it.descendants().any(press)));
        let dialog = answered.expect("a dialog has the button");
        // Until it has gone, a click on the window behind it is lost.
        wait_until("the dialog has gone", || !self.dialogs().contains(&dialog));
    }

    /// Presses a button if it is there now.
    pub fn try_activate(&self, name: &str) {
        self.candidates(name)
            .any(|node| node.name().is_some_and(|found| press_if_named(&node, &found, name)));
    }

    pub fn has_dialog_or_menu(&self) -> bool {
        self.desktop.has_dialog_or_menu()
    }

    /// The memory in use, without the libraries, which are shared and come in as they are first used.
    pub fn own_memory_kib(&self) -> u64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        status.split("RssAnon:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    /// How many bytes the program has given to `write` and its like.
    pub fn bytes_written(&self) -> u64 {
        let counts = fs::read_to_string(format!("/proc/{}/io", self.process.id())).unwrap();
        counts.split("wchar:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
    }

    /// Stops the program for this long, as when the machine sleeps.
    pub fn suspend(&self, time: Duration) {
        let process = Pid::from_child(&self.process);
        kill_process(process, Signal::STOP).unwrap();
        sleep(time);
        kill_process(process, Signal::CONT).unwrap();
    }

    /// Clicks a radio button.
    #[track_caller]
    pub fn choose(&self, name: &str) {
        self.click(name);
        self.control(name, State::Checked, true);
    }

    /// Clicks a game's picture.
    #[track_caller]
    pub fn choose_game(&self, name: &str) {
        self.click(name);
        self.control(name, State::Pressed, true);
    }

    /// Plays each cell as a screen reader would.
    pub fn play(&self, cells: &str) {
        for cell in cells.split(' ') {
            let button = self.see(&format!("{cell}, empty"));
            button.activate();
            wait_until("the move is made", || {
                button.name().is_some_and(|name| !name.ends_with("empty"))
            });
        }
    }

    /// Opens a drop-down and takes the row that `keys` lead to.
    pub fn pick(&self, list: &str, keys: &str) {
        self.click(list);
        // A row may open a dialog, which must not be taken for the list.
        let is_open = || self.desktop.has_menu();
        wait_until("the list opens", is_open);
        self.keys(&format!("{keys} Return"));
        wait_until("the list closes", || !is_open());
    }

    /// Answers the file chooser with a file in the home folder.
    #[track_caller]
    pub fn choose_file(&self, title: &str, file: &str) {
        self.focus(title);
        let chooser = self.find(title, |node, name| name == title && self.dialogs().contains(node));
        let is_field = |node: &Node| node.is(State::Focused) && node.is(State::Editable);
        let mut field = chooser.descendants().find(is_field);
        if field.is_none() {
            self.keys("ctrl+l");
            field = eventually(|| chooser.descendants().find(is_field));
        }
        let field = field.expect("the chooser has a field for the path");
        // Typed keys would race with the chooser's completion, and a late Enter could reach
        // whatever opens next. The chooser does not answer until it has read the folder.
        let path = self.desktop.home.path(file);
        wait_until("the file is chosen", || {
            if field.set_text(path.to_str().unwrap()) {
                sleep(Duration::from_millis(200));
                chooser.perform("default.activate");
            }
            sleep(Duration::from_millis(200));
            self.desktop.windows(Some(title)).is_empty()
        });
    }

    /// Every window but the main one.
    fn dialogs(&self) -> Vec<Node> {
        self.root.children().iter().flat_map(|it| it.children().into_iter().skip(1)).collect()
    }

    /// Closes the window that has this title with Escape, and returns to the main one.
    pub fn close(&self, title: &str) {
        self.focus(title);
        wait_until("it closes", || {
            self.keys("Escape");
            sleep(Duration::from_millis(200));
            self.desktop.windows(Some(title)).is_empty()
        });
        self.focus("In a Row");
    }

    /// Clicks these empty cells in turn.
    #[track_caller]
    pub fn click_cells(&self, cells: &str) {
        for cell in cells.split(' ') {
            self.click(&format!("{cell}, empty"));
        }
    }

    /// Each cell, and the name of what is on it.
    pub fn cells(&self) -> Vec<(String, String)> {
        let split = |name: String| {
            name.split_once(", ").map(|(cell, piece)| (cell.to_owned(), piece.to_owned()))
        };
        let board = self.wait_for("Board", || self.board());
        board.children().iter().filter_map(Node::name).filter_map(split).collect()
    }

    #[track_caller]
    pub fn see_pieces(&self, count: usize) {
        let pieces = || self.cells().iter().filter(|(_, piece)| piece != "empty").count();
        wait_until(&format!("there are {count} pieces"), || pieces() == count);
    }

    /// Waits for the engine's reply to `board` and plays it there, unless the game is over.
    #[track_caller]
    pub fn follow_reply(&self, board: &mut Board) {
        if board.outcome().is_none() {
            self.see_pieces(board.moves().len() + 1);
            let cells = self.cells();
            let taken = |cell: &Cell| {
                cells.iter().any(|(name, piece)| *name == cell.to_string() && piece != "empty")
            };
            let reply = board.legal_moves().find(taken).expect("a legal reply");
            board.play(reply);
        }
    }

    pub fn is_showing(&self) -> bool {
        !self.desktop.windows(None).is_empty()
    }

    pub fn has_exited(&mut self) -> bool {
        let Some(status) = self.process.try_wait().unwrap() else { return false };
        assert!(status.success(), "the window ended with {status}");
        true
    }
}

fn press_if_named(node: &Node, found: &str, wanted: &str) -> bool {
    // GTK 4.8 says the name of a button with a mnemonic twice.
    let is_named = found == wanted || found == format!("{wanted} {wanted}");
    is_named && node.has_role(Role::Button) && node.activate()
}

/// Ends the window with `kill -9`, and fails the test if GTK complained.
impl Drop for Window<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
        let log = fs::read_to_string(self.desktop.home.path(LOG)).unwrap();
        // The lines of Wayland's protocol begin with their time.
        let is_ours = |line: &&str| {
            !line.starts_with('[') && !ABOUT_OTHERS.iter().any(|it| line.contains(it))
        };
        let log = Vec::from_iter(log.lines().filter(is_ours)).join("\n");
        if std::thread::panicking() {
            eprintln!("{log}");
        } else {
            assert!(
                !["CRITICAL", "WARNING", "panicked"].iter().any(|sign| log.contains(sign)),
                "{log}"
            );
        }
    }
}
