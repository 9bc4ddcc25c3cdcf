use crate::Progress;

/// Counts the layers of one stage, and tells the caller of each.
pub(crate) struct Steps<'a> {
    progress: &'a mut dyn FnMut(Progress<'_>),
    done: usize,
    total: usize,
}

impl<'a> Steps<'a> {
    pub(crate) fn new(progress: &'a mut dyn FnMut(Progress<'_>), total: usize) -> Self {
        Self { progress, done: 0, total }
    }

    pub(crate) fn begin(&mut self, name: &str) {
        (self.progress)(Progress { done: self.done.min(self.total), total: self.total, name });
        self.done += 1;
    }
}
