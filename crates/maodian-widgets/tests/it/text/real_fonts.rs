//! Real fonts, through layouts. With `MAODIAN_PICTURES` set to a folder they leave pictures.

use std::path::PathBuf;

use maodian_core::Ui;

use super::*;

const FONTS: [(&str, &str); 4] = [
    ("hei.ttc", "wqy/wqy-microhei.ttc"),
    ("zen.ttc", "wqy/wqy-zenhei.ttc"),
    ("sans.ttf", "dejavu/DejaVuSans.ttf"),
    ("emoji.ttf", "noto/NotoColorEmoji.ttf"),
];

/// A project with these fonts as its fallbacks, which come before the harness's own.
fn project(xml: &str) -> Harness {
    let mut h = harness();
    for (name, installed) in FONTS {
        h.file(name, std::fs::read(PathBuf::from("/usr/share/fonts/truetype").join(installed)).expect(installed));
    }
    h.file("maodian.toml", "format = 1\n[text]\nfonts = [\"emoji.ttf\", \"hei.ttc\", \"sans.ttf\", \"zen.ttc\"]");
    let files = std::mem::take(Ui::files_mut(&mut h.ui));
    h.ui.load_project(files).unwrap();
    h.open(xml);
    h
}

fn ink(h: &mut Harness, id: &str) -> Vec<[u8; 4]> {
    let rect = h.rect(id).map(|side| side as u32);
    crop(h, rect).into_iter().filter(|pixel| pixel[3] > 0).collect()
}

fn keep_picture(h: &mut Harness, name: &str) {
    std::env::var_os("MAODIAN_PICTURES").into_iter().for_each(|folder| h.save(PathBuf::from(folder).join(name)));
}

#[test]
#[ignore = "needs the fonts that .ci/checks/ignored-tests installs"]
fn collections_fallbacks_emoji_and_strikes() {
    let mut h = project(
        r#"<Panel layout="column" align="start" gap="4" color="white">
             <Label id="mixed" text="锚点 Maodian 123 Ωμέγα 한글 かな"/>
             <Label id="digits" text="123 #*"/>
             <Label id="family" font-size="32" text="👨‍👩‍👧"/>
             <Label id="one" font-size="32" text="😀"/>
             <Label id="regular" font="hei.ttc" text="iiii"/>
             <Label id="mono" font="WenQuanYi Micro Hei Mono" text="iiii"/>
             <Label id="strike" font="WenQuanYi Zen Hei Sharp" font-size="14" text="点阵字体龙"/>
             <RichText markup="[b]粗体[/b] [i]斜体[/i] [outline=1 red]描边 😀[/outline] [size=28]大[/size] [u]👍🏽 🇨🇳[/u]"/>
           </Panel>"#,
    );
    keep_picture(&mut h, "fonts.png");
    let is_grey = |pixel: &[u8; 4]| pixel[0] == pixel[2];
    assert!(ink(&mut h, "digits").iter().all(is_grey) && !ink(&mut h, "one").iter().all(is_grey));
    assert_eq!(h.rect("family")[2], h.rect("one")[2]);
    assert!(h.rect("mono")[2] > h.rect("regular")[2] * 2.0, "the collection's second font is found");
    let strike = ink(&mut h, "strike");
    assert!(strike.len() > 100 && strike.iter().all(|pixel| *pixel == [255; 4]));
}

#[test]
#[ignore = "needs the fonts that .ci/checks/ignored-tests installs"]
fn arabic_and_hebrew_join_and_run_from_the_right() {
    let mut h = project(
        r#"<Panel layout="column" align="start" gap="4" font-size="20">
             <Edit id="e" width="300" padding="0" text="שלום עולם" caret="0"/>
             <Label id="joined" text="ببب"/>
             <Label id="alone" text="ب"/>
             <Label width="300" text="مرحبا بالعالم، هذا نص طويل فيه 123 و Latin ويلتف على سطرين."/>
             <Label width="150" wrap="false" overflow="ellipsis" text="שלום עולם, זהו טקסט ארוך מאוד"/>
             <RichText width="300" markup="مر[color=red]حب[/color]ا [link=a]بالعالم[/link] [b]שלום[/b]"/>
             <Edit width="150" text="مرحبا بالعالم، هذا نص طويل جدا"/>
           </Panel>"#,
    );
    h.ui.focus(h.find("e"));
    h.frame();
    assert_eq!(caret_rect(&h)[0], 300.0);
    keys(&mut h, "shift+left shift+left shift+left shift+left");
    keep_picture(&mut h, "right-to-left.png");
    assert_eq!(selected(&mut h), "שלום");
    assert!(h.rect("joined")[2] < h.rect("alone")[2] * 2.5);
}

#[test]
#[ignore = "needs the sample fonts in MAODIAN_SHARED"]
fn bitmap_fonts_draw_their_pages_texel_for_texel() {
    let folder = PathBuf::from(std::env::var_os("MAODIAN_SHARED").unwrap()).join("data/formats");
    let mut h = harness();
    for file in
        ["bmfont-text/default.fnt", "bmfont-xml/Comfortaa_Regular_22.fnt", "bmfont-xml/Comfortaa_Regular_22.tga"]
    {
        h.file(file, std::fs::read(folder.join(file)).unwrap());
    }
    // This descriptor comes without its page, so each texel of ours spells its own place.
    h.image("bmfont-text/default.png", [256, 256], |x, y| [x as u8, y as u8, 0, 255]);
    h.open(
        r#"<Panel layout="column" align="start" color="white" font="bmfont-xml/Comfortaa_Regular_22.fnt" font-size="22">
             <Label id="text" font="bmfont-text/default.fnt" font-size="15" width="20" text="7"/>
             <Label id="native" text="-1234567890 Critical!"/>
             <Label id="double" font-size="44" color="gold" outline="2 red" text="-1234567890"/>
             <RichText font-size="16" markup="Hit for [size=22][color=tomato]250[/color][/size] 点"/>
           </Panel>"#,
    );
    keep_picture(&mut h, "bitmap-fonts.png");
    let descriptor = std::fs::read_to_string(folder.join("bmfont-text/default.fnt")).unwrap();
    let seven = descriptor.lines().find(|line| line.starts_with("char id=55 ")).unwrap();
    let field = |name| seven.split_whitespace().find_map(|field| field.strip_prefix(name)?.parse::<u8>().ok()).unwrap();
    let [x, y, width, height] = ["x=", "y=", "width=", "height="].map(field);
    let texels: Vec<_> = (y..y + height).flat_map(|y| (x..x + width).map(move |x| [x, y, 0, 255])).collect();
    assert_eq!(ink(&mut h, "text"), texels);
    assert_eq!([h.rect("native")[3], h.rect("double")[3]], [22.0, 44.0]);
    assert!(ink(&mut h, "native").len() > 500 && ink(&mut h, "double").iter().any(|pixel| pixel[1] == 0));
}

#[test]
#[ignore = "needs the fonts that .ci/checks/ignored-tests installs"]
fn stops_are_at_the_top_right_in_a_column() {
    let mut h = project(r#"<Label id="e" writing-mode="vertical" font-size="40" line-height="1" text="。"/>"#);
    for font in ["hei.ttc", "zen.ttc"] {
        h.set("e", "font", font);
        let is_inked = |h: &mut Harness, quarter| crop(h, quarter).iter().any(|pixel| pixel[3] > 0);
        assert!(is_inked(&mut h, [20, 0, 20, 20]) && !is_inked(&mut h, [0, 20, 20, 20]), "{font}");
    }
}
