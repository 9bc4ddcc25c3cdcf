//! Runs the XML and Lua examples on the manual's pages for scripters and engine programmers.
//!
//! Each test adds what its page leaves to the reader, and the input that makes the examples' handlers run.

mod page;

use std::fs;

use self::page::Page;

const LAYOUT: &str = "<Layout><Panel/></Layout>";
const IMAGE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64"><path d="M0 0h64v64H0z"/></svg>"#;

#[test]
fn scripting_tutorial() {
    let page = Page::read("scripting-tutorial");
    let shell: Vec<&str> = page.blocks.iter().filter(|it| it.language == "sh").map(|it| it.code.as_str()).collect();
    assert_eq!(
        shell,
        [
            "maodian new mail\ncd mail\nmaodian run .\n",
            "rm -r tests/menu.lua languages\nmaodian check .\nmaodian test .\nmaodian pack . -o ../mail.pack\n"
        ],
        "the steps below should follow the page's"
    );
    page.run("new ui");
    fs::remove_file(page.sandbox.path("ui/tests/menu.lua")).unwrap();
    fs::remove_dir_all(page.sandbox.path("ui/languages")).unwrap();
    let page = page.save_examples("assert(ui.data.addons.income.gold == 50)").check_and_test();
    page.run("pack ui -o mail.pack");

    let sort = "play.click('open_mail') play.click('mail:by_gold')";
    page.sandbox.file("sort.lua", sort);
    page.sandbox.file("later.lua", "play.click('open_mail') assert(ui.find('mail:letters').sort_by == 'gold')");
    page.run("inspect mail.pack --store store.json --play sort.lua");
    page.run("inspect mail.pack --store store.json --play later.lua");

    // Without the project's `fit`, a small picture is not scaled down.
    let select = format!("{sort} play.click(ui.find('mail:letters'):row(1))");
    let page = page.file("maodian.toml", "look.theme = 'theme.xml'").picture("mail", "680x420", &select);
    page.picture("mail-confirm", "680x420", &format!("{select} play.click('mail:delete')"));
}

#[test]
fn lua() {
    let page = Page::with_project("lua").file("bag.xml", LAYOUT).file("languages/en.ftl", "title = Sign in");
    page.save_examples("play.click('ok') play.wait(2.5)").check_and_test();
}

#[test]
fn data() {
    let level_up = "play.frame() ui.data.hero = { level = 28 } play.frame()";
    Page::with_project("data").save_examples(level_up).check_and_test();
}

#[test]
fn expressions() {
    Page::with_project("expressions").save_examples("").check_and_test();
}

#[test]
fn windows() {
    let page = Page::with_project("windows").file("title.xml", LAYOUT).file("options.xml", LAYOUT);
    let sell =
        "local sell = ui.find('sell') if sell ~= nil then play.click(sell) assert(play.sent()[1].value == 7) end";
    let page = page.save_examples(sell).check_and_test();
    page.picture("windows", "400x220", "ui.open('item.xml', { name = 'Frost Sword' })");
}

#[test]
fn add_ons() {
    let fight = "play.host('dps', function() return 5 end) play.post('damage-dealt', { amount = 9 })
        assert(ui.data.addons == nil or ui.data.addons.meter.total + ui.data.addons.meter.dps == 14)";
    let page = Page::with_project("add-ons").save_examples(fight).check_and_test();
    let open = page.blocks.iter().find(|block| block.language == "lua").unwrap().code.clone();
    page.picture("add-ons", "280x60", &(open + fight));
}

#[test]
fn input() {
    let page = Page::with_project("input").file("bag.xml", LAYOUT).file("map.svg", IMAGE);
    page.save_examples("play.key('b') play.pad('north')").check_and_test();
}

#[test]
fn command_line() {
    let bag = |item: &str| {
        format!(
            "<Layout><Dialog title='Bag' side='center' size='240 100'><Label pos='16 8' text='{item}'/></Dialog></Layout>"
        )
    };
    let page = Page::with_project("command-line").file("bag.xml", bag("Potion")).save_examples("");
    page.run("test ui --font font.ttf --size 280x140 --update");
    let page = page.file("bag.xml", bag("Poison"));
    page.sandbox.run("test ui --font font.ttf --size 280x140").failed(1, &["bag.diff.png"]);
    page.store_picture("ui/tests/snapshots/bag.diff.png", "snapshot-diff");
}

#[test]
fn files() {
    let mut page = Page::with_project("files").file("fonts/Body.ttf", maodian_text::test_font());
    for path in ["data/items.csv", "sounds/click.ogg", "fonts/OFL.txt", "art/drafts/a.psd"] {
        page = page.file(path, "");
    }
    let page = page.file("themes/dark.xml", "<Layout/>").save_examples("");
    page.sandbox.run("pack ui -o ui.pack").passed();
    page.run("check ui.pack");
}

#[test]
fn embedding() {
    let page = Page::with_project("embedding").save_examples("");
    page.run("check ui");
    let game = "ui.data.player = { health = 65 }
        ui.screen:insert(ui.create('Panel', { layer = 'world', background = ui.palette.window }), 1)";
    page.picture("embedding", "400x160", game);
}

#[test]
fn writing_widgets() {
    let rate = "ui.screen:add(ui.create('Rating', { id = 'rating', side = 'center' })).stars = bind('review.stars')
        play.click('rating')";
    let reset = "assert(ui.data.review.stars == 3) ui.find('rating'):reset() assert(ui.data.review.stars == 0)";
    let page = Page::with_project("writing-widgets").file("tests/rating.lua", format!("{rate} {reset}"));
    page.save_examples("").check_and_test().picture("rating", "240x70", rate).picture(
        "placeholder",
        "240x200",
        "ui.screen:add(ui.create('Minimap', { side = 'center' }))",
    );
}

#[test]
fn loading() {
    let page = Page::with_project("loading").file("map.xml", LAYOUT).file("art/map.svg", IMAGE);
    page.save_examples("play.post('ui:loading', { fraction = 0.5 }) play.frame(3)").check_and_test();
}

#[test]
fn the_pages_with_one_example_or_two() {
    for name in ["accessibility", "backends", "memory"] {
        Page::with_project(name).file("map.xml", LAYOUT).save_examples("play.post('ui:low-memory')").check_and_test();
    }
    // Only a game can supply this page's texture, which its example in Rust does.
    Page::with_project("textures").save_examples("").run("check ui");
}
