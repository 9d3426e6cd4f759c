use std::collections::HashSet;
use std::time::Instant;

use itertools::Itertools;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

fn class_of(pupils: usize) -> Room {
    let terms = Terms { rules: "tictactoe".parse().unwrap(), clock: None, opening: None };
    let mut room = Room::new(terms, Roll::default());
    for _ in 0..pupils {
        come_in(&mut room);
    }
    room
}

fn name(room: &mut Room, id: MemberId, name: &str) -> Result<Option<usize>, Refused> {
    room.act(id, Request::local(0, Action::Name(name.to_owned())), Instant::now())
}

fn come_in(room: &mut Room) -> MemberId {
    let id = room.knock().unwrap();
    name(room, id, &format!("Pupil {id}")).unwrap();
    order(room, Order::Admit(id));
    id
}

fn order(room: &mut Room, order: Order) {
    room.obey(order, Instant::now()).unwrap();
}

/// Ends this round's games by chance, and begins the next round if there is one.
fn play_round(room: &mut Room, rng: &mut StdRng) {
    let seated = room.current().flat_map(|index| room.roll.meetings[index].members).collect_vec();
    assert!(seated.iter().all_unique(), "someone has two games at once");
    for index in room.current() {
        let winner = [None, Some(Guest::One), Some(Guest::Two)][rng.random_range(0..3)];
        order(room, Order::Decide(index, winner));
    }
    if let Some(next) = room.next_round() {
        order(room, Order::Round(next));
    }
}

fn distinct_pairs(room: &Room) -> usize {
    let sorted = |it: &Meeting| (it.members.into_iter().min(), it.members.into_iter().max());
    room.roll.meetings.iter().map(sorted).collect::<HashSet<_>>().len()
}

fn most_uneven_colours(room: &Room) -> i32 {
    let sides =
        room.roll.meetings.iter().flat_map(|it| [(it.members[0], 1), (it.members[1], -1_i32)]);
    sides.into_grouping_map().sum().values().map(|it| it.abs()).max().unwrap()
}

#[test]
fn in_a_round_robin_each_meets_each_once_and_begins_half_of_the_games() {
    let mut rng = StdRng::seed_from_u64(1);
    for pupils in 2..=17 {
        let mut room = class_of(pupils);
        order(&mut room, Order::RoundRobin);
        while !room.is_over() {
            play_round(&mut room, &mut rng);
        }
        let games = pupils * (pupils - 1) / 2;
        assert_eq!((room.tables.len(), distinct_pairs(&room)), (games, games));
        assert_eq!(room.roll.round as usize, pupils - 1 + pupils % 2);
        assert!(most_uneven_colours(&room) <= 1, "{pupils} pupils");
        assert_eq!(
            room.standings().iter().map(|it| it.half_points as usize).sum::<usize>(),
            2 * games
        );
    }
}

#[test]
fn a_swiss_pairs_equal_scores_and_gives_nobody_two_byes() {
    let mut room = class_of(16);
    order(&mut room, Order::Swiss(4));
    for round in 2..=5 {
        for index in room.current() {
            order(&mut room, Order::Decide(index, Some(Guest::One)));
        }
        let _ = room.obey(Order::Round(round), Instant::now());
    }
    let counts = room.standings().iter().counts_by(|it| it.half_points / 2);
    assert_eq!([0, 1, 2, 3, 4].map(|wins| counts[&wins]), [1, 4, 6, 4, 1]);

    let mut rng = StdRng::seed_from_u64(2);
    for pupils in [9, 15, 31] {
        let mut room = class_of(pupils);
        order(&mut room, Order::Swiss(5));
        while !room.is_over() {
            play_round(&mut room, &mut rng);
        }
        assert_eq!(
            (distinct_pairs(&room), room.roll.byes.iter().unique().count()),
            (pupils / 2 * 5, 5)
        );
        assert!(most_uneven_colours(&room) <= 3);
    }
}

#[test]
fn however_people_come_and_go_nobody_meets_twice_or_plays_while_out_and_the_rounds_end() {
    for seed in 0..60 {
        let mut rng = StdRng::seed_from_u64(seed);
        let mut room = class_of(rng.random_range(4..10));
        order(&mut room, if seed % 2 == 0 { Order::RoundRobin } else { Order::Swiss(12) });
        for _ in 0..12 {
            if rng.random_bool(0.3) {
                come_in(&mut room);
            }
            if let [_, _, leaver, ..] = room.playing()[..]
                && rng.random_bool(0.3)
            {
                order(&mut room, Order::Dismiss(leaver));
            }
            let earlier = room.tables.len();
            if !room.is_over() {
                play_round(&mut room, &mut rng);
            }
            let mut seated = room.roll.meetings[earlier..].iter().flat_map(|it| it.members);
            assert!(seated.all(|id| room.playing().contains(&id)));
        }
        assert!(room.is_over() && distinct_pairs(&room) == room.tables.len(), "seed {seed}");
    }
}

#[test]
fn only_an_accepted_name_plays_and_it_is_unique_and_final() {
    let mut room = class_of(2);
    let late = room.knock().unwrap();
    assert_eq!(room.obey(Order::Admit(late), Instant::now()), Err(Refused::NotOpen));
    assert_eq!(name(&mut room, late, " pupil 1 "), Err(Refused::NameTaken));
    assert_eq!(name(&mut room, 1, "Another"), Err(Refused::NotOpen));
    name(&mut room, late, "Late").unwrap();
    order(&mut room, Order::RoundRobin);
    assert_eq!((room.seat_of(late), room.standings().len()), (None, 2));
}

#[test]
fn an_order_or_a_move_that_comes_again_changes_nothing() {
    let now = Instant::now();
    let mut room = class_of(4);
    order(&mut room, Order::Swiss(3));
    let first = room.roll.meetings[0].members[0];
    let play = Request::local(room.tables[0].serial(), Action::Play(4));
    assert_eq!(room.act(first, play.clone(), now), Ok(Some(0)));
    play_round(&mut room, &mut StdRng::seed_from_u64(3));
    let before = format!("{room:?}");
    for again in [
        Order::Swiss(3),
        Order::RoundRobin,
        Order::Round(2),
        Order::Round(3),
        Order::Decide(0, None),
    ] {
        assert_eq!(room.obey(again, now), Err(Refused::NotOpen));
    }
    assert_eq!(room.act(first, play, now), Err(Refused::Stale));
    assert_eq!(format!("{room:?}"), before);
}
