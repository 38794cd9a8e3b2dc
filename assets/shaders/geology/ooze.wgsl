// Pale ooze that drapes the rock in soft folds and hangs from it in drops, pricked with living lights.

#import "shaders/common.wgsl"::{hash, inside}
#import "shaders/geology/stone.wgsl"::{Face, noise, rock, shaded}

fn face(world: vec2f, distance: f32, up: f32, pixel: f32) -> Face {
    let soft = noise(world / 1100.0);
    let drop = world.x / 43.0 + soft.r * 2.0;
    let drip = pow(0.5 - 0.5 * cos(drop * 6.2832), 2.0) * hash(vec3i(i32(floor(drop)), 0, 8)).x;
    let mound = 1.0 - abs(sin(world.x / 75.0 + soft.g * 5.0));
    let within = -distance + drip * 24.0 * smoothstep(0.3, 0.8, -up) + (4.0 - mound * mound * 13.0) * saturate(up);

    // Each fold laps over the one below.
    let folds = (within + drip * 4.0 * saturate(within / 40.0) * saturate(up)) / 34.0 + soft.g * 3.0;
    let lap = 1.0 - 0.24 * smoothstep(0.35, 1.0, fract(folds)) * smoothstep(0.0, 0.06, 1.0 - fract(folds));
    let thick = 9.0 + 105.0 * smoothstep(0.0, 0.95, up) * (0.5 + soft.r);
    let pale = rock.cover.rgb * lap * (0.3 + 0.9 * exp(-max(within, 0.0) / 45.0)) * (0.6 + 0.4 * up);
    let nodules = noise(world / 330.0).b;
    let under = shaded(rock.stone.rgb * (0.8 + 0.7 * smoothstep(0.1, 0.6, nodules) * soft.g), within, up);
    let silt = noise(world / 120.0);
    let draped = 1.0 - smoothstep(thick * 0.7, thick * 0.82, within + (silt.r - 0.5) * thick * 0.9);

    let cell = floor(world / 30.0);
    let luck = hash(vec3i(vec2i(cell), 9));
    let away = length(world - (cell + 0.25 + luck.xy * 0.5) * 30.0);
    let spark = (inside(away - 1.6, pixel) * 3.0 + exp(-away / 2.5)) * step(0.86 + within * 0.0007, luck.z);
    // The ooze keeps a faint light of its own, so that the way is never quite lost.
    return Face(within, mix(under, pale * (0.72 + 0.56 * silt.g) * (1.0 - 0.5 * smoothstep(0.62, 0.7, silt.b)), draped), spark + draped * lap * exp(-max(within, 0.0) / 40.0) * 0.16);
}
