use maodian_markup::{Diagnostics, Fit, ProjectFile, Source};
use maodian_value::Vec2;

use crate::assert_fault;

fn parse(toml: &str) -> (ProjectFile, Diagnostics) {
    ProjectFile::parse(&Source::new("maodian.toml", toml.into()))
}

#[test]
fn every_setting_is_read() {
    let (project, faults) = parse(
        "\u{feff}format = 1\r\nentry = '界面\\bag.xml'\r\n[screen]\ndesign = [1_280, 720.5]\nfit = 'Contain'\n\
         [text]\nfonts = ['a.ttf',\n 'b.ttf']\nlanguage = 'zh-CN'\n[look]\ntheme = 'dark.xml'",
    );
    assert!(faults.is_empty(), "{faults}");
    assert_eq!((project.entry.as_str(), project.fit), ("界面\\bag.xml", Fit::Contain));
    assert_eq!(project.design, Some(Vec2::new(1280.0, 720.5)));
    let fonts: Vec<_> = project.fonts.iter().map(|(path, place)| (path.as_str(), place.line())).collect();
    assert_eq!(fonts, [("a.ttf", 7), ("b.ttf", 8)]);
    assert_eq!((project.language.as_deref(), project.theme.as_deref()), (Some("zh-CN"), Some("dark.xml")));
}

#[test]
fn characters_are_ranges_or_themselves() {
    let (project, faults) = parse("[pack]\ntrim = true\ncharacters = ['u+20-7e, U+3000', 'U+4E00–U+9FFF', '锚-点']");
    assert!(faults.is_empty() && project.pack.trim, "{faults}");
    let ranges = [' '..='~', '\u{3000}'..='\u{3000}', '\u{4e00}'..='\u{9fff}', '锚'..='锚', '-'..='-', '点'..='点'];
    assert_eq!(project.pack.characters, ranges);
}

#[test]
fn an_empty_file_gives_the_defaults() {
    let (project, faults) = parse("");
    assert_eq!((project.entry.as_str(), project.design, project.fit, faults.len()), ("main.xml", None, Fit::None, 0));
}

#[test]
fn faults_are_named_where_they_are() {
    for (toml, start, help) in [
        ("entyr = 'a.xml'", "1:1 unknown setting `entyr`", "did you mean `entry`?"),
        ("[scren]", "1:2 unknown setting `scren`", "did you mean `screen`?"),
        ("fit = 'cover'", "1:1 unknown setting `fit`", "under [screen]"),
        ("[text]\nentry = 'a.xml'", "2:1 unknown setting `entry`", "top of the file"),
        ("[screen]\nfit = 'contian'", "2:7 expected \"none\"", "did you mean `contain`?"),
        ("[screen]\nfit = 'cover'", "2:7 `fit` needs a design size", "design ="),
        ("[screen]\ndesign = [0, 720]", "2:10 expected a width and a height", ""),
        ("[screen]\ndesign = [nan, inf]", "2:10 expected a width and a height", ""),
        ("entry = \"ui\\bag.xml\"", "1:9 the `\\` in this path starts an escape", "with `/`"),
        ("entry = \"ui\\main.xml\"", "1:", "with `/`"),
        ("entry = “a.xml”", "1:9 ", "curly quote"),
        ("format = 1\rentry = 'a.xml'", "", "LF or CRLF"),
        ("[pack]\ncharacters = '4E00-9FFF'", "2:14 expected a range such as", ""),
        ("[pack]\ncharacters = 'U+7E-20'", "2:14 expected a range such as", ""),
        ("[pack]\ntrim = 'yes'", "2:8 expected true or false", ""),
        ("exclude = ['raw']", "1:1 unknown setting `exclude`", "under [pack]"),
        ("format = '1'", "1:10 expected a format's number", "without quotes"),
    ] {
        assert_fault(&parse(toml).1, start, help);
    }
}

#[test]
fn good_settings_survive_bad_ones() {
    let (project, faults) = parse("a = 1\nentry = 'b.xml'\n[text]\nfonts = [3, 'c.ttf']");
    assert_eq!((project.entry.as_str(), project.fonts.len(), faults.len()), ("b.xml", 1, 2));
}

#[test]
fn a_newer_format_is_the_only_fault_reported() {
    let (_, faults) = parse("format = 2\nnew-setting = true");
    assert_fault(&faults, "1:10 this project is in format 2", "update Maodian");
    assert_eq!(faults.len(), 1);
}

#[test]
fn deep_nesting_is_an_error_and_no_overflow() {
    crate::on_small_stack(|| {
        for toml in [format!("a = {}", "[".repeat(50_000)), format!("{}a = 1", "a.".repeat(50_000))] {
            assert!(parse(&toml).1.has_errors());
        }
    });
}
