//! What the bridge makes of Windows's messages and structures.

mod candidate_list;
#[cfg(windows)]
mod window;
