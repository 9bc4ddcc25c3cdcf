//! Every kind of attribute value. What is taken must read back from its own spelling.
#![no_main]

use std::sync::LazyLock;

use maodian_core::Kind;

static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let mut kinds = Vec::new();
    for info in maodian_fuzz::ui().widget_types().flat_map(|ty| ty.all_properties()) {
        let is_like =
            |known: &Kind| *known == info.kind || matches!((known, info.kind), (Kind::Keyword(_), Kind::Keyword(_)));
        if !kinds.iter().any(is_like) {
            kinds.push(info.kind);
        }
    }
    kinds
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    for kind in KINDS.iter() {
        if let Ok(value) = kind.parse(text) {
            assert!(kind.parse(&value.to_string()).is_ok(), "{kind:?} refuses `{value}`");
        }
    }
});
