//! Overlapping the cache misses of a pass that visits many widgets.

/// Reads `values` in one tight loop, for a longer loop that needs them next. The processor then waits for their memory
/// side by side, where the longer loop would wait for each in turn.
#[inline]
pub(crate) fn fetch_ahead<T>(values: impl Iterator<Item = T>) {
    for value in values {
        std::hint::black_box(value);
    }
}
