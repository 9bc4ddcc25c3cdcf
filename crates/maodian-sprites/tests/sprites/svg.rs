//! SVG files, honest and hostile.

use maodian_sprites::{ImageLimits, Sprite, SpriteError, SpriteLoader};
use maodian_vfs::{Memory, Vfs};

fn load(bytes: impl AsRef<[u8]>) -> Result<Sprite, SpriteError> {
    SpriteLoader::new().load(&Vfs::from(Memory::new().with("a.svg", bytes)), "a.svg", 1.0, &ImageLimits::default())
}

fn svg(content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20">{content}</svg>"#)
}

const RED_HALF: &str = r#"<rect width="20" height="20" fill="red"/>"#;

#[test]
fn it_is_drawn_at_any_size_however_it_was_saved() {
    let text = format!("<?xml version=\"1.0\"?>\r\n<!-- <g> -->\r\n{}", svg(RED_HALF));
    let utf16: Vec<u8> = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let with_entity = format!(
        r#"<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY st "fill:red">]>{}"#,
        svg(r#"<rect width="20" height="20" style="&st;"/>"#)
    );
    for bytes in [format!("\u{feff}{text}").into_bytes(), utf16, with_entity.into_bytes()] {
        let sprite = load(bytes).unwrap();
        assert_eq!((sprite.size(), sprite.warnings.len()), ([40.0, 20.0].into(), 0));
        let (size, pixels) = sprite.svg.unwrap().render([2, 1]);
        assert_eq!((size, &pixels[..]), ([2, 1], &[255, 0, 0, 255, 0, 0, 0, 0][..]));
    }
}

#[test]
fn styles_clips_markers_and_shadows_are_drawn() {
    let sprite = load(svg(r##"<defs><style>.a{clip-path:url(#c);filter:url(#f)} .b{marker-end:url(#m)}</style>
        <clipPath id="c"><rect width="10" height="20"/></clipPath>
        <filter id="f"><feDropShadow stdDeviation="2"/></filter>
        <marker id="m" overflow="visible"><circle r="3" fill="blue"/></marker><g id="r"><rect width="40" height="20" fill="red"/></g></defs>
        <use class="a" href="#r"/><path class="b" d="M20 10H30" stroke="black"/>"##))
    .unwrap();
    let pixel = |x: usize, y: usize| sprite.pixels.as_chunks::<4>().0[y * 40 + x];
    assert_eq!([pixel(5, 10), pixel(15, 3), pixel(30, 11)], [[255, 0, 0, 255], [0; 4], [0, 0, 255, 255]]);
}

#[test]
fn what_is_not_drawn_is_reported_and_no_other_file_is_read() {
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().join("outside.svg");
    std::fs::write(&outside, svg(RED_HALF)).unwrap();
    let sprite =
        load(svg(&format!(r#"<text y="9">Hi</text><image href="{}" width="40" height="20"/>"#, outside.display())));
    let sprite = sprite.unwrap();
    assert!(sprite.pixels.iter().all(|byte| *byte == 0));
    assert!(sprite.warnings[0].contains("has text") && sprite.warnings[1].contains("<image>"), "{sprite:?}");

    let external = format!(r#"<!DOCTYPE svg [<!ENTITY x SYSTEM "{}">]>{}"#, outside.display(), svg("&x;"));
    assert!(load(external).unwrap_err().to_string().contains("not well-formed"));
}

#[test]
fn a_hostile_file_is_refused_by_the_limit_that_it_is_past() {
    let levels = |level: &dyn Fn(usize) -> String| svg(&(1..12).map(level).collect::<String>());
    let filtered = |filter: &str| svg(&format!(r#"{filter}<rect width="40" height="20" filter="url(#f)"/>"#));
    let long_entity = format!(r#"<!DOCTYPE svg [<!ENTITY a "{}">]>"#, "x".repeat(50_000));
    for (text, limit) in [
        (format!(r#"<!DOCTYPE svg [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]>{}"#, svg("&b;")), "entity limit"),
        (long_entity + &svg(&"&a;".repeat(50_000)), "entity limit"),
        (svg(&"<g id='/>'>".repeat(100_000)), "nesting limit"),
        (
            svg(&(0..500).map(|n| format!(r##"<use id="u{n}" href="#u{}"/>"##, n + 1)).collect::<String>()),
            "nesting limit",
        ),
        (levels(&|n| format!(r#"<g id="g{n}">{}</g>"#, format!(r##"<use href="#g{}"/>"##, n - 1).repeat(9))), "`use`"),
        (
            levels(&|n| {
                format!(r#"<marker id="m{n}"><path d="M0 0h1h1h1h1h1h1" marker-mid="url(#m{})"/></marker>"#, n - 1)
            }),
            "`use`",
        ),
        (filtered(r#"<filter id="f" x="-9999" y="-9999" width="99999" height="99999"><feFlood/></filter>"#), "region"),
        (filtered(r#"<filter id="f"><feGaussianBlur stdDeviation="100000"/></filter>"#), "blur"),
        (
            filtered(r#"<filter id="f"><feTurbulence baseFrequency="1" numOctaves="9"/></filter>"#)
                .replace("<feT", &format!("{}<feT", "<feOffset/>".repeat(2000))),
            "filters past",
        ),
        (
            svg(
                r#"<pattern id="p" width="90000" height="90000" patternUnits="userSpaceOnUse"><rect width="1" height="1"/></pattern><rect width="9" height="9" fill="url(#p)"/>"#,
            ),
            "patterns past",
        ),
        (svg(r#"<path d="M0 0H40" stroke="red" stroke-dasharray="0.00001"/>"#), "dashes past"),
        (svg(RED_HALF).replace("40", "4000000"), "side limit"),
    ] {
        let error = load(&text).err().unwrap_or_else(|| panic!("not past the {limit}")).to_string();
        assert!(error.contains("`a.svg`") && error.contains(limit), "{limit}: {error}");
    }
}
