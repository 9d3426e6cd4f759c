use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rustix::process::Pid;
use serde_json::Value;
use tempfile::TempDir;

use super::test_plugin;

/// An empty home folder, and the program run in it with nothing else in its environment.
pub struct Home(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Home {
        Home(TempDir::new().unwrap())
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn write(&self, relative: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Writes a file that can be run.
    pub fn write_program(&self, relative: &str, contents: &str) {
        self.write("unfinished-program", contents);
        // By another process: a file that this one had open for writing could not be run yet.
        let arguments = ["-D", "-m755", "unfinished-program", relative];
        assert!(self.program("install").args(arguments).status().unwrap().success());
    }

    /// Copies a test plugin to the user's plugin folder.
    pub fn install(&self, id: &str) {
        let file = self.path(&format!(
            ".local/share/inarow/plugins/{id}{}",
            if id.starts_with("pbrain-") { "" } else { ".so" }
        ));
        self.copy_plugin(id, file);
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
        own.map(|log| fs::read_to_string(log.path()).unwrap()).collect()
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

    /// Words are split at spaces; `_` stands for a space inside one, and alone for the empty word.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_inarow"));
        command.args(words.split_whitespace().map(|word| word.replace('_', " ").trim().to_owned()));
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        self.run_with(words, "")
    }

    pub fn run_with(&self, words: &str, input: impl AsRef<[u8]>) -> Ran {
        let mut command = self.command(words);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap().trim_end().to_owned();
        Ran {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> Value {
        let ran = self.run(&format!("{words} --json"));
        assert_eq!(ran.status, 0, "{ran:?}");
        serde_json::from_str(&ran.out).unwrap()
    }

    /// The first namespace of an export; null when there is none.
    pub fn exported(&self) -> Value {
        self.json("knowledge export -")["knowledge"][0].clone()
    }

    /// The games that all plugins have learned from.
    pub fn games_learned(&self) -> u64 {
        self.json("knowledge show")
            .as_array()
            .unwrap()
            .iter()
            .map(|row| row["games"].as_u64().unwrap())
            .sum()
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
