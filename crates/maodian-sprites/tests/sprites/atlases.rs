use maodian_sprites::{ImageLimits, SpriteLoader, encode_png};
use maodian_value::Sides;
use maodian_vfs::{Memory, Vfs};

use crate::{fault, load, load_at, picture, png};

/// `abc/def` upright at x = 0, turned clockwise at x = 3, and anticlockwise at x = 5.
const SHEET: &str = "abcdacf/defebbe/xxxfcad";
/// The same image with its trimmed margin.
const UNTRIMMED: &str = ".abc../.def../....../......";

const SPARROW: &str = r#"<TextureAtlas imagePath="page.png">
<SubTexture name="plain.png" x="0" y="0" width="3" height="2"/>
<SubTexture name="ui/turned.png" x="3" y="0" width="2" height="3" rotated="true" frameX="-1" frameY="0" frameWidth="6" frameHeight="4"/>
</TextureAtlas>"#;
const PLAIN: &str = r#""frame": {"x":0,"y":0,"w":3,"h":2}"#;
const TURNED: &str = r#""frame": {"x":3,"y":0,"w":3,"h":2}, "rotated": true, "trimmed": true,
"spriteSourceSize": {"x":1,"y":0,"w":3,"h":2}, "sourceSize": {"w":6,"h":4}"#;
const OLD_GDX: &str = "\npage.png\nsize: 7,3\nformat: RGBA8888\nplain\n  rotate: false\n  xy: 0, 0\n  size: 3, 2\n  \
    orig: 3, 2\n  offset: 0, 0\n  index: -1\nui/turned\n  rotate: true\n  xy: 5, 0\n  size: 3, 2\n  orig: 6, 4\n  offset: 1, 2\n";
const NEW_GDX: &str =
    "page.png\nsize:7,3\nplain\nbounds:0,0,3,2\n\npage.png\nui/turned\nbounds:5,0,3,2\noffsets:1,2,6,4\nrotate:90";

/// Keys with their values, as a property list's dictionary.
fn dictionary(entries: &[(&str, &str)]) -> String {
    let entry = |(key, value): &(&str, &str)| match value.starts_with('<') {
        true => format!("<key>{key}</key>{value}\n"),
        false => format!("<key>{key}</key><string>{value}</string>\n"),
    };
    format!("<dict>{}</dict>", entries.iter().map(entry).collect::<String>())
}

fn plist(plain: &[(&str, &str)], other: &[(&str, &str)]) -> String {
    let frames = dictionary(&[("plain.png", &dictionary(plain)), ("ui/turned.png", &dictionary(other))]);
    let top = dictionary(&[("frames", &frames), ("metadata", &dictionary(&[("textureFileName", "page.png")]))]);
    let prologue =
        r#"<?xml version="1.0"?><!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "PropertyList-1.0.dtd">"#;
    format!("{prologue}\n<plist version=\"1.0\">{top}</plist>")
}

/// Formats 0 to 3, the last two with a rotated frame.
fn plists() -> [String; 4] {
    let oldest = [("x", "<integer>0</integer>"), ("y", "0"), ("width", "3"), ("height", "2")];
    let trimmed =
        [("offsetX", "<real>-0.5</real>"), ("offsetY", "1"), ("originalWidth", "-6"), ("originalHeight", "4")];
    let plain = ("frame", "{{0, 0}, {3, 2}}");
    // An offset that was rounded, as the rectangle shows.
    let rounded = [("offset", "{-1,1}"), ("sourceColorRect", "{{1,0},{3,2}}"), ("sourceSize", "{6,4}")];
    let newest = [
        ("textureRect", "{{3,0},{3,2}}"),
        ("textureRotated", "<true/>"),
        ("spriteSize", "{3,2}"),
        ("spriteOffset", "{-0.5,1}"),
        ("spriteSourceSize", "{6,4}"),
        ("aliases", "<array><string>twin.png</string></array>"),
    ];
    [
        plist(&oldest, &[oldest, trimmed].concat()),
        plist(&[plain], &[plain, ("offset", "{-0.5,1}"), ("sourceSize", "{6,4}")]),
        plist(&[plain], &[&[("frame", "{{3,0},{3,2}}"), ("rotated", "<true/>")], &rounded[..]].concat()),
        plist(&[("textureRect", "{{0,0},{3,2}}"), ("aliases", "<array/>")], &newest),
    ]
}

