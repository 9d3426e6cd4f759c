//! The recurring ideas of these games, by the names that players use.

use serde::{Deserialize, Serialize};
use tr::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Motif {
    Line,
    Block,
    Fork,
    ForcingSequence,
    OpenTwo,
    StackedThreats,
    Zugzwang,
    OddThreat,
    EvenThreat,
    OpenThree,
    Four,
    OpenFour,
    FourThree,
    DoubleThree,
    DoubleFour,
    ContinuousFours,
    ContinuousThreats,
    FoulTrap,
}

impl Motif {
    pub const ALL: [Motif; 18] = [
        Motif::Line,
        Motif::Block,
        Motif::Fork,
        Motif::ForcingSequence,
        Motif::OpenTwo,
        Motif::StackedThreats,
        Motif::Zugzwang,
        Motif::OddThreat,
        Motif::EvenThreat,
        Motif::OpenThree,
        Motif::Four,
        Motif::OpenFour,
        Motif::FourThree,
        Motif::DoubleThree,
        Motif::DoubleFour,
        Motif::ContinuousFours,
        Motif::ContinuousThreats,
        Motif::FoulTrap,
    ];

    pub fn title(self) -> String {
        self.words().0
    }

    /// What the motif is, in one sentence.
    pub fn definition(self) -> String {
        self.words().1
    }

    /// What to do about the motif at the board.
    pub fn lesson(self) -> String {
        self.words().2
    }

    /// The title, the definition and the lesson.
    fn words(self) -> (String, String, String) {
        match self {
            Motif::Line => (
                tr!("Completing a Line"),
                tr!("A line that lacks one piece wins as soon as that piece is played."),
                tr!(
                    "Before each move, look along every row, column and diagonal for a win of your own. Lines with a gap in the middle are the easiest to miss."
                ),
            ),
            Motif::Block => (
                tr!("Blocking"),
                tr!("A line that lacks one piece must be blocked at once."),
                tr!(
                    "After each move of your opponent, follow the four lines through the new piece. Only a win of your own comes before a block."
                ),
            ),
            Motif::Fork => (
                tr!("Fork"),
                tr!("One move makes two threats, and only one can be blocked."),
                tr!(
                    "Look for a free cell where two of your lines cross. When your opponent has one, take it first, or make a threat whose answer lies elsewhere."
                ),
            ),
            Motif::ForcingSequence => (
                tr!("Forcing Sequence"),
                tr!("Each threat forces a reply, until there are two at once."),
                tr!(
                    "While you threaten, you choose both sides’ moves. Follow the sequence to its end before you begin, since a threat that is spent does not come back."
                ),
            ),
            Motif::OpenTwo => (
                tr!("Open Two"),
                tr!("Two discs with level room on both sides become three that win at either end."),
                tr!(
                    "It decides many games in the first moves, on the bottom row. Answer at once by playing right beside the pair."
                ),
            ),
            Motif::StackedThreats => (
                tr!("Stacked Threats"),
                tr!(
                    "One threat lies right above another, so that blocking the first opens the second."
                ),
                tr!(
                    "Once you have a threat, aim a second line at the cell above or below it. Then fill that column."
                ),
            ),
            Motif::Zugzwang => (
                tr!("Zugzwang"),
                tr!("Nothing is threatened, but a move must be made, and every move loses."),
                tr!(
                    "Late in the game, count the cells that each side can still play safely. Whoever runs out first must open the way for the other."
                ),
            ),
            Motif::OddThreat => (
                tr!("Odd Threat"),
                tr!("A threat waits on an odd row, until the other side must play under it."),
                tr!(
                    "Count rows from the bottom. As the usual board fills, the odd rows fall to the player who began. So that player should aim lines at the third and fifth rows."
                ),
            ),
            Motif::EvenThreat => (
                tr!("Even Threat"),
                tr!("A threat waits on an even row, until the other side must play under it."),
                tr!(
                    "Count rows from the bottom. By always answering in the same column, the second player gets the even rows. So that player should aim lines at the second, fourth and sixth rows."
                ),
            ),
            Motif::OpenThree => (
                tr!("Open Three"),
                tr!("Three stones have room to become an open four."),
                tr!(
                    "Stop it at once, at an end or in its gap. Only a four of your own can put that off."
                ),
            ),
            Motif::Four => (
                tr!("Four"),
                tr!("Four stones lack one to be five, so the reply is forced."),
                tr!(
                    "A four that can be blocked wins nothing by itself, and gives your opponent a stone. Keep it until it does something more."
                ),
            ),
            Motif::OpenFour => (
                tr!("Open Four"),
                tr!("Four in a row with both ends free cannot be stopped."),
                tr!(
                    "It is too late to defend once it is there. Stop the open three that it grows from."
                ),
            ),
            Motif::FourThree => (
                tr!("Four-Three"),
                tr!("One move makes a four and an open three."),
                tr!(
                    "The four must be blocked, and the three then becomes an open four. Check that the block does not make a four. In renju this is Black’s usual way to win."
                ),
            ),
            Motif::DoubleThree => (
                tr!("Double Three"),
                tr!("One move makes two open threes."),
                tr!(
                    "Only one can be stopped. Watch for a cell where two open twos cross. In renju it is forbidden to Black."
                ),
            ),
            Motif::DoubleFour => (
                tr!("Double Four"),
                tr!("One move makes two fours."),
                tr!(
                    "Threes that are blocked at one end look harmless until two of them cross. In renju it is forbidden to Black."
                ),
            ),
            Motif::ContinuousFours => (
                tr!("Continuous Fours"),
                tr!("Four after four leaves no choice of reply, until one cannot be stopped."),
                tr!(
                    "Players call it VCF. Every reply is known, so you can read it to the end. It is faster than any open three of your opponent’s."
                ),
            ),
            Motif::ContinuousThreats => (
                tr!("Continuous Threats"),
                tr!("Threes and fours in turn keep the other side defending to the end."),
                tr!(
                    "Players call it VCT. A three can be answered in several ways, and with fours, so check each of them."
                ),
            ),
            Motif::FoulTrap => (
                tr!("Foul Trap"),
                tr!("White makes a four whose only block is forbidden to Black."),
                tr!(
                    "As White, look for a line of yours through a forbidden cell. As Black, mend such a cell before White can use it."
                ),
            ),
        }
    }
}
