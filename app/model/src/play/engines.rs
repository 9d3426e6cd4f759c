//! The players and the coach at work, off the window's thread.

use std::thread;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, BySide, Lesson, Side};
use inarow_arena::take_turn;
use inarow_base::job::{Background, Job, Queue};
use inarow_coach::{Adviser, Finding};
use inarow_game::{EngineSpec, Game, Step};
use inarow_host::{Engine, EngineError, Launcher, Learned};

use super::session::Ticket;

/// How often a move that is held back sees whether it is still wanted.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

#[derive(Debug)]
pub enum Report {
    /// An engine's steps, with the lesson that decided its move, if one did.
    Moved(Ticket, Result<(Vec<Step>, Option<Lesson>), EngineError>),
    /// What the engine that played this side of this game learned.
    Taught(Board, Side, Result<Learned, EngineError>),
    Found(Finding),
}

/// The engine that was last used for a seat.
type Running = Option<(EngineSpec, Engine)>;

/// Runs the engines of a game. Dropping it abandons the searches, but waits for learning to be stored.
pub struct Engines {
    // The jobs come first, so that they are cancelled before their queues are waited for.
    search: Option<Job>,
    pub coach: Adviser,
    /// One queue, so that an engine has learned from one game before it moves in the next.
    players: Queue<BySide<Running>>,
    launcher: Launcher,
    reports: Background<Report>,
}

impl Engines {
    pub fn new(launcher: Launcher, reports: Background<Report>) -> Engines {
        Engines {
            search: None,
            coach: Adviser::new(launcher.clone(), reports.map(Report::Found)),
            players: Queue::new(BySide::new(None, None)),
            launcher,
            reports,
        }
    }

    /// Asks for a move, in place of any earlier request. It comes no sooner than `pace`.
    pub fn ask(
        &mut self,
        ticket: Ticket,
        spec: EngineSpec,
        game: Game,
        budget: Budget,
        pace: Duration,
    ) {
        let launcher = self.launcher.clone();
        let reports = self.reports.clone();
        let due = Instant::now() + pace;
        self.search = Some(self.players.job(move |seats, token| {
            let seat = &mut seats[game.side_on_turn()];
            let chosen = Engine::seated(seat, &launcher, &spec, game.rules()).and_then(|engine| {
                engine.accepts(game.board())?;
                let steps =
                    take_turn(engine, &game, rand::random(), budget, &|| token.is_cancelled())?;
                let lesson = match steps[..] {
                    [Step::Move(cell)] => engine.explain(&game.board().after(cell))?,
                    _ => None,
                };
                Ok((steps, lesson))
            });
            while Instant::now() < due && !token.is_cancelled() {
                thread::sleep(POLL_INTERVAL);
            }
            reports.deliver(token, Report::Moved(ticket, chosen));
        }));
    }

    pub fn cancel(&mut self) {
        self.search = None;
    }

    pub fn teach(&self, spec: EngineSpec, board: Board, side: Side) {
        let launcher = self.launcher.clone();
        let reports = self.reports.clone();
        self.players.push(move |seats| {
            let engine = Engine::seated(&mut seats[side], &launcher, &spec, board.rules());
            let learned = engine.and_then(|engine| engine.learn(&board, side));
            reports.send(Report::Taught(board, side, learned));
        });
    }

    /// Ends the plugins once they are idle, so that the next request finds them as they are now.
    pub fn dismiss(&self) {
        self.players.push(|seats| *seats = BySide::new(None, None));
        self.coach.dismiss();
    }
}
