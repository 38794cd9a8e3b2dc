// Rounded boulders under a turf of weed, in the grip of holdfasts.

#import "shaders/common.wgsl"::inside
#import "shaders/geology/stone.wgsl"::{Face, noise, rock, shaded}

// How far inside a root `world` is. They wander down from the top, and taper to nothing.
fn root(world: vec2f, depth: f32, scale: f32, reach: f32) -> f32 {
    let wander = noise(world / vec2f(520.0, 380.0) + scale).rg - 0.5;
    let lane = abs(fract(world.x / scale + wander.x * 3.4) - 0.5) * scale;
    return (1.0 - depth / (reach * saturate(0.6 + wander.y * 3.2) + 1.0)) * scale * 0.16 - lane;
}

fn face(world: vec2f, distance: f32, up: f32, pixel: f32) -> Face {
    let grain = noise(world / 260.0);
    let uv = world / vec2f(980.0, 700.0) + (noise(world / 1300.0).rg - 0.5) * 0.16 + (grain.rg - 0.5) * 0.014;
    let cell = noise(uv);
    let dome = sqrt(cell.b);
    let within = -distance + min(dome * 34.0, 22.0) - 15.0;
    let lit = (dome - sqrt(noise(uv + vec2f(0.002, 0.012)).b)) * 2.4;
    let relief = (0.3 + 0.7 * smoothstep(0.0, 0.2, cell.b)) * (1.0 + lit * 0.8) * (0.75 + 0.5 * grain.g);
    let crust = smoothstep(0.52, 0.6, noise(world / 380.0 + 0.5).r + lit * 0.12);
    var colour = shaded(mix(rock.stone.rgb * 1.5, rock.shallows.rgb * 0.5, crust) * relief, within, up);

    let top = smoothstep(0.1, 0.6, up);
    let turf = (9.0 + 26.0 * grain.r + 14.0 * noise(vec2f(world.x / 60.0, 0.2)).g) * top;
    let roots = max(root(world, within, 46.0, 150.0), root(world, within, 27.0, 95.0)) - (1.0 - top) * 7.0;
    colour *= 1.0 - 0.6 * smoothstep(-5.0, 0.0, roots);
    colour = mix(colour, rock.cover.rgb * vec3f(0.6, 0.42, 0.16) * (0.35 + 0.65 * saturate(roots / 4.0)), inside(-roots, pixel));
    let weed = mix(rock.shallows.rgb * 0.5, rock.cover.rgb * vec3f(0.5, 0.75, 0.22), exp(-max(within, 0.0) / 12.0));
    colour = mix(colour, weed * (0.7 + 0.6 * grain.g), inside(within - turf, pixel * 2.0) * saturate(turf));
    return Face(within, colour, (1.0 - smoothstep(0.0, 0.07, cell.b)) * crust);
}
