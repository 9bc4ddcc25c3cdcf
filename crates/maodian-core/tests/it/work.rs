//! A frame costs what changed.

use maodian_core::Stats;
use maodian_testing::Harness;

use crate::open;

fn window() -> Harness {
    let slot = |at: usize| {
        format!(
            r#"<Button id="s{at}" pos="{} {}" size="30 20"><Label id="n{at}" text="12"/></Button>"#,
            at % 10 * 30,
            at / 10 * 20
        )
    };
    let mut test =
        open(&format!(r#"<Panel id="window" size="300 200">{}</Panel>"#, (0..100).map(slot).collect::<String>()));
    test.frame();
    test
}

fn work(stats: Stats) -> [usize; 3] {
    [stats.laid_out, stats.painted, stats.uploaded_bytes]
}

#[test]
fn an_idle_frame_and_an_equal_value_do_nothing() {
    let mut test = window();
    assert_eq!(work(test.frame()), [0; 3]);
    test.set("n5", "text", "12");
    test.set("window", "size", [300.0, 200.0]);
    assert_eq!(work(test.frame()), [0; 3]);
    assert_eq!(test.ui.sleep_time(), None);
}

#[test]
fn one_label_costs_one_label() {
    let mut test = window();
    test.set("n5", "text", "21");
    test.frame();
    test.set("n5", "text", "12");
    let [laid_out, painted, uploaded] = work(test.frame());
    assert!(laid_out <= 1 && painted == 1 && uploaded < 1000, "{laid_out} {painted} {uploaded}");
}

#[test]
fn moving_turning_or_fading_a_window_uploads_nothing() {
    for (property, values) in
        [("pos", ["1 1", "2 2"]), ("translate", ["1 1", "2 2"]), ("rotate", ["5", "6"]), ("opacity", ["0.9", "0.8"])]
    {
        let mut test = window();
        let [_, [laid_out, painted, uploaded]] = values.map(|value| {
            test.set("window", property, value);
            work(test.frame())
        });
        assert!(laid_out <= 1 && painted + uploaded == 0, "{property}: {laid_out} {painted} {uploaded}");
    }
}
