//! Handles for what C holds. No number is used twice, so a stale handle finds nothing.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::ManuallyDrop;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::status::{ApiError, ApiResult};

pub(crate) fn new_handle() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// One thread's objects of one kind, by handle. It has no destructor, because C++ destroys its globals after the
/// thread's locals, and the game's callbacks must not run while a thread is ending.
pub(crate) struct Registry<T> {
    kind: &'static str,
    items: ManuallyDrop<RefCell<BTreeMap<u64, Rc<T>>>>,
}

impl<T> Registry<T> {
    pub(crate) const fn new(kind: &'static str) -> Self {
        Self { kind, items: ManuallyDrop::new(RefCell::new(BTreeMap::new())) }
    }

    pub(crate) fn insert(&self, handle: u64, item: Rc<T>) {
        self.items.borrow_mut().insert(handle, item);
    }

    pub(crate) fn get(&self, handle: u64) -> ApiResult<Rc<T>> {
        self.items.borrow().get(&handle).cloned().ok_or_else(|| ApiError::handle(self.kind))
    }

    pub(crate) fn remove(&self, handle: u64) -> Option<Rc<T>> {
        let mut items = self.items.borrow_mut();
        let item = items.remove(&handle);
        if items.is_empty() {
            // An empty tree keeps its root, which leak checkers would report.
            items.clear();
        }
        item
    }
}
