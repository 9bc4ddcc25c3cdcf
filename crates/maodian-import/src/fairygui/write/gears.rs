//! Gears, which become `When`s, `pages` and expressions of the controllers' parameters.

use super::Builder;
use super::looks::{scale_and_skew, scale_of};
use super::objects::Widget;
use super::values::{expression, page_expression, seconds};
use crate::Element;
use crate::fairygui::geometry::Attributes;
use crate::fairygui::read::{Aspect, Controller, Gear, Kind, Object, parse_color, parse_number};
use crate::spelling::{color, number};

/// Beyond this many pairs of pages, those of two controllers are not combined.
const MOST_PAIRS: usize = 400;

/// The values of one attribute on the pages of one controller.
pub(super) struct Variation {
    controller: usize,
    attribute: String,
    /// By page. With `None`, the attribute is left alone.
    values: Vec<Option<String>>,
    /// Whether it belongs to the object's holder, if that has one.
    is_placed: bool,
    /// Whether it is a parameter of an instance, which a `When` can't set.
    is_parameter: bool,
    /// The duration, easing and delay with which it changes.
    tween: Option<String>,
}

impl Variation {
    pub(super) fn of_parameter(controller: usize, attribute: &str, values: Vec<Option<String>>) -> Self {
        Self { controller, attribute: attribute.into(), values, is_placed: false, is_parameter: true, tween: None }
    }
}

/// The number at a position of a gear's value.
fn number_at(value: Option<&str>, position: usize) -> Option<f32> {
    parse_number(value?.split(',').nth(position)?)
}

fn pair_at(value: Option<&str>, position: usize) -> Option<[f32; 2]> {
    Some([number_at(value, position)?, number_at(value, position + 1)?])
}

impl Builder<'_, '_> {
    /// What an object's gears change. The widget is given the values of the pages that the controllers start on.
    pub(super) fn variations(&mut self, at: usize, is_positioned: [bool; 2], widget: &mut Widget) -> Vec<Variation> {
        let object = &self.component.objects[at];
        let mut all = self.pages_passed_to(at);
        for gear in object.gears.iter().filter(|gear| !gear.node.name.starts_with("gearDisplay")) {
            let changes = match gear.node.name.as_str() {
                "gearXY" | "gearSize" => self.geometry_gear(at, gear, is_positioned),
                "gearLook" => self.look_gear(at, gear),
                _ => self.content_gear(object, gear, &widget.element),
            };
            if changes.is_empty() {
                self.dropped(
                    gear.node,
                    format!("`{}` has nothing that its `{}` could change", object.name, gear.node.name),
                );
            }
            let tween = self.tween_of(gear);
            let is_instance = matches!(object.kind, Kind::Instance(_));
            let greying = self.greying(object);
            for (attribute, values) in changes {
                let is_grey = attribute == greying.attribute;
                let is_own = matches!(gear.node.name.as_str(), "gearXY" | "gearSize" | "gearLook");
                let is_parameter = if is_grey { greying.is_parameter } else { is_instance && !is_own };
                let glides = !is_parameter && !is_grey && attribute != "hit";
                let tween = tween.clone().filter(|_| glides);
                all.push(Variation {
                    controller: gear.controller,
                    attribute,
                    values,
                    is_placed: is_own && !is_parameter,
                    is_parameter,
                    tween,
                });
            }
        }
        for variation in &all {
            if let Some(value) = &variation.values[self.component.controllers[variation.controller].home] {
                let element = if variation.is_placed { widget.placed() } else { &mut widget.element };
                element.set(&variation.attribute, value);
            }
        }
        self.drop_inherited_hit(object, widget.placed());
        all
    }

    fn tween_of(&mut self, gear: &Gear) -> Option<String> {
        let node = gear.node;
        let duration = seconds(node.number("duration").unwrap_or(0.3));
        let delay = node.number("delay").filter(|delay| *delay > 0.0).map(|delay| format!(" {}", seconds(delay)));
        node.ignore(&["ease", "customEase"]);
        node.is_on("tween").then(|| format!("{duration} {}{}", self.single_easing(node), delay.unwrap_or_default()))
    }

