//! The bar along the top: the tabs, undo, the findings, playing and sharing.

use bevy::prelude::*;
use tidewell_content::{icon, short_name};
use tidewell_game::storage::Store;
use tidewell_ui::theme::{MIST, column};
use tidewell_view::{AMBER, EMBER, MINT};

use super::ScreenSystems;
use super::widgets::{ButtonCommand, ButtonSpec, ButtonStyle, Hint, PanelKit, button};
use crate::editing::{
    Autosave, Document, Findings, Popup, Tab, ViewState, WarningCountdown, WorkshopCommand,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, fill_top_bar.in_set(ScreenSystems));
}

/// The row that holds the bar's buttons.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
pub struct TopBar;

/// All that the bar shows. It is built again only when this changes, which a drag seldom does.
#[derive(PartialEq)]
struct TopBarState {
    title: String,
    save_status: String,
    tab: Tab,
    /// What the first tab is called.
    sea: String,
    popup: Option<Popup>,
    can_undo: bool,
    can_redo: bool,
    mistakes: usize,
    /// It is `None` while they are out of date.
    warnings: Option<usize>,
    is_cramped: bool,
}

impl TopBarState {
    /// A button whose words give way if large text leaves no room for them.
    fn labelled(&self, command: WorkshopCommand, words: &str) -> ButtonSpec {
        button(command).words(if self.is_cramped { "" } else { words })
    }

    fn popup_button(&self, popup: Popup, words: &str) -> ButtonSpec {
        let style = ButtonStyle::lit_if(self.popup.as_ref() == Some(&popup), ButtonStyle::Raised);
        self.labelled(WorkshopCommand::TogglePopup(popup), words).style(style)
    }

    fn findings(&self) -> (String, Color) {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        match (self.mistakes, self.warnings) {
            (0, None) => ("Checking".to_owned(), MIST),
            (0, Some(0)) => ("Ready".to_owned(), MINT),
            (0, Some(warnings)) => (counted(warnings, "warning"), AMBER),
            (mistakes, _) => (counted(mistakes, "mistake"), EMBER),
        }
    }
}

fn fill_top_bar(
    mut commands: Commands,
    (document, findings, view): (Res<Document>, Res<Findings>, Res<ViewState>),
    (autosave, store, countdown): (Res<Autosave>, Res<Store>, Res<WarningCountdown>),
    kit: PanelKit,
    bar: Single<(Entity, Ref<TopBar>)>,
    mut shown: Local<Option<TopBarState>>,
) {
    let tree = document.tree();
    let sea = view.last_sea.filter(|_| tree.seas().count() > 1);
    let state = TopBarState {
        title: short_name(&document.mission().title),
        save_status: autosave.status(&store),
        tab: view.tab(),
        sea: sea.map_or("Sea".to_owned(), |it| format!("Sea: {}", tree.title(&it.path().parent()))),
        popup: view.popup.clone(),
        can_undo: document.can_undo(),
        can_redo: document.can_redo(),
        mistakes: findings.mistakes.len(),
        warnings: countdown.0.is_none().then_some(findings.warnings.len()),
        is_cramped: kit.theme.is_cramped(),
    };
    if shown.as_ref() == Some(&state) && !bar.1.is_added() {
        return;
    }
    let state = shown.insert(state);
    let gap = || Node { width: px(10), ..default() };
    commands.entity(bar.0).despawn_children().with_children(|bar| {
        let close = state.labelled(WorkshopCommand::Close, "Close").icon(icon!("left"));
        close.hint("Saves the mission, and leaves the workshop.").spawn(bar, &kit);
        bar.spawn(gap());
        for (tab, words, mark, hint) in [
            (Tab::Sea, &*state.sea, icon!("tide"), "Rock, fish, machines and the tide. With several seas, press it again for the next."),
            (Tab::Space, "Space", icon!("world"), "Planets, moons and their orbits."),
            (Tab::Story, "Story", icon!("log"), "The title, the goals and the scenes."),
        ] {
            let style = ButtonStyle::lit_if(tab == state.tab, ButtonStyle::Raised);
            state.labelled(WorkshopCommand::ShowTab(tab), words).icon(mark).style(style).hint(hint).spawn(bar, &kit);
        }
        bar.spawn(gap());
        for (command, mark, hint, is_possible) in [
            (WorkshopCommand::Undo, icon!("undo"), "Undo (Ctrl+Z)", state.can_undo),
            (WorkshopCommand::Redo, icon!("redo"), "Redo (Ctrl+Y)", state.can_redo),
            (WorkshopCommand::FrameAll, icon!("frame"), "Show the whole map (F)", true),
        ] {
            let style = if is_possible { ButtonStyle::Raised } else { ButtonStyle::Disabled };
            button(command).icon(mark).style(style).hint(hint).spawn(bar, &kit);
        }
        let hint = Hint("Click to change the title, in Story.".to_owned());
        let middle = Node { flex_grow: 1.0, flex_basis: px(0), min_width: px(0), align_items: AlignItems::Center, overflow: Overflow::clip(), ..column(0.0) };
        bar.spawn((
                        (middle, hint, ButtonCommand(WorkshopCommand::ShowTab(Tab::Story))),

            children![
                (kit.theme.heading(&state.title, 14.0), TextLayout::no_wrap()),
                (kit.theme.body(&state.save_status, 10.5, MIST), TextLayout::no_wrap()),
            ],
        ));

        let (words, colour) = state.findings();
        let findings = state.popup_button(Popup::Findings, &words).icon(if [AMBER, EMBER].contains(&colour) { icon!("danger") } else { icon!("tick") });
        findings.hint("What the check says of the mission.").spawn(bar, &kit).insert(Outline::new(px(1.5), px(0), colour));
        bar.spawn(gap());
        let play = state.labelled(WorkshopCommand::PlayFromStart, "Play").icon(icon!("play")).style(ButtonStyle::Lit);
        play.hint("Plays from the start (Shift+Enter). Enter alone plays from the pointer.").spawn(bar, &kit);
        let pilot = state.labelled(WorkshopCommand::AskPilot, "Pilot").icon(icon!("crew"));
        pilot.hint("The built-in pilot tries the mission, and you watch.").spawn(bar, &kit);
        state.popup_button(Popup::Share, "Share").icon(icon!("link")).hint("As a link or as a file.").spawn(bar, &kit);
        state.popup_button(Popup::Shortcuts, "Keys").icon(icon!("help")).hint("Lists the shortcuts (H).").spawn(bar, &kit);
    });
}
