// Pitted limestone, crusted with heads of living coral.

#import "shaders/common.wgsl"::{hash, inside}
#import "shaders/geology/stone.wgsl"::{Face, field, noise, rock, shaded}

// Lays a grid of heads over `under`. One grows only where its middle is just inside the rock.
fn heads(under: Face, world: vec2f, size: f32, layer: i32, pixel: f32) -> Face {
    let row = floor(world.y / size + f32(layer) * 0.37);
    let shift = vec2f(row * 0.5 + f32(layer) * 0.29, f32(layer) * 0.37);
    let cell = floor(world / size + shift);
    let luck = hash(vec3i(vec2i(cell), layer));
    let radius = size * (0.4 + 0.1 * luck.z);
    let centre = (cell + 0.5 - shift) * size + (luck.xy - 0.5) * (size - 2.0 * radius) * 0.9;
    let sunk = -field(centre);
    let alive = step(radius * 0.6 - 18.0, sunk) * step(sunk, radius + 30.0 + 100.0 * luck.x * luck.x) * step(centre.y, -45.0) * step(sunk, 155.0);

    // Each is a cushion of lobes, broader than it is high, with a hollow underside.
    let offset = (world - centre) / radius * vec2f(1.0, 1.0 + 0.55 * luck.y);
    let lobes = noise(offset * (0.1 + 0.07 * luck.z) + luck.xy);
    let swell = sqrt(lobes.b);
    let within = (1.0 - length(offset) - 0.3 * (1.0 - min(swell * 1.5, 1.0))) * radius;
    let rise = sqrt(saturate(1.0 - dot(offset, offset)));
    let maze = 0.35 + 0.65 * smoothstep(-0.7, 0.3, sin(lobes.r * 70.0));
    let pattern = mix(maze, 0.2 + 0.8 * smoothstep(0.15, 0.75, swell), step(0.4, luck.y));
    // Neighbours are mostly of one colony.
    let pick = saturate(smoothstep(0.3, 0.7, noise(centre / 1100.0).r) + (luck.z - 0.5) * 0.4);
    let warm = mix(vec3f(0.9, 0.24, 0.08), vec3f(0.9, 0.58, 0.14), smoothstep(0.15, 0.4, pick));
    let cool = mix(vec3f(0.1, 0.5, 0.42), vec3f(0.26, 0.22, 0.62), step(0.8, pick));
    let hue = mix(mix(warm, cool, step(0.58, pick)), rock.stone.rgb, 0.22);
    let lit = hue * pattern * (0.08 + 1.15 * saturate(0.4 + offset.y * 0.7 + rise * 0.25));
    let colour = mix(shaded(rock.stone.rgb, sunk, 0.0), lit, exp(-max(sunk - 20.0, 0.0) / 62.0));

    let shadow = 1.0 - 0.5 * smoothstep(-7.0, 0.0, within) * alive;
    let cover = max(inside(-within, pixel), step(under.within, 0.0)) * alive;
    return Face(max(under.within, mix(-99.0, within, alive)), mix(under.colour * shadow, colour, cover * step(-pixel, within)), 0.0);
}

fn face(world: vec2f, distance: f32, up: f32, pixel: f32) -> Face {
    let grain = noise(world / 300.0);
    let within = -distance - 5.0 + (grain.r - 0.5) * 16.0;
    let pits = noise(world / 700.0 + (grain.rg - 0.5) * 0.2);
    let hollow = (1.0 - smoothstep(0.0, 0.22, pits.b)) * smoothstep(0.35, 0.6, pits.r);
    // Out of the water it is bleached, under a cap of scrub.
    let dry = smoothstep(-70.0, 30.0, world.y + (grain.r - 0.5) * 90.0);
    let stone = mix(rock.stone.rgb, rock.cover.rgb * (0.42 + dry), 0.4 * grain.r + 0.6 * dry) * (0.8 + 0.9 * (grain.g - 0.3)) * (1.0 - 0.55 * hollow);
    let sand = (5.0 + 20.0 * grain.g + 60.0 * dry * grain.r) * smoothstep(0.6 - 0.4 * dry, 0.95, up);
    let cover = mix(rock.cover.rgb * 0.7, vec3f(0.05, 0.24, 0.04) * (0.5 + 1.6 * noise(world / 150.0).b), smoothstep(40.0, 70.0, world.y));
    let bare = mix(shaded(stone, within, up), cover, inside(within - sand, pixel * 2.0) * saturate(sand));
    return heads(heads(heads(Face(within, bare, 0.0), world, 132.0, 1, pixel), world, 78.0, 2, pixel), world, 46.0, 3, pixel);
}
