// Columns of basalt that end in steps, with fire in their joints.

#import "shaders/common.wgsl"::{hash, inside}
#import "shaders/geology/stone.wgsl"::{Face, field, noise, rock, shaded}

const WIDTH = 34.0;

fn face(world: vec2f, distance: f32, up: f32, pixel: f32) -> Face {
    let column = floor(world.x / WIDTH);
    let across = fract(world.x / WIDTH);
    let luck = hash(vec3i(i32(column), 0, 4));
    // A whole column ends where its middle does.
    let middle = vec2f((column + 0.5) * WIDTH, world.y);
    let ridge = 0.3 + 0.4 * luck.y;
    let bevel = abs(across - ridge) * 7.0;
    let within = -field(middle - vec2f(0.0, bevel)) + (luck.x - 0.45) * 26.0 * abs(up);

    let along = (world.y - bevel) / (70.0 + 90.0 * luck.z) + luck.x * 9.0;
    let block = hash(vec3i(i32(column), i32(floor(along)), 5));
    let joint = min(min(across, 1.0 - across) * WIDTH, min(fract(along), 1.0 - fract(along)) * 130.0);
    let side = mix(1.25, 0.5, inside((ridge - across) * WIDTH, pixel));
    let grain = noise(world / vec2f(150.0, 600.0)).g;
    let stone = rock.stone.rgb * side * (0.6 + 0.6 * block.x) * (0.6 + 0.8 * grain) * (0.25 + 0.75 * smoothstep(0.0, 2.5, joint));
    var colour = shaded(stone * 1.5, within, up * 0.5 + 0.3);
    let cap = inside(within - 3.0 - 7.0 * up, pixel) * smoothstep(0.15, 0.45, up);
    colour = mix(colour, rock.cover.rgb * (0.7 + 0.5 * luck.z), cap);

    let heat = smoothstep(0.56, 0.76, noise(world / 1100.0 + 0.3).r + min(within, 120.0) * 0.0007 - 0.04);
    return Face(within, colour, heat * (exp(-joint / 1.3) * 1.2 + 0.07 * exp(-joint / 8.0)) * (1.0 - cap));
}
