//! The first line is a binding, and the rest is a Fluent file.
#![no_main]

use maodian_core::Value;
use maodian_data::{DataPath, Evaluation, Interpolation, Messages, Named, Names, Purpose, Reads, Store, TextDirection};

struct Row;

impl Names for Row {
    fn lookup(&self, name: &str, _: &mut Reads) -> Option<Named> {
        (name == "index").then(|| Named::Value(2.into()))
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (binding, fluent) = text.split_once('\n').unwrap_or((text, ""));
    let (mut store, mut messages) = (Store::default(), Messages::default());
    let list = Value::list([Value::Int(i64::MIN), f64::NAN.into(), "你好".into(), Value::map([("a", i64::MAX)])]);
    store.set(&DataPath::parse("a").expect("it is a path"), list).expect("the store is empty");
    messages.add("en", fluent);
    for name in messages.names() {
        _ = messages.format(name, &Value::map([("n", 1)]));
    }
    _ = DataPath::parse(binding);
    let Ok(binding) = Interpolation::parse(binding) else { return };
    for purpose in [Purpose::Data, Purpose::Markup(TextDirection::RightToLeft)] {
        let reads = &mut Reads::default();
        _ = binding.evaluate(&mut Evaluation { store: &store, names: &Row, messages: &messages, reads, purpose });
    }
});
