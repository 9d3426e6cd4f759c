//! Each call of the protocol as a call through the ABI.

use ai_api::abi::*;
use ai_api::{Attack, Budget, Cell, Lesson, Proof, Rules, Solution, SolveOptions, Syllabus};
use inarow_store::{Change, Entry};
use tr::tr;

use super::{Library, check, required};
use crate::protocol::{self, Played, Plugin, Position, Question, TrainingBatch};
use crate::search_tree::Recorder;
use crate::text::plain_line;
use crate::{Abilities, Fault, Learned, PluginInfo, SearchTree};

/// The most bytes of lessons that are shown, so that the answer fits in a frame.
const SHOWN_BYTES: usize = 6 << 20;
/// About what a lesson takes beside its id, text and marks.
const LESSON_BYTES: usize = 32;
/// This cell is off every board, so that a plugin that forgets to answer is found out.
const UNANSWERED: InarowCell = InarowCell { column: u8::MAX, row: u8::MAX };

impl Plugin for Library {
    fn info(&self) -> &PluginInfo {
        &self.info
    }

    fn supports(&mut self, rules: Rules) -> Result<bool, Fault> {
        // A plugin that predates a rule may ignore its flag, and say yes.
        if !self.info.abilities.contains(Abilities::needed_for(rules)) {
            return Ok(false);
        }
        let supports = required(self.entry.supports, "supports")?;
        // SAFETY: the instance is the plugin's own, and the rules outlive the call.
        match unsafe { supports(self.instance, &rules.into()) } {
            INAROW_UNSUPPORTED => Ok(false),
            status => check(self.services, status).map(|()| true),
        }
    }

    fn set_option(&mut self, index: u32, value: f64) -> Result<(), Fault> {
        let set = required(self.options.and_then(|options| options.set), "set")?;
        // SAFETY: the instance is the plugin's own.
        check(self.services, unsafe { set(self.instance, index, value) })
    }

    fn choose(&mut self, question: Question) -> Result<Cell, Fault> {
        let choose_move = required(self.entry.choose_move, "choose_move")?;
        let mut chosen = UNANSWERED;
        // SAFETY: the instance is the plugin's own, and the rest outlives the call.
        self.timed(question, |request| unsafe {
            choose_move(self.instance, request, &mut chosen)
        })?;
        Ok(chosen.into())
    }

    fn analyze(&mut self, question: Question) -> Result<(), Fault> {
        let analyze = required(self.analysis.and_then(|analysis| analysis.analyze), "analyze")?;
        let report = |evaluation| {
            if let Some(socket) = &self.services.socket {
                protocol::send_progress(socket, evaluation);
            }
        };
        InarowEvaluationSink::lend(report, |sink| {
            // SAFETY: the instance is the plugin's own, and the rest outlives the call.
            self.timed(question, |request| unsafe { analyze(self.instance, request, sink) })
        })
    }

    fn solve(&mut self, question: Question, options: SolveOptions) -> Result<Solution, Fault> {
        let solve = required(self.solving.and_then(|solving| solving.solve), "solve")?;
        let mut solution = InarowSolution::default();
        // SAFETY: the instance is the plugin's own, and the rest outlives the call.
        self.timed(question, |request| unsafe {
            solve(self.instance, request, options.bits(), &mut solution)
        })?;
        Ok(solution.into())
    }

    fn prove(&mut self, question: Question, attack: Attack) -> Result<Proof, Fault> {
        let prove = required(self.proving.and_then(|proving| proving.prove), "prove")?;
        let (called, proof) = InarowProof::lend(question.position.rules, |proof| {
            // SAFETY: the instance is the plugin's own, and the rest outlives the call.
            self.timed(question, |request| unsafe {
                prove(self.instance, request, attack.code(), proof)
            })
        });
        called.map(|()| proof)
    }

