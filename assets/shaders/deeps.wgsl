// Behind a dive: the far water, and a range of rock or a storm in it.
// Every rate that multiplies `seconds` is a multiple of 0.001, so the clock can wrap at 1,000.

#import "shaders/noise.wgsl"::noise
#import "shaders/common.wgsl"::{Backdrop, backdrop_corner, dither, hash, inside}
#import "shaders/far_water.wgsl"::far_water
#import "shaders/seascape.wgsl"::{gale, sea, seam}
#import bevy_sprite::mesh2d_view_bindings::view

@vertex
fn vertex(@location(0) strip: vec3f) -> Backdrop {
    return backdrop_corner(vec3f(strip.x, min(strip.y, seam()), 0.0));
}

// A range of far rock, `nearness` of the way from infinity to the action.
fn ridge(behind: vec3f, water: vec3f, offset: vec2f, nearness: f32, pixel: f32) -> vec3f {
    let place = offset + sea.centre * nearness;
    let rough = noise(place / vec2f(1500.0, 1100.0) + nearness * 7.0);
    let x = place.x + (rough.g - 0.5) * 150.0;
    let range = noise(vec2f(x / 3300.0, nearness * 3.0));
    let crest = -sea.depth * nearness * 0.66 - 40.0 + (range.r - 0.5) * 800.0 + smoothstep(0.52, 0.64, range.g) * 280.0;
    let under = crest + (rough.r - 0.5) * 110.0 - place.y;
    let stone = mix(water, sea.depths.rgb * 0.42, 0.14 + nearness * 0.85);
    let lit = stone + water * 0.16 * exp(-max(under, 0.0) / 26.0);
    let misted = mix(lit, water * 0.9, smoothstep(0.0, 420.0, under) * 0.7);
    let seep = smoothstep(0.55, 0.8, range.g) * smoothstep(-60.0, 380.0, under) * nearness;
    return mix(behind, misted + sea.glow.rgb * sea.glow.a * seep * 0.2, inside(-under, pixel * (5.0 - nearness * 5.0)));
}

// Straight runs between random corners, from -0.5 to 0.5.
fn zigzag(along: f32, salt: i32) -> f32 {
    let corner = i32(floor(along));
    return mix(hash(vec3i(corner, salt, 1)).x, hash(vec3i(corner + 1, salt, 1)).x, fract(along)) - 0.5;
}

// The light of far lightning, one forked bolt to a column. Each glows and fades slowly, so that
// nothing flashes but `sea.lightning`, which the player can turn down.
fn bolts(place: vec2f, pixel: f32) -> f32 {
    let across = (place.x - place.y * 0.2) / 760.0;
    let column = i32(floor(across));
    let life = sea.seconds * 0.2 + f32(column) * 0.41;
    let salt = column * 200 + i32(floor(life) % 200.0);
    let down = -place.y + f32(salt % 7) * 130.0;
    let jag = zigzag(down / 27.0, salt) * 30.0;
    let x = (fract(across) - 0.5) * 760.0 + zigzag(down / 95.0, salt) * 120.0;
    // Forks leave it to each side in turn, and thin to nothing.
    let grown = fract(down / 230.0);
    let side = sign(fract(down / 460.0) - 0.5);
    let fork = abs(x + jag * (1.0 - 2.4 * min(grown * 3.0, 1.0)) + side * grown * 220.0);
    let trunk = abs(x + jag);
    let core = max(inside(trunk - 2.8, pixel * 2.0), inside(fork - 1.9, pixel * 2.0) * (1.0 - grown));
    let halo = 0.16 / (1.0 + trunk * trunk / 260.0) + 0.07 * exp(-trunk / 90.0);
    let strength = smoothstep(0.0, 0.12, fract(life)) * (1.0 - smoothstep(0.3, 1.0, fract(life)));
    return (core * 0.7 + halo) * strength * (1.0 - smoothstep(0.36, 0.5, abs(fract(across) - 0.5)));
}

