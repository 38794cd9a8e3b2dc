//! The sonar map of a dive.

use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use tidewell_content::Sea;
use tidewell_game::flow::Screen;
use tidewell_game::input::{Action, Controls};
use tidewell_math::ease::smoothstep;
use tidewell_sim::Session;
use tidewell_sim::combat::Enemy;
use tidewell_sim::ocean::{Dive, Guide, Pickup, Pod};
use tidewell_view::{
    AMBER, AQUA, Art, DrawSystems, HOSTILE, IVORY, Interpolation, MINT, Primary, icon,
};

use super::Hud;
use super::hud_layout::HudSlot;
use super::seat::Seat;
use super::theme::{Theme, icon, panel};

/// The most room that the map takes, as a share of the picture's width and height.
const LARGEST_SHARE: Vec2 = Vec2::new(0.36, 0.3);
/// The map shows this much sky, in sea units.
const SKY_HEIGHT: f32 = 200.0;
/// The rock's outline fades over this many sea units on either side.
const OUTLINE_FADE: f32 = 14.0;
/// How many shades that fade has in all.
const SHADES: usize = 128;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (toggle_map, draw_map_pins.run_if(resource_exists::<Dive>))
            .chain()
            .in_set(DrawSystems::Finish),
    );
}

/// The panel that holds the sonar map.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
#[require(Name::new("Sonar map"))]
struct SonarMap;

/// The picture of the rock, and the part of the sea that it covers.
#[derive(Component)]
#[cfg_attr(feature = "inspect", derive(Reflect), reflect(Component))]
struct MapImage(Rect);

/// Draws the rock in `area` to an image, for showing at `size` in UI pixels.
pub(super) fn rock_picture(sea: &Sea, area: Rect, size: Vec2, fill: Color, edge: Color) -> Image {
    // Working out each texel's own colour would take most of a frame.
    let shades: [_; SHADES] = std::array::from_fn(|shade| {
        let distance = (-OUTLINE_FADE).lerp(OUTLINE_FADE, (shade as f32 + 0.5) / SHADES as f32);
        let inside = if distance < 0.0 { fill } else { edge.with_alpha(0.0) };
        inside.mix(&edge, smoothstep(OUTLINE_FADE, 2.0, distance.abs())).to_srgba().to_u8_array()
    });
    let (texels, rock) = ((size * 2.0).as_uvec2(), sea.terrain().field());
    let (corner, step) =
        (area.min.with_y(area.max.y), area.size() / texels.as_vec2() * Vec2::new(1.0, -1.0));
    let colours: Vec<_> = (0..texels.element_product())
        .map(|index| {
            let texel = UVec2::new(index % texels.x, index / texels.x);
            let share = f32::inverse_lerp(
                -OUTLINE_FADE,
                OUTLINE_FADE,
                rock.distance(corner + texel.as_vec2() * step),
            );
            shades[((share * SHADES as f32) as usize).min(SHADES - 1)]
        })
        .collect();
    let picture = Image::new(
        Extent3d { width: texels.x, height: texels.y, depth_or_array_layers: 1 },
        TextureDimension::D2,
        colours.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        default(),
    );
    Image { sampler: ImageSampler::linear(), ..picture }
}

fn toggle_map(
    mut commands: Commands,
    (controls, theme, session): (Controls, Res<Theme>, Res<Session>),
    dive: Option<Res<Dive>>,
    shown: Option<Single<Entity, With<SonarMap>>>,
    screen: Res<State<Screen>>,
    mut is_open: Local<bool>,
    mut images: ResMut<Assets<Image>>,
) {
    let pressed = controls.just_pressed(Action::Map) && session.mission.rules.can_leave_sea;
    *is_open = *is_open != pressed && dive.as_ref().is_some_and(|dive| !dive.is_added());
    match (shown, dive) {
        (Some(map), _) if !*is_open => commands.entity(*map).despawn(),
        (None, Some(dive)) if *is_open && **screen == Screen::Playing => {
            let area = dive.sea().area().union_point(Vec2::Y * SKY_HEIGHT);
            let size = area.size() * (theme.size * LARGEST_SHARE / area.size()).min_element();
            let image = rock_picture(dive.sea(), area, size, AQUA.with_alpha(0.16), AQUA);
            let sheet = (
                MapImage(area),
                ImageNode::new(images.add(image)),
                Node { width: px(size.x), height: px(size.y), ..default() },
            );
            commands.spawn((SonarMap, Hud, HudSlot::Map, panel(Node::default()), children![sheet]));
        }
        _ => {}
    }
}

fn draw_map_pins(
    mut commands: Commands,
    (session, dive, guide, art): (Res<Session>, Res<Dive>, Primary<&Guide>, Res<Art>),
    interpolation: Res<Interpolation>,
    sheet: Single<(Entity, &MapImage)>,
    things: Query<
        (&Transform, Option<&Enemy>, Has<Pod>),
        Or<(With<Enemy>, With<Pod>, With<Pickup>)>,
    >,
) {
    let ((sheet, MapImage(area)), ship) = (*sheet, interpolation.ship.position);
    let way = guide.route.ahead(ship).iter().step_by(4).map(|at| (*at, icon!("enemy"), 3.0, AMBER));
    let things = things.iter().map(|(transform, enemy, is_pod)| {
        let at = transform.translation.xy();
        match enemy {
            Some(enemy) => {
                (at, icon!("enemy"), 6.0 + session.catalog[enemy.kind].radius / 11.0, HOSTILE)
            }
            None if is_pod => (at, icon!("crew"), 14.0, AMBER),
            None => (at, icon!("pickup"), 9.0, MINT),
        }
    });
    let sanctuary = dive.sea().sanctuary.map(|reef| (reef.at, icon!("fish"), 14.0, AMBER));
    let goal = guide.goal.map(|(_, at)| (at, icon!("goal"), 22.0, AMBER));
    let share = |at: Vec2| ((at - area.min) / area.size()).clamp(Vec2::ZERO, Vec2::ONE) * 100.0;
    let pinned = Node { position_type: PositionType::Absolute, ..default() };

    commands.entity(sheet).despawn_children().with_children(|sheet| {
        let height = percent(share(Vec2::Y * dive.level).y);
        let water = Node {
            width: percent(100),
            height,
            bottom: px(0),
            border: px(1).top(),
            ..pinned.clone()
        };
        sheet.spawn((
            water,
            BackgroundColor(AQUA.with_alpha(0.025)),
            BorderColor::all(AQUA.with_alpha(0.4)),
        ));
        let pins = way.chain(things).chain(sanctuary).chain(goal);
        let ships =
            interpolation.ships().zip(Seat::BOTH).map(|(at, seat)| match interpolation.partner {
                Some(_) => (at, seat.badge(), 15.0, seat.colour()),
                None => (at, icon!("prograde"), 15.0, IVORY),
            });
        for (at, name, size, colour) in pins.chain(ships) {
            let (left, bottom) = (percent(share(at).x), percent(share(at).y));
            let pin = Node { left, bottom, margin: px(-size / 2.0).all(), ..pinned.clone() };
            sheet.spawn((pin, children![icon(&art, name, size, colour)]));
        }
    });
}
