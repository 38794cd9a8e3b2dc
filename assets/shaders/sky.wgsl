// Behind a dive: the sky with its star, moons, clouds and islands.
// Every rate that multiplies `seconds` is a multiple of 0.001, so the clock can wrap at 1,000.

#import "shaders/noise.wgsl"::noise
#import "shaders/common.wgsl"::{Backdrop, backdrop_corner, bell, dither, inside, specks}
#import "shaders/far_water.wgsl"::far_water
#import "shaders/seascape.wgsl"::{gale, sea, seam}
#import bevy_sprite::mesh2d_view_bindings::view

@vertex
fn vertex(@location(0) strip: vec3f) -> Backdrop {
    return backdrop_corner(vec3f(strip.x, max(strip.y, seam()), 0.0));
}

fn orbs(sky: vec3f, world: vec2f, pixel: f32) -> vec3f {
    var colour = sky;
    for (var index = 0; index < 4; index++) {
        let orb = sea.orbs[index];
        let offset = (world - orb.place.xy) / max(orb.place.z, 0.001);
        let r = length(offset);
        let disc = inside(r - 1.0, pixel * 1.5 / max(orb.place.z, 0.001));
        if r < 200.0 && orb.place.w > 0.5 {
            let halo = (0.42 * exp(-r * 0.55) + 0.16 * exp(-r * 0.11)) * mix(1.0, 0.07, sea.night) + 0.5 * sea.night * exp(-r * 1.1);
            let tint = mix(orb.colour.rgb, sea.horizon.rgb + 0.12, min(sea.night * 2.2, 0.7));
            colour += tint * (disc * 2.6 + halo) * (1.0 - 0.96 * smoothstep(0.5, 1.0, sea.clouds));
        } else if disc > 0.0 {
            let normal = vec3f(offset, sqrt(saturate(1.0 - r * r)));
            let light = normalize(vec3f(normalize(sea.orbs[0].place.xy - orb.place.xy + 0.01), 0.25));
            let maria = mix(0.6, 1.0, smoothstep(0.42, 0.56, noise(offset * 0.2 / (1.0 + normal.z * 0.5) + 0.3).r));
            colour = mix(colour, sea.zenith.rgb, disc * sea.night * 0.7);
            colour += orb.colour.rgb * disc * maria * (0.035 + 0.75 * smoothstep(-0.05, 0.6, dot(normal, light))) * (0.5 + sea.night * 1.3) * (1.0 - 0.9 * smoothstep(0.6, 1.0, sea.clouds));
        }
    }
    return colour;
}

fn cloud_density(uv: vec2f) -> f32 {
#ifdef NO_DETAIL
    let billows = 0.0;
#else
    let billows = noise(uv * vec2f(9.0, 4.0) + 0.11).r - 0.5;
#endif
    return noise(uv).r * 0.8 + noise(uv * vec2f(3.0, 2.2) + 0.37).g * 0.2 + billows * 0.085;
}

// One bank of cloud, `thickness` high round the altitude `middle`.
fn clouds(sky: vec3f, place: vec2f, size: f32, middle: f32, thickness: f32, drift: f32) -> vec3f {
    let outside = pow(abs(place.y - middle) / thickness, 2.0);
    if outside > 1.0 || sea.clouds == 0.0 {
        return sky;
    }
    let uv = place / vec2f(size, size * 0.27) + vec2f(drift * sea.seconds, middle * 0.013);
    let density = cloud_density(uv) - outside * 0.26;
    let lit = smoothstep(-0.07, 0.07, density + outside * 0.26 - cloud_density(uv + vec2f(0.006, 0.03)));
    // Heavy cloud and night both take the white out of it.
    let dull = saturate(sea.night * 1.8 + sea.clouds * sea.clouds - 0.1);
    let bright = mix(mix(sea.horizon.rgb, vec3f(1.05), 0.6), mix(sky, sea.horizon.rgb, 0.55 - 0.42 * gale()) * 1.05, dull);
    let shadow = mix(mix(sky, sea.horizon.rgb, 0.4) * vec3f(0.88, 0.86, 0.98), mix(sky, sea.zenith.rgb, 0.6) * 0.9, dull);
    // A low sun lights it from beneath.
    let shade = mix(shadow, bright, mix(lit, 1.0 - lit, step(0.2, sea.night))) * (1.0 + sea.lightning * (1.0 + 3.0 * lit));
    let edge = 0.575 - sea.clouds * 0.15;
    return mix(sky, shade, smoothstep(edge, edge + 0.026 + 0.03 * dull, density) * 0.9);
}

