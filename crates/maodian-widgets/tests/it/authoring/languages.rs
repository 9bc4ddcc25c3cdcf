use maodian_core::Value;
use maodian_testing::Harness;

use super::{brief, harness};

fn translated() -> Harness {
    let mut test = harness();
    test.file("languages/ar.ftl", "hello = salam");
    test.file("languages/en.ftl", "hello = Hello\ngold = { $gold ->\n [one] One coin\n *[other] { $gold } coins\n}");
    test.file("languages/zh-CN/main.ftl", "\u{feff}hello = 你好\r\ngold = { $gold } 金币\r\n");
    test
}

#[test]
fn messages_follow_the_language_and_their_variables() {
    let mut test = translated();
    test.ui.set_data("gold", 1).unwrap();
    test.open(r#"<Label id="a" text="@hello"/><Label id="b" text="@gold"/><Label id="c" text="{language()}"/>"#);
    let texts = |test: &mut Harness| ["a", "b", "c"].map(|id| test.text(id));
    assert_eq!(texts(&mut test), ["Hello", "One coin", "en"]);
    test.ui.set_language("zh_cn");
    assert_eq!(texts(&mut test), ["你好", "1 金币", "zh-CN"]);
    test.ui.set_language("ar");
    test.ui.set_data("gold", 5).unwrap();
    assert_eq!(texts(&mut test), ["salam", "5 coins", "ar"]);
    assert_eq!(test.ui.translate("gold", &Value::map([("gold", 2)])).unwrap(), "2 coins");
    test.ui.set_language("pseudo");
    assert!(test.text("a").starts_with('«'));
}

#[test]
fn a_missing_message_warns_and_shows_its_name() {
    let mut test = translated();
    test.allow_diagnostics().open(r#"<Label id="a" text="@helo"/>"#);
    let faults = test.diagnostics();
    assert!(test.text("a") == "helo" && !faults.has_errors() && faults.to_string().contains("did you mean `hello`?"));
}

#[test]
fn check_names_the_languages_that_lack_a_message() {
    let faults = translated().ui.check_text(
        "a.xml",
        "<Layout>\n<Label text='@gold'/><Label text='@hello' tooltip='{msg(\"helo\")}'/></Layout>",
    );
    assert_eq!(
        brief(&faults),
        ["2:14 the message `gold` is missing in `ar`", "2:52 there is no message `helo`; did you mean `hello`?"]
    );
}

#[test]
fn a_right_to_left_language_mirrors_what_asks_for_it() {
    let mut test = translated();
    test.open(r#"<Panel direction="auto" size="200 50"><Panel id="a" pos="10 0" size="20 20"/></Panel><Panel id="b" size="20 20"/>"#);
    for (language, x) in [("ar", 170.0), ("en", 10.0)] {
        test.ui.set_language(language);
        assert_eq!([test.rect("a")[0], test.rect("b")[0]], [x, 0.0]);
    }
}

#[test]
fn mirroring_swaps_the_start_and_end_of_text() {
    for widget in ["Label text", "Button text", "Edit text", "RichText markup"] {
        let [ltr, rtl] = [("ltr", ["right", "left"]), ("rtl", ["start", "end"])].map(|(direction, aligns)| {
            aligns.map(|align| {
                let mut test = translated();
                test.open(&format!(r#"<{widget}="一二" size="200 40" direction="{direction}" text-align="{align}"/>"#));
                test.render()
            })
        });
        assert!(ltr == rtl && ltr[0] != ltr[1], "{widget}");
    }
}

#[test]
fn a_languages_folder_overrides_images() {
    let mut test = translated();
    test.image("art/logo.png", [4, 4], |_, _| [255, 0, 0, 255]);
    test.image("languages/zh-CN/art/logo.png", [8, 4], |_, _| [0, 0, 255, 255]);
    test.open(r#"<Image id="a" src="art/logo.png"/>"#);
    for (language, width, color) in
        [("zh-CN", 8.0, [0, 0, 255, 255]), ("ar", 4.0, [255, 0, 0, 255]), ("zh", 8.0, [0, 0, 255, 255])]
    {
        test.ui.set_language(language);
        test.frame();
        assert_eq!((test.rect("a")[2], test.pixel(1, 1)), (width, color), "{language}");
    }
}

#[test]
fn a_languages_fonts_come_first() {
    let mut test = translated();
    test.file("languages/zh-CN/fonts/block.fnt", "info face=\"Block\" size=16\ncommon lineHeight=16 base=16 scaleW=8 scaleH=8 pages=1\npage id=0 file=\"block.png\"\nchar id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=40 page=0\n");
    test.image("languages/zh-CN/fonts/block.png", [8, 8], |_, _| [255; 4]);
    test.open(r#"<Label id="a" text="A"/>"#);
    let usual = test.rect("a")[2];
    for (language, width) in [("zh-CN", 40.0), ("en", usual)] {
        test.ui.set_language(language);
        assert_eq!(test.rect("a")[2], width);
    }
    assert!(usual < 20.0);
}

#[test]
fn a_theme_mirrors_the_whole_screen_and_translates_parts() {
    let mut test = translated();
    test.file(
        "theme.xml",
        r#"<Layout><Style for="Screen" direction="auto"/><Style for="Dialog"><Part name="close" alt="@hello"/></Style></Layout>"#,
    );
    test.ui.set_theme("theme.xml").unwrap();
    test.open(r#"<Dialog id="a" pos="10 0" size="200 100"/>"#);
    for (language, x, alt) in [("ar", 1070.0, "salam"), ("en", 10.0, "Hello")] {
        test.ui.set_language(language);
        assert_eq!((test.rect("a")[0], test.string(test.part("a", "close"), "alt").as_str()), (x, alt));
    }
}

#[test]
fn images_are_chosen_by_script_as_messages_are() {
    let mut test = translated();
    for (folder, width) in [("", 1), ("languages/zh-CN/", 2), ("languages/zh_TW/", 3), ("languages/en-GB/", 4)] {
        test.image(&format!("{folder}logo.png"), [width, 1], |_, _| [255; 4]);
    }
    test.open(r#"<Image id="a" src="logo.png"/>"#);
    for (language, width) in [("zh-SG", 2.0), ("zh_HK.UTF-8", 3.0), ("zh-CHT", 3.0), ("en", 1.0), ("en-AU", 4.0)] {
        test.ui.set_language(language);
        assert_eq!(test.rect("a")[2], width, "{language}");
    }
}

#[test]
fn messages_load_from_any_depth_but_not_from_dot_files() {
    let mut test = translated();
    test.file("languages/de/shop/Items.FTL", "hello = Hallo\rgold = Gold\r")
        .file("languages/._en.ftl", [0, 5, 22, 255]);
    test.open(r#"<Label id="a" text="@hello"/>"#);
    test.ui.set_language("de");
    assert_eq!(test.text("a"), "Hallo");
}

#[test]
fn translations_in_another_format_are_reported() {
    let mut test = translated();
    let unread = ["all.csv", "de.po", "en.ftl.txt", "fr/strings.json", "fr/LC_MESSAGES/game.mo"];
    for name in unread.into_iter().chain(["README.txt", "fr/atlas.json", "fr/fonts/OFL.txt"]) {
        test.file(&format!("languages/{name}"), "");
    }
    test.file("atlas.json", "").allow_diagnostics().open("<Label/>");
    let faults = test.diagnostics();
    let named: Vec<_> = faults.iter().filter_map(|fault| fault.message().split('`').nth(1)).collect();
    assert_eq!(named, unread.map(|name| format!("languages/{name}")));
    assert!(!faults.has_errors());
}
