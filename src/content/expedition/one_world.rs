//! One generated world as a mission of its own, for the workshop to begin from.

use bevy::math::Vec2;

use super::ExpeditionSystem;
use crate::{Catalog, Cue, FileError, FileErrors, MissionDef, PathStep, Start};

impl ExpeditionSystem {
    /// This system with only the sea and the story of its first world, and no fleet.
    pub fn first_world(self, catalog: &Catalog) -> Result<MissionDef, FileErrors> {
        let mut def = self.mission(catalog)?;
        let whole = def.build("expedition", catalog)?;
        let world =
            &whole.fleet.first().ok_or(FileError::new("expedition", "has no world"))?.planet;

        let mut is_there = whole.goals.iter().map(|goal| goal.task.dive_site() == Some(world.id));
        def.goals.retain(|_| is_there.next() == Some(true));
        def.bodies.iter_mut().filter(|it| it.name != world.name).for_each(|it| it.sea = None);
        def.scenes.retain(|scene| !matches!(scene.when, Cue::Stripped(_) | Cue::Time(_)));
        def.fleet.clear();
        def.title.clone_from(&world.name);
        def.summary.clear();
        let sea = whole.sea(world.id);
        def.start =
            Start::Sea { planet: world.clone(), at: Vec2::new(sea.entry, -sea.tide - 100.0) };

        // The scenes and the people of the other worlds now name things that are gone.
        let mistakes = def.compile(catalog).err().unwrap_or_default();
        let is_orphan = |list, index| {
            mistakes
                .iter()
                .any(|it| it.path.starts_with(&[PathStep::Field(list), PathStep::Item(index)]))
        };
        let (mut scenes, mut people) = (0.., 0..);
        def.scenes.retain(|_| scenes.next().is_some_and(|index| !is_orphan("scenes", index)));
        def.people.retain(|_| people.next().is_some_and(|index| !is_orphan("people", index)));
        Ok(def)
    }
}
