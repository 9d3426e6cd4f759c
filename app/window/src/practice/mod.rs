//! The Practice page. It shows [`Model`], and reports what the user does.

mod chart;
mod easel;
mod lesson;
mod path;
mod progress;
mod puzzles;
mod sets;
mod state;

use std::cell::OnceCell;
use std::sync::Arc;

use ai_api::Rules;
use inarow_arena::ladder;
use inarow_base::job::Delivery;
use inarow_coach::course::LessonLink;
use inarow_model::Options;
use inarow_model::library::{Library, Saver};
use inarow_model::practice::{Effect, Event, LessonEvent, Model, Part, PuzzleEvent};
use inarow_store::Journal;
use lesson::LessonView;
use path::Path;
use progress::Report;
use puzzles::PuzzleView;
use sets::SetAction;

use crate::prelude::*;
use crate::shared::{Change, Context, Notice, Request, background};

const PARTS: [Part; 4] = [Part::Course, Part::Ladder, Part::Puzzles, Part::Progress];

pub type Init = (Context, Library, Journal, Arc<Saver>);

#[derive(Debug)]
pub enum Input {
    Event(Event),
    Done(Delivery<Event>),
    /// The lesson, or the rung, at this place was chosen.
    Lesson(usize),
    Rung(usize),
    /// A hint is wanted for whatever is on the board.
    Hint,
    Set(SetAction),
    PartChosen,
    /// Turns so many parts onwards, and from the last to the first.
    Turn(usize),
    Shown,
    Changed(Change),
}

/// Each part is made when it is first shown.
pub struct PracticePage {
    page: Model,
    context: Context,
    saver: Arc<Saver>,
    games: Picker<Rules, gtk::DropDown>,
    parts: gtk::Stack,
    /// What holds each of the [`PARTS`].
    places: [adw::Bin; 4],
    course: OnceCell<Controller<Path>>,
    lesson: OnceCell<Controller<LessonView>>,
    ladder: OnceCell<Controller<Path>>,
    puzzles: OnceCell<Controller<PuzzleView>>,
    report: OnceCell<Controller<Report>>,
    /// The actions that need an open set of problems.
    set_actions: [gio::SimpleAction; 2],
}

#[relm4::component(pub)]
impl SimpleComponent for PracticePage {
    type Init = Init;
    type Input = Input;
    type Output = ();

    view! {
        gtk::Box {
            set_orientation: Vertical,
            add_css_class: "table",
            connect_map => Input::Shown,

            gtk::Box {
                set_spacing: 6,
                add_css_class: "parts",
                #[watch]
                set_class_active: ("compact", model.context.is_narrow()),
                #[watch]
                set_orientation: if model.context.is_narrow() { Vertical } else { Horizontal },

                #[name = "switcher"]
                gtk::StackSwitcher {
                    set_stack: Some(&model.parts),
                    #[watch]
                    set_hexpand: model.context.is_narrow(),
                },
                gtk::Box {
                    set_spacing: 6,
                    set_hexpand: true,
                    #[watch]
                    set_halign: if model.context.is_narrow() { Align::Fill } else { Align::End },
                    // On a phone, a lesson's board needs the room.
                    #[watch]
                    set_visible: !(model.context.is_narrow() && model.page.part == Part::Course && model.page.lesson.is_some()),

                    #[local_ref]
                    games -> gtk::DropDown {
                        set_hexpand: true,
                    },
                    gtk::Button {
                        set_icon_name: "document-edit-symbolic",
                        set_icon_label: &tr!("Empty Study Board"),
                        #[watch]
                        set_visible: model.context.is_narrow(),
                        connect_clicked => Input::Event(Event::StudyBoard),
                    },
                    gtk::Button {
                        set_label: &tr!("Empty Study Board"),
                        #[watch]
                        set_visible: !model.context.is_narrow(),
                        connect_clicked => Input::Event(Event::StudyBoard),
                    },
                },
            },
            #[local_ref]
            parts -> gtk::Stack {
                set_vexpand: true,
                set_hhomogeneous: false,
                set_vhomogeneous: false,
                connect_visible_child_notify => Input::PartChosen,
            },
        }
    }

