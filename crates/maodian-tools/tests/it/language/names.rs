use std::collections::BTreeMap;

use serde_json::json;

use super::{ask, layout, list, project, span};
use crate::{Project, assert_has};

fn file_name(uri: &str) -> &str {
    uri.rsplit('/').next().unwrap_or_default()
}

#[test]
fn hover_explains_what_it_is_on() {
    let project = project();
    for (inside, words) in [
        ("<Dia‸log/>", "**Dialog**"),
        ("<Dialog la‸yer='hud'/>", "The default is `window`"),
        ("<Label side='cen‸ter'/>", "pivot sits on"),
        ("<Label on-cl‸ick=''/>", "double click"),
        ("<Sl‸ot/>", "stack-size=\"1\""),
        ("<Label style='wa‸rm'/>", "parts.xml:3"),
        ("<Label text='@go‸ld'/>", "金币"),
        ("<Label color='{palette.acc‸ent}'/>", "#"),
        ("<Edit id='a'/><Label to='‸a'/>", "<Edit id='a'"),
        ("<Script>ui.af‸ter()</Script>", "seconds: number"),
        ("<Label on-click='self.font_si‸ze = 1'/>", "text's size"),
    ] {
        let response = ask(&project, "hover", "main.xml", &layout(inside), json!({}));
        assert_has(&response["result"]["contents"]["value"].to_string().replace("\\\"", "\""), words);
    }
}

#[test]
fn definitions_are_found_in_any_file() {
    let project = project();
    for (inside, expected) in [
        ("<Sl‸ot/>", "parts.xml:3"),
        ("<Slot ic‸on='a'/>", "parts.xml:3"),
        ("<Slot id='s'/><Label id='count' left='s/co‸unt.right'/>", "parts.xml:4"),
        ("<Label to='bag:po‸uch'/>", "bag.xml:0"),
        ("<Label text='@ri‸ch'/>", "en.ftl:1 zh.ftl:1"),
        ("<Label color='{palette.ma‸na}'/>", "parts.xml:1"),
        ("<Label on-click='ui.open(\"windows/b‸ag.xml\")'/>", "bag.xml:0"),
        ("<Label id='a'/><List>\n<Panel><Label id='a'/><Label to='‸a'/></Panel></List>", "main.xml:2"),
        ("<Label to='cou‸nt'/>", ""),
    ] {
        let response = ask(&project, "definition", "main.xml", &layout(inside), json!({}));
        let places = list(&response["result"]).iter();
        let places =
            places.map(|it| format!("{}:{}", file_name(it["uri"].as_str().unwrap()), it["range"]["start"]["line"]));
        assert_eq!(places.collect::<Vec<_>>().join(" "), expected, "{inside}");
    }
}

/// The changed files, by their names.
fn renamed(project: &Project, inside: &str, name: &str) -> Result<BTreeMap<String, String>, String> {
    project.save("main.xml", &layout(inside).replace('‸', ""));
    let response = ask(project, "rename", "main.xml", &layout(inside), json!({ "newName": name }));
    let changes = response["result"]["changes"].as_object().ok_or_else(|| response["error"]["message"].to_string())?;
    let apply = |(uri, edits): (&String, _)| {
        let path = ["", "languages/", "windows/"].map(|folder| project.path(&format!("{folder}{}", file_name(uri))));
        let mut text = path.iter().find_map(|path| std::fs::read_to_string(path).ok()).expect("a file of the project");
        let mut spans: Vec<_> = list(edits).iter().map(|edit| span(&text, &edit["range"])).collect();
        spans.sort_by_key(|span| std::cmp::Reverse(span.start));
        for span in spans {
            text.replace_range(span, name);
        }
        (file_name(uri).to_owned(), text)
    };
    Ok(changes.iter().map(apply).collect())
}

