//! The system calls of a plugin in the sandbox: those that a computation needs, and no others.

use std::collections::BTreeMap;
use std::error::Error;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, TargetArch,
};

/// The calls that are allowed with any arguments. Landlock decides which files they reach.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    // Open files.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_lseek, SYS_close, SYS_dup, SYS_dup3, SYS_pipe2, SYS_fstat, SYS_fstatfs, SYS_flock,
    SYS_ftruncate, SYS_fsync, SYS_fdatasync, SYS_getdents64, SYS_fchdir,
    // A pair of sockets. Not sendmsg: a file that is sent with it is hidden from the monitor.
    SYS_sendto, SYS_recvfrom, SYS_recvmsg, SYS_shutdown, SYS_getsockname, SYS_getsockopt,
    // Paths.
    SYS_newfstatat, SYS_statx, SYS_statfs, SYS_faccessat, SYS_faccessat2, SYS_readlinkat,
    SYS_getcwd, SYS_chdir, SYS_unlinkat, SYS_renameat2, SYS_symlinkat,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mbind,
    SYS_get_mempolicy, SYS_set_mempolicy, SYS_membarrier,
    // Threads and children.
    SYS_futex, SYS_set_robust_list, SYS_set_tid_address, SYS_rseq, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_sched_getparam, SYS_sched_getscheduler, SYS_sched_get_priority_min,
    SYS_sched_get_priority_max, SYS_execve, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
    // Waiting, time and its own signals. Not timer_create, whose timer could send SIGCONT.
    SYS_ppoll, SYS_pselect6, SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2,
    SYS_nanosleep, SYS_clock_nanosleep, SYS_clock_gettime, SYS_clock_getres, SYS_gettimeofday,
    SYS_getitimer, SYS_setitimer, SYS_timerfd_create, SYS_timerfd_settime, SYS_rt_sigaction,
    SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigtimedwait,
    SYS_rt_sigpending, SYS_sigaltstack, SYS_restart_syscall,
    // Who and where it is.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_getrusage, SYS_times, SYS_uname,
    SYS_sysinfo, SYS_getcpu, SYS_getrandom, SYS_getsid, SYS_getpriority, SYS_capget,
];

/// Older forms of the harmless calls, which later architectures lack.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER: &[c_long] = &[
    SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_rmdir, SYS_unlink, SYS_rename,
    SYS_renameat, SYS_symlink, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create,
    SYS_epoll_wait, SYS_pause, SYS_alarm, SYS_time, SYS_fork, SYS_vfork, SYS_getpgrp, SYS_getrlimit,
    SYS_arch_prctl, SYS_creat, SYS_getdents,
];
#[cfg(target_arch = "aarch64")]
const OLDER: &[c_long] = &[SYS_renameat];
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const OLDER: &[c_long] = &[];

/// For each call, the cases that match. With none, every case does.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

fn architecture() -> Result<TargetArch, BackendError> {
    std::env::consts::ARCH.try_into()
}

pub fn can_filter() -> bool {
    architecture().is_ok() && std::path::Path::new("/proc/sys/kernel/seccomp").exists()
}

/// Filters this thread's calls for good. Landlock `scopes_signals` from Linux 6.12 on.
pub fn filter(scopes_signals: bool) -> Result<(), Box<dyn Error>> {
    let apply = |rules, otherwise, action| -> Result<(), Box<dyn Error>> {
        let filter = SeccompFilter::new(rules, otherwise, action, architecture()?)?;
        Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
    };
    let mut allowed = allowed(scopes_signals)?;
    allowed.insert(SYS_seccomp, Vec::new());
    // "Not implemented" makes the C library fall back to an older call, as from clone3 to clone.
    apply(allowed, SeccompAction::Errno(ENOSYS as u32), SeccompAction::Allow)?;
    // The later filter's error wins, and this one tells an author more.
    let network = Rules::from([(SYS_socket, Vec::new())]);
    apply(network, SeccompAction::Allow, SeccompAction::Errno(EACCES as u32))
}

/// A condition that holds when the `mask` bits of an argument are `value`.
fn bits(argument: u8, mask: c_int, value: c_int) -> Result<SeccompCondition, BackendError> {
    let operation = SeccompCmpOp::MaskedEq(u64::from(mask as u32));
    SeccompCondition::new(argument, SeccompCmpArgLen::Dword, operation, u64::from(value as u32))
}

/// One case, which matches when all of `conditions` hold.
fn all<const N: usize>(
    conditions: [SeccompCondition; N],
) -> Result<Vec<SeccompRule>, BackendError> {
    Ok(vec![SeccompRule::new(conditions.into())?])
}

fn one_of(argument: u8, values: &[c_int]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| SeccompRule::new(vec![bits(argument, !0, value)?])).collect()
}

