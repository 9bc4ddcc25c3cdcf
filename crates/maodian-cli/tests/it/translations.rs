//! `maodian translations`.

use crate::sandbox::Sandbox;

#[test]
fn a_translation_goes_out_comes_back_and_is_shown() {
    let sandbox = Sandbox::with_project(
        r#"<Script>ui.language = "ru" assert(ui.translate("coins", { n = 3 }) == "3 монеты", "not Russian")</Script>"#,
    );
    sandbox.file("ui/languages/en.ftl", "coins = { $n ->\n  [one] One coin\n *[other] { $n } coins\n}\n");
    sandbox.run("translations export ui -o ru.po").failed(1, &["one translation"]);
    sandbox.run("translations export ui -o texts.csv -l ru").passed();
    let sheet = String::from_utf8(sandbox.read("texts.csv")).unwrap();
    sandbox.file("texts.csv", sheet.replace(",\r\n", ",{ $n } монеты\r\n"));
    sandbox.run("translations export ui -o texts.csv").failed(1, &["import it first"]);

    assert!(sandbox.run("translations import ui texts.csv --dry-run").passed().out.contains("[few] { $n } монеты"));
    assert!(!sandbox.path("ui/languages/ru.ftl").exists());
    assert_eq!(sandbox.run("translations import ui texts.csv").passed().out.trim(), "ru: 1 message changed");
    sandbox.run("inspect ui").passed();

    sandbox.run("translations export ui -o texts.xlsx").passed();
    assert_eq!(sandbox.run("translations import ui texts.xlsx").passed().out.trim(), "no message changed");
    sandbox
        .file("bad.csv", "key,ru\ncoins[$n: one],{\n")
        .run("translations import ui bad.csv")
        .failed(1, &["bad.csv:2"]);
}
