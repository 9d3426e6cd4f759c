use ai_api::{Cell, Rules};
use inarow_host::{SearchNode, TreeStep};

use super::*;
use crate::testing;

/// A root with 12 children, of which the first has one of its own. The last is played.
fn model() -> Model {
    let mut nodes = vec![SearchNode { from: None, worth: Worth::Value(12.0), visits: 14 }];
    for column in 0..12 {
        let worth = Worth::Value(f64::from(column + 1));
        nodes.push(SearchNode { from: Some((0, Cell::new(column, 0))), worth, visits: 1 });
    }
    nodes.push(SearchNode { from: Some((1, Cell::new(0, 1))), worth: Worth::CutOff, visits: 0 });
    let step =
        |node: usize| TreeStep { node, worth: nodes[node].worth, visits: nodes[node].visits };
    let steps = [13].into_iter().chain(1..=12).chain([0]).map(step).collect();
    let chosen = Cell::new(11, 0);
    let tree = SearchTree { nodes, steps, has_more_steps: false, depth_limit: None, chosen };

    let mut model =
        Model::new(testing::launcher(), Board::new(Rules::GOMOKU), testing::background().0);
    model.variants.push(Variant { title: String::new(), cost: String::new(), found: None });
    model.handle(Event::Searched(0, Box::new(Ok(Searched { tree, used_all_its_time: false }))));
    model
}

#[test]
fn it_opens_at_the_end_with_the_chosen_move_in_view() {
    let model = model();
    assert_eq!(
        (model.status().as_str(), model.variants[0].cost.as_str()),
        ("It plays l1.", "14 visits")
    );
    let row =
        Row { nodes: (4..=12).collect(), unfolded: Some(12), hidden: [vec![3, 2, 1], vec![]] };
    assert_eq!(model.replay().unwrap().rows()[1..], [row]);
}

#[test]
fn a_replay_shows_only_what_the_search_knew_and_stops_at_the_end() {
    let mut model = model();
    model.handle(Event::PlayOrPause);
    assert_eq!(model.replay().unwrap().rows().len(), 1);
    model.handle(Event::Tick);
    assert_eq!(model.status(), "It cuts off a1 → a2, which cannot change its choice.");
    assert_eq!(model.card(model.replay().unwrap(), 1).worth, "?");
    model.handle(Event::Tick);
    let replay = model.replay().unwrap();
    assert_eq!(model.card(replay, 1).worth, "1");
    assert_eq!(Vec::from_iter(replay.rows().into_iter().map(|row| row.nodes)), [[0], [1], [13]]);
    while model.is_playing {
        model.handle(Event::Tick);
    }
    assert_eq!(model.status(), "It plays l1.");
    model.handle(Event::Step(-1));
    assert_eq!(model.status(), "The value of the start is 12.");
}
