//! The engines that sit among the pupils. Each thinks on a thread of its own.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use ai_api::{Budget, Cell};
use inarow_arena::take_turn;
use inarow_base::job::{Job, Queue};
use inarow_game::{EngineSpec, Step};
use inarow_host::{Engine, EngineError, Launcher};
use tokio::sync::oneshot;

use crate::room::MemberId;
use crate::table::{Action, Table};

const THINKING_TIME: Duration = Duration::from_millis(500);

type Reply = Result<Vec<Action>, EngineError>;

pub struct Engines {
    launcher: Launcher,
    seats: HashMap<MemberId, Seat>,
}

struct Seat {
    /// The serial that the engine was last asked about. It is dropped first, which cancels the search.
    asked: Option<(u64, Job)>,
    thread: Queue<Option<(EngineSpec, Engine)>>,
}

impl Engines {
    pub fn new(launcher: Launcher) -> Engines {
        Engines { launcher, seats: HashMap::new() }
    }

    /// Asks a member's engine what to do at its table, unless it has been asked that already.
    pub fn ask(
        &mut self,
        id: MemberId,
        spec: &EngineSpec,
        table: &Table,
    ) -> Option<oneshot::Receiver<Reply>> {
        let seat =
            self.seats.entry(id).or_insert_with(|| Seat { asked: None, thread: Queue::new(None) });
        if seat.asked.as_ref().is_some_and(|(serial, _)| *serial == table.serial()) {
            return None;
        }
        let launcher = self.launcher.clone();
        let spec = spec.clone();
        let game = table.game().clone();
        let budget = Budget::of_time(table.allowance(THINKING_TIME, Instant::now()));
        let (reply, answer) = oneshot::channel();
        let job = seat.thread.job(move |seated, token| {
            let action = |step| match step {
                Step::Move(Cell::PASS) => Action::Pass,
                Step::Move(cell) => Action::Play(game.rules().index(cell)),
                Step::Choose(choice) => Action::Choose(choice),
            };
            let steps = Engine::seated(seated, &launcher, &spec, game.rules()).and_then(|engine| {
                Ok(take_turn(engine, &game, rand::random(), budget, &|| token.is_cancelled())?)
            });
            let _ = reply.send(steps.map(|steps| steps.into_iter().map(action).collect()));
        });
        seat.asked = Some((table.serial(), job));
        Some(answer)
    }
}
