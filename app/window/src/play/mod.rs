//! The Play page: the form and the game. Its policy is [`inarow_model::play`]; this shows it.

mod buttons;
mod card;
mod choices;
mod controls;
pub mod form;
mod inviting;
mod moves;
mod opening;
mod refresh;
mod remark;
mod result;
mod scoreboard;
mod sound;
mod state;
mod visit;

use std::cell::OnceCell;
use std::sync::Arc;

use buttons::Buttons;
use choices::ChoiceButtons;
use controls::Controls;
use form::{FormState, Setup};
use inarow_base::job::Delivery;
use inarow_model::library::{Changed, Library, Saver};
use inarow_model::play::session::Event;
use inarow_model::play::{Command, Completion, Play, Signal};

use moves::Moves;
use remark::Remark;
use result::ResultCard;
use scoreboard::Scoreboard;
use sound::Speaker;
use state::State;
use visit::VisitPage;

use super::actions::{Actions, PlayAction, Share};
use super::board::{self, Board, Notes};
use super::widgets::width_bin::Width;
use crate::prelude::*;
use crate::shared::{Change, Context, Notice, Request, background};
use crate::transfer::Transfer;

#[derive(Debug)]
pub enum Input {
    Execute(Command),
    Done(Delivery<Completion>),
    Act(PlayAction),
    Share(Share),
    StartOrStop,
    Remark(remark::Output),
    Result(result::Output),
    Visit(visit::Output),
    Changed(Change),
    /// The form has come out or gone in.
    FormMoved,
    /// Stops the clock and the engines for good.
    Close,
}

pub struct Init {
    pub context: Context,
    pub library: Library,
    pub saver: Arc<Saver>,
    pub transfer: Transfer,
    pub actions: Actions,
}

pub struct PlayPage {
    context: Context,
    transfer: Transfer,
    actions: Actions,
    library: Library,
    /// The game with a guest, which covers all the rest.
    visit: Option<Controller<VisitPage>>,
    visit_place: adw::Bin,
    /// `None` once the window is closing.
    play: Option<Play>,
    /// The marks of the lesson that the user has asked to see.
    lesson: Option<Notes>,
    shown_form: Option<FormState>,
    tick: Timer,
    speaker: Speaker,

    flap: adw::Flap,
    setup: Controller<Setup>,
    controls: Controller<Controls>,
    scoreboard: Controller<Scoreboard>,
    board: Controller<Board>,
    remark: Controller<Remark>,
    buttons: Controller<Buttons>,
    choices: Controller<ChoiceButtons>,
    /// The result card is made when a game first ends, which shortens start-up.
    result: OnceCell<Controller<ResultCard>>,
    result_place: adw::Clamp,
    moves: Controller<Moves>,
}

#[relm4::component(pub)]
impl SimpleComponent for PlayPage {
    type Init = Init;
    type Input = Input;
    type Output = ();

    view! {
        gtk::Box {
            set_orientation: Vertical,
            connect_map => Input::Execute(Command::Session(Event::Shown)),
            connect_unmap => Input::Execute(Command::Session(Event::Hidden)),

            append: &model.visit_place,
            #[local_ref]
            flap -> adw::Flap {
                #[watch]
                set_visible: model.visit.is_none(),
                connect_reveal_flap_notify[sender] => move |_| sender.input_sender().emit(Input::FormMoved),

                #[wrap(Some)]
                set_flap = &gtk::Box {
                    set_orientation: Vertical,
                    set_width_request: 304,
                    set_hexpand: false,
                    add_css_class: "form",

                    gtk::ScrolledWindow {
                        set_accessible_name: &tr!("Game Setup"),
                        set_vexpand: true,
                        set_hscrollbar_policy: PolicyType::Never,
                        set_child: Some(model.setup.widget()),
                    },
                    append: model.controls.widget(),
                },
                #[wrap(Some)]
                set_content = &gtk::Box {
                    set_hexpand: true,
                    add_css_class: "table",

                    gtk::ScrolledWindow {
                        set_hexpand: true,
                        set_hscrollbar_policy: PolicyType::Never,

                        #[name = "table"]
                        gtk::Box {
                            set_orientation: Vertical,
                            add_css_class: "play-area",
                            #[watch]
                            set_class_active: ("compact", model.context.is_narrow()),

                            append: model.scoreboard.widget(),
                            append: model.board.widget(),
                            adw::Clamp {
                                set_child: Some(model.remark.widget()),
                            },
                            append: model.buttons.widget(),
                            append: model.choices.widget(),
                            append: &model.result_place,
                        },
                    },
                    #[local_ref]
                    moves -> gtk::Box {
                        #[watch]
                        set_visible: model.context.shell.width() == Width::Wide,
                    },
                },
            },
        }
    }

