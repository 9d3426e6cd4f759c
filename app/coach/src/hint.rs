//! A hint in steps, each of which gives more away.

use ai_api::{Board, Cell, Diagram, Mark};
use tr::tr;

use super::{Advice, Reason, Voice};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct HintStep {
    pub text: String,

    pub diagram: Option<Diagram>,
    pub line: Vec<Cell>,
}

impl Advice {
    /// A nudge, the motif if there is one, and the move.
    pub fn steps(&self, board: &Board, voice: &Voice) -> Vec<HintStep> {
        let nudge = HintStep { text: self.nudge(board, voice), ..HintStep::default() };
        let idea = self.motif.map(|motif| {
            let mut pieces = self.diagram.clone();
            pieces.marks.retain(|&(_, mark)| mark == Mark::Winner);
            let text = format!("{}. {}", motif.title(), motif.definition());
            HintStep { text, diagram: Some(pieces), line: Vec::new() }
        });

        let answer = HintStep {
            text: self.recommendation(voice),

            diagram: Some(self.diagram.clone()),
            line: self.line.clone(),
        };
        [nudge].into_iter().chain(idea).chain([answer]).collect()
    }

    fn nudge(&self, board: &Board, voice: &Voice) -> String {
        let name = voice.players[!self.side].name();
        let win_in =
            |moves: u32| tr!("You can win in {n} move." | "You can win in {n} moves." % moves);
        match self.reason {
            Reason::WinsNow => tr!("You can win right now."),
            Reason::BlocksWin => tr!("{name} is about to win. Can you see where?", name),
            Reason::Forks => win_in(2),
            Reason::WinsByForce(moves) => win_in(moves),
            Reason::LongWin(win) if win.is_by_fours => {
                tr!("You can win by fours alone, but it is a long way.")
            }
            Reason::LongWin(_) => tr!("You can force a win, but it is a long way."),
            Reason::StopsThree | Reason::StopsFork(_) => {
                tr!("Look at what {name} can play next.", name)
            }
            Reason::OnlyMove => tr!("Careful: every move but one loses."),
            Reason::Lost(_) => tr!("{name} has a win here, so make it hard to find.", name),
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
