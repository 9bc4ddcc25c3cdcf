//! One incremental index of what a project defines and uses.