// Curtains that hang from a wandering hem, green below and violet above.
fn aurora(x: f32, altitude: f32) -> vec3f {
    var sum = vec3f(0.0);
    for (var curtain = 0.0; curtain < 3.0; curtain += 1.0) {
        let along = x / (5200.0 - curtain * 900.0) + curtain * 0.31;
        let fold = noise(vec2f(along + 0.003 * sea.seconds, curtain * 0.27 + 0.002 * sea.seconds));
        let above = altitude - 70.0 - curtain * 75.0 - (fold.r - 0.4) * 480.0;
        let rays = noise(vec2f(along * 16.0 + fold.g * 1.5 + altitude / 2500.0, 0.021 * sea.seconds)).g;
        let strength = smoothstep(-16.0, 14.0, above) * exp(-max(above, 0.0) / (190.0 * rays * rays + 22.0));
        let hue = mix(vec3f(0.05, 0.85, 0.36), vec3f(0.25, 0.12, 0.75), smoothstep(15.0, 170.0, above));
        sum += hue * strength * smoothstep(0.36, 0.62, fold.g) * (0.25 + rays);
    }
    return sum;
}

// They fade into `air`, the bare sky, so that no cloud or moon shows through them.
fn islands(sky: vec3f, air: vec3f, x: f32, altitude: f32, row: f32, tallest: f32, haze: f32, pixel: f32) -> vec3f {
    // Each ocean has a skyline of its own.
    let line = row + sea.rock.r * 9.0;
    let shape = noise(vec2f(x / 3400.0, line)).r + (noise(vec2f(x / 700.0, line + 0.3)).g - 0.5) * 0.1;
    let hill = (shape - 0.5) * 4.2 * tallest * (1.0 + sea.glow.a * 0.7);
    let berg = smoothstep(0.5, 0.525, shape) * tallest * 0.3 + hill * 0.3 - 4.0;
    let peak = mix(hill, berg, sea.frost);
    let facing = noise(vec2f((x + altitude * mix(0.9, 0.15, sea.frost)) / mix(900.0, 420.0, sea.frost), line + altitude / 1500.0)).g;
    let bare = mix(sea.rock.rgb, sea.shallows.rgb * 0.4, 0.3) * mix(1.0, 0.22, sqrt(sea.night));
    let stone = mix(bare, vec3f(0.1, 0.24, 0.42) + vec3f(0.3, 0.45, 0.4) * (1.0 - smoothstep(4.0, 9.0, peak - altitude)), sea.frost) * (0.75 + 0.6 * smoothstep(0.47, 0.53, facing));
    let mist = haze * (1.0 - 0.45 * sea.night) + (1.0 - haze) * 0.4 * exp(-max(altitude, 0.0) / 26.0);
#ifdef NO_LAVA
    let flow = 0.0;
#else
    let gully = noise(vec2f((x + noise(vec2f(x, altitude) / 300.0).r * 50.0) / 380.0, line)).r;
    let flow = (1.0 - smoothstep(0.0, 0.02, abs(gully - 0.5))) * smoothstep(45.0, 110.0, peak) * (1.0 - smoothstep(0.0, 70.0, peak - altitude)) * step(0.5, sea.glow.a);
#endif
    let land = mix(stone, mix(air, sea.zenith.rgb, 0.25), mist) + sea.glow.rgb * sea.glow.a * flow * 2.0;
    let fire = sea.glow.rgb * sea.glow.a * sea.glow.a * smoothstep(60.0, 130.0, peak) * exp(-max(altitude - peak, 0.0) / 34.0) * 0.4;
    return mix(sky + fire, land, inside(altitude - peak, pixel * 1.5));
}

