//! The markup crate, through its public API.

mod diagnostics;
mod encodings;
mod json;
mod mutations;
mod project;
mod xml;

use maodian_markup::{Diagnostics, Element};

/// The first fault as one line: `line:column message | help`.
fn first_fault(faults: &Diagnostics) -> String {
    let fault = faults.iter().next().expect("a fault");
    let place = fault.place().expect("a place");
    format!("{}:{} {} | {}", place.line(), place.column(), fault.message(), fault.helps().collect::<Vec<_>>().join(" "))
}

#[track_caller]
fn assert_fault(faults: &Diagnostics, start: &str, help: &str) {
    let found = first_fault(faults);
    assert!(found.starts_with(start) && found.contains(help), "expected `{start}` and `{help}`, found `{found}`");
}

fn text<'a>(element: &'a Element, name: &str) -> &'a str {
    element.attribute(name).and_then(|attribute| attribute.value.as_str()).expect("a text attribute")
}

fn on_small_stack(test: fn()) {
    let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(test).expect("a thread");
    assert!(thread.join().is_ok());
}
