// The baseline of `tidewell bench frame`: one fish, placed by its own transform.

#import bevy_sprite::mesh2d_functions::{get_tag, get_world_from_local, mesh2d_position_local_to_clip}
#import bevy_sprite::mesh2d_view_bindings::globals

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var art: texture_2d_array<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var art_sampler: sampler;

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) species: u32,
}

@vertex
fn vertex(@builtin(instance_index) instance: u32, @location(0) strip: vec3f) -> Fragment {
    let sway = sin(strip.x * 5.0 - globals.time * 11.0 + f32(instance)) * 0.09 * strip.x * strip.x;
    let local = vec4f(0.5 - strip.x, strip.y * 0.25 + sway, 0.0, 1.0);
    let clip = mesh2d_position_local_to_clip(get_world_from_local(instance), local);
    return Fragment(clip, vec2f(1.0 - strip.x, 0.5 - strip.y * 0.5), get_tag(instance));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return textureSample(art, art_sampler, in.uv, in.species);
}
