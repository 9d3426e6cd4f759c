//! What the pages share: the stores, the plugins, the settings, and a line to the window.

mod trust;
mod watch;

use std::cell::{Cell, Ref, RefCell};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use ai_api::Rules;
use inarow_base::job::Job;
use inarow_coach::Motif;
use inarow_host::{Catalog, EngineError, Launcher, Surveyor, Unusable};
use inarow_model::library::{Library, News, OpenGame, Saver};
use inarow_model::play::Command;
use inarow_store::{Journal, Preferences, Reporter, Settings, SettingsFile};
use tr::tr;
use watch::Watch;

use super::actions::{Action, Actions};
use super::transfer::Opened;
use super::widgets::width_bin::Width;
use super::wording;
use crate::widgets::toasts::Toasts;
use inarow_host::bundled;

/// What every page can hear of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Settings,
    Width,
    /// The plugins have been asked anew.
    Catalog,
    /// A plugin's file has come, gone or changed, or its trust or options have.
    PluginFiles,
    /// A game has ended, or its end has been taken back.
    Results,
    Library(News),
    /// The progress in Practice has been cleared.
    Progress,
    Knowledge,
    /// Whatever is adding to the knowledge should stop.
    ClearingKnowledge,
}

/// What a page asks of the window.
#[derive(Debug)]
pub enum Request {
    Act(Action),
    /// Turns to the Play page with this.
    Play(Command),
    Study(OpenGame),
    Explain(Motif),
    /// Leaves Study.
    Back,
    /// Ends the program, whatever is unsaved.
    Close,
    Notice(Notice),
}

#[derive(Debug)]
pub enum Notice {
    /// Lasting trouble, which is told once however often it is met.
    Trouble(String),
    /// Why the game has stopped, until it goes on.
    Fault(Option<Complaint>),
    /// The plugin files that do not work now. Each goes when it is mended.
    Unusable(Vec<Complaint>),
    /// What was assumed or left out of the game that was opened last.
    Opened(Option<Box<Opened>>),
    /// Takes up the offer to read that game under other rules.
    ChangeRules,
    /// Takes up the offer to trust a plugin.
    Trust,
    Dismiss,
}

#[derive(Debug)]
pub struct Complaint {
    pub text: String,
    /// The plugin's file, if trusting it might help.
    pub untrusted: Option<PathBuf>,
}

impl From<EngineError> for Complaint {
    fn from(error: EngineError) -> Complaint {
        let untrusted = match &error {
            EngineError::Plugin(error) => error.untrusted.clone().map(PathBuf::from),
            _ => None,
        };
        Complaint { text: wording::engine_trouble(&error), untrusted }
    }
}

type Listener = Box<dyn Fn(Change)>;

pub struct Services {
    pub launcher: Launcher,
    pub library: Library,
    pub journal: Journal,
    pub saver: Arc<Saver>,
    pub actions: Actions,
    /// The parent of every question.
    pub window: adw::ApplicationWindow,
    pub toast_overlay: adw::ToastOverlay,
    toasts: Rc<Toasts>,
    requests: relm4::Sender<Request>,
    settings: RefCell<Settings>,
    catalog: RefCell<Arc<Catalog>>,
    width: Cell<Width>,
    surveyor: RefCell<Surveyor>,
    listeners: RefCell<Vec<Listener>>,
    _watch: Watch,
}

impl Services {
    pub fn start(
        window: &adw::ApplicationWindow,
        requests: relm4::Sender<Request>,
    ) -> Rc<Services> {
        let (to_window, acts) = (requests.clone(), requests.clone());
        let report: Reporter = Arc::new(move |error| {
            let trouble = Notice::Trouble(wording::store_trouble(&error));
            drop(to_window.send(Request::Notice(trouble)));
        });
        let launcher = bundled::launcher(report.clone());
        let (settings_file, settings) = SettingsFile::open(&launcher.folders, &report);
        launcher.default_options.replace(settings.options.clone());
        let library = Library::new(&launcher.folders, report.clone());
        let journal = Journal::new(&launcher.folders, report.clone());
        // It must exist to be watched, and to be opened from the list of plugins.
        let _ = inarow_base::create_private_folder(&launcher.folders.user_plugins());
        let services = Rc::new_cyclic(|services: &std::rc::Weak<Services>| {
            let services = services.clone();
            let files_changed =
                move || _ = services.upgrade().inspect(Services::plugin_files_changed);
            let overlay = adw::ToastOverlay::new();
            Services {
                _watch: Watch::start(&launcher.folders.plugins, files_changed),
                saver: Arc::new(Saver::new(
                    library.clone(),
                    journal.clone(),
                    settings_file,
                    report,
                )),
                actions: Actions::install(window, move |action| acts.emit(Request::Act(action))),
                window: window.clone(),
                toast_overlay: overlay.clone(),
                toasts: Toasts::new(overlay, adw::ToastOverlay::add_toast),
                width: Cell::new(Width::of(settings.window.width)),
                settings: RefCell::new(settings),
                catalog: RefCell::default(),
                surveyor: RefCell::new(Surveyor::held()),
                listeners: RefCell::default(),
                launcher,
                library,
                journal,
                requests,
            }
        });
        services.follow_library();
        services
    }

