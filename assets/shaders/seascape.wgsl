// Behind a dive: the sky with its star, moons, clouds and islands, and the far water below.
// Every rate that multiplies `seconds` is a multiple of 0.001, so the clock can wrap at 1,000.

#import "shaders/noise.wgsl"::noise
#import "shaders/common.wgsl"::{Backdrop, backdrop_corner, dither, inside, specks}
#import bevy_sprite::mesh2d_view_bindings::view

struct Orb {
    colour: vec4f,
    // Its place in the world, its radius, and whether it shines by itself.
    place: vec4f,
}

struct Seascape {
    zenith: vec4f,
    horizon: vec4f,
    shallows: vec4f,
    depths: vec4f,
    rock: vec4f,
    // The star comes first.
    orbs: array<Orb, 4>,
    centre: vec2f,
    height: f32,
    level: f32,
    depth: f32,
    seconds: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> sea: Seascape;

@vertex
fn vertex(@location(0) strip: vec3f) -> Backdrop {
    return backdrop_corner(strip);
}

fn orbs(sky: vec3f, world: vec2f, pixel: f32) -> vec3f {
    var colour = sky;
    for (var index = 0; index < 4; index++) {
        let orb = sea.orbs[index];
        let offset = (world - orb.place.xy) / max(orb.place.z, 0.001);
        let r = length(offset);
        let disc = inside(r - 1.0, pixel * 1.5 / max(orb.place.z, 0.001));
        if orb.place.w > 0.5 {
            colour += orb.colour.rgb * (disc * 2.6 + 0.42 * exp(-r * 0.55) + 0.16 * exp(-r * 0.11));
        } else if disc > 0.0 {
            let normal = vec3f(offset, sqrt(saturate(1.0 - r * r)));
            let light = normalize(vec3f(normalize(sea.orbs[0].place.xy - orb.place.xy + 0.01), 0.25));
            let maria = mix(0.6, 1.0, smoothstep(0.42, 0.56, noise(offset * 0.2 / (1.0 + normal.z * 0.5) + 0.3).r));
            colour += orb.colour.rgb * disc * maria * (0.035 + 0.75 * smoothstep(-0.05, 0.6, dot(normal, light)));
        }
    }
    return colour;
}

fn cloud_density(uv: vec2f) -> f32 {
    let billows = noise(uv * vec2f(9.0, 4.0) + 0.11).r - 0.5;
    return noise(uv).r * 0.8 + noise(uv * vec2f(3.0, 2.2) + 0.37).g * 0.2 + billows * 0.085;
}

// One bank of cloud, `thickness` high round the altitude `middle`.
fn clouds(sky: vec3f, place: vec2f, size: f32, middle: f32, thickness: f32, drift: f32) -> vec3f {
    let outside = pow(abs(place.y - middle) / thickness, 2.0);
    if outside > 1.0 {
        return sky;
    }
    let uv = place / vec2f(size, size * 0.27) + vec2f(drift * sea.seconds, middle * 0.013);
    let density = cloud_density(uv) - outside * 0.26;
    let lit = smoothstep(-0.07, 0.07, density + outside * 0.26 - cloud_density(uv + vec2f(0.006, 0.03)));
    let shade = mix(mix(sky, sea.horizon.rgb, 0.4) * vec3f(0.88, 0.86, 0.98), mix(sea.horizon.rgb, vec3f(1.05), 0.6), lit);
    return mix(sky, shade, smoothstep(0.53, 0.556, density) * 0.9);
}

fn islands(sky: vec3f, x: f32, altitude: f32, row: f32, tallest: f32, haze: f32, pixel: f32) -> vec3f {
    let shape = noise(vec2f(x / 3400.0, row)).r + (noise(vec2f(x / 700.0, row + 0.3)).g - 0.5) * 0.1;
    let peak = (shape - 0.5) * 4.2 * tallest;
    let facing = noise(vec2f((x + altitude * 0.9) / 900.0, row + altitude / 1500.0)).g;
    let stone = mix(sea.rock.rgb, sea.shallows.rgb * 0.4, 0.3) * (0.75 + 0.6 * smoothstep(0.47, 0.53, facing));
    let mist = haze + (1.0 - haze) * 0.4 * exp(-max(altitude, 0.0) / 26.0);
    return mix(sky, mix(stone, mix(sky, sea.zenith.rgb, 0.25), mist), inside(altitude - peak, pixel * 1.5));
}

fn sky(offset: vec2f, altitude: f32, pixel: f32) -> vec3f {
    let up = max(altitude, 0.0);
    let middle = mix(sea.zenith.rgb, sea.shallows.rgb * 0.7 + sea.horizon.rgb * vec3f(0.2, 0.45, 1.1), 0.6);
    var colour = mix(sea.horizon.rgb, middle, 1.0 - exp(-up / 125.0));
    colour = mix(colour, sea.zenith.rgb, smoothstep(120.0, 800.0, up));
    colour = mix(colour, sea.zenith.rgb * 0.1, smoothstep(800.0, 2900.0, up));
    colour += specks(offset / 50.0, 5, pixel / 50.0) * smoothstep(1200.0, 2600.0, up);
    colour = orbs(colour, sea.centre + offset, pixel);

    colour = clouds(colour, vec2f(offset.x + sea.centre.x * 0.05, altitude), 1500.0, 120.0, 110.0, 0.002);
    if altitude < 260.0 {
        colour = islands(colour, offset.x + sea.centre.x * 0.08, altitude, 0.13, 150.0, 0.72, pixel);
        colour = islands(colour, offset.x + sea.centre.x * 0.17, altitude, 0.52, 105.0, 0.42, pixel);
    }
    colour = clouds(colour, vec2f(offset.x + sea.centre.x * 0.25, altitude), 2600.0, 430.0, 260.0, 0.003);
    return clouds(colour, vec2f(offset.x + sea.centre.x * 0.7, altitude), 3600.0, 1150.0, 520.0, 0.004);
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
    return mix(behind, misted, inside(-under, pixel * (5.0 - nearness * 5.0)));
}

fn far_water(offset: vec2f, depth: f32, pixel: f32) -> vec3f {
    let sinking = 1.0 - exp(-max(depth, 0.0) / 640.0);
    let water = pow(mix(sqrt(sea.shallows.rgb), sqrt(sea.depths.rgb), sinking), vec3f(2.0));
    var colour = ridge(water, water, offset, 0.2, pixel);
    colour = ridge(colour, water, offset, 0.4, pixel);
    colour = ridge(colour, water, offset, 0.62, pixel);
    return mix(water, colour, smoothstep(60.0, 520.0, depth));
}

@fragment
fn fragment(in: Backdrop) -> @location(0) vec4f {
    let offset = in.screen * sea.height;
    let pixel = sea.height / view.viewport.w;
    let altitude = sea.centre.y + offset.y - sea.level;
    var colour: vec3f;
    // The sky runs on a little below the level, to fill the troughs of waves.
    if altitude > -14.0 {
        colour = sky(offset, altitude, pixel);
    } else {
        colour = far_water(offset, -altitude, pixel);
    }
    return vec4f(dither(colour, in.clip.xy), 1.0);
}
