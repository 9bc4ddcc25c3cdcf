//! Finds and replaces the messages of a Fluent file, and leaves its other bytes alone.

use std::ops::Range;

const BREAKS: [char; 2] = ['\r', '\n'];

/// Each message's name, and the bytes from after its `=` to the end of its last line, less any attributes.
pub(crate) fn entries(text: &str) -> Vec<(&str, Range<usize>)> {
    let mut found: Vec<(&str, Range<usize>)> = Vec::new();
    let mut at = 0;
    let mut is_open = false;
    for line in text.split_inclusive(BREAKS) {
        let end = at + line.trim_end().len();
        match line.split_once('=').filter(|(name, _)| is_name(name.trim_end())) {
            Some((name, _)) => {
                found.push((name.trim_end(), at + name.len() + 1..end));
                is_open = true;
            }
            None if line.trim().is_empty() => {}
            None => {
                is_open &= line.starts_with([' ', '}']) && !line.trim_start().starts_with('.');
                if let Some((_, range)) = found.last_mut().filter(|_| is_open) {
                    range.end = end;
                }
            }
        }
        at += line.len();
    }
    found
}

pub(crate) fn is_name(name: &str) -> bool {
    name.starts_with(|it: char| it.is_ascii_alphabetic())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it))
}

/// A message's value on one line, with `\n` for its line breaks.
pub(crate) fn value(written: &str) -> String {
    written.trim().replace("\r\n", "\n").split(BREAKS).map(str::trim).collect::<Vec<_>>().join("\\n")
}

/// The range to replace, and its new text, that give a message this value. An empty one removes the message.
pub(crate) fn change(text: &str, name: &str, value: &str, line_end: &str) -> (Range<usize>, String) {
    let written = format!(" {}", value.replace("\\n", &format!("{line_end}    ")));
    match entries(text).into_iter().find(|(known, _)| *known == name) {
        Some((_, range)) if value.is_empty() => {
            let start = text[..range.start].rfind(BREAKS).map_or(0, |at| at + 1);
            let line_break = text[range.end..].find(BREAKS).map_or(text.len(), |at| range.end + at);
            let length = if text[line_break..].starts_with("\r\n") { 2 } else { 1 };
            (start..text.len().min(line_break + length), String::new())
        }
        Some((_, range)) => (range, written),
        None if value.is_empty() => (0..0, String::new()),
        None => {
            let gap = if text.is_empty() || text.ends_with(BREAKS) { "" } else { line_end };
            (text.len()..text.len(), format!("{gap}{name} ={written}{line_end}"))
        }
    }
}