    fn init(
        Init { context, library, saver, transfer, actions }: Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        let background = background::delivering_to(input, Input::Done);
        let play = Play::new(
            &context.settings.get(),
            context.plugins.launcher.clone(),
            library.clone(),
            saver,
            background,
        );
        context.shell.subscribe(input, Input::Changed);
        let to_session = |event| Input::Execute(Command::Session(event));
        let mut model = PlayPage {
            play: Some(play),
            lesson: None,
            library,
            visit: None,
            visit_place: adw::Bin::builder().visible(false).build(),
            shown_form: None,
            tick: Timer::default(),
            speaker: Speaker::spawn(),
            flap: layout::flap(gtk::PackType::Start, context.is_narrow()),
            setup: Setup::builder()
                .launch(())
                .forward(input, |edit| Input::Execute(Command::Edit(edit))),
            controls: Controls::builder().launch(()).forward(input, |()| Input::StartOrStop),
            scoreboard: Scoreboard::builder().launch(()).detach(),
            board: Board::builder()
                .launch(())
                .forward(input, move |cell| to_session(Event::Place(cell))),
            remark: Remark::builder().launch(()).forward(input, Input::Remark),
            buttons: Buttons::builder().launch(()).forward(input, to_session),
            choices: ChoiceButtons::builder()
                .launch(())
                .forward(input, move |it| to_session(Event::Choose(it))),
            result: OnceCell::new(),
            result_place: adw::Clamp::new(),
            moves: Moves::builder().launch(()).detach(),
            context,
            transfer,
            actions,
        };
        model.place_form();
        model.show(&sender);
        // In a low window the page scrolls, rather than shrink the board past playing.
        model.board.widget().set_height_request(200);
        model.board.emit(board::Input::Focus);
        let flap = &model.flap;
        let moves = model.moves.widget();
        let widgets = view_output!();
        board::take_digits(model.board.widget(), &root);
        double_click::count_once(&widgets.table);
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let Some(play) = &mut self.play else { return };
        if let Some(visit) = &self.visit {
            match input {
                Input::Act(action) => return visit.emit(visit::Input::Act(action)),
                Input::Share(share) => return visit.emit(visit::Input::Share(share)),
                Input::Changed(Change::Settings | Change::Width) => {
                    visit.emit(visit::Input::Refresh);
                }
                Input::Close => visit.emit(visit::Input::Stop),
                _ => {}
            }
        }
        let command = match input {
            Input::Act(PlayAction::Invite) => {
                self.invite(&sender);
                None
            }
            Input::Visit(visit::Output::Sound(cue)) => {
                if self.context.preferences().sound {
                    self.speaker.play(cue);
                }
                return;
            }
            Input::Visit(visit::Output::Stopped(unfinished)) => {
                self.end_visit(unfinished, &sender);
                None
            }
            Input::Execute(command) => Some(command),
            Input::Done(delivery) => delivery.into_current().map(Command::Completed),
            Input::Act(action) => self.act(action),
            Input::StartOrStop if play.session().is_in_play() => {
                Some(Command::Session(Event::Stop))
            }
            Input::StartOrStop => Some(Command::Session(Event::Start)),
            Input::Remark(remark::Output::Pressed) => Some(Command::Hint),
            Input::Result(choice) => self.go_on(choice),
            Input::Remark(remark::Output::Mark(notes)) => {
                self.lesson = notes;
                None
            }
            Input::Share(share) => {
                let scene = State::of(play, &self.context).position();
                return self.transfer.share(share, play.whole_game(), play.open_game(), scene);
            }
            Input::Changed(Change::Settings | Change::Catalog) => {
                play.adapt(&self.context.settings.get(), self.context.catalog());
                None
            }
            Input::Changed(Change::Width) => {
                self.place_form();
                None
            }
            Input::Changed(Change::PluginFiles) => Some(Command::RenewEngines),
            Input::Changed(Change::ClearingKnowledge) => Some(Command::ForgetLessons),
            Input::Changed(Change::Library(Changed::Game)) if play.is_up_to_date() => return,
            Input::Changed(Change::Library(Changed::Game)) => Some(Command::CatchUp),
            Input::Changed(Change::Library(Changed::List)) => Some(Command::Recount),
            Input::Changed(
                Change::Results | Change::Knowledge | Change::Progress | Change::People,
            ) => return,
            Input::FormMoved => {
                // In a narrow window the form only covers the board for a moment.
                if !self.context.is_narrow() && !self.flap.is_folded() {
                    let is_shown = self.flap.reveals_flap();
                    self.context
                        .settings
                        .change(|settings| settings.preferences.form_shown = is_shown);
                }
                None
            }
            Input::Close => {
                self.play = None;
                return;
            }
        };
        if let Some(command) = command {
            self.execute(command, &sender);
        }
        self.show(&sender);
    }
}

