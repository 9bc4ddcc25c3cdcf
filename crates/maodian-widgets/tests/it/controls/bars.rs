//! A bar whose fill changes is cut from the quads that it has, and must look as one that was painted anew.

use maodian_testing::{Harness, Monkey};

use crate::harness;

const BARS: [&str; 9] = [
    r#"src="bar.png" fill-from="right" padding="5 1 2 0""#,
    r#"src="bar.png" fill-from="bottom" flip="vertical" padding="0 2""#,
    r#"src="bar.png" tint="gold" flip="horizontal" padding="3 0""#,
    r#"src="bar.png" slice="3" fill-from="right" tint="gold""#,
    r#"src="bar.png" background="navy" padding="2" fill-from="bottom" grey="true""#,
    r#"background="red" radius="6" border="1 white""#,
    r#"background="linear-gradient(red, blue)" fill-from="clockwise""#,
    r#"src="bar.png" rotate="20""#,
    r#"src="{picture}" fill-from="top""#,
];
const SETTINGS: [(&str, [&str; 3]); 6] = [
    ("width", ["40", "25", "60"]),
    ("left", ["0", "7", "-9"]),
    ("opacity", ["1", "1", "0.5"]),
    ("clip", ["false", "false", "true"]),
    ("shown", ["true", "true", "false"]),
    ("picture", ["bar.png", "other.png", "none"]),
];

fn opened(data: &[(&str, String)]) -> Harness {
    let mut test = harness().screen(80, 190, 1.0);
    test.image("bar.png", [8, 8], |x, y| [x as u8 * 30, y as u8 * 30, 200, 255]);
    test.image("other.png", [8, 8], |x, _| [200, x as u8 * 30, 0, 255]);
    write(&mut test, data);
    let bar = |(index, look)| {
        format!(
            r#"<Image pos="4 {}" width="{{width}}" height="14" visible="{{shown}}" fill="{{fill}}" {look}/>"#,
            index * 20 + 4
        )
    };
    let bars: String = BARS.into_iter().enumerate().map(bar).collect();
    test.open(&format!(
        r#"<Panel pos="{{left}} 0" size="36 190" opacity="{{opacity}}" clip="{{clip}}">{bars}</Panel>"#
    ));
    test
}

fn write(test: &mut Harness, data: &[(&str, String)]) {
    for (name, value) in data {
        match value.parse::<f64>() {
            Ok(number) => test.ui.set_data(*name, number).unwrap(),
            Err(_) => test.ui.set_data(*name, value).unwrap(),
        }
    }
}

#[test]
fn a_refilled_bar_looks_as_a_fresh_one() {
    let mut random = Monkey::new(1);
    let mut data: Vec<_> = SETTINGS.iter().map(|(name, values)| (*name, values[0].to_owned())).collect();
    data.push(("fill", "1".into()));
    let mut live = opened(&data);
    for step in 0..120 {
        data[SETTINGS.len()].1 = (random.below(13) as f32 / 10.0 - 0.1).to_string();
        let setting = random.below(SETTINGS.len() * 3);
        if let Some((_, values)) = SETTINGS.get(setting) {
            data[setting].1 = values[random.below(3)].to_owned();
        }
        write(&mut live, &data);
        live.frame();
        if step % 5 == 0 {
            let (ours, fresh) = (live.render(), opened(&data).render());
            assert!(ours.pixels.iter().zip(&fresh.pixels).all(|(a, b)| a.abs_diff(*b) <= 1), "step {step}: {data:?}");
        }
    }
}
