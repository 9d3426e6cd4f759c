//! The plugins that there are: asking them what they play, and trusting one.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use ai_api::Rules;
use inarow_base::job::Job;
use inarow_host::{Catalog, EngineError, Launcher, Source, Surveyor, Unusable};

use super::notice::{Notice, NoticeLine, Remedy};
use super::shell::{Change, Shell};
use super::{background, watch};
use crate::prelude::*;

#[derive(Clone)]
pub struct Plugins {
    pub launcher: Launcher,
    shell: Shell,
    state: Rc<RefCell<State>>,
}

struct State {
    catalog: Arc<Catalog>,
    surveyor: Surveyor,
    survey: Option<Job>,
    monitors: Vec<gio::FileMonitor>,
}

impl Plugins {
    pub fn new(launcher: Launcher, shell: Shell) -> Plugins {
        // The folder must exist to be watched, and to be opened from the list of plugins.
        let _ = inarow_base::create_private_folder(&launcher.folders.user_plugins());
        let surveyor = Surveyor::held();
        let state = State { catalog: Arc::default(), surveyor, survey: None, monitors: Vec::new() };
        let plugins = Plugins { launcher, shell, state: Rc::new(state.into()) };
        let watcher = plugins.clone();
        plugins.state.borrow_mut().monitors =
            watch::folders(&plugins.launcher.folders.plugins, move || watcher.files_changed());
        plugins
    }

    pub fn catalog(&self) -> Arc<Catalog> {
        self.state.borrow().catalog.clone()
    }

    /// Has the plugins asked about `rules`, unless the catalog knows them.
    pub fn want_surveyed(&self, rules: Rules) {
        self.survey(|surveyor| surveyor.want(rules));
    }

    /// No plugin is started before this, so that the window opens sooner.
    pub fn begin_surveys(&self) {
        self.survey(Surveyor::finished);
    }

    fn files_changed(&self) {
        self.shell.tell(Change::PluginFiles);
        self.survey(Surveyor::files_changed);
    }

    /// Tells the surveyor something, and starts a survey if one is then due.
    fn survey(&self, tell: impl FnOnce(&mut Surveyor)) {
        let mut state = self.state.borrow_mut();
        tell(&mut state.surveyor);
        let Some(games) = state.surveyor.begin() else { return };
        let plugins = self.clone();
        let launcher = self.launcher.clone();
        let results = background::calling(move |catalog| plugins.adopt(catalog));
        state.survey = Some(results.spawn(move |_, deliver| {
            deliver(Catalog::survey_showing(&launcher, &games, deliver));
        }));
    }

    fn adopt(&self, catalog: Catalog) {
        let is_complete = !catalog.is_partial;
        self.shell.notify(Notice::Unusable(self.lines_about_files(&catalog)));
        self.state.borrow_mut().catalog = Arc::new(catalog);
        self.shell.tell(Change::Catalog);
        if is_complete {
            self.survey(Surveyor::finished);
        }
    }

    /// A line for each of the files that were meant as plugins and do not work.
    fn lines_about_files(&self, catalog: &Catalog) -> Vec<NoticeLine> {
        let mut lines = Vec::new();
        for Unusable { source, fault } in &catalog.unusable {
            if fault.is_about_data(source.short_name().as_ref()) {
                continue;
            }
            let trust_may_help = fault.trust_may_mend() && catalog.is_sandboxed(source);
            let untrusted = if trust_may_help { source.file() } else { None };
            lines.push(NoticeLine {
                text: tr!("The plugin {name} {fault}", name = source.short_name(), fault),
                remedy: untrusted.map(|file| self.offer_to_trust(file.into())),
            });
        }
        lines
    }

    pub fn line_about(&self, error: &EngineError) -> NoticeLine {
        let untrusted = match error {
            EngineError::Plugin(error) => error.untrusted.clone(),
            _ => None,
        };
        let remedy = untrusted.map(|file| self.offer_to_trust(file.into()));
        NoticeLine { text: wording::engine_failure(error), remedy }
    }

    fn offer_to_trust(&self, file: PathBuf) -> Remedy {
        let plugins = self.clone();
        Remedy(Rc::new(move || plugins.ask_to_trust(file.clone())))
    }

    pub fn ask_to_trust(&self, file: PathBuf) {
        let body = tr!(
            "Outside the sandbox, {name} can read or change any of your files, and use the network. \
             Trust it only if you know where it came from.",
            name = wording::isolated(&Source::File(file.clone()).short_name())
        );
        let plugins = self.clone();
        let trust = move || {
            plugins.shell.notify(Notice::Stopped(None));
            plugins.set_trusted(file, true);
        };
        confirm::ask(&self.shell.window, &tr!("Trust This Plugin?"), &body, &tr!("Trust"), trust);
    }

    pub fn set_trusted(&self, file: PathBuf, is_trusted: bool) {
        let plugins = self.clone();
        let trust = self.launcher.sandbox.trust.clone();
        background::run(
            move || if is_trusted { trust.add(&file) } else { trust.remove(&file).map(drop) },
            move |stored| {
                if let Err(error) = stored {
                    confirm::tell_unchanged(&plugins.shell.window, &error.to_string());
                }
                plugins.files_changed();
            },
        );
    }
}
