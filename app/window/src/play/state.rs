//! What each part of the page shows of the game.

use std::sync::Arc;
use std::time::{Duration, Instant};

use ai_api::{Cell, Diagram, Side};
use inarow_arena::ladder::{self, Animal};
use inarow_coach::{HintStep, Voice, foul_sentence};
use inarow_game::{Agent, Step, Task};
use inarow_host::{Catalog, Learned};
use inarow_model::play::session::{DrawOffer, Objection};
use inarow_model::play::{Play, Remark, Session, Streak};
use inarow_model::wording::{Roster, isolated};
use inarow_store::Preferences;

use super::buttons::{Buttons, Stage};
use super::card::Card;
use super::choices::Choices;
use super::form::FormState;
use super::opening;
use super::remark::{Insight, Remarks};
use super::result::{Kind, Moment, Summary};
use super::scoreboard::Standing;
use crate::board::{Notes, Scene};
use crate::prelude::*;
use crate::shared::Context;

pub const SHORT_OF_TIME: Duration = Duration::from_secs(10);

pub struct State<'a> {
    play: &'a Play,
    session: &'a Session,
    preferences: Preferences,
    is_narrow: bool,
    catalog: Arc<Catalog>,
    appearance: Appearance,
}

impl<'a> State<'a> {
    pub fn of(play: &'a Play, context: &Context) -> State<'a> {
        let session = play.session();
        let preferences = context.preferences();
        let appearance = Appearance::of(preferences.look, session.game(), session.filing());
        State {
            play,
            session,
            preferences,
            is_narrow: context.is_narrow(),
            catalog: context.catalog(),
            appearance,
        }
    }

    fn roster(&self) -> Roster<'_> {
        Roster {
            rules: self.session.game().rules(),
            players: self.session.players(),
            appearance: self.appearance,
            catalog: &self.catalog,
        }
    }

    /// The coach's voice during a game, which speaks to a person who is on turn.
    fn voice(&self) -> Voice {
        let to_move = self.session.board().to_move();
        let you = if self.session.is_person(to_move) {
            Some(to_move)
        } else {
            self.session.lone_person()
        };
        self.roster().voice(you)
    }

    /// The step of the hint to show, and whether there is another.
    fn hint(&self) -> Option<(HintStep, bool)> {
        self.play.coaching.hint(self.session.board(), &self.voice())
    }

    /// What the result card says, once the game is over.
    pub fn summary(&self) -> Option<Summary> {
        let game = self.session.game();
        let ending = game.ending()?;
        let roster = self.roster();
        let voice = roster.voice(roster.you());
        let kind = |side| {
            if game.player(side).agent.is_person() { Kind::Mistake } else { Kind::OpponentsMistake }
        };
        let moment = |found| Moment::of(found, game, &voice, kind);
        let next = self.play.next_opponent();
        let streak = if next.is_some() { self.play.streak() } else { None };
        let reasons = roster.reason(&ending).into_iter().chain(streak.map(run_of));
        Some(Summary {
            animal: roster.you().and_then(|you| roster.animal(!you)),
            headline: roster.headline(&ending),
            reason: reasons.collect::<Vec<_>>().join(" · "),
            moments: self.play.epilogue.moments.iter().map(moment).collect(),
            lesson: self.play.epilogue.lesson(game),
            next_opponent: next.and_then(|it| {
                let animal = ladder::animal_of(game.rules(), &it);
                animal.map(Animal::name).or_else(|| wording::level_name(&self.catalog, &it))
            }),
            is_narrow: self.is_narrow,
        })
    }

    pub fn form(&self) -> FormState {
        FormState {
            form: self.play.shown_form(),
            catalog: self.catalog.clone(),
            locked: self.session.is_in_play(),
        }
    }

    /// What a person may choose in the opening now.
    pub fn choices(&self) -> Choices {
        match self.session.game().turn().task {
            Task::Choose(choices) if self.session.is_in_play() && self.session.accepts_move() => {
                Choices::of(choices, self.appearance, self.is_narrow)
            }
            _ => Choices::default(),
        }
    }

    pub fn buttons(&self, is_form_hidden: bool) -> Buttons {
        let session = self.session;
        let stage = match session.game() {
            game if game.is_over() => Stage::Over,
            _ if !self.choices().open.is_empty() => Stage::Choosing,
            _ if session.is_in_play() => Stage::InPlay,
            game if game.is_blank() => Stage::Blank,
            _ => Stage::Stopped,
        };
        Buttons {
            stage,
            people: Side::BOTH.into_iter().filter(|&side| session.is_person(side)).count(),
            can_hint: self.play.can_hint(),
            can_invite: self.play.game_for_guest().is_some(),
            can_resign: session.can_resign(),
            can_offer_draw: session.can_offer_draw(),
            awaits_answer: matches!(session.draw_offer(), Some(DrawOffer::Open(side)) if session.is_person(side)),
            is_form_hidden,
            can_pass: session.game().rules().allows_passes().then(|| {
                session.accepts_move() && session.game().check(Step::Move(Cell::PASS)).is_ok()
            }),

            is_narrow: self.is_narrow,
        }
    }

