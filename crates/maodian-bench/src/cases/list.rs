//! 100,000 rows of an icon and two labels, which scroll 7 pixels in each frame.

use maodian_core::{Result, Text, Value};

use crate::fixture::{Case, Fixture};

const LAYOUT: &str = r#"<Layout>
  <List id="list" size="600 800" font-size="14" row-height="32" items="{items}">
    <Panel>
      <Image src="{item.icon}" size="32 32"/>
      <Label text="{item.name}" pos="36 0" size="260 32"/>
      <Label text="{index - 1}" pos="300 0" size="260 32"/>
    </Panel>
  </List>
</Layout>"#;

pub(super) fn list(fixture: &Fixture) -> Result<Case> {
    let mut ui = fixture.ui()?;
    let icons = (0..32).map(|index| Text::from(format!("sheet.xml#icon{index}"))).cycle();
    let item = |(name, icon): (String, Text)| Value::map([("name", Value::from(name)), ("icon", icon.into())]);
    ui.set_data("items", Value::list(fixture.texts.lines("items")?.into_iter().zip(icons).map(item)))?;
    let list = ui.open_text("main.xml", LAYOUT)?;
    Case::new(ui, move |ui, frame| ui.set(list, "scroll-y", frame * 7))
}
