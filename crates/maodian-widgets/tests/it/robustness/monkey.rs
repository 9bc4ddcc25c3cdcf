//! Random pointers, keys, input methods and script writes on text and scrolling widgets. `MAODIAN_SEEDS` runs more.

use fastrand::Rng;
use maodian_core::{Ime, MouseButton, Pointer, TextState, Vec2, Wheel};

use super::*;

const SCREEN: &str = r#"<ScrollView id="view" size="240 160" layout="grid" columns="3" pull-to-refresh="true" bar-place="beside">
    <Edit id="line" text="abc שלום 一二"/><Edit id="secret" password="true" max-length="9"/>
    <RichEdit id="rich" multiline="true" max-paragraphs="4" markup="[link=a]one[/link] [img=a.png] two"/>
    <Edit id="lines" multiline="true" height="70" text="one&#10;&#10;一二三四五六七八九十一二三四五六七八九十"/>
    <RichText id="log" height="70" selectable="true" max-paragraphs="6" reveal-speed="200" focusable="true"/>
    <Tree id="tree" height="70" items="{nodes}" select="multiple"/>
    <List id="list" height="90" count="200" smooth-scroll="true">
      <Button text="{index}" height="{20 + index % 3 * 9}" draggable="true" accepts="any" tooltip="{index}"/>
    </List>
    <List id="grid" height="90" count="200" layout="grid" select="single"><Edit size="30 30"/></List>
    <ScrollView id="pages" height="90" paging="true"><Panel size="400% 100%" background="red"/></ScrollView>
  </ScrollView>"#;
const FIELDS: [&str; 4] = ["line", "secret", "rich", "lines"];
const VIEWS: [&str; 7] = ["view", "lines", "log", "tree", "list", "grid", "pages"];
const TEXTS: [&str; 11] = [
    "",
    "a",
    "two words ",
    "你好，",
    "\n",
    "\r\n",
    "אב",
    "e\u{301}",
    "👨\u{200D}👩",
    "[link=b]一[/link]",
    "[size=40]x\ny[/size][img=a.png]",
];
const KEYS: &str =
    "left right up down home end page-up page-down backspace delete enter tab escape space a z y x c v menu";

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn point(h: &mut Harness, random: &mut Rng) {
    let pointer =
        pick(random, &[Pointer::Mouse, Pointer::Mouse, Pointer::Finger(1), Pointer::Finger(1), Pointer::Finger(2)]);
    let button =
        if pointer == Pointer::Mouse && random.u8(..5) == 0 { MouseButton::Secondary } else { MouseButton::Primary };
    let (near, unit) = (h.ui.pointer_position(), Vec2::new(random.f32(), random.f32()));
    let at =
        pick(random, &[near, near + unit * 40.0 - Vec2::splat(20.0), unit * Vec2::new(250.0, 170.0)]) * h.ui.scale();
    match random.u8(..8) {
        0 | 1 => _ = h.ui.pointer_down(pointer, at, button),
        2 | 3 => _ = h.ui.pointer_up(pointer, at, button),
        4 => _ = h.ui.wheel(Wheel::Notches(Vec2::new(0.0, random.f32() * 4.0 - 2.0))),
        _ => _ = h.ui.pointer_move(pointer, at),
    }
}

fn write(h: &mut Harness, random: &mut Rng) {
    let (field, view, text) = (pick(random, &FIELDS), pick(random, &VIEWS), pick(random, &TEXTS));
    let long = text.repeat(random.usize(..12));
    match random.u8(..12) {
        0 => h.set(field, if field == "rich" { "markup" } else { "text" }, long),
        1 => _ = h.call(field, "select", &[random.i64(-1..20).into(), random.i64(-1..20).into()]),
        2 => _ = h.ui.focus(h.find(field)),
        3 => _ = h.call("rich", pick(random, &["insert_markup", "append"]), &[text.into()]),
        4 | 5 => _ = h.call("log", "append", &[long.into()]),
        6 => h.set("log", "markup", long),
        7 => {
            _ = h.call(view, "scroll_to", &[random.i64(0..99).into(), random.i64(0..999).into(), random.bool().into()])
        }
        8 => h.set(pick(random, &["list", "grid"]), "count", random.i64(0..99)),
        9 => h.set(view, "visible", random.u8(..4) > 0),
        10 => h.set(field, pick(random, &["read-only", "multiline"]), random.u8(..3) == 0),
        _ => match random.u8(..3) {
            0 => h.ui.set_device_scale(pick(random, &[1.0, 1.25])),
            1 => h.set("view", "direction", pick(random, &["ltr", "rtl"])),
            _ => h.ui.set_keyboard_height(pick(random, &[0.0, 80.0])),
        },
    }
}

fn act(h: &mut Harness, random: &mut Rng) {
    let text = pick(random, &TEXTS);
    match random.u8(..16) {
        0..7 => point(h, random),
        7..10 => {
            let key = random.choice(KEYS.split(' ').collect::<Vec<_>>()).unwrap();
            h.key(&format!("{}{key}", pick(random, &["", "", "shift+", "ctrl+", "ctrl+shift+"])));
        }
        10 => _ = h.ui.type_text(text),
        11 => {
            let whole = h.ui.text_request().map(|request| request.state.text).unwrap_or_default() + text;
            let [selection, composing] = [(); 2].map(|()| random.usize(..20)..random.usize(..20));
            let state = TextState::new(whole, selection.clone(), random.bool().then_some(composing));
            let all = [Ime::Preedit(text.into(), Some(selection)), Ime::Commit(text.into()), Ime::Replace(state)];
            h.ui.ime(random.choice(all).unwrap());
        }
        12 => _ = h.ui.pad(pick(random, &[PadAction::Down, PadAction::Right, PadAction::Up, PadAction::Accept])),
        _ => write(h, random),
    }
    if random.bool() {
        h.ui.update(pick(random, &[0.016, 0.016, 0.016, 0.6]));
    }
}

#[test]
fn random_use_never_panics_and_everything_comes_to_rest() {
    for seed in 0..std::env::var("MAODIAN_SEEDS").map_or(4, |seeds| seeds.parse().unwrap()) {
        let (mut h, mut random, mut doing) = (harness(), Rng::with_seed(seed), Doing(String::new()));
        h.allow_diagnostics().open(SCREEN);
        for step in 0..600 {
            doing.0 = format!("seed {seed}, step {step}");
            act(&mut h, &mut random);
        }
        h.blur();
        h.ui.clear_focus();
        h.set("view", "refreshing", false);
        h.wait(5.0);
        assert_drawable(&h, &seed);
        assert_eq!((h.ui.sleep_time(), h.ui.dragged(), h.ui.tooltip()), (None, None, None));
        let faults = h.diagnostics();
        assert!(faults.iter().all(|fault| fault.message().contains("font")), "{faults}");
        h.ui.remove(h.find("view")).unwrap();
        assert_eq!(h.frame().widgets, 0);
    }
}
