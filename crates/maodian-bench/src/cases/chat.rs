//! A log of 1,000 wrapped lines, stuck to its bottom, which gains one and drops one in each frame.

use maodian_core::{Result, Ui, escape_markup};

use crate::fixture::{Case, Fixture};

pub(crate) const LINES: usize = 1000;
const COLORS: [&str; 4] = ["#ffffff", "#ffc040", "#60ff60", "#80a0ff"];

pub(super) fn chat(fixture: &Fixture) -> Result<Case> {
    let (mut ui, log) = fixture.open(&format!(
        r#"<Layout><RichText id="log" size="600 400" padding="0 0 12 0" font-size="14" max-paragraphs="{LINES}"/></Layout>"#
    ))?;
    let messages = fixture.texts.lines("chat")?;
    let append_line = move |ui: &mut Ui, number: usize| {
        let color = COLORS[number % COLORS.len()];
        let text = &messages[number % messages.len()];
        ui.call(log, "append", &[format!("[color={color}]{}[/color]", escape_markup(text)).into()]).map(drop)
    };
    for number in 0..LINES {
        append_line(&mut ui, number)?;
    }
    Case::new(ui, move |ui, frame| append_line(ui, LINES + frame - 1))
}
