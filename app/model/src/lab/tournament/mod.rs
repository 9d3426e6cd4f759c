//! A tournament: a form, and then the standings with a game on view.

mod choices;
mod run;

use std::path::PathBuf;
use std::sync::Arc;

use ai_api::{Rules, Side};
pub use choices::Choices;
use inarow_arena::tournament::Entrant;
use inarow_game::EngineSpec;
use inarow_host::{Catalog, Launcher};
pub use run::Live;
use run::Run;
use tr::tr;

use crate::appearance::Appearance;
use crate::{Options, wording};

/// Picks one field of the form.
pub type Field<T> = fn(&mut Choices) -> &mut T;

#[derive(Debug)]
pub enum Event {
    Catalog(Arc<Catalog>),
    Game(Rules),
    /// An engine was ticked as an entrant, or unticked.
    Enter(EngineSpec, bool),
    Number(Field<u32>, u32),
    Switch(Field<bool>, bool),
    Path(Field<Option<PathBuf>>, Option<PathBuf>),
    /// The one button: Start, Cancel or New Tournament.
    Proceed,
    /// Plays the rest of the tournament whose report is in this folder.
    Resume(PathBuf),
    /// It is time to look at the running tournament.
    Look,
}

#[derive(Debug)]
pub enum Effect {
    ShowOffer(Offer),
    ClearStandings,
    /// Show the standings, and send [`Event::Look`] again soon.
    ShowStandings,
}

/// The games and the engines that the form lists.
#[derive(Debug)]
pub struct Offer {
    pub games: Options<Rules>,
    pub engines: Vec<(EngineSpec, String)>,
    pub entered: Vec<EngineSpec>,
}

pub struct Model {
    launcher: Launcher,
    catalog: Arc<Catalog>,
    choices: Choices,
    /// The tournament, from Start until New Tournament.
    run: Option<Run>,
    live: Live,
}

impl Model {
    pub fn new(launcher: Launcher, catalog: Arc<Catalog>) -> Model {
        Model { launcher, catalog, choices: Choices::default(), run: None, live: Live::default() }
    }

    pub fn live(&self) -> &Live {
        &self.live
    }

    pub fn shows_form(&self) -> bool {
        self.run.is_none()
    }

    pub fn can_proceed(&self) -> bool {
        !self.shows_form() || self.choices.can_start()
    }

    pub fn button(&self) -> String {
        match self.run {
            None => tr!("Start Tournament"),
            Some(_) if self.live.ended => tr!("New Tournament"),
            Some(_) => tr!("Cancel"),
        }
    }

    /// The rows of the standings, under a row of headings.
    pub fn table(&self) -> Vec<Vec<String>> {
        self.live.standings.cross_table(|entrant| self.name(entrant))
    }

    /// Who plays the game on view.
    pub fn players(&self, appearance: Appearance) -> String {
        let Some((entrants, _)) = &self.live.on_view else { return String::new() };
        let player = |side| {
            let name = self.name(&self.live.standings.field.entrants[entrants[side]]);
            format!("{}: {name}", wording::piece_name(appearance.piece(side)))
        };
        Side::BOTH.map(player).join(" · ")
    }

    pub fn handle(&mut self, event: Event) -> Vec<Effect> {
        match event {
            Event::Catalog(catalog) => {
                self.catalog = catalog;
                return self.offer(self.choices.rules);
            }
            Event::Game(rules) => return self.offer(rules),
            Event::Enter(spec, is_entered) => {
                self.choices.entrants.retain(|other| *other != spec);
                if is_entered {
                    self.choices.entrants.push(spec);
                }
            }
            Event::Number(field, value) => *field(&mut self.choices) = value,
            Event::Switch(field, value) => *field(&mut self.choices) = value,
            Event::Path(field, path) => *field(&mut self.choices) = path,
            Event::Proceed => match &self.run {
                None => return self.start(None),
                Some(_) if self.live.ended => self.run = None,
                Some(run) => run.cancel(),
            },
            Event::Resume(folder) => return self.start(Some(folder)),
            Event::Look => {
                if let Some(run) = &self.run
                    && !self.live.ended
                {
                    self.live = run.live();
                    return vec![Effect::ShowStandings];
                }
            }
        }
        Vec::new()
    }

    /// Lists the engines that play `rules`, and keeps those of them that were entered.
    fn offer(&mut self, rules: Rules) -> Vec<Effect> {
        let engines = wording::engines(&self.catalog, rules, |_| true);
        self.choices.rules = rules;
        self.choices.entrants.retain(|spec| engines.iter().any(|(offered, _)| offered == spec));
        let games = Options { named: wording::games(&self.catalog), chosen: Some(rules) };
        vec![Effect::ShowOffer(Offer { games, engines, entered: self.choices.entrants.clone() })]
    }

    fn start(&mut self, resumed: Option<PathBuf>) -> Vec<Effect> {
        self.run = Some(Run::start(self.launcher.clone(), self.choices.clone(), resumed));
        self.live = Live::default();
        vec![Effect::ClearStandings, Effect::ShowStandings]
    }

    /// An entrant from a folder goes by its id, since a class's names may be all alike.
    fn name(&self, Entrant { label, engine, .. }: &Entrant) -> String {
        match engine.path() {
            Some(_) => wording::isolated(&label.plugin.to_string()),
            None => wording::engine_name(&self.catalog, label),
        }
    }
}

#[cfg(test)]
mod tests {
    use inarow_host::Abilities;

    use super::*;
    use crate::testing;

    fn page_with_two_entrants() -> Model {
        let mut narrow = testing::listing("narrow", Abilities::empty());
        narrow.supported = vec![Rules::TIC_TAC_TOE];
        let catalog = testing::catalog(vec![narrow, testing::listing("wide", Abilities::empty())]);
        let mut page = Model::new(testing::launcher(), catalog);
        let [Effect::ShowOffer(offer)] = &page.handle(Event::Game(Rules::TIC_TAC_TOE))[..] else {
            panic!("a game brings an offer")
        };
        for (spec, _) in &offer.engines {
            assert!(!page.can_proceed());
            page.handle(Event::Enter(spec.clone(), true));
        }
        assert!(page.can_proceed());
        page
    }

    #[test]
    fn an_entrant_that_does_not_play_the_new_game_is_dropped() {
        let mut page = page_with_two_entrants();
        page.handle(Event::Game(Rules::FOUR_IN_A_ROW));
        assert_eq!(page.choices.entrants.len(), 1);
        assert!(!page.can_proceed());
    }

    #[test]
    fn a_tournament_that_cannot_begin_says_why_and_leads_back_to_the_form() {
        let mut page = page_with_two_entrants();
        page.handle(Event::Path(|it| &mut it.openings, Some("/dev/null/missing.txt".into())));
        page.handle(Event::Proceed);
        assert_eq!(page.button(), "Cancel");
        while !page.handle(Event::Look).is_empty() {
            std::thread::yield_now();
        }
        assert!(page.live().failure.as_ref().unwrap().contains("missing.txt"));
        assert_eq!(page.button(), "New Tournament");
        page.handle(Event::Proceed);
        assert!(page.shows_form() && page.can_proceed());
    }
}
