//! The exams that each level has taken, which go when its knowledge does.

use inarow_game::Tally;
use redb::ReadableTable;

use super::tables::{self, REVISIONS, Tables};
use super::{Knowledge, Namespace, Revision};
use crate::StoreError;

/// One exam: a point on the learning curve.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExamResult {
    /// How many games the pupil had learned from.
    pub games: u64,
    /// The engines that it played, separated by spaces. Only scores against the same ones compare.
    pub examiners: String,
    pub exam: Tally,
    /// The training games since the exam before.
    pub training: Tally,
}

impl Knowledge {
    /// How many games a level has learned from, self-play included.
    pub fn experience(&self, namespace: &Namespace, level: &str) -> Result<u64, StoreError> {
        let tables = Tables::of(namespace);
        self.0.read(|transaction| {
            let shown = tables::games_played(&transaction.open_table(tables.results())?, level)?;
            Ok(shown.saturating_add(tables.self_played(transaction)?))
        })
    }

    /// A level's exams, the earliest first.
    pub fn exams(&self, namespace: &Namespace, level: &str) -> Result<Vec<ExamResult>, StoreError> {
        let tally = |[wins, draws, losses]: [u32; 3]| Tally { wins, draws, losses };
        self.0.read(|transaction| {
            let table = transaction.open_table(Tables::of(namespace).exams())?;
            let mut exams = Vec::new();
            for row in table.range((level, 0)..=(level, u64::MAX))? {
                let (key, row) = row?;
                let (examiners, exam, training) = row.value();
                exams.push(ExamResult {
                    games: key.value().1,
                    examiners: examiners.to_owned(),
                    exam: tally(exam),
                    training: tally(training),
                });
            }
            Ok(exams)
        })
    }

    /// Stores an exam, unless the namespace is empty. The namespace keeps its revision.
    pub fn record_exam(
        &self,
        namespace: &Namespace,
        level: &str,
        result: &ExamResult,
    ) -> Result<(), StoreError> {
        let tables = Tables::of(namespace);
        let counts = |Tally { wins, draws, losses }| [wins, draws, losses];
        self.0.write(|transaction| {
            if tables.revision(&transaction.open_table(REVISIONS)?)? == Revision::default() {
                return Ok(());
            }
            let mut table = transaction.open_table(tables.exams())?;
            let key = (level, result.games);
            let examiners = result.examiners.as_str();
            // A run's first exam only repeats the last of the run before.
            if table.get(key)?.is_none_or(|row| row.value().0 != examiners) {
                table.insert(key, (examiners, counts(result.exam), counts(result.training)))?;
            }
            Ok(())
        })
    }
}
