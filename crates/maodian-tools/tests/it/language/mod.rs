//! The language server, through its protocol.

mod completion;
mod diagnostics;
mod files;
mod names;

use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};

use crate::{Project, new_ui};

const PARTS: &str = r##"<Layout>
  <Palette mana="#48f"/>
  <Style name="warm" background="#a33"/>
  <Component name="Slot" icon="" stack-size="1">
    <Button on-click="print(stack_size, item.stack_size)"><Label id="count" text="{stack_size}"/><Image to="count"/></Button>
  </Component>
</Layout>"##;

fn project() -> Project {
    Project::new(&[
        ("maodian.toml", "format = 1"),
        ("main.xml", "<Layout/>"),
        ("parts.xml", PARTS),
        ("windows/bag.xml", r#"<Layout><Panel id="pouch"/></Layout>"#),
        ("languages/en.ftl", "gold = Gold\nrich = Much { gold }"),
        ("languages/zh.ftl", "gold = 金币\nrich = 富"),
    ])
}

fn uri(project: &Project, path: &str) -> String {
    format!("file://{}", project.path(path).display()).replace('\\', "/").replace(' ', "%20")
}

fn note(method: &str, parameters: Json) -> Message {
    Notification::new(method.into(), parameters).into()
}

fn did_open(project: &Project, path: &str, text: &str) -> Message {
    note("textDocument/didOpen", json!({ "textDocument": { "uri": uri(project, path), "text": text } }))
}

/// Gives the server one message at a time, as a client that waits does. Returns all that it said.
fn converse(messages: &[Message]) -> Vec<Json> {
    let bytes = |message: &Message| {
        let mut bytes = Vec::new();
        message.write(&mut bytes).expect("a message is written");
        std::io::Cursor::new(bytes)
    };
    let empty: Box<dyn std::io::Read> = Box::new(std::io::empty());
    let input = messages.iter().fold(empty, |all, message| Box::new(std::io::Read::chain(all, bytes(message))));
    let mut output = Vec::new();
    maodian_tools::serve_language(&new_ui, input, &mut output).expect("the server ends well");
    let mut output = &output[..];
    std::iter::from_fn(|| Message::read(&mut output).expect("a sound message")).map(|message| json!(message)).collect()
}

fn request(project: &Project, method: &str, path: &str, before: &str, mut parameters: Json) -> Message {
    let column = before.rsplit('\n').next().unwrap_or_default().encode_utf16().count();
    parameters["textDocument"] = json!({ "uri": uri(project, path) });
    parameters["position"] = json!({ "line": before.matches('\n').count(), "character": column });
    Request::new(1.into(), format!("textDocument/{method}"), parameters).into()
}

/// The response to a request at the `‸` in an open file.
fn ask(project: &Project, method: &str, path: &str, text: &str, parameters: Json) -> Json {
    let before = text.split('‸').next().unwrap_or_default();
    let messages =
        [did_open(project, path, &text.replace('‸', "")), request(project, method, path, before, parameters)];
    converse(&messages).into_iter().find(|message| message["id"] == 1).expect("a response")
}

fn layout(inside: &str) -> String {
    format!("<Layout><Import src=\"parts.xml\"/>\n{inside}\n</Layout>")
}

fn list(json: &Json) -> &[Json] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// The bytes of a range, which is on one line.
fn span(text: &str, range: &Json) -> std::ops::Range<usize> {
    let offset = |end: &str| {
        let [line, column] = ["line", "character"].map(|name| range[end][name].as_u64().expect("a number") as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        start + String::from_utf16_lossy(&text[start..].encode_utf16().take(column).collect::<Vec<_>>()).len()
    };
    offset("start")..offset("end")
}

#[test]
fn no_half_written_text_brings_it_down() {
    let project = Project::new(&[("parts.xml", PARTS)]);
    let text = layout(
        "<Slot id='名' style=\"warm\" left='名/count.right' text=\"@a\" tag=\"{ {{'😀' }\" on-click=\"ui.find(&quot;a\\&quot;)--[[\"><!--é--></Slot>\r\n<Script><![CDATA[x='\\'é' ]]></Script>",
    );
    let methods = ["completion", "hover", "references", "rename", "documentColor"];
    for (number, (cut, _)) in text.char_indices().enumerate().skip(28) {
        let (before, after) = text.split_at(cut);
        let broken =
            if number % 2 == 0 { before.to_owned() } else { before.chars().chain(after.chars().skip(3)).collect() };
        let asked = request(&project, methods[number % methods.len()], "a.xml", before, json!({ "newName": "b" }));
        let said = converse(&[did_open(&project, "a.xml", &broken), asked]);
        assert!(said.iter().any(|message| message["id"] == 1), "{broken}");
    }
}
