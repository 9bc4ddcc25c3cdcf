//! Carries a borrow through Lua's stack frames to the callbacks below them.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ptr::NonNull;

/// A slot for a `&mut T` that a caller further up the stack isn't using for now.
pub(crate) struct Lent<T: ?Sized>(Cell<Option<NonNull<T>>>);

impl<T: ?Sized> Default for Lent<T> {
    fn default() -> Self {
        Self(Cell::new(None))
    }
}

struct Restore<'a, T: ?Sized>(&'a Lent<T>, Option<NonNull<T>>);

impl<T: ?Sized> Drop for Restore<'_, T> {
    fn drop(&mut self) {
        self.0.0.set(self.1);
    }
}

impl<T: ?Sized> Lent<T> {
    /// Lets [`with`](Self::with) reach `value` while `run` runs.
    #[inline]
    pub(crate) fn lend<R>(&self, value: &mut T, run: impl FnOnce() -> R) -> R {
        let _restore = Restore(self, self.0.replace(Some(value.into())));
        run()
    }

    /// Calls `run` with the lent value. Returns `None` if nothing is lent, or if an outer `with` is using it and hasn't
    /// lent it again.
    #[inline]
    pub(crate) fn with<R>(&self, run: impl FnOnce(&mut T) -> R) -> Option<R> {
        let mut pointer = self.0.take()?;
        let _restore = Restore(self, Some(pointer));
        // SAFETY: the pointer is in the slot only while `lend` holds the borrow, and is out of it while in use here.
        Some(run(unsafe { pointer.as_mut() }))
    }
}

/// A callback that gets an `A`.
pub(crate) type Borrowed<'a, A, R> = dyn FnMut(&mut A) -> R + 'a;

/// A slot for a callback that borrows from its caller.
pub(crate) struct LentCallback<A: 'static, R: 'static>(Lent<Borrowed<'static, A, R>>);

impl<A, R> LentCallback<A, R> {
    pub(crate) fn new() -> Self {
        Self(Lent::default())
    }

    /// Lets [`call`](Self::call) reach `callback` while `run` runs.
    pub(crate) fn lend<T>(&self, callback: &mut Borrowed<'_, A, R>, run: impl FnOnce() -> T) -> T {
        // SAFETY: only the lifetime changes. The slot gives the callback up before this returns, and only calls it.
        let callback =
            unsafe { std::mem::transmute::<&mut Borrowed<'_, A, R>, &mut Borrowed<'static, A, R>>(callback) };
        self.0.lend(callback, run)
    }

    pub(crate) fn call(&self, argument: &mut A) -> Option<R> {
        self.0.with(|callback| callback(argument))
    }
}
