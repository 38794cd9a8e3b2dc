//! The missions that can be played.

use bevy::prelude::*;
use tidewell_content::{
    BodyKind, Library, Mission, MissionRevision, MissionSource, SpeciesId, StableId, Task,
    released_before, short_name,
};

use super::Notices;
use crate::storage::Career;

#[derive(Resource)]
pub struct MissionList {
    pub library: Library,
    pub campaign: Vec<Listing>,
}

/// What the menus show of a mission. The whole of it, with its rock, takes megabytes.
pub struct Listing {
    pub source: MissionSource,
    pub title: String,
    pub summary: String,
    /// Its name and colour.
    pub star: Option<(String, Srgba)>,
    pub crews: Vec<Crew>,
    /// The species that can be sheltered in it.
    pub has_sanctuary_for: Vec<SpeciesId>,
    pub course: MissionRevision,
}

pub struct Crew {
    /// Their pod's.
    pub name: String,
    pub size: u32,
    /// No win leaves them behind.
    pub is_goal: bool,
}

impl Listing {
    fn new(source: MissionSource, mission: Mission) -> Self {
        let star = mission.system.bodies.iter().find(|body| body.kind == BodyKind::Star);
        let star = star.map(|star| (star.name.clone(), star.colour));
        let is_goal = |name: &str| {
            mission.goals.iter().any(|goal| matches!(&goal.task, Task::Rescue(it) if StableId::new(&it.pod.name) == StableId::new(name)))
        };
        let crews = mission
            .crews()
            .map(|(name, size)| Crew { name: short_name(name), size, is_goal: is_goal(name) })
            .collect();
        let schools =
            mission.seas().filter(|sea| sea.sanctuary.is_some()).flat_map(|sea| &sea.schools);
        let has_sanctuary_for = schools.map(|it| it.species.id).collect();
        Self {
            source,
            star,
            crews,
            has_sanctuary_for,
            course: mission.course,
            title: mission.title,
            summary: mission.summary,
        }
    }
}

impl MissionList {
    pub(super) fn stock(library: Library, notices: &mut Notices) -> Self {
        library.missing_assets().iter().for_each(|missing| notices.show(missing));
        let sources = library.catalog.campaign.iter().map(|id| MissionSource::Campaign(id.clone()));
        let campaign = sources.filter_map(|source| {
            let mission =
                library.mission(&source).map_err(|error| notices.show(error.brief())).ok()?;
            Some(Listing::new(source, mission))
        });
        Self { campaign: campaign.collect(), library }
    }

    /// The campaign's own spelling of a mission's id.
    pub fn id(&self, source: &MissionSource) -> Option<&str> {
        Some(&self.library.catalog.campaign[self.library.number(source)?])
    }

    /// Passing a mission opens the next, and whichever it used to open.
    pub fn is_open(&self, place: usize, career: &Career) -> bool {
        let id = |place: usize| self.id(&self.campaign[place].source).unwrap_or_default();
        let mut unfinished = career.resume.iter().chain(&career.missions_set_aside);
        let is_under_way = unfinished.any(|it| it.is_of(id(place)) && it.is_under_way());
        place == 0
            || is_under_way
            || [id(place), id(place - 1)]
                .into_iter()
                .chain(released_before(id(place)))
                .any(|it| career.has_passed(it))
    }

    pub fn after(&self, source: &MissionSource) -> Option<&MissionSource> {
        let number = self.library.number(source)?;
        let mut sources = self.campaign.iter().map(|listing| &listing.source);
        sources.find(|other| self.library.number(other) > Some(number))
    }
}