fn every_format() -> Vec<(&'static str, String)> {
    let array = format!(r#"[{{"filename": "plain.png", {PLAIN}}}, {{"filename": "ui/turned.png", {TURNED}}}]"#);
    let hash = format!(r#"{{"plain.png": {{{PLAIN}}}, "ui/turned.png": {{{TURNED}}}}}"#);
    let others = [
        ("art/a.xml", SPARROW.into()),
        ("art/a.json", format!(r#"{{"frames": {hash}, "meta": {{"image": "page.png"}}}}"#)),
        ("art/a.txt", format!(r#"{{"frames": {array}, "meta": {{"image": "page.png"}}}}"#)),
        ("art/a.json", format!(r#"{{"textures": [{{"image": "page.png", "frames": {array}}}]}}"#)),
        ("art/a.atlas", OLD_GDX.into()),
        ("art/a.atlas", OLD_GDX.replace("ui/turned", "\nui/turned")),
        ("art/a.atlas.txt", NEW_GDX.into()),
    ];
    others.into_iter().chain(plists().map(|plist| ("art/a.plist", plist))).collect()
}

fn atlas(path: &str, descriptor: &str) -> Vfs {
    Memory::new().with("art/page.png", png(SHEET)).with(path, descriptor).into()
}

#[test]
fn every_format_gives_upright_untrimmed_regions_however_it_is_saved() {
    for (path, descriptor) in every_format() {
        for saved in [descriptor.clone(), format!("\u{feff}{}", descriptor.replace('\n', " \r\n"))] {
            let vfs = atlas(path, &saved);
            for (name, expected) in [("plain", "abc/def"), ("plain.png", "abc/def"), ("ui/turned", UNTRIMMED)] {
                let sprite = load(&vfs, &format!("{path}#{name}"));
                assert_eq!((picture(&sprite).as_str(), sprite.warnings.len()), (expected, 0), "{saved}");
            }
        }
    }
}

#[test]
fn an_alias_names_the_same_region() {
    let sprite = load(&atlas("art/a.plist", &plists()[3]), "art/a.plist#twin");
    assert_eq!((picture(&sprite).as_str(), sprite.warnings.len()), (UNTRIMMED, 0));
}

#[test]
fn a_tags_direction_is_read_in_any_letter_case_and_an_unknown_one_is_a_fault() {
    let tagged = |direction: &str| {
        let frame = |x: u32| format!(r#""{x}": {{"frame": {{"x":{x},"y":0,"w":1,"h":1}}}}"#);
        let tag = format!(r#"{{"name": "walk", "from": 0, "to": 1, "direction": "{direction}"}}"#);
        let frames = [frame(0), frame(1)].join(",");
        atlas("art/page.json", &format!(r#"{{"frames": {{{frames}}}, "meta": {{"frameTags": [{tag}]}}}}"#))
    };
    for (direction, first) in [("forward", "a"), ("pingpong", "a"), (" REVERSE ", "b"), ("pingpong_reverse", "b")] {
        assert_eq!(picture(&load(&tagged(direction), "art/page.json#walk")), first, "{direction}");
    }
    assert!(fault(&tagged("backward"), "art/page.json#walk").contains("expected one of forward, reverse"));
}

#[test]
fn a_polygon_leaves_out_the_neighbours_in_its_rectangle() {
    let mesh = r#""verticesUV": [[0,0],[3,0],[0,2]], "triangles": [[0,1,2]]"#;
    let json = format!(r#"{{"frames": {{"plain": {{{PLAIN}, {mesh}}}}}}}"#);
    let cocos = [("textureRect", "{{0,0},{3,2}}"), ("verticesUV", "0 0 3 0 0 2"), ("triangles", "0 1 2")];
    for (path, descriptor) in [("art/page.json", json), ("art/a.plist", plist(&cocos, &cocos))] {
        assert_eq!(picture(&load(&atlas(path, &descriptor), &format!("{path}#plain"))), "ab./d..");
    }
}

#[test]
fn a_pages_scale_keeps_its_regions_at_the_size_that_they_were_drawn() {
    let scaled = |scale: &str| format!("page.png\nscale:{scale}\na\nbounds:0,0,4,2");
    let width = |vfs: &Vfs, scale| load_at(vfs, "art/a.atlas#a", scale).unwrap().size().x;
    assert_eq!(width(&atlas("art/a.atlas", &scaled("0.5")), 1.0), 8.0);
    assert_eq!(width(&atlas("art/a@2x.atlas", &scaled("2")), 1.0), 2.0);
    let both = atlas("art/a.atlas", &scaled("0.5")).with(Memory::new().with("art/a@2x.atlas", scaled("1")));
    assert_eq!([width(&both, 1.0), width(&both, 2.0)], [4.0, 2.0]);
    assert!(fault(&atlas("art/a.atlas", &scaled("0")), "art/a.atlas#a").contains("expected a scale"));
}

#[test]
fn a_sheet_is_decoded_once_until_the_cache_is_trimmed() {
    let (vfs, mut loader) = (atlas("art/a.xml", SPARROW), SpriteLoader::new());
    for name in loader.regions(&vfs, "art/a.xml").unwrap() {
        loader.load(&vfs, &format!("art/a.xml#{name}"), 1.0, &ImageLimits::default()).unwrap();
    }
    assert_eq!((loader.files_decoded(), loader.cached_bytes()), (1, 7 * 3 * 4));
    loader.trim_cache();
    assert_eq!(loader.cached_bytes(), 0);
}

#[test]
fn nine_slice_borders_come_from_the_descriptor() {
    let gdx =
        load(&atlas("art/a@2x.atlas", "page.png\na\nbounds:0,0,7,3\nsplit:2,4,1,0\npad:1,3,-1,-1"), "art/a.atlas#a");
    assert_eq!((gdx.slice, gdx.padding), (Some(Sides::new(1.0, 0.5, 2.0, 0.0)), Some(Sides::new(0.5, 0.5, 1.5, 0.0))));
    for borders in
        [r#""borders": {"left":1,"top":0,"right":1,"bottom":1}"#, r#""scale9Borders": {"x":1,"y":0,"w":1,"h":1}"#]
    {
        let json = format!(r#"{{"frames": {{"a": {{{PLAIN}, {borders}}}}}}}"#);
        assert_eq!(load(&atlas("art/page.json", &json), "art/page.json#a").slice, Some(Sides::new(1.0, 0.0, 1.0, 1.0)));
    }
}

#[test]
fn indexed_frames_get_their_number() {
    let vfs = atlas("art/a.atlas", "page.png\nwalk\nbounds:0,0,1,1\nindex:0\nwalk\nbounds:1,0,1,1\nindex:1");
    assert_eq!(SpriteLoader::new().regions(&vfs, "art/a.atlas").unwrap(), ["walk_0", "walk_1"]);
    assert_eq!(picture(&load(&vfs, "art/a.atlas#walk_1")), "b");
}

#[test]
fn a_premultiplied_page_is_not_multiplied_again() {
    let files = Memory::new().with("p.png", encode_png(1, 1, &[50, 0, 0, 128]));
    let vfs = files.with("a.atlas", "p.png\npma: true\na\nbounds:0,0,1,1").into();
    assert_eq!(*load(&vfs, "a.atlas#a").pixels, [100, 0, 0, 128]);
}

#[test]
fn a_sparrow_atlas_with_a_stale_image_path_uses_its_namesake() {
    let vfs = atlas("art/page.xml", &SPARROW.replace("page.png", "sheet.png"));
    assert_eq!(picture(&load(&vfs, "art/page.xml#plain")), "abc/def");
}

#[test]
fn a_regions_name_in_another_letter_case_warns() {
    assert!(load(&atlas("art/a.xml", SPARROW), "art/a.xml#Plain").warnings[0].contains("another letter case"));
}

#[test]
fn faults_name_their_cause() {
    for (from, to, region, expected) in [
        ("", "", "#plian", "`art/a.xml` has no region `plian` | did you mean `plain`?"),
        ("", "", "", "is an atlas of many images | name one, as in `art/a.xml#plain.png`"),
        ("x=\"0\"", "x=\"5\"", "#plain", "lies outside its sheet of 7×3 pixels"),
        ("x=\"0\"", "x=\"-1\"", "#plain", "art/a.xml:2:33: expected a number that isn't negative, found `-1`"),
        ("x=\"0\"", "x=\"NaN\"", "#plain", "art/a.xml:2:33: expected a number of pixels"),
        ("x=\"0\"", "", "#plain", "art/a.xml:2:2: this region has no `x`"),
        ("width=\"3\"", "width=\"0\"", "#plain", "so it is empty"),
        ("frameWidth=\"6\"", "frameWidth=\"2000000000\"", "#ui/turned", "past the image side limit"),
        ("page.png", "pgae.png", "#plain", "there is no file `art/pgae.png` | did you mean `art/page.png`?"),
        ("page.png", "../../page.png", "#plain", "leads outside the project"),
        ("TextureAtlas", "Sheet", "#plain", "expected `<TextureAtlas>`, found `<Sheet>`"),
        ("TextureAtlas", "plist", "#plain", "has no `frames`, so it is not a sprite atlas"),
        ("<TextureAtlas", "bplist00", "#plain", "is a binary property list"),
    ] {
        let fault = fault(&atlas("art/a.xml", &SPARROW.replace(from, to)), &format!("art/a.xml{region}"));
        assert!(fault.contains(expected), "{fault}");
    }
}

#[test]
fn damaged_descriptors_give_an_error_or_a_whole_image() {
    for (path, descriptor) in every_format() {
        for (at, digit) in descriptor.match_indices(|c: char| c.is_ascii_digit() || c == '\n') {
            for piece in ["", "-9", "2147483647", "-2147483647", "1e99", ":", "\n\n"] {
                let damaged = [&descriptor[..at], piece, &descriptor[at + digit.len()..]].concat();
                if let Ok(sprite) = load_at(&atlas(path, &damaged), &format!("{path}#ui/turned"), 1.0) {
                    assert_eq!(sprite.pixels.len() as u32, sprite.width * sprite.height * 4);
                }
            }
        }
    }
}
