use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// Runs `work` on a thread where, as in all that it starts, the kernel seems to lack Landlock.
pub fn without_landlock<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let calls = [(libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(libc::ENOSYS as u32);
    let architecture = std::env::consts::ARCH.try_into().unwrap();
    let filter = SeccompFilter::new(calls, SeccompAction::Allow, missing, architecture).unwrap();
    let program = BpfProgram::try_from(filter).unwrap();
    let confined = || {
        seccompiler::apply_filter(&program).unwrap();
        work()
    };
    std::thread::scope(|scope| scope.spawn(confined).join().unwrap())
}
