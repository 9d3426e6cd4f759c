use ai_api::{Rules, notation};
use inarow_coach::Goal;
use inarow_coach::course::Course;
use inarow_coach::puzzle::Aim;
use serde::Serialize;

use super::Result;
use super::output::{Output, table, word};

#[derive(Serialize)]
struct Json {
    lesson: &'static str,
    /// The lesson's idea, which the window shows above each of its tasks.
    idea: &'static str,
    text: &'static str,
    position: String,
    goal: &'static str,
    moves: u32,
    accepted: Vec<String>,
}

pub fn run(output: Output, rules: Rules) -> Result {
    let mut rows = Vec::new();
    let mut json = Vec::new();
    for lesson in Course::of(rules).iter().flat_map(|course| &course.lessons) {
        for task in &lesson.tasks {
            let board = task.board(rules);
            let (goal, moves) = match task.aim {
                Aim::Goal(Goal::Win(moves)) => ("win", moves),
                Aim::Goal(Goal::Hold(moves)) => ("defend", moves),
                Aim::Shape(_) => ("other", 1),
            };
            let accepted = task.aim.accepted(&board).into_iter();
            let accepted = accepted.map(|cell| notation::format_move(rules, cell)).collect();
            let position = notation::format_position(&board);
            let title = lesson.title.english();
            let text = task.text.english();
            rows.push(vec![
                title.to_owned(),
                word(goal),
                word(moves),
                word(&position),
                text.to_owned(),
            ]);
            json.push(Json {
                lesson: title,
                idea: lesson.text.english(),
                text,
                position,
                goal,
                moves,
                accepted,
            });
        }
    }
    output.print(table(&["LESSON", "GOAL", "MOVES", "POSITION", "TEXT"], rows), json)
}
