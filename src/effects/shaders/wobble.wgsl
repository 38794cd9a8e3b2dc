// Bends each strip of a shoal with a wave that travels from head to tail, and lights it.

#import bevy_sprite::mesh2d_functions::{get_tag, get_world_from_local, mesh2d_position_world_to_clip}

struct Air {
    haze: vec4f,
    accents: array<vec4f, 2>,
    ceiling: f32,
    phase: f32,
    bodies: u32,
    // The phase of the flash that travels through the shoal. Negative for none.
    glint: f32,
}

struct Gait {
    amplitude: f32,
    frequency: f32,
    mask_head: f32,
    mask_power: f32,
    noise: f32,
    flutter: f32,
    sheen: f32,
    glow: f32,
}

struct Body {
    position: vec2f,
    direction: vec2f,
    length: f32,
    beat: f32,
    bend: f32,
    roll: f32,
    kind: u32,
    variety: f32,
    effort: f32,
    light: f32,
    haze: f32,
    accent: f32,
    breadth: f32,
}

const BEAT_WRAP = 50.265482;

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> air: Air;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var gaits: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var bodies: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var art: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var art_sampler: sampler;

// Gaits and bodies take two texels each.
fn texel(number: u32, half: u32) -> vec2u {
    return vec2u(number % 1024u * 2u + half, number / 1024u);
}

fn read_gait(kind: u32) -> Gait {
    let first = bitcast<vec4f>(textureLoad(gaits, texel(kind, 0u), 0));
    let second = bitcast<vec4f>(textureLoad(gaits, texel(kind, 1u), 0));
    return Gait(first.x, first.y, first.z, first.w, second.x, second.y, second.z, second.w);
}

// As `pack.rs` sends it.
fn read_body(number: u32) -> Body {
    let place = textureLoad(bodies, texel(number, 0u), 0);
    let rest = textureLoad(bodies, texel(number, 1u), 0);
    let turn = unpack2x16snorm(rest.z);
    return Body(
        bitcast<vec2f>(place.xy),
        unpack2x16snorm(place.w),
        bitcast<f32>(place.z),
        f32(rest.x & 0xffffu) * (BEAT_WRAP / 65536.0),
        turn.x,
        turn.y,
        rest.y & 0xffffu,
        f32((rest.y >> 16u) & 0xffu) / 255.0,
        f32(rest.y >> 24u) / 128.0,
        bitcast<f32>(rest.x & 0xffff0000u),
        f32(rest.w & 0xffu) / 255.0,
        f32((rest.w >> 8u) & 0xffu) / 255.0,
        1.0 + f32(bitcast<i32>(rest.w) >> 16u) / 512.0,
    );
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    // Brightness, highlight, glow and opacity.
    @location(1) shading: vec4f,
    @location(2) @interpolate(flat) kind: u32,
    // Its shares of the haze and of the accent.
    @location(3) @interpolate(flat) finish: vec2f,
}

// How far the spine is to one side at `u`, in body lengths. `limb.rs` repeats it.
fn sway(u: f32, body: Body, gait: Gait) -> f32 {
    let mask = mix(gait.mask_head, 1.0, pow(max(u, 0.0001), gait.mask_power));
    let phase = u * gait.frequency * (0.9 + 0.2 * body.variety) - body.beat;
    let stray = sin(u * 2.0 - body.beat * 0.375 + body.variety * 20.0) * sin(body.beat * 0.125);
    let amplitude = gait.amplitude * body.effort * (1.1 - 0.2 * body.variety);
    let turn = body.bend * (u - 0.3) * (u - 0.3);
    return (sin(phase) + stray * gait.noise) * amplitude * mask + turn;
}

