//! The missions that can be played.

use bevy::prelude::*;

use super::Notices;
use crate::content::{BodyKind, Course, Library, Mission, MissionSource, OceanId};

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
    pub ocean: Option<OceanId>,
    pub course: Course,
}

impl Listing {
    fn new(source: MissionSource, mission: Mission) -> Self {
        let star = mission.system.bodies.iter().find(|body| body.kind == BodyKind::Star);
        let star = star.map(|star| (star.name.clone(), star.colour));
        let ocean = mission.seas().next().map(|sea| sea.ocean.id);
        Self {
            source,
            star,
            ocean,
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

    pub fn after(&self, source: &MissionSource) -> Option<&MissionSource> {
        let number = self.library.number(source)?;
        let mut sources = self.campaign.iter().map(|listing| &listing.source);
        sources.find(|other| self.library.number(other) > Some(number))
    }
}
