//! `maodian-bench effects` times a card with each kind of effect, on both tiers of back end.

use std::convert::Infallible;
use std::hint::black_box;

use cpu_time::ThreadTime;
use maodian_core::{Result, Value};
use maodian_draw::{Output, Planner, Tier, Tracker};

use crate::fixture::Fixture;
use crate::timing::micros;

const FRAMES: usize = 60;

const CASES: [(&str, &str); 8] = [
    ("none", ""),
    ("isolate", r#"isolate="true""#),
    ("mask", r#"mask="linear-gradient(black, transparent)""#),
    ("saturate", r#"effects="saturate(0)""#),
    ("blur", r#"effects="blur(8)""#),
    ("glow", r#"effects="glow(16 gold)""#),
    ("tilt", r#"rotate-y="30" perspective="600""#),
    ("backdrop", r#"backdrop="blur(12)""#),
];

pub(crate) fn run(fixture: &Fixture) -> Result<String> {
    let mut table = String::from("\neffect: µs with a change inside (full, baseline), and moving (full, baseline)");
    for (name, attributes) in CASES {
        table += &format!("\n{name}:");
        for is_moving in [false, true] {
            for tier in [Tier::Full, Tier::Baseline] {
                table += &format!(" {:.1}", time(fixture, attributes, is_moving, tier)?);
            }
        }
    }
    Ok(table)
}

/// The mean CPU time of a frame, up to the point where the back end calls its device.
fn time(fixture: &Fixture, attributes: &str, is_moving: bool, tier: Tier) -> Result<f64> {
    let (mut ui, ground) = fixture.open(&format!(
        r##"<Layout><Panel background="linear-gradient(teal, navy)">
              <Panel id="card" pos="200 200" size="300 400" radius="16" background="#234c" {attributes}>
                <Image src="sheet.xml#icon3" side="center" size="200 200"/><Label id="count" side="bottom" text="0"/>
              </Panel></Panel></Layout>"##
    ))?;
    let [card, count] = ["card", "count"].map(|id| ui.find(id).unwrap_or(ground));
    let mut tracker = Tracker::new();
    let mut planner = Planner::new();
    let mut start = ThreadTime::now();
    for number in 0..FRAMES * 2 {
        if number == FRAMES {
            start = ThreadTime::now();
        }
        if is_moving {
            ui.set(card, "pos", Value::from([200.0 + number as f32, 200.0]))?;
        } else {
            ui.set(count, "text", number as i64)?;
        }
        let frame = ui.update(1.0 / 60.0);
        if tier == Tier::Baseline {
            tracker.sync(frame, |change| _ = black_box(change));
        } else {
            let Ok(()) = planner.sync(frame, Output::Encoded, |_| Ok::<(), Infallible>(()));
        }
    }
    Ok(micros(start.elapsed()) / FRAMES as f64)
}