    /// The attributes that place an object with the values of its `gearXY` and `gearSize` on these pages.
    fn placed_on(&self, at: usize, pages: [usize; 2], is_positioned: [bool; 2]) -> Attributes {
        let object = &self.component.objects[at];
        let [moving, sizing] = ["gearXY", "gearSize"].map(|name| object.gear(name));
        let xy = moving.and_then(|gear| {
            let value = gear.values[pages[0]];
            let shares = pair_at(value, 2).filter(|_| gear.node.is_on("positionsInPercent"));
            shares.map(|[x, y]| [x * self.component.size[0], y * self.component.size[1]]).or(pair_at(value, 0))
        });
        let size = sizing.and_then(|gear| pair_at(gear.values[pages[1]], 0)).map(|size| size.map(|side| side.max(0.0)));
        // When one controller sets both, the position is meant for the new size.
        let keeps_pivot = moving.zip(sizing).is_none_or(|(moving, sizing)| moving.controller != sizing.controller);
        let rect = object.rect_with(xy.unwrap_or(object.xy), size.unwrap_or(object.size), keeps_pivot);
        self.geometry.place_on(at, rect, is_positioned)
    }

    /// The pages that the controllers of its `gearXY` and `gearSize` start on.
    pub(super) fn home_pages(&self, object: &Object) -> [usize; 2] {
        ["gearXY", "gearSize"]
            .map(|name| object.gear(name).map_or(0, |gear| self.component.controllers[gear.controller].home))
    }

    fn geometry_gear(
        &mut self,
        at: usize,
        gear: &Gear,
        is_positioned: [bool; 2],
    ) -> Vec<(String, Vec<Option<String>>)> {
        let object = &self.component.objects[at];
        if gear.node.is_on("positionsInPercent") {
            self.approximated(gear.node, "positions in percent are taken of the component's designed size");
        }
        let home = self.home_pages(object);
        let follows =
            ["gearXY", "gearSize"].map(|name| object.gear(name).is_some_and(|it| it.controller == gear.controller));
        let attributes_on = |page: usize| {
            let mut attributes =
                self.placed_on(at, [0, 1].map(|at| if follows[at] { page } else { home[at] }), is_positioned);
            if gear.node.name == "gearSize" && object.kind != Kind::Group {
                let scale = pair_at(gear.values[page], 2).unwrap_or(scale_of(object.node));
                attributes.extend(scale_and_skew(scale, object.node.numbers("skew").unwrap_or_default()));
            }
            attributes
        };
        let pages: Vec<_> = (0..gear.values.len()).map(attributes_on).collect();
        let column = |(at, (name, _)): (usize, &(&str, String))| {
            ((*name).to_owned(), pages.iter().map(|page| page.get(at).map(|(_, value)| value.clone())).collect())
        };
        pages[0].iter().enumerate().map(column).collect()
    }

    fn look_gear(&mut self, at: usize, gear: &Gear) -> Vec<(String, Vec<Option<String>>)> {
        let object = &self.component.objects[at];
        let node = object.node;
        let greying = self.greying(object);
        let column = |name: &str, position: usize, own: f32, spell: &dyn Fn(f32) -> String| {
            let values = gear.values.iter().map(|value| Some(spell(number_at(*value, position).unwrap_or(own))));
            (name.to_owned(), values.collect())
        };
        let mut columns = vec![column("opacity", 0, self.opacity(at), &|opacity| number(opacity.clamp(0.0, 1.0)))];
        if object.kind != Kind::Group {
            columns.extend([
                column("rotate", 1, node.number("rotation").unwrap_or_default(), &number),
                column(greying.attribute, 2, node.is_on("grayed").into(), &|on| {
                    greying.values[usize::from(on != 0.0)].into()
                }),
                column("hit", 3, (!node.is_off("touchable")).into(), &|on| self.hit(at, on != 0.0).into()),
            ]);
        }
        columns
    }

