//! Hosts a UI in an Android `GameActivity`.
//!
//! [`Phone`] has all the logic, and builds on any system. On Android, `run` connects it to android-activity and
//! draws with OpenGL ES.

#[cfg(target_os = "android")]
mod activity;
mod phone;
#[cfg(test)]
mod tests;

#[cfg(target_os = "android")]
pub use android_activity;

#[cfg(target_os = "android")]
pub use self::activity::{App, apk_path, run};
pub use self::phone::{Display, JavaText, KeyboardOrder, Phone, Touch};
