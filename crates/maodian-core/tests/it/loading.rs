//! Loading in jobs, and files that arrive late. The tests run the jobs themselves, so nothing depends on timing.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::ErrorKind;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::task::Wake;

use maodian_core::{Function, Job, Loading, OpenOptions, Value};
use maodian_soft::Canvas;
use maodian_sprites::encode_png;
use maodian_testing::Harness;
use maodian_vfs::Reader;

use crate::{BLUE, CLEAR, GREEN, RED, stage};

struct Rig {
    test: Harness,
    jobs: Rc<RefCell<Vec<Job>>>,
}

fn png(size: u32, color: [u8; 4]) -> Vec<u8> {
    encode_png(size, size, &color.repeat((size * size) as usize))
}

fn with_art() -> Harness {
    let mut test = stage(200, 200, 1.0);
    test.file("red.png", png(20, RED)).file("blue@2x.png", png(40, BLUE)).file("large.png", png(600, GREEN));
    test.file("sheet.json", r#"{"meta": {"image": "large.png"}, "frames": {"a": {"frame": {"x": 0, "y": 0, "w": 12, "h": 7}, "rotated": true}}}"#);
    test.file("dot.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10"><circle cx="5" cy="5" r="5" fill="red"/></svg>"#);
    test
}

impl Rig {
    fn new(xml: &str) -> Self {
        let mut test = with_art();
        let jobs = Rc::<RefCell<Vec<Job>>>::default();
        let queue = jobs.clone();
        test.ui.set_loading(Loading::jobs(move |job| queue.borrow_mut().push(job)));
        test.ui.open_text("main.xml", &format!("<Layout>{xml}</Layout>")).unwrap();
        test.ui.update(0.0);
        Self { test, jobs }
    }

    fn run_jobs(&mut self) {
        let jobs = self.jobs.take();
        std::thread::spawn(|| jobs.into_iter().rev().for_each(Job::run)).join().unwrap();
    }

    /// Returns how many updates that took.
    fn finish(&mut self) -> usize {
        let is_done = |_: &usize| {
            self.run_jobs();
            self.test.ui.update(0.0);
            self.test.ui.loading_progress().is_done()
        };
        (1..100).find(is_done).expect("loading ends")
    }

    fn set(&mut self, id: &str, property: &str, value: impl Into<Value>) {
        self.test.ui.set(self.test.find(id), property, value).unwrap();
        self.test.ui.update(0.0);
    }

    fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        picture(&self.test).pixel(x, y)
    }
}

/// Unlike the harness's own, it runs no frame.
fn picture(test: &Harness) -> Canvas {
    maodian_soft::SoftRenderer::new().render(test.ui.frame())
}

fn is_blank(test: &Harness) -> bool {
    let picture = picture(test);
    (0..200).all(|y| (0..200).all(|x| picture.pixel(x, y) == CLEAR))
}

const SCREEN: &str = r#"
    <Image id="red" src="red.png"/><Image id="blue" src="blue.png" pos="30 0"/><Image id="cut" src="sheet.json#a" pos="60 0"/>
    <Image src="large.png" pos="0 30" size="50 50" grey="true"/><Image src="dot.svg" pos="60 30" size="40 40"/>
    <Panel pos="110 30" size="30 30" background="red.png"/>
    <Label pos="0 100" text="Loading" outline="1 black" shadow="1 1 2 black"/><Label pos="0 130" text="Fill" text-fill="red.png"/>"#;

fn immediate_picture() -> Canvas {
    let mut test = with_art();
    test.open(SCREEN);
    picture(&test)
}

#[test]
fn nothing_is_drawn_until_it_has_loaded_and_nothing_moves() {
    let mut rig = Rig::new(SCREEN);
    assert!(is_blank(&rig.test));
    let rects = |rig: &mut Rig| ["red", "blue", "cut"].map(|id| rig.test.rect(id));
    let before = rects(&mut rig);
    assert_eq!(before, [[0.0, 0.0, 20.0, 20.0], [30.0, 0.0, 20.0, 20.0], [60.0, 0.0, 12.0, 7.0]]);
    rig.finish();
    assert_eq!(rects(&mut rig), before);
    assert!(picture(&rig.test) == immediate_picture());
    rig.test.ui.update(0.0);
    assert_eq!((rig.test.ui.sleep_time(), rig.test.stats().painted), (None, 0));
}

#[test]
fn without_threads_the_work_is_spread_over_updates() {
    let mut rig = Rig::new("");
    rig.test.ui.set_loading(Loading::Spread);
    rig.test.ui.open_text("screen.xml", &format!("<Layout>{SCREEN}</Layout>")).unwrap();
    rig.test.ui.update(0.0);
    assert_eq!(rig.test.ui.sleep_time(), Some(0.0));
    assert!(rig.finish() > 1);
    assert!(picture(&rig.test) == immediate_picture());
}

#[test]
fn a_player_a_dropped_job_and_a_change_of_mode_each_finish_the_loading() {
    let ways: [fn(&mut Rig); 3] = [
        |rig| maodian_core::Player::new().frame(&mut rig.test.ui),
        |rig| {
            rig.jobs.take();
            rig.test.ui.update(0.0);
        },
        |rig| {
            rig.test.ui.set_loading(Loading::Immediate);
            rig.test.ui.update(0.0);
        },
    ];
    for finish in ways {
        let mut rig = Rig::new(SCREEN);
        finish(&mut rig);
        assert!(rig.test.ui.loading_progress().is_done());
        assert!(picture(&rig.test) == immediate_picture());
    }
}

#[test]
fn a_job_that_ends_wakes_the_host() {
    struct Counter(AtomicUsize);
    impl Wake for Counter {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }
    let mut rig = Rig::new(r#"<Image src="red.png"/>"#);
    assert!(rig.test.ui.sleep_time().is_some_and(|sleep| sleep > 0.0 && sleep < 0.1), "with no waker, it polls");
    let wakes = Arc::new(Counter(AtomicUsize::new(0)));
    rig.test.ui.set_waker(wakes.clone().into());
    rig.test.ui.update(0.0);
    assert_eq!(rig.test.ui.sleep_time(), None);
    rig.run_jobs();
    assert_eq!((wakes.0.load(Ordering::Relaxed), rig.test.ui.sleep_time()), (1, Some(0.0)));
}

#[test]
fn what_is_on_the_screen_stays_until_its_successor_is_ready() {
    let mut rig = Rig::new(r#"<Image id="a" src="red.png" size="20 20"/><Label id="b" pos="0 50" text="1"/>"#);
    rig.finish();
    rig.set("a", "src", "blue.png");
    assert_eq!(rig.pixel(5, 5), RED);
    rig.finish();
    assert_eq!(rig.pixel(5, 5), BLUE);

    rig.set("b", "text", "234");
    assert!(rig.test.ui.loading_progress().is_done(), "a few new glyphs are rasterised at once");
    rig.test.ui.set_device_scale(2.0);
    rig.test.ui.update(0.0);
    assert!(rig.test.ui.loading_progress().is_done(), "and so is all that a new scale needs");
}

#[test]
fn a_window_waits_for_its_art_and_scripts_hear_of_progress() {
    let mut rig = Rig::new(
        r#"<Panel id="window" size="100 100" background="blue" wait-for-art="true" visible="false">
             <Image src="red.png"/><Label text="Bag" pos="0 50"/></Panel>"#,
    );
    let events = rig.test.record("window", &["ready"]);
    let heard = Rc::<RefCell<Vec<f64>>>::default();
    let fractions = heard.clone();
    let listener = Function::new(move |_, arguments| {
        fractions.borrow_mut().extend(arguments[0].field("fraction").as_number());
        Ok(Value::Nil)
    });
    let scope = rig.test.ui.host_scope().clone();
    rig.test.ui.subscribe(&scope, "ui:loading", listener);

    rig.set("window", "visible", true);
    assert!(is_blank(&rig.test) && events.take_names().is_empty());
    assert_eq!(rig.test.ui.widget_at([50.0, 50.0].into()), None);
    rig.finish();
    assert_eq!([rig.pixel(5, 5), rig.pixel(90, 5)], [RED, BLUE]);
    assert_eq!(events.take_names(), ["ready"]);
    assert_eq!((heard.borrow().first(), heard.borrow().last()), (Some(&0.0), Some(&1.0)));
}

#[test]
fn uploads_are_spread_and_preloaded_art_shows_at_once() {
    let mut rig = Rig::new(r#"<Image id="a" size="20 20"/>"#);
    let paths = ["0.png", "1.png", "2.png", "3.png"];
    for path in paths {
        rig.test.file(path, png(400, RED));
    }
    let preload = rig.test.ui.preload_images(paths);
    rig.test.ui.start_preload(preload);
    assert_eq!(rig.finish(), 4);
    rig.set("a", "size", Value::from([400.0, 400.0]));
    rig.set("a", "src", "3.png");
    assert_eq!(rig.pixel(5, 5), RED);
}

#[test]
fn a_large_image_is_uploaded_in_bands_and_shown_when_it_is_whole() {
    let mut rig = Rig::new(r#"<Image id="a" src="red.png" size="1100 1100" pos="0 -900"/>"#);
    rig.test.file("wall.png", png(1100, BLUE));
    rig.finish();
    rig.set("a", "src", "wall.png");
    rig.run_jobs();
    rig.test.ui.update(0.0);
    assert_eq!(rig.pixel(5, 5), RED, "the old image stays meanwhile");
    let mut uploads = vec![rig.test.stats().uploaded_bytes];
    while !rig.test.ui.loading_progress().is_done() {
        rig.test.ui.update(0.0);
        uploads.push(rig.test.stats().uploaded_bytes);
    }
    assert!(uploads.len() == 4 && uploads.iter().all(|bytes| *bytes < 2200 << 10), "{uploads:?}");
    assert_eq!([rig.pixel(5, 0), rig.pixel(199, 199)], [BLUE; 2]);
}

type Downloads = Arc<Mutex<HashMap<&'static str, Vec<u8>>>>;

/// Mounts a reader that answers "later" for each of `names` until it is put into the map.
fn mount_downloads(test: &mut Harness, names: &[&'static str]) -> Downloads {
    let downloads = Downloads::default();
    let (arrived, names) = (downloads.clone(), names.to_vec());
    test.ui.files_mut().mount(Reader::new(move |path: &str| {
        let missing = if names.contains(&path) { ErrorKind::WouldBlock } else { ErrorKind::NotFound };
        arrived.lock().unwrap().get(path).cloned().ok_or(missing.into())
    }));
    downloads
}

#[test]
fn a_late_image_appears_in_every_mode() {
    for mode in [None, Some(Loading::Immediate), Some(Loading::Spread)] {
        let mut rig = Rig::new("");
        mode.into_iter().for_each(|mode| rig.test.ui.set_loading(mode));
        let downloads = mount_downloads(&mut rig.test, &["late.png", "back.png"]);
        let xml =
            r#"<Layout><Image id="a" src="late.png"/><Panel pos="50 0" size="9 9" background="back.png"/></Layout>"#;
        rig.test.ui.open_text("late.xml", xml).unwrap();
        for _ in 0..20 {
            rig.run_jobs();
            rig.test.ui.update(0.0);
            assert!(rig.test.stats().vertices == 0 && rig.test.ui.sleep_time().is_some());
        }
        downloads.lock().unwrap().extend([("late.png", png(30, GREEN)), ("back.png", png(4, RED))]);
        rig.finish();
        assert_eq!([rig.pixel(25, 25), rig.pixel(55, 5), rig.pixel(35, 5)], [GREEN, RED, CLEAR]);
        assert!(rig.test.ui.take_diagnostics().is_empty());
    }
}

#[test]
fn a_late_image_that_nothing_shows_any_more_is_given_up() {
    let mut rig = Rig::new(r#"<Image id="a" size="9 9"/>"#);
    mount_downloads(&mut rig.test, &["late.png"]);
    rig.set("a", "src", "late.png");
    rig.set("a", "src", "red.png");
    rig.finish();
    rig.test.ui.update(0.0);
    assert_eq!((rig.pixel(5, 5), rig.test.ui.sleep_time()), (RED, None));
}

#[test]
fn a_missing_image_warns_and_appears_once_it_is_mounted() {
    let mut rig = Rig::new(r#"<Image src="patch.png" size="9 9"/>"#);
    rig.finish();
    assert!(rig.test.ui.take_diagnostics().to_string().contains("main.xml:1"));
    rig.test.file("patch.png", png(4, BLUE));
    rig.finish();
    assert_eq!(rig.pixel(5, 5), BLUE);
}

#[test]
fn a_layout_opens_once_its_import_has_arrived() {
    let mut rig = Rig::new("");
    let downloads = mount_downloads(&mut rig.test, &["part.xml"]);
    rig.test.file("bag.xml", r#"<Layout><Import src="part.xml"/><Slot id="slot"/></Layout>"#);
    let results = Rc::<RefCell<Vec<bool>>>::default();
    for path in ["bag.xml", "absent.xml"] {
        let results = results.clone();
        let note = move |_: &mut _, opened: maodian_core::Result<_>| results.borrow_mut().push(opened.is_ok());
        rig.test.ui.open_later(path, Value::Nil, &OpenOptions::default(), note).unwrap();
    }
    for _ in 0..5 {
        rig.run_jobs();
        rig.test.ui.update(0.0);
    }
    assert_eq!(*results.borrow(), [false]);
    let part = r#"<Layout><Component name="Slot"><Panel size="9 9" background="red"/></Component></Layout>"#;
    downloads.lock().unwrap().insert("part.xml", part.into());
    rig.finish();
    assert_eq!((&results.borrow()[..], rig.pixel(5, 5)), (&[false, true][..], RED));
}

#[test]
fn a_large_path_is_baked_by_a_job_and_keeps_up_once_it_changes() {
    let mut rig = Rig::new(
        r#"<Shape id="large" path="M0 0 L150 0 L0 150 Z" background="red"/>
           <Shape pos="160 0" path="M0 0 L30 0 L0 30 Z" background="blue"/>"#,
    );
    assert_eq!([rig.pixel(10, 10), rig.pixel(165, 5)], [CLEAR, BLUE]);
    assert_eq!(rig.finish(), 1);
    assert_eq!([rig.pixel(10, 10), rig.pixel(140, 140)], [RED, CLEAR]);
    rig.set("large", "path", "M150 0 L150 150 L0 150 Z");
    assert_eq!([rig.pixel(10, 10), rig.pixel(140, 140)], [CLEAR, RED]);
    assert!(rig.test.ui.loading_progress().is_done());
}
