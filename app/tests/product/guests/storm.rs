//! Seeded random actions of guests and teachers, with kills. `make storm` runs the long versions.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::client::Client;
use super::{LOG, Served};
use crate::support::{Home, Json, number_setting};

const TERMS: [&str; 4] = [
    "--game tictactoe",
    "--game connect4 --clock 6000+1",
    "--game 7x7x5 --opening swap2",
    "--game renju --opening taraguchi10 --clock 6000+0",
];
/// Taken, from a token that was withdrawn, refused by the rules, or too fast.
const ANSWERS: [u16; 4] = [200, 401, 409, 429];

fn seeded() -> Xoshiro256PlusPlus {
    Xoshiro256PlusPlus::seed_from_u64(number_setting("STORM_SEED", 1))
}

/// Every order that a button of the teacher's page gives.
pub fn orders_in(view: &Value) -> Vec<Value> {
    match view {
        Value::Object(fields) if fields.contains_key("action") => vec![view["action"].clone()],
        Value::Object(fields) => fields.values().flat_map(orders_in).collect(),
        Value::Array(items) => items.iter().flat_map(orders_in).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn a_table_keeps_every_move_through_random_actions_and_kills() {
    let mut rng = seeded();
    for terms in TERMS {
        let home = Home::new();
        let mut served = Served::start(&home, terms);
        let guests = served.seat_both();
        let standing = || {
            let view = guests[0].view();
            [view["stones"].clone(), view["serial"].clone(), view["cards"].column("wins").into()]
        };
        for _ in 0..number_setting("STORM_ACTIONS", 100) {
            if rng.random_ratio(1, 40) {
                let before = standing();
                drop(served);
                served = Served::start(&home, "--resume");
                assert_eq!(standing(), before, "{terms}");
            }
            let answer = guests.choose(&mut rng).unwrap().act_at_random(&mut rng);
            assert!(answer.is_none_or(|it| ANSWERS.contains(&it)), "{terms}: {answer:?}");
        }
        drop(served);
        assert!(!home.json("history").rows().is_empty());
        assert_eq!(home.read(LOG), "", "{terms}");
    }
}

struct Class {
    served: Served,
    teacher: Client,
    pupils: Vec<Client>,
}

impl Class {
    fn at(served: Served) -> Class {
        Class { teacher: served.enter("host", "a"), served, pupils: Vec::new() }
    }

    fn act(&mut self, rng: &mut Xoshiro256PlusPlus) -> Option<u16> {
        let order = match rng.random_range(0..100) {
            0..6 => {
                let pupil = self.served.enter("join", &format!("{:x}", rng.random::<u64>()));
                let answer =
                    pupil.act(json!({ "name": format!("Pupil {}", rng.random_range(0..7)) }));
                self.pupils.retain(|other| !other.view().is_null());
                self.pupils.push(pupil);
                return Some(answer);
            }
            6 => json!({ "seat": rng.random_range(0..2) }),
            7 => json!({ "swiss": rng.random_range(1..6) }),
            8..14 => orders_in(&self.teacher.view()["teacher"]["buttons"]).choose(rng)?.clone(),
            14..17 => orders_in(&self.teacher.view()).choose(rng)?.clone(),
            _ => return self.pupils.choose(rng)?.act_at_random(rng),
        };
        Some(self.teacher.post(&order.to_string()))
    }

    /// Kills the server and brings it back. An engine may have moved meanwhile, so there can be more, but not less.
    fn restarted(self, home: &Home, moves: bool) -> Class {
        let Class { served, teacher, pupils } = self;
        let before = teacher.view();
        let old_url = served.links["url"].clone();
        drop(served);
        let served =
            Served::start(home, if moves { "--resume --listen 127.0.0.1:0" } else { "--resume" });
        let class = if served.links["url"] == old_url {
            Class { served, teacher, pupils }
        } else {
            Class::at(served)
        };
        let after = class.teacher.view();
        assert_eq!(after["boards"].rows().len(), before["boards"].rows().len());
        for (old, new) in before["boards"].rows().iter().zip(after["boards"].rows()) {
            let is_kept =
                old["stones"].rows().iter().all(|stone| new["stones"].rows().contains(stone));
            assert!(
                is_kept && new["serial"].count() >= old["serial"].count(),
                "{old} became {new}"
            );
        }
        if !before["boards"].rows().is_empty() {
            for old in before["standings"].rows() {
                let new = after["standings"].row("name", old["name"].text());
                assert!(half_points(new) >= half_points(old), "{old} became {new}");
            }
        }
        class
    }
}

fn half_points(row: &Value) -> u32 {
    let points = row["points"].text();
    2 * points.trim_end_matches('½').parse().unwrap_or(0) + u32::from(points.ends_with('½'))
}

#[test]
fn a_room_keeps_every_move_and_point_through_random_actions_kills_and_changes_of_address() {
    let mut rng = seeded();
    let mut finished = 0;
    for terms in TERMS {
        let home = Home::new();
        let open = || Class::at(Served::start(&home, &format!("{terms} --room")));
        let mut class = open();
        for _ in 0..number_setting("STORM_ACTIONS", 400) {
            if rng.random_ratio(1, 60) {
                class = class.restarted(&home, rng.random_ratio(1, 4));
            }
            let answer = class.act(&mut rng);
            assert!(answer.is_none_or(|it| ANSWERS.contains(&it)), "{terms}: {answer:?}");
            if class.teacher.view()["status"] == "The Tournament Is Over" {
                finished += 1;
                class = open();
            }
        }
        assert_eq!(home.read(LOG), "", "{terms}");
    }
    println!("{finished} tournaments were played to their ends");
    assert!(finished > 0);
}
