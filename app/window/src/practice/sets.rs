//! What is asked before a set of problems is added, printed or removed.

use inarow_model::practice::{Event, ProblemSet, SetEvent};

use crate::prelude::*;
use crate::shared::Shell;
use crate::transfer::Target;

#[derive(Clone, Copy, Debug)]
pub enum SetAction {
    Add,
    Print,
    Remove,
}

pub fn menu() -> gio::Menu {
    menus::named(&[
        (tr!("_Add a Problem Set…"), "sets.add"),
        (tr!("_Export as PDF…"), "sets.print"),
        (tr!("_Remove…"), "sets.remove"),
    ])
}

/// Installs the menu's actions, and returns those that need an open set.
pub fn install<M: 'static>(
    page: &impl IsA<gtk::Widget>,
    input: &Sender<M>,
    message: fn(SetAction) -> M,
) -> [gio::SimpleAction; 2] {
    let group = gio::SimpleActionGroup::new();
    page.insert_action_group("sets", Some(&group));
    let add = |name, action| {
        let input = input.clone();
        menus::add_action(&group, name, move || input.emit(message(action)))
    };
    add("add", SetAction::Add);
    [add("print", SetAction::Print), add("remove", SetAction::Remove)]
}

pub fn act(action: SetAction, open: Option<&ProblemSet>, shell: &Shell, page: Sender<Event>) {
    match (action, open) {
        (SetAction::Add, _) => file_chooser::open(&tr!("Add a Problem Set"), &tr!("Add"))
            .ask(&shell.window, move |path| page.emit(Event::Set(SetEvent::Add(path)))),
        (SetAction::Print, Some(set)) => print(set.clone(), shell.clone()),
        (SetAction::Remove, Some(set)) => {
            confirm::ask_to_remove_shared(&shell.window, &set.name, move || {
                page.emit(Event::Set(SetEvent::Remove));
            });
        }
        (_, None) => {}
    }
}

fn print(set: ProblemSet, shell: Shell) {
    let name = format!("{}.pdf", set.name);
    let question = file_chooser::save(
        &tr!("Export a Sheet"),
        &tr!("Export"),
        &name,
        [("PDF".to_owned(), "pdf")],
    );
    question.ask(&shell.window.clone(), move |path| {
        Target { shell, path }
            .export("pdf", move || Ok(inarow_share::sheet(&set.name, &set.problems).pdf));
    });
}
