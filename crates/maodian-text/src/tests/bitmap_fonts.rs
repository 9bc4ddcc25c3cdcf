use super::{first_image, latin};
use crate::{BitmapDescriptor, BitmapPage, FontError, FontId, TextStyle, TextSystem};

const TEXT: &str = "info face=\"Big Hits\" size=-10
common lineHeight=12 base=9 pages=1
page id=0 file=\"my hits.png\"
char id=49 x=0 y=0 width=2 height=4 xoffset=1 yoffset=5 xadvance=5 page=0 letter=\"1\"
char id=50 x=2 y=0 width=2 height=4 xoffset=0 yoffset=5 xadvance=6 page=0
kerning first=49 second=50 amount=-2
";
const XML: &str = r#"<?xml version="1.0"?>
<font><info face="Big Hits" size="10"/><common lineHeight="12" base="9"/>
<pages><page id="0" file="my hits.png"/></pages>
<chars><char id="49" x="0" y="0" width="2" height="4" xoffset="1" yoffset="5" xadvance="5" page="0"/>
<char id="50" x="2" y="0" width="2" height="4" xoffset="0" yoffset="5" xadvance="6" page="0"/></chars>
<kernings><kerning first="49" second="50" amount="-2"/></kernings></font>"#;
const GOLD: [u8; 4] = [255, 200, 0, 255];

/// The same font as [`TEXT`].
fn binary() -> Vec<u8> {
    let words = |words: &[i16]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let blocks = [
        [&words(&[-10, 0, 0, 0, 0, 0, 0])[..], b"Big Hits\0"].concat(),
        [&words(&[12, 9, 4, 4, 1])[..], &[0; 5]].concat(),
        b"my hits.png\0".to_vec(),
        words(&[49, 0, 0, 0, 2, 4, 1, 5, 5, 0, 50, 0, 2, 0, 2, 4, 0, 5, 6, 0]),
        words(&[49, 0, 50, 0, -2]),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (block, kind) in blocks.iter().zip(1..) {
        file.push(kind);
        file.extend((block.len() as u32).to_le_bytes());
        file.extend(block);
    }
    file
}

fn add<'a>(
    system: &mut TextSystem,
    descriptor: impl Into<BitmapDescriptor<'a>>,
    pixel: [u8; 4],
) -> Result<FontId, FontError> {
    system.add_bitmap_font(descriptor, &mut |file| match file {
        "my hits.png" => Ok(BitmapPage::new(4, 4, pixel.repeat(16).into())),
        "short.png" => Ok(BitmapPage::new(4, 4, pixel.into())),
        _ => Err("no such file".into()),
    })
}

#[test]
fn every_spelling_gives_the_same_kerned_glyphs() {
    let saved = |source: &str| format!("\u{FEFF}{}", source.replace('\n', "\r\n"));
    let (texts, binary) = ([TEXT.into(), XML.into(), saved(TEXT), saved(XML), TEXT.replace('\n', "\r")], binary());
    for descriptor in texts.iter().map(BitmapDescriptor::from).chain([BitmapDescriptor::binary(&binary).unwrap()]) {
        assert_eq!(descriptor.pages().unwrap(), ["my hits.png"]);
        let mut system = latin();
        let font = add(&mut system, descriptor, GOLD).unwrap();
        assert_eq!((system.family("big hits"), system.native_size(font)), (Some(font), Some(10.0)));
        let style = TextStyle { font: Some(font), ..TextStyle::new(10.0) };
        let paragraph = system.shape("121x", &style);
        let pens: Vec<_> = paragraph.glyphs().map(|glyph| (glyph.x, glyph.y)).collect();
        assert_eq!(pens, [(0.0, 9.0), (3.0, 9.0), (9.0, 9.0), (14.0, 9.0)]);
        assert_eq!((paragraph.size().y, paragraph.missing_chars()), (12.0, &[][..]));
        let image = first_image(&mut system, "1", &style, 0.0);
        assert_eq!((image.left, image.top, image.colored, image.pixels), (1, -4, true, GOLD.repeat(8)));
    }
}

