//! The manager's lines. A thread reads them, so that a search can see YXSTOP coming.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver};
use std::{io, thread};

use inarow_game::gomocup::{self, split_command};

/// How many lines are read ahead.
const LOOKAHEAD: usize = 1024;
const SEARCHES: [&str; 5] = ["BEGIN", "TURN", "BOARD", "SWAP2BOARD", "YXNBEST"];

pub struct Input {
    arriving: Receiver<String>,
    waiting: RefCell<VecDeque<String>>,
}

impl Input {
    pub fn open() -> Input {
        let (sender, arriving) = mpsc::sync_channel(LOOKAHEAD);
        thread::spawn(move || {
            gomocup::lines(io::stdin().lock()).try_for_each(|it| sender.send(it))
        });
        Input { arriving, waiting: RefCell::default() }
    }

    pub fn line(&self) -> Option<String> {
        self.waiting.borrow_mut().pop_front().or_else(|| self.arriving.recv().ok())
    }

    /// Reads the lines up to `DONE`. Too many are dropped, so that none is taken for a command.
    pub fn block(&self) -> Vec<String> {
        let mut block = Vec::new();
        while let Some(line) = self.line()
            && !line.eq_ignore_ascii_case("DONE")
        {
            if block.len() < LOOKAHEAD {
                block.push(line);
            }
        }
        block
    }

    /// Whether one of `commands` has been sent, and before the command for another search.
    pub fn holds(&self, commands: &[&str]) -> bool {
        let mut waiting = self.waiting.borrow_mut();
        let room = LOOKAHEAD - waiting.len();
        waiting.extend(self.arriving.try_iter().take(room));
        let words = waiting.iter().map(|line| split_command(line).0);
        let mut current = words.take_while(|word| !SEARCHES.contains(&word.as_str()));
        current.any(|word| commands.contains(&word.as_str()))
    }
}
