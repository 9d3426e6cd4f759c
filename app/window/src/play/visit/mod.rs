//! A game with a guest, which takes the Play page while it is shared. It has no hints and no analysis.

mod state;

use std::net::IpAddr;
use std::time::{Duration, Instant};

use ai_api::Cell;
use inarow_game::Choice;
use inarow_model::library::{Library, OpenGame};
use inarow_model::play::session::Cue;
use inarow_net::{Action, Button, Guest, Proposal, Snapshot, Visit};
use inarow_store::{Filing, SavedGame};

use super::choices::{ChoiceButtons, Choices};
use super::result::{self, ResultCard};
use super::scoreboard::Scoreboard;
use crate::actions::{PlayAction, Share};
use crate::board::{self, Board};
use crate::prelude::*;
use crate::shared::{Context, Request, Sharing};
use crate::transfer::Transfer;
use crate::widgets::invitation::{Invitation, Invited, usual_address};

#[derive(Debug)]
pub enum Input {
    Changed(Box<Snapshot>),
    Refresh,
    Place(Cell),
    Press(Button),
    Choose(Choice),
    /// Does what was chosen at this serial.
    Confirmed(u64, Action),
    Act(PlayAction),
    Share(Share),
    Result(result::Output),
    ListenAt(IpAddr),
    ShowWatchersLink(bool),
    AskToStop,
    Stop,
}

#[derive(Debug)]
pub enum Output {
    Sound(Cue),
    /// Sharing has ended, and may have left a game unfinished.
    Stopped(Option<OpenGame>),
}

pub struct VisitPage {
    context: Context,
    library: Library,
    transfer: Transfer,
    /// `None` once sharing has ended.
    visit: Option<Visit>,
    snapshot: Snapshot,
    address: IpAddr,
    shows_watchers_link: bool,
    /// Why the host's last move was not played.
    refusal: Option<String>,
    remark: String,
    shown_buttons: Vec<Button>,
    tick: Timer,

    invitation: Controller<Invitation>,
    scoreboard: Controller<Scoreboard>,
    board: Controller<Board>,
    result: Controller<ResultCard>,
    buttons: gtk::Box,
    choices: Controller<ChoiceButtons>,
}

#[relm4::component(pub)]
impl SimpleComponent for VisitPage {
    type Init = (Context, Library, Transfer, Snapshot);
    type Input = Input;
    type Output = Output;

    view! {
        gtk::Box {
            set_orientation: Vertical,
            add_css_class: "table",

            gtk::ScrolledWindow {
                set_vexpand: true,
                set_hscrollbar_policy: PolicyType::Never,
                #[watch]
                set_visible: model.shows_link(),

                adw::Clamp {
                    set_maximum_size: 520,
                    set_valign: Align::Center,
                    set_margin_all: 12,
                    set_child: Some(model.invitation.widget()),
                },
            },
            gtk::ScrolledWindow {
                set_vexpand: true,
                set_hscrollbar_policy: PolicyType::Never,
                #[watch]
                set_visible: !model.shows_link(),

                #[name = "table"]
                gtk::Box {
                    set_orientation: Vertical,
                    set_spacing: 6,
                    add_css_class: "play-area",
                    #[watch]
                    set_class_active: ("compact", model.context.is_narrow()),

                    append: model.scoreboard.widget(),
                    append: model.board.widget(),
                    layout::centred("") -> gtk::Label {
                        #[watch]
                        set_label: &model.remark,
                        #[watch]
                        set_visible: !model.is_over(),
                    },
                    adw::Clamp {
                        set_child: Some(model.result.widget()),
                        #[watch]
                        set_visible: model.is_over(),
                    },
                    append: model.choices.widget(),

                    #[local_ref]
                    buttons -> gtk::Box {
                        set_spacing: 6,
                        set_halign: Align::Center,
                        set_height_request: 40,
                        add_css_class: "buttons",
                    },
                },
            },
            gtk::ActionBar {
                pack_start = &gtk::ToggleButton {
                    set_shrinking_label: &tr!("Link for Watchers"),
                    connect_toggled[sender] => move |button| sender.input_sender().emit(Input::ShowWatchersLink(button.is_active())),
                },
                pack_end = &gtk::Button {
                    set_shrinking_label: &tr!("Stop Sharing"),
                    connect_clicked => Input::AskToStop,
                },
            },
        }
    }

