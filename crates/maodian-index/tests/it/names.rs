//! Renaming anything but files.

use maodian_index::SymbolKind::{Component, Id, Message, PaletteEntry, Parameter, Region, Style, Timeline};

use crate::{Project, assert_fails, assert_renames};

#[test]
fn an_id_is_followed_through_anchors_tracks_scripts_and_tests() {
    let main = r#"<Layout>
      <Component name="Slot"><Button><Label id="ok"/><Image to="ok" on-click="ui.find('ok')"/></Button></Component>
      <Component name="Pointer" at=""><Panel to="{at}"/></Component>
      <Button id="«ok|好的»" text="ok" tag="okay"/> <!-- ok -->
      <Label to="«ok|好的»" left="«ok|好的».right + 8" top="center-1.5" nav-up="{if(a, '«ok|好的»', 'other')}"/>
      <Slot id="other" to="other/ok" on-click="ui.find(&quot;«ok|好的»&quot;).text = 'ok'"/>
      <Pointer at="«ok|好的»"/>
      <Panel size="«ok|好的».width+1.5 «ok|好的».height*0.5"></Panel>
      <Slider><Part name="thumb"><Label width="«ok|好的».width"/></Part></Slider>
      <Timeline><Track target="«ok|好的»" property="opacity" to="0"/></Timeline>
      <List><Label id="ok" to="ok"/></List>
      <Dropdown><Part name="option"><Label id="ok"/><Image width="ok.width"/></Part></Dropdown>
      <Style for="Slider"><Part name="thumb"><Label id="ok"/></Part><Part name="track"><Image to="ok"/></Part></Style>
      <Script src="code.lua"/>
      <Script><![CDATA[
        local find, ID = ui.find, "«ok|好的»"
        local function hide(id) find(id).visible = false end
        hide "«ok|好的»" hide(ID) -- ui.find("ok")
        for _, id in ipairs { "other", '«ok|好的»' } do ui.find(id):focus() end
        if ui.focused.id == "⚠ok" then print("ok") end
        ui.send("ok", { id = "ok" })
        ui.find("other"):find("ok").to = [[«ok|好的»]]
        do local ui = {} ui.find("ok") end
      ]]></Script>
    </Layout>"#;
    assert_renames(
        Id,
        "main.xml:ok",
        "好的",
        &[
            ("maodian.toml", ""),
            ("main.xml", main),
            ("code.lua", "ui.find '«ok|好的»'\r\nprint(('ok'):find 'ok', label.text:find 'ok')"),
            ("bag.xml", r#"<Layout><Panel id="ok" to="main:«ok|好的»" on-click="ui.find('ok')"/></Layout>"#),
            (
                "shop.json",
                r#"{"type": "Layout", "children": [{"type": "Script", "code": ["local a", "ui.find(\"main:«ok|好的»\")"]}]}"#,
            ),
            ("tests/a.lua", r#"play.click("«ok|好的»", "right") play.drag("bag:ok", "«ok|好的»") play.type("ok")"#),
        ],
    );
}

#[test]
fn an_id_in_a_component_or_a_row_is_followed_from_outside() {
    let parts = r#"<Layout><Component name="Slot"><Button><Label id="«n|count»"/><Image to="«n|count»"/></Button></Component></Layout>"#;
    let main = r#"<Layout><Import src="parts.xml"/><Slot id="a" to="a/«n|count»"/><Panel id="n"/><Panel id="bag"><Slot/></Panel>
      <Script>ui.find("a/«n|count»") ui.find("n") ui.find("bag"):find("«n|count»") ui.create("Slot"):find("«n|count»")</Script></Layout>"#;
    for name in ["parts.xml:n", "parts.xml:Slot/n", "main.xml:a/n"] {
        assert_renames(Id, name, "count", &[("parts.xml", parts), ("main.xml", main)]);
    }
    let rows = r#"<Layout><List id="list"><Panel on-click="show()"><Label id="«n|m»"/></Panel></List>
      <Script>function show() ui.find("«n|m»") end ui.find("list").children[1]:find("«n|m»")</Script></Layout>"#;
    assert_renames(Id, "main.xml:n", "m", &[("main.xml", rows)]);
}

#[test]
fn ids_that_one_script_finds_in_two_layouts_keep_one_name() {
    let layout = r#"<Layout><Button id="«close|shut»"/><Script src="window.lua"/></Layout>"#;
    assert_renames(
        Id,
        "a.xml:close",
        "shut",
        &[
            ("a.xml", layout),
            ("b.xml", layout),
            ("c.xml", r#"<Layout><Button id="close"/></Layout>"#),
            ("window.lua", "ui.find('«close|shut»')"),
            ("tests/a.lua", "ui.open 'a.xml' play.click '«close|shut»'"),
            ("tests/c.lua", "ui.open 'c.xml' play.click 'close'"),
            ("tests/any.lua", "play.click('⚠close')"),
        ],
    );
}

#[test]
fn a_name_is_followed_into_the_functions_of_a_module() {
    let module = "local function hide(id) ui.find(id):remove() end
        local steps = { hide = hide, show = function(_, id) ui.find(id):focus() end }
        function steps.press(id) play.click(id) end
        return steps";
    let test = "local steps = require 'tests.steps' local press = steps.press
        press '«ok|go»' steps.hide '«ok|go»' steps.show('ok', '«ok|go»')";
    let main = r#"<Layout><Button id="«ok|go»"/></Layout>"#;
    assert_renames(
        Id,
        "main.xml:ok",
        "go",
        &[("main.xml", main), ("tests/steps/init.lua", module), ("tests/a.lua", test)],
    );
}

#[test]
fn all_of_luas_syntax_is_read() {
    for code in [
        "goto x; ::x:: local a <const>, b <close> = 7 // 2 ~ 1 << 2, nil",
        "a = 'a\\z  \r\n\n b' .. 0xA.8p0 .. [==[]]]==]",
        "while a do break a = 1 end",
        ";;; a = 1;; do ; end function f(); end a = b;(f)()",
        "a\x0c=\x0b1",
    ] {
        let code = format!("{code} ui.find '«ok|go»'");
        let main = r#"<Layout><Button id="«ok|go»"/></Layout>"#;
        assert_renames(Id, "main.xml:ok", "go", &[("main.xml", main), ("a.lua", &code)]);
    }
}

#[test]
fn what_is_computed_or_unsure_is_reported() {
    let main = r#"<Layout><Button id="«slot1|first»"/><Script>
      ui.find("⚠slot" .. i) ui.find("other" .. i) ui.find(⚠ui.data.chosen) thing:find("⚠slot1")
      local both = "⚠slot1" ui.find(both) ui.screen.tooltip = both
    </Script></Layout>"#;
    assert_renames(Id, "main.xml:slot1", "first", &[("main.xml", main)]);
}

#[test]
fn a_lua_layout_defines_and_uses_names_too() {
    let layout = r#"local row = «Slot|Cell» { id = "a", count = 2, style = "warm" }
return Layout {
  Component { name = "«Slot|Cell»", count = 0, Label { text = bind "count" } },
  row, Script(function() ui.create "«Slot|Cell»" end),
}"#;
    assert_renames(Component, "Slot", "Cell", &[("main.lua", layout)]);
    let plain = layout.replace("«Slot|Cell»", "Slot");
    assert_renames(Parameter, "Slot.count", "how-many", &[("main.lua", &plain.replace("count", "«count|how_many»"))]);
    assert_renames(Id, "main.lua:a", "b", &[("main.lua", &plain.replace("\"a\"", "\"«a|b»\""))]);
    assert_fails(Project::new(&[("main.lua", layout)]).plan(Component, "Slot", "格子"), "can't be written here");
}

#[test]
fn a_component_is_followed_where_it_is_the_one_that_is_meant() {
    assert_renames(
        Component,
        "parts.xml:Slot",
        "Cell",
        &[
            ("parts.xml", r#"<Layout><Component name="«Slot|Cell»"><Button text="Slot"/></Component></Layout>"#),
            (
                "bag.xml",
                r#"<Layout><Import src="parts.xml"/><«Slot|Cell»><«Slot|Cell»/></«Slot|Cell» ><Script src="bag.lua"/></Layout>"#,
            ),
            ("bag.lua", "local function make(kind) return ui.create(kind) end make '«Slot|Cell»' print 'Slot'"),
            (
                "shop.json",
                r#"{"type": "Layout", "children": [{"type": "Import", "src": "parts.xml"}, {"type": "«Slot|Cell»"}]}"#,
            ),
            ("own.xml", r#"<Layout><Component name="Slot"><Panel/></Component><Slot/></Layout>"#),
        ],
    );
    let hiding = r#"<Layout><Component name="«Button|Knob»"><Button/></Component><«Button|Knob»/><Style for="Button"/></Layout>"#;
    assert_renames(Component, "Button", "Knob", &[("main.xml", hiding), ("b.xml", "<Layout><Button/></Layout>")]);
}

#[test]
fn a_parameter_is_followed_in_expressions_handlers_and_scripts() {
    let main = r#"<Layout>
      <Component name="Slot" «stack-size|how-many»="1">
        <Button text="{«stack_size|how_many» + item.stack_size} stack_size {'stack_size'} {msg('n', {stack_size = 1})}"
                on-click="print(«stack_size|how_many», self.«stack_size|how_many») local function f(stack_size) return stack_size end">
          <Label text="@n" visible="{#名字 - -«stack_size|how_many» &lt; 2}" on-click="self.instance.«stack_size|how_many» = 2"/>
        </Button>
      </Component>
      <Slot id="a" «stack-size|how-many»="{stack_size}"><Timeline><Track property="«stack-size|how-many»" to="3"/></Timeline></Slot>
      <Script>
        local a = ui.find "a"
        a.«stack_size|how_many» = 2 a:tween({ «stack_size|how_many» = 1 }, 1, { from = { «stack_size|how_many» = 0 } })
        ui.create("Slot", { «stack_size|how_many» = 3 }) ui.data.stack_size = 1 other.⚠stack_size = 4
      </Script>
    </Layout>"#;
    assert_renames(
        Parameter,
        "Slot.stack-size",
        "how-many",
        &[("main.xml", main), ("languages/en.ftl", "n = { $⚠stack_size }")],
    );
}

#[test]
fn a_style_is_followed_in_every_layout() {
    let main = r#"<Layout><Style name="hot" style="«warm|暖»"/><Component name="C" look=""><Label style="{look}"/></Component>
      <Label style="big «warm|暖», warmer" text="warm"/><C look="«warm|暖»"/><Label style="{a and '«warm|暖»' or 'hot'}"/>
      <Label style="⚠wa{rest}" on-click="self.style = 'hot «warm|暖»' ui.create('Label', { style = '«warm|暖»' })"/></Layout>"#;
    assert_renames(
        Style,
        "warm",
        "暖",
        &[("main.xml", main), ("theme.xml", r#"<Layout><Style name="«warm|暖»"/></Layout>"#)],
    );
}

#[test]
fn a_message_is_followed_in_every_language() {
    let main = r#"<Layout><Label text="@«gold|coins»" tooltip="@«gold|coins».hint: {msg('«gold|coins»', {n = 1})}" alt="@@gold gold"/>
      <Label text="@gold-rush" color="gold"/>
      <Script>
        ui.on("notice", function(name) print(ui.translate(name)) end)
        ui.post("notice", "«gold|coins»") ui.post("gold")
        local LINES = { { message = "«gold|coins»", color = "gold" } }
        ui.screen.tooltip = msg(LINES[1].message)
        ui.watch("msg('«gold|coins»')", print)
      </Script></Layout>"#;
    assert_renames(
        Message,
        "gold",
        "coins",
        &[
            ("main.xml", main),
            (
                "languages/en.ftl",
                "# gold\r\n«gold|coins» = gold\r\n    .hint = { $gold }\r\ngold-rush = Much { «gold|coins» } { -gold }\r\n-gold = x\r\n",
            ),
            (
                "languages/zh/a.ftl",
                "\u{feff}«gold|coins» = 金币\rgold-rush = { $n ->\r  *[gold] { «gold|coins».hint }\r}\r",
            ),
            ("notes/old.ftl", "gold = unused"),
        ],
    );
}

#[test]
fn a_timeline_is_followed_from_its_widget() {
    let main = r#"<Layout>
      <Panel id="a" on-click="self:play('«rise|up»')"><Timeline name="«rise|up»"/>
        <Timeline name="all" next="«rise|up»"><Cue play="«rise|up»" name="rise"/></Timeline></Panel>
      <Component name="C"><Panel on-click="ui.play 'rise'"><Timeline name="rise"/></Panel></Component><C id="c"/>
      <Script>ui.play "«rise|up»" ui.find("a"):timeline("«rise|up»") ui.find("c"):play "rise" ui.sound "rise"</Script>
    </Layout>"#;
    assert_renames(Timeline, "main.xml:rise", "up", &[("main.xml", main)]);
}

#[test]
fn a_palettes_entry_is_followed() {
    let main = r##"<Layout><Palette «rare-item|epic»="#c9f"/><Label color="{palette.«rare_item|epic»}" text="{my.palette.rare_item}"/>
      <Script>print(ui.palette.«rare_item|epic»)</Script></Layout>"##;
    assert_renames(PaletteEntry, "rare-item", "epic", &[("main.xml", main)]);
}

#[test]
fn a_region_is_renamed_in_each_format_and_variant() {
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;
    let json =
        format!(r#"{{"frames": {{"«coin|gold».png": {frame}, "gem.png": {frame}}}, "meta": {{"image": "coin.png"}}}}"#);
    let main = r#"<Layout><Image src="s.json#«coin|gold»"/><Image src="S.JSON#«Coin|gold».png"/><Image src="other.json#coin"/>
      <RichText markup="[img=s.json#«coin|gold»]"/><Image src="s.json#⚠{kind}"/><Image src="coin.png"/></Layout>"#;
    assert_renames(Region, "s.json#coin", "gold", &[("main.xml", main), ("s.json", &json), ("s@2x.json", &json)]);
    for (path, atlas) in [
        ("s.xml", r#"<TextureAtlas imagePath="s.png"><SubTexture name="«coin|gold»" x="0"/></TextureAtlas>"#),
        ("s.atlas", "coin.png\nsize: 1,1\n«coin|gold»\n  bounds: 0,0,1,1\n"),
        (
            "s.plist",
            "<plist><dict><key>frames</key><dict><key>«coin|gold».png</key><dict><key>coin</key><true/></dict></dict></dict></plist>",
        ),
    ] {
        let main = format!(r#"<Layout><Image src="{path}#«coin|gold»"/></Layout>"#);
        assert_renames(Region, &format!("{path}#coin"), "gold", &[("main.xml", &main), (path, atlas)]);
    }
}

#[test]
fn a_name_that_is_bad_or_taken_is_refused() {
    let main = r#"<Layout><Import src="parts.xml"/><Label id="a"/><Label id="b"/><List><Label id="c" to="a"/></List>
      <Slot n="2" width="3"/><Style name="s"/><Style name="t"/></Layout>"#;
    let parts = r#"<Layout><Label id="imported"/><Component name="Slot" n="1" m="2">
      <Label id="inner" to="b" text="{n + gold}" on-click="print(n)"/></Component></Layout>"#;
    let project = Project::new(&[("main.xml", main), ("parts.xml", parts), ("languages/en.ftl", "x = 1\ny = 2")]);
    for (kind, old, new, words) in [
        (Id, "main.xml:a", "b", "taken"),
        (Id, "main.xml:a", "c", "taken"),
        (Id, "main.xml:a", "imported", "taken"),
        (Id, "parts.xml:inner", "b", "taken"),
        (Id, "main.xml:a", "screen", "can't be"),
        (Id, "main.xml:a", "1 x", "can't be"),
        (Id, "main.xml:a", "", "can't be"),
        (Id, "main.xml:importd", "z", "did you mean `imported`?"),
        (Component, "Slot", "Button", "taken"),
        (Component, "Slot", "Style", "can't be"),
        (Parameter, "Slot.n", "m", "another parameter"),
        (Parameter, "Slot.n", "gold", "a name that the component uses"),
        (Parameter, "Slot.n", "width", "a property"),
        (Parameter, "Slot.n", "end", "can't be written"),
        (Style, "s", "t", "taken"),
        (Style, "s", "primary", "built-in"),
        (Message, "x", "y", "taken"),
        (Message, "x", "金", "can't be"),
    ] {
        assert_fails(project.plan(kind, old, new), words);
    }
    assert!(project.plan(Id, "parts.xml:inner", "a").is_ok(), "a component may have an id that a layout has");
}

#[test]
fn a_file_that_cant_be_parsed_and_may_use_the_name_stops_the_rename() {
    let mut project =
        Project::new(&[("main.xml", r#"<Layout><Label id="ok"/></Layout>"#), ("a.lua", "if then token(")]);
    assert!(project.plan(Id, "main.xml:ok", "b").is_ok());
    project.save("a.lua", "if then ui.find('ok'");
    assert_fails(project.plan(Id, "main.xml:ok", "b"), "syntax error");
    project.save("a.lua", b"-- \xb5\xc7\nui.find('ok')");
    assert_fails(project.plan(Id, "main.xml:ok", "b"), "can't be read");
}

#[test]
fn uses_are_listed_without_definitions_or_end_tags() {
    let main =
        "<Layout>\n<Component name='C'><Panel/></Component>\n<C></C>\n<Script>--名\n ui.create 'C'</Script></Layout>";
    let project = Project::new(&[("main.xml", main)]);
    let (symbol, _) = project.index.symbol_at("MAIN.xml", main.find("C>").unwrap()).unwrap();
    let shown = |places: Vec<_>| places.iter().map(ToString::to_string).collect::<Vec<String>>();
    assert_eq!(shown(project.index.uses(&symbol)), ["main.xml:3:2", "main.xml:5:13"]);
    assert_eq!(shown(project.index.definitions(&symbol)), ["main.xml:2:18"]);
}

#[test]
fn no_text_is_too_deep_or_too_broken_to_index() {
    let long = |piece: &str, count| piece.repeat(count);
    let mut project = Project::new(&[("main.xml", "<Layout><Label id='a'/></Layout>")]);
    for code in [
        format!("x = {}1{}", long("(", 240), long(")", 240)),
        format!("x = {}{}", long("{a=", 240), long("}", 240)),
        format!("{}{}", long("f(function() ", 120), long("end) ", 120)),
        format!("x = {}1", long("'a' .. ", 1900)),
        format!("x = {}1", long("1 + ", 1900)),
        format!("x = {}1", long("not ", 1900)),
        format!("x = ui.find('a'){}", long(".children[1]:find('a')", 500)),
        long("(", 50_000),
        long("x = y .. ", 9_000),
        long("- ", 50_000),
        long("if a then ", 5_000),
    ] {
        project.save("a.lua", &code);
        assert_eq!(
            project.index.uses(&project.index.symbol(Id, "main.xml:a").unwrap()).is_empty(),
            !code.contains("find")
        );
    }
    project.save("languages/en.ftl", format!("a = {}\nb = {{ {}", long("{", 50_000), long("A(", 50_000)));
    let layout = "<Layout><Component name='C' p='é'><C id='名' to=\"名/x\" text=\"@a.{ {{'😀\\u{1' }\" markup='[img={p}' \
        on-click=\"ui.find(&quot;a\\x&quot;)--[[\"/></Component><Script><![CDATA[x=('%é'):format[==[é]]></Script></Layout>";
    for (cut, _) in layout.char_indices() {
        let rest: String = layout[cut..].chars().skip(2).collect();
        project.index.set_unsaved("b.xml", Some(&format!("{}{rest}", &layout[..cut])));
        project.index.symbol_at("b.xml", cut);
        project.index.files_used_by("b.xml");
    }
}