    fn show_search(&mut self, question: Question) -> Result<SearchTree, Fault> {
        let show_search = required(self.showing.and_then(|it| it.show_search), "show_search")?;
        let mut chosen = UNANSWERED;
        let mut recorder = Recorder::new();
        InarowSearchSink::lend(
            |step| recorder.record(step),
            |sink| {
                // SAFETY: the instance is the plugin's own, and the rest outlives the call.
                self.timed(question, |request| unsafe {
                    show_search(self.instance, request, sink, &mut chosen)
                })
            },
        )?;
        Ok(recorder.finish(chosen.into()))
    }

    fn load(&mut self, first: bool, entries: Vec<Entry>) -> Result<(), Fault> {
        self.services.knowledge_cache().load(first, entries);
        Ok(())
    }

    fn learn(&mut self, game: Played) -> Result<(Learned, Vec<Change>), Fault> {
        let learn = required(self.learning.and_then(|learning| learning.learn), "learn")?;
        let side = game.side as u32;
        let winner = game.winner.map_or(-1, |side| side as i32);
        let mut report = Vec::new();
        let changes = self.writing(|| {
            self.lend(&game.position, |position| {
                let game = InarowFinishedGame { position, side, winner, level: game.level };
                // SAFETY: the instance is the plugin's own, and the rest outlives the call.
                collect_into(&mut report, |sink| unsafe { learn(self.instance, &game, sink) })
            })
        })?;
        // SAFETY: as above.
        let lessons =
            self.collect(|lessons, sink| Some(unsafe { lessons.recap?(self.instance, sink) }))?;
        Ok((Learned { report: sentences(&report), lessons }, changes))
    }

    fn train(&mut self, batch: TrainingBatch) -> Result<([u32; 3], Vec<Cell>), Fault> {
        let train = required(self.self_training.and_then(|it| it.train), "train")?;
        let TrainingBatch { seed, played, games, budget, .. } = batch;
        let rules = batch.rules.into();
        let cells = |moves: Vec<Cell>| moves.into_iter().map(InarowCell::from).collect();
        let lines: Vec<Vec<InarowCell>> = batch.openings.into_iter().map(cells).collect();
        let openings = Vec::from_iter(lines.iter().map(|moves| InarowPosition {
            rules,
            moves: moves.as_ptr(),
            move_count: moves.len(),
        }));
        let request = InarowTrainingRequest {
            rules,
            openings: openings.as_ptr(),
            opening_count: openings.len(),
            seed,
            played,
            memory: budget.memory,
            games,
            time_ms: time_ms(budget),
            threads: budget.threads,
        };
        let mut tally = InarowTally::default();
        let mut samples = Vec::new();
        self.services.allow(Some(budget.time));
        // SAFETY: the instance is the plugin's own, and the rest outlives the call.
        let status = collect_into(&mut samples, |sink| unsafe {
            train(self.instance, &request, &mut tally, sink)
        });
        self.services.allow(None);
        check(self.services, status)?;
        let sample = samples.pop().unwrap_or_default();
        let moves = sample.as_chunks().0.iter().map(|&[column, row]| Cell::new(column, row));
        Ok(([tally.wins, tally.draws, tally.losses], moves.collect()))
    }

    fn save(&mut self, rules: Rules) -> Result<Vec<Change>, Fault> {
        let save = required(self.self_training.and_then(|it| it.save), "save")?;
        // SAFETY: the instance is the plugin's own, and the rules outlive the call.
        self.writing(|| unsafe { save(self.instance, &rules.into()) })
    }

    fn list(&mut self, rules: Rules, level: u32) -> Result<Syllabus, Fault> {
        let mut summary = Vec::new();
        let lessons = self.collect(|lessons, sink| {
            let list = lessons.list?;
            // SAFETY: the instance is the plugin's own, and the rest outlives the call.
            Some(collect_into(&mut summary, |summary| unsafe {
                list(self.instance, &rules.into(), level, sink, summary)
            }))
        })?;
        Ok(Syllabus { summary: sentences(&summary), lessons })
    }

