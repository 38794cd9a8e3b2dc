// Sea stacks: level beds, of which the hard ones stand out in ledges, stained with weed.

#import "shaders/common.wgsl"::{hash, inside}
#import "shaders/geology/stone.wgsl"::{Face, field, noise, rock, shaded}

const THICKNESS = 32.0;

fn face(world: vec2f, distance: f32, up: f32, pixel: f32) -> Face {
    let rough = noise(world / vec2f(520.0, 330.0)).rg - 0.5;
    let fold = (noise(vec2f(world.x / 3000.0, world.y / 7000.0)).r - 0.5) * 260.0 + world.x * 0.07 + world.y;
    // Beds are thick and thin by turns, and their edges crumble.
    let along = (fold + sin(fold / 31.0) * 17.0 + sin(fold / 83.0) * 22.0 + rough.x * 30.0) / THICKNESS;
    let bed = floor(along);
    let through = fract(along);
    let luck = hash(vec3i(0, i32(bed), 6));
    // A whole bed ends where its middle does.
    let middle = world + vec2f(0.0, (0.5 - through) * THICKNESS);
    let worn = pow(abs(through - 0.6) * 1.7, 3.0) * 7.0;
    let within = -field(middle) + ((luck.x - 0.42) * 30.0 - worn) * (1.0 - 0.85 * abs(up));

    let split = noise(vec2f(world.x / 760.0 + luck.z * 5.0, world.y / 900.0) + rough * 0.06);
    let crack = mix(1.0, smoothstep(0.0, 0.05, split.b), step(0.45, luck.y));
    let grain = noise(world / vec2f(330.0, 120.0)).g;
    let hue = mix(rock.stone.rgb, mix(rock.cover.rgb, rock.cover.rgb * vec3f(1.1, 0.55, 0.25), step(0.72, luck.z)), luck.x * luck.x * 0.75);
    let jut = smoothstep(-0.2, 0.15, rough.y) * exp(-max(-distance, 0.0) / 130.0);
    let ledge = mix(1.0, (0.22 + 0.78 * smoothstep(0.0, 0.45, through)) * (1.0 + 0.6 * smoothstep(0.75, 0.9, through)), 0.25 + 0.75 * jut);
    let seam = 0.55 + 0.45 * saturate(min(through, 1.0 - through) * THICKNESS / pixel * 0.6);
    let stone = hue * ledge * seam * (0.35 + 1.3 * grain) * (0.45 + 0.55 * crack) * (1.0 + rough.y * 1.2);
    var colour = shaded(stone * 1.5, max(within, -distance), up);

    let weed = smoothstep(0.5, 0.6, noise(world / 420.0).r + (grain - 0.5) * 0.5) * exp(-max(within, 0.0) / 34.0);
    colour = mix(colour, rock.shallows.rgb * vec3f(2.0, 0.4, 0.12) * (0.3 + grain) * ledge, weed * 0.85);
    return Face(within, colour, 0.0);
}
