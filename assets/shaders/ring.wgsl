// A sheet of ringlets round a planet, which hides its far side and throws a shadow across it.

#import "shaders/noise.wgsl"::noise
#import "shaders/common.wgsl"::inside
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

// Lengths are in the planet's radii.
struct Sheet {
    colour: vec4f,
    // The unit vector to the star.
    light: vec2f,
    edges: vec2f,
    // 1 when it is seen from straight above.
    tilt: f32,
    seed: f32,
    density: f32,
    padding: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> sheet: Sheet;

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4f {
    let plane = (in.uv * 2.0 - 1.0) * vec2f(1.0, -1.0) * sheet.edges.y;
    let point = vec3f(plane.x, plane.y * sheet.tilt, -plane.y * sqrt(1.0 - sheet.tilt * sheet.tilt));
    let across = (length(plane) - sheet.edges.x) / (sheet.edges.y - sheet.edges.x);
    let pixel = fwidth(across);

    let broad = noise(vec2f(across * 0.55, sheet.seed));
    let fine = mix(noise(vec2f(across * 3.7, sheet.seed + 0.4)).g, 0.5, saturate(pixel * 45.0));
    let gap = smoothstep(0.012, 0.03 + pixel, abs(across - 0.66));
    let edges = smoothstep(0.0, 0.14, across) * inside(across - 1.0 + pixel, pixel * 1.5);
    let thickness = saturate(smoothstep(0.25, 0.65, broad.r) * 0.7 + (fine - 0.36) * 1.7) * edges * mix(0.1, 1.0, gap);

    let light = normalize(vec3f(sheet.light, 0.05));
    let behind = -dot(point, light);
    let lit = 1.0 - 0.93 * step(0.0, behind) * (1.0 - smoothstep(0.94, 1.04, length(point + light * behind)));
    let hidden = step(point.z, 0.0) * inside(length(point.xy) - 1.0, fwidth(point.x) * 1.5);
    let opacity = thickness * sheet.density * (1.0 - hidden);
    return vec4f(sheet.colour.rgb * mix(vec3f(0.75, 0.62, 0.55), vec3f(1.0), smoothstep(0.35, 0.6, broad.g)) * lit * 0.85, 1.0) * opacity;
}
