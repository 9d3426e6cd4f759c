//! The prover beside another, on a file of problems.
//!
//! A line of the file has the attack (`fours` or `threats`), the result (`win` or `none`) and the
//! position, parted by tabs. A peer reads `ATTACK MILLISECONDS POSITION`, and answers `RESULT MICROSECONDS`.

use std::fmt::Write;
use std::time::Duration;

use ai_api::{Attack, Budget, Finding, LocalHost, Rules, notation};
use anyhow::{Context, Result, bail, ensure};
use tactician::prover;

use crate::peer::Peer;

/// One prover's results with one attack. A problem that it misses has no time.
type Times = Vec<Option<Duration>>;

pub fn compare(text: &str, rules: Rules, budget: Budget, peer: Option<&str>) -> Result<String> {
    let mut peer = peer.map(Peer::start).transpose()?;
    let mut summary = String::new();
    for (name, attack) in [("fours", Attack::Fours), ("threats", Attack::Threats)] {
        let mut own = Times::new();
        let mut theirs = Times::new();
        for (line, number) in text.lines().zip(1..) {
            let [kind, expected, position, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
                bail!("line {number} does not have an attack, a result and a position");
            };
            if kind != name {
                continue;
            }
            let board =
                notation::parse(rules, position).with_context(|| format!("line {number}"))?;
            let proof = prover::prove(&board, attack, budget, &LocalHost::default());
            let result = match proof.finding {
                Finding::Win(_) => "win",
                Finding::NoWin => "none",
                Finding::Unknown => "unknown",
            };
            ensure!(
                [expected, "unknown"].contains(&result),
                "line {number} is {expected}, and not {result}"
            );
            own.push((result == expected).then_some(proof.time));
            if let Some(peer) = &mut peer {
                let answer = peer
                    .ask(&format!("{name} {} {position}", budget.time.as_millis()), budget.time)?;
                let (result, micros) = answer.split_once(' ').context("the peer gave no time")?;
                let time = Duration::from_micros(micros.parse()?);
                theirs.push((result == expected && time <= budget.time).then_some(time));
            }
        }
        describe(&mut summary, name, &own, &theirs)?;
    }
    Ok(summary.trim_end().to_owned())
}

fn describe(summary: &mut String, name: &str, own: &Times, theirs: &Times) -> Result<()> {
    for (who, times) in [("tactician", own), ("peer", theirs)] {
        let solved = times.iter().flatten();
        if !times.is_empty() {
            let time: Duration = solved.clone().sum();
            writeln!(
                summary,
                "{name}, {who}: {} of {}, those in {time:.1?}",
                solved.count(),
                times.len()
            )?;
        }
    }
    if !theirs.is_empty() {
        let both: Vec<_> =
            own.iter().zip(theirs).filter_map(|(own, theirs)| own.zip(*theirs)).collect();
        let ratio = both
            .iter()
            .map(|times| times.1)
            .sum::<Duration>()
            .div_duration_f64(both.iter().map(|times| times.0).sum());
        let only_theirs = theirs.iter().flatten().count() - both.len();
        writeln!(
            summary,
            "{name}: {ratio:.1} times as fast where both succeed; the peer alone solves {only_theirs}"
        )?;
    }
    Ok(())
}
