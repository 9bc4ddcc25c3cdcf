//! Past a limit the answer is an error that names it, at little cost. Below it, the cost is linear.

use super::memory::allocated;
use super::*;

const MIB: usize = 1 << 20;

/// Opens a layout that must warn or fail, within `most_bytes`.
#[track_caller]
fn complaint(h: &mut Harness, xml: &str, most_bytes: usize) -> String {
    h.file("main.xml", format!("<Layout>{xml}</Layout>"));
    let mut words = String::new();
    let bytes = allocated(|| {
        words = h.ui.open("main.xml").err().map(|error| error.to_string()).unwrap_or_default();
        h.ui.update(0.0);
    });
    assert!(bytes < most_bytes, "{bytes} bytes");
    words + &h.diagnostics().to_string()
}

/// A PNG that claims a size and holds no pixels.
fn hollow_png(h: &Harness, width: u32, height: u32) -> Vec<u8> {
    let mut png = h.ui.files().read("a.png").unwrap().bytes.to_vec();
    png[16..24].copy_from_slice(&[width.to_be_bytes(), height.to_be_bytes()].concat());
    let step = |crc: u32, _| crc >> 1 ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
    let crc = !png[12..29].iter().fold(!0, |crc, byte| (0..8).fold(crc ^ u32::from(*byte), step));
    png[29..33].copy_from_slice(&crc.to_be_bytes());
    png
}

#[test]
fn an_oversized_layout_import_or_descriptor_is_refused_unread() {
    let large = " ".repeat(16 * MIB + 1);
    for xml in [
        &large,
        r#"<Import src="large.xml"/>"#,
        r#"<Image src="large.xml#a"/>"#,
        r#"<Label font="large.fnt" text="a"/>"#,
    ] {
        let mut h = harness();
        h.file("large.xml", &large).file("large.fnt", &large);
        let words = complaint(&mut h, xml, 8 * MIB);
        assert!(words.contains("limit") && (words.contains("16 MiB") || words.contains("16777216")), "{words}");
    }
}

