//! C can do what Rust can, or `exceptions.txt` says why not.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::{HEADER, from_crate, read};

fn first_word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// The name after `prefix`, in each line that starts with it.
fn names_after<'a>(text: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    text.lines().filter_map(move |line| line.strip_prefix(prefix)).map(first_word)
}

/// Adds the public methods in a folder's `impl Ui` blocks. It counts on rustfmt's indentation.
fn add_ui_methods(folder: &Path, methods: &mut BTreeSet<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            add_ui_methods(&path, methods);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let source = fs::read_to_string(path).unwrap();
            for rest in source.split("\nimpl Ui {").skip(1) {
                let block = rest.split("\n}").next().unwrap();
                methods.extend(names_after(block, "    pub fn ").map(String::from));
            }
        }
    }
}

/// `Ui`'s methods, and the functions of the crate `maodian`.
fn rust_calls() -> BTreeSet<String> {
    let mut calls = names_after(&read("../../api/maodian.txt"), "fn ").map(String::from).collect();
    add_ui_methods(&from_crate("../maodian-core/src"), &mut calls);
    calls
}

/// The names that `exceptions.txt` lists, each with its reason.
fn exceptions() -> BTreeMap<String, String> {
    let mut reasons = BTreeMap::new();
    for line in read("tests/header/exceptions.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (names, reason) = line.split_once(": ").unwrap_or_else(|| panic!("no reason is given: {line}"));
        for name in names.split(' ') {
            assert!(reasons.insert(name.to_owned(), reason.to_owned()).is_none(), "`{name}` is listed twice");
        }
    }
    reasons
}

#[test]
fn each_rust_call_has_a_c_function_or_a_reason() {
    let has_namesake = |call: &str| HEADER.contains(&format!(" maodian_{call}(MaodianUi ui"));
    let (calls, exceptions) = (rust_calls(), exceptions());

    let missing: Vec<_> = calls.iter().filter(|call| !has_namesake(call) && !exceptions.contains_key(*call)).collect();
    assert!(missing.is_empty(), "add C functions for {missing:?}, or give reasons in tests/header/exceptions.txt");

    let stale: Vec<_> = exceptions.keys().filter(|call| has_namesake(call) || !calls.contains(*call)).collect();
    assert!(stale.is_empty(), "{stale:?} are in C or gone from Rust: take them out of tests/header/exceptions.txt");

    let words = exceptions.values().flat_map(|reason| reason.split(' ')).map(first_word);
    for function in words.filter(|word| word.starts_with("maodian_")) {
        assert!(HEADER.contains(&format!("{function}(")), "exceptions.txt names `{function}`, which is not in C");
    }
}

#[test]
fn c_has_every_counter_and_limit() {
    let listing = read("../../api/maodian-core.txt");
    let stats = HEADER.split("typedef struct MaodianStats {").nth(1).unwrap().split('}').next().unwrap();
    let counters: Vec<_> = names_after(&listing, "Stats: pub ").collect();
    assert!(counters.contains(&"widgets"));
    for counter in counters {
        assert!(stats.contains(&format!(" {counter};")), "`MaodianStats` lacks `{counter}`");
    }

    let setter = read("src/api/ui.rs");
    let limits: Vec<_> = names_after(&listing, "Limits: pub ").collect();
    assert!(limits.contains(&"widgets"));
    for limit in limits {
        let is_set = [" =", "."].iter().any(|after| setter.contains(&format!("=> limits.{limit}{after}")));
        assert!(is_set, "`maodian_set_limit` lacks `{limit}`");
    }
}
