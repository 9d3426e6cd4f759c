//! One web page that steps through a game, with its comments, marks and variations.

use std::collections::BTreeMap;

use ai_api::{BySide, Side, notation};
use inarow_arena::viewer::{Page, cell_number};
use inarow_game::boards::take_back_to;
use inarow_game::{Game, Mark, NodeId, Player};
use inarow_host::Catalog;
use inarow_model::appearance::Appearance;
use inarow_model::wording::{self, Roster};
use serde::Serialize;
use serde_json::{Value, json};
use tr::tr;

const PAGE: Page = Page {
    body: include_str!("../../../data/game-page/page.html"),
    style: include_str!("../../../data/game-page/style.css"),
    script: include_str!("../../../data/game-page/script.js"),
    is_served: false,
};

#[derive(Serialize)]
struct Data {
    #[serde(flatten)]
    game: Value,
    #[serde(flatten)]
    positions: Positions,
}

/// Every position in the tree, depth first from the start. Plain lists keep a large library small.
#[derive(Default, Serialize)]
struct Positions {
    /// The move that leads to each position.
    cells: Vec<i32>,
    /// How many moves lead to each position.
    plies: Vec<usize>,
    /// The notes of those that have any, by their place in the lists.
    notes: BTreeMap<usize, Notes>,
}

#[derive(Serialize)]
struct Notes {
    #[serde(skip_serializing_if = "String::is_empty")]
    comment: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<(i32, Mark)>,
    /// The cells of the winning lines.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    won: Vec<i32>,
}

/// The whole page, in the program's language.
pub fn web_page(game: &Game, appearance: Appearance) -> ai_api::Result<String> {
    let rules = game.rules();
    // The page is for somebody else, so no player is "you".
    let named = |side| Player { name: game.player(side).label(), ..Player::default() };
    let catalog = Catalog::default();
    let roster = Roster { rules, players: BySide::from_fn(named), appearance, catalog: &catalog };
    let names = roster.full_names();
    let ending = game.ending();
    let result = ending.as_ref().map(|ending| roster.result(ending));

    let mut facts = vec![wording::rules_name(rules)];
    facts.extend(wording::opening_name(game.board()));
    facts.extend(game.details().date.clone());
    facts.push(result.clone().unwrap_or_else(|| tr!("Unfinished")));
    facts.extend(ending.and_then(|ending| roster.reason(&ending)));
    let context = json!({
        "title": wording::versus(&names), "names": [&names.first, &names.second], "facts": facts,
        "moves": notation::format_position(game.board()),
        "words": {
            "moves": tr!("Moves"), "variations": tr!("Variations"), "leave": tr!("Back to the Game"),
        },
    });

    let start = game.board_at(0);
    let set_up = start.stones().map(|(cell, side)| [cell_number(rules, cell), side as i32]);
    let pieces = Side::BOTH.map(|side| appearance.piece(side));
    let about_game = json!({
        "width": rules.width(), "height": rules.height(), "gravity": rules.gravity(),
        "look": appearance.style, "pieces": pieces,
        "setUp": Value::from_iter(set_up), "begins": start.to_move() as u8,
        "played": game.board().moves().len(),
        "words": {
            "pieces": pieces.map(wording::piece_name), "empty": tr!("empty"), "result": result,
            "start": tr!("Start of the Game"), "variation": tr!("Variation"),
        },
    });
    Ok(PAGE.render(context, &Data { game: about_game, positions: Positions::of(game) })?)
}

impl Positions {
    fn of(game: &Game) -> Positions {
        let tree = game.tree();
        let mut positions = Positions::default();
        let mut board = game.board_at(0);
        positions.push(&board, tree.notes(NodeId::ROOT));
        for (ply, node) in tree.walk() {
            take_back_to(&mut board, ply);
            board.play(tree.cell(node));
            positions.push(&board, tree.notes(node));
        }
        positions
    }

    fn push(&mut self, board: &ai_api::Board, written: &inarow_game::Notes) {
        let number = |cell| cell_number(board.rules(), cell);
        let on_board = written.marks.iter().filter(|(cell, _)| board.rules().contains(*cell));
        let notes = Notes {
            comment: written.comment.clone(),
            marks: on_board.map(|(cell, mark)| (number(*cell), mark.clone())).collect(),
            won: board.winning_lines().into_iter().flatten().map(number).collect(),
        };
        if !(notes.comment.is_empty() && notes.marks.is_empty() && notes.won.is_empty()) {
            self.notes.insert(self.cells.len(), notes);
        }
        self.cells.push(board.last_move().map_or(-1, number));
        self.plies.push(board.moves().len());
    }
}
