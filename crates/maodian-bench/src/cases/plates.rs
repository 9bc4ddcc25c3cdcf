//! 500 overlapping name plates, which all move while 50 of their bars change.

use maodian_core::{Result, Ui, Vec2, WidgetId};
use maodian_widgets::image::FILL;
use maodian_widgets::label::TEXT;

use crate::fixture::{Case, Fixture, triangle};

pub(crate) const PLATES: usize = 500;

const PLATE: &str = r#"<Image src="sheet.xml#plate" pos="0 0" size="100 30" font-size="14">
  <Image src="sheet.xml#bar" pos="2 20" size="96 8"/><Label size="100 20" text-align="center"/>
</Image>"#;

pub(crate) fn position(plate: usize, frame: usize) -> Vec2 {
    Vec2::new(
        (plate * 131 % 1600 + triangle(frame + plate)) as f32,
        (plate * 71 % 840 + triangle(frame + plate * 3)) as f32,
    )
}

pub(crate) fn health(plate: usize, frame: usize) -> f32 {
    (10 + (plate * 7 + frame * 13) % 90) as f32 / 100.0
}

/// Opens the plates in `ui`, with `more` after them, and gives each one's handle and its bar's.
fn open(fixture: &Fixture, ui: &mut Ui, more: &str) -> Result<(Vec<WidgetId>, Vec<WidgetId>)> {
    let world = ui.open_text(
        "main.xml",
        &format!(r#"<Layout><Panel id="world" layer="world">{}</Panel>{more}</Layout>"#, PLATE.repeat(PLATES)),
    )?;
    let plates: Vec<WidgetId> = ui.children(world).collect();
    let labels: Vec<WidgetId> = plates.iter().filter_map(|plate| ui.children(*plate).last()).collect();
    for (label, name) in labels.into_iter().zip(fixture.texts.lines("names")?) {
        ui.set(label, TEXT, name)?;
    }
    let bars = plates.iter().filter_map(|plate| ui.children(*plate).next()).collect();
    Ok((plates, bars))
}

pub(super) fn plates(fixture: &Fixture) -> Result<Case> {
    let mut ui = fixture.ui()?;
    let (plates, bars) = open(fixture, &mut ui, "")?;
    Case::new(ui, move |ui, frame| {
        ui.place_many(plates.iter().enumerate().map(|(index, plate)| (*plate, position(index, frame))));
        for nth in 0..50 {
            let index = (frame * 50 + nth) % PLATES;
            ui.set(bars[index], FILL, health(index, frame))?;
        }
        Ok(())
    })
}

pub(super) fn plates_from_lua(fixture: &Fixture) -> Result<Case> {
    let mut ui = fixture.ui()?;
    maodian_lua::install(&mut ui);
    open(fixture, &mut ui, concat!("<Script><![CDATA[", include_str!("plates.lua"), "]]></Script>"))?;
    Case::new(ui, |ui, frame| {
        ui.post("frame", frame);
        Ok(())
    })
}
