//! One file of a small project, whose name is the first line: the settings, a saved store, a layout, a script or messages.
#![no_main]

use std::cell::RefCell;

use maodian_core::Value;
use maodian_index::{Index, SymbolKind};
use maodian_markup::{Source, parse_xml};
use maodian_vfs::Memory;

const FILES: [(&str, &str); 4] = [
    ("maodian.toml", "format = 1"),
    ("main.xml", r#"<Layout><Label id="title" text="{msg('gold')}"/><Script src="main.lua"/></Layout>"#),
    ("main.lua", "ui.find('title').background = 'a.png'"),
    ("languages/en.ftl", "gold = Gold"),
];

const REMEMBERING: &str = r#"<Layout>
  <Dialog remember="a" size="160 120"><Slider remember="b"/><Edit remember="c"/></Dialog>
  <Label text="{settings.name}"/>
</Layout>"#;

const RENAMED: [SymbolKind; 6] = [
    SymbolKind::Id,
    SymbolKind::Component,
    SymbolKind::Parameter,
    SymbolKind::Style,
    SymbolKind::Timeline,
    SymbolKind::Message,
];

thread_local!(static INDEX: RefCell<Index> = RefCell::new(Index::new(project().into(), &maodian_fuzz::ui)));

fn project() -> Memory {
    FILES.iter().fold(Memory::new().with("a.png", maodian_fuzz::png()), |files, (path, text)| files.with(path, text))
}

fn load_store(text: &str) -> maodian_core::Result {
    let mut ui = maodian_fuzz::ui();
    ui.set_data("settings", Value::map([("name", "a"), ("mode", "b")]))?;
    ui.remember("settings")?;
    ui.open_text("main.xml", REMEMBERING)?;
    if ui.load_store(text).is_ok() {
        maodian_fuzz::exercise(&mut ui);
        ui.store("changed", true).ok();
        ui.take_store().map_or(Ok(()), |saved| ui.load_store(&saved))?;
    }
    Ok(())
}

fn load_settings(text: &str) {
    let mut ui = maodian_fuzz::ui();
    _ = ui.load_project(project().with("maodian.toml", text).into()).map_err(|error| error.to_string());
    _ = ui.open_text("main.xml", r#"<Layout><Gauge level="2"/></Layout>"#);
    ui.update(0.1);
}

/// Anything after the root makes the plain scanner give the whole file up to the tokenizer.
fn compare_scanner_with_tokenizer(text: &str) {
    let parse = |text: String| parse_xml(&Source::new("main.xml", text), 32).ok();
    if let Some(root) = parse(text.to_owned()) {
        assert_eq!(Some(root), parse(format!("{text}<!---->")));
    }
}

/// Does what the language server does as a file is typed.
fn edit(index: &mut Index, path: &str, text: &str) {
    index.set_unsaved(path, Some(text));
    index.reachable(["main.xml"]);
    index.symbol_at(path, text.len() / 2);
    for kind in RENAMED {
        if let Some((symbol, _)) = index.symbols(kind).first()
            && let Ok(change) = index.rename(symbol, "renamed")
        {
            change.preview();
        }
    }
    index.set_unsaved(path, None);
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((path, text)) = input.split_once('\n') else { return };
    match path {
        "store" => load_store(text).expect("what is saved can be loaded"),
        "maodian.toml" => load_settings(text),
        "main.xml" => compare_scanner_with_tokenizer(text),
        _ => {}
    }
    if FILES.iter().any(|(own, _)| *own == path) {
        INDEX.with_borrow_mut(|index| edit(index, path, text));
    }
});
