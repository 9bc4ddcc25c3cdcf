//! Any value for any property, method or host's call gives an error or a harmless result.

use maodian_core::{Fit, Sides, Vec2};

use super::memory::allocated;
use super::*;

const MOST_BYTES: usize = 256 << 20;

fn extremes() -> Vec<Value> {
    let numbers = [f64::NAN, f64::INFINITY, 0.0, -1.0, 1e-30, 1e-6, 0.5, 16_000.0, 1e6, 1e9, -1e9, 1e300];
    let texts = ["", "w", "1e9%", "1e6 0", "0 1e6", "1e6 red", "0 0 1e6 red", "w.right+1e9", "\0\u{202E}[", "a.png#"];
    let others = [i64::MAX.into(), i64::MIN.into(), true.into(), false.into(), Value::Nil, Value::list([f64::NAN; 2])];
    numbers.map(Value::from).into_iter().chain(texts.map(Value::from)).chain(others).collect()
}

fn open(name: &str) -> Harness {
    let mut h = harness();
    h.ui.limits_mut().widgets = 3000;
    h.allow_diagnostics().open(&sample(name));
    h
}

fn survive(h: &mut Harness, doing: String, act: impl FnOnce(&mut Harness) -> bool) {
    let doing = Doing(doing);
    let bytes = allocated(|| {
        if act(h) {
            h.click_at([12.0, 12.0]);
            h.key("right");
            assert_drawable(h, &doing.0);
        }
    });
    assert!(bytes < MOST_BYTES, "{} bytes", bytes);
}

#[test]
fn each_property_takes_any_value() {
    for name in types().iter().map(String::as_str) {
        let mut h = open(name);
        let (widget, ty) = (h.find("w"), h.ui.widget_types().find(|ty| ty.name() == name).unwrap());
        // The common properties are tried on a type of each sort.
        let is_typical = ["Image", "Button", "Edit", "List", "Dialog"].contains(&name);
        let infos: Vec<_> =
            if is_typical { ty.all_properties().cloned().collect() } else { ty.own_properties().to_vec() };
        for property in infos.iter().map(|info| &*info.name) {
            let before = h.ui.value(widget, property).unwrap();
            for value in extremes() {
                survive(&mut h, format!("{name} {property} = {value:?}"), |h| {
                    h.ui.set(widget, property, value).is_ok()
                });
            }
            _ = h.ui.set(widget, property, before);
        }
    }
}

#[test]
fn absurd_values_together_do_no_harm() {
    let (extremes, mut random) = (extremes(), fastrand::Rng::with_seed(1));
    for name in types().iter().map(String::as_str) {
        for _ in 0..3 {
            let mut h = open(name);
            let widget = h.find("w");
            let properties: Vec<_> =
                h.ui.widget_type_of(widget).unwrap().all_properties().map(|info| info.name.clone()).collect();
            let mut written = Vec::new();
            while written.len() < 16 {
                let (property, value) = (&**random.choice(&properties).unwrap(), random.choice(&extremes).unwrap());
                written.extend(h.ui.set(widget, property, value.clone()).ok().map(|()| (property, value)));
            }
            survive(&mut h, format!("{name} {written:?}"), |h| (play(h), true).1);
        }
    }
}

#[test]
fn each_method_takes_any_arguments() {
    for name in types().iter().map(String::as_str) {
        let mut h = open(name);
        let widget = h.find("w");
        let methods: Vec<_> =
            h.ui.widget_type_of(widget).unwrap().methods().iter().map(|method| method.name.clone()).collect();
        for (method, value) in methods.iter().flat_map(|method| extremes().into_iter().map(move |it| (method, it))) {
            survive(&mut h, format!("{name}:{method}({value:?})"), |h| {
                (1..=3).filter(|count| h.ui.call(widget, method, &vec![value.clone(); *count]).is_ok()).count() > 0
            });
        }
    }
}

#[test]
fn the_host_may_give_any_size_scale_or_time() {
    let all: String = types().iter().map(|name| sample(name).replace(r#"id="w" "#, "")).collect();
    let calls: [fn(&mut Harness, f32); 6] = [
        |h, number| h.ui.resize(number as u32, number as u32),
        |h, number| h.ui.set_device_scale(number),
        |h, number| h.ui.set_fit(Fit::Cover, Vec2::splat(number)),
        |h, number| h.ui.set_safe_insets(Sides::all(number)),
        |h, number| h.ui.set_keyboard_height(number),
        |h, number| _ = h.ui.update(number.into()),
    ];
    for (at, call) in calls.into_iter().enumerate() {
        let mut h = harness();
        h.allow_diagnostics().open(&all);
        for number in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 0.0, -1.0, 1e-30, 1e30, 1.0] {
            let _doing = Doing(format!("call {at} with {number}"));
            call(&mut h, number);
            play(&mut h);
            assert_drawable(&h, &(at, number));
        }
    }
}
