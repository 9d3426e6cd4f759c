//! A class's work as a course site hands it over: who the students are, and which file is each
//! one's program.

mod names;
mod unpacked;
mod unzip;

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use inarow_base::plain_text;
use inarow_host::{finding, listing};
use itertools::Itertools;
use names::Labelled;
use sha2::{Digest, Sha256};
use tr::tr;
pub use unpacked::Unpacked;
use unzip::Limits;
pub use unzip::is_zip;

const DOWNLOAD: Limits = Limits { mib: 4096, files: 200_000 };
const ONE_STUDENT: Limits = Limits { mib: 256, files: 10_000 };
const MOST_NAME_CHARACTERS: usize = 100;
/// Enough for any name, and short of what a file system allows.
const MOST_FILE_NAME_CHARACTERS: usize = 50;

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("cannot read {file}: {reason}", file = .path.display(), reason = .reason))]
pub struct ClassError {
    path: PathBuf,
    reason: io::Error,
}

#[derive(Clone, Debug)]
pub struct Submission {
    /// The student, as the download spells it. No two are the same.
    pub name: String,
    /// The program, or why there is none.
    pub program: Result<PathBuf, String>,
    /// The folder of the program, if all of it is this student's.
    pub folder: Option<PathBuf>,
    /// Whether it lies there as any plugin may, and so has an id that tells it from the others.
    pub is_plain_plugin: bool,
}

#[derive(Debug, Default)]
pub struct Class {
    pub submissions: Vec<Submission>,
    /// The files that are nobody's work.
    pub passed_over: Vec<PathBuf>,
    /// The folders that no program may read whole. A subfolder of one is a program's own.
    pub lists: Vec<PathBuf>,
}

impl Class {
    /// Reads a folder or a zip. One plugin, or its own folder, is a class of one.
    pub fn read(path: &Path, unpacked: &mut Unpacked) -> Result<Class, ClassError> {
        let refuse = |reason| ClassError { path: path.to_owned(), reason };
        path.metadata().map_err(refuse)?;
        let mut class = Class::default();
        let mut folder = path.to_owned();
        if is_zip(path) {
            folder = unpacked.unzip(path, &file_name_for(&stem(path)), DOWNLOAD).map_err(refuse)?;
        } else if !path.is_dir() {
            class.add_plain(stem(path), path.to_owned(), None);
            return Ok(class);
        }
        let mut entries = entries_of(&folder, unpacked);
        while let [only] = &entries[..]
            && only.is_dir()
            && !only.is_symlink()
            && names::read(&file_name(only)).is_none()
            && finding::entry_points(only).is_empty()
        {
            folder = only.clone();
            entries = entries_of(&folder, unpacked);
        }
        let own_folder = folder.canonicalize().map_err(refuse)?;
        if finding::is_one_plugin(&own_folder) {
            for program in finding::entry_points(&own_folder) {
                class.add_plain(file_name(&own_folder), program, Some(&own_folder));
            }
        } else {
            class.add_list(&folder, entries, unpacked);
        }
        class.tell_namesakes_apart();
        Ok(class)
    }

    fn add_list(&mut self, folder: &Path, entries: Vec<PathBuf>, unpacked: &mut Unpacked) {
        self.lists.push(folder.to_owned());
        let (plugins, _) = finding::plugins_and_others(folder);
        let mut by_student: BTreeMap<(String, String), Vec<(PathBuf, String)>> = BTreeMap::new();
        for entry in entries {
            let own = Vec::from_iter(plugins.iter().filter(|plugin| plugin.starts_with(&entry)));
            if let Some(Labelled { student, number, own_name }) = names::read(&file_name(&entry)) {
                by_student.entry((student, number)).or_default().push((entry, own_name));
            } else if !own.is_empty() {
                let (name, own_folder) = if entry.is_dir() {
                    (file_name(&entry), Some(&*entry))
                } else {
                    (stem(&entry), None)
                };
                for program in own {
                    self.add_plain(name.clone(), program.clone(), own_folder);
                }
            } else if entry.is_dir() {
                self.add_student(file_name(&entry), &[(entry, String::new())], unpacked);
            } else if is_zip(&entry) {
                self.add_student(stem(&entry), &[(entry.clone(), file_name(&entry))], unpacked);
            } else {
                self.passed_over.push(entry);
            }
        }
        let counts = by_student.keys().map(|(student, _)| student.clone()).counts();
        for ((student, number), work) in by_student {
            let has_namesake = counts[&student] > 1;
            let name = if has_namesake { format!("{student} ({number})") } else { student };
            self.add_student(name, &work, unpacked);
        }
    }

