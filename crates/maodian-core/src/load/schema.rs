//! The elements of a layout that are not widgets, for the compiler and for tools.

use maodian_value::Kind;

use crate::PropertyInfo;

/// An element that is not a widget or a component's instance.
#[derive(Debug)]
#[non_exhaustive]
pub struct ElementInfo {
    /// Its name.
    pub name: &'static str,
    /// What it is for, in Markdown.
    pub doc: &'static str,
    /// The elements that it may be written in. `*` is any widget.
    pub parents: &'static [&'static str],
    /// Its own attributes.
    pub attributes: &'static [PropertyInfo],
    /// What else it takes.
    pub takes: Takes,
}

/// What an element takes beside its own attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Takes {
    /// Nothing.
    Nothing,
    /// Widgets, as children.
    Widgets,
    /// The properties of widgets, as attributes.
    Properties,
    /// Attributes of any name, and for a component also widgets.
    Names,
    /// Code, as text.
    Code,
}

type Str = &'static str;

const fn element(
    name: Str,
    parents: &'static [Str],
    takes: Takes,
    doc: Str,
    attributes: &'static [PropertyInfo],
) -> ElementInfo {
    ElementInfo { name, doc, parents, attributes, takes }
}

const fn attribute(name: Str, kind: Kind, default: Str, doc: Str) -> PropertyInfo {
    PropertyInfo::new(name, kind, default, doc)
}

pub(super) fn attributes_of(element: &str) -> &'static [PropertyInfo] {
    ELEMENTS.iter().find(|info| info.name == element).map_or(&[], |info| info.attributes)
}

/// Every element that is not a widget or a component's instance.
#[rustfmt::skip]
pub const ELEMENTS: &[ElementInfo] = &[
    element("Layout", &[], Takes::Widgets, "The root of a file. Its widgets become children of the screen.", const { &[
        attribute("version", Kind::Number, "1", "The version of the format that it is written for."),
    ] }),
    element("Import", &["Layout"], Takes::Nothing, "Brings in another layout's components, styles, scripts and widgets, once.", const { &[
        attribute("src", Kind::Text, "", "The file."),
    ] }),
    element("Script", &["Layout"], Takes::Code, "Lua that runs once the layout's widgets exist.", const { &[
        attribute("src", Kind::Text, "", "A file to run, in place of code in the element."),
    ] }),
    element("Component", &["Layout"], Takes::Names, "A reusable subtree. Its other attributes declare its parameters and their defaults.", const { &[
        attribute("name", Kind::Text, "", "The element name of its instances."),
    ] }),
    element("Children", &["*", "Component", "Part"], Takes::Nothing, "In a component, marks where an instance's children go.", &[]),
    element("Style", &["Layout"], Takes::Properties, "Values for the widgets that name it in `style`, or for all of some types.", const { &[
        attribute("name", Kind::Names, "", "What `style` calls it. Without one, it applies to every widget of its types."),
        attribute("for", Kind::Names, "", "The widget types that it is for."),
    ] }),
    element("When", &["*", "Component", "Style", "Part"], Takes::Properties, "Values that apply while all its conditions hold.", const { &[
        attribute("state", Kind::Names, "", "States that must be on or, with `!`, off: `hover !checked`."),
        attribute("if", Kind::Text, "", "An expression in braces that must hold."),
        attribute("if-page", Kind::Names, "", "The pages, one of which must be current."),
    ] }),
    element("Part", &["*", "Component", "Style", "Part", "When"], Takes::Properties, "Values for a part of a composite widget. Widgets in it become the part's children.", const { &[
        attribute("name", Kind::Names, "", "The part, such as `thumb`."),
    ] }),
    element("Palette", &["Layout"], Takes::Names, "Named values that `{palette.NAME}` reads. Its other attributes are its entries.", const { &[
        attribute("name", Kind::Text, "", "The palette that it adds to, such as `dark`. Without one, it adds to all."),
    ] }),
    element("Tooltip", &["*", "Component"], Takes::Widgets, "One widget, shown while the pointer rests on the widget that it is written in.", &[]),
    element("Timeline", &["Layout", "*", "Component"], Takes::Nothing, "A keyframe animation. In a component or a row, each instance has its own.", const { &[
        attribute("name", Kind::Text, "", "What scripts, `next` and cues call it."),
        attribute("autoplay", Kind::Bool, "false", "Plays it from the start whenever its widget is shown."),
        attribute("play-on", Kind::Names, "", "The events of its widget that play it, such as `click`. With `hide`, the widget stays drawn until it ends."),
        attribute("play-while", Kind::Text, "", "An expression in braces. It plays when that comes to hold, and stops when it no longer does."),
        attribute("duration", Kind::Time, "", "The length of one way through it. By default, up to its last key or cue."),
        attribute("delay", Kind::Time, "0", "How long it shows its first keys before it starts."),
        attribute("loop", Kind::Text, "false", "`true` to play for ever, or how many times to play."),
        attribute("ping-pong", Kind::Bool, "false", "Makes each loop go there and back."),
        attribute("speed", Kind::Ratio, "1", "How many times faster than the clock it runs."),
        attribute("easing", Kind::Easing, "ease", "The easing of tracks that name none."),
        attribute("end", Kind::Keyword(&["hold", "revert"]), "hold", "Whether its last values are written to the widgets, or dropped."),
        attribute("next", Kind::Text, "", "A timeline to play when it has finished."),
        attribute("on-finish", Kind::Text, "", "Code that runs when it has finished. `self` is its widget."),
    ] }),
    element("Track", &["Timeline"], Takes::Nothing, "One property of one widget over time: `Key`s, or `from` and `to`.", const { &[
        attribute("target", Kind::Text, "", "The widget's id. By default, the widget that the timeline is written in."),
        attribute("property", Kind::Text, "", "A property, or a parameter of a component's instance."),
        attribute("from", Kind::Data, "", "The first value. By default, the one that is shown."),
        attribute("to", Kind::Data, "", "The last value. By default, the widget's own."),
        attribute("delay", Kind::Time, "0", "When it leaves `from`."),
        attribute("duration", Kind::Time, "", "How long it takes to reach `to`."),
        attribute("easing", Kind::Easing, "", "The easing of keys that name none."),
        attribute("path", Kind::PathData, "", "SVG path data whose points the property, by default `translate`, follows. `from`, `to` and keys are then fractions of the way."),
        attribute("orient", Kind::Bool, "false", "With `path`, also turns the widget so that its right side leads."),
        attribute("shake", Kind::Pair, "", "Shakes the property, by default `translate`, by this much at first: one number, or horizontal and vertical."),
        attribute("frequency", Kind::Ratio, "30", "How many times a second a `shake` turns back."),
    ] }),
    element("Key", &["Track"], Takes::Nothing, "A track's value at one time.", const { &[
        attribute("at", Kind::Time, "", "The time."),
        attribute("value", Kind::Data, "", "The value; a binding is read when the timeline starts. By default, the widget's own."),
        attribute("easing", Kind::Easing, "", "The curve from the key before to this one."),
    ] }),
    element("Cue", &["Timeline"], Takes::Nothing, "Something that happens at one time of a timeline.", const { &[
        attribute("at", Kind::Time, "0", "The time."),
        attribute("name", Kind::Text, "", "What the widget's `cue` event gives as `event.cue`."),
        attribute("sound", Kind::Text, "", "A sound for the game to play."),
        attribute("play", Kind::Text, "", "Another timeline to play."),
        attribute("on-cue", Kind::Text, "", "Code to run. `self` is the timeline's widget."),
    ] }),
];
