//! The layout of every menu: a dark veil at the left of the live picture, and a list of choices.

use bevy::prelude::*;

use super::theme::*;
use super::{controls_page, debrief};
use crate::flow::{Choice, Menu, MenuPointer, Screen, Shelf};
use crate::input::Bindings;
use crate::math::ease::smoothstep;
use crate::sim::{Progress, Session, Tally, Vitals};
use crate::view::*;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (lay_out.run_if(state_changed::<Screen>), slide_in, show_focus)
            .chain()
            .in_set(Draw::Finish),
    );
}

/// With the seconds since it opened.
#[derive(Component)]
struct Page(f32);

#[derive(Component)]
struct Row(usize);

#[derive(Component)]
struct Blurb;

fn lay_out(
    mut commands: Commands,
    screen: Res<State<Screen>>,
    menu: Res<Menu>,
    theme: Res<Theme>,
    art: Res<Art>,
    bindings: Res<Bindings>,
    session: Res<Session>,
    progress: Res<Progress>,
    tally: Res<Tally>,
    vitals: Res<Vitals>,
) {
    let (reach, darkness) = match **screen {
        Screen::Playing => return,
        Screen::Title => (58.0, 0.8),
        Screen::Controls => (400.0, 0.95),
        _ => (72.0, 0.95),
    };
    let shade = [(darkness, 0.0), (darkness * 0.92, 0.4), (darkness * 0.5, 0.72), (0.0, 1.0)];
    let shade = shade.map(|(alpha, at)| ColorStop::percent(NIGHT.with_alpha(alpha), at * reach));
    let page = Node {
        width: percent(100),
        height: percent(100),
        padding: UiRect::left(px(80)),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Start,
        ..column(6.0)
    };
    let mut page = commands.spawn((
        Page(0.0),
        DespawnOnExit(**screen),
        page,
        BackgroundGradient::from(LinearGradient::to_right(shade.to_vec())),
    ));
    page.with_children(|page| {
        match **screen {
            Screen::Title => {
                page.spawn((
                    ImageNode::new(art.get("logo")),
                    Node { width: px(500), height: px(150), ..default() },
                ));
                page.spawn((
                    theme.body("Hit the water. Bring everyone home.", 17.0, MIST),
                    Node { margin: UiRect::left(px(16)), ..default() },
                ));
            }
            Screen::Missions => {
                page.spawn(theme.heading("Missions", 40.0));
                page.spawn((
                    Blurb,
                    theme.body("", 15.0, MIST),
                    Node { width: px(420), min_height: px(44), ..default() },
                ));
            }
            Screen::Controls => controls_page::spawn(page, &theme, &bindings),
            Screen::Paused => {
                page.spawn(theme.label(&session.mission.title, AMBER));
                page.spawn(theme.heading("Paused", 40.0));
                page.spawn(theme.body(
                    progress.goal(&session.mission).map_or("", |goal| &goal.text),
                    16.0,
                    MIST,
                ));
            }
            Screen::Debrief => {
                debrief::spawn(page, &theme, &art, &session, &progress, &tally, &vitals)
            }
            Screen::Playing => {}
        }
        page.spawn(Node { height: px(16), ..default() });
        for (index, item) in menu.items.iter().enumerate() {
            let node = Node {
                width: px(300),
                padding: UiRect::axes(px(16), px(9)),
                border_radius: BorderRadius::all(px(10)),
                ..row(10.0)
            };
            let pointer = icon(&art, "pointer", 13.0, NIGHT);
            page.spawn((Row(index), node, children![pointer, theme.heading(&item.label, 19.0)]))
                .observe(move |_: On<Pointer<Move>>, mut events: MessageWriter<MenuPointer>| {
                    events.write(MenuPointer::Over(index));
                })
                .observe(move |_: On<Pointer<Click>>, mut events: MessageWriter<MenuPointer>| {
                    events.write(MenuPointer::Click(index));
                });
        }
    });
}

fn slide_in(
    time: Res<Time>,
    screen: Res<State<Screen>>,
    page: Single<(&mut Page, &mut UiTransform)>,
) {
    let (mut page, mut transform) = page.into_inner();
    page.0 += time.delta_secs();
    // The debrief gives the last explosion or the docking a moment to itself.
    if **screen == Screen::Debrief {
        transform.translation = Val2::percent(-75.0 * smoothstep(0.75, 0.25, page.0).powi(2), 0.0);
    }
}

fn show_focus(
    menu: Res<Menu>,
    shelf: Res<Shelf>,
    mut rows: Query<(&Row, &mut BackgroundColor, &Children)>,
    mut parts: Query<AnyOf<(&mut TextColor, &mut ImageNode)>>,
    blurb: Option<Single<&mut Text, With<Blurb>>>,
) {
    for (Row(index), mut background, children) in &mut rows {
        let focused = *index == menu.focus;
        background.0 = if focused { AMBER } else { Color::NONE };
        let mut parts = parts.iter_many_mut(children);
        while let Some((text, pointer)) = parts.fetch_next() {
            if let Some(mut text) = text {
                text.set_if_neq(TextColor(if focused { NIGHT } else { IVORY }));
            } else if let Some(mut pointer) = pointer {
                pointer.color = if focused { NIGHT } else { Color::NONE };
            }
        }
    }
    if let Some(blurb) = blurb {
        let focused = menu.items.get(menu.focus).map(|item| &item.choice);
        let mission = shelf
            .campaign
            .iter()
            .find(|(source, _)| matches!(focused, Some(Choice::Start(chosen)) if chosen == source));
        set_text(&mut blurb.into_inner(), mission.map_or("", |(_, mission)| &mission.summary));
    }
}
