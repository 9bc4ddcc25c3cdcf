//! Markup, links, the log and the typewriter.

use maodian_core::{Cursor, Function, escape_markup};

use super::*;

const RED: [u8; 4] = [255, 0, 0, 255];

fn rich(attributes: &str) -> Harness {
    open(&format!(r#"<RichText id="e" {attributes}/>"#))
}

fn log(lines: u32) -> Harness {
    let mut h = rich(r#"size="200 100" max-paragraphs="50""#);
    (0..lines).for_each(|line| call(&mut h, "append", &hanzi(line * 20, 20)));
    h.frame();
    h
}

#[test]
fn broken_markup_shows_as_text() {
    let mut h = rich("");
    for (markup, text) in [
        ("[b]a[i]b[/i][/B] [[b] [u]c[s]d[/u][/s]", "ab [b] cd"),
        ("[b]never closed", "[b]never closed"),
        ("never opened[/b]", "never opened[/b]"),
        ("[blink]a[/blink] [color=nope]b[/color] [b", "[blink]a[/blink] [color=nope]b[/color] [b"),
        (
            "[size=nan]a[/size][size=1e9]b[/size][img=][img=../../x.png]",
            "[size=nan]a[/size][size=1e9]b[/size][img=][img=../../x.png]",
        ),
    ] {
        h.set("e", "markup", markup);
        assert_eq!((h.text("e"), h.string("e", "markup")), (text.into(), markup.into()));
    }
    h.set("e", "markup", format!("{}x{}", "[b][color=red]".repeat(20_000), "[/color][/b]".repeat(20_000)));
    assert_eq!(h.text("e"), "x");
}

#[test]
fn every_tag_changes_the_picture_and_nesting_restores_it() {
    let mut h = rich(r#"markup="ab""#);
    let plain = screen(&mut h);
    for tag in ["b", "i", "u", "s", "color=red", "size=24", "font=Noto Sans", "outline=red", "outline=2 red", "link=x"]
    {
        h.set("e", "markup", format!("[{tag}]ab[/{}]", tag.split('=').next().unwrap()));
        assert!(h.text("e") == "ab" && screen(&mut h) != plain, "{tag}");
    }
    h.set("e", "markup", "[color=red]一[color=blue]一[/color]一[/color]一");
    assert_eq!([0, 16, 32, 48].map(|x| crop(&mut h, [x, 0, 16, 20]).contains(&RED)), [true, false, true, false]);
}

#[test]
fn a_players_text_never_becomes_markup() {
    let said = "[color=red]x[/color]][link=a]y[/link][[";
    let mut h = harness();
    h.ui.set_data("said", said).unwrap();
    h.open(r#"<RichText id="e" markup="[link={said}]{said}[/link]"/>"#);
    let links = h.record("e", &["link"]);
    h.click_at([5.0, 10.0]);
    assert_eq!((h.text("e"), links.take()[0].field("link")), (said.into(), &said.into()));
    call(&mut h, "append", &escape_markup(said));
    assert_eq!(h.text("e"), format!("{said}\n{said}"));
}

#[test]
fn images_sit_in_the_line_and_are_found_beside_their_layout() {
    let mut h = harness();
    h.image("chat/red.png", [10, 10], |_, _| RED);
    h.file(
        "chat/log.xml",
        r#"<Layout><RichText id="e" markup="一[img=red.png][size=30][img=red.png][/size]二"/></Layout>"#,
    );
    h.open_file("chat/log.xml");
    assert_eq!((h.rect("e"), h.text("e")), ([0.0, 0.0, 72.0, 30.0], "一二".into()));
    assert_eq!([h.pixel(20, 15), h.pixel(54, 2)], [RED; 2]);
}

#[test]
fn links_answer_the_mouse_fingers_and_keys() {
    let mut h = rich(r#"focusable="true" markup="一[link=item:7]二[b]三[/b][/link]四[link=b]五[/link]""#);
    let events = h.record("e", &["link", "link-enter", "link-leave"]);
    let heard =
        || events.take().iter().map(|event| format!("{} {}", event.name, event.field("link"))).collect::<Vec<_>>();
    h.click_at([8.0, 10.0]);
    let cold = screen(&mut h);
    h.move_to([24.0, 10.0]);
    assert!(h.ui.cursor() == Some(Cursor::Hand) && screen(&mut h) != cold);
    h.click_at([40.0, 10.0]);
    h.move_to([300.0, 300.0]);
    assert_eq!(heard(), ["link-enter item:7", "link item:7", "link-leave item:7"]);
    assert_eq!(h.ui.focused(), None);
    h.finger_down(1, [24.0, 10.0]);
    h.finger_up(1, [24.0, 10.0]);
    assert!(heard().contains(&"link item:7".into()));
    keys(&mut h, "tab right right enter");
    assert_eq!(heard().last().unwrap(), "link b");
}

#[test]
fn selects_and_copies_across_paragraphs() {
    let mut h = rich(r#"selectable="true" size="200 100" markup="一[link=a]二[/link]三&#10;四五""#);
    let links = h.record("e", &["link"]);
    h.drag([17.0, 10.0], [17.0, 30.0]);
    assert!(h.key("ctrl+c") && !h.key("w") && !h.key("up"));
    assert_eq!((h.ui.clipboard().read(), links.take().len()), (Some("二三\n四".into()), 0));
    h.click_at([400.0, 300.0]);
    assert_eq!((selected(&mut h), h.ui.focused()), (String::new(), None));
}

#[test]
fn appending_costs_one_paragraph_and_the_history_is_capped() {
    let mut h = log(200);
    for line in 200..260 {
        let before = shaped(&mut h);
        let atlas_before = h.stats().texture_bytes;
        call(&mut h, "append", &format!("[color=red]{}[/color]", hanzi(line * 20, 20)));
        let stats = h.frame();
        assert_eq!(shaped(&mut h) - before, 1);
        // The paragraph, and the scroll bar's thumb. When the atlas grows, all that is shown is painted again.
        assert!(stats.painted <= 2 || line == 200 || stats.texture_bytes > atlas_before, "{stats:?}");
    }
    let kept: Vec<String> = (210..260).map(|line| hanzi(line * 20, 20)).collect();
    assert_eq!(h.text("e"), kept.join("\n"));
    assert_eq!(h.string("e", "markup").matches("[color=#ff0000]").count(), 50);
}

#[test]
fn a_log_sticks_to_its_end_unless_the_player_has_scrolled_up() {
    let mut h = log(60);
    let is_at_end = |h: &mut Harness| h.number("e", "scroll-y") == h.number("e", "scroll-max-y");
    assert!(is_at_end(&mut h) && h.number("e", "scroll-y") > 0.0);
    h.hover("e");
    h.wheel(0.0, -3.0);
    h.wait(0.5);
    let reading = crop(&mut h, [0, 0, 180, 100]);
    (0..5).for_each(|line| (call(&mut h, "append", &hanzi(line, 30)), h.frame()).0);
    assert!(!is_at_end(&mut h) && crop(&mut h, [0, 0, 180, 100]) == reading);
    h.wheel(0.0, 100.0);
    h.wait(0.5);
    call(&mut h, "append", "[color=red]一[/color]");
    assert!(is_at_end(&mut h) && crop(&mut h, [0, 80, 16, 20]).contains(&RED));
    call(&mut h, "append", "一");
    h.set("e", "scroll-y", 0);
    assert_eq!(h.number("e", "scroll-y"), 0.0);
}

#[test]
fn a_log_that_has_run_for_long_looks_like_a_fresh_one() {
    let [mut old, mut fresh] = [(); 2].map(|()| {
        let mut h = harness().screen(300, 200, 1.25);
        h.open(r#"<RichText id="e" size="200 100" padding="3" max-paragraphs="20" scroll-bars="never"/>"#);
        h
    });
    for line in 0..1500 {
        call(&mut old, "append", &hanzi(line % 7, 5 + line % 23));
        old.ui.update(0.0);
    }
    (1480..1500).for_each(|line| call(&mut fresh, "append", &hanzi(line % 7, 5 + line % 23)));
    assert!(screen(&mut old) == screen(&mut fresh));
}

#[test]
fn a_typewriter_reveals_graphemes_without_moving_them() {
    let mut h = rich(r#"reveal-speed="10" markup="[color=red]一二三四五六[/color]""#);
    let done = h.record("e", &["revealed"]);
    let shown = |h: &mut Harness| (0..6).filter(|at| crop(h, [at * 16, 0, 16, 20]).contains(&RED)).count();
    h.wait(0.25);
    assert_eq!((shown(&mut h), h.rect("e")[2], h.value("e", "revealing")), (2, 96.0, true.into()));
    h.wait(0.5);
    assert_eq!((shown(&mut h), done.take().len(), h.ui.sleep_time()), (6, 1, None));
    h.set("e", "markup", "[color=red]七八九[/color]");
    assert_eq!(shown(&mut h), 0);
    h.call("e", "reveal_all", &[]);
    assert_eq!((shown(&mut h), done.take().len()), (3, 1));
}

#[test]
fn the_game_defines_tags_even_after_the_text_was_set() {
    let mut h = rich(r#"markup="[rare]一[/rare]二[item=7] [rare]open""#);
    let scope = h.ui.host_scope().clone();
    h.ui.define_tag(&scope, "rare", Function::new(|_, _| Ok("[color=red][u]".into())));
    let item = |_: &mut _, value: &[Value]| Ok(format!("[link={0}]Sword {0}[/link][item=8]", value[0]).into());
    h.ui.define_tag(&scope, "item", Function::new(item));
    assert_eq!(h.text("e"), "一二Sword 7[item=8] [rare]open");
    assert_eq!([0, 16].map(|x| crop(&mut h, [x, 0, 16, 20]).contains(&RED)), [true, false]);
}

#[test]
fn every_change_gives_the_picture_of_a_fresh_widget() {
    let markup = "一二三，[link=a]four five[/link] six&#10;[b]七八九十[/b]";
    let changes = [
        ("width", "90"),
        ("padding", "7"),
        ("wrap", "false"),
        ("text-align", "right"),
        ("font-size", "21"),
        ("wrap", "true"),
        ("color", "red"),
        ("outline", "1 blue"),
        ("line-height", "1.8"),
        ("paragraph-gap", "5"),
        ("height", "50"),
        ("link-color", "lime"),
        ("bold", "true"),
        ("text-align", "start"),
        ("direction", "rtl"),
        ("text-shadow", "1 1 red"),
    ];
    let (mut h, mut all) = (rich(&format!(r#"markup="{markup}""#)), std::collections::BTreeMap::new());
    for (name, value) in changes {
        h.set("e", name, value);
        all.insert(name, value);
        let attributes: String = all.iter().map(|(name, value)| format!(r#" {name}="{value}""#)).collect();
        let mut fresh = rich(&format!(r#"markup="{markup}"{attributes}"#));
        [&mut h, &mut fresh].into_iter().for_each(|h| h.wait(0.3));
        assert!(screen(&mut h) == screen(&mut fresh), "{name}");
    }
}

#[test]
fn a_sheet_is_played_without_shaping_and_only_while_it_is_shown() {
    let mut h = harness();
    h.image("dance.png", [40, 20], |x, _| if x < 20 { RED } else { [255; 4] });
    h.open(r#"<RichText id="e" markup="[img=dance.png frames=2 fps=4]"/>"#);
    let before = shaped(&mut h);
    let frames = [0.1, 0.25, 0.25].map(|seconds| (h.wait(seconds), h.pixel(10, 10)).1);
    assert_eq!((frames, h.rect("e")[2], shaped(&mut h)), ([RED, [255; 4], RED], 20.0, before));
    h.set("e", "visible", false);
    h.wait(0.5);
    assert_eq!(h.ui.sleep_time(), None);
    h.set("e", "visible", true);
    h.frame();
    assert!(h.ui.sleep_time().is_some());
}
