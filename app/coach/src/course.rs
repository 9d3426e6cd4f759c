//! The lessons of each game, from `data/course`. `docs/practice.md` has the format.

use std::sync::OnceLock;

use ai_api::{Board, Rules, Side, notation};
use inarow_base::translation;
use inarow_game::boards::is_five_in_a_row;
use serde::Deserialize;

use crate::landmarks::{Moment, Remark};
use crate::puzzle::{Aim, Attempt};
use crate::{Blame, Cause, Motif};

const BUNDLED: [(Rules, &str); 4] = [
    (Rules::TIC_TAC_TOE, include_str!("../../../data/course/tictactoe.toml")),
    (Rules::FOUR_IN_A_ROW, include_str!("../../../data/course/connect4.toml")),
    (Rules::GOMOKU, include_str!("../../../data/course/gomoku.toml")),
    (Rules::RENJU, include_str!("../../../data/course/renju.toml")),
];

/// The id of the lesson for a move that lets the other side win right above it, which has no motif of its own.
const WAITING_THREATS: &str = "waiting-threats";

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    pub game: Rules,
    #[serde(rename = "lesson")]
    pub lessons: Vec<Lesson>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// The name by which progress is stored. It stays when the title changes.
    pub id: String,
    pub title: Text,
    /// The idea, in a sentence or two.
    pub text: Text,
    /// The motifs whose mistakes lead here.
    #[serde(default)]
    pub motifs: Vec<Motif>,
    /// The first task shows the idea: its moves are starred.
    #[serde(rename = "task")]
    pub tasks: Vec<Task>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Task {
    pub position: String,
    pub aim: Aim,
    pub text: Text,
}

/// English text of the course, which is shown in the window's language.
#[derive(Debug, Deserialize)]
pub struct Text(String);

impl Text {
    pub fn english(&self) -> &str {
        &self.0
    }

    pub fn translated(&self) -> String {
        translation::of_data(&self.0)
    }
}

impl Course {
    pub fn games() -> [Rules; 4] {
        BUNDLED.map(|(rules, _)| rules)
    }

    /// The course of exactly this game.
    pub fn of(rules: Rules) -> Option<&'static Course> {
        static READ: [OnceLock<Course>; BUNDLED.len()] = [const { OnceLock::new() }; BUNDLED.len()];
        let index = BUNDLED.iter().position(|&(game, _)| game == rules)?;
        Some(
            READ[index].get_or_init(|| {
                toml::from_str(BUNDLED[index].1).expect("the tests read every course")
            }),
        )
    }

    /// The course of this game, or else of the one that is most like it.
    pub fn nearest(rules: Rules) -> &'static Course {
        let nearest = if rules.renju() {
            Rules::RENJU
        } else if rules.gravity() {
            Rules::FOUR_IN_A_ROW
        } else if is_five_in_a_row(rules) {
            Rules::GOMOKU
        } else {
            Rules::TIC_TAC_TOE
        };
        Course::of(nearest).expect("each of these games has a course")
    }
}

/// A lesson, by its place in a course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LessonLink {
    pub game: Rules,
    pub place: usize,
}

impl LessonLink {
    /// The lesson that teaches `motif` to a player of `rules`.
    pub fn to_motif(rules: Rules, motif: Motif) -> Option<LessonLink> {
        LessonLink::find(rules, |lesson| lesson.motifs.contains(&motif))
    }

    /// The lesson for the first of `moments` that is a mistake of a side that `is_pupil`.
    pub fn to_moments(
        rules: Rules,
        moments: &[Moment],
        is_pupil: impl Fn(Side) -> bool,
    ) -> Option<LessonLink> {
        moments.iter().find_map(|moment| match &moment.remark {
            Remark::Blame(blame) if is_pupil(blame.side) => LessonLink::to_mistake(rules, blame),
            _ => None,
        })
    }

    /// The lesson that would have prevented a mistake.
    pub fn to_mistake(rules: Rules, blame: &Blame) -> Option<LessonLink> {
        match blame.cause {
            Cause::Supported => LessonLink::find(rules, |lesson| lesson.id == WAITING_THREATS),
            // A short win whose idea has no name still ends in a fork.
            Cause::AllowedWin(_) | Cause::MissedFork(..) => {
                LessonLink::to_motif(rules, blame.motif.unwrap_or(Motif::Fork))
            }
            _ => LessonLink::to_motif(rules, blame.motif?),
        }
    }

    pub fn course(self) -> &'static Course {
        Course::nearest(self.game)
    }

    pub fn lesson(self) -> &'static Lesson {
        &self.course().lessons[self.place]
    }

    fn find(rules: Rules, is_wanted: impl Fn(&Lesson) -> bool) -> Option<LessonLink> {
        // Renju builds on gomoku, and only four in a row has every motif of a small board.
        let second = if is_five_in_a_row(rules) { Rules::GOMOKU } else { Rules::FOUR_IN_A_ROW };
        [rules, second].map(Course::nearest).into_iter().find_map(|course| {
            Some(LessonLink {
                game: course.game,
                place: course.lessons.iter().position(&is_wanted)?,
            })
        })
    }
}

impl Task {
    pub fn board(&self, rules: Rules) -> Board {
        notation::parse(rules, &self.position).expect("the tests read every task")
    }

    pub fn attempt(&self, rules: Rules) -> Attempt {
        let board = self.board(rules);
        let solution = self.aim.solution(&board);
        Attempt::new(board, self.aim, solution)
    }
}
