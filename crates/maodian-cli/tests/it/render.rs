use crate::sandbox::Sandbox;

#[test]
fn what_no_widget_covers_is_transparent() {
    let sandbox = Sandbox::with_project(
        r##"<Panel pos="10 10" size="20 20" background="red"/><Panel pos="30 10" size="8 8" background="#00ff0080"/>"##,
    );
    let picture = sandbox.render("ui --size 100x80 --scale 2");
    assert_eq!([picture.width, picture.height], [100, 80]);
    assert_eq!([19, 20, 59].map(|x| picture.pixel(x, 20)), [[0; 4], [255, 0, 0, 255], [255, 0, 0, 255]]);
    assert_eq!(picture.pixel(60, 20), [0, 128, 0, 128]);
}

#[test]
fn the_picture_is_taken_after_the_play_script() {
    let sandbox = Sandbox::with_project(r#"<Panel id="a" background="red" on-click="self.background = 'blue'"/>"#);
    sandbox.file("play.lua", "play.resize(30, 20) play.click('a')");
    let picture = sandbox.render("ui --play play.lua");
    assert_eq!(([picture.width, picture.height], picture.pixel(29, 19)), ([30, 20], [0, 0, 255, 255]));
}

#[test]
fn a_missing_image_warns_once_and_the_rest_is_drawn() {
    let sandbox = Sandbox::with_project(
        r#"<Panel background="blue"/><Image src="gone.png" size="8 8"/><Image src="gone.png" size="8 8"/>"#,
    );
    let run = sandbox.run("render ui -o a.png --size 20x20").passed();
    assert_eq!(run.err.matches("warning").count(), 1, "{}", run.err);
    let picture = sandbox.render("ui --size 20x20");
    assert_eq!(picture.pixel(15, 15), [0, 0, 255, 255]);
    assert_ne!(picture.pixel(2, 2), [0, 0, 255, 255]);
}

#[test]
fn a_faulty_layout_writes_nothing() {
    let sandbox = Sandbox::with_project("<Buton/>");
    sandbox.run("render ui -o a.png").failed(1, &["ui/main.xml:2:2"]);
    assert!(!sandbox.path("a.png").exists());
}
