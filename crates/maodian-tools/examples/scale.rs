//! How checking and typing grow with a project: `cargo run --release -p maodian-tools --example scale`.
//!
//! It times a whole check, and keystrokes in the language server, in a project of 50 screens and in one of 500.

use std::error::Error;
use std::fs;
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use lsp_server::{Message, Notification};
use maodian_core::Ui;
use maodian_index::{Checker, Index};
use maodian_vfs::Folder;
use serde_json::json;

const SIZES: [usize; 2] = [50, 500];
const LABELS: usize = 30;
const KEYSTROKES: usize = 41;
const CHECKS: usize = 3;

const PARTS: &str = r#"<Layout><Component name="Window" title=""><Dialog title="{title}"/></Component></Layout>"#;
const MAIN: &str = r#"<Layout><Style name="note" font-size="13"/><Label text="‸"/></Layout>"#;

/// A file that is typed in: what is typed, and at the `‸` of which text.
struct Typing {
    name: &'static str,
    path: &'static str,
    text: String,
}

fn new_ui() -> Ui {
    let mut ui = Ui::new();
    maodian_widgets::register_all(&mut ui).expect("the standard widgets register");
    maodian_lua::install(&mut ui);
    ui
}

fn screen(number: usize, more: &str) -> String {
    let label = |row| format!("<Label id=\"row{row}\" style=\"note\" text=\"@screen{number}-row{row}\"/>\n");
    let labels: String = (0..LABELS).map(label).collect();
    format!(
        "<Layout><Import src=\"../parts.xml\"/>{more}\n<Window id=\"window\" layout=\"column\">\n{labels}</Window>\n\
         <Script>ui.find('row1'):on('click', function() ui.open('screens/0.xml') end)</Script></Layout>"
    )
}

fn messages(number: usize) -> String {
    (0..LABELS).map(|row| format!("screen{number}-row{row} = Text\n")).collect()
}

fn write_project(root: &Path, screens: usize) -> io::Result<()> {
    fs::create_dir_all(root.join("screens"))?;
    fs::create_dir_all(root.join("languages/en"))?;
    fs::write(root.join("maodian.toml"), "[text]\nlanguage = \"en\"\n")?;
    fs::write(root.join("main.xml"), MAIN)?;
    fs::write(root.join("parts.xml"), PARTS)?;
    for number in 0..screens {
        fs::write(root.join(format!("screens/{number}.xml")), screen(number, ""))?;
        fs::write(root.join(format!("languages/en/{number}.ftl")), messages(number))?;
    }
    Ok(())
}

fn time_check(root: &Path) -> Duration {
    let once = || {
        let start = Instant::now();
        let faults = Checker::new().check(&Index::new(Folder::new(root).into(), &new_ui), &new_ui);
        assert!(faults.is_empty(), "{faults}");
        start.elapsed()
    };
    (0..CHECKS).map(|_| once()).min().unwrap_or_default()
}

/// Gives the server one message at a time. The server asks for the next once it has published its diagnostics.
struct Client {
    messages: std::vec::IntoIter<Message>,
    asked_at: Vec<Instant>,
}

impl Read for &mut Client {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.asked_at.push(Instant::now());
        let mut written = io::Cursor::new(buffer);
        self.messages.next().map_or(Ok(()), |message| message.write(&mut written))?;
        Ok(written.position() as usize)
    }
}

/// The median time from a keystroke to its diagnostics.
fn time_keystroke(root: &Path, typing: &Typing) -> Result<Duration, Box<dyn Error>> {
    let path = root.join(typing.path).to_string_lossy().replace('\\', "/");
    let uri = format!("file:///{}", path.trim_start_matches('/'));
    let note =
        |method: &str, parameters| Message::from(Notification::new(format!("textDocument/{method}"), parameters));
    let typed = |count| typing.text.replace('‸', &"x".repeat(count));
    let mut messages = vec![note("didOpen", json!({ "textDocument": { "uri": uri, "text": typed(0) } }))];
    for count in 1..=KEYSTROKES {
        let change = json!({ "textDocument": { "uri": uri }, "contentChanges": [{ "text": typed(count) }] });
        messages.push(note("didChange", change));
    }
    let mut client = Client { messages: messages.into_iter(), asked_at: Vec::new() };
    maodian_tools::serve_language(&new_ui, &mut client, io::sink())?;
    let mut times: Vec<_> = client.asked_at.windows(2).skip(1).map(|pair| pair[1] - pair[0]).collect();
    times.sort();
    Ok(times[times.len() / 2])
}

fn print_row(name: &str, [small, large]: [Duration; 2]) {
    let milliseconds = |time: Duration| time.as_secs_f64() * 1000.0;
    println!(
        "{name:32}{:>9.2} ms{:>9.2} ms{:>8.1}",
        milliseconds(small),
        milliseconds(large),
        large.div_duration_f64(small)
    );
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let roots = SIZES.map(|screens| folder.path().join(screens.to_string()));
    for (root, screens) in roots.iter().zip(SIZES) {
        write_project(root, screens)?;
    }
    println!("{:32}{:>4} screens{:>4} screens{:>8}", "", SIZES[0], SIZES[1], "Ratio");
    print_row("A whole check", [time_check(&roots[0]), time_check(&roots[1])]);
    let in_screen = |name, more| Typing { name, path: "screens/7.xml", text: screen(7, more) };
    for typing in [
        in_screen("A key in a screen's text", r#"<Label text="‸"/>"#),
        in_screen("A key in an id", r#"<Label id="a‸"/>"#),
        in_screen("A key in a message's name", r#"<Label text="@title‸"/>"#),
        Typing { name: "A key in the entry", path: "main.xml", text: MAIN.into() },
        Typing {
            name: "A key in a message",
            path: "languages/en/7.ftl",
            text: messages(7).replacen("Text", "Text‸", 1),
        },
    ] {
        print_row(typing.name, [time_keystroke(&roots[0], &typing)?, time_keystroke(&roots[1], &typing)?]);
    }
    Ok(())
}
