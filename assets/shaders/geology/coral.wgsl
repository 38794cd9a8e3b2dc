// Pitted limestone, crusted with heads of living coral.

#import "shaders/common.wgsl"::{hash, inside}
#import "shaders/geology/stone.wgsl"::{Face, field, noise, rock, shaded}

// Lays a grid of heads over `under`. One grows only where its middle is just inside the rock.
fn heads(under: Face, world: vec2f, size: f32, layer: i32, pixel: f32) -> Face {
    let row = floor(world.y / size + f32(layer) * 0.37);
    let shift = vec2f(row * 0.5 + f32(layer) * 0.29, f32(layer) * 0.37);
    let cell = floor(world / size + shift);
    let luck = hash(vec3i(vec2i(cell), layer));
    let radius = size * (0.33 + 0.14 * luck.z);
    let centre = (cell + 0.5 - shift) * size + (luck.xy - 0.5) * (size - 2.0 * radius) * 0.9;
    let sunk = -field(centre);
    let alive = step(radius - 19.0, sunk) * step(sunk, 46.0 + 112.0 * luck.x * luck.x);

    let offset = (world - centre) / radius;
    let bumps = noise(offset * (0.1 + 0.1 * luck.y) + luck.xy);
    let within = (1.0 - length(offset * vec2f(1.0, 1.08))) * radius - bumps.b * 3.0;
    let rise = sqrt(saturate(1.0 - dot(offset, offset)));
    let maze = 0.5 + 0.5 * sin(bumps.r * 60.0);
    let pattern = mix(smoothstep(0.15, 0.6, maze), 1.0 - smoothstep(0.2, 0.6, bumps.b), step(0.5, luck.y));
    let pick = fract(luck.x * 7.0 + luck.z * 3.0);
    let warm = mix(vec3f(0.9, 0.24, 0.08), vec3f(0.9, 0.58, 0.14), smoothstep(0.15, 0.4, pick));
    let cool = mix(vec3f(0.1, 0.5, 0.42), vec3f(0.26, 0.22, 0.62), step(0.8, pick));
    let hue = mix(mix(warm, cool, step(0.58, pick)), rock.cover.rgb, 0.16);
    let lit = hue * (0.62 + 0.38 * pattern) * (0.14 + 0.86 * saturate(0.25 + offset.y * 0.55 + rise * 0.5));
    let colour = mix(shaded(rock.stone.rgb, sunk, 0.0), lit, exp(-max(sunk - 20.0, 0.0) / 62.0));

    let shadow = 1.0 - 0.5 * smoothstep(-7.0, 0.0, within) * alive;
    let cover = max(inside(-within, pixel), step(under.within, 0.0)) * alive;
    return Face(max(under.within, mix(-99.0, within, alive)), mix(under.colour * shadow, colour, cover * step(-pixel, within)), 0.0);
}

fn face(world: vec2f, distance: f32, up: f32, pixel: f32) -> Face {
    let grain = noise(world / 300.0);
    let within = -distance - 5.0 + (grain.r - 0.5) * 16.0;
    let pits = noise(world / 520.0 + grain.rg * 0.06);
    let hollow = smoothstep(0.42, 0.62, pits.b + (grain.g - 0.5) * 0.7);
    let stone = mix(rock.stone.rgb, rock.cover.rgb * 0.42, 0.4 * grain.r) * (0.8 + 0.9 * (grain.g - 0.3)) * (1.0 - 0.55 * hollow);
    let sand = (5.0 + 20.0 * grain.g) * smoothstep(0.6, 0.95, up);
    let bare = mix(shaded(stone, within, up), rock.cover.rgb * 0.7, inside(within - sand, pixel * 2.0) * saturate(sand));
    return heads(heads(heads(Face(within, bare, 0.0), world, 118.0, 1, pixel), world, 74.0, 2, pixel), world, 45.0, 3, pixel);
}
