//! All that one guest is shown, in their language. The page holds no rules.

use std::time::Instant;

use ai_api::{BySide, Cell, Side};
use inarow_arena::viewer::cell_number;
use inarow_coach::Voice;
use inarow_coach::landmarks::{Moment, Remark};
use inarow_game::{Step, Task, whole_ms};
use inarow_host::Catalog;
use inarow_model::appearance::{Appearance, Piece};
use inarow_model::wording::{self, Roster};
use inarow_store::{Filing, Look};
use serde::Serialize;
use tr::tr;

use crate::table::{Action, Guest, Proposal, Table};

#[derive(Default, Serialize)]
pub struct View {
    pub serial: u64,
    /// The guest's own card comes first. There are none while the guest waits for a game.
    pub cards: Vec<Card>,
    /// Each side's piece, and its name.
    pub pieces: Vec<(Piece, String)>,
    pub status: String,
    pub remark: String,
    /// The last move and the status, for a screen reader.
    pub spoken: String,
    /// Each cell that has a stone, with its side.
    pub stones: Vec<(i32, u8)>,
    pub latest: Option<i32>,
    pub won: Vec<i32>,
    /// The cells that the guest may play now.
    pub legal: Vec<i32>,
    pub forbidden: Vec<i32>,
    /// The fifth moves that are on offer.
    pub offers: Vec<i32>,
    /// The name of the opening, in renju.
    pub opening: String,
    /// The side of the next stone.
    pub next: u8,
    pub buttons: Vec<Button>,
    pub moments: Vec<String>,
    /// The guest's name, if they may change it.
    pub name: Option<String>,
    /// How the guest stands in a tournament.
    pub note: String,
    /// Whether no other view will follow.
    pub is_last: bool,
}

#[derive(Serialize)]
pub struct Card {
    pub name: String,
    /// `None` until an opening has given the colours.
    pub side: Option<u8>,
    pub detail: String,
    pub wins: Option<u32>,
    pub clock_ms: Option<u32>,
    pub is_running: bool,
    pub is_on_turn: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Button<A = Action> {
    pub label: String,
    pub action: A,
    pub is_suggested: bool,
    /// What to ask before the action is sent.
    pub question: Option<String>,
}

impl<A> Button<A> {
    pub(crate) fn new(label: String, action: A, is_suggested: bool) -> Button<A> {
        Button { label, action, is_suggested, question: None }
    }
}

/// A table as one guest sees it.
pub struct Onlooker<'a> {
    pub table: &'a Table,
    /// `None` for a watcher.
    pub you: Option<Guest>,
    pub is_away: [bool; 2],
    pub moments: &'a [Moment],
    pub look: Look,
}

