//! Thread CPU time, which other processes disturb less than wall-clock time.

use std::time::Duration;

use cpu_time::ThreadTime;
use maodian_core::{Error, Result, Ui};

use crate::cases::bag;
use crate::fixture::{Case, Fixture};

pub(crate) fn micros(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

/// The process's anonymous memory. Only Linux reports it.
fn anonymous_kib() -> Option<i64> {
    let status = std::fs::read_to_string("/proc/self/smaps_rollup").ok()?;
    status.split_whitespace().skip_while(|word| *word != "Anonymous:").nth(1)?.parse().ok()
}

fn counts(ui: &mut Ui) -> Result<String> {
    let stats = ui.stats();
    let faults = ui.take_diagnostics();
    if faults.is_empty() {
        Ok(format!("draws={} verts={}", stats.draw_calls, stats.vertices))
    } else {
        Err(Error::from(faults))
    }
}

/// 60 frames of warm-up (at most 1 s), then up to 1,000 frames or 2 s, and at least 30 frames.
pub(crate) fn frames(case: &mut Case) -> Result<String> {
    let mut number = 1;
    let start = ThreadTime::now();
    while number <= 60 && (number <= 5 || start.elapsed() < Duration::from_secs(1)) {
        case.frame(number)?;
        number += 1;
    }
    let most = std::env::var("BENCH_FRAMES").ok().and_then(|frames| frames.parse().ok()).unwrap_or(1000);
    let mut times = Vec::with_capacity(most);
    let start = ThreadTime::now();
    while times.len() < most.max(1) && (times.len() < 30 || start.elapsed() < Duration::from_secs(2)) {
        let before = ThreadTime::now();
        case.frame(number + times.len())?;
        times.push(micros(before.elapsed()));
    }
    times.sort_by(f64::total_cmp);
    let median = times[times.len() / 2];
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let p95 = times[times.len() * 95 / 100];
    let worst = times[times.len() - 1];
    Ok(format!("us={median:.2} mean={mean:.2} p95={p95:.1} worst={worst:.1} {}", counts(&mut case.ui)?))
}

/// Times loading the bag once, from XML text to its first frame.
pub(crate) fn load(fixture: &Fixture) -> Result<String> {
    let mut ui = fixture.ui()?;
    let xml = bag::layout(fixture.growth, bag::Slots::Fixed);
    ui.update(0.0);
    let memory = anonymous_kib();
    let start = ThreadTime::now();
    ui.open_text("main.xml", &xml)?;
    ui.update(0.0);
    let time = micros(start.elapsed());
    let grown = anonymous_kib().zip(memory).map(|(after, before)| format!(" rss_kb={}", after - before));
    Ok(format!("us={time:.1} {}{}", counts(&mut ui)?, grown.unwrap_or_default()))
}

/// Times, once, the worst frame around opening a window with 500 hanzi that have never been drawn.
pub(crate) fn spike(fixture: &Fixture, preloads: bool) -> Result<String> {
    let hanzi: String = (0..500).filter_map(|at| char::from_u32(0x4e00 + at * 7)).collect();
    let (mut ui, window) = fixture.open(&format!(
        r#"<Layout><Dialog visible="false" size="600 400"><Label dock="fill" font-size="14" text="{hanzi}"/></Dialog>
           <Label text="HUD"/></Layout>"#
    ))?;
    ui.update(0.0);
    let mut worst = Duration::ZERO;
    let mut frame = |ui: &mut Ui, start: ThreadTime| {
        ui.update(1.0 / 60.0);
        worst = worst.max(start.elapsed());
    };
    if preloads {
        let label = ui.children(window).next().unwrap_or(window);
        let start = ThreadTime::now();
        let preload = ui.preload_text(label, &hanzi)?;
        let worker = std::thread::spawn(|| preload.run());
        frame(&mut ui, start);
        let done = worker.join().map_err(|_| Error::new("the thread failed"))?;
        let start = ThreadTime::now();
        ui.add_preloaded(done);
        frame(&mut ui, start);
    }
    let start = ThreadTime::now();
    ui.set(window, "visible", true)?;
    frame(&mut ui, start);
    Ok(format!("us={:.1} {}", micros(worst), counts(&mut ui)?))
}
