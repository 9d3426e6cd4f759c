use ai_api::{Board, Cell, PositionKey, Rules, Symmetry};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use crate::boards::turned;
use crate::*;

const RULES: Rules = Rules::TIC_TAC_TOE;

fn random_tree(lines: usize, rng: &mut Xoshiro256PlusPlus) -> Tree {
    let mut tree = Tree::default();
    for _ in 0..lines {
        let mut cells: Vec<Cell> = RULES.cells().take(rng.random_range(4..=9)).collect();
        cells.shuffle(rng);
        cells.truncate(rng.random_range(0..=4));
        let new = ["", "", "one", "two"].choose(rng).unwrap().to_string();
        tree.apply(&TreeEdit::Comment { after: cells.clone(), old: String::new(), new });
        let mark = [None, Some(Mark::Circle), Some(Mark::Cross)].choose(rng).unwrap().clone();
        tree.apply(&TreeEdit::Mark { after: cells, cell: Cell::new(0, 0), old: None, new: mark });
    }
    tree
}

#[test]
fn twins_are_the_places_that_a_look_at_every_node_finds() {
    let tree = random_tree(300, &mut Xoshiro256PlusPlus::seed_from_u64(1));
    let board_at = |node| Board::from_moves(RULES, tree.moves_to(node)).unwrap();
    let key = |board: &Board| PositionKey::of(board).exact();
    let all: Vec<(NodeId, u64)> =
        tree.walk().map(|(_, node)| (node, key(&board_at(node)))).collect();
    for &(node, _) in &all {
        let board = board_at(node);
        let twins = tree.twins(&board);
        let mut count = 0;
        for symmetry in Symmetry::of_board(RULES) {
            let image = turned(&board, symmetry);
            assert_eq!(turned(&image, symmetry.inverse()), board);
            for &(node, _) in all.iter().filter(|(_, other)| *other == key(&image)) {
                assert!(twins.contains(&Twin { node, symmetry }));
                count += 1;
            }
        }
        assert_eq!(twins.len(), count);
    }
}

#[test]
fn a_merge_adds_everything_and_taking_it_back_leaves_the_tree_as_it_was() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..200 {
        let before = random_tree(15, &mut rng);
        let incoming = random_tree(15, &mut rng);
        let addition = Addition::of(&incoming, &before);
        let mut tree = before.clone();
        tree.apply(&addition.edit());
        assert!(tree.holds(&incoming) && tree.holds(&before));
        assert_eq!(tree.walk().count(), before.walk().count() + addition.new_moves());
        tree.apply(&TreeEdit::Unmerge(addition));
        assert_eq!(tree, before);
    }
}
