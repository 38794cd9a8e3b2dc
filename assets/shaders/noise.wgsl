// The seamless noise texture, for a material that binds it at 1 and its sampler at 2.

@group(#{MATERIAL_BIND_GROUP}) @binding(1) var noise_texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(2) var repeating: sampler;

fn noise(uv: vec2f) -> vec4f {
    return textureSampleLevel(noise_texture, repeating, uv, 0.0);
}
