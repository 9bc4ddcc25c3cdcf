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
