//! What every plugin in the sandbox may read: the system, and the runtimes that are installed.

use std::path::{Path, PathBuf};

use crate::paths::listing;
use crate::python;

const SYSTEM: &[&str] = &[
    "/bin",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/crypto-policies",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/pki/tls/openssl.cnf",
    "/etc/pki/tls/openssl.d",
    "/etc/ssl/openssl.cnf",
    "/etc/timezone",
    "/lib",
    "/lib64",
    "/nix/store",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
    "/sys/devices/system/node",
    "/sys/kernel/mm/transparent_hugepage",
    "/usr",
];
/// These runtimes keep settings in `/etc`, in a folder with this name and perhaps a version:
/// `java-17-openjdk` on Debian, `java` on Fedora.
const RUNTIMES: [&str; 2] = ["python3", "java"];

pub fn of_system() -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = SYSTEM.iter().map(PathBuf::from).collect();
    files.extend(runtime_settings(Path::new("/etc")));
    files
}

fn runtime_settings(etc: &Path) -> Vec<PathBuf> {
    let mut folders = listing(etc);
    folders.retain(|folder| {
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        RUNTIMES.iter().any(|runtime| {
            let version = name.strip_prefix(runtime);
            version.is_some_and(|version| !version.starts_with(char::is_alphabetic))
        })
    });
    folders
}

/// The Python, Node.js and Java on the user's path, which a Gomocup engine's wrapper may run. A
/// version manager installs them outside the system's folders.
pub fn of_runtimes() -> Vec<PathBuf> {
    let mut files = Vec::new();
    if let Some(python) = python::on_path("python3") {
        files.extend(python::files_of(&python));
    }
    for name in ["node", "java"] {
        let Some(program) = python::on_path(name).and_then(|it| it.canonicalize().ok()) else {
            continue;
        };
        // Only `PREFIX/bin/node` has a prefix. Elsewhere the folder above could be the home.
        if let Some(bin) = program.parent()
            && bin.ends_with("bin")
            && bin.parent() != dirs::home_dir().as_deref()
        {
            files.extend(["lib", "conf"].map(|part| bin.with_file_name(part)));
        }
        files.push(program);
    }
    files
}

#[cfg(test)]
mod tests {
    #[test]
    fn javas_settings_are_found_as_debian_and_fedora_name_them() {
        let etc = tempfile::tempdir().unwrap();
        for name in ["java", "java-17-openjdk", "javascript-common", "python3.11", "ssh"] {
            std::fs::create_dir(etc.path().join(name)).unwrap();
        }
        let expected = ["java", "java-17-openjdk", "python3.11"].map(|it| etc.path().join(it));
        assert_eq!(super::runtime_settings(etc.path()), expected);
    }
}
