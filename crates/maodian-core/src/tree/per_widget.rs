//! State that a pass keeps beside the tree, for each widget.

use std::ops::{Index, IndexMut};

use super::Ix;

/// One value for each place in the tree's arena.
#[derive(Default)]
pub(crate) struct PerWidget<T>(Vec<T>);

impl<T: Default> PerWidget<T> {
    /// Gives a widget that was just made or removed the default value.
    #[inline]
    pub(crate) fn reset(&mut self, ix: Ix) {
        match self.0.get_mut(ix as usize) {
            Some(value) => *value = T::default(),
            // The arena grows by one place at a time.
            None => self.0.push(T::default()),
        }
    }

    pub(crate) fn reserve(&mut self, places: usize) {
        self.0.reserve(places);
    }
}

/// For what few widgets have.
impl<T: Default> PerWidget<Option<Box<T>>> {
    #[inline]
    pub(crate) fn get(&self, ix: Ix) -> Option<&T> {
        self[ix].as_deref()
    }

    #[inline]
    pub(crate) fn get_mut(&mut self, ix: Ix) -> Option<&mut T> {
        self[ix].as_deref_mut()
    }

    pub(crate) fn get_or_add(&mut self, ix: Ix) -> &mut T {
        self[ix].get_or_insert_default()
    }
}

impl<T> Index<Ix> for PerWidget<T> {
    type Output = T;

    #[inline]
    fn index(&self, ix: Ix) -> &T {
        &self.0[ix as usize]
    }
}

impl<T> IndexMut<Ix> for PerWidget<T> {
    #[inline]
    fn index_mut(&mut self, ix: Ix) -> &mut T {
        &mut self.0[ix as usize]
    }
}
