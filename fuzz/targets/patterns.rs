//! The first line is one of Lua's patterns, and the rest is the text that it is looked for in.
#![no_main]

// The matcher is private, and through its crate this would have to compile Lua.
#[allow(dead_code)]
#[path = "../../crates/maodian-lua/src/library/pattern.rs"]
mod pattern;

use std::cell::Cell;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(line_end) = bytes.iter().position(|byte| *byte == b'\n') else { return };
    let subject = &bytes[line_end + 1..];
    let readings = Cell::new(0);
    let is_out_of_time = || readings.replace(readings.get() + 1) > 2;
    let mut matcher = pattern::Matcher::new(subject, &bytes[..line_end], &is_out_of_time);
    if let Ok(Some(whole)) = matcher.search(0..subject.len() + 1, None) {
        assert!(subject.get(whole.clone()).is_some());
        for index in 0..=matcher.capture_count() {
            _ = matcher.capture(index, &whole);
        }
    }
});
