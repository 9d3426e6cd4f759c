//! The rules of each game, and how to work the window.

use ai_api::notation;
use inarow_coach::{Advice, Motif};
use inarow_store::Look;

use crate::board::{Notes, Scene};
use crate::prelude::*;

pub struct Topic {
    pub title: String,
    pub text: String,
    /// The figures, each with its caption.
    pub figures: Vec<(Scene, String)>,
}

impl Topic {
    fn plain(title: String, text: String) -> Topic {
        Topic { title, text, figures: Vec::new() }
    }
}

/// A small board shows stones if its game does at full size.
pub fn scene(board: ai_api::Board) -> Scene {
    let rules = board.rules();
    let look = if rules.line() == 5 { Look::Stones } else { Look::Automatic };
    Scene::plain(board, Appearance::plain(look, rules)).with_fouls()
}

fn figure(rules: &str, position: &str, caption: String) -> (Scene, String) {
    let board = rules.parse().ok().and_then(|rules| notation::parse(rules, position).ok());
    (scene(board.expect("a test reads every figure")), caption)
}

pub fn motif(motif: Motif) -> Topic {
    let figure = |(board, advice): (ai_api::Board, Advice)| {
        let notes = Notes::of(Some(advice.diagram.clone()), advice.line.clone());
        let scene = Scene { notes, coordinates: true, ..scene(board) };
        let voice = wording::voice_by_pieces(scene.board.rules(), scene.appearance, None);
        (scene, advice.sentence(&voice))
    };
    let text = format!("{} {}", motif.definition(), motif.lesson());
    Topic { title: motif.title(), text, figures: motif.example().map(figure).into_iter().collect() }
}

pub fn games() -> Vec<Topic> {
    vec![
        Topic {
            title: tr!("Tic-Tac-Toe"),
            text: tr!(
                "X and O take turns to mark a free cell of the 3×3 board, and X begins. Three in a row \
         wins: across, down or diagonally. A full board with no line is a draw, in every game."
            ),
            figures: vec![figure("tictactoe", "b2 b1 a1 c2 c3", tr!("X wins along a diagonal"))],
        },
        Topic {
            title: tr!("Four in a Row"),
            text: tr!(
                "Take turns to drop a disc into one of seven columns, where it falls to the lowest free \
         hole. Four or more in a row wins. Against the computer you are yellow, marked with a \
         ring; red is marked with a diamond."
            ),
            figures: vec![figure("connect4", "12234334544", tr!("Yellow wins along a diagonal"))],
        },
        Topic::plain(
            tr!("Five in a Row"),
            tr!(
                "X and O take turns to mark any free cell of the 10×10 board. Five or more in a row \
         wins, so joining three and two into six wins too."
            ),
        ),
        Topic {
            title: tr!("Gomoku"),
            text: tr!(
                "Black and White take turns to place a stone on a crossing of the 15×15 grid, and Black begins. Five or more in a row wins, and no move is forbidden. Under More Options, Exact Five makes a longer line count for nothing."
            ),
            figures: vec![figure(
                "9x9x5",
                "e5 e4 d4 f4 f6 g4 c3 d5 g7",
                tr!("Black has five in a row"),
            )],
        },
        Topic {
            title: tr!("Renju"),
            text: tr!(
                "Renju is gomoku made fair. Black, who begins, wins only with exactly five, and has three kinds of forbidden move. White has none, and wins with six too. A move that makes five is never forbidden. Either side may pass, and two passes in a row draw."
            ),
            figures: vec![
                figure(
                    "9x9x5,renju",
                    "first=c4,d4,e5,e6 second=c6,g5,f3,d2 turn=first",
                    tr!("Double three: two open threes at once"),
                ),
                figure(
                    "9x9x5,renju",
                    "first=b4,c4,d4,e5,e6,e7 second=a4,e8,c6,g5,f3,d2 turn=first",
                    tr!("Double four: two fours at once"),
                ),
                figure(
                    "9x9x5,renju",
                    "first=b5,c5,d5,f5,g5 second=c4,d6,f6,g3,e3 turn=first",
                    tr!("Overline: six or more in a row"),
                ),
                figure(
                    "9x9x5,renju",
                    "first=c4,d4,e5,e6 second=b4,c6,g5,d2 turn=first",
                    tr!("No foul: a three that cannot become an open four does not count"),
                ),
            ],
        },
        Topic {
            title: tr!("Caro"),
            text: tr!(
                "Caro is gomoku in which a five does not win if the opponent’s stones touch both its ends. The edge of the board shuts nothing in. Six wins, except in Exact Caro. Choose it under More Options."
            ),
            figures: vec![figure(
                "9x9x5,caro",
                "first=c5,d5,e5,f5,g5 second=b5,h5,d6,e4 turn=second",
                tr!("This five is shut in, and the game goes on"),
            )],
        },
        Topic {
            title: tr!("Swap2 and Pro"),
            text: tr!(
                "These opening rules take away the advantage of beginning. In Swap2 the first player places two black stones and a white one. The second takes either colour, or adds a white and a black stone and lets the first choose. In Pro the first stone goes in the centre, and the third outside the central 5×5. Choose them under More Options."
            ),
            figures: vec![figure("9x9x5", "e5 f6 h5", tr!("A Pro opening"))],
        },
        Topic::plain(
            tr!("Renju’s Openings"),
            tr!(
                "RIF, Yamaguchi, Soosõrv-8 and Taraguchi-10 keep a tournament game even. Players may swap colours while the first stones go down. Then Black offers several fifth moves, and White picks the one that stays. Choose a rule under More Options, and the line under the board guides each step."
            ),
        ),
        Topic::plain(
            tr!("Custom"),
            tr!(
                "Choose a board of 3 to 26 cells a side and the length of a winning line. With Gravity, \
         pieces fall. With Exact Length, a longer line does not win."
            ),
        ),
    ]
}

