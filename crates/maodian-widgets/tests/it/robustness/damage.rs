//! Damaged fonts and images, in a UI that goes on.

use super::*;

fn damaged(bytes: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    // Tables and headers are at the start.
    let reach = bytes.len().min(1 << random.u32(6..14));
    (0..random.usize(1..8))
        .for_each(|_| bytes[random.usize(..reach)] = [0, 255, 127, random.u8(..)][random.usize(..4)]);
    bytes.truncate(if random.u8(..8) == 0 { random.usize(..bytes.len()) } else { bytes.len() });
    bytes
}

#[test]
fn a_damaged_font_or_image_leaves_the_rest_of_the_screen_right() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut h = harness();
    let image = h.ui.files().read("a.png").unwrap().bytes.to_vec();
    let fonts = [maodian_text::test_font(), maodian_text::test_emoji_font()];
    h.allow_diagnostics().open(r#"<Panel side="bottom-right" size="9 9" background="red" z="1"/>"#);
    let mut faults = 0;
    for round in 0..300 {
        let _doing = Doing(format!("round {round}"));
        h.file(&format!("{round}.ttf"), damaged(fonts[round % 2].as_ref(), &mut random));
        h.file(&format!("{round}.png"), damaged(&image, &mut random));
        let xml = format!(
            r#"<Layout><Edit font="{round}.ttf" text="一二😀a" outline="1 red" background="{round}.png" slice="2"/></Layout>"#
        );
        let field = h.ui.open_text("damaged.xml", &xml).unwrap();
        h.click_at([20.0, 8.0]);
        assert_drawable(&h, &round);
        assert!(round % 50 != 0 || h.pixel(235, 155) == [255, 0, 0, 255]);
        faults += usize::from(h.diagnostics().to_string().contains(&format!("{round}.")));
        h.ui.remove(field).unwrap();
    }
    assert!(faults > 200, "{faults}");
}
