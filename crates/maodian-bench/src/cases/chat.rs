//! A log of 1,000 wrapped lines, stuck to its bottom, which gains one and drops one in each frame.

use maodian_core::{Result, Ui, escape_markup};

use crate::stage::{Case, Stage};

pub(crate) const LINES: usize = 1000;
const COLORS: [&str; 4] = ["#ffffff", "#ffc040", "#60ff60", "#80a0ff"];

pub(super) fn chat(stage: &Stage) -> Result<Case> {
    let (mut ui, log) = stage.open(&format!(
        r#"<Layout><RichText id="log" size="600 400" padding="0 0 12 0" font-size="14" max-paragraphs="{LINES}"/></Layout>"#
    ))?;
    let messages = stage.texts.lines("chat")?;
    let say = move |ui: &mut Ui, number: usize| {
        let (color, text) = (COLORS[number % COLORS.len()], &messages[number % messages.len()]);
        ui.call(log, "append", &[format!("[color={color}]{}[/color]", escape_markup(text)).into()]).map(drop)
    };
    (0..LINES).try_for_each(|number| say(&mut ui, number))?;
    Case::new(ui, move |ui, frame| say(ui, LINES + frame - 1))
}