    fn init(
        (context, library, journal, saver): Self::Init,
        root: Self::Root,
        sender: ComponentSender<Self>,
    ) -> ComponentParts<Self> {
        let input = sender.input_sender();
        context.shell.subscribe(input, Input::Changed);
        let playing = context.settings.get().form.rules();
        let model = PracticePage {
            page: Model::new(
                playing,
                journal,
                library,
                context.plugins.launcher.clone(),
                background::delivering_to(input, Input::Done),
            ),
            games: Picker::drop_down(tr!("Game"), input, |rules| Input::Event(Event::Game(rules))),
            parts: gtk::Stack::new(),
            places: PARTS.map(|_| adw::Bin::new()),
            course: OnceCell::new(),
            lesson: OnceCell::new(),
            ladder: OnceCell::new(),
            puzzles: OnceCell::new(),
            report: OnceCell::new(),
            set_actions: sets::install(&root, input, Input::Set),
            context,
            saver,
        };
        let titles = [tr!("Course"), tr!("Ladder"), tr!("Puzzles"), tr!("Progress")];
        for (place, title) in model.places.iter().zip(titles) {
            model.parts.add_titled(place, None, &title);
            place.expose_only_while_shown();
        }
        model.show(true, input);
        root.add_controller(part_keys(input));
        let games = &model.games.row;
        let parts = &model.parts;
        let widgets = view_output!();
        // Four buttons as wide as the longest name would not fit a phone in every language.
        if let Some(row) = widgets.switcher.layout_manager().and_downcast::<gtk::BoxLayout>() {
            row.set_homogeneous(false);
        }
        for button in std::iter::successors(widgets.switcher.first_child(), |it| it.next_sibling())
        {
            button.set_hexpand(true);
        }
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>) {
        let event = match input {
            Input::Event(event) => event,
            Input::Done(delivery) => match delivery.into_current() {
                Some(event) => event,
                None => return,
            },
            Input::Lesson(place) => {
                Event::OpenLesson(LessonLink { game: self.page.course().game, place })
            }
            Input::Rung(place) => match ladder::rungs(self.page.progress.rules).get(place) {
                Some(rung) => Event::Challenge(rung.engine.clone()),
                None => return,
            },
            Input::Hint if self.page.part == Part::Course => Event::Lesson(LessonEvent::Hint),
            Input::Hint if self.page.part == Part::Puzzles => Event::Puzzle(PuzzleEvent::Hint),
            Input::Set(action) => {
                let open = self.page.open_set.as_ref().map(|open| &open.set);
                return sets::act(
                    action,
                    open,
                    &self.context.shell,
                    background::relay(sender.input_sender(), Input::Event),
                );
            }
            Input::PartChosen => {
                let shown = self.parts.visible_child();
                let place =
                    self.places.iter().position(|it| Some(it.upcast_ref()) == shown.as_ref());
                Event::Show(PARTS[place.unwrap_or_default()])
            }
            Input::Turn(steps) => {
                Event::Show(PARTS[(self.page.part as usize + steps) % PARTS.len()])
            }
            Input::Changed(Change::Progress) => Event::Cleared,
            Input::Shown | Input::Changed(Change::Results) if self.parts.is_mapped() => {
                Event::Refresh
            }
            Input::Changed(Change::Width | Change::Catalog | Change::Settings) => {
                return self.show(true, sender.input_sender());
            }
            Input::Hint | Input::Shown | Input::Changed(_) => return,
        };
        let mut renews_report = matches!(event, Event::Show(_));
        for effect in self.page.handle(event) {
            let shell = &self.context.shell;
            match effect {
                Effect::ShowProgress => renews_report = true,
                Effect::Flush => self.saver.flush(),
                Effect::Failure(error) => {
                    shell.notify(Notice::Failure(wording::store_failure(&error)));
                }
                Effect::Tell(heading, sentences) => {
                    confirm::tell_list(&shell.window, &heading, "", &sentences);
                }
                Effect::Study(game) => shell.request(Request::Study(game)),
                Effect::Play(command) => shell.request(Request::Play(command)),
            }
        }
        self.show(renews_report, sender.input_sender());
    }
}

impl PracticePage {
    /// Shows the model's part. The report is built anew, and so only if `renews_report` says that it has changed.
    fn show(&self, renews_report: bool, input: &Sender<Input>) {
        let page = &self.page;
        let context = &self.context;
        let named =
            page.games().into_iter().map(|rules| (rules, wording::rules_name(rules))).collect();
        self.games.show(Options { named, chosen: Some(page.progress.rules) });

        for action in &self.set_actions {
            action.set_enabled(page.open_set.is_some());
        }
        let place = &self.places[page.part as usize];
        self.parts.set_visible_child(place);
        match (page.part, &page.lesson) {
            (Part::Course, None) => {
                seated(&self.course, place, input, Input::Lesson).emit(state::course(page));
            }
            (Part::Course, Some(open)) => {
                let (picture, way) = state::lesson(open, context);
                seated(&self.lesson, place, input, Input::Event)
                    .emit(lesson::Input::Show(Box::new(picture), way));
            }
            (Part::Ladder, _) => {
                seated(&self.ladder, place, input, Input::Rung).emit(state::ladder(page, context));
            }
            (Part::Puzzles, _) => {
                let state = Box::new(state::puzzles(page, context));
                seated(&self.puzzles, place, input, Input::Event).emit(puzzles::Input::Show(state));
            }
            (Part::Progress, _) if renews_report => {
                seated(&self.report, place, input, Input::Event).emit(progress::State {
                    progress: page.progress.clone(),
                    lessons: state::course(page).tally,
                    rungs: state::ladder(page, context).tally,
                    catalog: context.catalog(),
                });
            }
            (Part::Progress, _) => {}
        }
    }
}

/// The keys that step through the parts, wherever in the window the focus is.
fn part_keys(page: &Sender<Input>) -> gtk::ShortcutController {
    let keys = gtk::ShortcutController::new();
    keys.set_scope(gtk::ShortcutScope::Global);
    // A list would take these keys for scrolling.
    keys.set_propagation_phase(gtk::PropagationPhase::Capture);
    for (trigger, steps) in [("<Control>Page_Down", 1), ("<Control>Page_Up", PARTS.len() - 1)] {
        let page = page.clone();
        let turn = gtk::CallbackAction::new(move |_, _| {
            page.emit(Input::Turn(steps));
            glib::Propagation::Stop
        });
        keys.add_shortcut(gtk::Shortcut::new(
            gtk::ShortcutTrigger::parse_string(trigger),
            Some(turn),
        ));
    }
    keys
}

/// The component in `cell`, which is made if need be, and put in `place`.
fn seated<'a, C: Component<Init = (), Root: IsA<gtk::Widget>>>(
    cell: &'a OnceCell<Controller<C>>,
    place: &adw::Bin,
    page: &Sender<Input>,
    message: fn(C::Output) -> Input,
) -> &'a Controller<C> {
    let component = cell.get_or_init(|| C::builder().launch(()).forward(page, message));
    if component.widget().parent().is_none() {
        place.set_child(Some(component.widget()));
    }
    component
}
