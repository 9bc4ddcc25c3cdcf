#ifdef GL_ES
#ifdef GL_FRAGMENT_PRECISION_HIGH
precision highp float;
#else
precision mediump float;
#endif
#endif

IN vec2 v_uv;
IN vec4 v_color;
uniform sampler2D image;
uniform vec4 p[4];
uniform bool linear_output;
DECLARE_RESULT

vec3 decode(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

vec3 encode(vec3 light) {
    return mix(light * 12.92, 1.055 * pow(max(light, 0.0), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
}

vec4 shade_plain() {
    return SAMPLE(image, v_uv);
}

vec4 shade_colors() {
    vec4 texel = shade_plain();
    float most = max(max(texel.r, texel.g), max(texel.b, texel.a));
    return vec4(clamp(vec3(dot(p[0], texel), dot(p[1], texel), dot(p[2], texel)), 0.0, most), texel.a);
}

vec4 both_sides(vec2 tap) {
    return (SAMPLE(image, v_uv - p[0].xy * tap.x) + SAMPLE(image, v_uv + p[0].xy * tap.x)) * tap.y;
}

vec4 shade_blur() {
    return shade_plain() * p[0].z + both_sides(p[1].xy) + both_sides(p[1].zw) + both_sides(p[2].xy)
        + both_sides(p[2].zw) + both_sides(p[3].xy) + both_sides(p[3].zw);
}

// Beyond the usual parameters, p[0].z is 1 for a scene that has its bottom row first.
vec4 shade_scene() {
    vec4 texel = SAMPLE(image, vec2(v_uv.x, abs(p[0].z - v_uv.y)));
    return vec4(mix(texel.rgb, encode(texel.rgb), p[0].x), max(texel.a, p[0].y));
}

vec4 converted(vec2 at) {
    vec4 texel = SAMPLE(image, at * p[1].zw);
    return vec4(mix(texel.rgb, encode(texel.rgb), p[0].y) * mix(1.0, texel.a, p[0].x), texel.a);
}

// Filtering before the alpha is multiplied in would let the colour of transparent texels show.
vec4 shade_convert() {
    vec2 first = floor(v_uv * p[1].xy - 0.5) + 0.5;
    vec2 share = v_uv * p[1].xy - first;
    vec4 above = mix(converted(first), converted(first + vec2(1.0, 0.0)), share.x);
    vec4 below = mix(converted(first + vec2(0.0, 1.0)), converted(first + 1.0), share.x);
    vec4 texel = mix(above, below, share.y);
    return vec4(mix(texel.rgb, vec3(dot(p[2], texel)), p[0].z), texel.a);
}

vec4 picture(vec2 place) {
    return SAMPLE(image, p[2].xy + place * p[2].zw);
}

vec4 material(vec2 place, vec4 values, vec4 color) {
MATERIAL_BODY
}

vec4 shade_material() {
    return material((v_uv - p[2].xy) / p[2].zw, p[0], p[1]);
}

void main() {
    vec4 result_color = SHADE() * v_color;
    if (linear_output) {
        // This gives the designed colour over black and over white, and nearly so between them.
        vec3 over_black = decode(result_color.rgb);
        vec3 kept = decode(result_color.rgb + 1.0 - result_color.a) - over_black;
        result_color = vec4(over_black, 1.0 - clamp(dot(kept, vec3(0.2126, 0.7152, 0.0722)), 0.0, 1.0));
    }
    RESULT = result_color;
}