// Clouds of bubbles, driven down and to the left like the rain above, with streaks of surge between them.
fn storm(water: vec3f, offset: vec2f, depth: f32, pixel: f32) -> vec3f {
    let place = offset + sea.centre * 0.22;
    let t = sea.seconds;
    // Across the surge, and against it.
    let swept = vec2f(dot(place, vec2f(0.77, -0.64)), dot(place, vec2f(0.64, 0.77)));
    let mass = noise(swept / vec2f(1500.0, 4200.0) + vec2f(0.0, 0.022 * t));
    let uv = swept / vec2f(700.0, 900.0) + (mass.rg - 0.5) * 0.12 + vec2f(0.004, 0.12) * t;
    let puffs = noise(uv).r;
    let lit = saturate(0.45 + (puffs - noise(uv + vec2f(-0.02, 0.022)).r) * 4.0);
    // It hangs thickest from the surface and the top of the picture.
    let density = mass.r - 0.52 + (puffs - 0.5) * 0.42 + offset.y / sea.height * 0.2 + 0.08 * exp(-depth / 200.0);
    let cloud = smoothstep(-0.015, 0.09, density);
    // Its edges fray into single bubbles.
    let froth = (swept + (mass.gr - 0.5) * 60.0) / 15.0 + vec2f(0.0, fract(t * 0.01) * 1000.0);
    let own = hash(vec3i(i32(floor(froth.x)), i32(floor(froth.y) + 2000.0) % 1000, 3));
    let fray = smoothstep(-0.1, 0.0, density) * (1.0 - 0.7 * cloud);
    let bubble = inside(length(fract(froth) - 0.25 - own.xy * 0.5) * 15.0 - 0.6 - own.z * own.z * 2.6, pixel * 1.5) * fray;

    let lane = swept.x / 11.0;
    let luck = hash(vec3i(i32(floor(lane)), 0, 2));
    let run = fract(swept.y / 900.0 + luck.x + t * (0.4 + floor(luck.y * 300.0) * 0.001));
    let streak = saturate(1.0 - run * 3.2) * saturate(run * 60.0) * inside(abs(fract(lane) - 0.5) * 11.0 - 0.9, pixel * 1.5) * luck.z * luck.z;

    let bolt = bolts(place, pixel);
    let foam = mix(water, vec3f(0.07, 0.15, 0.18), 0.6) * (0.6 + 0.4 * exp(-depth / 900.0)) * (1.0 + sea.lightning * 2.5 + min(bolt, 0.2) * 7.0);
    let body = foam * (0.25 + 0.95 * lit * lit);
    let shaft = smoothstep(0.45, 0.7, 0.5 + zigzag(swept.x / 130.0, 0)) * sea.lightning * 0.1;
    let light = bolt * (1.0 - 0.45 * cloud) * (0.3 + 2.0 * sea.lightning) + shaft + streak * 0.06;
    return mix(water * (0.4 + mass.g * 0.6), body, cloud) + foam * bubble * 0.8 + vec3f(0.7, 0.85, 1.0) * light;
}

fn deeps(offset: vec2f, depth: f32, pixel: f32) -> vec3f {
    let water = far_water(sea.shallows.rgb, sea.depths.rgb, sea.glow, depth, depth / sea.depth, sea.lightning);
    let calm = mix(water, ridge(water, water, offset, 0.2, pixel), smoothstep(60.0, 520.0, depth));
#ifndef NO_STORM
    let stormy = gale() * smoothstep(40.0, 170.0, depth);
    if stormy > 0.0 {
        return mix(calm, storm(water, offset, depth, pixel), stormy);
    }
#endif
    return calm;
}

@fragment
fn fragment(in: Backdrop) -> @location(0) vec4f {
    let offset = in.screen * sea.height;
    let colour = deeps(offset, sea.level - sea.centre.y - offset.y, sea.height / view.viewport.w);
    return vec4f(dither(colour, in.clip.xy), 1.0);
}
