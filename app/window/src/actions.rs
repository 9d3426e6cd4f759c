//! What the menu, the keys and many buttons do.

use gtk::gio;
use gtk::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Play(PlayAction),
    /// These act on the game in view, in Play or in Study.
    Share(Share),
    Open,
    Paste,
    Explore,
    ExportAll,
    DeleteAll,
    Show(Place),
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayAction {
    NewGame,
    Undo,
    Redo,
    Hint,
    Analysis,
    Review,
    Invite,
    /// Shows or hides the form.
    Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Share {
    /// Saves to the file that the game is tied to, if there is one.
    Save,
    SaveAs,
    Picture,
    Animation,
    WebPage,
    Copy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Play,
    Practice,
    Games,
    /// With `None`, whichever section was shown last.
    Lab(Option<LabSection>),
    People,
    Preferences,
    Shortcuts,
    Help,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabSection {
    Learning,
    Tournament,
    Room,
    Plugins,
}

const GROUP: &str = "game";

/// Each action with its name, and its keys as GTK writes them.
const ACTIONS: &[(Action, &str, &[&str])] = &[
    (Action::Play(PlayAction::NewGame), "new-game", &["<Control>n"]),
    (Action::Play(PlayAction::Undo), "undo", &["<Control>z"]),
    (Action::Play(PlayAction::Redo), "redo", &["<Control><Shift>z"]),
    (Action::Play(PlayAction::Hint), "hint", &["<Control>h"]),
    (Action::Play(PlayAction::Analysis), "analysis", &["<Control>e"]),
    (Action::Play(PlayAction::Review), "review", &["<Control>r"]),
    (Action::Play(PlayAction::Invite), "invite", &[]),
    (Action::Play(PlayAction::Form), "form", &["F9"]),
    (Action::Share(Share::Save), "save", &["<Control>s"]),
    (Action::Share(Share::SaveAs), "save-as", &[]),
    (Action::Share(Share::Picture), "export", &["<Control><Shift>s"]),
    (Action::Share(Share::Animation), "export-animation", &[]),
    (Action::Share(Share::WebPage), "export-web-page", &[]),
    (Action::Share(Share::Copy), "copy", &["<Control>c"]),
    (Action::Open, "open", &["<Control>o"]),
    (Action::Paste, "paste", &["<Control>v"]),
    (Action::Explore, "explore", &[]),
    (Action::ExportAll, "export-all", &[]),
    (Action::DeleteAll, "delete-all", &[]),
    (Action::Show(Place::Play), "play", &["<Alt>1"]),
    (Action::Show(Place::Practice), "practice", &["<Alt>2"]),
    (Action::Show(Place::Games), "games", &["<Alt>3", "<Control><Shift>h"]),
    (Action::Show(Place::Lab(None)), "lab", &["<Alt>4"]),
    (Action::Show(Place::Lab(Some(LabSection::Learning))), "learning", &["<Control>k"]),
    (Action::Show(Place::Lab(Some(LabSection::Tournament))), "tournament", &["<Control>t"]),
    (Action::Show(Place::Lab(Some(LabSection::Plugins))), "plugins", &["<Control>p"]),
    (Action::Show(Place::Lab(Some(LabSection::Room))), "room", &[]),
    (Action::Show(Place::People), "people", &[]),
    (Action::Show(Place::Preferences), "preferences", &["<Control>comma"]),
    (Action::Show(Place::Shortcuts), "shortcuts", &["<Control>question"]),
    (Action::Show(Place::Help), "help", &["F1"]),
    (Action::Show(Place::About), "about", &[]),
    (Action::Quit, "quit", &["<Control>q", "<Control>w"]),
];

impl From<PlayAction> for Action {
    fn from(action: PlayAction) -> Action {
        Action::Play(action)
    }
}

impl From<Share> for Action {
    fn from(share: Share) -> Action {
        Action::Share(share)
    }
}

impl From<Place> for Action {
    fn from(place: Place) -> Action {
        Action::Show(place)
    }
}

impl Action {
    fn entry(self) -> (&'static str, &'static [&'static str]) {
        let entry = ACTIONS.iter().find(|&&(action, ..)| action == self);
        entry.map(|&(_, name, keys)| (name, keys)).unwrap_or_default()
    }

    /// The name by which a menu or a button triggers the action.
    pub fn name(self) -> String {
        format!("{GROUP}.{}", self.entry().0)
    }

    /// The action's keys, as the list of shortcuts takes them.
    pub fn keys(self) -> String {
        self.entry().1.join(" ")
    }

    fn is_switch(self) -> bool {
        matches!(self, Action::Play(PlayAction::Analysis | PlayAction::Form))
    }
}

pub trait Acting: IsA<gtk::Actionable> {
    fn set_action(&self, action: impl Into<Action>) {
        self.set_action_name(Some(&action.into().name()));
    }
}

impl<W: IsA<gtk::Actionable>> Acting for W {}

#[derive(Clone)]
pub struct Actions(gio::SimpleActionGroup);

impl Actions {
    pub fn install(
        window: &impl IsA<gtk::Widget>,
        act: impl Fn(Action) + Clone + 'static,
    ) -> Actions {
        // The shortcuts come after the focused widget, so that a text field keeps its own Copy and Undo.
        let group = gio::SimpleActionGroup::new();
        let shortcuts = gtk::ShortcutController::new();
        for &(action, name, keys) in ACTIONS {
            let simple = if action.is_switch() {
                gio::SimpleAction::new_stateful(name, None, &false.into())
            } else {
                gio::SimpleAction::new(name, None)
            };
            let act = act.clone();
            simple.connect_activate(move |_, _| act(action));
            group.add_action(&simple);
            // A menu shows the last that was added.
            for trigger in keys.iter().rev().map(|keys| gtk::ShortcutTrigger::parse_string(keys)) {
                let named = gtk::NamedAction::new(&action.name());
                shortcuts.add_shortcut(gtk::Shortcut::new(trigger, Some(named)));
            }
        }
        window.insert_action_group(GROUP, Some(&group));
        window.add_controller(shortcuts);
        Actions(group)
    }

    pub fn enable(&self, action: impl Into<Action>, enabled: bool) {
        if let Some(action) = self.find(action.into()) {
            action.set_enabled(enabled);
        }
    }

    pub fn switch(&self, action: impl Into<Action>, is_on: bool) {
        if let Some(action) = self.find(action.into()) {
            action.set_state(&is_on.into());
        }
    }

    fn find(&self, action: Action) -> Option<gio::SimpleAction> {
        self.0.lookup_action(action.entry().0).and_downcast()
    }
}
