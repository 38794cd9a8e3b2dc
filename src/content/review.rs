//! What an editor needs to know of a definition that is still being made.

use tidewell_math::rails::BodyId;

use crate::check::{Checker, MOST_MISTAKES, Mistake, MistakeKind, PathStep};
use crate::{Catalog, Mission, MissionDef, ModeRules, Named, Orbit, Start};

/// The fields that a preview is built from. A mistake in any other cannot spoil it.
const SHOWN_FIELDS: [&str; 7] =
    ["gravity", "bodies", "belts", "patrols", "strays", "rings", "salvage"];

/// The result of checking a definition that may have mistakes.
pub struct Review {
    /// Everything that keeps it from being played.
    pub mistakes: Vec<Mistake>,
    /// Its worlds with no story, to be looked at and never played. It is `None` if a mistake
    /// [spoils it](Mistake::spoils_preview).
    pub preview: Option<Mission>,
}

impl Mistake {
    /// Whether the mission cannot even be drawn until this is mended.
    pub fn spoils_preview(&self) -> bool {
        self.kind != MistakeKind::Placement && SHOWN_FIELDS.into_iter().any(|it| self.is_in(it))
    }

    fn is_in(&self, field: &'static str) -> bool {
        self.path.first() == Some(&PathStep::Field(field))
    }
}

impl MissionDef {
    /// Checks the definition, and builds a preview of it if its mistakes allow that.
    pub fn review(&self, catalog: &Catalog) -> Review {
        let mut checker = Checker::new(catalog);
        let mission = self.check(&mut checker);
        let mistakes = checker.finish();
        // With so many mistakes, the checker has stopped before it looked everything up.
        let can_be_shown =
            mistakes.len() < MOST_MISTAKES && !mistakes.iter().any(Mistake::spoils_preview);
        let has_start =
            !mistakes.iter().any(|it| it.is_in("start") && it.kind != MistakeKind::Placement);
        let preview = mission.filter(|_| can_be_shown).map(|mission| Mission {
            start: if has_start { mission.start.clone() } else { stand_in_start(&mission) },
            fuel: 1.0,
            rules: ModeRules::PREVIEW,
            goals: Vec::new(),
            scenes: Vec::new(),
            people: Vec::new(),
            fleet: Vec::new(),
            fittings: Vec::new(),
            ..mission
        });
        Review { mistakes, preview }
    }

    /// The names that could stand where this definition has [`UNCHOSEN`](crate::UNCHOSEN). They come
    /// from the check itself, so that what is offered is always what is accepted.
    pub fn choices(&self, catalog: &Catalog) -> Vec<String> {
        let mut checker = Checker::new(catalog);
        self.check(&mut checker);
        checker.into_choices()
    }
}

/// A start that is clear of the first body, for a preview of a mission whose own has a mistake.
fn stand_in_start(mission: &Mission) -> Start {
    let body = &mission.system[BodyId(0)];
    let around = Named { name: body.name.clone(), id: BodyId(0) };
    Start::Orbit(Orbit::circle(around, body.air_radius() * 2.0, 0.0))
}

impl Mission {
    /// Takes over the distance fields that `earlier` has built, and works out again only the parts
    /// in which the rock differs. The result may differ from a fresh field in its last bits, so
    /// this is only for a preview.
    pub fn reuse_rock_of(&self, earlier: &Self) {
        for body in &self.system.bodies {
            let namesake = earlier.system.bodies.iter().find(|it| it.id() == body.id());
            if let Some((sea, old)) = body.sea.as_ref().zip(namesake.and_then(|it| it.sea.as_ref()))
                && old.with_every_slab().terrain().has_field()
            {
                sea.terrain().reuse_field_of(old.terrain());
                sea.with_every_slab().terrain().reuse_field_of(old.with_every_slab().terrain());
            }
        }
    }
}
