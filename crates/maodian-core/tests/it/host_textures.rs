//! The game's own textures: how they are batched, asked for and given back.

use std::cell::RefCell;
use std::rc::Rc;

use maodian_core::{HostTexture, Sides, TextureAnswer, TextureProvider, Value, Vec2};
use maodian_soft::SoftRenderer;
use maodian_testing::{Canvas, Harness};

use crate::{BLUE, CLEAR, GREEN, RED, stage};

/// Texture 0 is red beside blue, 1 is green, and 2 is white with half its alpha, not premultiplied.
fn renderer() -> SoftRenderer {
    let mut renderer = SoftRenderer::new();
    renderer.set_host_texture(0, Canvas::from_fn(16, 8, |x, _| if x < 8 { RED } else { BLUE }));
    renderer.set_host_texture(1, Canvas::from_fn(16, 8, |_, _| GREEN));
    renderer.set_host_texture(2, Canvas::from_fn(16, 8, |_, _| [255, 255, 255, 128]));
    renderer
}

/// The name `icon3` stands for a half of one of the three textures.
fn icon(number: u32) -> HostTexture {
    let mut texture = HostTexture::new((number % 3).into(), [16, 8]);
    texture.region = Some([number / 3 % 2 * 8, 0, 8, 8]);
    texture.is_straight = number % 3 == 2;
    texture
}

fn with_icons(width: u32, height: u32, xml: &str) -> Harness {
    let mut test = stage(width, height, 1.0);
    for number in 0..6 {
        test.ui.set_host_image(&format!("icon{number}"), icon(number));
    }
    test.open(xml);
    test.frame();
    test
}

