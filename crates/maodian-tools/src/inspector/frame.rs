//! Times, counters, batches and textures, as data for the panel.

use maodian_core::{Batch, BatchBreak, Ui, Value};
use maodian_draw::TextureRef;

use super::widgets::title;

#[derive(Clone, Copy, PartialEq)]
enum Unit {
    Seconds,
    Count,
    Bytes,
}

struct Figure {
    name: &'static str,
    unit: Unit,
    last: f64,
    worst: f64,
}

/// The times and counters of the Frame tab. The first is the frame's total time.
#[derive(Default)]
pub(super) struct Figures(Vec<Figure>);

fn format_number(number: f64, unit: Unit) -> String {
    const KIB: f64 = 1024.0;
    match unit {
        Unit::Seconds if number < 1e-3 => format!("{:.0} µs", number * 1e6),
        Unit::Seconds => format!("{:.2} ms", number * 1e3),
        Unit::Bytes if number < KIB => format!("{number} B"),
        Unit::Bytes if number < KIB * KIB => format!("{:.1} KiB", number / KIB),
        Unit::Bytes => format!("{:.1} MiB", number / KIB / KIB),
        Unit::Count => number.to_string(),
    }
}

impl Figures {
    /// Records a frame. An idle one doesn't replace the last values, or they would vanish before they could be read.
    pub(super) fn record(&mut self, ui: &Ui) {
        let stats = ui.stats();
        let passes = || ui.profile().into_iter().flat_map(|profile| profile.times());
        let total = ("all passes", Unit::Seconds, passes().map(|(_, time)| time.as_secs_f64()).sum());
        let times = passes().map(|(pass, time)| (pass.name(), Unit::Seconds, time.as_secs_f64()));
        let counters = [
            ("widgets", Unit::Count, stats.widgets),
            ("laid out", Unit::Count, stats.laid_out),
            ("painted", Unit::Count, stats.painted),
            ("draw calls", Unit::Count, stats.draw_calls),
            ("vertices", Unit::Count, stats.vertices),
            ("uploaded", Unit::Bytes, stats.uploaded_bytes),
            ("textures", Unit::Bytes, stats.texture_bytes),
        ];
        let all =
            [total].into_iter().chain(times).chain(counters.map(|(name, unit, count)| (name, unit, count as f64)));
        let has_work = stats.laid_out + stats.painted + stats.uploaded_bytes > 0;
        for (name, unit, now) in all {
            match self.0.iter_mut().find(|figure| figure.name == name) {
                Some(figure) => {
                    if has_work {
                        figure.last = now;
                    }
                    figure.worst = figure.worst.max(now);
                }
                None => self.0.push(Figure { name, unit, last: now, worst: now }),
            }
        }
    }

    pub(super) fn rows(&self) -> Value {
        let whole = self.0.first().map_or(0.0, |total| total.last).max(f64::EPSILON);
        Value::list(self.0.iter().map(|figure| {
            let share = if figure.unit == Unit::Seconds { (figure.last / whole * 100.0).round() / 100.0 } else { 0.0 };
            let [last, worst] =
                [figure.last, figure.worst].map(|number| Value::from(format_number(number, figure.unit)));
            Value::map([("name", figure.name.into()), ("share", share.into()), ("last", last), ("worst", worst)])
        }))
    }
}

fn reason(ui: &Ui, batch: &Batch) -> String {
    match batch.reason {
        BatchBreak::First => "The first".into(),
        BatchBreak::Layer(layer) => format!("The {} layer starts", layer.name()),
        BatchBreak::OwnBuffer(widget) => format!("{} has a buffer of its own", title(ui, widget)),
        BatchBreak::Resumed => "It goes on after another buffer".into(),
        BatchBreak::Texture => "The texture changes".into(),
        BatchBreak::Full => "The one before is full".into(),
        BatchBreak::Corners => "Scrolling content is cut to rounded corners".into(),
        BatchBreak::Gap => "Unused room lies between".into(),
        _ => "It is of an embedded frame".into(),
    }
}

pub(super) fn batch_rows(ui: &Ui) -> Value {
    Value::list(ui.batches().iter().map(|batch| {
        let texture = match batch.texture {
            TextureRef::Own(id) => format!("texture {}", id.0),
            TextureRef::Host(number) => format!("the game's texture {number}"),
        };
        let plural = if batch.quads == 1 { "" } else { "s" };
        let first = batch.first.map(|widget| format!(" · from {}", title(ui, widget))).unwrap_or_default();
        Value::map([
            ("reason", reason(ui, batch)),
            ("detail", format!("{} quad{plural} · {texture}{first}", batch.quads)),
        ])
    }))
}

/// The rows of the game's textures. Each is also registered as a host texture, so that the panel can draw it.
pub(super) fn texture_rows(game: &Ui, panel: &mut Ui) -> Value {
    if panel.data("tab").as_str() != Some("atlas") {
        return Value::list(Vec::<Value>::new());
    }
    Value::list(game.textures().into_iter().map(|(id, [width, height])| {
        let name = format!("{}-{width}-{height}", id.0);
        let src = Value::from(format!("host:{name}"));
        let known = panel.data("textures");
        if known.as_list().into_iter().flatten().all(|row| *row.field("src") != src) {
            panel.set_host_texture(&name, id.0.into(), [width, height]);
        }
        let aspect = f64::from(width) / f64::from(height);
        let bytes = f64::from(width) * f64::from(height) * 4.0;
        let title = format!("Texture {} · {width} × {height} · {}", id.0, format_number(bytes, Unit::Bytes));
        Value::map([("src", src), ("title", title.into()), ("aspect", aspect.into())])
    }))
}
