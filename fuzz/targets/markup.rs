//! Rich text: shown, edited, and written out. What is written must read back as the same text.
#![no_main]

use std::cell::RefCell;

use maodian_core::{Key, Ui, Value, escape_markup_lines};

const LAYOUT: &str = r#"<Layout>
  <RichEdit id="edit" multiline="true" size="160 120"/><RichText id="text" pos="160 0" size="160 120"/>
</Layout>"#;

thread_local!(static UI: RefCell<Ui> = RefCell::new(maodian_fuzz::ui()));

fn run(ui: &mut Ui, markup: &str) -> maodian_core::Result {
    let edit = ui.open_text("main.xml", LAYOUT)?;
    let text = ui.find("text").expect("the layout has it");
    ui.set(text, "markup", &*escape_markup_lines(markup))?;
    assert_eq!(
        ui.value(text, "text")?,
        Value::from(maodian_data::without_isolation(&markup.replace("\r\n", "\n")).as_ref())
    );

    ui.set(text, "max-paragraphs", 9)?;
    ui.set(edit, "markup", markup)?;
    ui.call(text, "append", &[markup.into()])?;
    maodian_fuzz::exercise(ui);
    ui.focus(edit);
    for key in [Key::Left, Key::Down, Key::Backspace, Key::Right, Key::Delete, Key::End, Key::Up] {
        ui.key_down(key);
    }
    ui.call(edit, "select_all", &[])?;
    ui.call(edit, "toggle", &["u".into()])?;
    let written = ui.value(edit, "markup")?;
    ui.set(text, "max-paragraphs", 0)?;
    ui.set(text, "markup", written)?;
    assert_eq!(
        ui.value(text, "text")?.to_string().replace('\r', ""),
        ui.value(edit, "text")?.to_string().replace('\r', "")
    );
    maodian_fuzz::clear(ui);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|markup: &str| UI.with_borrow_mut(|ui| run(ui, markup)).expect("any markup is taken"));
