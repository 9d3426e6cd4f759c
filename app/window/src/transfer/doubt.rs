//! Asking what a file means, when it can be read in two ways.

use inarow_record::Doubt;

use crate::prelude::*;

/// Tells `answer` whether it is as `doubt` says. “No” is offered only if the file reads without it.
pub fn ask(
    parent: &impl IsA<gtk::Window>,
    doubt: Doubt,
    reads_without: bool,
    answer: impl FnOnce(bool) + 'static,
) {
    let (heading, body, yes, no) = match doubt {
        Doubt::Join => (
            tr!("One Game or Several?"),
            tr!("Each line is a game, but together they also make one."),
            tr!("One Game"),
            Some(tr!("Several Games")),
        ),
        Doubt::Scored => (
            tr!("Are These Scores?"),
            tr!("The lines look like positions, each with a score after it."),
            tr!("Leave Out the Scores"),
            Some(tr!("Play Them as Moves")),
        ),
        Doubt::FromZero => (
            tr!("Counted from 0?"),
            tr!("They look like columns that count from 0, or x,y pairs from 0 at the top left."),
            tr!("Count from 0"),
            None,
        ),
    };
    let mut responses = vec![("yes", yes.as_str())];
    if reads_without && let Some(no) = &no {
        responses.insert(0, ("no", no));
    }
    let dialog = confirm::question(parent, &heading, &body, &responses);
    let answer = crate::widgets::once(answer);
    dialog.connect_response(None, move |_, response| {
        if response != "cancel" {
            answer(response == "yes");
        }
    });
    dialog.present();
}
