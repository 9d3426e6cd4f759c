use std::io::ErrorKind;
use std::path::Path;

use ai_api::{Rules, notation};
use inarow_core::game::{Game, NodeId};
use inarow_core::record::{self, MAX_GAMES, RulesHint};
use inarow_core::store::replace_file;

/// Each file's name, and how many games it reopens with.
fn export(name: &str, game: &Game, count: usize) -> String {
    let folder = tempfile::tempdir().unwrap();
    let games = std::iter::repeat_n(game.clone(), count);
    let written = record::write_files(&folder.path().join(name), games, replace_file).unwrap();
    assert_eq!(written.games, count);
    let describe = |path: &Path| {
        let games = record::read_file(path, RulesHint::None).unwrap();
        assert_eq!(&games[0].game, game);
        format!("{}={}", path.file_name().unwrap().display(), games.len())
    };
    written.paths.iter().map(|path| describe(path)).collect::<Vec<_>>().join(" ")
}

#[test]
fn what_one_file_cannot_hold_goes_on_to_numbered_files() {
    let mut game = Game::from(notation::parse(Rules::GOMOKU, "h8 i9").unwrap());
    assert_eq!(export("all", &game, 3), "all=3");
    assert_eq!(export("my.games.PSQ", &game, 2), "my.games.PSQ=1 my.games-2.PSQ=1");
    assert_eq!(export("all.txt", &game, MAX_GAMES + 1), "all.txt=100000 all-2.txt=1");
    game.notes_mut(NodeId::ROOT).comment = "x".repeat(6 << 20);
    assert_eq!(export("all.sgf", &game, 3), "all.sgf=2 all-2.sgf=1");
}

#[test]
fn a_failure_names_the_game_or_the_file() {
    let error = |name: &str| {
        let games = [Rules::GOMOKU, Rules::TIC_TAC_TOE].map(Game::new);
        let full_disk = |_: &Path, _| Err(ErrorKind::StorageFull.into());
        record::write_files(Path::new(name), games, full_disk).unwrap_err().to_string()
    };
    assert!(error("a.psq").starts_with("game 2: PSQ holds only five"));
    assert_eq!(error("a.sgf"), "a.sgf was not written: no storage space");
}
