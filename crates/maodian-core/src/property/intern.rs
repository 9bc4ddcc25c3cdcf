//! Keyword lists that are made at run time.
//!
//! A `Kind` and a keyword's `Value` borrow their words for `'static`, so that they are cheap to copy and can outlive
//! their `Ui`. Each distinct list is therefore kept for the life of the process, and only once.

use std::sync::{Mutex, PoisonError};

use maodian_value::Kind;

use crate::{Error, ErrorKind, Result};

/// A keyword's value holds its index in one byte.
const MAX_WORDS: usize = 256;
const MAX_WORD_BYTES: usize = 64;
const MAX_LISTS: usize = 1024;

static LISTS: Mutex<Vec<&'static [&'static str]>> = Mutex::new(Vec::new());

/// The kind of a property that takes one of `words`, for [`PropertyInfo::owned`](crate::PropertyInfo::owned).
///
/// A list has 1 to 256 words of up to 64 bytes. Each distinct list stays in memory until the process ends, and there
/// can be 1,024 of them. Asking for the same list again allocates nothing.
pub fn keyword_kind(words: &[impl AsRef<str>]) -> Result<Kind> {
    let invalid = |message: String| Err(Error::of(ErrorKind::Value, message, None));
    let words = || words.iter().map(AsRef::as_ref);
    if !(1..=MAX_WORDS).contains(&words().len()) {
        return invalid(format!("a keyword list has 1 to {MAX_WORDS} words, not {}", words().len()));
    }
    if let Some(word) = words().find(|word| !(1..=MAX_WORD_BYTES).contains(&word.len())) {
        return invalid(format!("a keyword has 1 to {MAX_WORD_BYTES} bytes, not {}", word.len()));
    }
    let mut lists = LISTS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = lists.iter().find(|known| known.iter().copied().eq(words())) {
        return Ok(Kind::Keyword(known));
    }
    if lists.len() == MAX_LISTS {
        return invalid(format!("a process can have at most {MAX_LISTS} different keyword lists"));
    }
    let list: Vec<&'static str> = words().map(|word| &*word.to_owned().leak()).collect();
    let list = &*list.leak();
    lists.push(list);
    Ok(Kind::Keyword(list))
}
