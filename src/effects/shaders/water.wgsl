// The water pass: air above the surface, the mirroring band below it, and the sea in cutaway.
// Every rate that multiplies `seconds` is a multiple of 0.001, so the clock can wrap at 1,000.

struct Water {
    // The centre and size of the picture in the world.
    area: vec4f,
    // In alpha, how far the band hides the machines in it.
    tint: vec4f,
    transition: vec4f,
    absorption: vec4f,
    light: vec4f,
    tiling: vec2f,
    scroll: vec2f,
    distortion_scale: vec2f,
    distortion_scroll: vec2f,
    clearings: vec4f,
    distortion_amplitude: f32,
    reflection_intensity: f32,
    level: f32,
    band_depth: f32,
    heights_start: f32,
    heights_spacing: f32,
    heights_count: u32,
    foam: f32,
    refraction: f32,
    caustics: f32,
    shafts: f32,
    seconds: f32,
    // The heights of this strip's foot and top.
    zone: vec2f,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> water: Water;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var spans: texture_2d<u32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var scene_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var clamped: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var noise_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(5) var repeating: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(6) var diffuse: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(7) var distortion_map: texture_2d<f32>;

// World units that the reflection moves for a shift of one whole texture repeat.
const MIRROR_SHIFT = vec2f(420.0, 200.0);

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) world: vec2f,
}

@vertex
fn vertex(@location(0) strip: vec3f) -> Fragment {
    let height = select(water.zone.x, water.zone.y, strip.y > 0.0);
    let clip = vec2f(strip.x * 2.0 - 1.0, (height - water.area.y) / water.area.w * 2.0);
    return Fragment(vec4f(clip, 0.5, 1.0), water.area.xy + clip * water.area.zw * 0.5);
}

fn scene(world: vec2f) -> vec3f {
    let uv = (world - water.area.xy) / water.area.zw * vec2f(1.0, -1.0) + 0.5;
    return textureSampleLevel(scene_texture, clamped, uv, 0.0).rgb;
}

fn noise(uv: vec2f) -> vec4f {
    return textureSampleLevel(noise_texture, repeating, uv, 0.0);
}

// The surface's height and slope.
fn surface(x: f32) -> vec2f {
    let along = clamp((x - water.heights_start) / water.heights_spacing, 0.0, max(f32(water.heights_count) - 1.01, 0.0));
    let ends = bitcast<vec2f>(textureLoad(spans, vec2u(u32(along), 0u), 0).xy);
    let rise = ends.y - ends.x;
    let sampled = vec2f(ends.x + rise * fract(along), rise / water.heights_spacing);
    // Not an `if`: Mesa 22's software driver would compile this again for every draw, and leak it.
    return select(sampled, vec2f(water.level, 0.0), water.heights_count < 2u);
}

fn cutaway(world: vec2f, depth: f32, clear: f32) -> vec3f {
    let t = water.seconds;
    let waver = noise(world / 900.0 + vec2f(0.021, 0.034) * t).rg * 2.0 - 1.0;
    var colour = scene(world + waver * water.refraction * 2.0 * saturate(depth / 20.0));
    colour *= pow(water.absorption.rgb, vec3f(depth / water.absorption.w));

    // Two nets of cell walls slide over each other; light gathers where they cross.
    let net = world / vec2f(620.0, 430.0) + waver * 0.09;
    let walls = noise(net + vec2f(0.014, 0.009) * t).b + noise(net * 1.37 - vec2f(0.017, -0.006) * t).b;
    let caustic = pow(saturate(1.0 - walls * 1.5), 3.0);
    // They show on what is warm and solid, such as sand and coral, far more than in open water.
    let lit = colour * (0.1 + 4.0 * min(colour.r, 0.3) * saturate(1.2 - colour.r * 1.6));
    colour += lit * water.light.rgb * caustic * water.caustics * exp(-depth / 800.0);

    let slant = (world.x - water.area.x * 0.3 + depth * 0.32) / 2300.0;
    let rays = noise(vec2f(slant, 0.013 * t)).r * noise(vec2f(slant * 2.3 + 0.004 * t, 0.4 - 0.017 * t)).g;
    let shaft = smoothstep(0.22, 0.5, rays) * exp(-depth / 380.0) * saturate(depth / 50.0);
    let underside = exp(-depth / 46.0) * (0.1 + 0.3 * caustic) * water.foam;
    return colour + water.light.rgb * (shaft * water.shafts * 0.2 + underside) * (1.0 - 0.9 * clear);
}

fn transition(near: f32) -> f32 {
    let stops = water.transition;
    let steps = saturate(near * 3.0 - vec3f(0.0, 1.0, 2.0));
    return mix(mix(mix(stops.x, stops.y, steps.x), stops.z, steps.y), stops.w, steps.z);
}

