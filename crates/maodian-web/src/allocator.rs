//! Lua's C library assumes that it owns the heap, so Rust allocates from that too.

use std::alloc::{GlobalAlloc, Layout};

struct CLibrary;

#[global_allocator]
static ALLOCATOR: CLibrary = CLibrary;

unsafe extern "C" {
    fn aligned_alloc(alignment: usize, size: usize) -> *mut u8;
    fn free(memory: *mut u8);
}

// SAFETY: the C library's functions keep the same promises.
unsafe impl GlobalAlloc for CLibrary {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the size is a multiple of the alignment, which is a power of two.
        unsafe { aligned_alloc(layout.align(), layout.pad_to_align().size()) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, _: Layout) {
        // SAFETY: it came from `alloc`.
        unsafe { free(memory) }
    }
}
