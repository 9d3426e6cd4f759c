//! An example of each motif, for the help.

use ai_api::{Board, notation};

use super::{Advice, Motif};

const LONGEST_EXAMPLE: u32 = 4;

impl Motif {
    /// A position, and the move that shows the motif in it, explained.
    pub fn example(self) -> Option<(Board, Advice)> {
        let (rules, position) = match self {
            Motif::Line => ("connect4", "1122443"),
            Motif::Block => ("connect4", "1474144"),
            Motif::Fork => ("tictactoe", "a1 b1 b2 c3 a3"),
            Motif::ForcingSequence => ("connect4", "313723225"),
            Motif::OpenTwo => ("connect4", "44335"),
            Motif::StackedThreats => ("connect4", "34163344131147"),
            Motif::Zugzwang => ("connect4", "34333444646661646331111177"),
            Motif::OddThreat => ("connect4", "3137233245444224734232777766"),
            Motif::EvenThreat => ("connect4", "3663423224463644232236647777"),
            Motif::OpenThree => ("9x9x5", "d5 d4 e5 e6 f5"),
            Motif::Four => ("9x9x5", "c5 b5 d5 d4 e5 e7 f5"),
            Motif::OpenFour => ("9x9x5", "d5 d4 e5 e6 f5 g7 g5"),
            Motif::FourThree => ("9x9x5", "c4 b4 d4 d3 e4 d6 f5 g8 f6 h2 f4"),
            Motif::DoubleThree => ("9x9x5", "d4 d3 e4 d6 f5 g8 f6 h2 f4"),
            Motif::DoubleFour => ("9x9x5", "c4 b4 d4 d3 e4 d6 f5 f8 f6 h2 f7 h6 f4"),
            Motif::ContinuousFours => {
                ("9x9x5", "first=b3,c3,d3,e4,e5,f7,g8 second=a3,e2,c6,g4,h6,b7,g1 turn=first e3")
            }
            Motif::ContinuousThreats => ("9x9x5", "e3 f4 e4 d3 f5 e2 c4 d4 d5 b3 c5"),
            Motif::FoulTrap => {
                ("9x9x5,renju", "first=c5,d5,e6,e7,h2,a1 second=f4,c7,b8,g7,b3 turn=second d6")
            }
        };
        let mut board = notation::parse(rules.parse().ok()?, position).ok()?;
        let cell = board.undo()?;
        let advice = Advice::unaided(&board, cell, LONGEST_EXAMPLE);
        Some((board, advice))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_example_shows_its_motif() {
        let shown = super::Motif::ALL.map(|motif| motif.example().and_then(|it| it.1.motif));
        assert_eq!(shown, super::Motif::ALL.map(Some));
    }
}
