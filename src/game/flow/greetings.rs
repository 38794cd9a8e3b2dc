//! Someone from each pod has a word to say as it is rescued. The rest have theirs in the mess.

use bevy::prelude::*;
use tidewell_sim::{Progress, Session, SimEvent, SimEventKind};

use super::{AfterStep, InfoNotice, Playing};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPostUpdate, greet.in_set(AfterStep::Greetings));
}

fn greet(
    (playing, session, progress): (Res<Playing>, Res<Session>, Res<Progress>),
    mut events: MessageReader<SimEvent>,
    mut notices: MessageWriter<InfoNotice>,
    mut already_safe: Local<Vec<String>>,
) {
    let kinds: Vec<_> = events.read().map(|event| event.kind).collect();
    let is_rescue = kinds.iter().any(|kind| matches!(kind, SimEventKind::Rescued { .. }));
    if !is_rescue && !kinds.iter().any(|kind| matches!(kind, SimEventKind::Arrived(_))) {
        return;
    }
    let safe: Vec<_> = progress.pods_saved(&session.mission).map(str::to_owned).collect();
    let newcomers = safe.iter().filter(|pod| is_rescue && !already_safe.contains(pod));
    for pod in newcomers.filter(|_| playing.is_mission()) {
        let speaker = session.mission.people.iter().find(|person| person.is_in(pod));
        notices.write_batch(speaker.map(|it| InfoNotice(format!("{}: “{}”", it.name, it.line))));
    }
    *already_safe = safe;
}
