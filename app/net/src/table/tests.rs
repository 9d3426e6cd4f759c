use inarow_game::{Choice, Ending, Reason};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::*;

const SECOND: Duration = Duration::from_secs(1);

fn seated(terms: Terms, now: Instant) -> Table {
    let mut table = Table::new(terms);
    for guest in Guest::BOTH {
        table.arrive(guest, now);
    }
    table
}

fn plain(rules: Rules) -> Terms {
    Terms { rules, clock: None, opening: None }
}

fn send(table: &mut Table, guest: Guest, action: Action, now: Instant) -> Result<(), Refused> {
    table.act(guest, Request { serial: table.serial(), action, thought_ms: None }, now)
}

fn random_action(rules: Rules, rng: &mut impl Rng) -> Action {
    let proposal = *[Proposal::Draw, Proposal::TakeBack, Proposal::Rematch].choose(rng).unwrap();
    match rng.random_range(0..40) {
        0 => Action::Resign,
        1 => Action::Pass,
        2..6 => Action::Offer(proposal),
        6..9 => Action::Accept(proposal),
        9..11 => Action::Decline(proposal),
        11..15 => Action::Choose(
            *[Choice::PlaceTwo, Choice::Take(Side::First), Choice::Take(Side::Second)]
                .choose(rng)
                .unwrap(),
        ),
        _ => Action::Play(rng.random_range(0..rules.cell_count() + 2)),
    }
}

#[test]
fn however_messages_are_lost_repeated_and_reordered_each_counts_at_most_once_and_only_for_its_sender()
 {
    let renju = Terms {
        rules: "7x7x5,renju".parse().unwrap(),
        clock: Some(Clock::of_seconds(20, 1)),
        opening: Some(OpeningRule::Swap2),
    };
    let mut games = 0;
    for seed in 0..60 {
        let terms = [plain(Rules::TIC_TAC_TOE), plain(Rules::FOUR_IN_A_ROW), renju][seed % 3];
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed as u64);
        let mut now = Instant::now();
        let mut table = seated(terms, now);
        // Each message, and whether it has been taken.
        let mut network: Vec<(Guest, Request, bool)> = Vec::new();
        for _ in 0..1000 {
            let request = Request {
                serial: table.serial(),
                action: random_action(terms.rules, &mut rng),
                thought_ms: Some(rng.random_range(0..400)),
            };
            network.push((*Guest::BOTH.choose(&mut rng).unwrap(), request, false));
            now += Duration::from_millis(rng.random_range(0..200));
            table.wake(now);

            let late = rng.random_range(0..network.len().min(4));
            let (guest, request, was_taken) = network.iter_mut().nth_back(late).unwrap();
            let before = table.clone();
            if table.act(*guest, request.clone(), now).is_err() {
                assert!(
                    table.game() == before.game()
                        && table.serial() == before.serial()
                        && table.offer() == before.offer()
                );
                continue;
            }
            assert!(!std::mem::replace(was_taken, true) && request.serial == before.serial());
            if matches!(request.action, Action::Play(_) | Action::Pass | Action::Choose(_)) {
                assert_eq!(before.on_turn(), Some(*guest));
                assert_eq!(table.game().steps().len(), before.game().steps().len() + 1);
            }
            assert!(table.serial() > before.serial() || table.game() == before.game());
        }
        games += table.standing().round;
    }
    assert!(games > 100, "{games}");
}

#[test]
fn a_take_back_needs_consent_and_a_rematch_changes_who_begins() {
    let now = Instant::now();
    let mut table = seated(plain(Rules::TIC_TAC_TOE), now);
    send(&mut table, Guest::One, Action::Play(4), now).unwrap();
    send(&mut table, Guest::One, Action::Offer(Proposal::TakeBack), now).unwrap();
    for (guest, proposal) in [(Guest::One, Proposal::TakeBack), (Guest::Two, Proposal::Draw)] {
        assert_eq!(send(&mut table, guest, Action::Accept(proposal), now), Err(Refused::NotOpen));
    }
    send(&mut table, Guest::Two, Action::Accept(Proposal::TakeBack), now).unwrap();
    assert!(table.game().is_blank());

    send(&mut table, Guest::One, Action::Play(0), now).unwrap();
    send(&mut table, Guest::One, Action::Offer(Proposal::Draw), now).unwrap();
    send(&mut table, Guest::Two, Action::Decline(Proposal::Draw), now).unwrap();
    assert!(!table.can_offer(Guest::One, Proposal::Draw));
    send(&mut table, Guest::Two, Action::Resign, now).unwrap();
    for guest in Guest::BOTH {
        send(&mut table, guest, Action::Offer(Proposal::Rematch), now).unwrap();
    }
    assert_eq!((table.on_turn(), Guest::BOTH.map(|it| table.wins(it))), (Some(Guest::Two), [1, 0]));
}

#[test]
fn a_clock_waits_for_both_guests_and_gives_back_lag_up_to_a_limit() {
    let start = Instant::now();
    let mut table =
        Table::new(Terms { clock: Some(Clock::of_seconds(10, 0)), ..plain(Rules::FOUR_IN_A_ROW) });
    table.arrive(Guest::One, start);
    send(&mut table, Guest::One, Action::Play(3), start).unwrap();
    assert_eq!(table.wake_at(), None);

    let begun = start + 60 * SECOND;
    table.arrive(Guest::Two, begun);
    send(&mut table, Guest::Two, Action::Play(3), begun).unwrap();
    let mut play = |guest, thought_ms, now| {
        table
            .act(
                guest,
                Request {
                    serial: table.serial(),
                    action: Action::Play(0),
                    thought_ms: Some(thought_ms),
                },
                now,
            )
            .unwrap();
        table.time_left(guest, now).unwrap().as_millis()
    };
    assert_eq!(play(Guest::One, 900, begun + SECOND), 9100);
    assert_eq!(play(Guest::Two, 0, begun + 3 * SECOND), 8300);
    assert!(!table.wake(begun + 12 * SECOND) && table.wake(begun + 13 * SECOND));
    assert_eq!(table.game().ending(), Some(Ending::win(Side::Second, Reason::Time)));
}
