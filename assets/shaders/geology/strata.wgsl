// Sea stacks: level beds, of which the hard ones stand out in ledges, spotted with barnacles.

#import "shaders/common.wgsl"::{hash, inside}
#import "shaders/geology/stone.wgsl"::{Face, field, noise, rock, shaded}

const THICKNESS = 27.0;

fn face(world: vec2f, distance: f32, up: f32, pixel: f32) -> Face {
    let fold = (noise(vec2f(world.x / 4200.0, world.y / 9000.0)).r - 0.5) * 110.0 + sin(world.y / 37.0) * 9.0;
    let along = (world.y + fold) / THICKNESS;
    let bed = floor(along);
    let through = fract(along);
    let luck = hash(vec3i(0, i32(bed), 6));
    // A whole bed ends where its middle does.
    let middle = world + vec2f(0.0, (0.5 - through) * THICKNESS);
    let worn = pow(abs(through - 0.6) * 1.7, 3.0) * 7.0;
    let within = -field(middle) + ((luck.x - 0.42) * 30.0 - worn) * (1.0 - 0.85 * abs(up));

    let block = world.x / (90.0 + 190.0 * luck.y) + luck.z * 5.0 + through * 0.03;
    let crack = min(fract(block), 1.0 - fract(block)) * 170.0;
    let grain = noise(world / vec2f(700.0, 110.0));
    let hue = mix(rock.stone.rgb, mix(rock.cover.rgb, rock.cover.rgb * vec3f(1.1, 0.55, 0.25), step(0.72, luck.z)), luck.x * luck.x);
    let ledge = (0.3 + 0.7 * smoothstep(0.0, 0.3, through)) * (1.0 + 0.7 * smoothstep(0.84, 0.92, through));
    let stone = hue * ledge * (0.6 + 0.8 * grain.g) * (0.35 + 0.65 * smoothstep(0.0, 2.2, crack)) * (0.8 + 0.4 * hash(vec3i(i32(floor(block)), i32(bed), 7)).x);
    var colour = shaded(stone * 1.5, max(within, -distance), up);

    let shells = noise(world / 95.0).b;
    let colony = smoothstep(0.5, 0.6, noise(world / 420.0).r) * exp(-max(within, 0.0) / 42.0);
    colour = mix(colour, rock.cover.rgb * (1.3 - smoothstep(0.55, 0.7, shells)), smoothstep(0.3, 0.4, shells) * smoothstep(0.25, 0.4, colony));
    return Face(within, colour, 0.0);
}
