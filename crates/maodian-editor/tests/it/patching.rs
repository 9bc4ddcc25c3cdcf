//! An edit that patches the live widgets gives what loading the layout again gives, for work that doesn't grow with it.

use maodian::soft::{Offscreen, SoftRenderer};
use maodian::{Key, Kind, Storage, Ui, WidgetId};
use maodian_document::NodeId;
use maodian_editor::{Editor, Result};

use crate::Desk;

const LAYOUT: &str = r##"<Layout>
  <Style name="card" background="#345" radius="6" padding="4"/>
  <Component name="Chip" caption="chip"><Button size="70 24" pos="5 5" text="{caption}" opacity="0.8"/></Component>
  <Dialog id="box" pos="20 20" size="300 220" title="Box">
    <Label id="hint" pos="12 12" text="Hint"/>
    <Edit id="field" left="12" right="-12" top="hint.bottom+8" placeholder="Name"/>
    <Chip id="chip" side="bottom" caption="A"/>
    <Progress pos="12 90" width="50%" value="30"/>
  </Dialog>
  <Panel id="row" style="card" left="box.right+20" top="40" layout="row" gap="4">
    <Button text="1"><When state="disabled" background="red"/></Button>
    <CheckBox text="2" grow="1"/>
  </Panel>
  <Panel pos="400 200" size="fit 120" background="#222">
    <Image dock="top" height="20" background="#888"/>
    <Label width="hint.width+30" size="10 30" pos="0 40" text="Wide" transition="opacity 1s"/>
  </Panel>
  <List pos="20 300" size="200 90" count="20" row-height="24"><Label text="Row {index}"/></List>
  <Tabs pos="300 360" size="240 140"><Tab text="One"><Slider width="100" value="20"/></Tab><Tab text="Two"/></Tabs>
  <Dropdown pos="600 40" width="120" value="a"><Option value="a" text="First"/></Dropdown>
</Layout>"##;
const GEOMETRY: [&str; 12] =
    ["pos", "pos", "size", "width", "height", "left", "right", "top", "bottom", "side", "dock", "layout"];

struct Dice(u64);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % count
    }

    fn pick<T: Clone>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())].clone()
    }
}

fn values_of(kind: Kind) -> &'static [&'static str] {
    match kind {
        Kind::Bool => &["true", "false"],
        Kind::Keyword(names) | Kind::Keywords(names) => names,
        Kind::Fraction => &["0.3", "1"],
        Kind::Size => &["40", "130", "25%", "auto", "fit", "hint.width+12"],
        Kind::Sizes => &["90 30", "200 150", "auto 40", "30% 60"],
        Kind::Lengths | Kind::Pair | Kind::Pivot => &["0 0", "1 1", "30 14", "-500 8"],
        Kind::Edge(..) => &["10", "-30", "40%", "none", "hint.center+6", "field.center"],
        Kind::Target => &["parent", "screen", "hint"],
        Kind::Color | Kind::Fill => &["red", "#0f08", "{palette.accent}", "missing.png"],
        Kind::Stroke => &["2 gold", "none"],
        Kind::Shadow => &["0 4 12 #0008"],
        Kind::Effects => &["saturate(0)"],
        Kind::Text | Kind::Markup | Kind::Names => &["card", "Some longer words", "", "{{x}}", "@@at"],
        _ => &["1", "3", "12"],
    }
}

/// An element, one of its properties, and a value for that or none.
fn random_change(editor: &mut Editor, dice: &mut Dice) -> (NodeId, String, Option<&'static str>) {
    let mut nodes: Vec<_> = editor.document().nodes().skip(1).map(|node| node.id()).collect();
    let model = editor.model();
    nodes.retain(|node| model.widget(*node).is_some());
    let node = dice.pick(&nodes);
    let ty = model.widget(node).and_then(|widget| model.ui.widget_type_of(widget)).expect("a type");
    let mut properties: Vec<_> = ty.all_properties().collect();
    match dice.below(4) {
        0 | 1 => properties.retain(|info| GEOMETRY.contains(&&*info.name)),
        2 if !ty.own_properties().is_empty() => properties = ty.own_properties().iter().collect(),
        _ => {}
    }
    // Its spinner turns for ever, so no two moments look the same.
    properties.retain(|info| info.name != "refreshing");
    let info = dice.pick(&properties);
    (node, info.name.to_string(), Some(dice.pick(values_of(info.kind))).filter(|_| dice.below(5) > 0))
}

fn edit_at_random(editor: &mut Editor, dice: &mut Dice) -> Result {
    let (node, name, value) = random_change(editor, dice);
    match dice.below(8) {
        0 => editor.run("undo"),
        1 => editor.run("redo"),
        2 => editor.draft(node, &name, value.map(str::to_owned)).map(|()| editor.cancel_draft()),
        3 => editor.draft(node, &name, value.map(str::to_owned)).and_then(|()| editor.commit_draft("step-move")),
        _ => editor.edit("step-property", |context| Ok(context.document_mut()?.put(node, &name, value)?)),
    }
}

