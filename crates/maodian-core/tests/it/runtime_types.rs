//! Widget types that are described at run time, as a script or a C host describes them.

use std::cell::RefCell;
use std::rc::Rc;

use maodian_core::{
    Affects, Kind, PropertyInfo, Result, Ui, Value, Vec2, View, Widget, WidgetId, WidgetType, keyword_kind,
};

/// As wide as its `max-level` says. It records the calls of its methods.
struct Gauge(Rc<RefCell<Vec<String>>>);

impl Widget for Gauge {
    fn measure(&mut self, view: &mut View, _: Option<f32>) -> Vec2 {
        let level = view.value("max_level").and_then(Value::as_number).unwrap();
        Vec2::new(level as f32, 10.0)
    }

    fn call(&mut self, _: &mut Ui, _: WidgetId, method: &str, _: &[Value]) -> Result<Value> {
        self.0.borrow_mut().push(method.into());
        Ok(Value::Nil)
    }
}

/// Every text is a `String` that is made here, so none can be borrowed for `'static`.
fn ui_with_gauge(calls: &Rc<RefCell<Vec<String>>>) -> Ui {
    let text = String::from;
    let calls = calls.clone();
    let shapes = keyword_kind(&[text("bar"), text("ring")]).unwrap();
    let level = PropertyInfo::owned(&text("max_level"), Kind::Number, &text("5"), &text("The top."));
    let gauge = WidgetType::new(text("Gauge"), text("A gauge."), move || Gauge(calls.clone()))
        .property(level.affecting(Affects::MEASURE))
        .property(PropertyInfo::owned(&text("shape"), shapes, &text("bar"), &text("Its outline.")))
        .event(text("full"), text("It is full."))
        .method(text("drain"), text("Empties it."))
        .part(text("needle"), text("The needle."))
        .theme(text(r#"<Layout><Style for="Gauge" shape="ring"/></Layout>"#))
        .default_by_name(&text("opacity"), text("0.5"))
        .unwrap();
    let mut ui = Ui::new();
    ui.register(gauge).unwrap();
    ui
}

fn open_gauge(ui: &mut Ui, attributes: &str) -> WidgetId {
    ui.open_text("main.xml", &format!("<Layout><Gauge {attributes}/></Layout>")).unwrap();
    ui.children(ui.root()).next().unwrap()
}

fn width(ui: &mut Ui, widget: WidgetId) -> f32 {
    ui.update(0.0);
    ui.rect(widget).unwrap().size.x
}

#[test]
fn it_loads_with_its_defaults_theme_and_members() {
    let calls = Rc::default();
    let mut ui = ui_with_gauge(&calls);
    let gauge = open_gauge(&mut ui, "");
    assert_eq!(width(&mut ui, gauge), 5.0);
    assert_eq!(ui.value(gauge, "shape").unwrap().as_str(), Some("ring"));
    assert_eq!(ui.value(gauge, "opacity").unwrap().as_number(), Some(0.5));
    ui.call(gauge, "drain", &[]).unwrap();
    assert_eq!(*calls.borrow(), ["drain"]);
    assert!(ui.on(gauge, "full", |_, _| Ok(())).is_ok());
    assert!(ui.on(gauge, "empty", |_, _| Ok(())).is_err());
}

#[test]
fn it_is_set_and_bound_by_name() {
    let mut ui = ui_with_gauge(&Rc::default());
    let gauge = open_gauge(&mut ui, r#"max-level="20""#);
    assert_eq!(width(&mut ui, gauge), 20.0);
    ui.set(gauge, "max_level", 30).unwrap();
    assert_eq!(width(&mut ui, gauge), 30.0);
    ui.set_data("level", 20).unwrap();
    ui.bind(gauge, "max-level", "level * 2").unwrap();
    assert_eq!(width(&mut ui, gauge), 40.0);
    ui.set_data("level", 25).unwrap();
    assert_eq!(width(&mut ui, gauge), 50.0);
}

#[test]
fn it_is_checked() {
    let mut ui = ui_with_gauge(&Rc::default());
    let mut check = |body: &str| ui.check_text("main.xml", &format!("<Layout>{body}</Layout>")).to_string();
    assert_eq!(check(r#"<Gauge shape="bar"><Part name="needle" opacity="1"/></Gauge>"#), "");
    assert!(check("<Guage/>").contains("`Gauge`"));
    assert!(check(r#"<Gauge max-levl="1"/>"#).contains("`max-level`"));
    assert!(check(r#"<Gauge shape="rign"/>"#).contains("`ring`"));
    assert!(check(r#"<Gauge><Part name="nedle"/></Gauge>"#).contains("`needle`"));
}

#[test]
fn it_is_dropped_with_its_ui() {
    let calls = Rc::default();
    let mut ui = ui_with_gauge(&calls);
    ui.set_data("level", 20).unwrap();
    let gauge = open_gauge(&mut ui, r#"max-level="{level}""#);
    assert_eq!(width(&mut ui, gauge), 20.0);
    assert_eq!(Rc::strong_count(&calls), 3, "the test, the type and the widget");
    drop(ui);
    assert_eq!(Rc::strong_count(&calls), 1);
}

#[test]
fn a_wrong_description_is_refused() {
    let plain = || WidgetType::new(String::from("Plain"), "", || ());
    assert!(plain().default_by_name("opacty", "1").is_err());
    let mut ui = Ui::new();
    assert!(ui.register(plain().property(PropertyInfo::owned("font_size", Kind::Number, "", ""))).is_err());
    assert!(ui.register(plain().property(PropertyInfo::owned("level", Kind::Number, "high", ""))).is_err());
    assert!(ui.register(plain()).is_ok());
}

#[test]
fn a_keyword_list_is_kept_once_and_is_limited() {
    let address = || match keyword_kind(&["north", "south"]).unwrap() {
        Kind::Keyword(words) => words.as_ptr(),
        other => panic!("{other:?}"),
    };
    assert_eq!(address(), address());
    assert!(keyword_kind(&[""; 0]).is_err());
    assert!(keyword_kind(&["a"; 257]).is_err());
    assert!(keyword_kind(&["a".repeat(65)]).is_err());
}

#[test]
fn the_last_type_that_offers_to_show_tooltips_shows_them() {
    let mut ui = ui_with_gauge(&Rc::default());
    for name in ["Hint", "Balloon"] {
        let words = PropertyInfo::owned("words", Kind::Text, "", "");
        ui.register(WidgetType::new(name, "", || ()).property(words).shows_tooltips("words")).unwrap();
    }
    open_gauge(&mut ui, r#"size="50 50" tooltip="Mana" tooltip-delay="0""#);
    ui.update(0.0);
    ui.pointer_move(maodian_core::Pointer::Mouse, Vec2::new(10.0, 10.0));
    ui.update(0.0);
    let tooltip = ui.tooltip().unwrap();
    assert_eq!(ui.type_name(tooltip), Some("Balloon"));
    assert_eq!(ui.value(tooltip, "words").unwrap().as_str(), Some("Mana"));
}
