//! What stands at the top of the picture: a boss's name and hull, or that this is a demonstration.

use bevy::prelude::*;
use tidewell_game::flow::Screen;
use tidewell_sim::Session;
use tidewell_sim::combat::{Enemy, Health};
use tidewell_view::{AMBER, Art, DrawSystems, HOSTILE, IVORY, Interpolation, art, icon};

use super::Hud;
use super::hud_layout::HudSlot;
use super::theme::{Theme, column, icon, panel, row, set_text, show};

/// A boss within this many sea units of a ship counts as being fought.
const BOSS_FIGHT_RANGE: f32 = 1700.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Playing), spawn)
        .add_systems(OnEnter(Screen::Demo), announce_demo)
        .add_systems(Update, show_boss.in_set(DrawSystems::Finish));
}

/// The panel that shows a boss's name and hull during the fight.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Boss panel"))]
struct BossPanel;

/// Marks the two parts of the boss's panel that change: the name, and the fill of the bar.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct BossPart;

fn spawn(mut commands: Commands, theme: Res<Theme>, art: Res<Art>) {
    let bar =
        |width| Node { width, height: px(9), border_radius: BorderRadius::all(px(2)), ..default() };

    commands.spawn((
        (Hud, HudSlot::Boss, BossPanel),
        panel(Node { width: percent(34), ..column(6.0) }),
        children![
            (
                row(8.0),
                children![
                    icon(&art, icon!("boss"), 16.0, HOSTILE),
                    (BossPart, theme.label("", IVORY))
                ]
            ),
            (
                bar(percent(100)),
                BackgroundColor(IVORY.with_alpha(0.05)),
                children![(BossPart, bar(percent(100)), BackgroundColor(HOSTILE.mix(&IVORY, 0.3)))]
            ),
        ],
    ));
}

fn show_boss(
    (session, interpolation): (Res<Session>, Res<Interpolation>),
    enemies: Query<(&Enemy, &Health, &Transform)>,
    panel: Single<&mut Node, With<BossPanel>>,
    mut parts: Query<(Option<&mut Text>, &mut Node), (With<BossPart>, Without<BossPanel>)>,
) {
    let mut near = enemies
        .iter()
        .filter(|(.., at)| interpolation.ship_distance(at.translation.xy()) < BOSS_FIGHT_RANGE);
    let fight = near
        .find_map(|(enemy, health, _)| Some((session.catalog[enemy.kind].boss.as_ref()?, health)));
    show(&mut panel.into_inner(), fight.is_some());
    let Some((boss, health)) = fight else { return };
    for (text, node) in &mut parts {
        if let Some(mut text) = text {
            set_text(
                &mut text,
                &if boss.of > 1 {
                    format!("{}  ·  {} of {}", boss.title, boss.phase, boss.of)
                } else {
                    boss.title.clone()
                }
                .to_uppercase(),
            );
        } else {
            node.map_unchanged(|node| &mut node.width).set_if_neq(percent(health.share() * 100.0));
        }
    }
}

fn announce_demo(mut commands: Commands, theme: Res<Theme>, art: Res<Art>) {
    let corner = Node {
        position_type: PositionType::Absolute,
        left: px(20),
        bottom: px(20),
        align_items: AlignItems::Center,
        ..column(0.0)
    };
    let logo = (
        ImageNode::new(art.get(art!("logo"))),
        Node { width: px(200), height: px(60), ..default() },
    );
    commands.spawn((
        DespawnOnExit(Screen::Demo),
        panel(corner),
        children![
            logo,
            theme.label(
                if theme.touch.is_some() { "Tap to play" } else { "Press any button" },
                AMBER
            )
        ],
    ));
}
