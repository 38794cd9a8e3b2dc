//! The missions that can be played.

use bevy::prelude::*;
use tidewell_content::{
    BodyKind, Library, Mission, MissionRevision, MissionSource, Person, SpeciesId, StableId, Task,
    released_before, short_name,
};

use super::Notices;
use crate::storage::Career;

/// The game's data, and what the menus need to know of each mission of the campaign.
#[derive(Resource)]
pub struct MissionList {
    /// The game's data files, from which missions are loaded.
    pub library: Library,
    /// The campaign's missions, in order. One that does not load is left out.
    pub campaign: Vec<Listing>,
}

/// What the menus show of a mission. The whole of it, with its rock, takes megabytes.
pub struct Listing {
    /// Where the mission is loaded from.
    pub source: MissionSource,
    /// The mission's title.
    pub title: String,
    /// The mission's short description.
    pub summary: String,
    /// The name and the colour of the mission's star, if it has one.
    pub star: Option<(String, Srgba)>,
    /// The crews that can be rescued in it.
    pub crews: Vec<Crew>,
    /// The species that can be sheltered in it.
    pub has_sanctuary_for: Vec<SpeciesId>,
    /// The mission's current revision, which decides the records that count.
    pub course: MissionRevision,
    /// The name of each of its secrets, by the id of the planet that hides it.
    pub secrets: Vec<(StableId, String)>,
}

/// The people in one pod, who can be rescued.
pub struct Crew {
    /// The name of their pod.
    pub name: String,
    /// The number of people.
    pub size: u32,
    /// Whether rescuing them is a goal, so that no win leaves them behind.
    pub is_goal: bool,
    /// Those of its people who have names.
    pub people: Vec<Person>,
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
            .map(|(name, size)| Crew {
                name: short_name(name),
                size,
                is_goal: is_goal(name),
                people: mission.people.iter().filter(|it| it.is_in(name)).cloned().collect(),
            })
            .collect();
        let schools =
            mission.seas().filter(|sea| sea.sanctuary.is_some()).flat_map(|sea| &sea.schools);
        let has_sanctuary_for = schools.map(|it| it.species.id).collect();
        let secrets =
            mission.system.bodies.iter().filter_map(|body| {
                Some((body.id(), body.sea.as_ref()?.secret.as_ref()?.name.clone()))
            });
        Self {
            source,
            secrets: secrets.collect(),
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
    /// Loads and lists the campaign's missions. Missing assets are shown as notices, as are
    /// missions that fail to load, which are left out.
    pub(super) fn load(library: Library, notices: &mut Notices) -> Self {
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

    /// Whether the mission at this index of `campaign` can be played. Passing a mission opens the
    /// next, and also the one that followed it in an earlier release.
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

    /// The mission that follows `source`. `None` after the last, and outside the campaign.
    pub fn after(&self, source: &MissionSource) -> Option<&MissionSource> {
        let number = self.library.number(source)?;
        let mut sources = self.campaign.iter().map(|listing| &listing.source);
        sources.find(|other| self.library.number(other) > Some(number))
    }
}