// A flank is a mirror, which throws the light at one heading. That heading changes from place to
// place and with time, so the flash is a band that runs through a school, and round it in a turn.
fn glint(body: Body) -> f32 {
    let way = body.direction;
    let doubled = vec2f(way.x * way.x - way.y * way.y, 2.0 * way.x * way.y);
    let phase = air.glint - dot(body.position, vec2f(0.0052, 0.0031)) + body.variety * 0.35;
    return smoothstep(0.88, 1.0, dot(doubled, vec2f(cos(phase), sin(phase)))) * step(0.0, air.glint);
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) strip: vec3f) -> Fragment {
    var out: Fragment;
    let number = get_tag(instance) + u32(strip.z);
    var body = read_body(number);
    if number >= air.bodies || body.length == 0.0 {
        out.clip = vec4f(0.0, 0.0, 0.0, 1.0);
        return out;
    }
    body.beat += air.phase;
    let gait = read_gait(body.kind);
    let u = strip.x;
    let offset = sway(u, body, gait);
    let slope = (sway(u + 0.02, body, gait) - offset) / 0.02;

    // A stretch that swings toward the viewer looks shorter, and catches the light.
    let swing = cos(u * gait.frequency - body.beat);
    let along = 0.5 - u * (1.0 - 0.6 * gait.amplitude * swing * swing * u);
    let flap = 1.0 + gait.flutter * (sin(body.beat + 1.0 - u * 3.0 + strip.y * 0.4) - 0.5);
    // It never thins to nothing as it rolls over.
    let upright = select(-1.0, 1.0, body.roll >= 0.0) * mix(0.3, 1.0, abs(body.roll));
    let across = normalize(vec2f(slope * 0.6, 1.0)) * strip.y * 0.25 * flap * upright * body.breadth;
    let local = (vec2f(along, offset) + across) * body.length;
    let place = body.position + body.direction * local.x + vec2f(-body.direction.y, body.direction.x) * local.y;
    let world = get_world_from_local(instance) * vec4f(place, 0.0, 1.0);

    let flash = (1.0 - abs(body.roll)) * 0.9 + smoothstep(0.08, 0.3, abs(body.bend)) * 0.7 + glint(body) * 1.7 * saturate(90.0 / body.length - 0.5);
    let highlight = gait.sheen * min(body.light * 1.6, 1.0) * (flash * 0.55 + 0.08 * pow(max(swing, 0.0), 3.0));
    let brightness = body.light * (1.0 + 0.12 * swing * u);
    let opacity = saturate((air.ceiling - world.y) / 60.0) * (1.0 - 0.3 * body.haze);

    out.clip = mesh2d_position_world_to_clip(world);
    out.uv = vec2f(1.0 - u, 0.5 - strip.y * 0.5);
    out.shading = vec4f(brightness, highlight, gait.glow, opacity);
    out.kind = body.kind;
    out.finish = vec2f(body.haze, body.accent);
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let paint = textureSampleBias(art, art_sampler, in.uv, in.kind, -0.6);
    let luminance = dot(paint.rgb, vec3f(0.3, 0.55, 0.15));
    let lit = paint.rgb * in.shading.x + (0.25 + luminance) * in.shading.y * vec3f(0.9, 1.0, 1.0);
    let glow = paint.rgb * smoothstep(0.2, 0.75, max(paint.r, max(paint.g, paint.b))) * in.shading.z;
    // Light carries through the haze of distance farther than colour does.
    let hazed = mix(lit, air.haze.rgb, mix(air.haze.a, 1.0, in.finish.x)) + glow * sqrt(1.0 - air.haze.a) * (1.0 - in.finish.x);
    let accent = select(air.accents[0].rgb, air.accents[1].rgb, (u32(in.finish.y * 255.0 + 0.5) & 1u) == 1u) * (0.24 + luminance * 1.1) * in.shading.x * sqrt(max(in.shading.x, 0.0));
    // The outline is where the art fades out. A rim runs along its back only, since a whole outline
    // would drown a small body's own colours.
    let rim = air.accents[0].w * in.finish.y;
    let share = mix(in.finish.y, in.finish.y * (1.0 - smoothstep(0.3, 0.8, paint.a)) * (1.0 - smoothstep(0.42, 0.52, in.uv.y)), air.accents[0].w);
    return vec4f(mix(hazed, accent, share), saturate(paint.a * (1.0 + 0.8 * rim)) * in.shading.w);
}
