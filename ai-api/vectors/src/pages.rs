//! Memory for large tables, in huge pages where the system grants them. A search that reads all over
//! a table of small pages spends much of its time on finding them.

use std::ffi::c_void;
use std::ops::Deref;
use std::ptr::{self, NonNull};
use std::sync::atomic::AtomicU64;

use rustix::mm::{self, MapFlags, ProtFlags};

const HUGE_PAGE: usize = 2 << 20;

/// A slice that has a mapping of its own if it is large. The items in a mapping are never dropped.
#[derive(Debug)]
pub struct Pages<T> {
    start: NonNull<T>,
    length: usize,
    /// What `start` points into.
    _owner: Owner<T>,
}

#[derive(Debug)]
#[expect(dead_code, reason = "the memory is only kept, and freed")]
enum Owner<T> {
    Heap(Vec<T>),
    Mapping(Mapping),
}

// SAFETY: it owns its items, as a `Vec<T>` would.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T> Pages<T> {
    /// Makes `length` items, each from its index.
    pub fn from_fn(length: usize, mut make: impl FnMut(usize) -> T) -> Pages<T> {
        const { assert!(align_of::<T>() <= HUGE_PAGE) };
        let bytes = length.saturating_mul(size_of::<T>());
        let Some(mapping) = (bytes >= HUGE_PAGE / 2).then(|| Mapping::zeroed(bytes)).flatten()
        else {
            let mut items = Vec::from_iter((0..length).map(make));
            let start = NonNull::new(items.as_mut_ptr()).expect("a vector's pointer is never null");
            return Pages { start, length, _owner: Owner::Heap(items) };
        };
        let start = mapping.aligned.cast::<T>();
        for index in 0..length {
            // SAFETY: the mapping has room for `length` items, and is aligned for them.
            unsafe { start.add(index).write(make(index)) };
        }
        Pages { start, length, _owner: Owner::Mapping(mapping) }
    }
}

impl Pages<AtomicU64> {
    /// So many zeros, unless the system refuses. A page takes memory only once it is used.
    pub fn zeroed(length: usize) -> Option<Pages<AtomicU64>> {
        let mapping = Mapping::zeroed(length.checked_mul(size_of::<AtomicU64>())?)?;
        Some(Pages { start: mapping.aligned.cast(), length, _owner: Owner::Mapping(mapping) })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the items are written, or are zeros that are valid, and last as long as their owner.
        unsafe { std::slice::from_raw_parts(self.start.as_ptr(), self.length) }
    }
}

#[derive(Debug)]
struct Mapping {
    start: *mut c_void,
    bytes: usize,
    /// The first boundary of a huge page. What lies before it is never touched, and so costs nothing.
    aligned: NonNull<c_void>,
}

impl Mapping {
    /// Room for so many bytes after `aligned`, unless the system refuses.
    fn zeroed(wanted: usize) -> Option<Mapping> {
        let bytes = wanted.checked_add(2 * HUGE_PAGE)?;
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: the system chooses the address, so no other memory is affected.
        let start =
            unsafe { mm::mmap_anonymous(ptr::null_mut(), bytes, access, MapFlags::PRIVATE) }
                .ok()?;
        let aligned = start.map_addr(|address| address.next_multiple_of(HUGE_PAGE));
        // A last huge page is worth its memory if half of it is wanted.
        let advised = (wanted + HUGE_PAGE / 2) / HUGE_PAGE * HUGE_PAGE;
        // SAFETY: the range is within the mapping just made, and the advice changes no contents.
        let _small_pages_also_work =
            unsafe { mm::madvise(aligned, advised, mm::Advice::LinuxHugepage) };
        Some(Mapping { start, bytes, aligned: NonNull::new(aligned)? })
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: it is the whole mapping, and nothing borrows it any more.
        let _ = unsafe { mm::munmap(self.start, self.bytes) };
    }
}
