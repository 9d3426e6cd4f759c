use ai_api::Side;
use inarow_game::{Agent, Game};
use inarow_model::appearance::Appearance;
use inarow_record::RulesHint;
use inarow_store::{Filing, Look};
use serde_json::{Value, json};

use crate::board;

fn page_of(game: &Game) -> String {
    inarow_share::web_page(game, Appearance::of(Look::Automatic, game, &Filing::default())).unwrap()
}

fn read(sgf: &str) -> Game {
    inarow_record::read_text(sgf, RulesHint::None).unwrap().records.remove(0).game
}

fn data_in(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

#[test]
fn the_page_has_the_whole_tree_with_its_notes_and_winning_lines() {
    let game =
        read("(;SZ[3]AB[ac][bc]AW[aa]PL[W]C[Start](;W[cc]TR[bb]LB[ba:A];B[bb])(;W[ba];B[cc]))");
    let data = data_in(&page_of(&game));
    assert_eq!(data["setUp"], json!([[0, 0], [1, 0], [6, 1]]));
    assert_eq!([&data["begins"], &data["played"]], [1, 2]);
    assert_eq!(data["cells"], json!([-1, 2, 4, 7, 2]));
    assert_eq!(data["plies"], json!([0, 1, 2, 1, 2]));
    let marks = json!([[7, { "label": "A" }], [4, "triangle"]]);
    let notes =
        json!({ "0": { "comment": "Start" }, "1": { "marks": marks }, "4": { "won": [0, 1, 2] } });
    assert_eq!(data["notes"], notes);
}

#[test]
fn names_and_comments_stay_text_and_the_page_loads_nothing() {
    let text = "</script><!--<img src=x>{title}";
    let page = page_of(&read(&format!("(;PB[{text}]DT[{text}]RE[B+R];B[hh]C[{text}])")));
    assert_eq!(data_in(&page)["notes"]["1"]["comment"], text);
    assert!(page.contains("<title>&lt;/script&gt;&lt;!--&lt;img src=x&gt;{title} — White</title>"));
    assert_eq!(page.matches("</script>").count(), 2);
    for unwanted in ["<img", "<!--", "http:", "https:", "url(", "unsafe-"] {
        assert!(!page.contains(unwanted), "{unwanted}");
    }
    assert!(page.contains("default-src 'none'") && page.contains("script-src 'sha256-"));
}

#[test]
fn the_reader_is_not_taken_for_the_player() {
    let mut game = Game::from(board("connect4", "1212121"));
    game.player_mut(Side::Second).agent = Agent::Engine("classic".parse().unwrap());
    let page = page_of(&game);
    assert!(page.contains("<title>Yellow — classic</title>"));
    assert_eq!(data_in(&page)["words"]["result"], "Yellow Wins");
}
