//! A disk that really fills. `make storm` gives its tests a mount namespace of their own.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use super::Home;

/// A small file system under all that the program writes.
pub struct Disk(PathBuf);

impl Disk {
    pub fn mount(home: &Home) -> Disk {
        let folder = home.path(".local");
        fs::create_dir(&folder).unwrap();
        let mut mount = home.program("mount");
        assert!(
            mount
                .args(["-t", "tmpfs", "-o", "size=24m", "none", ".local"])
                .status()
                .unwrap()
                .success()
        );
        fs::create_dir(folder.join("config")).unwrap();
        std::os::unix::fs::symlink(folder.join("config"), home.path(".config")).unwrap();
        Disk(folder)
    }

    pub fn fill(&self) {
        let mut file =
            fs::File::options().create(true).append(true).open(self.0.join("filler")).unwrap();
        while file.write_all(&[1; 4096]).is_ok() {}
    }

    pub fn free(&self) {
        fs::remove_file(self.0.join("filler")).unwrap();
    }
}

impl Drop for Disk {
    fn drop(&mut self) {
        let _ = std::process::Command::new("umount").arg("--lazy").arg(&self.0).status();
    }
}
