//! The manual pages and the shells' completions.

use crate::support::Home;

#[test]
fn every_listed_command_and_no_hidden_one_has_a_page_and_completions() {
    let home = Home::new();
    assert_eq!(home.run("write-manuals out").status, 0);
    let read = |file: &str| home.read(&format!("out/{file}"));
    let completions = ["inarow.bash", "inarow.fish", "_inarow"].map(read);

    let help = home.run("--help").out;
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands: Vec<&str> = listed.map_while(|line| line.split_whitespace().next()).collect();
    assert!(commands.contains(&"convert"), "{help}");
    for command in commands.into_iter().filter(|&command| command != "help") {
        assert!(read(&format!("inarow-{command}.1")).contains(".SH SYNOPSIS"));
        assert!(completions.iter().all(|script| script.contains(command)), "{command}");
    }
    assert!(completions.iter().all(|script| !script.contains("plugin-host")));
    assert!(read("inarow.1").contains("INAROW_PLUGIN_PATH"));
}
