//! The window, as a page sees it.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use inarow_coach::course::LessonLink;
use inarow_model::library::{Changed, OpenGame};
use inarow_model::play::Command;
use inarow_store::PersonId;

use super::notice::Notice;
use crate::actions::Action;
use crate::widgets::toasts::Toasts;
use crate::widgets::width_bin::Width;

/// What every page can hear of.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    Settings,
    Width,
    /// The plugins have been asked anew what they play.
    Catalog,
    /// A plugin's file has come, gone or changed, or its trust or options have.
    PluginFiles,
    /// A game has ended, or its end has been taken back.
    Results,
    Library(Changed),
    /// The progress in Practice has been cleared.
    Progress,
    /// Someone has been added, renamed or removed, or has taken the window.
    People,
    Knowledge,
    /// The knowledge is about to be cleared, so whatever adds to it should stop.
    ClearingKnowledge,
}

/// What a page asks of the window.
#[derive(Debug)]
pub enum Request {
    Act(Action),
    /// Turns to the Play page, and gives it this command.
    Play(Box<Command>),
    Study(OpenGame),
    /// Opens a game in Study, after so many of its moves.
    StudyAt(OpenGame, usize),
    /// Opens the explorer on a blank board, to import these files if there are any.
    Explore(Vec<PathBuf>),
    Learn(LessonLink),
    /// Opens a file of games.
    Open(PathBuf),
    /// Hands the window to another person, unless that would lose work.
    TurnTo(PersonId),
    LeaveStudy,
    /// Ends the program, or hands it to this person, whatever is unsaved.
    Leave(Option<PersonId>),
    Notice(Notice),
    Sharing(Sharing),
    RoomOpen(bool),
}

/// How the Play page stands with a guest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sharing {
    #[default]
    Nothing,
    /// For the guest, or for a rematch.
    Waiting,
    Playing,
}

/// Returns whether its page is still there.
type Listener = Box<dyn Fn(Change) -> bool>;

#[derive(Clone)]
pub struct Shell {
    /// The parent of every dialog.
    pub window: adw::ApplicationWindow,
    toasts: Rc<Toasts>,
    requests: relm4::Sender<Request>,
    width: Rc<Cell<Width>>,
    listeners: Rc<RefCell<Vec<Listener>>>,
}

impl Shell {
    pub fn new(
        window: &adw::ApplicationWindow,
        toasts: Rc<Toasts>,
        requests: relm4::Sender<Request>,
    ) -> Shell {
        Shell {
            window: window.clone(),
            toasts,
            requests,
            width: Rc::new(Cell::new(Width::Wide)),
            listeners: Rc::default(),
        }
    }

    pub fn request(&self, request: Request) {
        self.requests.emit(request);
    }

    pub fn play(&self, command: Command) {
        self.request(Request::Play(Box::new(command)));
    }

    pub fn notify(&self, notice: Notice) {
        self.request(Request::Notice(notice));
    }

    /// Sends `page` every change from now on.
    pub fn subscribe<M: 'static>(&self, page: &relm4::Sender<M>, message: fn(Change) -> M) {
        let page = page.clone();
        self.listeners
            .borrow_mut()
            .push(Box::new(move |change| page.send(message(change)).is_ok()));
    }

    pub fn tell(&self, change: Change) {
        self.listeners.borrow_mut().retain(|listener| listener(change));
    }

    pub fn width(&self) -> Width {
        self.width.get()
    }

    pub fn set_width(&self, width: Width) {
        if self.width.replace(width) != width {
            self.tell(Change::Width);
        }
    }

    /// Takes away the toast, and with it whatever it offers.
    pub fn withdraw_toast(&self) {
        self.toasts.hide();
    }

    pub fn toast(&self, text: &str) {
        self.toasts.show(text);
    }

    /// Shows a toast with a button that calls `pressed`.
    pub fn offer(&self, text: &str, button: &str, pressed: impl Fn() + 'static) {
        self.toasts.offer(text, button, pressed);
    }
}
