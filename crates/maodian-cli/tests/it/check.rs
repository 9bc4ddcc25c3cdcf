use crate::sandbox::Sandbox;

#[test]
fn every_fault_comes_in_one_run_with_its_place() {
    let sandbox = Sandbox::with_project(
        r#"<Buton/>
<Label txet="a"/>
<Label left="nobody.right"/>
<Button on-click="if then"/>
<Script>local = 1</Script>"#,
    );
    sandbox.file("ui/other.json", r#"{ "type": "Layout", "children": [{ "type": "Label", "width": "wide" }] }"#);
    sandbox.file("ui/tests/a.lua", "play.click(");
    let places = ["ui/main.xml:2:2", "ui/main.xml:3:8", "ui/main.xml:4:", "ui/main.xml:5:", "ui/main.xml:6:"];
    let others = ["did you mean `Button`?", "<Label txet=\"a\"/>", "ui/other.json:1:", "ui/tests/a.lua:1"];
    let run = sandbox.run("check ui").failed(1, &places).failed(1, &others);
    assert_eq!(run.out, "ui: 7 errors, 0 warnings\n");
    assert!(!sandbox.run("check ui/main.xml").failed(1, &places).err.contains("other.json"));
}

#[test]
fn no_script_runs() {
    let sandbox = Sandbox::with_project(r#"<Button on-click="error('no')"/><Script>print("ran") error("no")</Script>"#);
    let run = sandbox.run("check ui").passed();
    assert_eq!((&*run.out, &*run.err), ("ui: no faults\n", ""));
}

#[test]
fn a_cycle_names_its_members() {
    let sandbox = Sandbox::with_project(r#"<Label id="hen" left="egg.right"/><Label id="egg" left="hen.right"/>"#);
    sandbox.run("check ui").failed(1, &["hen", "egg", "cycle"]);
}

#[test]
fn a_faulty_setting_is_reported_once() {
    let sandbox = Sandbox::with_project("");
    sandbox.file("ui/maodian.toml", "format = 1\nentyr = \"main.xml\"\n");
    let run = sandbox.run("check ui").failed(1, &["ui/maodian.toml:2:1", "`entry`"]);
    assert_eq!(run.out, "ui: 1 error, 0 warnings\n");
}

#[test]
fn a_missing_image_is_found() {
    let run = Sandbox::with_project(r#"<Image src="gone.png"/>"#).run("check ui");
    assert!(run.err.contains("gone.png") && run.err.contains("main.xml:2:"), "{run:?}");
}

#[test]
fn every_image_and_font_that_drawing_would_refuse_is_found() {
    let sandbox = Sandbox::with_project(
        r#"<Style name="unused" font="in-style.ttf"/>
<Component name="Title" face=""><Label font="{face}"/></Component>
<Title face="as-parameter.otf"/>
<Label font="paged.fnt"/>
<Label font="No Such Family"/>
<Image src="sharp.png"/>
<Image src="sheet.plist#a"/>
<RichText markup="[font=in-markup.fnt]a[/font] [img=in-markup.png frames=2]"/>
<RichText markup="[img=bound.png] [img=icons/{kind}.png]"/>"#,
    );
    let settings = "[text]\nfonts = ['of-project.ttf']\n[look]\ntheme = 'theme.xml'";
    sandbox.file("ui/maodian.toml", settings).file("ui/sharp.png", maodian_sprites::encode_png(1, 1, &[0; 4]));
    sandbox.file("ui/theme.xml", r#"<Layout><Style name="big" font="in-theme.ttf"/></Layout>"#);
    sandbox.file("ui/paged.fnt", "common lineHeight=8 base=8\npage id=0 file=page.png");
    let unusable = "in-style.ttf as-parameter.otf page.png sharp@2x.png sheet.plist in-markup.fnt in-markup.png \
                    bound.png of-project.ttf in-theme.ttf languages/ja/fonts/own.ttf";
    let unusable: Vec<_> = unusable.split(' ').collect();
    for name in &unusable {
        sandbox.file(&format!("ui/{name}"), "junk");
    }
    let run = sandbox.run("check ui").failed(0, &unusable).failed(0, &["No Such Family"]);
    assert_eq!(run.out, format!("ui: 0 errors, {} warnings\n", unusable.len() + 1), "{}", run.err);
    sandbox.run("check ui/main.xml").failed(0, &unusable[..unusable.len() - 1]);
}

#[test]
fn a_path_in_markup_starts_at_its_layout_wherever_the_project_is() {
    let sandbox = Sandbox::with_project(r#"<Import src="bag/bag.xml"/>"#);
    sandbox.file("ui/bag/bag.xml", r#"<Layout><RichText markup="[img=slot.png]"/></Layout>"#);
    sandbox.file("ui/bag/slot.png", maodian_sprites::encode_png(1, 1, &[255; 4]));
    for command in ["check ui", "render ui -o out.png"] {
        assert_eq!(sandbox.run(command).passed().err, "");
    }
}
