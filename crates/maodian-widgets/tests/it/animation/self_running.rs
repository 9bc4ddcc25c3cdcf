use maodian_testing::Harness;

use super::{open, samples};

fn with_sheet(xml: &str) -> Harness {
    let mut test = Harness::with(maodian_widgets::register_all);
    test.image("sheet.png", [16, 16], |x, y| [(x / 8 + y / 8 * 2) as u8 * 50, 0, 0, 255]);
    for number in 9..=11 {
        test.image(&format!("v2/hit_{number:02}.png"), [8, 8], |_, _| [number, 0, 0, 255]);
    }
    test.open(xml);
    test.frame();
    test
}

fn reds<const N: usize>(test: &mut Harness) -> [u8; N] {
    std::array::from_fn(|_| {
        let red = test.pixel(4, 4)[0];
        test.wait(0.1);
        red
    })
}

#[test]
fn a_clip_loops_over_its_cells_and_sleeps_between_them() {
    let mut test = with_sheet(r#"<Clip id="a" src="sheet.png" cells="2 2" frames="3" fps="10"/>"#);
    assert_eq!((test.rect("a"), reds(&mut test)), ([0.0, 0.0, 8.0, 8.0], [0, 50, 100, 0]));
    assert!(test.ui.sleep_time().unwrap() > 0.05);
    test.set("a", "visible", false);
    test.wait(0.2);
    assert_eq!(test.ui.sleep_time(), None);
    test.set("a", "visible", true);
    test.frame();
    assert_eq!(reds(&mut test), [50, 100]);
}

#[test]
fn a_clip_holds_delayed_frames_and_swings() {
    for (attributes, expected) in [
        (r#"delays="0 200ms""#, [0, 50, 50, 50, 100, 0, 50, 50, 50]),
        (r#"repeat-delay="0.2""#, [0, 50, 100, 0, 0, 0, 50, 100, 0]),
        (r#"swing="true""#, [0, 50, 100, 50, 0, 50, 100, 50, 0]),
        (r#"swing="true" loop="false" delays="0 0 0.1""#, [0, 50, 100, 100, 50, 0, 0, 0, 0]),
    ] {
        let mut test =
            with_sheet(&format!(r#"<Clip id="a" src="sheet.png" cells="2 2" frames="3" fps="10" {attributes}/>"#));
        assert_eq!(reds(&mut test), expected, "{attributes}");
        assert_eq!(test.ui.sleep_time().is_none(), attributes.contains("loop"));
    }
    let mut test = with_sheet(r#"<Clip id="a" src="sheet.png" cells="2 2" fps="10" swing="true"/>"#);
    assert_eq!(samples(&mut test, "frame", [600_000.45, 0.1]), [3.0, 2.0]);
}

/// A GIF of one pixel, which has a red of 50 for 100 ms and then of 100 for 200 ms.
fn two_frame_gif() -> Vec<u8> {
    let header = [b"GIF89a".as_slice(), &[1, 0, 1, 0, 0x80, 0, 0], &[50, 0, 0, 100, 0, 0]].concat();
    let frame = |centiseconds: u8, color: u8| {
        let control = [0x21, 0xf9, 4, 0, centiseconds, 0, 0, 0];
        [control.as_slice(), &[0x2c, 0, 0, 0, 0, 1, 0, 1, 0, 0], &[2, 2, 0x44 | color << 3, 1, 0]].concat()
    };
    [header, frame(10, 0), frame(20, 1), vec![0x3b]].concat()
}

#[test]
fn a_gif_plays_in_a_clip_and_in_rich_text() {
    for widget in [r#"<Clip src="a.gif" size="40 40"/>"#, r#"<RichText markup="[img=a.gif]" image-height="40"/>"#] {
        let mut test = Harness::with(maodian_widgets::register_all);
        test.file("a.gif", two_frame_gif()).open(widget);
        test.ui.update(0.0);
        let shown = [0.05, 0.1, 0.1, 0.1].map(|seconds| {
            test.ui.update(seconds);
            test.pixel(20, 20)[0]
        });
        assert_eq!(shown, [50, 100, 100, 50], "{widget}");
        assert!(test.ui.sleep_time().unwrap() > 0.01);
    }
}

/// Four frames of 100, 300, 100 and 200 ms, whose reds are 0, 50, 100 and 150.
fn with_aseprite(attributes: &str) -> Harness {
    let frame = |(index, milliseconds): (u32, u32)| {
        format!(
            r#""hero {index}.aseprite": {{"frame": {{"x":{},"y":0,"w":8,"h":8}}, "duration": {milliseconds}}}"#,
            index * 8
        )
    };
    let frames: Vec<_> = (0..).zip([100, 300, 100, 200]).map(frame).collect();
    let tags = r#"[{"name":"bob","from":1,"to":3,"direction":"pingpong"}, {"name":"back","from":2,"to":3,"direction":"reverse"}]"#;
    let mut test = Harness::with(maodian_widgets::register_all);
    test.file("hero.json", format!(r#"{{"frames": {{{}}}, "meta": {{"frameTags": {tags}}}}}"#, frames.join(",")));
    test.image("hero.png", [32, 8], |x, _| [(x / 8) as u8 * 50, 0, 0, 255]);
    test.open(&format!(r#"<Clip id="a" {attributes}/>"#));
    test.frame();
    test
}

#[test]
fn a_clip_keeps_the_durations_and_tags_of_an_aseprite_atlas() {
    for (attributes, expected) in [
        (r#"src="hero.json#hero 0.aseprite""#, [0, 50, 50, 50, 100, 150, 150, 0]),
        (r#"src="hero.json#hero 0" frames="2""#, [0, 50, 50, 50, 0, 50, 50, 50]),
        (r#"src="hero.json#hero 0" fps="10""#, [0, 50, 100, 150, 0, 50, 100, 150]),
        (r#"src="hero.json#bob""#, [50, 50, 50, 100, 150, 150, 100, 50]),
        (r#"src="hero.json#back" loop="false""#, [150, 150, 100, 100, 100, 100, 100, 100]),
    ] {
        assert_eq!(reds(&mut with_aseprite(attributes)), expected, "{attributes}");
    }
}

#[test]
fn a_still_clip_starts_when_it_is_given_an_animation() {
    let mut test = with_aseprite(r#"src="hero.json#hero 3""#);
    assert_eq!(test.ui.sleep_time(), None);
    test.set("a", "src", "hero.json#back");
    test.frame();
    assert_eq!(reds(&mut test), [150, 150, 100, 150]);
}

#[test]
fn a_clip_of_numbered_pictures_ends_on_its_last() {
    let mut test = with_sheet(r#"<Clip id="a" src="v2/hit_09.png" frames="3" fps="10" loop="false"/>"#);
    let events = test.record("a", &["finish"]);
    assert_eq!((reds(&mut test), events.take().len(), test.ui.sleep_time()), ([9, 10, 11, 11], 1, None));
    test.call("a", "restart", &[]);
    test.frame();
    assert_eq!(reds(&mut test), [9, 10]);
}

#[test]
fn a_cooldown_sweeps_counts_and_finishes() {
    let mut test = open(r#"<Panel size="100 100" background="white"><Cooldown id="a"/></Panel>"#);
    let (events, label) = (test.record("a", &["finish"]), test.part("a", "label"));
    test.call("a", "start", &[4.into()]);
    assert_eq!((samples(&mut test, "remaining", [1.0]), test.text(label).as_str()), ([3.0], "3"));
    assert!(test.pixel(90, 10)[0] == 255 && test.pixel(10, 10)[0] < 100, "the first quarter is clear");
    test.ui.update(2.65);
    assert_eq!((test.text(label).as_str(), events.take().len()), ("0.4", 0));
    test.wait(0.5);
    assert_eq!((test.text(label).as_str(), events.take().len(), test.ui.sleep_time()), ("", 1, None));
    assert_eq!(test.pixel(10, 10), [255; 4]);
    assert!(test.ui.call(test.find("a"), "start", &["soon".into()]).is_err());
}

#[test]
fn a_long_or_hidden_cooldown_lets_the_host_sleep() {
    let mut test = open(r#"<Panel id="p" size="50 50"><Cooldown id="a" duration="600s" ends="{ready}"/></Panel>"#);
    test.ui.set_data("ready", test.ui.time() + 600.0).unwrap();
    test.wait(0.1);
    assert!(test.ui.sleep_time().unwrap() > 1.0 && test.text(test.part("a", "label")) == "10m");
    test.set("p", "visible", false);
    test.wait(3.0);
    assert!(test.ui.sleep_time().unwrap() > 590.0);
    test.wait(550.0);
    test.set("p", "visible", true);
    assert_eq!(test.text(test.part("a", "label")), "47");
}
