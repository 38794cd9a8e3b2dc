// A planet, moon or star, drawn on one quad: a turning globe, its clouds, and its air or corona.

#import "shaders/common.wgsl"::{bell, hash, inside}
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

struct Body {
    deep: vec4f,
    shallow: vec4f,
    land: vec4f,
    air: vec4f,
    sunset: vec4f,
    // In alpha, how strongly the night side gives off this light.
    glow: vec4f,
    // Of what lies toward the star: how far to one side it is, and its radius.
    shadows: array<vec4f, 2>,
    // The unit vector to the star.
    light: vec2f,
    // The quad's half width and the top of the air, in radii.
    extent: f32,
    air_top: f32,
    spin: f32,
    seed: f32,
    clouds: f32,
    frost: f32,
    dust_ring: f32,
    padding: f32,
    more_padding: vec2f,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> body: Body;

fn value(point: vec3f) -> vec3f {
    let cell = vec3i(floor(point));
    let f = smoothstep(vec3f(0.0), vec3f(1.0), fract(point));
    let low = mix(mix(hash(cell), hash(cell + vec3i(1, 0, 0)), f.x), mix(hash(cell + vec3i(0, 1, 0)), hash(cell + vec3i(1, 1, 0)), f.x), f.y);
    let high = mix(mix(hash(cell + vec3i(0, 0, 1)), hash(cell + vec3i(1, 0, 1)), f.x), mix(hash(cell + vec3i(0, 1, 1)), hash(cell + vec3i(1, 1, 1)), f.x), f.y);
    return mix(low, high, f.z);
}

// Three unrelated clouds of noise round one half.
fn layered(start: vec3f) -> vec3f {
    var point = start + body.seed;
    var sum = vec3f(0.0);
    var weight = 0.516;
    for (var octave = 0; octave < 5; octave++) {
        sum += value(point) * weight;
        point = point.yzx * 2.07 + 3.1;
        weight *= 0.5;
    }
    return sum;
}

// The point of the globe that is now at `normal`, on an axis that leans toward the viewer.
fn turned(normal: vec3f, angle: f32) -> vec3f {
    let leaning = vec3f(normal.x, normal.y * 0.85 + normal.z * 0.527, normal.z * 0.85 - normal.y * 0.527);
    return vec3f(leaning.x * cos(angle) - leaning.z * sin(angle), leaning.y, leaning.x * sin(angle) + leaning.z * cos(angle));
}

fn ocean(normal: vec3f, light: vec3f, day: f32) -> vec3f {
    let ground = layered(turned(normal, body.spin) * 3.1);
    var colour = mix(body.deep.rgb * 1.6 + body.shallow.rgb * 0.1, body.shallow.rgb, smoothstep(0.42, 0.63, ground.x));
    let shore = smoothstep(0.635, 0.645, ground.x);
    colour = mix(colour, mix(body.land.rgb, body.land.rgb * vec3f(0.22, 0.5, 0.28), smoothstep(0.65, 0.68, ground.x)), shore);
    let glint = pow(saturate(dot(normal, normalize(light + vec3f(0.0, 0.0, 1.0)))), 70.0) * (1.0 - shore);
    let sky = turned(normal, body.spin * 1.5) * vec3f(2.2, 4.6, 2.2);
    let pole = abs(turned(normal, body.spin).y) + (ground.y - 0.5) * 1.3;
    colour = mix(colour, body.land.rgb * (0.25 + 0.75 * ground.z), body.frost * max(shore, smoothstep(0.42, 0.45, pole)));
    let cloud = smoothstep(0.59 - body.clouds * 0.2, 0.8 - body.clouds * 0.14, layered(sky * 1.6 + (value(sky * 1.4) - 0.5) * 1.9).y);
    colour = mix(colour + body.sunset.rgb * glint * 0.55, mix(vec3f(0.95), body.land.rgb, saturate(body.glow.a + body.clouds - 0.6)), cloud * 0.9);
    // Reefs shine faintly on the night side.
    let glow = smoothstep(0.56, 0.63, ground.x) * (1.0 - shore) * smoothstep(0.45, 0.7, ground.z) * (1.0 - cloud);
    let dusk = mix(body.sunset.rgb * vec3f(1.0, 0.7, 0.55), vec3f(1.1), smoothstep(0.0, 0.55, day));
    return colour * (dusk * day + vec3f(0.02, 0.035, 0.08)) + body.shallow.rgb * glow * 0.16 * (1.0 - day)
        + body.glow.rgb * sqrt(body.glow.a) * (glow * 0.9 + (1.0 - smoothstep(0.0, 0.012, abs(ground.x - 0.6))) * (1.0 - cloud)) * (1.1 - day);
}

fn rock(normal: vec3f, light: vec3f, open: f32) -> vec3f {
    let point = turned(normal, body.spin);
    let ground = layered(point * 2.6);
    // Craters: a bowl round one point in each cell, with a raised rim.
    var dent = vec3f(0.0);
    var rim = 0.0;
    for (var scale = 2.3; scale < 12.0; scale *= 2.2) {
        let luck = hash(vec3i(floor(point * scale + body.seed)));
        let offset = (fract(point * scale + body.seed) - 0.35 - luck * 0.3) / (0.16 + 0.14 * luck.x);
        let r = length(offset);
        dent += offset * (bell((r - 1.15) * 6.0) * 0.5 - (1.0 - smoothstep(0.9, 1.0, r)) * r);
        rim += bell((r - 1.05) * 5.0);
    }
    let rough = normalize(normal + (layered(point * 5.0) - 0.5) * 0.6);
    let slope = dot(rough, light) + dot(dent, turned(light, body.spin)) * 0.55;
    let day = smoothstep(-0.05, 0.8, slope) * smoothstep(-0.15, 0.15, dot(normal, light)) * open;
    return body.land.rgb * (mix(0.45, 0.9, smoothstep(0.4, 0.58, ground.x)) + rim * 0.18) * (day + vec3f(0.03, 0.04, 0.07));
}

fn giant(normal: vec3f, day: f32) -> vec3f {
    var point = turned(normal, body.spin * 2.0);
    // A great storm winds the belts round itself.
    let longitude = atan2(point.z, point.x);
    let eye = vec2f(sin(longitude + body.seed) * 0.55, (point.y + 0.12 - 0.3 * sign(cos(longitude + body.seed))) * 1.15) / 0.13;
    let storm = bell(length(eye) * 0.8);
    point.y += (eye.x * sin(storm * 6.0) + eye.y * cos(storm * 6.0) - eye.y) * 0.075 * sqrt(storm);

    let eddies = layered(point * vec3f(3.0, 9.0, 3.0));
    let shear = abs(value(vec3f(point.y * 6.0, body.seed, 7.5)).x - 0.5) * 2.0;
    let curls = layered(point * vec3f(7.0, 15.0, 7.0) + eddies * 2.5);
    let latitude = point.y + (eddies.x - 0.5) * 0.1 + (curls.x - 0.5) * (0.04 + 0.2 * (1.0 - shear) * (1.0 - shear));
    let belts = value(vec3f(latitude * 7.0, body.seed, 0.5));
    let threads = value(vec3f(latitude * 52.0, body.seed, 3.5)).x * 0.6 + value(vec3f(latitude * 170.0, body.seed, 5.5)).x * 0.4;
    let dark = body.land.rgb * body.land.rgb * vec3f(0.75, 0.5, 0.45);
    let pale = mix(body.land.rgb, vec3f(1.0, 0.95, 0.85), 0.55);
    let band = 0.5 + 0.5 * sin(latitude * 17.0 + belts.y * 4.0);
    var colour = mix(mix(dark, body.land.rgb, smoothstep(0.1, 0.45, band)), pale, smoothstep(0.55, 0.8, band) * (0.4 + 0.6 * belts.x));
    colour = mix(colour, dark * vec3f(0.3, 0.55, 0.9) + vec3f(0.03, 0.05, 0.08), smoothstep(0.8, 1.0, abs(latitude)) * 0.75);
    colour = mix(colour, dark * vec3f(1.7, 0.8, 0.5), smoothstep(0.45, 0.7, storm) * 0.75);
    return colour * (0.56 + 0.64 * threads) * (0.85 + 0.3 * curls.y) * (day * (0.55 + 0.45 * sqrt(normal.z)) + vec3f(0.03, 0.035, 0.06));
}

// The share of the star's light that reaches a point past moons and the ring of dust.
fn unshadowed(normal: vec3f, light: vec3f) -> f32 {
    let side = vec3f(-body.light.y, body.light.x, 0.0);
    let seen = vec2f(dot(normal, side), dot(normal, cross(light, side)) - 0.55);
    var share = 1.0;
    for (var index = 0; index < 2; index++) {
        let shadow = body.shadows[index];
        let lit = smoothstep(0.62, 1.3, distance(seen, vec2f(shadow.x, 0.0)) / max(shadow.y, 0.0001));
        // A small moon's shadow is black at its core. A world that is wholly eclipsed must still be seen.
        share *= mix(1.0, lit * lit, mix(0.99, 0.88, smoothstep(0.4, 1.0, shadow.y)) * step(0.0001, shadow.y));
    }
    let axis = vec3f(0.0, 0.85, 0.527);
    let slope = dot(light, axis);
    let reach = -dot(normal, axis) * slope / (slope * slope + 0.001);
    let across = (length(normal + light * reach) - 1.32) / 0.83;
    let sheet = smoothstep(0.0, 0.14, across) * (1.0 - smoothstep(0.96, 1.0, across)) * smoothstep(0.012, 0.04, abs(across - 0.66));
    return share * (1.0 - body.dust_ring * step(0.0, reach) * sheet * (0.62 + 0.14 * sin(across * 37.0)));
}

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let point = (in.uv * 2.0 - 1.0) * vec2f(1.0, -1.0) * body.extent;
    let r = length(point);
    let globe = inside(r - 1.0, fwidth(r) * 1.2);
    let normal = vec3f(point / max(r, 1.0), sqrt(saturate(1.0 - r * r)));
    let light = normalize(vec3f(body.light, 0.42));

#ifdef STAR
    let rays = value(vec3f(point / max(r, 0.001) * 4.0, body.spin * 3.0)).x;
    let corona = (1.6 * exp((1.0 - r) * 4.5) + (0.12 + 0.16 * rays) / max(r * r, 1.0)) * saturate(1.0 - r / body.extent);
    let face = (1.2 + 1.6 * normal.z) * (0.75 + 0.5 * value(turned(normal, body.spin) * 14.0).x);
    return vec4f(body.land.rgb * mix(corona, face, globe), globe);
#else
    let open = unshadowed(normal, light);
    let day = smoothstep(-0.16, 0.75, dot(normal, light)) * open;
    var colour = vec3f(0.0);
    if globe > 0.0 {
#ifdef OCEAN
        colour = ocean(normal, light, day) * globe;
#else ifdef GIANT
        colour = giant(normal, day) * globe;
        // Haze reddens the edge of a shadow.
        colour *= mix(vec3f(1.0), vec3f(1.0, 0.72, 0.5), 4.0 * open * (1.0 - open) * (1.0 - body.dust_ring));
#else
        colour = rock(normal, light, open) * globe;
#endif
    }
    if r < body.air_top + 0.03 && body.air_top > 1.0 {
        let sunward = dot(point / max(r, 0.001), body.light);
        let height = saturate((r - 1.0) / (body.air_top - 1.0));
        let thickness = select(0.75 * pow(1.0 - height, 3.0) + 0.045 * inside(r - body.air_top, 0.03), 0.8 * pow(saturate(1.0 - normal.z), 2.4), r < 1.0);
        let tint = mix(body.air.rgb, body.sunset.rgb * vec3f(1.0, 0.6, 0.4), 0.55 * bell((sunward + 0.2) * 4.0) * (1.0 - height));
        colour += tint * thickness * (0.1 + 1.1 * smoothstep(-0.55, 0.5, sunward) * mix(1.0, open, globe));
    }
    return vec4f(colour, globe);
#endif
}
