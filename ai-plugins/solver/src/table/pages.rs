//! Zeroed memory for the table, in huge pages where the system grants them.

#![allow(unsafe_code, reason = "the allocator can neither ask for huge pages nor zero lazily")]

use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicU64;

use rustix::mm::{self, MapFlags, ProtFlags};

pub struct Pages {
    start: NonNull<AtomicU64>,
    bytes: usize,
}

// SAFETY: it owns its mapping, as a `Box<[AtomicU64]>` would.
unsafe impl Send for Pages {}
// SAFETY: it lends out nothing but atomics.
unsafe impl Sync for Pages {}

impl Pages {
    /// Maps so many bytes, unless the system refuses.
    pub fn zeroed(bytes: u64) -> Option<Pages> {
        let bytes = usize::try_from(bytes).ok()?;
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: the system chooses the address, so no other memory is affected.
        let start =
            unsafe { mm::mmap_anonymous(ptr::null_mut(), bytes, access, MapFlags::PRIVATE) }
                .ok()?;
        #[cfg(target_os = "linux")]
        // SAFETY: the range is the mapping just made, and the advice changes no contents.
        let _small_pages_also_work =
            unsafe { mm::madvise(start, bytes, mm::Advice::LinuxHugepage) };
        Some(Pages { start: NonNull::new(start.cast())?, bytes })
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is page-aligned, began as zeros, and lasts as long as `self`.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.bytes / size_of::<u64>()) }
    }
}

impl Drop for Pages {
    fn drop(&mut self) {
        // SAFETY: it is the whole mapping, and nothing borrows it any more.
        let _ = unsafe { mm::munmap(self.start.as_ptr().cast(), self.bytes) };
    }
}
