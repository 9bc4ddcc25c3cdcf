//! Finds what is set from outside each component, and declares a parameter for it.

use super::{Extension, Kind, Library, Node, Object};
use crate::fairygui::assets::Assets;

/// Something of a text or a loader that can be set from outside its component.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::fairygui) enum Aspect {
    Text,
    Icon,
    SelectedText,
    SelectedIcon,
    Color,
    FontSize,
    Prompt,
    Password,
    MaxLength,
    Restriction,
}

/// The attributes of an instance's extension, or of a list's item.
pub(in crate::fairygui) const SETTINGS: [(&str, Aspect); 10] = [
    ("title", Aspect::Text),
    ("icon", Aspect::Icon),
    ("selectedTitle", Aspect::SelectedText),
    ("selectedIcon", Aspect::SelectedIcon),
    ("titleColor", Aspect::Color),
    ("titleFontSize", Aspect::FontSize),
    ("prompt", Aspect::Prompt),
    ("password", Aspect::Password),
    ("maxLength", Aspect::MaxLength),
    ("restrict", Aspect::Restriction),
];

pub(in crate::fairygui) struct Parameter {
    pub name: String,
    pub object: usize,
    pub aspect: Aspect,
    /// If the object is an instance, the parameter of its component that this is passed on to.
    pub inner: Option<usize>,
}

impl Aspect {
    /// The name of the child that an extension passes it to.
    pub(in crate::fairygui) fn child(self) -> &'static str {
        if self.is_picture() { "icon" } else { "title" }
    }

    pub(in crate::fairygui) fn is_picture(self) -> bool {
        matches!(self, Self::Icon | Self::SelectedIcon)
    }

    /// The `propertyId` of a `<property>`.
    pub(in crate::fairygui) fn of_property(node: &Node) -> Option<Self> {
        match node.count("propertyId") {
            0 => Some(Self::Text),
            1 => Some(Self::Icon),
            2 => Some(Self::Color),
            8 => Some(Self::FontSize),
            _ => None,
        }
    }

    fn suits(self, kind: Kind) -> bool {
        match self {
            Self::Icon | Self::SelectedIcon => kind == Kind::Loader,
            Self::Text | Self::SelectedText | Self::Color | Self::FontSize => kind.is_text(),
            Self::Prompt | Self::Password | Self::MaxLength | Self::Restriction => kind == Kind::Edit,
        }
    }

    fn word(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Icon => "icon",
            Self::SelectedText | Self::SelectedIcon => "selected",
            Self::Color => "color",
            Self::FontSize => "size",
            Self::Prompt => "placeholder",
            Self::Password => "password",
            Self::MaxLength => "max_length",
            Self::Restriction => "allow",
        }
    }
}

/// The objects from a component down to a text or a loader, each with its component.
type Route = Vec<(usize, usize)>;