    fn content_gear(&mut self, object: &Object, gear: &Gear, element: &Element) -> Vec<(String, Vec<Option<String>>)> {
        let aspect = match gear.node.name.as_str() {
            "gearColor" => Aspect::Color,
            "gearText" => Aspect::Text,
            "gearIcon" => Aspect::Icon,
            "gearFontSize" => Aspect::FontSize,
            _ => return if element.name == "Clip" { clip_gear(gear, element) } else { Vec::new() },
        };
        let Some(attribute) = self.attribute_for(object, aspect) else { return Vec::new() };
        let (leaf, unset) = match object.kind {
            Kind::Instance(used) => {
                let leaf = self.library.parameter(used, aspect.child(), aspect).map_or(object, |(_, leaf)| leaf);
                (leaf, self.default_of(used, attribute))
            }
            _ => (
                object,
                if attribute == "tint" {
                    "#ffffff"
                } else if attribute == "background" {
                    "none"
                } else {
                    ""
                }
                .into(),
            ),
        };
        let own = element.get(attribute).map_or(unset, str::to_owned);
        let ids = crate::fairygui::read::list(gear.node.get("pages"));
        let pages = &self.component.controllers[gear.controller].pages;
        let mut values = Vec::new();
        for (page, value) in pages.iter().zip(&gear.values) {
            let spelt = value.and_then(|value| match aspect {
                Aspect::Color => parse_color(value.split(',').next()?).map(color),
                Aspect::FontSize => parse_number(value).map(|size| number(size.max(1.0))),
                Aspect::Icon => Some(self.icon(gear.node, value)),
                _ => {
                    let listed = ids.iter().position(|id| *id == page.id);
                    let suffix = listed.map_or("-texts_def".into(), |at| format!("-texts_{at}"));
                    Some(self.text_for(leaf, gear.node, value, Some((object, &suffix))))
                }
            });
            // An empty value would leave the attribute's own in place.
            let cleared = |spelt: String| if spelt.is_empty() && attribute == "src" { "none".into() } else { spelt };
            values.push(Some(cleared(spelt.unwrap_or_else(|| own.clone()))));
        }
        let mut columns = vec![(attribute.to_owned(), values)];
        if let Some(outline) = element.get("outline").filter(|_| aspect == Aspect::Color) {
            let width = outline.split(' ').next().unwrap_or_default();
            let stroke =
                |value: &Option<&str>| Some(format!("{width} {}", color(parse_color((*value)?.split(',').nth(1)?)?)));
            columns.push((
                "outline".into(),
                gear.values.iter().map(|value| stroke(value).or(Some(outline.into()))).collect(),
            ));
        }
        columns
    }

    /// Adds what the pages other than the first ones change.
    pub(super) fn apply_variations(
        &mut self,
        at: usize,
        all: Vec<Variation>,
        is_positioned: [bool; 2],
        widget: &mut Widget,
    ) {
        let component = self.component;
        let object = &component.objects[at];
        let (parameters, properties): (Vec<_>, Vec<_>) = all.into_iter().partition(|variation| variation.is_parameter);
        for variation in parameters {
            self.vary_parameter(object, &variation, &mut widget.element);
        }
        let has_holder = widget.holder.is_some();
        for is_placed in [true, false] {
            let mine: Vec<_> = properties.iter().filter(|it| (it.is_placed || !has_holder) == is_placed).collect();
            let element = if is_placed { widget.placed() } else { &mut widget.element };
            let mut whens = Vec::new();
            for controller in 0..component.controllers.len() {
                whens.extend(self.whens_of(controller, &mine));
            }
            let mut tweens: Vec<(&str, &str)> = Vec::new();
            for variation in &mine {
                let changes = whens.iter().any(|when| when.get(&variation.attribute).is_some());
                let is_new = !tweens.iter().any(|(name, _)| *name == variation.attribute);
                tweens.extend(
                    variation
                        .tween
                        .as_deref()
                        .filter(|_| changes && is_new)
                        .map(|tween| (variation.attribute.as_str(), tween)),
                );
            }
            if let Some(&(_, tween)) =
                tweens.iter().find(|(name, tween)| *name == "width" && tweens.contains(&("height", tween)))
            {
                tweens.retain(|(name, _)| *name != "width" && *name != "height");
                tweens.push(("size", tween));
            }
            if !tweens.is_empty() {
                let entries: Vec<_> = tweens.iter().map(|(name, tween)| format!("{name} {tween}")).collect();
                element.set("transition", entries.join(", "));
            }
            if is_placed {
                whens.extend(self.combined_whens(at, is_positioned));
            }
            element.children.splice(0..0, whens);
        }
    }

    /// A `When` for each set of pages on which the attributes differ from the first page's in the same way.
    fn whens_of(&mut self, controller: usize, all: &[&Variation]) -> Vec<Element> {
        let home = self.component.controllers[controller].home;
        let mut sets: Vec<(Vec<usize>, Element)> = Vec::new();
        for page in 0..self.component.controllers[controller].pages.len() {
            let mut changes = Element::default();
            for variation in all.iter().filter(|it| it.controller == controller && it.values[page] != it.values[home]) {
                if let Some(value) = &variation.values[page] {
                    changes.set(&variation.attribute, value);
                }
            }
            match sets.iter_mut().find(|(_, known)| *known == changes) {
                Some((pages, _)) => pages.push(page),
                None if changes.attributes.is_empty() => {}
                None => sets.push((vec![page], changes)),
            }
        }
        let when = |(pages, changes): (Vec<usize>, Element)| {
            let mut when = self.when(&[(controller, &pages)]);
            when.attributes.extend(changes.attributes);
            when
        };
        sets.into_iter().map(when).collect()
    }

