//! Dragging things in space, where a place is an orbit and a time.

use bevy::math::{Vec2, ops};
use tidewell_content::{Body, Named, Orbit, StableId, StarSystem, Start};
use tidewell_math::rails::BodyId;
use tidewell_sim::BodyPositions;

use super::{BODIES, MissionTree, START, Site, ValuePath};

/// An orbit is kept this many space units above its parent's air.
const CLEARANCE: f32 = 12.0;
/// The most that a file allows.
const MOST_ECCENTRICITY: f32 = 0.9;
/// A sea that has no tide gets this one with its first moon, in sea units.
const FIRST_TIDE: f32 = 90.0;

/// Reads and changes the places of items in space, as they are at one time.
pub struct OrbitEditor<'a> {
    /// The system as the preview shows it.
    system: &'a StarSystem,
    sky: BodyPositions,
    seconds: f64,
}

impl<'a> OrbitEditor<'a> {
    pub fn new(system: &'a StarSystem, seconds: f64) -> Self {
        Self { system, sky: BodyPositions::at(system, seconds), seconds }
    }

    /// The body that the rest of a file calls `name`.
    pub fn body(&self, name: &str) -> Option<(BodyId, &'a Body)> {
        self.system.iter().find(|(_, body)| body.id() == StableId::new(name))
    }

    pub fn position(&self, body: BodyId) -> Vec2 {
        self.sky[body].position
    }

    /// The path of the record that says what `item` circles. A ring says that itself.
    fn orbit_path(tree: &MissionTree, item: &ValuePath) -> Option<ValuePath> {
        let paths = [item.field("orbit"), item.field("Orbit"), item.clone()];
        paths.into_iter().find(|it| tree.has(&it.field("around")))
    }

    /// The orbit of `item`, with its parent looked up. That of a ring is a circle.
    pub fn orbit(&self, tree: &MissionTree, item: &ValuePath) -> Option<Orbit> {
        let path = Self::orbit_path(tree, item)?;
        let name = tree.text(&path.field("around"));
        let around = Named { name: name.to_owned(), id: self.body(name)?.0 };
        let circle = Orbit::circle(around.clone(), tree.read(&path.field("distance"))?, 90.0);
        let orbit = tree.read(&path).map_or(circle, |own| Orbit { around, ..own });
        (orbit.distance > 0.0 && (0.0..1.0).contains(&orbit.eccentricity)).then_some(orbit)
    }

    /// Where `item` is, in space units. A ring is at its top.
    pub fn place(&self, tree: &MissionTree, item: &ValuePath) -> Option<Vec2> {
        let own_body = self.body(tree.body_reference(item)).filter(|_| item.field_name() == BODIES);
        if let Some((body, _)) = own_body {
            return Some(self.position(body));
        }
        let orbit = self.orbit(tree, item)?;
        let seconds = if tree.has(&item.field("around")) { 0.0 } else { self.seconds };
        Some(
            self.position(orbit.around.id)
                + orbit.ellipse().motion(self.system.mu(orbit.around.id), seconds).position,
        )
    }

    /// Where the far point of the orbit of `item` is, unless it is a ring or has no orbit.
    pub fn far_point(&self, tree: &MissionTree, item: &ValuePath) -> Option<Vec2> {
        let orbit = self.orbit(tree, item).filter(|_| !tree.has(&item.field("around")))?;
        Some(
            self.position(orbit.around.id)
                - Vec2::from_angle(orbit.tilt.to_radians()) * orbit.farthest(),
        )
    }

    /// The body that something at `point` could circle for good.
    pub fn parent_at(&self, point: Vec2) -> BodyId {
        let rails = &self.system.rails;
        let mut outward =
            std::iter::successors(Some(self.sky.dominant(self.system, point)), |it| {
                rails.parent(*it)
            });
        outward
            .find(|it| self.position(*it).distance(point) < rails.hill_radius(*it) / 2.0)
            .unwrap_or_default()
    }

