//! Moving files and folders.

use maodian_index::SymbolKind::File;

use crate::{Project, assert_fails, assert_renames};

const FRAME: &str = r#"{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#;

#[test]
fn every_use_of_an_image_follows_from_its_own_root_and_no_text_changes() {
    let bag = r#"<Layout>
      <Component name="Slot" icon="«../coin.png|../art/gold.png»" caption=""><Button text="{caption}"><Icon name="{icon}"/></Button></Component>
      <Style for="Slider"><Part name="thumb" background="«..\COIN.png|../art/gold.png»"/></Style>
      <Image src="«/coin.png|/art/gold.png»" tooltip="/coin.png"/> <!-- ../coin.png -->
      <Image src="coin.png" background="{rich and '«../coin.png|../art/gold.png»' or 'red'}"/>
      <Slot icon=" «../coin.png|../art/gold.png» " caption="../coin.png"/>
      <RichText markup="../coin.png [img=«../coin.png|../art/gold.png» fps=2] {name} [[img=../coin.png]"/>
      <List items="{ { {picture = '«coin.png|art/gold.png»', title = 'coin.png'} } }"><Button background="{item.picture}" text="{item.title}"/></List>
      <Timeline><Track target="a" property="src"><Key at="0" value="«../coin.png|../art/gold.png»"/></Track></Timeline>
      <Script>
        local COIN = "«coin.png|art/gold.png»"
        ui.find("a").src = COIN
        ui.find("a").text = "coin.png" print("coin.png")
        ui.create("Slot", { icon = "«coin.png|art/gold.png»", caption = "coin.png" })
        ui.find("log"):append("You get [img=«coin.png|art/gold.png»]" .. count)
        ui.send("report", "⚠coin.png")
      </Script>
    </Layout>"#;
    assert_renames(
        File,
        "coin.png",
        "art/gold.png",
        &[
            ("«coin.png|art/gold.png»", ""),
            ("«coin@2x.png|art/gold@2x.png»", ""),
            ("languages/zh/«coin@3x.png|art/gold@3x.png»", ""),
            ("ui/coin.png", ""),
            ("ui/bag.xml", bag),
            (
                "ui/shop.lua",
                "local ICON = '«../coin.png|../art/gold.png»'\nreturn Layout { Image { src = ICON }, Label { text = '../coin.png' } }",
            ),
            (
                "ui/list.json",
                r#"{"type": "Layout", "children": [{"type": "List", "items": [{"picture": "«coin\u002epng|art/gold.png»"}]}]}"#,
            ),
            ("languages/en.ftl", "price = { $n } [img=«coin.png|art/gold.png»] coin.png"),
            (
                "sheet.json",
                &format!(r#"{{"frames": {{"coin.png": {FRAME}}}, "meta": {{"image": "«coin.png|art/gold.png»"}}}}"#),
            ),
            ("digits.fnt", "info face=\"coin.png\"\npage id=0 file=\"«coin@2x.png|art/gold@2x.png»\"\n"),
            ("tests/a.lua", "assert(ui.find('a').src == '«coin.png|art/gold.png»', 'coin.png')"),
            (".editor/sample.json", r#"{"bag": [{"any": "«coin.png|art/gold.png»", "title": "coin.png"}]}"#),
            (".editor/slices.toml", r#""«coin.png|art/gold.png»" = "4""#),
            ("readme.txt", "coin.png"),
        ],
    );
}

#[test]
fn a_moved_layout_keeps_its_own_paths_and_its_scripts_stay_as_they_are() {
    let bag = r#"<?xml version="1.0"?><?xml-model href="«|../».maodian/layout.xsd"?><Layout>
      <Import src="«|../»parts.xml"/><Script src="«|../»bag.lua"/>
      <Image id="i" src="«|../»a.png" font="Noto Sans" background="linear-gradient({a}, rgba(0 0 0 / 0.5))"/>
      <Image src="«|../»missing.png"/><Image src="/a.png"/><Image src="host:map"/><Image src="«windows/|»b.png"/>
      <Image src="«|../»icons/{kind}.png"/><Image src="«|../»icon_{n}.png"/><Image src="{picture}"/><Image src="«|../»s.json#a"/>
      <Slot icon="«|../»a.png"/><Icon name="sword"/><RichText markup="[img=«|../»a.png]"/>
      <Script>ui.find("i").src = "a.png" ui.open("shop.xml") require "bag"</Script>
    </Layout>"#;
    assert_renames(
        File,
        "bag.xml",
        "windows/pouch.xml",
        &[
            ("maodian.toml", "entry = '«bag.xml|windows/pouch.xml»' # bag.xml"),
            ("«bag.xml|windows/pouch.xml»", bag),
            ("bag.lua", "ui.find('i').src = 'a.png'"),
            ("parts.xml", r#"<Layout><Component name="Slot" icon=""><Image src="{icon}"/></Component></Layout>"#),
            ("a.png", ""),
            ("windows/b.png", ""),
            ("icons/sword.png", ""),
            (
                "shop.xml",
                r#"<Layout><Label left="«bag|pouch»:i.right" text="bag.xml"/><Script>
          local function show(path) ui.data.screen = path ui.open(path) end
          show "«bag.xml|windows/pouch.xml»" ui.close("«bag.xml|windows/pouch.xml»") ui.find("«bag|pouch»:i")</Script></Layout>"#,
            ),
        ],
    );
}

#[test]
fn art_is_given_a_density_or_loses_it() {
    let main = r#"<Layout><Image src="a.png"/><Image src="{name}.png"/></Layout>"#;
    assert_renames(File, "a.png", "a@2x.png", &[("a«|@2x».png", ""), ("a@3x.png", ""), ("main.xml", main)]);
    let main = r#"<Layout><Image src="«a|art/b».9.png"/></Layout>"#;
    assert_renames(File, "a.9.png", "art/b@2x.9.png", &[("«a|art/b@2x».9.png", ""), ("main.xml", main)]);
    let main = r#"<Layout><Image src="a.png"/><Image src="a«@2x|».png"/></Layout>"#;
    assert_renames(File, "a@2x.png", "a.png", &[("a«@2x|».png", ""), ("main.xml", main)]);
    let main = r#"<Layout><Image src="«a|b».png"/></Layout>"#;
    for (old, new) in [("a.png", "b.png"), ("a@2x.png", "b@2x.png")] {
        assert_renames(File, old, new, &[("«a|b»@2x.png", ""), ("«a|b»@1.5x.png", ""), ("main.xml", main)]);
    }
    assert_renames(File, "a.png", "a@5x.png", &[("a«|@5x».png", ""), ("main.xml", &main.replace("«a|b»", "a«|@5x»"))]);
    assert_renames(File, "big.png", "a@2x.png", &[("«big|a@2x».png", ""), ("a.png", "")]);
}

#[test]
fn a_folder_takes_computed_paths_along_and_one_file_of_them_is_reported() {
    let main = r#"<Layout><Image src="«art/icons|ui/i»/{item.kind}.png"/><Image src="/«art/icons|ui/i»/a.png"/><Image src="art/iconsets/a.png"/>
      <Image src="{format('«art/icons|ui/i»/%s.png', kind)}"/><Image src="⚠art/{folder}/a.png"/>
      <Script>
        local ICONS = "«art/icons|ui/i»"
        local image = ui.create "Image"
        image.src = ICONS .. "/" .. kind .. ".png"
        image.src = ("«art/icons|ui/i»/%02d.png"):format(n)
        image.src = ICONS .. "/a.png"
      </Script></Layout>"#;
    assert_renames(
        File,
        "art/icons",
        "ui/i",
        &[
            ("main.xml", main),
            ("maodian.toml", "[pack]\ninclude = ['«art/icons|ui/i»/*.psd', '«art/icons|ui/i»']"),
            ("«art/icons|ui/i»/a.png", ""),
            ("«art/icons|ui/i»/.keep", ""),
            ("«art/icons|ui/i»/b.xml", r#"<Layout><Image src="a.png"/><Image src="«../|../../art/»c.png"/></Layout>"#),
            ("languages/zh/«art/icons|ui/i»/a.png", ""),
        ],
    );
    let main = r#"<Layout><Image src="⚠icons/{kind}.png"/><Image src="other/{kind}.png"/></Layout>"#;
    assert_renames(File, "icons/a.png", "icons/b.png", &[("main.xml", main), ("icons/«a|b»@2x.png", "")]);
    let code = r#"local ART = "art/" w.src = ART .. "«a|ab».png" w.src = "⚠art/a" .. ".png""#;
    assert_renames(File, "art/a.png", "art/ab.png", &[("a.lua", code), ("art/«a|ab».png", "")]);
    let clip = r#"<Layout><Clip src="⚠hit_01.png" frames="2"/><Image src="hit_01.png"/></Layout>"#;
    assert_renames(File, "hit_02.png", "x.png", &[("main.xml", clip), ("hit_01.png", ""), ("«hit_02|x».png", "")]);
}

#[test]
fn a_module_is_required_by_its_new_name_in_the_same_manner() {
    let code =
        "require '«lib.money|game.gold»' require '«lib/money|game/gold»' ui.shared('«lib/money.lua|game/gold.lua»')";
    assert_renames(File, "lib/money.lua", "game/gold.lua", &[("«lib/money|game/gold».lua", ""), ("a.lua", code)]);
    let code = "require '«lib|game.lib»' require('«lib|game.lib».' .. name)";
    assert_renames(File, "lib", "game/lib", &[("«|game/»lib/init.lua", ""), ("a.lua", code)]);
}

#[test]
fn the_settings_follow_and_the_default_entry_gets_named() {
    let settings = "«|entry = \"ui/start.xml\"\r\n»[look]\r\ntheme = 'dark'\r\n";
    assert_renames(
        File,
        "main.xml",
        "ui/start.xml",
        &[("maodian.toml", settings), ("«main|ui/start».xml", "<Layout/>")],
    );
    let settings = "[text]\nfonts = [\"«|fonts/»a.ttf\", 'b.ttf']";
    assert_renames(File, "a.ttf", "fonts/", &[("maodian.toml", settings), ("«|fonts/»a.ttf", "")]);
    let settings = "[look]\ntheme = \"«theme|look/night».xml\"";
    let script = "ui.theme = '«theme|look/night».xml'";
    assert_renames(
        File,
        "theme.xml",
        "look/night.xml",
        &[("maodian.toml", settings), ("«theme|look/night».xml", "<Layout/>"), ("a.lua", script)],
    );
}

#[test]
fn a_descriptor_keeps_its_pages() {
    let main = r#"<Layout><Image src="«|art/»s.xml#a"/></Layout>"#;
    let atlas = |image| format!(r#"<TextureAtlas {image}><SubTexture name="a"/></TextureAtlas>"#);
    for (image, page) in
        [(r#"imagePath="«|../»p.png""#, "p.png"), (r#"imagePath="«stale|../s».png""#, "s.png"), ("", "«|art/»s.png")]
    {
        assert_renames(File, "s.xml", "art/s.xml", &[("main.xml", main), ("«|art/»s.xml", &atlas(image)), (page, "")]);
    }
    assert_fails(Project::new(&[("s.xml", &atlas("")), ("s.png", "")]).plan(File, "s.png", "t.png"), "move `s.xml`");
    let binary = "BMF\x03\x03\x06\0\0\0p.png\0";
    assert_renames(File, "f.fnt", "fonts/g.fnt", &[("«f|fonts/g».fnt", binary), ("«|fonts/»p.png", "")]);
}

#[test]
fn a_new_name_is_escaped_as_each_place_needs() {
    let main = r#"<Layout><Image src="«a|Tom &amp; Jo's [1]».png" background='«a|Tom &amp; Jo&apos;s [1]».png'
      on-click="self.src = '«a|Tom &amp; Jo\'s [1]».png'"/><RichText markup="[img=«a|Tom &amp; Jo's [[1[]».png]"/>
      <Script><![CDATA[ui.screen.background = "«a|Tom & Jo's [1]».png"]]></Script></Layout>"#;
    assert_renames(File, "a.png", "Tom & Jo's [1].png", &[("main.xml", main), ("«a|Tom & Jo's [1]».png", "")]);
}

#[test]
fn letter_case_is_changed_and_a_folder_keeps_its_own() {
    let main = r#"<Layout><Image src="art/«Coin|coin».png"/></Layout>"#;
    assert_renames(File, "ART/coin.PNG", "Art/coin.png", &[("main.xml", main), ("art/«Coin|coin».png", "")]);
}

#[test]
fn a_move_that_would_lose_or_break_something_is_refused() {
    let files = ["a.png", "b@2x.png", "c.png", "c@2x.png", "art/x.png", "ui/x.png", "languages/en.ftl", "maodian.toml"];
    let mut files = files.map(|path| (path, "")).to_vec();
    files.push(("main.xml", "<Layout/>"));
    let project = Project::new(&files);
    for (old, new, words) in [
        ("a.png", "C.PNG", "exists already"),
        ("a.png", "b.png", "`b@2x.png` exists already"),
        ("c.png", "c@2x.png", "exists already"),
        ("art/x.png", "ui", "exists already"),
        ("art", "ui", "exists already"),
        ("art", "art/inner", "into itself"),
        ("a.png", "../a.png", "outside the project"),
        ("a.png", ".hidden/a.png", "can't be a path"),
        ("a.png", "what?.png", "can't be a path"),
        ("a.png", "a", "keep the extension"),
        ("main.xml", "main.json", "keep the extension"),
        ("maodian.toml", "ui/maodian.toml", "root"),
        ("languages", "texts", "would not be found"),
        ("art/y.png", "z.png", "has no file"),
    ] {
        assert_fails(project.plan(File, old, new), words);
    }
}

#[test]
fn a_parameter_that_begins_a_path_starts_at_the_file_that_gives_it() {
    let parts = r#"<Layout><Component name="Badge" icon=""><Image src="{icon}.png"/></Component></Layout>"#;
    let bag = r#"<Layout><Import src="/parts.xml"/><Badge icon="«|../»coin"/><Image src="{if(a, '«|../»art', '/art')}/b.png"/></Layout>"#;
    assert_renames(
        File,
        "bag.xml",
        "w/",
        &[("«|w/»bag.xml", bag), ("parts.xml", parts), ("coin.png", ""), ("art/b.png", "")],
    );
}

#[test]
fn a_path_is_followed_out_of_a_module_and_into_a_file_of_any_extension() {
    let main = r#"<Layout><Import src="parts.ui"/><Script src="code.lua.txt"/></Layout>"#;
    assert_renames(
        File,
        "a.png",
        "b.png",
        &[
            ("«a|b».png", ""),
            ("main.xml", main),
            ("parts.ui", r#"<Layout><Image src="«a|b».png"/><Script src="more.inc"/></Layout>"#),
            ("code.lua.txt", "ui.screen.background = require('data.icons')[1]"),
            ("more.inc", "ui.screen.background = '«a|b».png'"),
            ("data/icons/init.lua", "return { '«a|b».png' }"),
        ],
    );
}
