//! The sonar map of a dive.

use bevy::prelude::*;
use bevy::render::render_resource::TextureFormat;

use super::Hud;
use super::theme::*;
use crate::effects::textures::painted;
use crate::input::{Action, Controls};
use crate::math::ease::smoothstep;
use crate::sim::Ship;
use crate::sim::combat::Enemy;
use crate::sim::ocean::{Dive, Pod};
use crate::view::*;

/// The most room that it takes, in UI pixels.
const LARGEST: Vec2 = Vec2::new(520.0, 220.0);
/// It shows this much sky, in sea units.
const SKY: f32 = 200.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (toggle, plot.run_if(resource_exists::<Dive>)).chain().in_set(Draw::Finish),
    );
}

#[derive(Component)]
struct Map;

/// The picture of the rock, and the part of the sea that it covers.
#[derive(Component)]
struct Sheet(Rect);

fn toggle(
    mut commands: Commands,
    controls: Res<Controls>,
    dive: Option<Res<Dive>>,
    open: Option<Single<Entity, With<Map>>>,
    mut images: ResMut<Assets<Image>>,
) {
    let pressed = controls.just_pressed(Action::Map);
    match (open, dive) {
        (Some(map), dive) if pressed || dive.as_ref().is_none_or(Res::is_added) => {
            commands.entity(*map).despawn()
        }
        (None, Some(dive)) if pressed => {
            let area = dive.sea().area().union_point(Vec2::Y * SKY);
            let size = area.size() * (LARGEST / area.size()).min_element();
            let texels = (size * 2.0).as_uvec2();
            let image = painted(texels, TextureFormat::Rgba8UnormSrgb, |texel| {
                let at = Vec2::new(area.min.x, area.max.y)
                    + texel.as_vec2() / texels.as_vec2() * area.size() * Vec2::new(1.0, -1.0);
                let distance = dive.sea().terrain().field.distance(at);
                let fill = if distance < 0.0 {
                    0.16
                } else if at.y < 0.0 {
                    0.025
                } else {
                    0.0
                };
                AQUA.with_alpha(smoothstep(14.0, 2.0, distance.abs()).max(fill))
            });
            let sheet = (
                Sheet(area),
                ImageNode::new(images.add(image)),
                Node { width: px(size.x), height: px(size.y), ..default() },
            );
            let corner = Node {
                position_type: PositionType::Absolute,
                top: px(20),
                right: px(20),
                ..default()
            };
            commands.spawn((Map, Hud, panel(corner), children![sheet]));
        }
        _ => {}
    }
}

fn plot(
    mut commands: Commands,
    art: Res<Art>,
    dive: Res<Dive>,
    sheet: Single<(Entity, &Sheet)>,
    things: Query<(&Transform, Has<Ship>, Has<Pod>), Or<(With<Ship>, With<Pod>, With<Enemy>)>>,
) {
    let (sheet, Sheet(area)) = *sheet;
    let things = things.iter().map(|(transform, is_ship, is_pod)| {
        let (name, colour) = if is_ship {
            ("prograde", IVORY)
        } else if is_pod {
            ("crew", AMBER)
        } else {
            ("impact", HOSTILE)
        };
        (transform.translation.xy(), name, colour)
    });
    commands.entity(sheet).despawn_children().with_children(|sheet| {
        for (at, name, colour) in
            things.chain(dive.sea().sanctuary.map(|reef| (reef.at, "fish", AMBER)))
        {
            let share = ((at - area.min) / area.size()).clamp(Vec2::ZERO, Vec2::ONE) * 100.0;
            let (left, bottom, margin) = (percent(share.x), percent(share.y), UiRect::all(px(-7)));
            let pin =
                Node { position_type: PositionType::Absolute, left, bottom, margin, ..default() };
            sheet.spawn((pin, children![icon(&art, name, 14.0, colour)]));
        }
    });
}
