//! A window of 40×25 slots, each a nine-slice button with an icon and a count.

use std::fmt::Write;

use maodian_core::props::POS;
use maodian_core::{DataPath, Pointer, Result, Step, Value, WidgetId};
use maodian_widgets::label::TEXT;

use crate::fixture::{Case, Fixture, triangle};

const SLOTS: usize = 1000;
const COLUMNS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Slots {
    Fixed,
    /// The window fills the screen, and the slots' edges are percentages.
    Stretching,
    /// The counts come from the data.
    Bound,
}

pub(crate) fn first_count(slot: usize) -> usize {
    slot * 41 % 999 + 1
}

pub(crate) fn hovered_slot(frame: usize) -> usize {
    frame * 37 % SLOTS
}

pub(crate) fn changed_slots(frame: usize) -> impl Iterator<Item = usize> {
    (0..10).map(move |nth| (frame * 10 + nth) * 97 % SLOTS)
}

/// The bag's XML, with every slot written out. `growth` multiplies the rows.
pub(crate) fn layout(growth: usize, slots: Slots) -> String {
    let rows = SLOTS * growth / COLUMNS;
    let window = if slots == Slots::Stretching {
        format!(r#"size="100% {}%""#, growth * 100)
    } else {
        format!(r#"pos="20 20" size="1600 {}""#, rows * 40)
    };
    let mut xml = format!(
        r##"<Layout version="1">
<Style name="slot" background="sheet.xml#nine" slice="6"><When state="hover" tint="#ffff88"/></Style>
<Image src="sheet.xml#nine" slice="6" font-size="14" {window}>
"##
    );
    for slot in 0..SLOTS * growth {
        let column = slot % COLUMNS;
        let row = slot / COLUMNS;
        let place = match slots {
            Slots::Stretching => {
                let [left, right] = [column, column + 1].map(|edge| edge as f64 * 100.0 / COLUMNS as f64);
                let [top, bottom] = [row, row + 1].map(|edge| edge as f64 * 100.0 / rows as f64);
                format!(r#"left="{left}%" top="{top}%" right="{right}%" bottom="{bottom}%""#)
            }
            _ => format!(r#"pos="{} {}" size="40 40""#, column * 40, row * 40),
        };
        let count =
            if slots == Slots::Bound { format!("{{counts[{}]}}", slot + 1) } else { first_count(slot).to_string() };
        _ = writeln!(
            xml,
            r#"<Button style="slot" {place}><Image src="sheet.xml#icon{}" pos="4 4" size="32 32"/><Label side="bottom-right" pos="-3 -2" text="{count}"/></Button>"#,
            slot % 32
        );
    }
    xml + "</Image></Layout>"
}

pub(super) fn idle(fixture: &Fixture) -> Result<Case> {
    Case::new(fixture.open(&layout(fixture.growth, Slots::Fixed))?.0, |_, _| Ok(()))
}

pub(super) fn hover(fixture: &Fixture) -> Result<Case> {
    Case::new(fixture.open(&layout(fixture.growth, Slots::Fixed))?.0, |ui, frame| {
        let slot = hovered_slot(frame);
        ui.pointer_move(Pointer::Mouse, [slot % COLUMNS, slot / COLUMNS].map(|at| (40 + at * 40) as f32));
        Ok(())
    })
}

/// A frame's change that increments ten counts, and passes each slot and its count to `show`.
fn counting(
    mut show: impl FnMut(&mut maodian_core::Ui, usize, usize) -> Result,
) -> impl FnMut(&mut maodian_core::Ui, usize) -> Result {
    let mut counts: Vec<usize> = (0..SLOTS).map(first_count).collect();
    move |ui, frame| {
        for slot in changed_slots(frame) {
            counts[slot] = counts[slot] % 999 + 1;
            show(ui, slot, counts[slot])?;
        }
        Ok(())
    }
}

pub(super) fn text10(fixture: &Fixture) -> Result<Case> {
    let (ui, window) = fixture.open(&layout(fixture.growth, Slots::Fixed))?;
    let labels: Vec<WidgetId> = ui.children(window).filter_map(|slot| ui.children(slot).last()).collect();
    Case::new(ui, counting(move |ui, slot, count| ui.set(labels[slot], TEXT, count)))
}

pub(super) fn text10_through_data(fixture: &Fixture) -> Result<Case> {
    let (mut ui, _) = fixture.open(&layout(fixture.growth, Slots::Bound))?;
    let counts = DataPath::default().child(Step::Key("counts".into()));
    ui.set_data(&counts, Value::list((0..SLOTS * fixture.growth).map(first_count)))?;
    Case::new(ui, counting(move |ui, slot, count| ui.set_data(&counts.child(Step::Index(slot)), count)))
}

pub(super) fn move_window(fixture: &Fixture) -> Result<Case> {
    let (ui, window) = fixture.open(&layout(fixture.growth, Slots::Fixed))?;
    Case::new(ui, move |ui, frame| ui.set(window, POS, [20.0 + triangle(frame) as f32, 20.0]))
}

pub(super) fn resize(fixture: &Fixture) -> Result<Case> {
    Case::new(fixture.open(&layout(fixture.growth, Slots::Stretching))?.0, |ui, frame| {
        ui.resize(1920 - triangle(frame) as u32, 1080 - triangle(frame) as u32);
        Ok(())
    })
}
