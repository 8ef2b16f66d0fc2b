//! An allocator that counts only when asked.
//!
//! One that always counts would add its atomic updates to every timing, and most to the baselines
//! that allocate most.
#![expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

static COUNTING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

/// The most bytes that `job` holds at once, on all threads.
pub(crate) fn peak_during(job: impl FnOnce()) -> usize {
    HELD.store(0, Relaxed);
    PEAK.store(0, Relaxed);
    COUNTING.store(true, Relaxed);
    job();
    COUNTING.store(false, Relaxed);
    PEAK.load(Relaxed) as usize
}

fn record(change: isize) {
    if COUNTING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(change, Relaxed) + change, Relaxed);
    }
}

struct Counter;

#[global_allocator]
static HEAP: Counter = Counter;

// SAFETY: every call goes to `System` unchanged, and `record` does not allocate.
unsafe impl GlobalAlloc for Counter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        // SAFETY: the caller keeps this method's contract, which is also `System`'s.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        // SAFETY: as for `alloc`.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(size as isize - layout.size() as isize);
        // SAFETY: as for `alloc`; the block came from `System`.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(-(layout.size() as isize));
        // SAFETY: as for `realloc`.
        unsafe { System.dealloc(block, layout) }
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    #[test]
    fn the_peak_is_the_largest_block_held_not_the_sum() {
        let peak = super::peak_during(|| {
            drop(black_box(vec![0_u8; 3_000_000]));
            drop(black_box(vec![1_u8; 2_000_000]));
        });
        // Other tests may allocate a little meanwhile.
        assert!(peak.abs_diff(3_000_000) < 500_000, "{peak}");
    }
}
