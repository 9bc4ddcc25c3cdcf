use super::{Project, has, lua};

#[test]
fn ubb_and_html_become_markup() {
    let mut test = Project::of_objects(
        r#"<text id="ubb" ubb="true" underline="true" text="[B]a[color=#80ff0000]b[/b] \[i] [x] [url=item:1]c[/url][img]ui://Kit/dot[/img]"/>
           <richtext id="html" text="&lt;font color='#00ff00' size=20&gt;a&amp;amp;b&lt;br/&gt;&lt;a href=&quot;x&quot;&gt;c&lt;/a&gt; 1 &lt; 2 [b]"/>
           <text id="plain" text="@[b]{x}"/>"#,
    )
    .image("dot", "", [2, 2], [255; 4])
    .show();
    has(&test.string("m/ubb", "markup"), &["[u]", "[color=#ff000080]b[/color]", "[link=item:1]c[/link]", "dot.png]"]);
    assert_eq!(["m/ubb", "m/html", "m/plain"].map(|id| test.text(id)), ["ab [i] [x] c", "a&b\nc 1 < 2 [b]", "@[b]{x}"]);
}

#[test]
fn variables_are_parameters() {
    let mut test = Project::of_objects(r#"<text id="gold" vars="true" text="{count=5} of \{all}"/>"#).show();
    assert_eq!(test.text("m/gold"), "5 of {all}");
    test.set("m", "gold_count", "many");
    assert_eq!(test.text("m/gold"), "many of {all}");
}

#[test]
fn a_field_keeps_its_limits() {
    let field = r#"<text id="field" size="100,20" input="true" singleLine="true" maxLength="4" restrict="[\d-.]" prompt="[i]Price[/i]"/>"#;
    let mut test = Project::of_objects(field).show();
    test.click("m/field");
    test.type_text("-a1.25");
    assert_eq!([test.text("m/field"), test.string("m/field", "placeholder")], ["-1.2", "Price"]);
}

#[test]
fn string_tables_become_messages() {
    let table = r#"<resources><string name="kit00000Main-hello"> Hi {you}</string>
        <string name="kit00000Main-ok">OK</string><string name="kit00000Main-gone">?</string></resources>"#;
    let project = Project::of_objects(
        r#"<text id="hello" text="你好"/><component id="ok" src="Ok"><Button title="好"/></component>"#,
    )
    .button("Ok", "")
    .file("i18n/lang_en.xml", table);
    has(&project.notes(), &["kit00000Main-gone"]);
    let mut test = project.load();
    test.file("probe.xml", r#"<Layout><Import src="Kit/Main.xml"/><Main id="m"/></Layout>"#);
    // The test font has no hanzi.
    test.allow_diagnostics().open_file("probe.xml");
    assert_eq!([test.text("m/hello"), test.text("m/ok/title")], ["你好", "好"]);
    lua(&mut test, "ui.language = 'en'");
    assert_eq!([test.text("m/hello"), test.text("m/ok/title")], [" Hi {you}", "OK"]);
}