#[test]
fn renaming_an_id_changes_its_uses_and_nothing_else() {
    let project = project();
    project.save("code.lua", "ui.find('count') -- ui.find('count')\nprint('count', s:find('count'))");
    project.save("windows/bag.xml", "<Layout><Panel id='count' to='main:count'/></Layout>");
    let inside = "<Label id='N' text='count😀'/><Slot id='s' left='N.right+8' to='s/count' on-click='ui.find(\"N\")'/><Script src='code.lua'/>";
    let changed = renamed(&project, &inside.replacen('N', "co‸unt", 1).replace('N', "count"), "数量").unwrap();
    assert_eq!(changed.keys().collect::<Vec<_>>(), ["bag.xml", "code.lua", "main.xml"]);
    assert_eq!(changed["main.xml"], layout(&inside.replace('N', "数量")));
    assert_eq!(changed["code.lua"], "ui.find('数量') -- ui.find('count')\nprint('count', s:find('count'))");
    assert_eq!(changed["bag.xml"], "<Layout><Panel id='count' to='main:数量'/></Layout>");
}

#[test]
fn components_parameters_styles_and_messages_are_renamed_too() {
    let project = project();
    let changed = renamed(&project, "<Sl‸ot></Slot>", "Cell").unwrap();
    assert_eq!(
        (&changed["main.xml"], changed["parts.xml"].contains("name=\"Cell\"")),
        (&layout("<Cell></Cell>"), true)
    );
    let changed = renamed(&project, "<Slot stack-‸size='2'/>", "amount").unwrap();
    assert_eq!(
        changed["parts.xml"],
        super::PARTS
            .replace("stack-size", "amount")
            .replace("(stack_size", "(amount")
            .replace("{stack_size", "{amount")
    );
    assert_has(&renamed(&project, "<Label style='primary wa‸rm'/>", "hot").unwrap()["parts.xml"], "name=\"hot\"");
    let changed = renamed(&project, "<Label text='@go‸ld'/>", "coins").unwrap();
    assert_eq!((changed["en.ftl"].as_str(), changed.len()), ("coins = Gold\nrich = Much { coins }", 3));
}

#[test]
fn a_rename_that_would_break_something_is_refused() {
    let project = project();
    let ids = "<Label id='‸a'/><Label id='b'/><List><Label id='c' to='a'/></List>";
    for (inside, name, words) in [
        (ids, "b", "taken"),
        (ids, "c", "taken"),
        (ids, "screen", "can't"),
        (ids, "1 x", "can't"),
        ("<Sl‸ot/>", "Button", "taken"),
        ("<But‸ton/>", "Knob", "no name"),
    ] {
        assert_has(&renamed(&project, inside, name).unwrap_err(), words);
    }
}

#[test]
fn references_can_leave_out_the_definition() {
    let text = layout("<Label id='‸a'/><Label to='a' top='a.top'/>");
    let count = |with: bool| {
        list(&ask(&project(), "references", "main.xml", &text, json!({ "context": { "includeDeclaration": with } }))["result"]).len()
    };
    assert_eq!([count(true), count(false)], [3, 2]);
}

#[test]
fn colours_get_swatches_and_other_words_do_not() {
    let text = layout(
        "<Label text='red' color='gold' border='1 #0008' background='linear-gradient(red, rgb(0, 0, 255) 9%)' tint=\"{a and '#123' or b}\"/><Image background='red.png'/><Slot icon='gold'/>",
    );
    let response = ask(&project(), "documentColor", "main.xml", &text, json!({}));
    let swatches = list(&response["result"]);
    assert_eq!(
        swatches.iter().map(|it| &text[span(&text, &it["range"])]).collect::<Vec<_>>(),
        ["gold", "#0008", "red", "rgb(0, 0, 255)", "#123"]
    );
    let written = ask(&project(), "colorPresentation", "main.xml", &text, json!({ "color": swatches[1]["color"] }));
    assert_eq!(written["result"][0]["label"], "#00000088");
}
