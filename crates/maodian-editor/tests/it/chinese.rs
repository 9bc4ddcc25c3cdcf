//! In Chinese, so are the properties, their values and help, and the usual problems.

use std::collections::BTreeSet;

use maodian::{ELEMENTS, Easing, Kind, PropertyInfo};
use maodian_editor::Term;

use crate::{Desk, play};

fn is_chinese(text: &str) -> bool {
    text.chars().any(|letter| ('\u{4e00}'..='\u{9fff}').contains(&letter))
}

#[test]
fn no_widget_property_value_event_or_part_lacks_its_chinese() {
    let mut editor = Desk::new(&[]).start();
    editor.run("language-chinese").expect("the command");
    let game = maodian::new_ui();
    let mut terms: Vec<(String, Term)> = Vec::new();
    let mut properties: Vec<(&str, &PropertyInfo)> = maodian::props::COMMON.iter().map(|info| ("", *info)).collect();
    for ty in game.widget_types() {
        let name = ty.name();
        terms.push((format!("type-{name}"), editor.type_term(name, ty.doc())));
        terms.extend(ty.all_events().map(|it| (format!("event-{}", it.name), editor.event_term(&it.name, &it.doc))));
        terms.extend(ty.parts().iter().map(|it| (format!("part-{}", it.name), editor.part_term(&it.name, &it.doc))));
        properties.extend(ty.own_properties().iter().map(|info| (name, info)));
    }
    for element in ELEMENTS {
        terms.push((format!("type-{}", element.name), editor.type_term(element.name, element.doc)));
        properties.extend(element.attributes.iter().map(|info| (element.name, info)));
    }
    let mut missing = BTreeSet::new();
    for (owner, info) in properties {
        terms.push((format!("property-{} of {owner}", info.name), editor.property_term(&info.name, &info.doc)));
        let words = match info.kind {
            Kind::Keyword(words) | Kind::Keywords(words) => words,
            Kind::Easing => Easing::NAMES,
            _ => &[],
        };
        let lacking = words.iter().filter(|word| !is_chinese(&editor.keyword_name(&info.name, word)));
        missing.extend(lacking.map(|word| format!("value-{}-{word}", info.name)));
    }
    missing.extend(terms.into_iter().filter(|(_, it)| !is_chinese(&it.name) || !is_chinese(&it.help)).map(|it| it.0));
    assert!(missing.is_empty(), "add these to chrome/languages/zh-CN/terms.ftl: {missing:#?}");
}

#[test]
fn a_name_is_translated_by_what_it_means_to_its_owner() {
    let mut editor = Desk::new(&[]).start();
    let game = maodian::new_ui();
    let doc = |owner: &str| {
        let ty = game.widget_types().find(|ty| ty.name() == owner).expect("the type");
        ty.all_properties().find(|info| info.name == "src").expect("the property").doc.to_string()
    };
    assert_eq!(editor.property_term("src", &doc("Image")).name, "src");
    editor.run("language-chinese").expect("the command");
    assert_eq!(editor.property_term("src", &doc("Image")).name, "图片");
    assert_eq!(editor.property_term("src", &doc("Particles")).name, "粒子贴图");
    // A component's parameter, or a property of the game's own widget.
    assert_eq!(editor.property_term("src", "").name, "src");
    assert_eq!(editor.property_term("speed", "How fast the needle swings.").help, "How fast the needle swings.");
}

#[test]
fn states_are_named_in_chinese_in_their_list_the_banner_and_the_gallery() {
    let layout = br#"<Layout><Button id="a" pos="40 40"><When state="checked hover" rotate="9"/></Button></Layout>"#;
    let desk = Desk::new(&[("main.xml", layout)]);
    let script = r#"editor.run("show-styles") editor.run("language-chinese") click(editor.row("a"))
        local names = {}
        for _, item in ipairs(ui.find("state").items) do names[#names + 1] = item.text end
        has(table.concat(names, ","), "常态,悬停,按下,焦点,禁用,选中,已选,选中 悬停")
        click("state") play.key("down") play.key("enter") play.frame() has(ui.data.canvas.mode, "悬停")
        same(table.concat(editor.sample_states(), " "), "常态 悬停 按下 禁用") editor.picture("chinese-states")"#;
    play(desk.open(), "chinese-states", script);
}

#[test]
fn the_usual_problems_are_in_chinese() {
    let layout = br##"<Layout>
      <Buton/>
      <Button id="a" colour="red" on-clik="x()" style="nothing"><Part name="lid"/></Button>
      <Label id="a" text="@nothing" color="#12" text-align="middle" opacity="much" size="1 2 3" padding="-1"/>
      <Label text="@hello" to="nobody" color="{palette.nothing}" shadow="x" border="x" pos="x" radius="x"/>
      <Image src="lost.png" transition="x" effects="x" background="x"/>
      <Panel id="b" left="c.right"/><Panel id="c" left="b.right"/>
    </Layout>"##;
    let desk = Desk::new(&[("main.xml", layout), ("languages/en.ftl", b"hello = Hi\n"), ("languages/fr.ftl", b"")]);
    let script = r#"editor.run("language-chinese") assert(#editor.problems() > 15) play.frame() editor.picture("chinese-problems")
        local english = {}
        for _, row in ipairs(ui.data.problems.rows) do
          if row.text:gsub("“.-”", ""):find("%a%a+ %a+") then english[#english + 1] = row.text end
        end
        editor.write("english.txt", table.concat(english, "\n"))
        from_menu(asset("main.xml"), "asset_move") answer("main.png")
        has(editor.complaint(), "请保留扩展名“.xml”")"#;
    play(desk.open(), "chinese-problems", script);
    assert_eq!(String::from_utf8_lossy(&desk.read("english.txt")), "");
}
