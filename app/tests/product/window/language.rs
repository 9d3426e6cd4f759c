//! The window in other languages, with no locale or catalogue installed on the system.

use super::{Desktop, Window};
use crate::support::Home;

fn in_russian(desktop: &Desktop) -> Window<'_> {
    let mut command = Window::command(desktop, "");
    command.env("LANGUAGE", "ru_RU:en");
    Window::start(desktop, command, "Уровень")
}

#[test]
fn the_form_the_plugins_their_lessons_and_the_hints_are_in_russian() {
    let desktop = Desktop::at_tic_tac_toe("");
    let taught = desktop.home.run("teach learner a1_b1_b2_c1_c3 --game tictactoe --as second");
    assert!(taught.out.contains("diagonal"), "{taught:?}");
    let window = in_russian(&desktop);
    for name in ["Крестики-нолики", "Ученик", "По узорам", "b2, пусто", "Можно играть"]
    {
        window.see(name);
    }
    window.keys("ctrl+h ctrl+h");
    window.see_text("Подсказка: ");
    window.keys("alt+2");
    window.see("Защита от вилки");
    window.keys("ctrl+k");
    window.see("Если стоят эти 2 фишки, ход со звёздочкой завершает диагональ.");
    window.focus("In a Row");
    window.keys("F1");
    window.see("Файлы партий");
}

#[test]
fn renju_has_its_own_terms_in_chinese_and_japanese() {
    for (language, game, opening) in
        [("zh_CN.UTF-8", "连珠", "云月 (I6)"), ("ja_JP.UTF-8", "連珠", "雲月 (I6)")]
    {
        let desktop = Desktop::for_two_players("renju");
        desktop.home.write("game.txt", "# game: renju\nh8 i9 i8");
        let mut command = Window::command(&desktop, "game.txt");
        command.env("LANGUAGE", language);
        Window::start_until(&desktop, command, game).see_text(opening);
    }
}

#[test]
fn a_dropped_in_plugin_is_translated_by_the_catalogue_beside_it() {
    let desktop = Desktop::new();
    desktop.home.install("opportunist");
    let catalogue = "msgid \"Opportunist\"\nmsgstr \"Ловкач\"\n";
    desktop.home.write(".local/share/inarow/plugins/opportunist.ru.po", catalogue);
    desktop.settings("form.game = 'tictactoe'\nform.choices.tictactoe.opponent = 'opportunist'");
    let window = in_russian(&desktop);
    window.see("Ловкач");
    window.see("Wins if it can, and otherwise takes the first free cell");
    assert!(!desktop.home.run("engines").out.contains(".po"));
}

#[test]
fn a_mistyped_catalogue_is_named_in_the_log_and_the_plugin_plays() {
    let desktop = Desktop::at_tic_tac_toe("form.choices.tictactoe.opponent = 'opportunist'");
    desktop.home.install("opportunist");
    desktop.home.write(".local/share/inarow/plugins/opportunist.ru.po", "msgid \"\nmsgstr \"\"");
    in_russian(&desktop).see("Opportunist");
    assert!(desktop.home.log("opportunist").contains("opportunist.ru.po is left out"));
}

#[test]
fn commands_stay_in_english() {
    let home = Home::new();
    let mut command = home.command("engines --json");
    let output = command.env("LANGUAGE", "ru").env("INAROW_LANGUAGE", "ru").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("\"Learner\""));
}