fn buttons(icons: u32) -> Harness {
    let button = |at: u32| {
        let (x, y, icon) = (at % 10 * 100, at / 10 * 36, at % icons);
        let icon = format!(r#"<Image pos="0 0" src="host:icon{icon}"/>"#);
        format!(r#"<Button id="b{at}" pos="{x} {y}" size="96 32" text="b{at}">{icon}</Button>"#)
    };
    with_icons(1280, 720, &format!("<Panel dock='fill'>{}</Panel>", (0..200).map(button).collect::<String>()))
}

#[test]
fn two_hundred_buttons_take_a_draw_for_each_texture() {
    assert_eq!(buttons(1).stats().draw_calls, 2);
    assert_eq!(buttons(6).stats().draw_calls, 4);
}

#[test]
fn a_reordered_screen_is_still_patched_in_place() {
    let mut test = buttons(6);
    test.set("b19", "pos", Vec2::new(1100.0, 40.0));
    let moved = test.frame();
    assert!((moved.draw_calls, moved.painted) == (4, 0) && (1..4000).contains(&moved.uploaded_bytes), "{moved:?}");
    test.set("b7", "text", "b8");
    let renamed = test.frame();
    assert!(renamed.draw_calls == 4 && (1..4000).contains(&renamed.uploaded_bytes), "{renamed:?}");
    assert_eq!(test.frame().uploaded_bytes, 0);
}

#[test]
fn reordering_never_changes_the_picture() {
    const BOXES: usize = 30;
    let mut saved_draws = 0;
    for seed in 0..12 {
        let mut rng = fastrand::Rng::with_seed(seed);
        // A place where the game draws is never passed, so one after each widget keeps the tree's order.
        let mut tests = [false, true].map(|keeps_order| {
            let mut rng = rng.clone();
            let widget = |at: usize| {
                let (x, y, icon, turn) = (rng.u32(..140), rng.u32(..100), rng.u32(..6), rng.u32(..8) / 7 * 30);
                format!(
                    r##"<Panel id="p{at}" pos="{x} {y}" size="18 14" background="#{:06x}c0" rotate="{turn}"
                         host-draw="{keeps_order}">
                        <Image id="i{at}" pos="4 4" src="host:icon{icon}" host-draw="{keeps_order}"/>
                        <Panel pos="9 9" size="12 3" background="#ffff0080" host-draw="{keeps_order}"/>
                    </Panel>"##,
                    rng.u32(..1 << 24)
                )
            };
            let widgets: String = (0..BOXES).map(widget).collect();
            let look = ["", r#"isolate="true" background="gray""#][seed as usize % 2];
            (with_icons(160, 120, &format!("<Panel dock='fill' {look}>{widgets}</Panel>")), renderer())
        });
        for step in 0..25 {
            let [reordered, in_order] =
                tests.each_mut().map(|(test, renderer)| renderer.render(test.ui.update(0.0)).clone());
            assert!(reordered == in_order, "seed {seed}, step {step}");
            saved_draws += (2 * BOXES).saturating_sub(tests[0].0.stats().draw_calls);
            for _ in 0..rng.usize(1..4) {
                let place = Vec2::new(rng.u8(..140).into(), rng.u8(..100).into());
                let (kind, property, value): (_, _, Value) = match rng.u32(..7) {
                    0 | 1 => ("p", "pos", place.into()),
                    2 => ("p", "size", (place / 4.0).into()),
                    3 => ("i", "size", (place / 4.0).into()),
                    4 => ("i", "src", format!("host:icon{}", rng.u32(..6)).into()),
                    5 => ("i", "visible", rng.bool().into()),
                    _ => ("p", "z", rng.i32(0..3).into()),
                };
                let id = format!("{kind}{}", rng.usize(..BOXES));
                for (test, _) in &mut tests {
                    test.set(id.as_str(), property, value.clone());
                }
            }
        }
    }
    assert!(saved_draws > 12 * 25 * BOXES, "{saved_draws}");
}

/// Has `iconN` at once, and `slow` later. It lists its calls.
#[derive(Clone, Default)]
struct Provider(Rc<RefCell<Vec<String>>>);

impl TextureProvider for Provider {
    fn request(&mut self, name: &str) -> TextureAnswer {
        self.0.borrow_mut().push(format!("request {name}"));
        match name.strip_prefix("icon") {
            Some(number) => TextureAnswer::Ready(icon(number.parse().unwrap())),
            None if name == "slow" => TextureAnswer::Pending,
            None => TextureAnswer::Missing,
        }
    }

    fn release(&mut self, name: &str) {
        self.0.borrow_mut().push(format!("release {name}"));
    }
}

fn provided(xml: &str) -> (Harness, Provider) {
    let provider = Provider::default();
    let mut test = stage(100, 100, 1.0);
    test.allow_diagnostics().ui.set_texture_provider(provider.clone());
    test.open(xml);
    test.frame();
    (test, provider)
}

fn pixel(test: &mut Harness, x: u32, y: u32) -> [u8; 4] {
    renderer().render(test.ui.update(0.0)).pixel(x, y)
}

#[test]
fn a_pending_texture_appears_and_only_its_widgets_are_painted() {
    let (mut test, provider) = provided(r#"<Image id="a" src="host:slow"/><Label pos="0 50" text="a"/>"#);
    test.wait(5.0);
    assert_eq!((pixel(&mut test, 2, 2), provider.0.take()), (CLEAR, vec!["request slow".to_owned()]));
    assert!(test.ui.provide_texture("slow", Some(icon(3))));
    assert_eq!(test.frame().painted, 1);
    assert_eq!((test.rect("a"), pixel(&mut test, 0, 0)), ([0.0, 0.0, 8.0, 8.0], BLUE));
    assert!(test.diagnostics().is_empty());
    drop(test);
    assert_eq!(provider.0.take(), ["release slow"]);
}

#[test]
fn a_window_can_wait_for_a_pending_texture() {
    let (mut test, _) =
        provided(r#"<Panel size="50 50" background="blue" wait-for-art="true"><Image src="host:slow"/></Panel>"#);
    assert_eq!(pixel(&mut test, 20, 20), CLEAR);
    test.ui.provide_texture("slow", Some(icon(1)));
    assert_eq!([pixel(&mut test, 2, 2), pixel(&mut test, 20, 20)], [GREEN, BLUE]);
}

#[test]
fn a_texture_is_released_once_it_is_unused_and_asked_for_again() {
    let (mut test, provider) =
        provided(r#"<Image id="a" src="host:icon0"/><Image id="b" pos="20 0" src="host:icon3"/>"#);
    test.wait(5.0);
    assert_eq!(provider.0.take().len(), 2);
    test.set("a", "visible", false);
    test.wait(0.5);
    assert!(provider.0.borrow().is_empty());
    test.wait(3.0);
    assert_eq!((provider.0.take(), test.ui.sleep_time()), (vec!["release icon0".to_owned()], None));
    assert!(!test.ui.provide_texture("icon0", Some(icon(1))));
    test.set("a", "visible", true);
    assert_eq!((pixel(&mut test, 0, 0), provider.0.take()), (RED, vec!["request icon0".to_owned()]));
}

#[test]
fn a_texture_that_is_missing_or_badly_described_warns_by_name() {
    let (mut test, provider) = provided(r#"<Image src="host:none"/><Image id="a" src="host:slow"/>"#);
    let mut outside = icon(0);
    outside.region = Some([12, 0, 8, 8]);
    test.ui.provide_texture("slow", Some(outside));
    assert_eq!(test.rect("a")[2], 32.0);
    let warnings = test.diagnostics().to_string();
    assert!(
        warnings.contains("no texture `none`") && warnings.contains("`slow` can't be shown: its region"),
        "{warnings}"
    );
    drop(test);
    assert_eq!(
        provider.0.take().iter().filter(|call| call.starts_with("release")).collect::<Vec<_>>(),
        ["release slow"]
    );
}

#[test]
fn slices_density_and_straight_alpha_are_heeded() {
    let mut test = with_icons(100, 100, r#"<Image src="host:icon2"/><Image src="host:icon2" pos="10 0" grey="true"/>"#);
    assert_eq!([pixel(&mut test, 4, 4), pixel(&mut test, 14, 4)], [[128; 4]; 2]);
    let mut frame = HostTexture::new(0, [16, 8]);
    frame.slice = Some(Sides::new(10.0, 0.0, 2.0, 0.0));
    frame.density = 2.0;
    test.ui.set_host_image("frame", frame);
    test.open(r#"<Image src="host:frame" pos="0 20" size="80 8"/><Image id="own" src="host:frame" pos="0 40"/>"#);
    assert_eq!([pixel(&mut test, 2, 22), pixel(&mut test, 8, 22)], [RED, BLUE]);
    assert_eq!(test.rect("own"), [0.0, 40.0, 8.0, 4.0]);
}