impl PlayPage {
    fn act(&self, action: PlayAction) -> Option<Command> {
        let play = self.play.as_ref()?;
        match action {
            PlayAction::NewGame => return Some(Command::Session(Event::New)),
            PlayAction::Undo => return Some(Command::Session(Event::Undo)),
            PlayAction::Redo => return Some(Command::Session(Event::Redo)),
            PlayAction::Hint => return Some(Command::Hint),
            PlayAction::Analysis => return Some(Command::Analysis(!play.coaching.analysing)),
            PlayAction::Review => {
                self.context.shell.request(Request::Study(play.open_game()?));
                // The session counts this as help only if the game is unfinished.
                return Some(Command::Session(Event::Helped));
            }
            PlayAction::Form => self.flap.set_reveal_flap(!self.flap.reveals_flap()),
            PlayAction::Invite => {}
        }
        None
    }

    fn go_on(&self, choice: result::Output) -> Option<Command> {
        let play = self.play.as_ref()?;
        let request = match choice {
            result::Output::PlayAgain => return Some(Command::Session(Event::Again)),
            result::Output::NextOpponent => return Some(Command::NextOpponent),
            result::Output::Learn => Request::Learn(play.epilogue.lesson(play.session().game())?),
            result::Output::Look(plies) => Request::StudyAt(play.open_game()?, plies),
        };
        self.context.shell.request(request);
        None
    }

    /// Folds the form away in a narrow window, and otherwise shows it as the user left it.
    fn place_form(&self) {
        let is_narrow = self.context.is_narrow();
        let is_shown = !is_narrow && self.context.preferences().form_shown;
        layout::once_sized(&self.flap, move |flap| {
            layout::fold(flap, is_narrow);
            flap.set_reveal_flap(is_shown);
        });
    }

    fn execute(&mut self, command: Command, sender: &ComponentSender<Self>) {
        let Some(play) = &mut self.play else { return };
        let shell = &self.context.shell;
        for signal in play.execute(command) {
            match signal {
                Signal::Sound(cue) if self.context.preferences().sound => self.speaker.play(cue),
                Signal::Sound(_) => {}
                Signal::Ready | Signal::Began => {
                    shell.notify(Notice::Stopped(None));
                    shell.notify(Notice::Opened(None));
                    if matches!(signal, Signal::Began) && self.context.is_narrow() {
                        self.flap.set_reveal_flap(false);
                    }
                    self.board.emit(board::Input::Focus);
                }
                Signal::PutAway(game) => {
                    let input = sender.input_sender().clone();
                    let bring_back =
                        move || input.emit(Input::Execute(Command::TakeUp(game.clone())));
                    shell.offer(
                        &tr!("Unfinished game kept in Games"),
                        &tr!("Bring Back"),
                        bring_back,
                    );
                }
                Signal::Stopped(error) => {
                    shell.notify(Notice::Stopped(Some(self.context.plugins.line_about(&error))));
                }
                Signal::Failure(error) => {
                    shell.notify(Notice::Failure(wording::engine_failure(&error)));
                }
                Signal::Study(game) => shell.request(Request::Study(game)),
                Signal::Learned => shell.tell(Change::Knowledge),
                Signal::Counted => shell.tell(Change::Results),
            }
        }
        self.context.settings.change(|settings| settings.form = play.form().clone());
    }
}