    pub fn standing(&self) -> Standing {
        let roster = self.roster();
        let game = self.session.game();
        let ending = game.ending();
        let to_move = game.side_on_turn();
        let status = match &ending {
            Some(ending) => roster.result(ending),
            None if self.session.is_in_play() && self.is_colourless() => {
                roster.players_turn(to_move)
            }
            None if self.session.is_in_play() => roster.turn(to_move),
            None if game.is_blank() => tr!("Ready to Play"),
            None => tr!("Game Stopped"),
        };
        let reason = ending.as_ref().and_then(|ending| roster.reason(ending));
        let draws = self.session.score().map(|score| score.draws).filter(|&draws| draws > 0);
        let draws = draws.map(|draws| tr!("{n} draw" | "{n} draws" % draws));
        // A person keeps their place, whoever moves first.
        let is_host = |side: Side| roster.players[side].agent == Agent::Person;
        let left =
            if is_host(Side::Second) && !is_host(Side::First) { Side::Second } else { Side::First };
        let cards = [left, !left].map(|side| self.card(&roster, side));
        let moving = cards.iter().find(|card| card.is_featured && ending.is_none());
        let mut said = wording::last_move(self.session.board(), self.appearance)
            .into_iter()
            .chain([status.clone()])
            .chain(reason.clone());
        Standing {
            spoken: said.join(". "),
            time_left: moving
                .and_then(|card| card.clock.clone())
                .map(|time| tr!("{time} left", time)),
            is_short_of_time: moving.is_some_and(|card| card.is_short_of_time),
            detail: wording::opening_name(game.board()).into_iter().chain(draws).join(" · "),
            is_over: ending.is_some(),
            is_narrow: self.is_narrow,
            cards,
            status,
        }
    }

    /// Whether a player's colour says nothing of their turn, as in an opening that has a swap to come.
    fn is_colourless(&self) -> bool {
        !self.session.game().has_colours()
    }

    fn card(&self, roster: &Roster, side: Side) -> Card {
        let session = self.session;
        let piece = if self.is_colourless() { None } else { Some(self.appearance.piece(side)) };
        let is_to_move = session.is_in_play() && session.game().side_on_turn() == side;
        let engine = roster.players[side].agent.engine();
        let animal = roster.animal(side);
        let level = if animal.is_some() {
            None
        } else {
            engine.and_then(|it| wording::level_name(&self.catalog, it))
        };
        let name = roster.name(side);
        let left = session.time_left(side, Instant::now());
        Card {
            piece,
            animal,
            engine: engine.map(|it| wording::engine_name(&self.catalog, it)).unwrap_or_default(),
            detail: level
                .or(piece.map(wording::piece_name))
                .filter(|it| *it != name)
                .unwrap_or_default(),
            name,
            wins: session.score().map(|it| if side == Side::First { it.wins } else { it.losses }),
            clock: left.map(wording::clock),
            is_short_of_time: left.is_some_and(|left| left <= SHORT_OF_TIME),
            is_featured: is_to_move
                || session.game().ending().is_some_and(|it| it.winner == Some(side)),
            is_thinking: is_to_move
                && (session.awaited().is_some() || self.play.coaching.awaits_hint()),
        }
    }

    /// The position, with nothing written over it.
    pub fn position(&self) -> Scene {
        Scene::labelled(self.session.board().clone(), self.appearance, &self.preferences)
    }

    pub fn scene(&self, lesson: Option<&Notes>) -> Scene {
        let session = self.session;
        let game = session.game();
        let winner = game.ending().and_then(|ending| ending.winner);
        Scene {
            accepts_move: session.accepts_move(),
            is_triumph: winner.is_some_and(|it| game.player(it).agent.is_person())
                && !session.filing().imported,
            notes: lesson.cloned().unwrap_or_else(|| self.coachs_notes()),
            ..self.position()
        }
    }

    fn coachs_notes(&self) -> Notes {
        let coaching = &self.play.coaching;
        match self.hint() {
            Some((hint, _)) => Notes::of(hint.diagram, hint.line),
            None if coaching.analysing => Notes {
                values: coaching.live.values.clone(),
                ..opening::notes(self.session.game())
            },
            None => opening::notes(self.session.game()),
        }
    }

