//! What a reader or a writer assumed or left out.

use std::fmt;

use ai_api::Rules;
use tr::tr;

use super::{Doubt, MoveError};

/// A warning, which displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Warning {
    RulesAssumed(Rules),
    RulesContradicted { named: Rules, used: Rules },
    RulesOverruled { own: Rules, given: Rules },
    ResultContradicted,
    ResultNotUnderstood(String),
    TurnAssumed,
    OrderAssumed,
    EncodingGuessed,
    CutShort,
    PassesLeftOut,
    IllegalLastMove(MoveError),
    VariationsNotShown,
    EditsAfterTheEnd,
    MovesLeftOut(usize),
    BytesLeftOut(usize),
    TextLeftOut { first_line: usize, lines: usize },
    Offsets,
    LinesJoined { first_line: usize },
    MayBeOneGame { first_line: usize },
    MayBeScored,
    NotesNotWritten,
    EndingNotWritten,
    DetailsNotWritten,
    FactsNotWritten,
}

impl Warning {
    /// Whether the game that was read lacks something that its file has.
    pub fn is_about_a_loss(&self) -> bool {
        use Warning::*;
        matches!(
            self,
            CutShort
                | PassesLeftOut
                | IllegalLastMove(_)
                | MovesLeftOut(_)
                | BytesLeftOut(_)
                | TextLeftOut { .. }
        )
    }

    /// The other way to read the file, if this warning is about one.
    pub fn doubt(&self) -> Option<Doubt> {
        match self {
            Warning::MayBeOneGame { .. } => Some(Doubt::Join),
            Warning::MayBeScored => Some(Doubt::Scored),
            _ => None,
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        use Warning::*;

        f.write_str(&match self {
            RulesAssumed(rules) => {
                tr!("The rules are not stated, so {rules} is assumed.", rules)
            }
            RulesContradicted { named, used } => tr!(
                "Play goes on after the game would have ended under {named}, so it is read as {used}.",
                named,
                used
            ),
            RulesOverruled { own, given } => {
                tr!("The file holds {own}, which is used in place of {given}.", own, given)
            }
            ResultContradicted => {
                tr!("The stated result differs from the one on the board, which is used.")
            }
            ResultNotUnderstood(text) => {
                tr!("The result “{text}” is not understood.", text)
            }
            TurnAssumed => tr!(
                "The side to move is not stated, so it is the one with fewer stones, or else Black."
            ),
            OrderAssumed => {
                tr!("Stones that are listed by colour are played in turns, in the order given.")
            }
            EncodingGuessed => {
                tr!("The text encoding is guessed, so names and comments may come out wrong.")
            }
            CutShort => tr!("The record is cut short, and is read as far as it goes."),
            PassesLeftOut => tr!("Passes that the rules do not allow are left out."),
            IllegalLastMove(error) => {
                tr!("The last move is left out, and forfeits the game: {problem}.", problem = error)
            }
            VariationsNotShown => {
                tr!("Some variations cannot be played. They are kept only for saving as SGF.")
            }
            EditsAfterTheEnd => {
                tr!("The board is edited after the game’s end. That is kept only for saving as SGF.")
            }
            MovesLeftOut(count) => tr!(
                "{n} move cannot be played, and is left out."
                    | "{n} moves cannot be played, and are left out." % *count
            ),
            BytesLeftOut(offset) => {
                tr!("What follows the last variation, from byte {offset} on, is left out.", offset)
            }
            TextLeftOut { first_line, lines: 1 } => {
                tr!("Text on line {line} is not moves, and is left out.", line = first_line)
            }
            TextLeftOut { first_line, lines } => tr!(
                "Text on {n} line, from line {line} on, is not moves, and is left out."
                    | "Text on {n} lines, from line {line} on, is not moves, and is left out."
                        % *lines,
                line = first_line
            ),
            Offsets => {
                tr!("The numbers are read as Gomocup openings: offsets from the centre.")
            }
            LinesJoined { first_line } => {
                tr!("The lines from line {line} on are read as one game.", line = first_line)
            }
            MayBeOneGame { first_line } => tr!(
                "The lines from line {line} on are read as a game each, but they also make one game: for that, give --join.",
                line = first_line
            ),
            MayBeScored => tr!(
                "The last number of each line is read as moves. If it is a score, give --scored."
            ),
            NotesNotWritten => {
                tr!("Variations, comments and marks are left out: SGF and RenLib libraries hold them.")
            }
            DetailsNotWritten => tr!(
                "PSQ holds no date, clock, set-up or opening rule, and has Black begin: SGF and move lists keep all of that."
            ),
            FactsNotWritten => tr!("A RenLib library holds no players, date, result or opening rule: SGF does."),
EndingNotWritten => {
                tr!("PSQ cannot say how this game ended: SGF and move lists can.")
            }
        })
    }
}
