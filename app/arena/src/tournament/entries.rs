//! The engines that were entered, before any is started.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use inarow_game::{EngineSpec, PluginRef};
use tr::tr;

use crate::class::{Class, ClassError, Submission, Unpacked};

#[derive(Clone, Debug)]
pub struct Entries {
    pub engines: Vec<EngineSpec>,
    /// The folders that are lists of entrants.
    pub(super) folders: Vec<PathBuf>,
    /// What those folders hold that is no plugin: its name, and the reason.
    pub passed_over: Vec<(String, String)>,
    /// Whether an engine that cannot play is left out, instead of stopping the tournament.
    pub skip_broken: bool,
    /// The student of each program in a download.
    students: HashMap<PathBuf, String>,
    pub(super) unpacked: Unpacked,
}

impl Entries {
    /// What has to be unpacked goes into the `report`, if there is one, so that it can be resumed.
    pub fn new(report: Option<&Path>, skip_broken: bool) -> Entries {
        Entries {
            engines: Vec::new(),
            folders: Vec::new(),
            passed_over: Vec::new(),
            skip_broken,
            students: HashMap::new(),
            unpacked: Unpacked::for_report(report),
        }
    }

    /// Enters each plugin in a folder or a zip, with the level and the options of `like`.
    pub fn add_class(&mut self, path: &Path, like: &EngineSpec) -> Result<(), ClassError> {
        let class = Class::read(path, &mut self.unpacked)?;
        for file in class.passed_over {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            self.passed_over.push((name.into_owned(), tr!("it is no plugin")));
        }
        for Submission { name, program, is_plain_plugin, .. } in class.submissions {
            match program {
                Ok(file) => {
                    let engine = EngineSpec { plugin: PluginRef::path(file), ..like.clone() };
                    if let Some(path) = engine.path()
                        && !is_plain_plugin
                    {
                        self.students.insert(path.to_owned(), name);
                    }
                    self.engines.push(engine);
                }
                Err(reason) => self.passed_over.push((name, reason)),
            }
        }
        self.folders.extend(class.lists);
        Ok(())
    }

    pub(super) fn student_of(&self, engine: &EngineSpec) -> Option<&str> {
        Some(self.students.get(engine.path()?)?)
    }

    /// The files of the engines that are named by a path.
    pub(super) fn files(&self) -> Vec<PathBuf> {
        let paths = self.engines.iter().filter_map(EngineSpec::path);
        paths.filter_map(|path| std::path::absolute(path).ok()).collect()
    }
}
