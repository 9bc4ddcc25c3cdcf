use serde_json::json;

use super::{ask, layout, list, project, span};
use crate::Project;

#[track_caller]
fn offers(project: &Project, path: &str, text: &str, wanted: &[&str], unwanted: &[&str]) {
    let response = ask(project, "completion", path, text, json!({}));
    let labels: Vec<_> = list(&response["result"]["items"]).iter().filter_map(|item| item["label"].as_str()).collect();
    let is_right = wanted.iter().all(|it| labels.contains(it)) && !unwanted.iter().any(|it| labels.contains(it));
    assert!(is_right, "{text}\nwanted {wanted:?} and not {unwanted:?}, got {labels:?}");
}

#[test]
fn elements_and_attributes_fit_their_place() {
    let project = project();
    let check = |inside: &str, wanted: &[&str], unwanted: &[&str]| {
        offers(&project, "main.xml", &layout(inside), wanted, unwanted)
    };
    check("<‸", &["Button", "Slot", "Style"], &["When", "Layout"]);
    check("<Panel><La‸</Panel>", &["Label", "When", "Timeline"], &["Style"]);
    check("<Timeline><‸</Timeline>", &["Track", "Cue"], &["Button"]);
    check("<Panel></‸", &["Panel"], &["Layout"]);
    check("<Edit id='a' ‸", &["placeholder", "side", "on-submit"], &["id", "title", "preedit"]);
    check("<Slot st‸/>", &["stack-size", "style", "text"], &["placeholder"]);
    check("<Style for='Dialog'><When ‸/></Style>", &["state", "title", "opacity"], &["placeholder", "on-click"]);
    check("<!-- <‸ -->", &[], &["Button"]);
    offers(&project, "main.xml", "<‸", &["Layout"], &["Button"]);
}

#[test]
fn values_fit_their_property() {
    let project = project();
    project.save("art/coin.png", "");
    project.save("art/sheet.xml", r#"<TextureAtlas imagePath="coin.png"><SubTexture name="sword" x="0" y="0" width="1" height="1"/></TextureAtlas>"#);
    let others = "\n<Slot id='first'/><List><Label id='row'/></List>";
    let check = |inside: &str, wanted: &[&str], unwanted: &[&str]| {
        offers(&project, "main.xml", &layout(&format!("{inside}{others}")), wanted, unwanted);
    };
    check("<Label text='汉😀' side=\"‸", &["center", "top-left"], &["true"]);
    check("<Label side=\"‸ z=\"1\"/>", &["center"], &[]);
    check("<Label id='me' to='‸'/>", &["first", "screen"], &["me", "count", "row", "pouch"]);
    check("<Label to='first/‸'/>", &["count"], &["first", "screen"]);
    check("<Label left='bag:‸'/>", &["pouch"], &["first"]);
    check("<Label top='first.‸'/>", &["bottom"], &["right", "first"]);
    check("<Label width='‸'/>", &["fit", "auto", "first"], &["height"]);
    check("<Label size='fit first.‸'/>", &["width", "height"], &["fit", "first"]);
    check("<Slider><Part name='thumb'><‸</Part></Slider>", &["Image", "When"], &["Style"]);
    check("<Button style='warm ‸'/>", &["warm", "primary"], &[]);
    check("<Label text='@‸'/>", &["gold", "rich"], &[]);
    check("<Image src='‸'/>", &["art/coin.png", "art/sheet.xml#"], &["parts.xml", "parts.xml#"]);
    check("<Image src='art/sheet.xml#‸'/>", &["sword"], &[]);
    check("<Import src='‸'/>", &["windows/bag.xml"], &["main.xml", "art/coin.png"]);
    check("<Label color='{palette.‸}'/>", &["accent", "text_muted", "mana"], &[]);
    check("<Slider><Part name='‸'/><When state=''/></Slider>", &["thumb"], &["title"]);
    check("<Label><When state='!‸'/></Label>", &["hover"], &[]);
    check("<Component name='C' size-of='1'><Label text='{1 + ‸}'/></Component>", &["size_of", "floor"], &["item"]);
    offers(&project, "windows/bag.xml", "<Layout><Image src='‸'/></Layout>", &["/art/coin.png"], &[]);
    offers(&project, "a.json", r#"{"type": "Layout", "children": [{"type": "Label", "side": "‸"}]}"#, &["center"], &[]);
}

#[test]
fn scripts_get_the_api_and_the_projects_names() {
    let project = project();
    let check = |inside: &str, wanted: &[&str], unwanted: &[&str]| {
        offers(&project, "main.xml", &layout(inside), wanted, unwanted)
    };
    check("<Script><![CDATA[ if a < 1 then ui.‸ ]]></Script>", &["find", "data"], &["click"]);
    check("<Label id='名字'/><Script><![CDATA[ ui.find('‸') ]]></Script>", &["名字"], &["screen"]);
    check("<Dialog on-click='self.‸'/>", &["title", "font_size", "rect"], &["remove", "placeholder"]);
    check("<Dialog on-click='self:‸'/>", &["close", "remove"], &["title"]);
    project.save("main.xml", &layout("<Button id='ok'/>"));
    offers(&project, "tests/a.lua", "play.click(\"‸\")", &["ok", "pouch"], &["count"]);
}

#[test]
fn it_replaces_the_word_at_the_caret() {
    let text = layout("<Label text='汉😀' side='top-l‸e'/>");
    let response = ask(&project(), "completion", "main.xml", &text, json!({}));
    let text = text.replace('‸', "");
    assert_eq!(&text[span(&text, &response["result"]["items"][0]["textEdit"]["range"])], "top-le");
}

#[test]
fn a_type_that_the_project_describes_is_offered_and_explained() {
    let settings = r#"[widgets.Minimap]
        doc = "The world from above."
        properties = { frame-shape = { kind = "round|square", doc = "The outline of the map." } }
        events = { ping = "" }"#;
    let project = Project::new(&[("maodian.toml", settings), ("main.xml", "<Layout/>")]);
    offers(&project, "main.xml", "<Layout><Mi‸</Layout>", &["Minimap"], &[]);
    offers(&project, "main.xml", "<Layout><Minimap ‸/></Layout>", &["frame-shape", "on-ping", "side"], &["text"]);
    offers(&project, "main.xml", "<Layout><Minimap frame-shape='‸'/></Layout>", &["round", "square"], &[]);
    for (element, doc) in [("<Mini‸map/>", "The world from above."), ("<Minimap fr‸ame-shape='round'/>", "The outline")]
    {
        let response = ask(&project, "hover", "main.xml", &format!("<Layout>{element}</Layout>"), json!({}));
        crate::assert_has(&response["result"].to_string(), doc);
    }
}
