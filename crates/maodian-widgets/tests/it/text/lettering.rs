//! Line spacing, underlines, fills and several shadows, in labels and in rich text.

use maodian_testing::Canvas;

use crate::open;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn count(picture: &Canvas, color: [u8; 4]) -> usize {
    picture.pixels.chunks(4).filter(|pixel| *pixel == color).count()
}

#[test]
fn line_spacing_lies_between_lines_and_not_after_the_last() {
    for widget in [r#"Label text="aaaa bbbb&#10;c""#, r#"RichText markup="aaaa bbbb&#10;c""#] {
        let height =
            |spacing: i32| open(&format!(r#"<{widget} id="a" width="50" line-spacing="{spacing}"/>"#)).rect("a")[3];
        assert_eq!([height(7) - height(0), height(-3) - height(0)], [14.0, -6.0], "{widget}");
        assert!(height(-1000) > 0.0);
    }
}

#[test]
fn an_underline_is_that_of_rich_text() {
    let label = open(r#"<Label text="under the line" width="80" underline="true" color="red"/>"#).render();
    let rich = open(r#"<RichText markup="[u]under the line[/u]" width="80" color="red"/>"#).render();
    let plain = open(r#"<Label text="under the line" width="80" color="red"/>"#).render();
    assert!(label.pixels == rich.pixels && count(&label, RED) > count(&plain, RED) + 80);
}

#[test]
fn rich_text_fills_only_what_has_no_colour_of_its_own() {
    let mut test = open(r#"<RichText id="a" markup="H[color=blue]H[/color]" font-size="40" color="white"/>"#);
    test.set("a", "text-fill", "radial-gradient(red, red)");
    let picture = test.render();
    assert!(count(&picture, RED) > 50 && count(&picture, BLUE) > 50 && count(&picture, [255; 4]) == 0);
}

#[test]
fn text_casts_every_shadow_and_none_shows_through_a_translucent_fill() {
    for widget in [r#"Label text="H" shadow"#, r#"RichText markup="H" text-shadow"#] {
        let look = |shadows: &str, fill: &str| {
            open(&format!(r#"<{widget}="{shadows}" pos="40 40" size="200 80" font-size="40" text-fill="{fill}"/>"#))
                .render()
        };
        let both = look("40 0 red, 80 0 blue", "white");
        assert!(count(&both, RED) > 50 && count(&both, RED) == count(&both, BLUE), "{widget}");
        assert_eq!(count(&look("0 0 red, 0 0 blue", "#fff0"), RED), 0, "{widget}");
    }
}

#[test]
fn empty_text_keeps_its_empty_size() {
    for (kind, property) in [("Label", "text"), ("RichText", "markup")] {
        let mut test = open(&format!(r#"<{kind} id="t" padding="2" empty-size="120 50"/>"#));
        assert_eq!(test.rect("t"), [0.0, 0.0, 120.0, 50.0]);
        test.set("t", property, "a");
        assert!(test.rect("t")[2] < 30.0 && test.rect("t")[3] < 30.0);
        test.set("t", property, "");
        assert_eq!(test.rect("t"), [0.0, 0.0, 120.0, 50.0]);
    }
}
