//! Keeping what a player finds out in play: pairs of traits, and the secrets of the campaign's seas.
//! They are kept at once, whether or not the mission is won.

use bevy::prelude::*;
use tidewell_content::StableId;
use tidewell_sim::{Progress, Session, SimEvent, SimEventKind};

use super::{AfterStep, InfoNotice, MissionList, Playing};
use crate::storage::Career;

pub(super) fn plugin(app: &mut App) {
    let systems = (record_pairs, record_secrets).chain();
    app.add_systems(FixedPostUpdate, systems.in_set(AfterStep::Finds));
}

fn record_pairs(
    (playing, session): (Res<Playing>, Res<Session>),
    mut events: MessageReader<SimEvent>,
    mut career: ResMut<Career>,
    mut notices: MessageWriter<InfoNotice>,
) {
    for event in events.read().filter(|_| playing.is_mission() && !playing.demo) {
        if let SimEventKind::TraitRose { id, .. } = event.kind
            && let pair = &session.catalog[id]
            && pair.pair_of.is_some()
            && !career.pairs.contains(&StableId::new(&pair.id))
        {
            career.pairs.insert(StableId::new(&pair.id));
            notices.write(InfoNotice(format!("New pair: {}. {}.", pair.name, pair.text)));
        }
    }
}

fn record_secrets(
    (missions, playing): (Res<MissionList>, Res<Playing>),
    (session, progress): (Res<Session>, Res<Progress>),
    mut events: MessageReader<SimEvent>,
    mut career: ResMut<Career>,
    mut notices: MessageWriter<InfoNotice>,
) {
    let has_found = events.read().filter(|it| it.kind == SimEventKind::SecretFound).count() > 0;
    let Some(id) = missions.id(&playing.source).filter(|_| has_found && !playing.demo) else {
        return;
    };
    let Session { mission, catalog, .. } = &*session;
    for planet in progress.secrets.iter() {
        let found = mission.system[*planet].id();
        career.missions.entry(StableId::new(id)).or_default().secrets.insert(found);
        for upgrade in mission.sea(*planet).secret.iter().flat_map(|secret| &secret.upgrade) {
            let upgrade = &catalog[upgrade.id];
            if career.find_upgrade(upgrade, catalog) {
                notices.write(InfoNotice(format!("Found: {}. {}", upgrade.name, upgrade.text)));
            }
        }
    }
}
