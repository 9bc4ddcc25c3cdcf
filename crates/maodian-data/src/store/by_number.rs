//! A map whose keys are mostly small numbers.

use rustc_hash::FxHashMap;

/// A new key this near the end of the array extends it.
const NEAR: usize = 64;

/// Keys that were given out in order from 0 index an array. Any others are hashed.
#[derive(Debug)]
pub(super) struct ByNumber<T> {
    dense: Vec<Option<T>>,
    sparse: FxHashMap<u32, T>,
    len: usize,
}

impl<T> Default for ByNumber<T> {
    fn default() -> Self {
        Self { dense: Vec::new(), sparse: FxHashMap::default(), len: 0 }
    }
}

impl<T: Default> ByNumber<T> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn capacity(&self) -> usize {
        self.dense.capacity() + self.sparse.capacity()
    }

    #[inline(always)]
    pub(super) fn get(&self, key: u32) -> Option<&T> {
        match self.dense.get(key as usize) {
            Some(Some(value)) => Some(value),
            _ => self.sparse.get(&key),
        }
    }

    #[inline(always)]
    pub(super) fn get_mut(&mut self, key: u32) -> Option<&mut T> {
        match self.dense.get_mut(key as usize) {
            Some(Some(value)) => Some(value),
            _ => self.sparse.get_mut(&key),
        }
    }

    pub(super) fn get_or_add(&mut self, key: u32) -> &mut T {
        let index = key as usize;
        self.len += usize::from(self.get(key).is_none());
        if index >= self.dense.len() + NEAR || self.sparse.contains_key(&key) {
            return self.sparse.entry(key).or_default();
        }
        if index >= self.dense.len() {
            self.dense.resize_with(index + 1, || None);
        }
        self.dense[index].get_or_insert_default()
    }

    pub(super) fn remove(&mut self, key: u32) -> Option<T> {
        let removed = self.dense.get_mut(key as usize).and_then(Option::take).or_else(|| self.sparse.remove(&key));
        self.len -= usize::from(removed.is_some());
        removed
    }

    pub(super) fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.dense.iter_mut().flatten().chain(self.sparse.values_mut())
    }

    /// Leaves it a capacity of at most four times its length, and [`NEAR`] more.
    pub(super) fn shrink(&mut self) {
        let kept = self.dense.len().min(self.len * 2 + NEAR);
        let beyond = (kept as u32..).zip(self.dense.drain(kept..));
        self.sparse.extend(beyond.filter_map(|(key, value)| Some((key, value?))));
        self.dense.shrink_to_fit();
        self.sparse.shrink_to_fit();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::ByNumber;

    #[test]
    fn it_holds_what_a_map_does() {
        let mut ours = ByNumber::<u32>::default();
        let mut map = BTreeMap::<u32, u32>::new();
        let mut random = 1_u32;
        for step in 0..20_000 {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let key = if step % 50 == 0 { u32::MAX } else { (random >> 12) % 500 };
            // It fills and empties by turns.
            if (random >> 28 == 0) == (step / 2500 % 2 == 1) {
                *ours.get_or_add(key) += 1;
                *map.entry(key).or_default() += 1;
            } else {
                assert_eq!(ours.remove(key), map.remove(&key));
            }
            if step % 700 == 0 {
                ours.shrink();
                assert!(ours.capacity() <= ours.len() * 4 + 64);
                assert_eq!(ours.values_mut().count(), map.len());
            }
            assert_eq!((ours.len(), ours.get(key)), (map.len(), map.get(&key)));
            assert_eq!(ours.get_mut(key / 2), map.get_mut(&(key / 2)));
        }
    }
}
