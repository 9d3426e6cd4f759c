//! A hint in steps, each of which gives more away.

use ai_api::{Board, Cell, Diagram, Mark};
use tr::tr;

use super::{Advice, Reason};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HintStep {
    pub text: String,

    pub diagram: Option<Diagram>,
    pub line: Vec<Cell>,
}

impl Advice {
    /// A nudge, the motif if there is one, and the move.
    pub fn steps(&self, board: &Board) -> Vec<HintStep> {
        let nudge = HintStep { text: self.nudge(board), ..HintStep::default() };
        let idea = self.motif.map(|motif| {
            let mut pieces = self.diagram.clone();
            pieces.marks.retain(|&(_, mark)| mark == Mark::Winner);
            let text = format!("{}. {}", motif.title(), motif.definition());
            HintStep { text, diagram: Some(pieces), line: Vec::new() }
        });

        let answer = HintStep {
            text: self.to_string(),

            diagram: Some(self.diagram.clone()),
            line: self.line.clone(),
        };
        [nudge].into_iter().chain(idea).chain([answer]).collect()
    }

    fn nudge(&self, board: &Board) -> String {
        let win_in = |moves: u32| {
            tr!("You can force a win in {n} move." | "You can force a win in {n} moves." % moves)
        };
        match self.reason {
            Reason::WinsNow => tr!("You can win right now."),
            Reason::BlocksWin => tr!("Your opponent threatens to win."),
            Reason::Forks => win_in(2),
            Reason::WinsByForce(moves) => win_in(moves),
            Reason::StopsThree | Reason::StopsFork(_) => {
                tr!("Look at what your opponent can play next.")
            }
            Reason::OnlyMove => tr!("Only one move holds here."),
            Reason::Lost(_) => tr!("Best play beats you from here, so make it hard to find."),
            Reason::Threatens(_) | Reason::MakesThree => tr!("You can make a threat."),
            _ => self.whereabouts(board),
        }
    }

    fn whereabouts(&self, board: &Board) -> String {
        let rules = board.rules();
        let stones = board.stones().map(|(stone, _)| stone);
        let nearest = stones.min_by_key(|stone| stone.distance(self.cell));
        let third = (3 * (2 * u32::from(self.cell.column) + 1)) / (2 * u32::from(rules.width()));
        match (nearest.filter(|stone| stone.distance(self.cell) <= 2), third) {
            _ if !rules.contains(self.cell) => tr!("No stone improves your position."),
            (Some(stone), _) if rules.width() > 5 && !rules.gravity() => {
                tr!("Look near {stone}.", stone)
            }
            (_, 0) => tr!("Look at the left of the board."),
            (_, 1) => tr!("Look down the middle of the board."),
            _ => tr!("Look at the right of the board."),
        }
    }
}