// `near` runs from 0 at the waterline to 1 at the band's near edge.
fn band(world: vec2f, depth: f32, near: f32, top: vec2f) -> vec3f {
    // Nearer water is larger, and slides faster as the camera moves.
    let spread = 1.0 + depth / 260.0;
    let plane = vec2f(water.area.x + (world.x - water.area.x) / spread, log(1.0 + depth / 60.0) * 420.0);
    let uv = plane * water.tiling;
    let drifted = uv * water.distortion_scale * vec2f(3.0, 7.0) + water.distortion_scroll;
    let push = (textureSampleLevel(distortion_map, repeating, drifted, 0.0).rg * 2.0 - 1.0) * water.distortion_amplitude;
    let ripples = textureSampleLevel(diffuse, repeating, uv + push - water.scroll, 0.0).rgb;

    // The axis follows the waves at the waterline, so that a hull meets its own reflection.
    let axis = mix(top.x, water.level, saturate(depth / 70.0));
    let shift = push * MIRROR_SHIFT * (0.15 + 0.85 * saturate(depth / 140.0));
    let source = vec2f(world.x + shift.x, max(2.0 * axis - world.y + shift.y, top.x + 2.0));
    let headroom = water.area.y + water.area.w * 0.5 - source.y;
    let in_picture = smoothstep(0.0, water.area.w * 0.05, headroom);
    let mirror = water.reflection_intensity * transition(near) * in_picture;
    let glint = mix(vec3f(1.0), 0.55 + ripples * 0.8, saturate(1.0 - mirror) * 1.6);
    // At a grazing angle the mirror is true. Nearer, it takes on the water's hue.
    let hue = water.tint.rgb / max(max(water.tint.r, water.tint.g), max(water.tint.b, 0.001));
    let mirrored = scene(source) * glint * mix(vec3f(1.0), hue, 0.12 + 0.72 * smoothstep(0.0, 0.55, near));
    // The face of a tall wave looks into the water, not along it.
    let face = saturate((top.x - water.level + 14.0) / 40.0 - 0.55) * exp(-max(depth - max(top.x - water.level - 20.0, 0.0), 0.0) / 60.0);
    return mix(ripples * water.tint.rgb, mirrored, mirror * (1.0 - face)) * (1.0 - 0.3 * face);
}

// 1 round a ship, where the water must not hide it.
fn clearness(world: vec2f) -> f32 {
    return 1.0 - smoothstep(62.0, 200.0, min(distance(world, water.clearings.xy), distance(world, water.clearings.zw)));
}

#ifdef AIR
@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(scene(in.world), 1.0);
}
#else ifdef DEEP
@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return vec4f(cutaway(in.world, surface(in.world.x).x - in.world.y, clearness(in.world)), 1.0);
}
#else
@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let top = surface(in.world.x);
    let depth = top.x - in.world.y;
    let soft = fwidth(in.world.y) * 1.2;
    if depth < -8.0 - soft {
        return vec4f(scene(in.world), 1.0);
    }

    let clear = clearness(in.world);
    let dry = scene(in.world);
    var colour = cutaway(in.world, max(depth, 0.0), clear);
    // Behind a tall wave the scene is sky, so there the band reaches down past the level.
    let near = depth / (water.band_depth + 2.0 * max(top.x - water.level, 0.0));
    if near < 1.0 {
        let cover = (1.0 - smoothstep(0.5, 1.0, near)) * (1.0 - 0.94 * clear);
        colour = mix(colour, band(in.world, max(depth, 0.0), max(near, 0.0), top), cover);
        // A sheer band keeps its mirror over open water, and gives way to what is grey or violet, as
        // steel is. Well above the level it closes, because there the scene is sky.
        let sheer = (1.0 - water.tint.a) * (1.0 - smoothstep(-8.0, 16.0, in.world.y - water.level));
        let steel = smoothstep(0.84, 1.04, min(dry.r * 1.35, dry.b) / max(dry.g, 0.001));
        colour = mix(colour, dry * 1.5, sheer * steel * smoothstep(0.0, 0.6, cover));
    }
    colour = mix(dry, colour, smoothstep(-soft, soft, depth));

    if depth < 60.0 {
        let froth = noise(vec2f(in.world.x / 330.0 + 0.02 * water.seconds, depth / 90.0 + 0.03 * water.seconds));
        let thickness = 1.0 + 4.0 * smoothstep(0.45, 0.75, froth.r) + min(abs(top.y) * 6.0, 5.0) * froth.g;
        let line = smoothstep(-soft - 0.6, 0.0, depth) * (1.0 - smoothstep(thickness * 0.3, thickness + soft, depth));
        // Crests and steep faces break into a lace that trails down the wave.
        let breaking = saturate((top.x - water.level - 5.0) / 24.0 + abs(top.y) * 0.7);
        let lace = noise(vec2f(in.world.x / 170.0 - 0.05 * water.seconds, depth / 70.0) + (froth.rg - 0.5) * 0.25).b;
        let left = breaking * exp(-max(depth, 0.0) / 15.0) * (0.4 + froth.r) * (1.0 - smoothstep(40.0, 60.0, depth));
        let cap = smoothstep(0.0, 0.14, left * 0.75 - lace) * step(0.0, depth);
        colour = mix(colour, water.light.rgb, saturate(max(line * (0.45 + 0.6 * froth.g), cap * 0.6) * water.foam) * (1.0 - 0.6 * clear * clear));
    }
    return vec4f(colour, 1.0);
}
#endif
