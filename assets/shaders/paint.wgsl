// Soft shapes between two points: glows, lines, bubbles, rings, shots and flames.
// Colours are premultiplied, so an alpha of zero adds light.

#import bevy_sprite::mesh2d_functions::get_tag
#import bevy_sprite::mesh2d_view_bindings::view

struct Stroke {
    start: vec2f,
    end: vec2f,
    colour: vec4f,
    radius: f32,
    shape: u32,
    detail: f32,
}

const GLOW = 0u;
const LINE = 1u;
const BUBBLE = 2u;
const RING = 3u;
const DART = 4u;
const DROP = 5u;
const BAND = 6u;
const BEAM = 8u;

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var strokes: texture_2d<u32>;

fn texel(number: u32) -> vec4u {
    return textureLoad(strokes, vec2u(number % 2048u, number / 2048u), 0);
}

fn unpack(number: u32) -> Stroke {
    let ends = bitcast<vec4f>(texel(number * 3u));
    let rest = texel(number * 3u + 2u);
    return Stroke(ends.xy, ends.zw, bitcast<vec4f>(texel(number * 3u + 1u)), bitcast<f32>(rest.x), rest.y, bitcast<f32>(rest.z));
}

struct Fragment {
    @builtin(position) clip: vec4f,
    // In radii from the start, along the stroke and across it.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
    // Its length in radii, and its detail.
    @location(2) @interpolate(flat) sizes: vec2f,
    @location(3) @interpolate(flat) shape: u32,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) strip: vec3f) -> Fragment {
    let stroke = unpack(get_tag(instance) + u32(strip.z));
    let span = distance(stroke.start, stroke.end);
    let along = select(vec2f(1.0, 0.0), (stroke.end - stroke.start) / span, span > 0.0001);
    let reach = span / max(stroke.radius, 0.0001);
    // Lines have no caps, so that the pieces of a curve do not overlap.
    let cap = select(1.0, 0.0, stroke.shape == LINE);
    let local = vec2f(mix(-cap, reach + cap, strip.x), strip.y);
    let world = stroke.start + (along * local.x + vec2f(-along.y, along.x) * local.y) * stroke.radius;
    let clip = view.clip_from_world * vec4f(world, 0.0, 1.0);
    return Fragment(vec4f(clip.xy, 0.9, 1.0), local, stroke.colour, vec2f(reach, stroke.detail), stroke.shape);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let pixel = length(fwidth(in.local)) * 0.7;
    let r = length(vec2f(in.local.x - clamp(in.local.x, 0.0, in.sizes.x), in.local.y));
    let disc = saturate((1.0 - r) / pixel);
    let rest = saturate(1.0 - r);
    let along = saturate((in.local.x + 1.0) / (in.sizes.x + 2.0));
    switch in.shape {
        case GLOW: {
            return in.colour * rest * rest * (0.35 + 0.65 * rest * rest);
        }
        case LINE: {
            return in.colour * smoothstep(0.0, 0.7, 1.0 - abs(in.local.y));
        }
        case BUBBLE: {
            let glint = 1.0 - smoothstep(0.1, 0.32, distance(in.local, vec2f(-0.33, 0.38)));
            return in.colour * disc * (0.12 + 0.75 * smoothstep(0.55, 1.0, r) + glint);
        }
        case RING: {
            return in.colour * disc * pow(saturate(1.0 - rest / in.sizes.y), 3.0);
        }
        case BAND: {
            let through = saturate(rest / in.sizes.y);
            return in.colour * pow(4.0 * through * (1.0 - through), 2.0);
        }
        case DART: {
            // A white-hot kite in a dark border, which reads on any background.
            let kite = abs(in.local.y) + max((along - 0.7) / 0.3, (0.7 - along) / 0.7);
            let body = saturate((0.74 - kite) / pixel);
            let heat = in.colour.rgb + vec3f(1.6) * saturate(1.0 - kite * 2.6);
            return vec4f(heat * body, saturate((1.0 - kite) / pixel) * 0.9) * in.colour.a;
        }
        case BEAM: {
            let run = saturate(in.local.x / in.sizes.x);
            let across = saturate(1.0 - abs(in.local.y) / (0.03 + run * 0.97));
            return in.colour * smoothstep(0.0, 0.75, across) * (1.0 - run) * (1.0 - run) * smoothstep(0.0, 0.03, run);
        }
        case DROP: {
            return in.colour * saturate(rest / max(pixel, 0.35));
        }
        default: {
            // A flame: widest just past the nozzle, with a bright core.
            let width = sqrt(saturate(along * 6.0)) * (1.0 - along);
            let core = saturate(1.0 - abs(in.local.y) / max(width, 0.001));
            return (in.colour * core + vec4f(1.2, 1.2, 1.1, 0.0) * pow(core * (1.0 - along), 3.0)) * core;
        }
    }
}
