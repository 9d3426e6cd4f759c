use std::fs;
use std::sync::Arc;

use ai_api::{Cell, Rules, notation};
use inarow_game::{Game, TreeEdit};
use inarow_store::SavedGame;
use inarow_store::database::Database;
use redb::{ReadableTableMetadata, TableDefinition};
use tempfile::TempDir;

use crate::library::Progress;
use crate::testing::{all_games, change_played, library_in, positions};

const SCHEMA: u32 = 3;

fn old_file(home: &TempDir, name: &str, schema: u32) -> Database {
    Database::new(home.path().join(name), schema, Arc::new(drop))
}

#[test]
fn migration_keeps_the_order_and_the_rows_it_cannot_read_and_adds_nothing_when_repeated() {
    let home = TempDir::new().unwrap();
    let path = home.path().join("history.redb");
    let row = |moves| {
        format!(
            r#"{{"game":"tictactoe","moves":"{moves}","engines":{{"first":"a","second":null}},"ended":7}}"#
        )
    };
    let rows = [row("a1 b1 b2 c1 c3"), "torn".to_owned(), row("a1 a2 b1 b2 c1")];
    old_file(&home, "history.redb", 1)
        .write(|transaction| {
            let mut table = transaction.open_table(TableDefinition::<u64, &str>::new("games"))?;
            for (id, row) in (1..).zip(&rows) {
                table.insert(id, row.as_str())?;
            }
            Ok(())
        })
        .unwrap();
    let bytes = fs::read(&path).unwrap();
    for _ in 0..2 {
        // As if the program had been killed before it deleted the old file.
        fs::write(&path, &bytes).unwrap();
        assert_eq!(positions(&library_in(&home)), ["a1 a2 b1 b2 c1", "a1 b1 b2 c1 c3"]);
        let file = old_file(&home, "games.redb", SCHEMA);
        let kept = file
            .read(|it| Ok(it.open_table(TableDefinition::<&str, ()>::new("unreadable"))?.len()?));
        assert_eq!((kept, path.exists()), (Ok(1), false));
    }
}

#[test]
fn a_studied_game_of_schema_2_is_read_as_it_lies_and_keeps_its_tree_when_it_changes() {
    // Release 0.2.0 hung what follows a game's end on a twin of the last move.
    let body = r#"{"position":"b2 a1","times_ms":[5,6,null,null,7],
        "variations":[[1,{"column":0,"row":0}],[2,{"column":2,"row":2}],[0,{"column":0,"row":1}]],
        "notes":{"0":{"comment":"Root"},"2":{"comment":"Played"},"3":{"comment":"Twin"},"5":{"comment":"Aside"}}}"#;
    let summary = r#"{"game":"tictactoe","players":{"first":{"kind":"person"},"second":{"kind":"guest"}},"state":"stopped"}"#;
    let home = TempDir::new().unwrap();
    old_file(&home, "games.redb", 2)
        .write(|transaction| {
            transaction
                .open_table(TableDefinition::<u64, (u64, u64, &str)>::new("summaries"))?
                .insert(1, (77, 0, summary))?;
            transaction.open_table(TableDefinition::<u64, &str>::new("bodies"))?.insert(1, body)?;
            Ok(())
        })
        .unwrap();
    let outline = || {
        let [SavedGame { game, filing }] = &all_games(&library_in(&home))[..] else {
            panic!("not one game")
        };
        let tree = game.tree();
        let moves = tree.walk().map(|(ply, id)| {
            format!("{ply}{} {:?} {:?}", tree.cell(id), tree.time_ms(id), tree.notes(id).comment)
        });
        assert_eq!(tree.notes(inarow_game::NodeId::ROOT).comment, "Root");
        assert_eq!(filing.played_at, 77);
        (notation::format_position(game.board()), moves.collect::<Vec<_>>())
    };
    let mut moves = vec![
        r#"0b2 Some(5) """#,
        r#"1a1 Some(6) "Played\n\nTwin""#,
        r#"2c3 None """#,
        r#"0a2 Some(7) "Aside""#,
    ];
    let schema = || old_file(&home, "games.redb", SCHEMA).stored_schema().unwrap();
    assert_eq!(outline(), ("b2 a1".into(), moves.iter().map(|it| it.to_string()).collect()));
    assert_eq!(schema(), Some(2));

    let id = library_in(&home).list().unwrap()[0].id;
    let game = library_in(&home).open(id).unwrap().unwrap();
    change_played(&game, Progress::None, |played| played.game = Game::new(Rules::TIC_TAC_TOE));
    game.edit(TreeEdit::Line(vec![Cell::new(2, 0)]));
    game.library().flush().unwrap();
    moves.push(r#"0c1 None """#);
    assert_eq!(outline().1, moves);
    assert_eq!(schema(), Some(SCHEMA));
}
