//! Files that move or change on disk, and what a keystroke costs.

use std::cell::Cell;
use std::io::Read;
use std::rc::Rc;

use lsp_server::{Message, Request};
use maodian_core::{Widget, WidgetType};
use serde_json::{Value as Json, json};

use super::{converse, did_open, list, note, request, uri};
use crate::{Project, assert_has, new_ui};

const BAG: &str = r#"<Layout><Image src="a.png"/><Image src="icons/{kind}.png"/></Layout>"#;

fn project() -> Project {
    let main = r#"<Layout><Image src="a.png"/><Script>ui.open "bag.xml"</Script></Layout>"#;
    let files = [
        ("maodian.toml", ""),
        ("main.xml", main),
        ("bag.xml", BAG),
        ("a.png", ""),
        ("a@2x.png", ""),
        ("icons/b.png", ""),
    ];
    Project::new(&files)
}

/// All that the server says to a client that can move files.
fn said_to(messages: Vec<Message>) -> Vec<Json> {
    let workspace = json!({
        "workspaceEdit": { "resourceOperations": ["rename"] },
        "didChangeWatchedFiles": { "dynamicRegistration": true },
    });
    let start = Request::new(0.into(), "initialize".into(), json!({ "capabilities": { "workspace": workspace } }));
    converse(&[vec![start.into(), note("initialized", json!({}))], messages].concat())
}

/// Each step of the edit that answers the request: `file: new texts`, or `old → new`.
fn steps(project: &Project, said: &[Json]) -> Vec<String> {
    let result = &said.iter().find(|message| message["id"] == 1).expect("a response")["result"];
    let plainly = |uri: &str| percent_encoding::percent_decode_str(uri).decode_utf8_lossy().into_owned();
    let name = |uri_of_file: &str| plainly(uri_of_file).replace(&plainly(&uri(project, "")), "");
    let edited = |file: &str, edits: &Json| {
        let texts: Vec<_> = list(edits).iter().filter_map(|edit| edit["newText"].as_str()).collect();
        format!("{}: {}", name(file), texts.join(" "))
    };
    let step = |step: &Json| match (step["oldUri"].as_str(), step["newUri"].as_str()) {
        (Some(old), Some(new)) => format!("{} → {}", name(old), name(new)),
        _ => edited(step["textDocument"]["uri"].as_str().unwrap_or_default(), &step["edits"]),
    };
    let plain = result["changes"].as_object().into_iter().flatten().map(|(file, edits)| edited(file, edits));
    plain.chain(list(&result["documentChanges"]).iter().map(step)).collect()
}

fn will_rename(project: &Project, moves: &[(&str, &str)]) -> Vec<Json> {
    let files = moves.iter().map(|(old, new)| json!({ "oldUri": uri(project, old), "newUri": uri(project, new) }));
    let parameters = json!({ "files": files.collect::<Json>() });
    said_to(vec![Request::new(1.into(), "workspace/willRenameFiles".into(), parameters).into()])
}

#[test]
fn renaming_a_path_moves_the_file_with_its_variants() {
    let project = project();
    let asked = request(&project, "rename", "bag.xml", &BAG[..21], json!({ "newName": "art/c.png" }));
    let said = said_to(vec![did_open(&project, "bag.xml", BAG), asked.clone()]);
    let expected = ["bag.xml: art/c.png", "main.xml: art/c.png", "a.png → art/c.png", "a@2x.png → art/c@2x.png"];
    assert_eq!(steps(&project, &said), expected);
    assert!(said.iter().any(|message| message["method"] == "client/registerCapability"));
    assert_has(&converse(&[asked])[0]["error"]["message"].to_string(), "can't move files");
}

#[test]
fn files_that_the_client_moves_are_followed_together() {
    let project = project();
    let said = will_rename(&project, &[("bag.xml", "w/bag.xml"), ("a.png", "w/a.png")]);
    assert_eq!(steps(&project, &said), ["bag.xml: ../icons", "main.xml: w/a.png w/bag.xml", "a@2x.png → w/a@2x.png"]);
    assert_eq!(steps(&project, &will_rename(&project, &[("icons", "art")])), ["bag.xml: art"]);
    let said = will_rename(&project, &[("icons/b.png", "icons/c.png")]);
    let warning = said.iter().find(|message| message["method"] == "window/showMessage").expect("a warning");
    assert_has(&warning["params"]["message"].to_string(), "bag.xml:1:41: this path is computed");
}

/// Gives the server one message at a time, each made only once the last has been dealt with.
struct Client<F>(F);

impl<F: FnMut() -> Option<Message>> Read for Client<F> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let mut written = std::io::Cursor::new(buffer);
        self.0().map_or(Ok(()), |message| message.write(&mut written))?;
        Ok(written.position() as usize)
    }
}

#[test]
fn a_change_on_disk_is_heard_of() {
    let project = Project::new(&[("maodian.toml", ""), ("main.xml", "<Layout/>")]);
    let mut step = 0;
    let client = Client(|| {
        step += 1;
        if step == 1 {
            return Some(did_open(&project, "main.xml", "<Layout><Script>ui.open 'w/bag.xml'</Script></Layout>"));
        }
        project.save("w/bag.xml", "<Layout/>");
        let changes = json!({ "changes": [{ "uri": uri(&project, "w"), "type": 1 }] });
        (step == 2).then(|| note("workspace/didChangeWatchedFiles", changes))
    });
    let mut output = Vec::new();
    maodian_tools::serve_language(&new_ui, client, &mut output).unwrap();
    let mut output = &output[..];
    let said = std::iter::from_fn(|| Message::read(&mut output).unwrap());
    assert_eq!(said.map(|message| list(&json!(message)["params"]["diagnostics"]).len()).collect::<Vec<_>>(), [1, 0]);
}

#[test]
fn a_keystroke_builds_only_its_own_screen() {
    struct Probe;
    impl Widget for Probe {}

    const SCREENS: usize = 20;
    let screen = |more: &str| format!("<Layout><Probe id='a'/>{more}</Layout>");
    let project = Project::new(&[("maodian.toml", ""), ("main.xml", &screen(""))]);
    for number in 1..SCREENS {
        project.save(&format!("s{number}.xml"), &screen(""));
    }
    let built = Rc::new(Cell::new(0));
    let interfaces = Cell::new(0);
    let counting_ui = || {
        let mut ui = new_ui();
        let built = built.clone();
        interfaces.set(interfaces.get() + 1);
        let make = move || {
            built.set(built.get() + 1);
            Probe
        };
        ui.register(WidgetType::new("Probe", "Counts how often it is made.", make)).unwrap();
        ui
    };
    let typed = |more| {
        let change = json!([{ "text": screen(more) }]);
        note(
            "textDocument/didChange",
            json!({ "textDocument": { "uri": uri(&project, "s1.xml") }, "contentChanges": change }),
        )
    };
    let mut messages =
        [did_open(&project, "s1.xml", &screen("")), typed("<"), typed("<Label id='b"), typed("<Label id='b'/>")]
            .into_iter();
    let mut costs = Vec::new();
    let client = Client(|| {
        costs.push((built.take(), interfaces.take()));
        messages.next()
    });
    maodian_tools::serve_language(&counting_ui, client, std::io::sink()).unwrap();
    assert_eq!(costs[1..], [(SCREENS, 2), (1, 0), (1, 0), (1, 0)]);
}
