//! When to ask the plugins what they play.

use ai_api::Rules;

/// Decides when to survey the plugins. That starts them all, so one survey runs at a time, and only
/// when it is needed.
#[derive(Debug)]
pub struct Surveyor {
    /// The games that the next survey asks about besides the named ones, the latest last.
    others: Vec<Rules>,
    is_stale: bool,
    is_busy: bool,
}

/// The most other games that are kept: the form's, and one for each other page.
const MOST_OTHERS: usize = 4;

impl Surveyor {
    /// Creates a surveyor that waits for a first [`finished`](Self::finished), so that start-up is
    /// not slowed.
    pub fn held() -> Surveyor {
        Surveyor { others: Vec::new(), is_stale: true, is_busy: true }
    }

    pub fn want(&mut self, rules: Rules) {
        if Rules::PRESETS.iter().any(|&(_, named)| named == rules) {
            return;
        }
        self.is_stale |= !self.others.contains(&rules);
        self.others.retain(|&other| other != rules);
        self.others.push(rules);
        self.others.drain(..self.others.len().saturating_sub(MOST_OTHERS));
    }

    pub fn files_changed(&mut self) {
        self.is_stale = true;
    }

    pub fn finished(&mut self) {
        self.is_busy = false;
    }

    /// The games to ask about, if a survey is to begin now.
    pub fn begin(&mut self) -> Option<Vec<Rules>> {
        if self.is_busy || !self.is_stale {
            return None;
        }
        self.is_busy = true;
        self.is_stale = false;
        Some(Rules::PRESETS.iter().map(|&(_, rules)| rules).chain(self.others.clone()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_during_a_survey_lead_to_one_more_and_known_games_to_none() {
        let mut surveyor = Surveyor::held();
        let custom = Rules::GOMOKU.with_exact(true);
        assert_eq!(surveyor.begin(), None);
        surveyor.finished();
        assert_eq!(surveyor.begin().unwrap().len(), Rules::PRESETS.len());
        surveyor.want(custom);
        surveyor.files_changed();
        assert_eq!(surveyor.begin(), None);
        surveyor.finished();
        assert!(surveyor.begin().unwrap().contains(&custom));
        surveyor.finished();
        surveyor.want(custom);
        surveyor.want(Rules::GOMOKU);
        assert_eq!(surveyor.begin(), None);
    }
}