#[test]
fn whole_multiples_scale_sharply_and_opaque_grey_is_coverage() {
    let mut system = latin();
    let style = TextStyle { font: add(&mut system, TEXT, [90, 90, 90, 255]).ok(), ..TextStyle::new(20.0) };
    let image = first_image(&mut system, "1", &style, 0.0);
    assert_eq!((image.left, image.top, image.width, image.colored), (2, -8, 4, false));
    assert_eq!(image.pixels, [90; 4 * 8 * 4]);
}

#[test]
fn faults_are_reported_with_their_line() {
    let refusal = |descriptor: &str| add(&mut latin(), descriptor, GOLD).unwrap_err().to_string();
    for (from, to, message) in [
        ("width=2", "width=-2", "line 4: `width=-2` is out of range"),
        ("y=0", "y=4", "line 4: '1' reaches outside its 4×4 page; 2 characters in all are cut or left out"),
        ("base=9", "base=nine", "line 2: `base` must be a number, not `nine`"),
        (" xadvance=6", "", "line 5: `char` has no `xadvance`"),
        ("my hits", "gone", "line 3: cannot load page `gone.png`: no such file"),
        ("my hits", "short", "line 3: page `short.png` is 4×4 but has 4 bytes"),
        ("common", "uncommon", "not a BMFont descriptor: it has no `common`"),
    ] {
        assert_eq!(refusal(&TEXT.replace(from, to)), message);
    }
    assert!(refusal(&XML.replace("</chars>", "</char>")).starts_with("line 5: "));
    assert!(refusal(&XML.replace("x=\"2\"", "x=\"nine\"")).starts_with("line 5: "));
    assert!(refusal(&"<a>".repeat(100_000)).starts_with("line 1: "));
}

#[test]
fn a_glyph_off_its_page_costs_only_that_glyph() {
    for (to, message, left_and_width) in [
        ("x=3 y=0", "line 5: '2' reaches outside its 4×4 page", Some((0, 1))),
        ("x=-1 y=0", "line 5: '2' reaches outside its 4×4 page", Some((1, 1))),
        ("x=4 y=0", "line 5: '2' reaches outside its 4×4 page", None),
        ("page=1 x=2 y=0", "line 5: '2' is on page 1, which the font doesn't have", None),
    ] {
        let mut system = latin();
        let font = add(&mut system, &TEXT.replace("x=2 y=0", to), GOLD).unwrap();
        assert_eq!(system.font_warning(font).unwrap().to_string(), message);
        let style = TextStyle { font: Some(font), ..TextStyle::new(10.0) };
        assert_eq!(first_image(&mut system, "1", &style, 0.0).pixels, GOLD.repeat(8));
        // Only the bitmap font's glyphs are coloured.
        let second = first_image(&mut system, "2", &style, 0.0);
        assert_eq!(second.colored.then_some((second.left, second.width)), left_and_width);
    }
}

#[test]
fn a_damaged_binary_descriptor_names_its_fault() {
    let refusal = |bytes: &[u8]| add(&mut latin(), BitmapDescriptor::Binary(bytes), GOLD).unwrap_err().to_string();
    let whole = binary();
    for length in [3, 6, 20, whole.len() - 1] {
        assert!(refusal(&whole[..length]).contains("truncated"));
    }
    assert!(refusal(b"BMF\x02").contains("version 2"));
}

#[test]
#[ignore = "needs the sample fonts in MAODIAN_SHARED"]
fn descriptors_from_real_exporters_load() {
    let folder = std::path::PathBuf::from(std::env::var("MAODIAN_SHARED").unwrap()).join("data/formats");
    for (file, page_height, size, line_height, text, width) in [
        ("bmfont-text/default.fnt", 256, 15.0, 21.0, ".`_", 20.0),
        ("bmfont-xml/Comfortaa_Regular_22.fnt", 128, 22.0, 22.0, "!#", 16.0),
    ] {
        let mut system = latin();
        let descriptor = std::fs::read_to_string(folder.join(file)).unwrap();
        let page = BitmapPage::new(256, page_height, vec![128; 256 * page_height as usize * 4].into());
        let font = system.add_bitmap_font(&descriptor, &mut |_| Ok(page.clone())).unwrap();
        let paragraph = system.shape(text, &TextStyle { font: Some(font), ..TextStyle::new(size) });
        assert_eq!((paragraph.size().x, paragraph.size().y), (width, line_height), "{file}");
    }
}
