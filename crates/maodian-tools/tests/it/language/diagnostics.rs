use serde_json::{Value as Json, json};

use super::{converse, did_open, layout, list, note, project, span, uri};
use crate::{Project, assert_has};

/// What each finding marks, with its message.
fn findings(project: &Project, path: &str, text: &str) -> Vec<(String, String)> {
    let said = converse(&[did_open(project, path, text)]);
    let own = said.iter().find(|message| message["params"]["uri"] == uri(project, path)).expect("diagnostics");
    let brief =
        |it: &Json| (text[span(text, &it["range"])].to_owned(), it["message"].as_str().unwrap_or_default().to_owned());
    list(&own["params"]["diagnostics"]).iter().map(brief).collect()
}

fn marks(project: &Project, path: &str, text: &str) -> Vec<String> {
    findings(project, path, text).into_iter().map(|(marked, _)| marked).collect()
}

#[test]
fn columns_count_utf16_units() {
    let text = layout(r#"<Label text="你好😀" colr="red"/>"#);
    let project = project();
    let declared = format!("<?xml version=\"1.0\" encoding=\"GBK\"?>{text}");
    let said = converse(&[did_open(&project, "main.xml", &text)]);
    let finding = &said[0]["params"]["diagnostics"][0];
    assert_eq!(
        finding["range"],
        json!({ "start": { "line": 1, "character": 19 }, "end": { "line": 1, "character": 23 } })
    );
    assert_has(finding["message"].as_str().unwrap(), "did you mean `color`?");
    assert_eq!(marks(&project, "main.xml", &declared), ["colr"]);
}

#[test]
fn a_half_written_file_is_still_checked() {
    for unfinished in [
        "<Button text=\"a",
        "<Button te",
        "<",
        "<Panel>",
        "</Pan",
        "<Label text=\"a < b\"/>",
        "<Label side=\" z=\"1\"/>",
    ] {
        let text = layout(&format!(
            "<Label side=\"mid\"/>\n{unfinished}\n<Slot id=\"中\" colr=\"1\"/>\n<Script>x = = 1</Script>"
        ));
        let found = findings(&project(), "main.xml", &text);
        assert_eq!(
            found[1..].iter().map(|(marked, _)| marked.as_str()).collect::<Vec<_>>(),
            ["mid", "colr", "x = = 1"],
            "{unfinished}: {found:?}"
        );
    }
}

#[test]
fn every_sort_of_file_is_checked_and_foreign_ones_are_not() {
    let project = project();
    let loose = Project::new(&[]);
    assert_eq!(marks(&project, "new.json", r#"{"type": "Layout", "children": [{"type": "Buton"}]}"#).len(), 1);
    assert_eq!(marks(&project, "code.lua", "\nif a != b then end"), ["!"]);
    assert_eq!(marks(&project, "languages/en.ftl", "gold = {").len(), 1);
    assert_eq!(marks(&project, "maodian.toml", "entyr = 'a.xml'"), ["entyr"]);
    assert_eq!(marks(&loose, "a.xml", "<Layout><Buton/></Layout>"), ["Buton"]);
    assert_eq!(marks(&loose, "pom.xml", "<project><a></project>"), [""; 0]);
}

#[test]
fn an_unsaved_change_shows_in_the_files_that_use_it_and_goes_when_it_is_closed() {
    let project = project();
    project.save("main.xml", &layout(r#"<Label style="warm"/>"#));
    let document = json!({ "uri": uri(&project, "parts.xml") });
    let range = json!({ "start": { "line": 2, "character": 15 }, "end": { "line": 2, "character": 19 } });
    let said = converse(&[
        did_open(&project, "parts.xml", super::PARTS),
        note(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [{ "range": range, "text": "cold" }] }),
        ),
        note("textDocument/didClose", json!({ "textDocument": document })),
    ]);
    let of_main =
        said.iter().map(|message| &message["params"]).filter(|it| it["uri"].as_str().unwrap().ends_with("/main.xml"));
    assert_eq!(of_main.map(|it| list(&it["diagnostics"]).len()).collect::<Vec<_>>(), [1, 0]);
}