    fn add_plain(&mut self, name: String, program: PathBuf, folder: Option<&Path>) {
        let folder = folder.map(Path::to_owned);
        self.submissions.push(Submission {
            name,
            program: Ok(program),
            folder,
            is_plain_plugin: true,
        });
    }

    /// Adds a student whose `work` is some folders, or some files with their own names.
    fn add_student(&mut self, name: String, work: &[(PathBuf, String)], unpacked: &mut Unpacked) {
        let program = program_of(&name, work, unpacked);
        let folder = program.as_ref().ok().and_then(|file| file.parent()).map(Path::to_owned);
        self.lists.extend(folder.as_ref().and_then(|it| it.parent()).map(Path::to_owned));
        self.submissions.push(Submission { name, program, folder, is_plain_plugin: false });
    }

    fn tell_namesakes_apart(&mut self) {
        let mut taken = HashSet::new();
        for submission in &mut self.submissions {
            let name = plain_text::one_line(&submission.name, MOST_NAME_CHARACTERS);
            submission.name.clone_from(&name);
            let mut number = 1;
            while !taken.insert(submission.name.clone()) {
                number += 1;
                submission.name = format!("{name} ({number})");
            }
        }
    }
}

fn program_of(
    student: &str,
    work: &[(PathBuf, String)],
    unpacked: &mut Unpacked,
) -> Result<PathBuf, String> {
    let folder_name = file_name_for(student);
    let mut folders = Vec::new();
    let mut files = Vec::new();
    for (path, own_name) in work {
        let own_name = names::without_count(own_name);
        if path.is_dir() {
            folders.push(path.clone());
        } else if !own_name.is_empty() && !own_name.starts_with('.') && !path.is_symlink() {
            files.push((path.clone(), own_name));
        }
    }
    if !files.is_empty() {
        folders.push(unpacked.gather(&files, &folder_name).map_err(|error| error.to_string())?);
    }
    let programs_in = |folders: &[PathBuf]| {
        Vec::from_iter(folders.iter().flat_map(|folder| finding::programs_in(folder)))
    };
    let mut programs = programs_in(&folders);
    if programs.is_empty() {
        let mut unzipped = Vec::new();
        let files = folders.iter().flat_map(|folder| listing(folder));
        for zip in files.filter(|file| is_zip(file) && !file.is_symlink()) {
            unzipped.push(unpacked.unzip(&zip, &folder_name, ONE_STUDENT).map_err(|reason| {
                tr!("cannot read {file}: {reason}", file = file_name(&zip), reason)
            })?);
        }
        programs = programs_in(&unzipped);
    }
    match &programs[..] {
        [] => Err(tr!("no program was handed in")),
        [program] => Ok(program.clone()),
        several => Err(tr!(
            "any of {files} could be the program: keep one, or call it main.py",
            files = several.iter().take(5).map(|file| file_name(file)).join(", ")
        )),
    }
}

fn entries_of(folder: &Path, unpacked: &Unpacked) -> Vec<PathBuf> {
    let mut entries = listing(folder);
    entries.retain(|entry| {
        !finding::is_clutter(entry)
            && !inarow_host::user_folder::is_disabled(entry)
            && !unpacked.is_the_report(entry)
    });
    entries
}

/// A name that is safe for a file on any system, and as like the student's as it can be.
pub(crate) fn file_name_for(student: &str) -> String {
    let safe = |c: char| if c.is_alphanumeric() || " -()".contains(c) { c } else { '_' };
    let name: String = student.trim().chars().take(MOST_FILE_NAME_CHARACTERS).map(safe).collect();
    if name.is_empty() { "_".to_owned() } else { name }
}

pub(crate) fn content_digest(mut content: impl Read) -> io::Result<[u8; 32]> {
    let mut digest = Sha256::new();
    let mut buffer = vec![0; 64 << 10];
    while let count @ 1.. = content.read(&mut buffer)? {
        digest.update(&buffer[..count]);
    }
    Ok(digest.finalize().into())
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
