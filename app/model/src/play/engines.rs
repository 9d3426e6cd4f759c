//! The players and the coach at work, off the window's thread.

use std::thread;
use std::time::{Duration, Instant};

use ai_api::{Board, Budget, BySide, Lesson, Side};
use inarow_arena::{take_turn, takes_draw};
use inarow_base::job::{Background, Job, Queue};
use inarow_coach::{Adviser, Finding};
use inarow_game::{EngineSpec, Game, Step};
use inarow_host::{Engine, EngineError, Launcher, Learned};

use super::session::Ticket;

/// How often a move that is held back sees whether it is still wanted.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

const TIME_TO_WEIGH_A_DRAW: Duration = Duration::from_millis(700);

#[derive(Debug)]
pub enum Report {
    /// An engine's steps, with the lesson that decided its move, if one did.
    Moved(Ticket, Result<(Vec<Step>, Option<Lesson>), EngineError>),
    /// What the engine that played this side of this game learned.
    Taught(Board, Side, Result<Learned, EngineError>),
    /// Whether the engine takes the draw that was offered in this position.
    Weighed(Board, bool),
    Found(Finding),
}

/// The engine that was last used for a seat.
type Running = Option<(EngineSpec, Engine)>;

/// Runs the engines of a game. Dropping it abandons the searches, but waits for learning to be stored.
pub struct Engines {
    // The jobs come first, so that they are cancelled before their queues are waited for.
    search: Option<Job>,
    weighing: Option<Job>,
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
            weighing: None,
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
        self.weighing = None;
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

    /// Has `judge` decide on an offer of a draw. If it cannot, the offer is declined.
    pub fn weigh_draw(&mut self, judge: Option<EngineSpec>, board: Board) {
        let launcher = self.launcher.clone();
        self.weighing = Some(self.reports.spawn(move |token, deliver| {
            let mut judge =
                judge.and_then(|spec| Engine::start(&launcher, &spec, board.rules()).ok());
            let budget = Budget::of_time(TIME_TO_WEIGH_A_DRAW);
            let accepts = judge.as_mut().is_some_and(|judge| {
                takes_draw(judge, &board, budget, &|| token.is_cancelled()).unwrap_or(false)
            });
            deliver(Report::Weighed(board, accepts));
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
