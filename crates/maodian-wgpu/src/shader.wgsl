@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
    @location(2) p0: vec4f,
    @location(3) p1: vec4f,
    @location(4) p2: vec4f,
    @location(5) p3: vec4f,
}

@vertex
fn place_vertex(
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
    @location(3) row_x: vec3f,
    @location(4) row_y: vec3f,
    @location(5) tint: vec4f,
    @location(6) p0: vec4f,
    @location(7) p1: vec4f,
    @location(8) p2: vec4f,
    @location(9) p3: vec4f,
) -> Varyings {
    let point = vec3f(position, 1.0);
    return Varyings(vec4f(dot(row_x, point), dot(row_y, point), 0.0, 1.0), uv, color * tint, p0, p1, p2, p3);
}

fn decode(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

fn encode(light: vec3f) -> vec3f {
    return select(1.055 * pow(max(light, vec3f(0.0)), vec3f(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3f(0.0031308));
}

fn shade_plain(v: Varyings) -> vec4f {
    return textureSample(image, bilinear, v.uv);
}

fn shade_colors(v: Varyings) -> vec4f {
    let texel = shade_plain(v);
    let most = max(max(texel.r, texel.g), max(texel.b, texel.a));
    return vec4f(clamp(vec3f(dot(v.p0, texel), dot(v.p1, texel), dot(v.p2, texel)), vec3f(0.0), vec3f(most)), texel.a);
}

fn both_sides(v: Varyings, tap: vec2f) -> vec4f {
    let reach = v.p0.xy * tap.x;
    return (textureSample(image, bilinear, v.uv - reach) + textureSample(image, bilinear, v.uv + reach)) * tap.y;
}

fn shade_blur(v: Varyings) -> vec4f {
    return shade_plain(v) * v.p0.z + both_sides(v, v.p1.xy) + both_sides(v, v.p1.zw) + both_sides(v, v.p2.xy)
        + both_sides(v, v.p2.zw) + both_sides(v, v.p3.xy) + both_sides(v, v.p3.zw);
}

fn shade_scene(v: Varyings) -> vec4f {
    let texel = shade_plain(v);
    return vec4f(mix(texel.rgb, encode(texel.rgb), v.p0.x), max(texel.a, v.p0.y));
}

fn shade_decode(v: Varyings) -> vec4f {
    let texel = shade_plain(v);
    return vec4f(decode(texel.rgb), texel.a);
}

fn converted(v: Varyings, at: vec2f) -> vec4f {
    let texel = textureSample(image, bilinear, at * v.p1.zw);
    return vec4f(mix(texel.rgb, encode(texel.rgb), v.p0.y) * mix(1.0, texel.a, v.p0.x), texel.a);
}

// Filtering before the alpha is multiplied in would let the colour of transparent texels show.
fn shade_convert(v: Varyings) -> vec4f {
    let first = floor(v.uv * v.p1.xy - 0.5) + 0.5;
    let share = v.uv * v.p1.xy - first;
    let above = mix(converted(v, first), converted(v, first + vec2f(1.0, 0.0)), share.x);
    let below = mix(converted(v, first + vec2f(0.0, 1.0)), converted(v, first + 1.0), share.x);
    let texel = mix(above, below, share.y);
    return vec4f(mix(texel.rgb, vec3f(dot(v.p2, texel)), v.p0.z), texel.a);
}

var<private> material_area: vec4f;

// An explicit level lets a material call this under a condition.
fn picture(place: vec2f) -> vec4f {
    return textureSampleLevel(image, bilinear, material_area.xy + place * material_area.zw, 0.0);
}

fn material(place: vec2f, values: vec4f, color: vec4f) -> vec4f {
MATERIAL_BODY
}

fn shade_material(v: Varyings) -> vec4f {
    material_area = v.p2;
    return material((v.uv - v.p2.xy) / v.p2.zw, v.p0, v.p1);
}

@fragment
fn encoded_output(v: Varyings) -> @location(0) vec4f {
    return SHADE(v) * v.color;
}

// This gives the designed colour over black and over white, and nearly so between them.
@fragment
fn linear_output(v: Varyings) -> @location(0) vec4f {
    let color = SHADE(v) * v.color;
    let over_black = decode(color.rgb);
    let kept = decode(color.rgb + 1.0 - color.a) - over_black;
    return vec4f(over_black, 1.0 - saturate(dot(kept, vec3f(0.2126, 0.7152, 0.0722))));
}
