use maodian::files::Vfs;
use maodian::soft::{Canvas, Offscreen, SoftRenderer};
use maodian_text::test_font;

use crate::Project;

fn warnings(project: &Project) -> Vec<String> {
    project.pack().0.warnings.iter().map(|warning| warning.message().to_owned()).collect()
}

/// The entry as it is drawn without the machine's fonts, with `text` as a player's, and whether a glyph was missing.
fn draw(files: &Vfs, text: &str) -> (Canvas, bool) {
    let mut ui = maodian::new_ui();
    ui.resize(400, 80);
    ui.set_system_fonts(false);
    ui.open_project(files.clone(), None).expect("the project");
    ui.set_data("said", text).expect("the text");
    ui.update(0.0);
    (SoftRenderer::new().capture(ui.frame()).expect("a picture"), !ui.take_diagnostics().is_empty())
}

#[test]
fn a_language_that_no_packed_font_can_draw_is_a_warning() {
    let project = Project::new("", r#"<Label text="@bag"/>"#);
    project.file("languages/en.ftl", "# 注释\nbag = Bag").file("languages/ru.ftl", "bag = Сумка");
    project.file("languages/zh-CN.ftl", "bag = 背包").file("languages/ja.ftl", "bag = 鞄");
    let [japanese, chinese] = ["`鞄`, which the messages in `ja` use", "`包背`, which the messages in `zh-CN` use"]
        .map(|end| format!("no font in the pack has {end}"));
    // A font counts only where it is used.
    project.file("fonts/Body.ttf", test_font());
    assert_eq!(warnings(&project), [japanese.clone(), chinese]);
    project.file("languages/zh/fonts/Body.ttf", test_font());
    assert_eq!(warnings(&project), [japanese]);
    project.file("maodian.toml", "[text]\nfonts = ['fonts/Body.ttf']");
    assert_eq!(warnings(&project), [""; 0]);
    project.file("bag.xml", r#"<Layout><Label text="가방"/></Layout>"#);
    assert_eq!(warnings(&project), ["no font in the pack has `가방`, which the layouts and scripts use"]);
}

/// Packs `font` trimmed, and checks that it draws the same as before. Returns its size.
fn trimmed_size(font: &[u8], message: &str) -> usize {
    let settings = "[text]\nfonts = ['a.ttf']\n[pack]\ntrim = true\ncharacters = ['U+4E00-4E0F', '龙']";
    let project = Project::new(settings, r#"<Label text="@m"/><Label text="剑{said}" pos="0 40" font-size="15"/>"#);
    let (report, pack) = project.file("a.ttf", font).file("languages/zh.ftl", format!("m = {message}")).pack();
    assert_eq!(report.subset_fonts.len(), 1, "{}", report.warnings);
    let whole = maodian::find_project(project.path("")).expect("the project").vfs;
    assert!(draw(&pack, "一万龙 AVfi 12") == draw(&whole, "一万龙 AVfi 12"));
    assert_eq!([draw(&whole, "虎").1, draw(&pack, "虎").1], [false, true]);
    pack.read("a.ttf").expect("the font").bytes.len()
}

#[test]
fn a_subset_font_draws_the_projects_text_and_the_stated_characters() {
    let font = test_font();
    assert!(trimmed_size(font.as_ref(), "背包，满了。") < font.as_ref().len() / 20);
}

#[test]
#[ignore = "needs Noto Sans CJK and WenQuanYi Micro Hei installed"]
fn real_collections_with_either_kind_of_outlines_are_subset() {
    for path in ["opentype/noto/NotoSansCJK-Regular.ttc", "truetype/wqy/wqy-microhei.ttc"] {
        let font = std::fs::read(format!("/usr/share/fonts/{path}")).unwrap();
        assert!(trimmed_size(&font, "“背包”满了……") < font.len() / 10, "{path}");
    }
}
