//! `maodian inspect`

use std::collections::HashMap;

use maodian::{Result, Stats, Ui, WidgetId};
use serde_json::{Value as Json, json};

use crate::json;
use crate::report::{Report, print_line};
use crate::scene::Scene;

/// The properties that are listed for the widgets that have them.
const CONTENT: [&str; 4] = ["text", "title", "checked", "value"];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    scene: Scene,
    /// Print where the memory goes, by kind and asset, in place of the widgets
    #[arg(long)]
    memory: bool,
}

pub(crate) fn run(arguments: &Arguments, report: &mut Report) -> Result {
    let (mut ui, stats) = arguments.scene.snapshot(&maodian::find_project(&arguments.scene.path)?, report)?;
    if arguments.memory {
        return print_line(format_args!("{}", ui.memory_report()));
    }
    let widgets: Vec<WidgetId> = ui.descendants(ui.root()).collect();
    let indices: HashMap<WidgetId, usize> = widgets.iter().copied().zip(0..).collect();
    let rows: Vec<String> = widgets.iter().map(|widget| format!("\n    {}", row(&mut ui, *widget, &indices))).collect();
    let [width, height] = ui.window_size();
    let scale = json::number(ui.scale());
    print_line(format_args!(
        "{{\n  \"size\": [{width}, {height}],\n  \"scale\": {scale},\n  \"stats\": {},\n  \"widgets\": [{}\n  ]\n}}",
        costs(&stats),
        rows.join(","),
    ))
}

fn costs(stats: &Stats) -> String {
    object([
        ("widgets", json!(stats.widgets)),
        ("draw_calls", json!(stats.draw_calls)),
        ("vertices", json!(stats.vertices)),
        ("laid_out", json!(stats.laid_out)),
        ("painted", json!(stats.painted)),
        ("uploaded_bytes", json!(stats.uploaded_bytes)),
        ("texture_bytes", json!(stats.texture_bytes)),
        ("group_bytes", json!(stats.group_bytes)),
        ("groups_drawn", json!(stats.groups_drawn)),
    ])
}

fn row(ui: &mut Ui, widget: WidgetId, indices: &HashMap<WidgetId, usize>) -> String {
    let entry = ui.layouts().next().map_or(ui.host_scope(), |layout| layout.scope()).clone();
    let rect = ui.rect(widget).unwrap_or_default();
    let mut fields = vec![
        ("id", json!(ui.full_id(widget, &entry))),
        ("type", json!(ui.type_name(widget))),
        ("parent", json!(ui.parent(widget).and_then(|parent| indices.get(&parent)))),
        ("rect", json!([rect.origin.x, rect.origin.y, rect.size.x, rect.size.y].map(json::number))),
        ("visible", json!(ui.is_shown(widget))),
    ];
    for name in CONTENT {
        if ui.has_property(widget, name) {
            fields.extend(ui.value(widget, name).ok().map(|value| (name, json::value(&value))));
        }
    }
    object(fields)
}

/// One line, with the fields in the order given, so that `grep` and `diff` work on the output.
fn object(fields: impl IntoIterator<Item = (&'static str, Json)>) -> String {
    let fields: Vec<String> = fields.into_iter().map(|(name, value)| format!("\"{name}\": {value}")).collect();
    format!("{{ {} }}", fields.join(", "))
}