/// Allows truncation only when opening for writing. Before Linux 6.2, Landlock overlooks the other
/// case.
fn opening(flags: u8) -> Result<Vec<SeccompRule>, BackendError> {
    let cases = [(O_TRUNC, 0), (O_ACCMODE, O_WRONLY), (O_ACCMODE, O_RDWR)];
    cases.iter().map(|&(mask, value)| SeccompRule::new(vec![bits(flags, mask, value)?])).collect()
}

/// Allows a thread that shares its process's files, where the monitor finds them, or an ordinary
/// child process. Neither leaves the tree.
fn cloning() -> Result<Vec<SeccompRule>, BackendError> {
    let leaving = CLONE_PARENT | CLONE_NEWUSER;
    let thread = CLONE_THREAD | CLONE_FILES;
    Ok(vec![
        SeccompRule::new(vec![bits(0, leaving | thread, thread)?])?,
        SeccompRule::new(vec![bits(0, leaving | CLONE_THREAD | CSIGNAL, SIGCHLD)?])?,
    ])
}

/// Allows any signal but `SIGCONT`, with which a plugin could wake itself between its moves.
/// Without `targets`, Landlock decides who may get it.
fn signalling(signal: u8, targets: Option<&[c_int]>) -> Result<Vec<SeccompRule>, BackendError> {
    let harmless =
        SeccompCondition::new(signal, SeccompCmpArgLen::Dword, SeccompCmpOp::Ne, SIGCONT as u64)?;
    let Some(targets) = targets else { return all([harmless]) };
    let case = |&target| SeccompRule::new(vec![bits(0, !0, target)?, harmless.clone()]);
    targets.iter().map(case).collect()
}

fn allowed(scopes_signals: bool) -> Result<Rules, BackendError> {
    let requests = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|it| it as c_int);
    // Not F_SETOWN, which signals other processes.
    let commands = [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL];
    let locks = [F_GETLK, F_SETLK, F_SETLKW, F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW];
    // The monitor must be able to look into every folder, and the application to delete it.
    let owner = S_IRWXU as c_int;
    let own = std::process::id() as c_int;
    let group = [0, own, -own];
    let process = [own];
    let unscoped = |targets| if scopes_signals { None } else { Some(targets) };

    let mut rules: Rules = HARMLESS.iter().chain(OLDER).map(|&call| (call, Vec::new())).collect();
    rules.extend([
        (SYS_openat, opening(2)?),
        #[cfg(target_arch = "x86_64")]
        (SYS_open, opening(1)?),
        (SYS_mkdirat, all([bits(2, owner, owner)?])?),
        #[cfg(target_arch = "x86_64")]
        (SYS_mkdir, all([bits(1, owner, owner)?])?),
        (SYS_umask, all([bits(0, owner, 0)?])?),
        (SYS_close_range, all([bits(2, CLOSE_RANGE_UNSHARE as c_int, 0)?])?),
        (SYS_clone, cloning()?),
        // A pair of datagram sockets could send to any address.
        (SYS_socketpair, all([bits(0, !0, AF_UNIX)?, bits(1, 0xf, SOCK_STREAM)?])?),
        (SYS_ioctl, one_of(1, &requests)?),
        (SYS_fcntl, one_of(1, &[commands, locks].concat())?),
        (SYS_prctl, one_of(0, &[PR_SET_NAME, PR_GET_NAME, PR_SET_NO_NEW_PRIVS])?),
        (SYS_prlimit64, one_of(0, &[0])?),
        (SYS_sched_setaffinity, one_of(0, &[0])?),
        (SYS_kill, signalling(1, unscoped(&group[..]))?),
        (SYS_tgkill, signalling(2, unscoped(&process[..]))?),
    ]);
    Ok(rules)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, File};
    use std::process::Command;

    use rustix::fs::{Mode, OFlags};
    use rustix::process::{Pid, getpid, test_kill_process};

    #[test]
    fn the_filter_alone_closes_what_an_older_landlock_leaves_open() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, "precious").unwrap();
        let mut other = Command::new("sleep").arg("60").spawn().unwrap();
        let path = file.path().to_owned();
        let id = Pid::from_child(&other);
        let tried = std::thread::spawn(move || {
            super::filter(false).unwrap();
            let truncates = |access| rustix::fs::open(&path, access | OFlags::TRUNC, Mode::empty());
            [
                test_kill_process(getpid()).is_ok(),
                File::open(&path).is_ok(),
                test_kill_process(id).is_ok(),
                truncates(OFlags::RDONLY).is_ok(),
                truncates(OFlags::ACCMODE).is_ok(),
            ]
        });
        let tried = tried.join();
        other.kill().and_then(|()| other.wait()).unwrap();
        assert_eq!(tried.unwrap(), [true, true, false, false, false]);
        assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
    }
}