    /// Where one controller moves an object and another resizes it, an edge can depend on both.
    fn combined_whens(&mut self, at: usize, is_positioned: [bool; 2]) -> Vec<Element> {
        let object = &self.component.objects[at];
        let Some((moving, sizing)) = object.gear("gearXY").zip(object.gear("gearSize")) else { return Vec::new() };
        if moving.controller == sizing.controller || moving.values.len() * sizing.values.len() > MOST_PAIRS {
            return Vec::new();
        }
        let home = self.home_pages(object);
        let mut whens = Vec::new();
        for pages in (0..moving.values.len()).flat_map(|x| (0..sizing.values.len()).map(move |y| [x, y])) {
            let [neither, moved, sized, both] = [home, [pages[0], home[1]], [home[0], pages[1]], pages]
                .map(|pages| self.placed_on(at, pages, is_positioned));
            let shared: Vec<_> =
                (0..both.len()).filter(|at| moved[*at] != neither[*at] && sized[*at] != neither[*at]).collect();
            if !shared.is_empty() {
                let when = self.when(&[(moving.controller, &pages[..1]), (sizing.controller, &pages[1..])]);
                whens.push(shared.into_iter().fold(when, |when, at| when.with(both[at].0, &both[at].1)));
            }
        }
        whens
    }

    /// A `When` that holds while each of some controllers is on one of some pages.
    pub(super) fn when(&mut self, conditions: &[(usize, &[usize])]) -> Element {
        let mut when = Element::new("When");
        let mut tests = Vec::new();
        for (controller, pages) in conditions {
            let controller = &self.component.controllers[*controller];
            if controller.parameter.is_some() {
                tests.push(controller.test(pages));
            } else {
                self.uses_pages = true;
                when.set("if-page", controller.names(pages));
            }
        }
        if !tests.is_empty() {
            when.set("if", format!("{{{}}}", all_of(&tests)));
        }
        when
    }

    fn vary_parameter(&mut self, object: &Object, variation: &Variation, instance: &mut Element) {
        let controller = &self.component.controllers[variation.controller];
        let mut choices: Vec<(Vec<usize>, &str)> = Vec::new();
        for (page, value) in variation.values.iter().enumerate() {
            let Some(value) = value.as_ref().filter(|_| *value != variation.values[controller.home]) else { continue };
            match choices.iter_mut().find(|(_, known)| known == value) {
                Some((pages, _)) => pages.push(page),
                None => choices.push((vec![page], value)),
            }
        }
        if choices.is_empty() {
            return;
        }
        if controller.parameter.is_none() {
            let what = format!(
                "`{}` of `{}` doesn't follow the pages of the button around it",
                variation.attribute, object.name
            );
            return self.dropped(object.node, what);
        }
        let is_page = |inner: &Controller| inner.parameter.as_ref() == Some(&variation.attribute);
        let turns_page = matches!(object.kind, Kind::Instance(used) if self.library.components[used].controllers.iter().any(is_page));
        let expression = if turns_page { page_expression } else { expression };
        // Expressions nest only so deep, and a chain of `or` doesn't nest. No value here is false.
        let otherwise = instance.get(&variation.attribute).map_or("nil".into(), expression);
        let spelt = match &choices[..] {
            [(pages, value)] => format!("if({}, {}, {otherwise})", controller.test(pages), expression(value)),
            _ => {
                let choice = |(pages, value): &(Vec<usize>, &str)| {
                    format!("if({}, {}) or ", controller.test(pages), expression(value))
                };
                choices.iter().map(choice).collect::<String>() + &otherwise
            }
        };
        instance.set(&variation.attribute, format!("{{{spelt}}}"));
    }
}

/// A `frame` that a `When` holds would stop the clip, so only the pages on which it stands still have one.
fn clip_gear(gear: &Gear, clip: &Element) -> Vec<(String, Vec<Option<String>>)> {
    let plays =
        |value: &Option<&str>| value.map_or(clip.get("playing") != Some("false"), |value| !value.ends_with('s'));
    let frame = |value: &Option<&str>| {
        let given = number_at(*value, 0).map(|frame| number(frame.max(0.0).trunc() + 1.0));
        given.or(clip.get("frame").map(str::to_owned)).filter(|_| !plays(value))
    };
    vec![
        ("playing".into(), gear.values.iter().map(|value| Some(plays(value).to_string())).collect()),
        ("frame".into(), gear.values.iter().map(frame).collect()),
    ]
}

pub(super) fn all_of(tests: &[String]) -> String {
    let enclosed =
        |test: &String| if tests.len() > 1 && test.contains(" or ") { format!("({test})") } else { test.clone() };
    tests.iter().map(enclosed).collect::<Vec<_>>().join(" and ")
}
