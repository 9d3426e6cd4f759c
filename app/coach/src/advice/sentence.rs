//! What a move achieves, in words.

use ai_api::{Cell, Side};
use tr::tr;

use super::{Advice, Reason};
use crate::{Motif, Voice, Who};

impl Advice {
    /// The reason, and how a win works if that shows at once. It is empty if no reason is known.
    pub fn sentence(&self, voice: &Voice) -> String {
        let how = self.combination.as_ref().and_then(|it| it.sentence(voice.naming));
        let sentences: Vec<_> = self.reason_sentence(voice).into_iter().chain(how).collect();
        sentences.join(" ")
    }

    /// The sentence for a move that is advised, which names the move even if no reason is known.
    pub fn recommendation(&self, voice: &Voice) -> String {
        if self.reason == Reason::Unknown {
            tr!("Try {played}.", played = voice.naming.playing(self.cell))
        } else {
            self.sentence(voice)
        }
    }

    fn reason_sentence(&self, voice: &Voice) -> Option<String> {
        let naming = voice.naming;
        let cell = naming.subject(self.cell);
        let played = naming.playing(self.cell);
        let loses = |moves| can_win_after(voice, !self.side, self.cell, moves);
        Some(match (&self.reason, &voice.players[!self.side]) {
            (Reason::Forks | Reason::Unknown, _) => return None,
            (Reason::WinsNow, _) => tr!("{cell} completes a line and wins.", cell),
            (Reason::BlocksWin, Who::You) => {
                tr!("{cell} blocks the line that you were about to complete.", cell)
            }
            (Reason::BlocksWin, Who::Named(name)) => {
                tr!("{cell} blocks the line that {name} was about to complete.", cell, name)
            }
            (&Reason::WinsByForce(moves), Who::You) => tr!(
                "{cell} wins in {n} move, whatever you do."
                    | "{cell} wins in {n} moves, whatever you do." % moves,
                cell
            ),
            (&Reason::WinsByForce(moves), Who::Named(name)) => tr!(
                "{cell} wins in {n} move, whatever {name} does."
                    | "{cell} wins in {n} moves, whatever {name} does." % moves,
                cell,
                name
            ),
            (Reason::LongWin(win), _) => win.sentence(naming),
            (Reason::OnlyMove, _) => tr!("Every move but {played} loses.", played),
            (&Reason::Lost(moves), _) => {
                format!("{} {}", tr!("No move saves the game."), loses(moves))
            }
            (&Reason::Loses(moves), _) => loses(moves),
            (&Reason::Threatens(threat), _) => {
                tr!("{cell} threatens to win {place}.", cell, place = naming.place(threat))
            }
            (Reason::MakesThree, _) => tr!("{cell} makes an open three.", cell),
            (Reason::StopsThree, Who::You) => tr!("{cell} stops your open three.", cell),
            (Reason::StopsThree, Who::Named(name)) => {
                tr!("{cell} stops {name}’s open three.", cell, name)
            }
            (&Reason::StopsFork(fork), _) if self.motif == Some(Motif::FoulTrap) => {
                tr!("{cell} stops White’s foul trap {place}.", cell, place = naming.place(fork))
            }
            (&Reason::StopsFork(fork), Who::You) => {
                tr!(
                    "{cell} stops you from making two threats at once {place}.",
                    cell,
                    place = naming.place(fork)
                )
            }
            (&Reason::StopsFork(fork), Who::Named(name)) => {
                tr!(
                    "{cell} stops {name} from making two threats at once {place}.",
                    cell,
                    name,
                    place = naming.place(fork)
                )
            }
            (Reason::Avoids, Who::You) => tr!("{cell} leaves you no quick win.", cell),
            (Reason::Avoids, Who::Named(name)) => {
                tr!("{cell} leaves {name} no quick win.", cell, name)
            }
            (&Reason::Waits(threat), _) => {
                tr!(
                    "{cell} makes a waiting threat {place}, on row {row}.",
                    cell,
                    place = naming.place(threat),
                    row = threat.row + 1
                )
            }
            (Reason::Middle, _) => {
                tr!("{cell} takes the middle, which is part of the most lines.", cell)
            }
            (&Reason::Builds(count), _) => tr!(
                "{cell} makes {pieces} in a line that can still be completed.",
                cell,
                pieces = count
            ),
            (&Reason::Spoils(count), Who::You) => {
                tr!("{cell} spoils a line in which you had {pieces}.", cell, pieces = count)
            }
            (&Reason::Spoils(count), Who::Named(name)) => tr!(
                "{cell} spoils a line in which {name} had {pieces}.",
                cell,
                name,
                pieces = count
            ),
            (Reason::Draws, _) => tr!("{cell} keeps the draw: neither side can force a win.", cell),
            (Reason::Estimate { percent, is_best: true }, _) => {
                tr!("{cell} looks best, with chances estimated at {percent}%.", cell, percent)
            }
            (Reason::Estimate { percent, is_best: false }, _) => {
                tr!("{cell} leaves chances estimated at {percent}%.", cell, percent)
            }
            (Reason::LooksBest, _) => tr!("{cell} looks best.", cell),
        })
    }
}

/// Says that `winner` has a win of so many moves once `cell` has been played.
pub fn can_win_after(voice: &Voice, winner: Side, cell: Cell, moves: u32) -> String {
    let played = voice.naming.playing(cell);
    match &voice.players[winner] {
        Who::You => tr!(
            "After {played}, you can win in {n} move."
                | "After {played}, you can win in {n} moves." % moves,
            played
        ),
        Who::Named(name) => tr!(
            "After {played}, {name} can win in {n} move."
                | "After {played}, {name} can win in {n} moves." % moves,
            played,
            name
        ),
    }
}
