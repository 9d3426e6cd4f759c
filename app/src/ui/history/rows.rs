//! A row for a finished game, and a group of rows for the results at one game.

use std::collections::BTreeMap;

use adw::prelude::*;
use ai_api::{BySide, Outcome, Side};
use gtk::glib::{self, markup_escape_text};
use inarow_core::game::{GameResult, Tally};
use inarow_core::host::Catalog;
use inarow_core::play::session::{Aids, FinishedGame};
use inarow_core::store::{KeptGame, Look, Pairing};
use relm4::ComponentSender;
use tr::tr;

use super::{HistoryPage, Input, Output};
use crate::ui::accessible::Accessible;
use crate::ui::appearance::Appearance;
use crate::ui::board::{Scene, picture};
use crate::ui::wording;

const PICTURE_SIDE: i32 = 64;

pub struct Rows<'a> {
    pub catalog: &'a Catalog,
    pub look: Look,
    pub page: &'a ComponentSender<HistoryPage>,
}

impl Rows<'_> {
    pub fn game(&self, kept: &KeptGame) -> adw::ActionRow {
        let game = &kept.game;
        let appearance = Appearance::of(self.look, &game.setup());
        let moves = game.board.moves().len();
        let facts =
            [wording::rules_name(game.board.rules()), tr!("{n} move" | "{n} moves" % moves)];
        let circumstances: Vec<String> =
            date(kept.ended).into_iter().chain(aids(game.aids)).collect();
        let subtitle = format!("{}\n{}", facts.join(" · "), circumstances.join(" · "));
        let row = plain_row(&self.headline(game, appearance), &subtitle);
        let picture =
            picture::thumbnail(Scene::plain(game.board.clone(), appearance), PICTURE_SIDE);
        picture.set_margin_top(6);
        picture.set_margin_bottom(6);
        row.add_prefix(&picture);

        let buttons = gtk::Box::builder().valign(gtk::Align::Center).build();
        let button =
            |icon: &str, name: String, pressed: fn(&ComponentSender<HistoryPage>, KeptGame)| {
                let button = gtk::Button::builder().icon_name(icon).css_classes(["flat"]).build();
                button.set_icon_label(&name);
                let (page, kept) = (self.page.clone(), kept.clone());
                button.connect_clicked(move |_| pressed(&page, kept.clone()));
                buttons.append(&button);
                button
            };
        button("media-playback-start-symbolic", tr!("Replay"), |page, kept| {
            page.output_sender().emit(Output::Replay(kept.game))
        });
        let review = button("system-search-symbolic", tr!("Review"), |page, kept| {
            page.output_sender().emit(Output::Review(kept.game))
        });
        button("user-trash-symbolic", tr!("Delete"), |page, kept| {
            page.input(Input::AskToDelete(kept))
        });
        row.add_suffix(&buttons);
        // Not as the row's activatable widget, which would take the row's name for its own.
        row.set_activatable(true);
        row.connect_activated(move |_| review.emit_clicked());
        row
    }

    fn headline(&self, game: &FinishedGame, appearance: Appearance) -> String {
        let names = wording::full_names(&game.setup(), appearance, self.catalog);
        if let Some(person) = game.setup().lone_person() {
            let opponent = &names[!person];
            return match game.result_for(person) {
                GameResult::Win => tr!("Won against {opponent}", opponent),
                GameResult::Loss => tr!("Lost to {opponent}", opponent),
                GameResult::Draw => tr!("Drew with {opponent}", opponent),
            };
        }
        match game.board.outcome().and_then(Outcome::winner) {
            Some(side) => tr!("{winner} beat {loser}", winner = names[side], loser = names[!side]),
            None => tr!("Draw: {players}", players = wording::versus(&names)),
        }
    }

    pub fn results(
        &self,
        results: &[(Pairing, Tally)],
    ) -> impl Iterator<Item = adw::PreferencesGroup> {
        let mut groups = BTreeMap::new();
        for (Pairing { game, engines }, Tally { wins, draws, losses }) in results {
            let name =
                |side| engines[side].as_ref().map(|it| wording::engine_name(self.catalog, it));
            let title = match Side::BOTH.map(name) {
                [None, None] => tr!("First player against second"),
                [None, Some(opponent)] | [Some(opponent), None] => {
                    tr!("You against {opponent}", opponent)
                }
                [Some(first), Some(second)] => wording::versus(&BySide::new(first, second)),
            };
            let tally = Tally { wins: *wins, draws: *draws, losses: *losses };
            let row = plain_row(&title, &wording::tally(tally));
            let share = gtk::Label::new(Some(&format!("{:.0}%", 100.0 * tally.score())));
            share.set_tooltip_text(Some(&tr!("Share of the points")));
            share.set_css_classes(&["numeric", "dim-label"]);
            row.add_suffix(&share);
            let group =
                || adw::PreferencesGroup::builder().title(wording::rules_name(*game)).build();
            groups.entry(*game).or_insert_with(group).add(&row);
        }
        groups.into_values()
    }
}

/// These rows read their text as markup, and a plugin's name must stay text.
fn plain_row(title: &str, subtitle: &str) -> adw::ActionRow {
    let row = adw::ActionRow::builder();
    row.title(markup_escape_text(title)).subtitle(markup_escape_text(subtitle)).build()
}

fn date(seconds: u64) -> Option<String> {
    let moment = glib::DateTime::from_unix_local(seconds.try_into().ok()?).ok()?;
    Some(moment.format(&tr!("%Y-%m-%d %H:%M")).ok()?.into())
}

fn aids(Aids { hints, undo, set_up }: Aids) -> impl Iterator<Item = String> {
    let marks = [
        (hints, tr!("With hints")),
        (undo, tr!("With undo")),
        (set_up, tr!("From a given position")),
    ];
    marks.into_iter().filter_map(|(applies, mark)| applies.then_some(mark))
}
