//! A room's results, for the report that any tournament has.

use ai_api::BySide;
use inarow_arena::tournament::report::ClassReport;
use itertools::Itertools;

use super::Room;

pub fn of(room: &Room) -> ClassReport {
    let standings = room.standings().into_iter().sorted_by_key(|it| it.id).collect_vec();
    let index = |id| standings.partition_point(|it| it.id < id);
    let played = room.roll.meetings.iter().zip(&room.tables).filter(|(_, it)| it.game().is_over());
    let games = played.map(|(meeting, table)| {
        let players = BySide::from_fn(|side| index(meeting.members[table.guest_on(side) as usize]));
        (players, table.game().clone())
    });
    let players =
        standings.iter().map(|it| (room.roll.members[&it.id].name.clone(), it.half_points));
    ClassReport::new(room.terms.rules, super::view::progress(room), players, games)
}