    fn init(
        (context, library, transfer, snapshot): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let address = usual_address(context.settings.get().invite_at);
        let mut model = VisitPage {
            context,
            library,
            transfer,
            visit: None,
            snapshot,
            address,
            shows_watchers_link: false,
            refusal: None,
            remark: String::new(),
            shown_buttons: Vec::new(),
            tick: Timer::default(),
            invitation: Invitation::builder().launch(()).forward(input, Input::ListenAt),
            scoreboard: Scoreboard::builder().launch(()).detach(),
            board: Board::builder().launch(()).forward(input, Input::Place),
            result: ResultCard::builder().launch(()).forward(input, Input::Result),
            buttons: gtk::Box::default(),
            choices: ChoiceButtons::builder().launch(()).forward(input, Input::Choose),
        };
        model.board.widget().set_height_request(200);
        model.listen(&sender);
        model.show(&sender);
        let buttons = &model.buttons;
        let widgets = view_output!();
        board::take_digits(model.board.widget(), &root);
        double_click::count_once(&widgets.table);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        if self.visit.is_none() {
            return;
        }
        let serial = self.snapshot.table.serial();
        match input {
            Input::Changed(snapshot) => self.follow(*snapshot, &sender),
            Input::Refresh => {}
            Input::Place(cell) if self.snapshot.table.on_turn() == Some(Guest::One) => {
                self.send(serial, Action::Play(self.snapshot.table.terms().rules.index(cell)));
            }
            Input::Place(_) => {}
            Input::Choose(choice) => self.send(serial, Action::Choose(choice)),
            Input::Press(Button { label, action, question: Some(question), .. }) => {
                let input = sender.input_sender().clone();
                let confirmed = move || drop(input.send(Input::Confirmed(serial, action)));
                confirm::ask(&self.context.shell.window, &question, "", &label, confirmed);
            }
            Input::Press(button) => self.send(serial, button.action),
            Input::Confirmed(serial, action) => self.send(serial, action),
            Input::Act(action) => self.act(action),
            Input::Share(share) => self.share(share),
            Input::Result(choice) => self.go_on(choice),
            Input::ListenAt(address) if !self.has_guest() => {
                self.address = address;
                self.context.settings.change(|settings| settings.invite_at = Some(address));
                self.listen(&sender);
            }
            Input::ListenAt(_) => {}
            Input::ShowWatchersLink(is_shown) => self.shows_watchers_link = is_shown,
            Input::AskToStop
                if self.sharing() == Sharing::Playing && self.snapshot.stored.is_some() =>
            {
                let input = sender.input_sender().clone();
                confirm::ask(
                    &self.context.shell.window,
                    &tr!("Stop Sharing This Game?"),
                    &tr!(
                        "Your guest’s link stops working. The game is kept, and you can invite them to it again."
                    ),
                    &tr!("Stop"),
                    move || drop(input.send(Input::Stop)),
                );
            }
            Input::AskToStop | Input::Stop => return self.stop(&sender),
        }
        self.show(&sender);
    }
}

impl VisitPage {
    fn has_guest(&self) -> bool {
        self.snapshot.table.has_arrived(Guest::Two)
    }

    fn is_over(&self) -> bool {
        self.snapshot.table.game().is_over()
    }

    fn shows_link(&self) -> bool {
        self.shows_watchers_link || !self.has_guest()
    }

    fn sharing(&self) -> Sharing {
        if self.has_guest() && !self.is_over() { Sharing::Playing } else { Sharing::Waiting }
    }

    fn listen(&mut self, sender: &ComponentSender<Self>) {
        self.visit = None;
        let input = sender.input_sender().clone();
        let show = move |snapshot| drop(input.send(Input::Changed(Box::new(snapshot))));
        match Visit::begin(self.snapshot.clone(), self.address, self.library.clone(), show) {
            Ok(visit) => {
                self.visit = Some(visit);
                self.context.shell.request(Request::Sharing(Sharing::Waiting));
            }
            Err(error) => {
                confirm::tell(&self.context.shell.window, &tr!("Cannot Share"), &error.to_string());
                self.stop(sender);
            }
        }
    }

    fn stop(&mut self, sender: &ComponentSender<Self>) {
        self.visit = None;
        self.tick.clear();
        self.context.shell.request(Request::Sharing(Sharing::Nothing));
        let unfinished = if self.is_over() { None } else { self.snapshot.stored.clone() };
        let _ = sender.output(Output::Stopped(unfinished));
    }

    fn follow(&mut self, snapshot: Snapshot, sender: &ComponentSender<Self>) {
        let sharing = self.sharing();
        let before = std::mem::replace(&mut self.snapshot, snapshot).table;
        if before.serial() != self.snapshot.table.serial() {
            self.refusal = None;
        }
        if let Some(cue) = state::cue(&before, &self.snapshot.table) {
            let _ = sender.output(Output::Sound(cue));
        }
        if self.sharing() != sharing {
            self.context.shell.request(Request::Sharing(self.sharing()));
            let board = self.board.sender().clone();
            // The board can take the focus only once it shows.
            glib::idle_add_local_once(move || drop(board.send(board::Input::Focus)));
        }
    }

