//! The fleet that strips a system's worlds. A mission that has one is played as a voyage.

use crate::check::Checker;
use crate::mission_def::check_text;
use crate::named::numbered;
use crate::schema::is_default;
use crate::system_check::SystemDraft;
use crate::{
    Catalog, Goal, MeetingId, Mission, Named, PieceId, SchoolPlan, SeaDef, SpeciesId, Start, Task,
};
use bevy::math::Vec2;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tidewell_math::rails::BodyId;

/// The latest time at which a world can be stripped, in seconds.
const LATEST_STRIP: f32 = 36_000.0;
/// The most worlds that the HUD's chart has room for.
const MOST_STOPS: usize = 7;

/// A world on the fleet's round. The last of a mission's stops is where its flagship waits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FleetStop {
    /// The world.
    pub planet: Named<BodyId>,
    /// Seconds from the start until the fleet strips it.
    pub at: f32,
    /// How dangerous it is, from 1 to 4. More danger promises a rarer fitting, and more points.
    pub danger: u32,
    /// What there is to do there, for the chart.
    #[serde(default, skip_serializing_if = "is_default")]
    pub text: String,
    /// The chance meeting that the chart tells of, if any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub meeting: Option<Named<MeetingId>>,
    /// The pieces that its sea is made of, which the catalogue records.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub pieces: Vec<Named<PieceId>>,
}

impl FleetStop {
    /// The greatest danger, which is that of a flagship's world.
    pub const MOST_DANGER: u32 = 4;
}

impl Mission {
    /// Whether it has a fleet, and so is played by the rules of a voyage.
    pub fn is_voyage(&self) -> bool {
        !self.fleet.is_empty()
    }

    /// The fleet's stop at `planet`, if it has one there.
    pub fn stop_at(&self, planet: BodyId) -> Option<&FleetStop> {
        self.fleet.iter().find(|stop| stop.planet.id == planet)
    }

    /// The world where the flagship waits, in a voyage.
    pub fn flagship_world(&self) -> Option<BodyId> {
        self.fleet.last().map(|stop| stop.planet.id)
    }
}

/// Checks the stops, and that the rest of the mission is shaped as a voyage must be. The goals must
/// have been checked already.
pub(super) fn check(
    fleet: &mut [FleetStop],
    goals: &[Goal],
    start: &Start,
    system: &SystemDraft,
    checker: &mut Checker,
) {
    let explores = goals.first().is_some_and(|goal| matches!(goal.task, Task::Explore(_)));
    if fleet.is_empty() {
        if goals.iter().any(|goal| matches!(goal.task, Task::Explore(_))) {
            checker.refuse("goals", "`Explore` needs a `fleet`");
        }
        return;
    }
    if !checker.limit("fleet", "number of the fleet's stops", fleet.len(), 1..=MOST_STOPS) {
        return;
    }
    let (catalog, mut planets, mut previous) = (checker.catalog, Vec::new(), 0.0);
    let is_sound = checker.passes(|checker| {
        checker.each("fleet", fleet.iter_mut(), |checker, stop| {
            system.resolve_sea("planet", &mut stop.planet, checker);
            checker.claim("planet", &stop.planet.name, &mut planets);
            checker.about(&stop.planet.name);
            if checker.limit("at", "time", stop.at, previous..=LATEST_STRIP) {
                previous = stop.at;
            }
            checker.within("danger", stop.danger, 1..=FleetStop::MOST_DANGER);
            check_text("text", &stop.text, checker);
            if let Some(meeting) = &mut stop.meeting {
                let known = numbered(MeetingId, catalog.meetings.iter().map(|it| &it.id));
                checker.find_in_catalog("meeting", meeting, "meeting", known);
            }
            checker.each("pieces", &mut stop.pieces, |checker, piece| {
                let known = numbered(PieceId, catalog.pieces.iter().map(|it| &it.id));
                checker.find_in_catalog(Checker::HERE, piece, "piece", known);
            });
        });
    });
    if !matches!(start, Start::Orbit(_)) {
        checker.refuse("start", "a mission with a `fleet` must start in orbit");
    }
    let last_sea = goals.last().and_then(|goal| goal.task.dive_site());
    if !explores {
        checker.refuse("goals", "with a `fleet`, the first goal must be `Explore`");
    } else if is_sound && last_sea != fleet.last().map(|stop| stop.planet.id) {
        checker.refuse("goals", "the last goal must be in the sea of the fleet's last stop");
    }
}

impl SeaDef {
    /// Adds an empty school of each species that could be brought here and that it lacks, so that
    /// such fish have a school to stray into. Schools are only added at the end, so ids still hold.
    pub(super) fn make_room_for_visitors(&mut self, catalog: &Catalog) {
        // The check has made sure that there is water under the entry.
        let under_entry = Vec2::new(self.entry, -self.tide - 30.0);
        let home = self.schools.first().map_or(under_entry, |school| school.home);
        for (id, species) in numbered(SpeciesId, &catalog.species) {
            if species.is_prey() && self.school_for(id).is_none() {
                let species = Named { name: species.name.clone(), id };
                let range = super::sea::usual_range();
                self.schools.push(SchoolPlan {
                    name: String::new(),
                    species,
                    count: 0,
                    home,
                    range,
                });
            }
        }
    }

    /// The index of the school that fish of `species` belong to when they are brought here.
    pub fn school_for(&self, species: SpeciesId) -> Option<usize> {
        let mut schools = self.schools.iter().enumerate();
        schools.position(|(index, school)| school.species.id == species && !self.hides(index))
    }
}
