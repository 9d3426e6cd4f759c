//! The learning curve: exams, the training score beside them, the ladder, and the run before.

use std::sync::Arc;

use gtk::prelude::*;
use inarow_arena::training::{self, Exam};
use inarow_base::job::Job;
use inarow_game::{EngineSpec, Tally};
use inarow_host::Catalog;
use inarow_store::ExamResult;
use relm4::prelude::*;
use tr::tr;

use super::plot::{Plot, Series};
use super::subject::{Record, Subject};
use crate::board::paint::{Canvas, Point};
use crate::widgets::accessible::Accessible;
use crate::widgets::layout::{self, Shrinking};
use crate::wording;

const MOST_POINTS: usize = 40;
/// A point stands for at least this many games, once there are enough for a line.
const GAMES_A_POINT: usize = 10;
const RECENT_GAMES: usize = 50;

#[derive(Debug)]
pub enum Input {
    Show(Box<Subject>, Record, Arc<Catalog>),
    /// A run has begun, with these settings.
    Began(String),
}

/// The curve from knowing nothing until now, or until it was forgotten.
#[derive(Default)]
struct Run {
    record: Record,
    settings: String,
}

/// What the ladder's own engines score in one exam.
#[derive(Default)]
struct Baselines {
    examiners: String,
    scores: Vec<(EngineSpec, Tally)>,
    _measuring: Job,
}

pub struct Curve {
    subject: Option<Box<Subject>>,
    catalog: Arc<Catalog>,
    run: Run,
    earlier: Run,
    baselines: Baselines,
}

#[relm4::component(pub)]
impl Component for Curve {
    type Init = ();
    type Input = Input;
    /// The user wants to begin again from nothing.
    type Output = ();
    type CommandOutput = (String, Vec<(EngineSpec, Tally)>);

    view! {
        gtk::Box {
            set_orientation: gtk::Orientation::Vertical,
            set_spacing: 6,
            set_css_classes: &["card", "padded"],

            gtk::Box {
                set_spacing: 6,

                layout::line() -> gtk::Label {
                    set_label: &tr!("Learning Curve"),
                    add_css_class: "heading",
                },
                gtk::Button {
                    set_shrinking_label: &tr!("New Run…"),
                    set_tooltip_text: Some(&tr!("Begin again from nothing, and keep this curve to compare")),
                    #[watch]
                    set_sensitive: !model.run.record.exams.is_empty(),
                    connect_clicked[sender] => move |_| sender.output_sender().emit(()),
                },
            },
            gtk::DrawingArea::builder().accessible_role(gtk::AccessibleRole::Img).build() -> gtk::DrawingArea {
                set_accessible_name: &tr!("Share of the points, game by game"),
                set_content_height: 150,
                set_vexpand: true,
                #[watch]
                set_draw_func: model.plot().drawing(),
            },
            #[template]
            Key(Series::Exam) {
                #[watch]
                set_visible: !model.run.record.exams.is_empty(),
                #[template_child]
                text {
                    #[watch]
                    set_label: &model.exam_caption(),
                },
            },
            #[template]
            Key(Series::Training) {
                #[template_child]
                text {
                    #[watch]
                    set_label: &model.training_caption(),
                },
            },
            #[template]
            Key(Series::Earlier) {
                #[watch]
                set_visible: !model.earlier.record.exams.is_empty(),
                #[template_child]
                text {
                    #[watch]
                    set_label: &model.earlier_caption(),
                },
            },
        }
    }

    fn init((): (), root: Self::Root, sender: ComponentSender<Self>) -> ComponentParts<Self> {
        let (subject, catalog, run, earlier, baselines) = Default::default();
        let model = Curve { subject, catalog, run, earlier, baselines };
        let widgets = view_output!();
        ComponentParts { model, widgets }
    }

    fn update(&mut self, input: Input, sender: ComponentSender<Self>, _: &Self::Root) {
        let (subject, record, catalog) = match input {
            Input::Began(settings) => return self.run.settings = settings,
            Input::Show(subject, record, catalog) => (subject, record, catalog),
        };
        let is_same = |it: &Subject| (&it.pupil, it.rules) == (&subject.pupil, subject.rules);
        if !self.subject.as_deref().is_some_and(is_same) {
            (self.run, self.earlier, self.baselines) = Default::default();
        } else if record.games < self.run.record.games && !self.run.record.exams.is_empty() {
            self.earlier = std::mem::take(&mut self.run);
        }
        if let Some(last) =
            record.exams.last().filter(|it| it.examiners != self.baselines.examiners)
        {
            self.baselines = Baselines::measure(&subject, &last.examiners, &sender);
        }
        (self.subject, self.run.record, self.catalog) = (Some(subject), record, catalog);
    }

