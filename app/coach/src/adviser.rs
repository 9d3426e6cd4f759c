//! The coach at work on the position that a page shows, off the window's thread.

use inarow_base::job::{Background, Job, Queue};
use inarow_game::EngineSpec;
use inarow_host::{Engine, Launcher};

use super::{Consultation, Finding};

pub struct Adviser {
    // The job comes first, so that it is cancelled before its queue is waited for.
    consulting: Option<(Consultation, Job)>,
    queue: Queue<Option<(EngineSpec, Engine)>>,
    launcher: Launcher,
    findings: Background<Finding>,
}

impl Adviser {
    pub fn new(launcher: Launcher, findings: Background<Finding>) -> Adviser {
        Adviser { consulting: None, queue: Queue::new(None), launcher, findings }
    }

    /// Sets the coach to work on `wanted`, unless it has been asked for that already.
    pub fn consult(&mut self, wanted: Option<Consultation>) {
        if wanted.as_ref() == self.consulting.as_ref().map(|(asked, _)| asked) {
            return;
        }
        let launcher = self.launcher.clone();
        let findings = self.findings.clone();
        self.consulting = wanted.map(|asked| {
            let noted = asked.clone();
            let job = self.queue.job(move |seat, token| {
                let tell = |finding| findings.deliver(token.clone(), finding);
                Engine::seated(seat, &launcher, &asked.coach, asked.board.rules())
                    .and_then(|engine| asked.hold(engine, &|| token.is_cancelled(), &tell))
                    .unwrap_or_else(|error| tell(Finding::Failure(error)));
            });
            (noted, job)
        });
    }

    /// Ends the plugin once it is idle, so that the next request finds it as it is now.
    pub fn dismiss(&self) {
        self.queue.push(|seat| *seat = None);
    }
}
