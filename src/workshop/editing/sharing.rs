//! Handing a mission to someone else, as a link or as a file, and taking a link from the clipboard.

use bevy::prelude::*;
use bevy_clipboard::{Clipboard, ClipboardRead};
use tidewell_content::MissionDef;
use tidewell_game::flow::{AskForPastedLink, InfoNotice, LinkOpened, Notices, Screen};
use tidewell_game::storage::{Store, is_link, make_link};
use tidewell_platform as platform;

use super::{Document, EditingSystems, Findings, WorkshopCommand};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        RunFixedMainLoop,
        share.in_set(EditingSystems::Save).before(super::saving::SaveSystems),
    )
    .add_systems(Update, paste_link.run_if(in_state(Screen::Custom)));
}

/// The link to `mission`. Without the author's replay it is short enough for a chat.
pub fn link_to(mission: &MissionDef, with_replay: bool) -> String {
    let mut mission = mission.clone();
    mission.author_run.iter_mut().filter(|_| !with_replay).for_each(|run| run.replay.clear());
    make_link(&platform::address(), &mission)
}

fn share(
    (document, findings, store): (Res<Document>, Res<Findings>, Res<Store>),
    mut commands: MessageReader<WorkshopCommand>,
    mut clipboard: Option<ResMut<Clipboard>>,
    (mut warnings, mut notices): (ResMut<Notices>, MessageWriter<InfoNotice>),
) {
    let mission = document.mission();
    for command in commands.read() {
        let outcome = match *command {
            WorkshopCommand::CopyLink(_) if !findings.mistakes.is_empty() => {
                Err("Nobody could play it yet. Mend its mistakes first, or save it as a file.")
            }
            WorkshopCommand::CopyLink(with_replay) => {
                let link = link_to(mission, with_replay);
                let news = format!("The link is copied. It has {} characters.", link.len());
                let copied = clipboard.as_mut().and_then(|it| it.set_text(link).ok());
                copied
                    .map(|()| news)
                    .ok_or("The clipboard cannot be used. Save the mission as a file.")
            }
            WorkshopCommand::ExportFile => {
                let place = store.export_mission(&mission.title, mission.to_string());
                place
                    .map(|it| format!("Saving {it}"))
                    .ok_or("There is no data folder to save it in.")
            }
            _ => continue,
        };
        match outcome {
            Ok(news) => _ = notices.write(InfoNotice(news)),
            Err(cause) => warnings.show(cause),
        }
    }
}

/// A browser may take some frames to answer, since it asks the player first.
fn paste_link(
    mut requests: MessageReader<AskForPastedLink>,
    mut clipboard: If<ResMut<Clipboard>>,
    mut reading: Local<Option<ClipboardRead>>,
    (mut links, mut warnings): (MessageWriter<LinkOpened>, ResMut<Notices>),
) {
    if requests.read().count() > 0 {
        *reading = Some(clipboard.fetch_text());
    }
    if let Some(result) = reading.as_mut().and_then(ClipboardRead::poll_result) {
        *reading = None;
        match result.ok().filter(|text| is_link(text)) {
            Some(link) => _ = links.write(LinkOpened(link)),
            None => warnings.show("The clipboard holds no link to a mission. Copy one first."),
        }
    }
}