#[test]
fn an_oversized_image_is_refused_before_it_is_decoded() {
    for (width, height, limit) in [(16_385, 1, "16384"), (16_000, 16_000, "256")] {
        let mut h = harness();
        let png = hollow_png(&h, width, height);
        let words = complaint(h.file("huge.png", png), r#"<Image src="huge.png"/>"#, 8 * MIB);
        assert!(words.contains("limit") && words.replace(',', "").contains(limit), "{words}");
    }
}

#[test]
fn live_images_keep_to_their_limit() {
    let mut h = harness();
    h.ui.limits_mut().image_bytes = MIB;
    (0..9).for_each(|at| _ = h.image(&format!("{at}.png"), [256, 256], |_, _| [at, 0, 0, 255]));
    let words =
        complaint(&mut h, &(0..9).map(|at| format!(r#"<Image src="{at}.png"/>"#)).collect::<String>(), 32 * MIB);
    assert!(words.contains("live images past their limit") && h.stats().texture_bytes <= MIB + MIB / 4, "{words}");
}

#[test]
fn lists_inside_lists_stop_at_the_limit_of_widgets() {
    let mut h = harness();
    h.ui.limits_mut().widgets = 400;
    let nested =
        r#"<List count="1000000" row-height="1" size="100 1000">"#.repeat(4) + "<Panel/>" + &"</List>".repeat(4);
    assert!(complaint(&mut h, &nested, 256 * MIB).contains("limit of 400 live widgets"));
}

#[test]
fn ten_times_the_size_costs_about_ten_times_as_much() {
    type Xml = fn(usize) -> String;
    let cases: [(&str, Xml); 8] = [
        ("nested flows", |n| r#"<Panel layout="column"><Label text="a b"/>"#.repeat(n / 8) + &"</Panel>".repeat(n / 8)),
        ("a chain of anchors", |n| {
            let link = |at| format!(r#"<Panel id="p{at}" size="9 9" left="p{}.left+1"/>"#, at + 1);
            (0..n).map(link).collect::<String>() + &format!(r#"<Panel id="p{n}"/>"#)
        }),
        ("a wrapped flow", |n| {
            format!(r#"<Panel layout="row" wrap="true" width="200">{}</Panel>"#, "<Button/>".repeat(n))
        }),
        ("an unbroken word", |n| format!(r#"<Label width="100" text="{}"/>"#, "m".repeat(n * 10))),
        ("one grapheme", |n| format!(r#"<Edit text="e{}"/>"#, "\u{301}".repeat(n))),
        ("a long field", |n| format!(r#"<Edit multiline="true" size="200 99" text="{}"/>"#, "一 two ".repeat(n * 2))),
        ("nested tags", |n| {
            format!(r#"<RichText width="200" markup="{}{}"/>"#, "[b]a[i]".repeat(n), "[/i]b[/b]".repeat(n))
        }),
        ("a list", |n| format!(r#"<List count="{}"/>"#, n * 100_000)),
    ];
    for (name, xml) in cases {
        let [small, large] = [200, 2000].map(|size| {
            let mut h = harness();
            h.allow_diagnostics().open("<Panel/>");
            let mut solved = 0;
            let bytes = allocated(|| {
                h.open(&xml(size));
                solved = h.stats().laid_out;
                play(&mut h);
            });
            [bytes, solved]
        });
        assert!((0..2).all(|at| large[at] <= small[at] * 16), "{name}: {small:?} and {large:?}");
    }
}

#[test]
fn rounded_clips_on_one_spot_do_not_multiply_their_pieces() {
    let [few, many] = [4, 40].map(|levels| {
        let mut h = harness();
        let clips = r#"<Panel clip="true" radius="12">"#.repeat(levels);
        h.open(&(clips + r#"<Panel background="red"/>"# + &"</Panel>".repeat(levels)));
        assert_eq!([h.pixel(1, 1), h.pixel(6, 6)], [[0; 4], [255, 0, 0, 255]]);
        h.stats().vertices
    });
    assert_eq!(few, many);
}

#[test]
fn the_deepest_trees_and_longest_chains_fit_a_small_stack() {
    let run = || {
        let openings = [
            r#"Panel layout="row" padding="0.1""#,
            r#"Panel layout="grid""#,
            r#"Panel dock="fill" clip="true" rotate="1" background="red""#,
            r#"ScrollView layout="column""#,
            r#"ScrollView size="101% 101%""#,
            r#"Dialog layout="column" radius="0" shadow="none" border="none""#,
            r#"Button popup="true" size="99 99""#,
            r#"Repeat count="1""#,
            r#"List count="1" size="99 99""#,
        ];
        for opening in openings {
            let (mut h, name) = (harness(), opening.split(' ').next().unwrap());
            // An overflow ends the process, with no chance to say more.
            eprintln!("{opening}");
            let top = h.open(
                &(format!("<{opening}>").repeat(255) + r#"<Edit text="a"/>"# + &format!("</{name}>").repeat(255)),
            );
            h.click_at([12.0, 12.0]);
            h.key("tab");
            h.ui.remove(top).unwrap();
            assert_eq!(h.frame().widgets, 0);
        }
        let mut h = harness();
        let level = r#"<Panel layout="column" padding="1"><Panel size="9 2"/>"#;
        let top = h.open(&(level.repeat(200) + r#"<Label text="一二三四"/>"# + &"</Panel>".repeat(200)));
        assert_eq!(h.rect(top)[2..], [464.0, 820.0]);
        h.set(top, "width", 432);
        assert_eq!(h.rect(top)[3], 840.0);

        let link = |at| format!(r#"<Panel id="p{at}" size="9 9" left="p{}.left+1"/>"#, at + 1);
        h.open(&((0..20_000).map(link).collect::<String>() + r#"<Panel id="p20000"/>"#));
        h.set("p20000", "pos", "5 0");
        assert_eq!(h.rect("p0")[0], 20_005.0);
    };
    std::thread::Builder::new().stack_size(MIB).spawn(run).unwrap().join().unwrap();
}