    fn explain(&mut self, position: Position, level: u32) -> Result<Option<Lesson>, Fault> {
        let lessons = self.collect(|lessons, sink| {
            let explain = lessons.explain?;
            // SAFETY: the instance is the plugin's own, and the rest outlives the call.
            Some(self.lend(&position, |position| unsafe {
                explain(self.instance, &position, level, sink)
            }))
        })?;
        Ok(lessons.into_iter().next())
    }

    fn forget(&mut self, rules: Rules, ids: Vec<Vec<u8>>) -> Result<Vec<Change>, Fault> {
        let forget = self.lessons.and_then(|lessons| lessons.forget);
        let forget = forget.ok_or_else(|| Fault::Failed(tr!("it cannot forget single lessons")))?;
        self.writing(|| {
            for id in &ids {
                // SAFETY: the instance is the plugin's own, and the rest outlives the call.
                let status = unsafe { forget(self.instance, &rules.into(), InarowBytes::new(id)) };
                if status != INAROW_OK {
                    return status;
                }
            }
            INAROW_OK
        })
    }
}

impl Library {
    /// Makes a call that takes a position, after telling a plugin with set-ups where it starts.
    fn lend(
        &self,
        position: &Position,
        call: impl FnOnce(InarowPosition) -> InarowStatus,
    ) -> InarowStatus {
        if let Some(start_from) = self.set_ups.and_then(|it| it.start_from) {
            // SAFETY: the instance is the plugin's own, and the set-up outlives the call.
            let tell = |set_up: &InarowSetUp| unsafe { start_from(self.instance, set_up) };
            let status = InarowSetUp::lend(position.set_up.as_ref(), tell);
            if status != INAROW_OK {
                return status;
            }
        }
        InarowPosition::lend(position.rules, &position.moves, call)
    }

    /// Makes a call with the clock of `should_stop` running.
    fn timed(
        &self,
        Question { position, level, seed, budget, .. }: Question,
        call: impl FnOnce(&InarowRequest) -> InarowStatus,
    ) -> Result<(), Fault> {
        let Budget { time, memory, threads, .. } = budget;
        let time_ms = time_ms(budget);
        if let Some(limit) = self.nodes.and_then(|it| it.limit) {
            // SAFETY: the instance is the plugin's own.
            check(self.services, unsafe { limit(self.instance, budget.nodes.unwrap_or(0)) })?;
        }
        self.services.allow(Some(time));
        let status = self.lend(&position, |position| {
            call(&InarowRequest { position, seed, memory, time_ms, threads, level })
        });
        self.services.allow(None);
        check(self.services, status)
    }

    /// Makes a call that may write to the store, and returns what it wrote.
    fn writing(&self, call: impl FnOnce() -> InarowStatus) -> Result<Vec<Change>, Fault> {
        self.services.knowledge_cache().allow_writes();
        let status = call();
        let changes = self.services.knowledge_cache().take_changes();
        check(self.services, status)?;
        Ok(changes)
    }

    /// The lessons from a function of the extension. `call` gives `None` if that is missing.
    fn collect(
        &self,
        call: impl FnOnce(InarowLessons, &InarowLessonSink) -> Option<InarowStatus>,
    ) -> Result<Vec<Lesson>, Fault> {
        let mut lessons = Vec::new();
        let status = collect_lessons(&mut lessons, |sink| call(self.lessons?, sink));
        check(self.services, status.unwrap_or(INAROW_OK))?;
        let mut bytes = 0;
        lessons.retain_mut(|lesson| {
            lesson.text = plain_line(&lesson.text);
            bytes += LESSON_BYTES
                + lesson.id.len()
                + lesson.text.len()
                + size_of_val(&lesson.diagram.marks[..]);
            bytes <= SHOWN_BYTES
        });
        Ok(lessons)
    }
}

fn time_ms(budget: Budget) -> u32 {
    budget.time.as_millis().try_into().unwrap_or(u32::MAX)
}

fn sentences(raw: &[Vec<u8>]) -> Vec<String> {
    raw.iter().map(plain_line).collect()
}
