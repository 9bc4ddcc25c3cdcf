//! Every kind of attribute value. What is taken must read back from its own spelling, and what can be drawn is.
#![no_main]

use std::cell::RefCell;
use std::sync::LazyLock;

use maodian_core::{Kind, Ui, Value};
use maodian_value::VectorPath;

/// Each widget is named after the property that it is given.
const LAYOUT: &str = r#"<Layout>
  <Style for="Panel" size="40 30" radius="6" background="red"/><Style for="Shape" size="40 30" border="2 red"/>
  <Panel id="background"/><Panel id="shadow"/><Panel id="effects"/><Panel id="mask"/><Label id="text_fill" text="a"/>
  <Shape id="path" background="blue"/><Shape id="points"/><Shape id="dash"/>
</Layout>"#;
const DRAWN: [&str; 8] = ["background", "shadow", "effects", "mask", "text_fill", "path", "points", "dash"];

thread_local!(static UI: RefCell<Ui> = RefCell::new(maodian_fuzz::ui()));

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

fn draw(ui: &mut Ui, text: &str) -> maodian_core::Result {
    ui.open_text("main.xml", LAYOUT)?;
    for property in DRAWN {
        let widget = ui.find(property).expect("the layout has it");
        _ = ui.set(widget, &*property.replace('_', "-"), text);
    }
    ui.update(0.1);
    ui.take_diagnostics();
    maodian_fuzz::clear(ui);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut is_drawn = false;
    for kind in KINDS.iter() {
        if let Ok(value) = kind.parse(text) {
            assert!(kind.parse(&value.to_string()).is_ok(), "{kind:?} refuses `{value}`");
            is_drawn |= matches!(kind, Kind::Shadow | Kind::Effects | Kind::PathData | Kind::Numbers);
            is_drawn |= matches!(value, Value::Gradient(_));
        }
    }
    if let Ok(path) = VectorPath::parse(text) {
        std::hint::black_box((path.between(0.2, 0.7), path.direction_at(0.5)));
    }
    if is_drawn {
        UI.with_borrow_mut(|ui| draw(ui, text)).expect("the layout is sound");
    }
});
