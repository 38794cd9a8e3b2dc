// A splash from the side: a flared crown that tears into fingers, a jet, low sheets, and mist.

#import "shaders/noise.wgsl"::noise
#import "shaders/common.wgsl"::{bell, hash, inside}
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Splash {
    foam: vec4f,
    water: vec4f,
    age: f32,
    seed: f32,
    lean: f32,
    seconds: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> splash: Splash;

// Up and down again, as something thrown.
fn arc(share: f32) -> f32 {
    let through = sqrt(saturate(share));
    return 4.0 * through * (1.0 - through);
}

fn over(top: vec4f, under: vec4f) -> vec4f {
    return top + under * (1.0 - top.a);
}

// One wall of a ring of water, `foot` wide at the sea and wider by `flare` at its `height`.
fn wall(place: vec2f, foot: f32, flare: f32, height: f32, fingers: f32, salt: f32, pixel: f32) -> vec4f {
    let up = place.y / max(height, 0.001);
    let across = place.x / (foot * (1.0 + 0.5 * exp(-up * 9.0)) + flare * up * up);
    let around = asin(clamp(across, -1.0, 1.0)) / 3.1416;
    let along = around * fingers + salt * 7.0;
    let luck = hash(vec3i(i32(floor(along)), i32(salt * 100.0), 0));
    let off = abs(fract(along) - 0.5) * 2.0;
    // Scallops hang between the fingers, and deepen as the wall thins.
    let finger = 1.0 - sqrt(saturate(off * (2.0 - off)));
    let uneven = noise(vec2f(around * 0.5 + salt, 0.3)).r;
    let rim = 0.36 + 0.44 * uneven + finger * (0.12 + 0.34 * luck.x) * (0.6 + splash.age);
    let grain = noise(vec2f(around * 2.4 + salt, up * 0.1 - splash.age * 0.1)).g;
    let holes = noise(vec2f(around * 1.3 + salt, up * 0.42 - splash.age * 0.2)).b;
    let torn = smoothstep(0.0, 0.07, 0.9 - splash.age * 1.25 * (0.45 + up) - holes);
    let body = inside((up - rim) * height, pixel * 2.0) * inside((abs(across) - 1.0) * foot, pixel * 1.5) * torn;
    let white = saturate(smoothstep(-0.2, 0.0, up - rim) * 0.9 + pow(abs(across), 6.0) * 0.7 + smoothstep(0.5, 0.68, grain) * 0.65 + exp(-up * 7.0));
    return vec4f(mix(splash.water.rgb, splash.foam.rgb * 1.15, 0.2 + 0.8 * white), 1.0) * body * (0.5 + 0.48 * white);
}

// The column that leaps from the closing hole, and breaks into beads.
fn jet(place: vec2f, pixel: f32) -> vec4f {
    let share = saturate((splash.age - 0.24) / 0.72);
    let height = 3.5 * share * (1.0 - share);
    let up = place.y / max(height, 0.001);
    let beads = 1.0 + 0.75 * up * sin((place.y - height) * 52.0);
    let width = (0.014 + 0.06 * exp(-up * 4.5)) * beads * sqrt(saturate((1.0 - up) * 14.0));
    let x = place.x + (noise(vec2f(up * 0.2, splash.seed)).r - 0.5) * 0.08 * up;
    let body = inside(abs(x) - width, pixel * 1.5) * step(up, 1.0) * step(0.001, height);
    return vec4f(mix(splash.water.rgb, splash.foam.rgb, 0.6 + 0.4 * smoothstep(-0.5, 0.5, -x / max(width, 0.001))), 1.0) * body * 0.9;
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let upright = vec2f(in.uv.x * 2.0 - 1.0, 1.0 - in.uv.y);
    let place = vec2f(upright.x - splash.lean * upright.y, upright.y);
    let pixel = fwidth(upright.y);
    let spread = sqrt(splash.age);

    let billow = noise(vec2f(place.x * 0.3, place.y * 0.4 - splash.age * 0.12) / (0.5 + spread) + splash.seed).r;
    let cloud = bell(length(place / vec2f(0.12 + 0.5 * spread, 0.06 + 0.42 * spread))) * smoothstep(0.25, 0.7, billow);
    let edges = saturate((1.0 - abs(upright.x)) * 5.0) * saturate((1.0 - upright.y) * 5.0);
    var colour = vec4f(splash.foam.rgb, 1.0) * cloud * 0.75 * (1.0 - splash.age) * smoothstep(0.0, 0.15, splash.age);

    let height = arc(splash.age / 0.86) * 0.72;
    let foot = 0.05 + 0.17 * spread;
    let flare = 0.08 + 0.42 * spread;
    colour = over(wall(place, foot * 1.7, flare * 1.45, arc(splash.age / 0.62) * 0.24, 17.0, splash.seed + 0.6, pixel) * 0.8, colour);
    colour = over(wall(place, foot, flare, height * 1.08, 11.0, splash.seed + 0.3, pixel) * vec4f(0.6, 0.68, 0.72, 0.75), colour);
    colour = over(jet(place, pixel), colour);
    colour = over(wall(place, foot, flare, height * 0.9, 9.0, splash.seed, pixel), colour);
    return colour * edges;
}
