//! Guests while the host's disk is full.

use serde_json::json;

use super::{LOG, Served};
use crate::support::{Disk, Home, Json, wait_until};

#[test]
#[ignore = "mounts a file system"]
fn play_goes_on_and_every_move_is_kept_once_there_is_room() {
    for is_room in [false, true] {
        let home = Home::new();
        let disk = Disk::mount(&home);
        let served =
            Served::start(&home, if is_room { "--game gomoku --room" } else { "--game gomoku" });
        let players = if is_room {
            let teacher = served.enter("host", "a");
            let pupils = ["1", "2"].map(|digit| served.knock(digit, digit));
            disk.fill();
            assert_eq!(
                [r#"{"admit-all":2}"#, r#""round-robin""#].map(|it| teacher.post(it)),
                [200; 2]
            );
            pupils
        } else {
            disk.fill();
            served.seat_both()
        };
        let play = |ply: usize| assert_eq!(players[ply % 2].act(json!({ "play": 2 * ply })), 200);
        for ply in 0..14 {
            play(ply);
            disk.fill();
        }
        assert!(home.read(LOG).contains("No space left on device"));
        disk.free();
        play(14);
        if !is_room {
            wait_until("the game is stored", || {
                home.json("history")[0]["moves"]
                    .as_str()
                    .is_some_and(|it| it.split(' ').count() == 15)
            });
        }
        drop(served);
        let _served = Served::start(&home, "--resume");
        assert_eq!(players[1].view()["stones"].rows().len(), 15);
    }
}
