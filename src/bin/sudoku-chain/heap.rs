//! The system's allocator, but a heap that runs out ends the run as any other error does.
//!
//! Rust would print its own text and abort, and only an allocator can come before that on stable Rust.

#![expect(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::hint::black_box;
use std::io::{self, Write};

use crate::status::FAILED;

#[global_allocator]
static HEAP: Heap = Heap;

struct Heap;

/// More than the groups of puzzles that are under way at once.
const KEPT_BYTES: usize = 4 << 20;

/// glibc keeps twice the largest block that was ever freed. Without this it would hand each group of
/// puzzles back to the system, and the page faults take a sixth of a quick batch.
pub fn keep_some() {
    drop(black_box(Vec::<u8>::with_capacity(KEPT_BYTES)));
}

// SAFETY: each method hands its arguments to `System` unchanged, and returns what that returned or never
// returns. Nothing here allocates or unwinds.
unsafe impl GlobalAlloc for Heap {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        or_fail(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        or_fail(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        or_fail(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[inline]
fn or_fail(block: *mut u8) -> *mut u8 {
    if block.is_null() { fail() } else { block }
}

#[cold]
fn fail() -> ! {
    let _ = io::stderr().write_all(b"error: not enough memory; allow more, or try --threads 1\n");
    signal_hook::low_level::exit(FAILED)
}