    /// Makes `item` circle whatever holds `point`, and puts it there.
    pub fn put_in_orbit(&self, tree: &mut MissionTree, item: &ValuePath, point: Vec2) {
        let parent_id = self.system[self.parent_at(point)].id();
        let mut bodies = tree.members(&ValuePath::of(BODIES)).into_iter();
        let Some(parent) = bodies.find(|it| StableId::new(tree.body_reference(it)) == parent_id)
        else {
            return;
        };
        let name = tree.body_reference(&parent).to_owned();
        if *item == ValuePath::of(START) {
            tree.set(item, Start::Orbit(Orbit::circle(Named::new(&name), 1.0, 0.0)));
        }
        Self::orbit_path(tree, item)
            .into_iter()
            .for_each(|path| tree.set(&path.field("around"), &name));
        self.move_to(tree, item, point);

        let tide = parent.index().map(|it| Site::Sea(it).path().field("tide")).unwrap_or_default();
        let kind = item.field("kind");
        let is_moon = tree.text(&kind) == "Planet" || tree.has(&kind.field("Moonlet"));
        if is_moon && tree.read(&tide) == Some(0.0) {
            tree.set(&tide, FIRST_TIDE);
        }
    }

    /// Changes the size and the phase of the orbit of `item`, so that it is at `point` now.
    pub fn move_to(&self, tree: &mut MissionTree, item: &ValuePath, point: Vec2) {
        let (Some(path), Some(orbit)) = (Self::orbit_path(tree, item), self.orbit(tree, item))
        else {
            return tree.set(&item.field("at"), point.round());
        };
        let offset = point - self.position(orbit.around.id);
        let (stretch, true_anomaly) =
            (orbit.eccentricity, offset.to_angle() - orbit.tilt.to_radians());
        let distance =
            offset.length() * (1.0 + stretch * ops::cos(true_anomaly)) / (1.0 - stretch * stretch);
        let least = self.lowest_height(tree, item, &orbit) / (1.0 - stretch);
        tree.set(&path.field("distance"), distance.max(least).ceil());
        self.turn_to(tree, item, offset);
    }

    /// Changes only the phase of the orbit of `item`, so that it now lies this `way` from its parent.
    pub fn turn_to(&self, tree: &mut MissionTree, item: &ValuePath, way: Vec2) {
        let (Some(path), Some(orbit)) = (Self::orbit_path(tree, item), self.orbit(tree, item))
        else {
            return;
        };
        let (stretch, true_anomaly) =
            (orbit.eccentricity, way.to_angle() - orbit.tilt.to_radians());
        let height =
            orbit.distance * (1.0 - stretch * stretch) / (1.0 + stretch * ops::cos(true_anomaly));
        let own_mass: f32 = tree.read(&item.field("mass")).unwrap_or_default();
        let mu = self.system.mu(orbit.around.id) + self.system.gravity * own_mass;
        let lead =
            orbit.ellipse().lead(way.normalize_or(Vec2::X) * height, mu.into(), self.seconds);
        tree.set(
            &path.field("phase"),
            (orbit.phase + lead as f32 * 360.0).round().rem_euclid(360.0),
        );
    }

    /// Stretches the orbit of `item` out to `point`, and keeps the height of its near point.
    pub fn move_far_point(&self, tree: &mut MissionTree, item: &ValuePath, point: Vec2) {
        let (Some(path), Some(orbit)) = (Self::orbit_path(tree, item), self.orbit(tree, item))
        else {
            return;
        };
        let (offset, near) = (point - self.position(orbit.around.id), orbit.ellipse().nearest());
        let far = offset.length().max(near);
        let stretch =
            (((far - near) / (far + near) * 100.0).round() / 100.0).min(MOST_ECCENTRICITY);
        tree.set(&path.field("eccentricity"), stretch);
        tree.set(&path.field("distance"), (near / (1.0 - stretch)).ceil());
        tree.set(&path.field("tilt"), (-offset).to_angle().to_degrees().round().rem_euclid(360.0));
    }

    /// The least distance from its parent at which `item` is clear of that.
    fn lowest_height(&self, tree: &MissionTree, item: &ValuePath, orbit: &Orbit) -> f32 {
        let size = |field| tree.read::<f32>(&item.field(field)).unwrap_or_default();
        let own_reach = size("radius") + size("size") + size("width") / 2.0;
        self.system[orbit.around.id].air_radius() + own_reach.max(CLEARANCE) + CLEARANCE
    }
}
