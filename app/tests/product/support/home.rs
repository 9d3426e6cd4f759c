use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

use rustix::process::Pid;
use serde_json::Value;
use tempfile::TempDir;

use super::json::Json;
use super::test_plugins::test_plugin;

/// The user's plugin folder, in a [`Home`].
pub const PLUGINS: &str = ".local/share/inarow/plugins";

/// An empty home folder, and the program run in it with nothing else in its environment.
pub struct Home(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl From<io::Result<Output>> for Ran {
    fn from(output: io::Result<Output>) -> Ran {
        let Output { status, stdout, stderr } = output.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().trim_end().to_owned();
        Ran { status: status.code().unwrap(), out: text(stdout), err: text(stderr) }
    }
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).expect(&self.err)
    }

    /// Asserts the exit status, and that standard output holds `text`.
    #[track_caller]
    pub fn printed(&self, status: i32, text: &str) {
        assert!(self.status == status && self.out.contains(text), "{text}: {self:?}");
    }

    /// Asserts the exit status, and that standard error holds `text`.
    #[track_caller]
    pub fn reported(&self, status: i32, text: &str) {
        assert!(self.status == status && self.err.contains(text), "{text}: {self:?}");
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A run of the program in the background, which is killed when this is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub fn with_plugin(id: &str) -> Home {
        let home = Home::new();
        home.install(id);
        home
    }

    pub fn with_file(relative: &str, contents: impl AsRef<[u8]>) -> Home {
        let home = Home::new();
        home.write(relative, contents);
        home
    }

    #[track_caller]
    pub fn read(&self, relative: &str) -> String {
        fs::read_to_string(self.path(relative)).unwrap()
    }

    /// The text of each file in a folder.
    pub fn read_all(&self, folder: &str) -> Vec<String> {
        let files = fs::read_dir(self.path(folder)).unwrap();
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Asserts that a command prints exactly `expected`.
    #[track_caller]
    pub fn prints(&self, words: &str, expected: &str) {
        let ran = self.run(words);
        assert_eq!(ran.out, expected, "{words}: {}", ran.err);
    }

    /// Writes a file that can be run.
    pub fn write_program(&self, relative: &str, contents: &str) {
        self.write("unfinished-program", contents);
        // By another process: a file that this one had open for writing could not be run yet.
        self.tool("install", &["-D", "-m755", "unfinished-program", relative]);
    }

    /// Copies a test plugin to the user's plugin folder.
    pub fn install(&self, id: &str) {
        let ending = if id.starts_with("pbrain-") { "" } else { ".so" };
        self.copy_plugin(id, format!("{PLUGINS}/{id}{ending}"));
    }

    pub fn copy_plugin(&self, id: &str, file: impl AsRef<Path>) {
        let file = self.0.path().join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        // By another process: a file that this one had open for writing could not be run yet.
        assert!(Command::new("cp").arg(test_plugin(id)).arg(file).status().unwrap().success());
    }

    /// All that the plugins in files of this name have printed.
    pub fn log(&self, name: &str) -> String {
        let logs = fs::read_dir(self.path(".local/state/inarow/logs")).into_iter().flatten();
        let own = logs.flatten().filter(|log| log.file_name().to_string_lossy().starts_with(name));
        own.map(|log| String::from_utf8_lossy(&fs::read(log.path()).unwrap()).into_owned())
            .collect()
    }

    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env_clear()
            .env("HOME", self.0.path())
            .env("PATH", "/usr/bin:/bin")
            .current_dir(self.0.path());
        command
    }

    /// The program with `words`, which are split at spaces. `_` stands for a space inside one, and
    /// alone for the empty word.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_inarow"));
        command.args(words.split_whitespace().map(|word| word.replace('_', " ").trim().to_owned()));
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        self.run_with(words, "")
    }

    pub fn run_with(&self, words: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut child = self.start_piped(words);
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().into()
    }

    /// Starts the program with a pipe for each of its three streams.
    pub fn start_piped(&self, words: &str) -> Child {
        self.command(words)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    /// Runs another program, which must succeed, and returns what it printed.
    #[track_caller]
    pub fn tool(&self, program: &str, arguments: &[&str]) -> String {
        let ran = Ran::from(self.program(program).args(arguments).output());
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.out
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        let ran = self.run(&format!("{words} --json"));
        assert_eq!(ran.status, 0, "{ran:?}");
        ran.json()
    }

    /// The first pair's result in a match with these arguments.
    #[track_caller]
    pub fn pair(&self, words: &str) -> Value {
        self.json(&format!("match {words}"))["pairs"][0].take()
    }

    /// Asserts that a command is bad input, prints no answer, and names `cause`.
    #[track_caller]
    pub fn refuses(&self, words: &str, cause: &str) {
        let ran = self.run(words);
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{words}: {ran:?}"
        );
    }

    /// Asserts that a command fails for another reason than bad input, and names `cause`.
    #[track_caller]
    pub fn fails(&self, words: &str, cause: &str) {
        let ran = self.run(words);
        assert!(ran.status == 1 && ran.err.contains(cause), "{words}: {ran:?}");
    }

    pub fn start(&self, words: &str) -> Running {
        Running(self.command(words).stdout(Stdio::null()).spawn().unwrap())
    }

    /// The first namespace of an export; null when there is none.
    pub fn exported(&self) -> Value {
        self.json("knowledge export -")["knowledge"][0].clone()
    }

    /// The games that all plugins have learned from.
    pub fn games_learned(&self) -> u64 {
        self.json("knowledge show").column("games").iter().map(Json::count).sum()
    }

    pub fn plugin_processes(&self) -> usize {
        self.plugin_ids().len()
    }

    /// The living processes that host a plugin for this home, and whatever they forked.
    pub fn plugin_ids(&self) -> Vec<Pid> {
        let has = |process: &Path, file: &str, wanted: &str| {
            let contents = fs::read(process.join(file)).unwrap_or_default();
            contents.split(|&byte| byte == 0).any(|word| word == wanted.as_bytes())
        };
        let home = format!("HOME={}", self.0.path().display());
        let processes = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        processes
            .filter(|process| {
                has(process, "cmdline", "plugin-host") && has(process, "environ", &home)
            })
            .filter_map(|process| Pid::from_raw(process.file_name()?.to_str()?.parse().ok()?))
            .collect()
    }
}
