@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) color: vec4f,
}

@vertex
fn place(
    @location(0) position: vec2f,
    @location(1) uv: vec2f,
    @location(2) color: vec4f,
    @location(3) row_x: vec3f,
    @location(4) row_y: vec3f,
    @location(5) tint: vec4f,
) -> Varyings {
    let point = vec3f(position, 1.0);
    return Varyings(vec4f(dot(row_x, point), dot(row_y, point), 0.0, 1.0), uv, color * tint);
}

fn shade(varyings: Varyings) -> vec4f {
    return textureSample(image, bilinear, varyings.uv) * varyings.color;
}

fn decode(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3f(2.4)), srgb / 12.92, srgb <= vec3f(0.04045));
}

@fragment
fn encoded_output(varyings: Varyings) -> @location(0) vec4f {
    return shade(varyings);
}

@fragment
fn linear_output(varyings: Varyings) -> @location(0) vec4f {
    let color = shade(varyings);
    let covering = min(color.rgb, vec3f(color.a));
    return vec4f(decode(covering / max(color.a, 0.001)) * color.a + decode(color.rgb - covering), color.a);
}