impl Library<'_> {
    /// Declares a component's `title` and `icon`, and whatever it sets on the components that it uses.
    pub(super) fn declare_parameters(&mut self, component: usize, assets: &Assets) {
        if self.components[component].extension.passes_title() {
            self.declare(component, "title", Aspect::Text);
            self.declare(component, "icon", Aspect::Icon);
        }
        for number in 0..self.components[component].objects.len() {
            let object = &self.components[component].objects[number];
            let node = object.node;
            let mut urls: Vec<_> = object.gear("gearIcon").into_iter().flat_map(|gear| gear.values.clone()).collect();
            urls.extend(object.animations_of("Icon").map(|item| item.get("value")));
            urls.push(node.get("url"));
            let shows_clips = urls.into_iter().flatten().any(|url| self.is_clip(url, assets));
            let is_colored = object.gear("gearColor").is_some() || object.is_animated("Color");
            let has_sizes = object.gear("gearFontSize").is_some();
            match object.kind {
                Kind::Instance(used) => {
                    let settings = self.components[used].extension.settings_in(node);
                    self.declare_settings(used, node, settings, assets);
                    for (aspect, is_set) in [(Aspect::Color, is_colored), (Aspect::FontSize, has_sizes)] {
                        if is_set {
                            self.declare(used, "title", aspect);
                        }
                    }
                    if shows_clips {
                        self.allow_clips(used, "icon");
                    }
                }
                Kind::List => {
                    for item in node.children("item") {
                        let url = item.get("url").or(node.get("defaultItem"));
                        if let Some(used) = url.and_then(|url| self.usable(component, url).ok()) {
                            self.declare_settings(used, item, Some(item), assets);
                        }
                    }
                }
                _ => self.components[component].objects[number].shows_clips |= shows_clips,
            }
        }
    }

    fn declare_settings(&mut self, used: usize, user: &Node, settings: Option<&Node>, assets: &Assets) {
        let settings = settings.filter(|_| self.components[used].extension.passes_title());
        for aspect in [Aspect::Text, Aspect::Icon] {
            let name = aspect.child();
            if settings.is_some_and(|it| it.get(name).is_some()) && self.route(used, name, aspect).is_none() {
                self.components[used].unshown.insert(name);
            }
        }
        let given = SETTINGS.iter().filter_map(|(name, aspect)| Some((aspect.child(), *aspect, settings?.get(name)?)));
        let properties = user.children("property").filter_map(|property| {
            Some((property.get("target")?, Aspect::of_property(property)?, property.get("value").unwrap_or_default()))
        });
        for (path, aspect, value) in given.chain(properties) {
            self.declare(used, path, aspect);
            if aspect.is_picture() && self.is_clip(value, assets) {
                self.allow_clips(used, path);
            }
        }
    }

    fn is_clip(&self, url: &str, assets: &Assets) -> bool {
        self.project.find(url).and_then(|item| assets.picture(item)).is_some_and(|picture| picture.is_clip)
    }

    fn allow_clips(&mut self, component: usize, path: &str) {
        if let Some(&(component, object)) = self.route(component, path, Aspect::Icon).as_ref().and_then(|it| it.last())
        {
            self.components[component].objects[object].shows_clips = true;
        }
    }

    /// Follows a dotted path of names, and then the children that extensions pass the aspect to.
    fn route(&self, mut component: usize, path: &str, aspect: Aspect) -> Option<Route> {
        let mut names = path.split('.');
        let mut name = names.next()?;
        let mut route = Route::new();
        loop {
            let object = self.components[component].object_named(name)?;
            route.push((component, object));
            let kind = self.components[component].objects[object].kind;
            // A checked button can only change its own children.
            let passes_on = !matches!(aspect, Aspect::SelectedText | Aspect::SelectedIcon);
            (component, name) = match (kind, names.next()) {
                (Kind::Instance(used), Some(next)) => (used, next),
                (Kind::Instance(used), None) if passes_on && self.components[used].extension.passes_title() => {
                    (used, aspect.child())
                }
                (_, None) if aspect.suits(kind) => return Some(route),
                _ => return None,
            };
        }
    }

    fn declare(&mut self, component: usize, path: &str, aspect: Aspect) {
        let mut inner: Option<(usize, String)> = None;
        for (component, object) in self.route(component, path, aspect).unwrap_or_default().into_iter().rev() {
            let owner = &mut self.components[component];
            let (inner_number, inner_name) = inner.unzip();
            let is_same =
                |known: &Parameter| (known.object, known.aspect, known.inner) == (object, aspect, inner_number);
            let number = owner.parameters.iter().position(is_same).unwrap_or_else(|| {
                let child = owner.objects[object].id.clone();
                let is_passed = owner.extension.passes_title()
                    && child == aspect.child()
                    && inner_name.as_deref().is_none_or(|inner| inner == child);
                let name = match aspect {
                    Aspect::Text | Aspect::Icon if is_passed => child,
                    Aspect::SelectedText | Aspect::SelectedIcon => {
                        owner.parameter_names.take(&format!("selected_{child}"), "")
                    }
                    _ => {
                        let name = format!("{child}_{}", inner_name.as_deref().unwrap_or(aspect.word()));
                        owner.parameter_names.take(&name, "value")
                    }
                };
                owner.parameters.push(Parameter { name, object, aspect, inner: inner_number });
                owner.parameters.len() - 1
            });
            inner = Some((number, owner.parameters[number].name.clone()));
        }
    }

    /// The parameter of a component for an aspect of the object at a path, and the text or loader that gets it.
    pub(in crate::fairygui) fn parameter(
        &self,
        component: usize,
        path: &str,
        aspect: Aspect,
    ) -> Option<(&str, &Object<'_>)> {
        let route = self.route(component, path, aspect)?;
        let mut inner = None;
        for &(component, object) in route.iter().rev() {
            let is_same = |known: &Parameter| (known.object, known.aspect, known.inner) == (object, aspect, inner);
            inner = Some(self.components[component].parameters.iter().position(is_same)?);
        }
        let &(last, object) = route.last()?;
        Some((&self.components[component].parameters[inner?].name, &self.components[last].objects[object]))
    }
}

impl Extension {
    /// Whether it has a title and an icon, which go to its children of those names.
    pub(in crate::fairygui) fn passes_title(self) -> bool {
        matches!(self, Self::Label | Self::Button | Self::ComboBox)
    }
}
