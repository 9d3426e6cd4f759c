//! Unpacks a stranger's zip, within limits, and into nothing but plain files in one folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use inarow_base::plain_text;
use inarow_host::finding;
use tr::tr;
use zip::ZipArchive;

const MOST_SHOWN_CHARACTERS: usize = 100;

#[derive(Clone, Copy)]
pub struct Limits {
    pub mib: u64,
    pub files: usize,
}

/// An entry that is to be written.
struct Wanted {
    index: usize,
    path: PathBuf,
    size: u64,
    is_executable: bool,
}

/// A zip whose list of entries has been checked.
pub struct Checked {
    archive: ZipArchive<BufReader<File>>,
    wanted: Vec<Wanted>,
}

pub fn is_zip(path: &Path) -> bool {
    path.is_file() && path.extension().is_some_and(|it| it.eq_ignore_ascii_case("zip"))
}

impl Checked {
    /// Reads the list of entries, and refuses the whole zip if one of them is unsafe.
    pub fn open(zip: &Path, limits: Limits) -> io::Result<Checked> {
        let mut archive = ZipArchive::new(BufReader::new(File::open(zip)?))?;
        let mut wanted = Vec::new();
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            // macOS writes UTF-8 without saying so, and old Windows tools write backslashes.
            let name = match std::str::from_utf8(entry.name_raw()) {
                Ok(name) => name.replace('\\', "/"),
                Err(_) => entry.name()?.replace('\\', "/"),
            };
            let shown = plain_text::one_line(&name, MOST_SHOWN_CHARACTERS);
            if name.starts_with('/') || name.split('/').any(|part| part == "..") {
                return Err(io::Error::other(tr!("{name} leads out of its folder", name = shown)));
            }
            let path: PathBuf = name.split('/').filter(|part| !["", "."].contains(part)).collect();
            if path.iter().any(|part| finding::is_clutter(part.as_ref())) {
                continue;
            } else if entry.is_symlink() {
                return Err(io::Error::other(tr!("{name} is a link", name = shown)));
            } else if name.ends_with('/') {
                wanted.push(Wanted { index, path: path.join(""), size: 0, is_executable: false });
                continue;
            }
            let is_executable = entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0);
            wanted.push(Wanted { index, path, size: entry.size(), is_executable });
        }
        let checked = Checked { archive, wanted };
        if checked.bytes() > limits.mib << 20 || checked.wanted.len() > limits.files {
            return Err(io::Error::other(tr!(
                "it is over the limit of {mib} MiB or {files} files",
                mib = limits.mib,
                files = limits.files
            )));
        }
        Ok(checked)
    }

    /// How much it says that it holds. No more than this is ever written.
    pub fn bytes(&self) -> u64 {
        self.wanted.iter().fold(0, |sum: u64, entry| sum.saturating_add(entry.size))
    }

    pub fn unpack(mut self, folder: &Path) -> io::Result<()> {
        for Wanted { index, path, size, is_executable } in self.wanted {
            let target = folder.join(&path);
            if target.as_os_str().as_encoded_bytes().ends_with(b"/") {
                fs::create_dir_all(target)?;
                continue;
            }
            fs::create_dir_all(target.parent().unwrap_or(folder))?;
            let mode = if is_executable && may_run(&path) { 0o700 } else { 0o600 };
            let mut file = File::options().write(true).create_new(true).mode(mode).open(target)?;
            let mut content = self.archive.by_index(index)?;
            io::copy(&mut (&mut content).take(size), &mut file)?;
            // Reading to the end is also what compares the checksum.
            if content.read(&mut [0])? > 0 {
                return Err(io::Error::other(tr!("it holds more than it says")));
            }
        }
        Ok(())
    }
}

/// Some systems mark every file as executable, which would make a script a Gomocup engine.
fn may_run(file: &Path) -> bool {
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    finding::is_gomocup_name(file) || !name.ends_with(".py")
}
