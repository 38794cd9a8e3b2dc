// Draws the scene through the displacement map, whose red and green are shifts in world units.

struct Lens {
    scale: vec4f,
    // The middle and the radii of a place that is left unshifted.
    calm: vec4f,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> lens: Lens;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var scene: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var clamped: sampler;
@group(#{MATERIAL_BIND_GROUP}) @binding(3) var map: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(4) var glow: texture_2d<f32>;

const GLOW_SHARE = 0.16;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn vertex(@location(0) strip: vec3f) -> Fragment {
    return Fragment(vec4f(strip.x * 2.0 - 1.0, strip.y, 0.5, 1.0), vec2f(strip.x, 0.5 - strip.y * 0.5));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let shift = textureSampleLevel(map, clamped, in.uv, 0.0).rg * smoothstep(1.0, 2.4, length((in.uv - lens.calm.xy) / lens.calm.zw));
    let scale = lens.scale;
    let uv = in.uv + shift * scale.xy;
    var picture = textureSampleLevel(scene, clamped, uv, 0.0).rgb;
#ifdef GLOW
    picture += textureSampleLevel(glow, clamped, uv, 0.0).rgb * GLOW_SHARE;
#endif
    // When the map is shown, grey is no shift, and the scene shows faintly to tell what causes each.
    let shown = saturate(0.5 + shift * scale.z);
    let map_colour = vec3f(shown * shown, 0.25) * 0.8 + dot(picture, vec3f(0.03));
    return vec4f(mix(picture, map_colour, sign(scale.z)), 1.0);
}
