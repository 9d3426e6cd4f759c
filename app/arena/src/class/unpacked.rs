//! Where the zips of a download are unpacked, and its loose files put together.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};
use tempfile::TempDir;
use tr::tr;

use super::unzip::{Checked, Limits};

/// All that is unpacked for one class, so that many zips within the limit cannot fill a disk.
const MOST_MIB_IN_ALL: u64 = 8192;
const IN_A_REPORT: &str = "submissions";

/// Each item gets a folder that is named after its content. So nothing is ever replaced, and a run
/// that is resumed finds its files where they were.
#[derive(Clone, Debug, Default)]
pub struct Unpacked {
    /// The folder of the report, if there is one.
    report: Option<PathBuf>,
    /// Without a report, the files last as long as any copy of this.
    temporary: Option<Arc<TempDir>>,
    bytes: u64,
}

impl Unpacked {
    pub fn for_report(report: Option<&Path>) -> Unpacked {
        Unpacked { report: report.map(Path::to_owned), ..Unpacked::default() }
    }

    /// Whether `path` is the report, which may lie among the submissions.
    pub(super) fn is_the_report(&self, path: &Path) -> bool {
        let report = self.report.as_ref().and_then(|report| report.canonicalize().ok());
        report.is_some() && report == path.canonicalize().ok()
    }

    /// Unpacks `zip` into a folder with this name.
    pub(super) fn unzip(&mut self, zip: &Path, name: &str, limits: Limits) -> io::Result<PathBuf> {
        let checked = Checked::open(zip, limits)?;
        if self.bytes + checked.bytes() > MOST_MIB_IN_ALL << 20 {
            let reason = tr!("the class is over the limit of {mib} MiB", mib = MOST_MIB_IN_ALL);
            return Err(io::Error::other(reason));
        }
        self.bytes += checked.bytes();
        self.make("unzipped", name, &[zip], |folder| checked.unpack(folder))
    }

    /// Copies files into a folder with this name, each under the name beside it.
    pub(super) fn gather(
        &mut self,
        files: &[(PathBuf, String)],
        name: &str,
    ) -> io::Result<PathBuf> {
        let sources = Vec::from_iter(files.iter().map(|(file, _)| file.as_path()));
        self.make("gathered", name, &sources, |folder| {
            for (file, own_name) in files {
                fs::copy(file, folder.join(own_name))?;
            }
            Ok(())
        })
    }

    fn make(
        &mut self,
        kind: &str,
        name: &str,
        sources: &[&Path],
        fill: impl FnOnce(&Path) -> io::Result<()>,
    ) -> io::Result<PathBuf> {
        let mut digest = Sha256::new_with_prefix(name);
        for source in sources {
            digest.update(source.file_name().unwrap_or_default().as_encoded_bytes());
            digest.update(super::content_digest(File::open(source)?)?);
        }
        let root = self.root()?;
        let place = root.join(format!("{kind}-{}", hex::encode(&digest.finalize()[..8])));
        if !place.exists() {
            let unfinished = tempfile::tempdir_in(root)?;
            let folder = unfinished.path().join(name);
            fs::create_dir(&folder)?;
            fill(&folder)?;
            fs::rename(unfinished.path(), &place)?;
        }
        Ok(place.join(name))
    }

    fn root(&mut self) -> io::Result<PathBuf> {
        let parent = match (&self.report, &self.temporary) {
            (Some(report), _) => {
                fs::create_dir_all(report)?;
                report.clone()
            }
            (None, Some(temporary)) => temporary.path().to_owned(),
            (None, None) => self.temporary.insert(Arc::new(tempfile::tempdir()?)).path().to_owned(),
        };
        let root = parent.join(IN_A_REPORT);
        inarow_base::create_private_folder(&root)?;
        root.canonicalize()
    }
}
