//! What can be told of a Python script from its text, without running it.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::paths::listing;

const PACKAGE_FILE: &str = "__init__.py";

/// The modules and packages beside `script` that it imports, directly or through each other.
/// One that `is_wanted` refuses is left out, with all that only it imports.
pub fn modules_of(script: &Path, is_wanted: &dyn Fn(&Path) -> bool) -> Vec<PathBuf> {
    let mut candidates = script.parent().map(listing).unwrap_or_default();
    candidates.retain(|path| path != script && !path.is_symlink());
    let mut modules = Vec::new();
    let mut unread = vec![script.to_owned()];
    while let Some(path) = unread.pop() {
        let names = names_imported_by(&path);
        let is_imported = |candidate: &mut PathBuf| {
            module_name(candidate).is_some_and(|name| names.contains(name))
        };
        for module in candidates.extract_if(.., is_imported) {
            if is_wanted(&module) {
                unread.push(module.clone());
                modules.push(module);
            }
        }
    }
    modules
}

/// Each source file and compiled module beside `script` that it imports.
pub fn code_of(script: &Path) -> Vec<PathBuf> {
    modules_of(script, &|_| true).iter().flat_map(|module| files_of(module)).collect()
}

/// The module itself, or the source files and compiled modules of a package.
fn files_of(module: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut waiting = vec![module.to_owned()];
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            waiting.extend(listing(&path).into_iter().filter(|entry| !entry.is_symlink()));
        } else if is_source(&path) || module_name(&path).is_some() {
            files.push(path);
        }
    }
    files
}

/// The top-level modules that a script or a package imports.
fn names_imported_by(module: &Path) -> BTreeSet<String> {
    files_of(module).iter().flat_map(|file| imported_names(&source_of(file))).collect()
}

/// The files among `files` that are only modules: another of them imports each, and nothing in it
/// suggests an engine.
pub fn helpers_among(files: &[PathBuf]) -> Vec<PathBuf> {
    let mut imported = BTreeSet::new();
    for file in files.iter().filter(|file| is_source(file) || module_name(file).is_some()) {
        let names = names_imported_by(file);
        imported.extend(names.into_iter().filter(|name| Some(name.as_str()) != module_name(file)));
    }
    let is_helper = |file: &&PathBuf| {
        is_source(file)
            && module_name(file).is_some_and(|name| imported.contains(name))
            && !may_be_an_engine(&source_of(file))
    };
    files.iter().filter(is_helper).cloned().collect()
}

/// Whether `script` defines `choose_move` or `agent`.
pub fn defines_an_engine(script: &Path) -> bool {
    defines_an_entry_point(&source_of(script))
}

/// Whether `script` could be an engine, by the signs of [`may_be_an_engine`].
pub fn looks_like_an_engine(script: &Path) -> bool {
    may_be_an_engine(&source_of(script))
}

fn defines_an_entry_point(source: &str) -> bool {
    source.lines().any(|line| {
        let definition = line.strip_prefix("def ").unwrap_or(line);
        let name = definition.split(['(', '=', ':']).next().unwrap_or_default();
        matches!(name.trim_end(), "choose_move" | "agent")
    })
}

/// Whether `source` could be an engine. A ConnectX agent can have any name, but must read its
/// observation's board.
fn may_be_an_engine(source: &str) -> bool {
    let source = source.replace("request.board", "").replace("self.board", "");
    defines_an_entry_point(&source)
        || ["import choose_move", ".board", "\"board\"", "'board'"]
            .iter()
            .any(|sign| source.contains(sign))
}

fn is_source(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}

/// The text of a `.py` file. Any other file gives an empty text.
fn source_of(file: &Path) -> String {
    if !is_source(file) || !file.is_file() {
        return String::new();
    }
    let text = String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).replace('\r', "\n");
    text.trim_start_matches('\u{feff}').to_owned()
}

/// The name by which a source file, a compiled module or a package is imported.
fn module_name(path: &Path) -> Option<&str> {
    let name = path.file_name()?.to_str()?;
    if name.ends_with(".so") {
        name.split('.').next()
    } else if path.join(PACKAGE_FILE).is_file() {
        Some(name)
    } else {
        name.strip_suffix(".py")
    }
}

/// The top-level modules that `source` names in its import statements.
fn imported_names(source: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let joined = source.replace("\\\n", " ");
    let lines = joined.lines().filter(|line| line.contains("import"));
    let code = lines.filter_map(|line| line.split('#').next());
    for statement in code.flat_map(|line| line.split(';')) {
        let words = statement.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        let is_import = |word: &&str| {
            matches!(*word, "import" | "__import__") || word.ends_with("import_module")
        };
        let Some(keyword) = words.iter().position(is_import) else { continue };
        let modules = match &words[..keyword] {
            [.., "from", module] => std::slice::from_ref(module),
            _ => &words[keyword + 1..],
        };
        names.extend(modules.iter().filter_map(|it| it.split('.').next()).map(str::to_owned));
    }
    names
}

#[cfg(test)]
mod tests {
    #[test]
    fn imports_are_found_in_each_form_and_not_in_comments() {
        let source = "import a, b.c\nfrom d.e import (f,\n g)\ntry: import h; import i\n\
                      def move():\n    x = importlib.import_module('j')  # import k\n";
        assert_eq!(Vec::from_iter(super::imported_names(source)), ["a", "b", "d", "h", "i", "j"]);
    }
}