// `place` is along the horizon and above it. From high up, all the air is pressed into a thin band.
fn sky(offset: vec2f, place: vec2f, pixel: f32) -> vec3f {
    let squeeze = pow(9.0, sea.thinness);
    let altitude = place.y * squeeze;
    let along = place.x * sqrt(squeeze);
    let slid = sea.centre.x * (1.0 - sea.thinness);
    let up = max(altitude, 0.0);
    let by_day = mix(sea.zenith.rgb, sea.shallows.rgb * 0.7 + sea.horizon.rgb * vec3f(0.2, 0.45, 1.1), 0.6);
    let by_night = sea.zenith.rgb + sea.horizon.rgb * vec3f(0.3, 0.22, 0.6) * (1.0 - sea.night * 0.7);
    let clear = mix(by_day, by_night, saturate(sea.night * 4.0 + sea.clouds - 0.4));
    let middle = mix(clear, mix(sea.zenith.rgb, sea.horizon.rgb, 0.14 - 0.1 * gale()), smoothstep(0.4, 1.0, sea.clouds));
    var colour = mix(sea.horizon.rgb, middle, 1.0 - exp(-up / (125.0 - 70.0 * gale())));
    colour = mix(colour, sea.zenith.rgb, smoothstep(120.0, 800.0, up));
    colour = mix(colour, sea.zenith.rgb * 0.1, smoothstep(800.0, 2900.0, up));
    let air = colour;
    colour += specks(offset / 50.0, 5, pixel / 50.0) * smoothstep(1200.0, 2600.0, up);
#ifndef NO_STARS
    if up > 20.0 && sea.night > 0.2 {
        let fixed = place;
        let stars = specks(fixed / 120.0, 6, max(pixel, 1.0) / 120.0) * 1.8 + specks(fixed / 26.0, 7, pixel / 40.0) * 0.3;
        let galaxy = bell((place.y - 260.0 - place.x * 0.3) / 170.0) * smoothstep(0.35, 0.8, noise(fixed / 1100.0).r);
        colour += (stars * (0.6 + 2.5 * galaxy) + sea.horizon.rgb * galaxy * 0.4) * sea.night * sea.night * smoothstep(20.0, 260.0, up);
    }
#endif
#ifndef NO_AURORA
    if up > 0.0 && sea.aurora > 0.0 {
        colour += aurora(along + slid * 0.03, altitude) * sea.aurora * smoothstep(0.0, 50.0, up);
    }
#endif
    colour *= 1.0 + sea.lightning * 1.5;
    let settled = 1.0 - smoothstep(0.15, 0.7, sea.thinness);
    colour = mix(colour, orbs(colour, place, pixel), settled);
    let clear_sky = colour;

    colour = clouds(colour, vec2f(along + slid * 0.05, altitude), 1500.0, 120.0, 110.0, 0.002);
    if altitude < 480.0 {
        colour = islands(colour, air, along + slid * 0.08, altitude, 0.13, 150.0, 0.72, pixel * squeeze);
        colour = islands(colour, air, along + slid * 0.17, altitude, 0.52, 105.0, 0.42, pixel * squeeze);
    }
    colour = clouds(colour, vec2f(along + slid * 0.25, altitude), 2600.0, 430.0, 260.0, 0.003);
    return mix(clear_sky, colour, 1.0 - smoothstep(0.5, 0.95, sea.thinness));
}

// The sea between the horizon and the waterline, seen from above: a mirror far off, and nearer,
// shoals and the tops of clouds.
fn far_sea(mirrored: vec3f, place: vec2f) -> vec3f {
    let below = -place.y / sea.height;
    let plane = vec2f(place.x / sea.height, 0.6) / (below + 0.16) * mix(0.05, 0.24, sea.thinness) + vec2f(0.021 * sea.seconds, 0.0);
    let ground = noise(plane);
    let fine = noise(plane * vec2f(4.0, mix(30.0, 6.0, sea.thinness)));
    let daylight = 1.0 - 0.5 * sea.night;
    let water = mix(sea.depths.rgb * 1.6 + sea.shallows.rgb * 0.25, sea.shallows.rgb, smoothstep(0.35, 0.65, ground.r)) * (0.8 + 0.4 * fine.r) * daylight;
    let cloud = smoothstep(0.62 - sea.clouds * 0.12, 0.7, ground.g * 0.8 + fine.g * 0.25) * smoothstep(0.2, 0.7, sea.thinness);
    let top = mix(water, mix(sea.horizon.rgb, vec3f(0.95), 0.6 * daylight) * daylight * daylight, cloud * 0.85);
    return mix(top, mirrored, exp(-below * mix(7.0, 26.0, sea.thinness)) * 0.85);
}

@fragment
fn fragment(in: Backdrop) -> @location(0) vec4f {
    let offset = in.screen * sea.height;
    let pixel = sea.height / view.viewport.w;
    let away = in.screen - sea.horizon_top;
    let flat = vec2f(dot(away, vec2f(sea.horizon_up.y, -sea.horizon_up.x)), dot(away, sea.horizon_up));
    // The distance from the arc, in a form that holds when it is straight.
    let bent = 2.0 * flat.y + sea.curvature * dot(flat, flat);
    let place = vec2f(flat.x, bent / (1.0 + sqrt(max(1.0 + sea.curvature * bent, 0.0)))) * sea.height;

    var colour = sky(offset, vec2f(place.x, abs(place.y)), pixel);
    colour = mix(colour, far_sea(colour, min(place, vec2f(place.x, 0.0))), inside(place.y, pixel * 1.5));
    // A storm's band is sheer, so the sky must meet the deeps without a line.
    let sunk = sea.level - sea.centre.y - offset.y;
    let deeps = far_water(sea.shallows.rgb, sea.depths.rgb, sea.glow, sea.trough, 0.0, sea.lightning);
    colour = mix(colour, deeps, gale() * (1.0 - sea.thinness) * smoothstep(-4.0, sea.trough * 0.8, sunk));
#ifndef NO_DETAIL
    // The ship falls through the highest bank.
    let passing = clouds(colour, vec2f(offset.x + sea.centre.x * 0.7, sea.centre.y + offset.y - sea.level), 3600.0, 800.0, 380.0, 0.004);
    colour = mix(passing, colour, smoothstep(0.5, 0.85, sea.thinness));
#endif
    return vec4f(dither(colour, in.clip.xy), sea.opacity);
}
