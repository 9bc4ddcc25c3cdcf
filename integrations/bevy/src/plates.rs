//! Name plates that follow entities.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use maodian::{Ui, WidgetId};

use crate::{Screen, Uis};

/// Shows an instance of a layout's `<Component>` over this entity, on every [`Screen`] that has the component. Nearer
/// plates are in front, and one behind the camera is hidden.
#[derive(Component)]
#[require(Transform)]
pub struct NamePlate {
    component: String,
    parameters: serde_json::Map<String, serde_json::Value>,
    /// From the entity to the plate's pivot, in the world's units.
    pub offset: Vec3,
}

impl NamePlate {
    /// A plate of the component of this name.
    pub fn new(component: impl Into<String>, offset: Vec3) -> Self {
        Self { component: component.into(), parameters: default(), offset }
    }

    /// Sets one of the component's parameters.
    pub fn set(&mut self, parameter: &str, value: impl Into<serde_json::Value>) {
        self.parameters.insert(parameter.into(), value.into());
    }

    /// As [`set`](Self::set), while building.
    #[must_use]
    pub fn with(mut self, parameter: &str, value: impl Into<serde_json::Value>) -> Self {
        self.set(parameter, value);
        self
    }
}

/// One UI's plates.
#[derive(Default)]
pub(crate) struct Plates {
    layer: Option<WidgetId>,
    widgets: EntityHashMap<(WidgetId, String)>,
}

impl Plates {
    /// A reload removes the widgets, and so they are made again.
    fn widget(&mut self, ui: &mut Ui, entity: Entity, plate: &Ref<NamePlate>) -> maodian::Result<Option<WidgetId>> {
        let known = self.widgets.get(&entity).map(|(widget, _)| *widget);
        let widget = match known {
            Some(widget) if !plate.is_changed() => return Ok(Some(widget)),
            Some(widget) => widget,
            None if !ui.component_names().any(|name| name == plate.component) => return Ok(None),
            None => {
                let (layer, widget) = (self.layer(ui)?, ui.create(&plate.component)?);
                self.widgets.insert(entity, (widget, plate.component.clone()));
                ui.add(layer, widget).map(|()| widget)?
            }
        };
        for (name, value) in &plate.parameters {
            ui.set(widget, name.as_str(), maodian::to_value(value).unwrap_or_default())?;
        }
        Ok(Some(widget))
    }

    fn layer(&mut self, ui: &mut Ui) -> maodian::Result<WidgetId> {
        if let Some(layer) = self.layer.filter(|layer| ui.is_alive(*layer)) {
            return Ok(layer);
        }
        let layer = *self.layer.insert(ui.create("Panel")?);
        ui.set(layer, "layer", "world")?;
        ui.add(ui.root(), layer).map(|()| layer)
    }
}

pub(crate) fn follow(
    mut uis: NonSendMut<Uis>,
    cameras: Query<(Entity, &Camera, &GlobalTransform), With<Screen>>,
    plates: Query<(Entity, Ref<NamePlate>, &GlobalTransform, Option<&InheritedVisibility>)>,
) {
    for (screen, camera, eye) in &cameras {
        let Some(hosted) = uis.all.get_mut(&screen).filter(|hosted| hosted.is_open) else { continue };
        let ui = &mut hosted.ui;
        hosted.plates.widgets.retain(|entity, (widget, component)| {
            let is_wanted = plates.get(*entity).is_ok_and(|(_, plate, ..)| plate.component == *component);
            if !is_wanted {
                _ = ui.remove(*widget);
            }
            ui.is_alive(*widget)
        });

        let to_units = ui.device_scale() / ui.scale();
        let mut places = Vec::with_capacity(hosted.plates.widgets.len());
        for (entity, plate, transform, visibility) in &plates {
            let widget = hosted.plates.widget(ui, entity, &plate);
            let Some(widget) = ui.report_failure(widget).flatten() else { continue };
            let seen = camera.world_to_viewport_with_depth(eye, transform.translation() + plate.offset).ok();
            let seen = seen.filter(|_| visibility.is_none_or(|visibility| visibility.get()));
            ui.put(widget, maodian::props::VISIBLE, seen.is_some());
            places.extend(seen.map(|at| (widget, maodian::Vec2::new(at.x, at.y) * to_units, at.z)));
        }
        ui.place_by_depth(places);
    }
}