pub fn using() -> Vec<Topic> {
    vec![
        Topic::plain(
            tr!("Changing Players Mid-Game"),
            tr!(
                "Stop Game keeps the position and unlocks the form. Change the players or the opponent, \
         then press Continue. First Move decides which side the computer takes."
            ),
        ),
        Topic::plain(
            tr!("Guests"),
            tr!(
                "Press Invite, and a friend on the same network can scan the code and play you in their browser. For a whole class, open the Room in the Lab."
            ),
        ),
        Topic::plain(
            tr!("Your Games"),
            tr!("No game is lost. Games lists the unfinished ones, to be continued, and the \
                 finished ones, to be reviewed. Two people take the first move in turns, and \
                 their score is kept under their names. A clock is set under More Options."),
        ),
        Topic::plain(
            tr!("Hints and Analysis"),
            tr!(
                "Each press of Hint gives more away, and the last marks a good move with a star. Analysis keeps a value on each of the best moves. A solid tag is proven: +3 wins in three moves, −3 loses in three, and = draws. An outlined tag is only an estimate of the chances, in percent."
            ),
        ),
        Topic::plain(
            tr!("Review"),
            tr!("Review goes through a game and finds the moves that changed its result. A \
                 Mistake is proven to have done so, and a Doubtful move seems to have. Punishing \
                 Line numbers the moves that take advantage of it, and Retry from Here lets you \
                 play on from before it."),
        ),
        Topic::plain(
            tr!("Game Files"),
            tr!(
                "Open reads SGF, RenLib, PSQ, plain lists of moves and more, whatever the file is called. Save As goes by the ending that you give the name: .sgf, .lib, .psq or .txt. SGF keeps the most."
            ),
        ),
        Topic::plain(
            tr!("Study"),
            tr!(
                "Review opens a game at its turning point. Try any move on the board: it becomes a variation, and the game itself stays as it was played. The pencil adds comments and marks, or sets up a position. All of it is kept with the game. In five in a row, Find Win numbers a forced win on the board, and lets you try each defence."
            ),
        ),
        Topic::plain(
            tr!("Libraries and Collections"),
            tr!(
                "A library opens in Study, with its stored moves on the board. The Game Menu searches it, merges files into it, turns the board, and saves it back. Its Explorer shows what was played from a position, in your own games or in those that you import. In Practice, the menu of Puzzles makes a problem set of a file of positions, and a sheet to print."
            ),
        ),
        Topic::plain(
            tr!("Practice"),
            tr!(
                "Any move that does the job solves a puzzle. Only the first try is rated. Oversights from your own games come back as puzzles, less often each time that you solve them. A game against a bundled opponent is rated unless you had a hint or took a move back."
            ),
        ),
        Topic::plain(
            tr!("The Course and the Ladder"),
            tr!(
                "The course teaches one idea at a time, and the first task of each lesson shows it with a star. The ladder is a row of opponents, from the gentlest up. Beating one opens the next, though you may play any of them."
            ),
        ),
        Topic::plain(
            tr!("People"),
            tr!(
                "Add everyone who plays here under People, in the main menu. Each has their own games, results and progress. Click a person’s picture at the top of the window to hand it to them."
            ),
        ),
        Topic::plain(
            tr!("The Learner"),
            tr!(
                "The Learner begins by moving at random. Beat it along a diagonal, then try the same \
         diagonal again. Under the board it says what each game taught it, and which lesson it \
         goes by. Learning, in the Lab, shows all its lessons and lets you train it. To \
         start it afresh, use Clear Learned Data in Preferences."
            ),
        ),
        Topic::plain(
            tr!("Playing by Keyboard"),
            tr!(
                "The arrow keys move over the board, and Enter or Space plays. Where pieces fall, a digit \
         drops one in that column."
            ),
        ),
    ]
}

#[cfg(test)]
mod tests {
    use ai_api::Foul::{DoubleFour, DoubleThree, Overline};

    #[test]
    fn the_figures_show_what_their_captions_say() {
        let topics = super::games();
        let boards = |index: usize| topics[index].figures.iter().map(|(scene, _)| &scene.board);
        assert!(
            [0, 1, 3].into_iter().flat_map(boards).all(|board| !board.winning_lines().is_empty())
        );
        let fouls: Vec<Vec<_>> =
            boards(4).map(|board| board.forbidden_cells().map(|it| it.1).collect()).collect();
        assert_eq!(fouls, [vec![DoubleThree], vec![DoubleFour], vec![Overline], vec![]]);
        assert!(boards(5).all(|board| board.outcome().is_none()));
    }
}
