//! A frame costs what changed.

use maodian_core::{Preload, Stats};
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

#[test]
fn moving_or_fading_a_label_paints_nothing() {
    let mut test = window();
    for (property, value) in
        [("opacity", "0.5"), ("translate", "3 4"), ("opacity", "0"), ("translate", "0 0"), ("opacity", "1")]
    {
        test.set("n5", property, value);
        let [laid_out, painted, uploaded] = work(test.frame());
        assert!(
            laid_out + painted == 0 && (1..1000).contains(&uploaded),
            "{property}: {laid_out} {painted} {uploaded}"
        );
    }
    assert!(test.render().pixels == window().render().pixels);
}

#[test]
fn labels_that_come_and_go_in_a_large_window_upload_little_more_than_themselves() {
    let add = |test: &mut Harness, number: usize| {
        let label = test.ui.create("Label").unwrap();
        test.set(label, "text", number);
        test.set(label, "pos", [number as f32 * 3.0, 210.0]);
        test.ui.add(test.find("window"), label).unwrap();
        label
    };
    let [mut test, mut fresh] = [window(), window()];
    let mut labels = std::collections::VecDeque::new();
    let mut large_uploads = 0;
    for number in 10..100 {
        labels.push_back(add(&mut test, number));
        if labels.len() > 5 {
            test.ui.remove(labels.pop_front().unwrap()).unwrap();
        }
        let stats = test.frame();
        assert_eq!((stats.painted, stats.draw_calls), (1, 1));
        large_uploads += usize::from(stats.uploaded_bytes > 20_000);
    }
    assert!(large_uploads <= 3, "{large_uploads}");
    for number in 95..100 {
        add(&mut fresh, number);
    }
    assert!(test.render().pixels == fresh.render().pixels);
}

#[test]
fn a_resized_box_is_stretched_and_looks_as_if_painted() {
    let looks = [
        r#"background="a.png" slice="3 4 6 2""#,
        r#"background="red" radius="6" border="2 blue" ring="3 lime""#,
        r#"ring="3 lime""#,
    ];
    for look in looks {
        let sized = |size: [f32; 2]| {
            let mut test = crate::stage(80, 80, 1.0);
            test.image("a.png", [40, 40], |x, y| [x as u8 * 6, y as u8 * 6, 0, 255]);
            test.open(&format!(r#"<Panel id="a" side="center" size="{} {}" {look}/>"#, size[0], size[1]));
            test
        };
        let mut test = sized([70.0, 60.0]);
        for size in
            [[50.0, 71.0], [41.0, 40.0], [40.0, 41.0], [20.0, 30.0], [9.0, 3.0], [0.0, 9.0], [60.0, 60.0], [61.0, 58.0]]
        {
            test.set("a", "size", size);
            assert!(test.render().pixels == sized(size).render().pixels, "{look} at {size:?}");
        }
        assert_eq!(test.stats().painted, 0, "{look}");
    }
}

#[test]
fn what_was_preloaded_on_a_thread_is_neither_rasterised_nor_read_again() {
    let xml = r#"<Panel id="late" visible="false"><Label id="like" text="你好" font-size="20" outline="1 black" bold="true"/><Image src="a.png" pos="0 40"/></Panel>"#;
    let [mut test, mut plain] = [(); 2].map(|()| crate::stage(100, 100, 1.25));
    for test in [&mut test, &mut plain] {
        test.image("a.png", [8, 8], |_, _| crate::RED).open("<Panel/>");
    }
    let on_thread = |preload: Preload| std::thread::spawn(|| preload.run()).join().unwrap();
    let images = on_thread(test.ui.preload_images(["a.png", "gone.png"]));
    test.ui.add_preloaded(images);
    test.file("a.png", "no longer a picture");
    for test in [&mut test, &mut plain] {
        test.ui.open_text("late.xml", &format!("<Layout>{xml}</Layout>")).unwrap();
    }
    let text = test.ui.preload_text(test.find("like"), "好你好").unwrap();
    test.ui.add_preloaded(on_thread(text));
    test.frame();

    test.set("late", "visible", true);
    plain.set("late", "visible", true);
    assert!(test.render().pixels == plain.render().pixels);
    let vertex_bytes = test.stats().vertices * 20;
    assert!(test.stats().uploaded_bytes <= vertex_bytes && plain.stats().uploaded_bytes > vertex_bytes);
}

/// A thousand widgets that follow `t`, and as many instances with an anchor of their own inside.
fn followers() -> Harness {
    let slot = r#"<Component name="Slot"><Panel size="9 9"><Panel id="t" size="2 2"/><Panel left="t.right"/></Panel></Component>"#;
    let crowd = r#"<Panel left="t.right" size="1 1"/><Slot/>"#.repeat(1000);
    let mut test = open(&format!(
        r#"{slot}<Panel id="t" size="9 9"/><Panel id="u" size="20 9"/><Panel>{crowd}</Panel><Panel id="box"/>"#
    ));
    test.frame();
    test
}

#[test]
fn an_anchored_widget_comes_changes_and_goes_at_its_own_cost() {
    let mut test = followers();
    let widget = test.ui.create("Panel").unwrap();
    test.set(widget, "left", "t.right");
    test.ui.add(test.find("box"), widget).unwrap();
    assert_eq!((test.frame().linked, test.rect(widget)[0]), (1, 9.0));
    test.set(widget, "left", "u.right");
    assert_eq!((test.frame().linked, test.rect(widget)[0]), (1, 20.0));
    test.ui.remove(widget).unwrap();
    let stats = test.frame();
    assert_eq!([stats.linked, stats.laid_out], [0, 0]);
}

#[test]
fn an_id_inside_a_new_instance_concerns_only_that_instance() {
    let mut test = followers();
    let slot = test.ui.create("Slot").unwrap();
    test.ui.add(test.find("box"), slot).unwrap();
    assert_eq!(test.frame().linked, 1);
}

#[test]
fn a_hit_in_a_crowd_tests_few_widgets() {
    let mut test = window();
    for _ in 0..3 {
        test.move_to([45.0, 30.0]);
    }
    test.ui.pointer_move(maodian_core::Pointer::Mouse, [75.0, 30.0]);
    assert!((1..20).contains(&test.frame().hit_tested), "{:?}", test.stats());
}

#[test]
fn what_is_far_outside_the_screen_is_neither_painted_nor_moved() {
    let row = |at: usize| format!(r#"<Panel id="r{at}" pos="0 {}" size="100% 9" background="red"/>"#, at * 10);
    let mut test =
        open(&format!(r#"<Panel id="tall" size="300 5000">{}</Panel>"#, (0..500).map(row).collect::<String>()));
    test.frame();
    assert!((30 * 4..60 * 4).contains(&test.stats().vertices), "{:?}", test.stats());
    test.set("r400", "pos", [5.0, 3000.0]);
    assert_eq!(work(test.frame()), [1, 0, 0]);
    test.set("tall", "width", 350);
    // Only the panel itself is painted, and its rows are stretched.
    assert_eq!(test.frame().painted, 1);
}
