IN vec2 position;
IN vec2 uv;
IN vec4 color;
uniform vec3 rows[2];
uniform vec2 size;
uniform float upward;
uniform float subpixel;
uniform vec4 tint;
uniform float flipped;
OUT vec2 v_uv;
OUT vec4 v_color;

void main() {
    vec2 pixel = vec2(dot(rows[0], vec3(position, 1.0)), dot(rows[1], vec3(position, 1.0)));
    // Whether a level edge through a pixel's centre covers it varies with driver and framebuffer, so move the edge off.
    float below_centre = fract(pixel.y) - 0.5;
    if (rows[1].x == 0.0 && abs(below_centre) < subpixel) {
        pixel.y = floor(pixel.y) + 0.5 + (below_centre < 1.0 / 512.0 ? -subpixel : subpixel);
    }
    gl_Position = vec4((pixel / size * 2.0 - 1.0) * vec2(1.0, upward), 0.0, 1.0);
    v_uv = vec2(uv.x, flipped > 0.5 ? 1.0 - uv.y : uv.y);
    v_color = color * tint;
}
