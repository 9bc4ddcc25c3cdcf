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
uniform bool linear_output;
DECLARE_RESULT

vec3 decode(vec3 srgb) {
    return mix(srgb / 12.92, pow((srgb + 0.055) / 1.055, vec3(2.4)), step(0.04045, srgb));
}

void main() {
    vec4 color = SAMPLE(image, v_uv) * v_color;
    if (linear_output) {
        vec3 covering = min(color.rgb, color.a);
        color.rgb = decode(covering / max(color.a, 0.001)) * color.a + decode(color.rgb - covering);
    }
    RESULT = color;
}
