//! Tells what a file in a plugin folder is from its headers, without running any of it.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use elf::abi::{DF_1_PIE, DT_FLAGS_1, ET_EXEC, PT_INTERP, PT_LOAD};
use elf::endian::AnyEndian;
use elf::{ElfBytes, ElfStream};
use sha2::{Digest, Sha256};
use tr::tr;

use super::Fault;

pub const MAIN_SCRIPT: &str = "main.py";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum FileKind {
    /// A shared library with the plugin ABI.
    #[default]
    Library,
    /// A program that speaks the Gomocup protocol.
    Program,
    Script,
}

impl FileKind {
    pub fn of(path: &Path) -> Result<FileKind, Fault> {
        let refuse = |reason: &str| Fault::CannotLoad(reason.to_owned());
        let unreadable = |error: io::Error| refuse(&error.to_string());
        let metadata = path.metadata().map_err(unreadable)?;
        if !metadata.is_file() {
            return Err(Fault::OtherFile);
        }
        let file = File::open(path).map_err(unreadable)?;
        let mut magic = Vec::new();
        (&file).take(4).read_to_end(&mut magic).map_err(unreadable)?;
        let is_executable = metadata.permissions().mode() & 0o111 != 0;
        let kind = match magic[..] {
            [b'#', b'!', ..] if is_executable => FileKind::Program,
            _ if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("py")) => {
                FileKind::Script
            }
            [b'#', b'!', ..] => FileKind::Program,
            [0x7f, b'E', b'L', b'F'] => {
                of_elf(file).map_err(|_| refuse(&tr!("the file is incomplete or damaged")))?
            }
            [b'M', b'Z', ..] => {
                return Err(refuse(&tr!(
                    "it is for Windows, not a Linux shared library or program"
                )));
            }
            _ => return Err(Fault::OtherFile),
        };
        if kind == FileKind::Program && !is_executable {
            return Err(refuse(&tr!("it is a program, but is not marked as executable")));
        }
        Ok(kind)
    }
}

/// Tells a program from a library. A half-copied file fails, since its section headers come last.
fn of_elf(file: File) -> Result<FileKind, elf::ParseError> {
    let mut elf = ElfStream::<AnyEndian, _>::open_stream(file)?;
    let is_pie = |entry: elf::dynamic::Dyn| {
        entry.d_tag == DT_FLAGS_1 && entry.d_val() & DF_1_PIE as u64 != 0
    };
    let runs = elf.ehdr.e_type == ET_EXEC
        || elf.segments().iter().any(|segment| segment.p_type == PT_INTERP)
        || elf.dynamic()?.into_iter().flatten().any(is_pie);
    Ok(if runs { FileKind::Program } else { FileKind::Library })
}

/// The id that a Gomocup engine's file name gives: `rapfi` for `pbrain-Rapfi.sh`.
pub fn program_id(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_extension = |(_, ending): &(&str, &str)| ending.chars().all(|c| c.is_ascii_alphabetic());
    let stem = name.rsplit_once('.').filter(is_extension).map_or(name.as_str(), |(stem, _)| stem);
    let letters = stem.trim_start_matches("pbrain-").chars().take(inarow_game::MAX_ID_BYTES);
    let id: String =
        letters.map(|c| if c.is_ascii_alphanumeric() || c == '_' { c } else { '-' }).collect();
    if id.is_empty() { "engine".to_owned() } else { id }
}

/// The id that the name of a script or its folder gives. Names in other alphabets would all come
/// out as dashes, so a digest tells them apart.
pub fn script_id(named: &Path) -> String {
    let id = program_id(named);
    let name = named.file_name().unwrap_or_default();
    if name.is_ascii() {
        return id;
    }
    let letters = id.trim_matches('-');
    let start = if letters.is_empty() { "script" } else { &letters[..letters.len().min(32)] };
    format!("{start}-{}", short_digest(name))
}

pub fn short_digest(text: &OsStr) -> String {
    hex::encode(&Sha256::digest(text.as_encoded_bytes())[..4])
}

pub fn content_digest(file: &Path) -> io::Result<String> {
    if !file.is_file() {
        return Err(io::ErrorKind::NotFound.into());
    }
    Ok(hex::encode(Sha256::digest(std::fs::read(file)?)))
}

/// Whether `text` is among a library's constants, as its id is unless it computes that.
pub fn library_mentions(path: &Path, text: &str) -> bool {
    let bytes = std::fs::read(path).unwrap_or_default();
    let Ok(elf) = ElfBytes::<AnyEndian>::minimal_parse(&bytes) else { return false };
    let loaded = elf.segments().into_iter().flatten().filter(|segment| segment.p_type == PT_LOAD);
    let mut contents = loaded.filter_map(|segment| elf.segment_data(&segment).ok());
    contents.any(|content| memchr::memmem::find(content, text.as_bytes()).is_some())
}
