//! Manual pages and shell completions, made from the definition of the command line itself.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use clap::Command;
use clap_complete::Shell;

const PROGRAM: &str = "inarow";
/// The sections of the main page that no option describes.
const FURTHER_SECTIONS: &str = include_str!("../../../data/manual.roff");

pub fn write(all: &Command, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    for shell in [Shell::Bash, Shell::Fish, Shell::Zsh] {
        clap_complete::generate_to(shell, &mut visible_commands(all), PROGRAM, folder)?;
    }
    clap_mangen::generate_to(visible_commands(all), folder)?;
    let mut main_page = File::options().append(true).open(folder.join(format!("{PROGRAM}.1")))?;
    main_page.write_all(FURTHER_SECTIONS.as_bytes())
}

/// The command line without its hidden commands, which completions would otherwise offer.
fn visible_commands(all: &Command) -> Command {
    Command::new(PROGRAM)
        .version(env!("CARGO_PKG_VERSION"))
        .about(all.get_about().cloned().unwrap_or_default())
        .args(all.get_arguments())
        .subcommands(all.get_subcommands().filter(|command| !command.is_hide_set()))
}
