use std::fs::{self, DirBuilder, Permissions};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::{env, io};

/// Where the user's files are.
#[derive(Clone, Debug)]
pub struct Folders {
    pub data: PathBuf,
    pub config: PathBuf,
    pub logs: PathBuf,
    /// The folders of plugins, in the order that they are searched.
    pub plugins: Vec<PathBuf>,
}

impl Folders {
    /// The XDG folders, and the plugin folders around them.
    pub fn from_environment() -> Folders {
        // With no home there is nowhere to save, and the stores say so.
        let own = |base: Option<PathBuf>| base.unwrap_or_else(|| "/dev/null".into()).join("inarow");
        let data = own(dirs::data_dir());
        let listed = env::var_os("INAROW_PLUGIN_PATH").unwrap_or_default();
        // `absolute` refuses an empty entry, which must not come to mean the current folder.
        let listed = env::split_paths(&listed).filter_map(|path| std::path::absolute(path).ok());
        let prefix = env::current_exe().ok().and_then(|program| installation_prefix(&program));
        Folders {
            plugins: listed
                .chain([data.join("plugins")])
                .chain(prefix.map(|prefix| prefix.join("lib/inarow/plugins")))
                .collect(),
            config: own(dirs::config_dir()),
            logs: own(dirs::state_dir()).join("logs"),
            data,
        }
    }

    /// Makes the folders private, which release 0.1.0 did not. A symbolic link is left as it is.
    pub fn make_private(&self) {
        for folder in [Some(&*self.data), Some(&self.config), self.logs.parent()].iter().flatten() {
            if let Ok(metadata) = folder.symlink_metadata()
                && let mode = metadata.permissions().mode()
                && metadata.is_dir()
                && mode & 0o077 != 0
            {
                // On a read-only disk they stay as they are.
                let _ = fs::set_permissions(folder, Permissions::from_mode(mode & !0o077));
            }
        }
    }

    /// Where the user drops plugins.
    pub fn user_plugins(&self) -> PathBuf {
        self.data.join("plugins")
    }
}

/// `PREFIX`, for a program at `PREFIX/bin/inarow`, unless anyone could have made `PREFIX/lib`.
fn installation_prefix(program: &Path) -> Option<PathBuf> {
    let folder = program.parent().filter(|folder| folder.ends_with("bin"))?;
    let prefix = folder.parent()?;
    let is_open_to_all = prefix.metadata().ok()?.permissions().mode() & 0o002 != 0;
    if is_open_to_all { None } else { Some(prefix.to_owned()) }
}

/// Creates a folder and any missing parents for the user's eyes only, as the XDG specification asks.
pub fn create_private_folder(folder: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(folder)
}