/// A line for each shown widget and part, with its rectangle and all its values.
fn describe(ui: &mut Ui, widget: WidgetId, lines: &mut Vec<String>) {
    let ty = ui.widget_type_of(widget).expect("a type");
    let stored = ty.all_properties().filter(|info| !info.storage.contains(Storage::READ_ONLY));
    let names: Vec<_> = stored.map(|info| info.name.to_string()).filter(|name| ui.is_set(widget, &**name)).collect();
    let mut line = format!("{} {:?}", ui.type_name(widget).unwrap_or_default().to_owned(), ui.drawn_rect(widget));
    for name in names {
        line += &format!(" {name}={}", ui.value(widget, &*name).expect("a value"));
    }
    lines.push(line);
    for child in ui.parts_and_children(widget).filter(|child| ui.is_shown(*child)).collect::<Vec<_>>() {
        describe(ui, child, lines);
    }
}

fn snapshot(editor: &mut Editor) -> (Vec<String>, Vec<u8>) {
    editor.update(0.0);
    let mut lines: Vec<_> = editor.stage.problems().iter().map(|problem| problem.message().to_owned()).collect();
    let model = &mut editor.model().ui;
    describe(model, model.root(), &mut lines);
    // A change of state may have started a transition.
    let view = &mut editor.stage.view.ui;
    view.update(2.0);
    describe(view, view.root(), &mut lines);
    (lines, SoftRenderer::new().capture(view.update(0.0)).expect("a picture").pixels)
}

#[test]
fn patched_widgets_equal_a_fresh_load() {
    let seeds = std::env::var("MAODIAN_SEEDS").ok().and_then(|count| count.parse().ok()).unwrap_or(2);
    let desk = Desk::new(&[("main.xml", LAYOUT.as_bytes())]);
    let mut editor = desk.open();
    let mut patched = 0;
    for seed in 0..seeds {
        let mut dice = Dice(seed);
        editor.edit("step-typing", |context| Ok(context.document_mut()?.set_text(LAYOUT)?)).expect("the layout");
        editor.update(0.0);
        for round in 0..20 {
            let before = editor.document().text().to_owned();
            let loads = editor.stage.view.loads();
            for _ in 0..=dice.below(2) {
                _ = edit_at_random(&mut editor, &mut dice);
            }
            editor.update(0.0);
            if editor.stage.view.loads() > loads {
                continue;
            }
            patched += 1;
            let (lines, pixels) = snapshot(&mut editor);
            editor.stage.invalidate();
            let (fresh_lines, fresh_pixels) = snapshot(&mut editor);
            let edited: Vec<_> = editor.document().text().lines().filter(|line| !before.contains(line)).collect();
            let difference = lines.iter().zip(&fresh_lines).find(|(line, fresh)| line != fresh);
            assert_eq!(difference, None, "seed {seed}, round {round}: {edited:?}");
            assert!(
                lines.len() == fresh_lines.len() && pixels == fresh_pixels,
                "seed {seed}, round {round}: {edited:?}"
            );
        }
    }
    assert!(patched > seeds * 5, "only {patched} rounds were patched");
}

/// The loads, the elements read, and the widgets laid out and painted on the canvas and in the chrome.
fn work_of(editor: &mut Editor, act: impl FnOnce(&mut Editor)) -> [u64; 6] {
    let counters =
        |editor: &mut Editor| ((editor.model().loads() + editor.stage.view.loads()) as u64, editor.document().reads());
    let revision = editor.document().revision();
    let (loads, reads) = counters(editor);
    act(editor);
    editor.update(0.0);
    assert!(editor.document().revision() > revision);
    let (loads_after, reads_after) = counters(editor);
    let [canvas, chrome] = [editor.stage.view.ui.stats(), editor.ui.stats()];
    let [a, b, c, d] = [canvas.laid_out, canvas.painted, chrome.laid_out, chrome.painted].map(|count| count as u64);
    [loads_after - loads, reads_after - reads, a, b, c, d]
}

#[test]
fn a_nudge_its_undo_and_a_new_colour_cost_the_same_among_50_and_1000_widgets() {
    let [small, large] = [50, 1000].map(|count| {
        let button = |index| {
            format!("<Button id=\"b{index}\" pos=\"{} {}\" size=\"18 12\"/>\n", index % 50 * 21, index / 50 * 14)
        };
        let xml = format!("<Layout>\n{}</Layout>", (0..count).map(button).collect::<String>());
        let desk = Desk::new(&[("main.xml", xml.as_bytes())]);
        let mut editor = desk.open();
        let node = editor.document().find("b7").expect("the button");
        editor.select(vec![node]);
        editor.update(0.0);
        [
            work_of(&mut editor, |editor| _ = editor.ui.key_down(Key::Right)),
            work_of(&mut editor, |editor| editor.run("undo").expect("a step")),
            work_of(&mut editor, |editor| editor.set_attribute("background", Some("red")).expect("an edit")),
        ]
    });
    assert_eq!(small, large);
    for [loads, _, laid_out, painted, ..] in large {
        assert!(loads == 0 && laid_out <= 2 && painted <= 1, "{large:?}");
    }
}
