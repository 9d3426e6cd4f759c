//! The report of a grading: the table, the pages, and the journal from which it goes on.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use inarow_base::whole_file::replace_file;
use inarow_host::{Source, finding};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use super::{Grade, GradingError, Terms};
use crate::class::{Submission, content_digest, file_name_for};
use crate::json_lines::{append_line, whole_lines};
use crate::tournament::report::spreadsheet;

pub const TABLE: &str = "grades.csv";
/// The terms are its first line, and then each student has one.
const JOURNAL: &str = "grading.jsonl";

#[derive(Serialize, Deserialize)]
struct Line {
    page: String,
    fingerprint: String,
    grade: Grade,
}

struct Student {
    /// The file name of the student's page.
    page: String,
    fingerprint: String,
    /// The grade from an earlier run, if the work is still the same.
    earlier: Option<Grade>,
}

/// Its journal is locked while it is open.
pub struct MarkBook {
    folder: PathBuf,
    journal: File,
    students: Vec<Student>,
}

impl MarkBook {
    pub fn open(
        folder: &Path,
        terms: &Terms,
        class: &[Submission],
    ) -> Result<MarkBook, GradingError> {
        let refuse = |reason| GradingError::Unusable(folder.to_owned(), reason);
        let pages = page_names(class);
        let is_there = |name: &str| folder.join(name).exists();
        if !is_there(JOURNAL) && (is_there(TABLE) || pages.iter().any(|page| is_there(page))) {
            return Err(refuse("it would replace files that are there; choose another folder"));
        }
        fs::create_dir_all(folder)?;
        let mut options = File::options();
        options.read(true).append(true).create(true).mode(0o600);
        let journal = options.open(folder.join(JOURNAL))?;
        journal.try_lock().map_err(|_| refuse("it is being graded now"))?;
        let bytes = whole_lines(&journal)?;
        journal.set_len(bytes.len() as u64)?;

        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        match lines.next().map(serde_json::from_slice::<Terms>) {
            None => append_line(&journal, terms)?,
            Some(Ok(earlier)) if earlier == *terms => {}
            Some(_) => {
                return Err(refuse(
                    "it has marks from other settings or opponents; choose another folder",
                ));
            }
        }
        let lines = lines.filter_map(|line| serde_json::from_slice::<Line>(line).ok());
        let mut latest: HashMap<String, Line> = lines.map(|it| (it.page.clone(), it)).collect();
        let mut students = Vec::new();
        for (submission, page) in class.iter().zip(pages) {
            let fingerprint = fingerprint(submission, folder);
            let earlier = latest
                .remove(&page)
                .filter(|line| line.fingerprint == fingerprint && is_there(&page));
            students.push(Student { page, fingerprint, earlier: earlier.map(|line| line.grade) });
        }
        Ok(MarkBook { folder: folder.to_owned(), journal, students })
    }

    pub fn earlier(&self, student: usize) -> Option<&Grade> {
        self.students[student].earlier.as_ref()
    }

    pub fn add(&self, student: usize, grade: &Grade, html: &str) -> io::Result<()> {
        let Student { page, fingerprint, .. } = &self.students[student];
        replace_file(&self.folder.join(page), html)?;
        let line =
            Line { page: page.clone(), fingerprint: fingerprint.clone(), grade: grade.clone() };
        append_line(&self.journal, &line)
    }

    /// Writes a row for each student who has a grade.
    pub fn write_table(&self, grades: &[Option<Grade>]) -> io::Result<()> {
        let mut rows = Vec::new();
        for (student, grade) in self.students.iter().zip(grades) {
            let Some(grade) = grade else { continue };
            let mut row = Map::new();
            row.insert("name".into(), json!(grade.name));
            row.insert("passed".into(), json!(grade.passed));
            for against in &grade.against {
                let mut heading = against.engine.clone();
                while row.contains_key(&heading) {
                    heading.push('′');
                }
                row.insert(heading, json!(against.score));
            }
            if let Some(share) = grade.puzzles {
                row.insert("puzzles".into(), json!(share));
            }
            row.insert("error".into(), json!(grade.error));
            row.insert("page".into(), json!(student.page));
            rows.push(Value::Object(row));
        }
        replace_file(&self.folder.join(TABLE), spreadsheet::table(&rows.into())?)
    }
}

/// A file for each student. They differ also where the case of a letter does not count.
fn page_names(class: &[Submission]) -> Vec<String> {
    let mut taken = HashSet::new();
    let mut pages = Vec::new();
    for submission in class {
        let name = file_name_for(&submission.name);
        let mut page = format!("{name}.html");
        let mut number = 1;
        while !taken.insert(page.to_lowercase()) {
            number += 1;
            page = format!("{name}.{number}.html");
        }
        pages.push(page);
    }
    pages
}

/// A digest of a student's name and work: the program and its modules, and the data of its own
/// folder.
fn fingerprint(submission: &Submission, report: &Path) -> String {
    let mut digest = Sha256::new_with_prefix(&submission.name);
    match &submission.program {
        Ok(program) => {
            digest.update(Source::File(program.clone()).fingerprint().unwrap_or_default());
            let report = report.canonicalize().ok();
            let files = submission.folder.iter().flat_map(|folder| {
                WalkDir::new(folder).sort_by_file_name().min_depth(1).into_iter().filter_entry(
                    |it| !finding::is_clutter(it.path()) && it.path().canonicalize().ok() != report,
                )
            });
            for file in files.flatten().filter(|entry| entry.file_type().is_file()) {
                digest.update(file.file_name().as_encoded_bytes());
                digest.update(File::open(file.path()).and_then(content_digest).unwrap_or_default());
            }
        }
        Err(reason) => digest.update(reason),
    }
    hex::encode(digest.finalize())
}