    fn update_cmd(
        &mut self,
        (examiners, scores): Self::CommandOutput,
        _: ComponentSender<Self>,
        _: &Self::Root,
    ) {
        if examiners == self.baselines.examiners {
            self.baselines.scores = scores;
            self.baselines.scores.sort_by(|a, b| b.1.score().total_cmp(&a.1.score()));
        }
    }
}

/// A line of the legend.
#[relm4::widget_template(pub)]
impl WidgetTemplate for Key {
    type Init = Series;

    view! {
        gtk::Box {
            set_spacing: 6,

            layout::decoration(24, 16) -> gtk::DrawingArea {
                set_valign: gtk::Align::Start,
                set_draw_func: move |_, cairo, _, _| init.draw(Canvas(cairo), &[(3.0, 8.0), (21.0, 8.0)]),
            },
            #[name = "text"]
            layout::paragraph() -> gtk::Label {
                set_hexpand: true,
                add_css_class: "caption",
            },
        }
    }
}

impl Baselines {
    fn measure(subject: &Subject, examiners: &str, sender: &ComponentSender<Curve>) -> Baselines {
        let (launcher, rules, title) =
            (subject.launcher.clone(), subject.rules, examiners.to_owned());
        let measured = sender.command_sender().clone();
        let job = Job::spawn(move |token| {
            // The curve stands without them, and the exam itself reports an examiner's fault.
            let scores = Exam::baselines(&launcher, rules, &title, &|| token.is_cancelled());
            if !token.is_cancelled() {
                drop(measured.send((title, scores.unwrap_or_default())));
            }
        });
        Baselines { examiners: examiners.to_owned(), scores: Vec::new(), _measuring: job }
    }
}

impl Curve {
    fn plot(&self) -> Plot {
        let name =
            |(spec, tally): &(_, Tally)| (wording::engine_name(&self.catalog, spec), tally.score());
        let exams = |run: &Run| points(&run.record.exams, |it| it.exam);
        let lines = vec![
            (Series::Earlier, exams(&self.earlier)),
            (Series::Training, self.training()),
            (Series::Exam, exams(&self.run)),
        ];
        Plot { lines, baselines: self.baselines.scores.iter().map(name).collect() }
    }

    /// Self-training's games are only counted, so their scores come with the exams.
    fn is_self_taught(&self) -> bool {
        self.run.record.games > self.run.record.results.len() as u64
    }

    fn training(&self) -> Vec<Point> {
        let Record { results, exams, .. } = &self.run.record;
        if self.is_self_taught() {
            return points(exams, |it| it.training);
        }
        let games = results.len();
        let count = if games < 2 * GAMES_A_POINT {
            games
        } else {
            (games / GAMES_A_POINT).min(MOST_POINTS)
        };
        let tallies = Vec::from_iter(results.iter().map(|&result| Tally::from_iter([result])));
        let curve = training::curve(&tallies, count as u32);
        curve.into_iter().map(|(game, tally)| (game.into(), tally.score())).collect()
    }

    fn training_caption(&self) -> String {
        let Record { games, results, .. } = &self.run.record;
        let counts = wording::tally(results.iter().rev().take(RECENT_GAMES).copied().collect());
        match *games as usize {
            0 => tr!("Its score will be plotted here as it plays."),
            games if self.is_self_taught() => {
                tr!("{n} game. Against itself it stays near 50%, however strong it gets."
                    | "{n} games. Against itself it stays near 50%, however strong it gets."
                        % games)
            }
            games @ ..=RECENT_GAMES => {
                tr!("{n} game: {counts}" | "{n} games: {counts}" % games, counts)
            }
            games => tr!(
                "{n} game. Of the last {recent}: {counts}"
                    | "{n} games. Of the last {recent}: {counts}" % games,
                recent = RECENT_GAMES,
                counts
            ),
        }
    }

    fn exam_caption(&self) -> String {
        let Some(last) = self.run.record.exams.last() else { return String::new() };
        let specs = last.examiners.split(' ').filter_map(|it| it.parse().ok());
        let names = Vec::from_iter(specs.map(|spec| wording::engine_name(&self.catalog, &spec)));
        let caption = tr!(
            "Exam: {percent}% from varied openings, against {names}",
            percent = percent(last),
            names = names.join(" · ")
        );
        with_settings(caption, &self.run)
    }

    fn earlier_caption(&self) -> String {
        let Some(last) = self.earlier.record.exams.last() else { return String::new() };
        with_settings(tr!("The run before: {percent}%", percent = percent(last)), &self.earlier)
    }
}

fn with_settings(caption: String, run: &Run) -> String {
    if run.settings.is_empty() { caption } else { format!("{caption} ({})", run.settings) }
}

fn percent(result: &ExamResult) -> f64 {
    (100.0 * result.exam.score()).round()
}

fn points(exams: &[ExamResult], tally: fn(&ExamResult) -> Tally) -> Vec<Point> {
    let played = exams.iter().filter(|it| tally(it).games() > 0);
    played.map(|it| (it.games as f64, tally(it).score())).collect()
}