    /// What stands under the board: a hint, an offer of a draw, or else the analysis and what an engine has learned.
    pub fn remarks(&self) -> Remarks {
        let session = self.session;
        let coaching = &self.play.coaching;
        let hint = self.hint();
        let mut insights = Vec::new();
        if let Some(offer) = session.draw_offer()
            && hint.is_none()
        {
            insights.push(Insight::plain(self.about_draw(offer)));
        } else if let Some((hint, has_more)) = &hint {
            let button = has_more.then(|| tr!("Tell Me More"));
            insights
                .push(Insight { button, ..Insight::plain(tr!("Hint: {hint}", hint = hint.text)) });
        } else if let Some(instruction) = self.instruction() {
            insights.push(Insight::plain(instruction));
        } else {
            if coaching.analysing
                && let Some(advice) = &coaching.live.favourite
            {
                insights.push(Insight::plain(advice.sentence(&self.voice())));
            }

            insights.extend(self.play.remarks.iter().flat_map(|remark| self.lessons(remark)));
        }
        let invitation = if session.can_continue() {
            tr!("Change the players if you like, then continue")
        } else if !session.is_in_play() && session.accepts_move() {
            if session.game().rules().gravity() {
                tr!(
                    "Drop a disc into any column to begin. Get {line} in a row to win.",
                    line = session.game().rules().line()
                )
            } else {
                tr!(
                    "Play anywhere on the board to begin. Get {line} in a row to win.",
                    line = session.game().rules().line()
                )
            }
        } else if !session.is_in_play() && session.game().is_blank() {
            tr!("Press Start Game, and the computer makes the first move.")
        } else {
            String::new()
        };
        let is_marked = hint.as_ref().is_some_and(|(hint, _)| hint.diagram.is_some())
            || (coaching.analysing && !session.game().is_over());
        let is_in_opening = session.game().turn().task != Task::Move || self.is_colourless();
        let is_spoken = hint.is_some()
            || is_in_opening
            || self.play.objection.is_some()
            || session.draw_offer().is_some();
        Remarks { insights, is_marked, is_spoken, invitation, is_over: session.game().is_over() }
    }

    /// What a person must know before they move.
    fn instruction(&self) -> Option<String> {
        let session = self.session;
        let has_passed = session.board().last_move() == Some(Cell::PASS);
        match self.play.objection {
            _ if !session.accepts_move() => None,
            Some(Objection::Foul(cell, foul)) => Some(foul_sentence(cell, foul)),
            Some(Objection::Opening(refusal)) => Some(wording::capitalised(&format!("{refusal}."))),
            None if has_passed => {
                Some(tr!("Your opponent passed. If you pass too, the game is drawn."))
            }
            None => wording::opening_guidance(session.game(), self.appearance),
        }
    }

    fn about_draw(&self, offer: DrawOffer) -> String {
        let name = |side| self.roster().name(side);
        match offer {
            DrawOffer::Open(side) if self.session.is_person(side) => {
                tr!("{name} offers a draw.", name = name(!side))
            }
            DrawOffer::Open(side) => tr!("{name} is thinking about your offer…", name = name(side)),
            DrawOffer::Declined(side) => tr!("{name} wants to play on.", name = name(side)),
        }
    }

    fn lessons(&self, remark: &Remark) -> Vec<Insight> {
        let (Remark::Reason(side, _) | Remark::Learned(side, _)) = remark;
        let name = self.roster().name(*side);
        let marked = |text, diagram: &Diagram| Insight {
            notes: Some(Notes { diagram: Some(diagram.clone()), ..Notes::default() }),
            ..Insight::plain(text)
        };
        let learned =
            |lesson: &str| tr!("{name} learned: {lesson}", name, lesson = isolated(lesson));
        let plugin = self
            .session
            .game()
            .player(*side)
            .agent
            .engine()
            .and_then(|it| self.catalog.find(&it.plugin));
        match remark {
            Remark::Reason(_, lesson) => {
                vec![marked(format!("{name}: {}", isolated(&lesson.text)), &lesson.diagram)]
            }
            Remark::Learned(_, Learned { lessons, .. }) if !lessons.is_empty() => lessons
                .iter()
                .map(|lesson| marked(learned(&lesson.text), &lesson.diagram))
                .collect(),
            Remark::Learned(_, Learned { report, .. }) if report.is_empty() => {
                if !plugin.is_some_and(|plugin| plugin.info.learns()) {
                    return Vec::new();
                }
                vec![Insight::plain(tr!("{name}: This game held no new lesson.", name))]
            }
            Remark::Learned(_, Learned { report, .. }) => {
                report.iter().map(|sentence| Insight::plain(learned(sentence))).collect()
            }
        }
    }
}

fn run_of(streak: &Streak) -> String {
    if streak.won {
        tr!("{n} win in a row" | "{n} wins in a row" % streak.games)
    } else {
        tr!("{n} defeat in a row. Try a gentler opponent?"
            | "{n} defeats in a row. Try a gentler opponent?" % streak.games)
    }
}