    /// Has every change to the library written, and tells the pages of it.
    fn follow_library(self: &Rc<Self>) {
        let (sender, changes) = relm4::channel();
        self.library.listen(move |news| {
            let _ = sender.send(news);
        });
        let services = self.clone();
        relm4::spawn_local(async move {
            while let Some(news) = changes.recv().await {
                services.saver.flush();
                services.tell(Change::Library(news));
            }
        });
    }

    pub fn request(&self, request: Request) {
        self.requests.emit(request);
    }

    /// Sends `page` every change from now on.
    pub fn subscribe<M: 'static>(&self, page: &relm4::Sender<M>, message: fn(Change) -> M) {
        let page = page.clone();
        self.listeners.borrow_mut().push(Box::new(move |change| drop(page.send(message(change)))));
    }

    pub fn tell(&self, change: Change) {
        self.listeners.borrow().iter().for_each(|listener| listener(change));
    }

    pub fn settings(&self) -> Ref<'_, Settings> {
        self.settings.borrow()
    }

    pub fn preferences(&self) -> Preferences {
        self.settings().preferences
    }

    pub fn change_settings(&self, change: impl FnOnce(&mut Settings)) {
        let mut changed = self.settings().clone();
        change(&mut changed);
        if self.settings.replace(changed.clone()) != changed {
            self.launcher.default_options.replace(changed.options.clone());
            self.saver.save_settings(changed);
            self.tell(Change::Settings);
        }
    }

    pub fn width(&self) -> Width {
        self.width.get()
    }

    pub fn is_narrow(&self) -> bool {
        self.width() == Width::Narrow
    }

    pub fn set_width(&self, width: Width) {
        if self.width.replace(width) != width {
            self.tell(Change::Width);
        }
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.catalog.borrow().clone()
    }

    /// Has the plugins asked about `rules`, unless the catalog knows them.
    pub fn want_surveyed(self: &Rc<Self>, rules: Rules) {
        self.survey(|surveyor| surveyor.want(rules));
    }

    /// No plugin is started before this, so that the window opens sooner.
    pub fn begin_surveys(self: &Rc<Self>) {
        self.survey(Surveyor::finished);
    }

    fn survey(self: &Rc<Self>, news: impl FnOnce(&mut Surveyor)) {
        news(&mut self.surveyor.borrow_mut());
        let Some(games) = self.surveyor.borrow_mut().begin() else { return };
        let (services, launcher) = (self.clone(), self.launcher.clone());
        let (sender, catalogs) = relm4::channel();
        let job = Job::spawn(move |_| {
            let show = |catalog| drop(sender.send(catalog));
            show(Catalog::survey_showing(&launcher, &games, show));
        });
        relm4::spawn_local(async move {
            while let Some(catalog) = catalogs.recv().await {
                services.request(Request::Notice(Notice::Unusable(complaints(&catalog))));
                services.catalog.replace(Arc::new(catalog));
                services.tell(Change::Catalog);
            }
            services.survey(Surveyor::finished);
            drop(job);
        });
    }

    fn plugin_files_changed(self: &Rc<Self>) {
        self.tell(Change::PluginFiles);
        self.survey(Surveyor::files_changed);
    }

    pub fn toast(&self, text: &str) {
        self.toasts.show(text, None);
    }

    /// With a button that calls `pressed`.
    pub fn offer(&self, text: &str, button: &str, pressed: impl Fn() + 'static) {
        let toast = self.toasts.show(text, Some(button));
        toast.connect_button_clicked(move |_| pressed());
    }
}

/// Of the files that were meant as plugins and do not work. An engine's data files were not.
fn complaints(catalog: &Catalog) -> Vec<Complaint> {
    let meant = |file: &&Unusable| !file.fault.is_about_data(file.source.short_name().as_ref());
    let complaint = |Unusable { source, fault }: &Unusable| {
        let may_help = fault.trust_may_mend() && catalog.is_sandboxed(source);
        Complaint {
            text: tr!("The plugin {name} {fault}", name = source.short_name(), fault),
            untrusted: source.file().filter(|_| may_help).map(PathBuf::from),
        }
    };
    catalog.unusable.iter().filter(meant).map(complaint).collect()
}

/// Does `work` on another thread, to its end, and gives `then` the result on the window's.
pub fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
    then: impl FnOnce(T) + 'static,
) {
    let (sender, result) = relm4::channel();
    let job = Job::spawn(move |_| drop(sender.send(work())));
    relm4::spawn_local(async move {
        if let Some(value) = result.recv().await {
            then(value);
        }
        drop(job);
    });
}