    /// Tries an action on a copy of the table, which says at once why it is refused.
    fn send(&mut self, serial: u64, action: Action) {
        let request = inarow_net::Request::local(serial, action);
        let tried = self.snapshot.table.clone().act(Guest::One, request.clone(), Instant::now());
        self.refusal = tried.err().map(inarow_net::Refused::sentence);
        if let (Ok(()), Some(visit)) = (tried, &self.visit) {
            visit.send(request);
        }
    }

    fn act(&mut self, action: PlayAction) {
        let serial = self.snapshot.table.serial();
        match (action, &self.snapshot.stored) {
            (PlayAction::Undo, _) => self.send(serial, Action::Offer(Proposal::TakeBack)),
            (PlayAction::NewGame, _) => self.send(serial, Action::Offer(Proposal::Rematch)),
            (PlayAction::Review, Some(game)) => {
                self.context.shell.request(Request::Study(game.clone()));
            }
            _ => self.refusal = Some(tr!("That cannot be done now.")),
        }
    }

    fn go_on(&mut self, choice: result::Output) {
        let request = match choice {
            result::Output::PlayAgain | result::Output::NextOpponent => {
                return self.act(PlayAction::NewGame);
            }
            result::Output::Learn => {
                state::lesson(&self.snapshot.onlooker(self.context.preferences().look))
                    .map(Request::Learn)
            }
            result::Output::Look(plies) => {
                self.snapshot.stored.clone().map(|it| Request::StudyAt(it, plies))
            }
        };
        if let Some(request) = request {
            self.context.shell.request(request);
        }
    }

    fn share(&self, share: Share) {
        let preferences = self.context.preferences();
        let blank =
            || SavedGame { game: self.snapshot.table.game().clone(), filing: Filing::default() };
        let game = self.snapshot.stored.as_ref().map_or_else(blank, OpenGame::whole);
        let scene = state::position(&self.snapshot.onlooker(preferences.look), &preferences);
        self.transfer.share(share, game, None, scene);
    }

    fn show(&mut self, sender: &ComponentSender<Self>) {
        let Some(visit) = &self.visit else { return };
        let (heading, link) = if self.shows_watchers_link {
            (tr!("Scan to Watch"), visit.watch.clone())
        } else {
            (tr!("Scan to Play"), visit.invitation.clone())
        };
        let address = if self.has_guest() { None } else { Some(self.address) };
        self.invitation.emit(Invited { heading, link, address });

        let preferences = self.context.preferences();
        let is_narrow = self.context.is_narrow();
        let onlooker = self.snapshot.onlooker(preferences.look);
        let mut view = onlooker.view(Instant::now());
        self.scoreboard.emit(state::standing(&onlooker, &view, is_narrow));
        self.board.emit(board::Input::Show(state::scene(&onlooker, &preferences)));
        self.result.emit(state::summary(&onlooker, &view, is_narrow));
        let remark = self.refusal.clone().unwrap_or(view.remark);
        if remark != self.remark && !remark.is_empty() {
            speech::announce(&self.buttons, &remark);
        }
        self.remark = remark;
        let running = view.cards.iter().find(|card| card.is_running).and_then(|card| card.clock_ms);
        match running {
            // The page wakes when the clock next shows another second.
            Some(left) => {
                let wait = Duration::from_millis(u64::from(left % 1000) + 20);
                self.tick.send(wait, sender.input_sender(), Input::Refresh);
            }
            None => self.tick.clear(),
        }
        // The result card has Play Again.
        view.buttons.retain(|button| button.action != Action::Offer(Proposal::Rematch));
        let choices: Vec<Choice> = view.buttons.iter().filter_map(choice_of).collect();
        view.buttons.retain(|button| choice_of(button).is_none());
        if is_narrow {
            // A choice needs all the room, and Undo in the header asks for a take-back.
            view.buttons
                .retain(|it| choices.is_empty() && it.action != Action::Offer(Proposal::TakeBack));
        }
        if self.choices.widget().focus_child().is_some() && choices.is_empty() {
            self.board.emit(board::Input::Focus);
        }
        self.choices.emit(Choices::of(choices, onlooker.appearance(), is_narrow));
        self.show_buttons(view.buttons, sender.input_sender());
    }

    fn show_buttons(&mut self, buttons: Vec<Button>, input: &Sender<Input>) {
        if buttons == self.shown_buttons {
            return;
        }
        if self.buttons.focus_child().is_some() {
            self.board.emit(board::Input::Focus);
        }
        self.buttons.remove_all();
        for described in buttons.iter().cloned() {
            let button = gtk::Button::builder().focus_on_click(false).build();
            button.set_shrinking_label(&described.label);
            button.set_class_active("suggested-action", described.is_suggested);
            let input = input.clone();
            button.connect_clicked(move |_| input.emit(Input::Press(described.clone())));
            self.buttons.append(&button);
        }
        self.shown_buttons = buttons;
    }
}

fn choice_of(button: &Button) -> Option<Choice> {
    if let Action::Choose(choice) = button.action { Some(choice) } else { None }
}