impl Onlooker<'_> {
    pub fn view(&self, now: Instant) -> View {
        let game = self.table.game();
        let board = game.board();
        let number = |cell| cell_number(board.rules(), cell);
        let left = self.you.unwrap_or(Guest::One);
        let status = self.status();
        let pieces = Side::BOTH.map(|side| self.appearance().piece(side));
        let named = if self.table.is_paired() { None } else { self.you };
        let said: Vec<_> = wording::last_move(board, self.appearance())
            .into_iter()
            .chain([status.clone()])
            .collect();
        let legal =
            game.allowed_cells().filter(|&cell| self.is_to_act() && !board.is_forbidden(cell));
        View {
            serial: self.table.serial(),
            cards: [left, !left].map(|guest| self.card(guest, now)).into(),
            pieces: pieces.map(|piece| (piece, wording::piece_name(piece))).into(),
            spoken: said.join(". "),
            status,
            remark: self.remark(),
            stones: board.stones().map(|(cell, side)| (number(cell), side as u8)).collect(),
            latest: board.last_move().map(number),
            won: board.winning_lines().into_iter().flatten().map(number).collect(),
            legal: legal.map(number).collect(),
            forbidden: board.forbidden_cells().map(|(cell, _)| number(cell)).collect(),
            offers: game.offers().into_iter().map(number).collect(),
            opening: wording::opening_name(board).unwrap_or_default(),
            next: board.to_move() as u8,
            buttons: self.you.map(|you| self.buttons(you)).unwrap_or_default(),
            moments: self.moments.iter().map(|moment| self.moment(moment)).collect(),
            name: named.map(|you| self.table.name(you).unwrap_or_default().to_owned()),
            ..View::default()
        }
    }

    pub fn appearance(&self) -> Appearance {
        let filing = Filing { red_began: self.table.red_began(), ..Filing::default() };
        Appearance::of(self.look, self.table.game(), &filing)
    }

    fn is_to_act(&self) -> bool {
        self.you.is_some() && self.table.on_turn() == self.you
    }

    pub fn name(&self, guest: Guest) -> String {
        match (self.table.name(guest), guest) {
            (Some(name), _) => wording::isolated(name),
            (None, Guest::One) => tr!("Player 1"),
            (None, Guest::Two) => tr!("Player 2"),
        }
    }

    fn card(&self, guest: Guest, now: Instant) -> Card {
        let table = self.table;
        let side = if table.game().has_colours() { Some(table.side_of(guest)) } else { None };
        let detail = if !table.has_arrived(guest) {
            tr!("Not here yet")
        } else if self.is_away[guest as usize] {
            tr!("Away")
        } else {
            side.map(|side| wording::piece_name(self.appearance().piece(side))).unwrap_or_default()
        };
        let is_unnamed_you = self.you == Some(guest) && table.name(guest).is_none();
        Card {
            name: if is_unnamed_you { tr!("You") } else { self.name(guest) },
            side: side.map(|side| side as u8),
            detail,
            wins: (!table.is_paired()).then(|| table.wins(guest)),
            clock_ms: table.time_left(guest, now).map(whole_ms),
            is_running: table.is_clock_running(guest),
            is_on_turn: table.on_turn() == Some(guest),
        }
    }

    pub(crate) fn status(&self) -> String {
        match (self.table.on_turn(), self.table.winner()) {
            (Some(_), _) if self.is_to_act() => tr!("Your Turn"),
            (Some(guest), _) => tr!("{name}’s Turn", name = self.name(guest)),
            (None, None) => tr!("Draw"),
            (None, winner) if winner == self.you => tr!("You Win"),
            (None, Some(_)) if self.you.is_some() => tr!("You Lose"),
            (None, Some(winner)) => tr!("{name} Wins", name = self.name(winner)),
        }
    }

    fn remark(&self) -> String {
        let game = self.table.game();
        if let Some((guest, proposal)) = self.table.offer() {
            let name = self.name(guest);
            return match proposal {
                _ if self.you == Some(guest) => tr!("Waiting for an answer…"),
                Proposal::Draw => tr!("{name} offers a draw.", name),
                Proposal::TakeBack => tr!("{name} asks to take a move back.", name),
                Proposal::Rematch => tr!("{name} wants a rematch.", name),
            };
        }
        if let Some(you) = self.you
            && self.table.was_declined(you)
        {
            return tr!("{name} says no.", name = self.name(!you));
        }
        if let Some(ending) = game.ending() {
            let catalog = Catalog::default();
            return Roster::plain(game.players(), game.rules(), &catalog)
                .reason(&ending)
                .unwrap_or_default();
        }
        if !self.is_to_act() {
            String::new()
        } else if game.board().last_move() == Some(Cell::PASS) {
            tr!("Your opponent passed. If you pass too, the game is drawn.")
        } else {
            wording::opening_guidance(game, self.appearance()).unwrap_or_default()
        }
    }

    fn buttons(&self, you: Guest) -> Vec<Button> {
        let table = self.table;
        let game = table.game();
        let button = Button::new;
        if let Some((guest, proposal)) = table.offer()
            && guest != you
        {
            return vec![
                button(tr!("Accept"), Action::Accept(proposal), true),
                button(tr!("Decline"), Action::Decline(proposal), false),
            ];
        }
        let mut buttons = Vec::new();
        if self.is_to_act()
            && let Task::Choose(choices) = game.turn().task
        {
            buttons.extend(choices.into_iter().map(|it| {
                button(wording::choice_label(it, self.appearance()), Action::Choose(it), true)
            }));
        }
        if self.is_to_act() && game.check(Step::Move(Cell::PASS)).is_ok() {
            buttons.push(button(tr!("Pass"), Action::Pass, false));
        }
        for (proposal, label) in [
            (Proposal::Rematch, tr!("Rematch")),
            (Proposal::TakeBack, tr!("Take Back")),
            (Proposal::Draw, tr!("Offer Draw")),
        ] {
            if table.can_offer(you, proposal) {
                buttons.push(button(label, Action::Offer(proposal), proposal == Proposal::Rematch));
            }
        }
        if !game.is_over() && !game.is_blank() {
            buttons.push(Button {
                question: Some(tr!("Resign this game?")),
                ..button(tr!("Resign"), Action::Resign, false)
            });
        }
        buttons
    }

    /// The coach's voice, which speaks to this guest.
    pub fn voice(&self) -> Voice {
        let table = self.table;
        let names = BySide::from_fn(|side: Side| self.name(table.guest_on(side)));
        Voice::new(table.terms().rules, names, self.you.map(|you| table.side_of(you)))
    }

    fn moment(&self, moment: &Moment) -> String {
        let table = self.table;
        let voice = self.voice();
        let sentence = match &moment.remark {
            Remark::Praise(praise) => {
                praise.sentence(&voice, table.game().board().side_at(moment.ply))
            }
            Remark::Blame(blame) => blame.sentence(&voice),
        };
        tr!("Move {number}: {sentence}", number = moment.ply + 1, sentence)
    }
}
