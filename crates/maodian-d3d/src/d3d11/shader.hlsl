// Wine's compiler has no functions of one's own, conditions or step(), so none is used.

Texture2D image : register(t0);
SamplerState bilinear : register(s0);

struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float4 color : COLOR0;
    float4 p0 : TEXCOORD1;
    float4 p1 : TEXCOORD2;
    float4 p2 : TEXCOORD3;
    float4 p3 : TEXCOORD4;
};

Varyings place_vertex(float2 position : POSITION, float2 uv : TEXCOORD0, float4 color : COLOR0,
                      float3 row_x : TEXCOORD1, float3 row_y : TEXCOORD2, float4 tint : COLOR1,
                      float4 p0 : TEXCOORD3, float4 p1 : TEXCOORD4, float4 p2 : TEXCOORD5, float4 p3 : TEXCOORD6) {
    Varyings result;
    result.position = float4(dot(row_x, float3(position, 1.0)), dot(row_y, float3(position, 1.0)), 0.0, 1.0);
    result.uv = uv;
    result.color = color * tint;
    result.p0 = p0;
    result.p1 = p1;
    result.p2 = p2;
    result.p3 = p3;
    return result;
}

#define DECODE(srgb) lerp(srgb / 12.92, pow((srgb + 0.055) / 1.055, 2.4), saturate((srgb - 0.04045) * 10000.0))
#define ENCODE(light) lerp(light * 12.92, 1.055 * pow(light, 0.416667) - 0.055, saturate((light - 0.0031308) * 100000.0))
#define BOTH_SIDES(reach, weight) \
    ((image.Sample(bilinear, v.uv - v.p0.xy * reach) + image.Sample(bilinear, v.uv + v.p0.xy * reach)) * weight)
#define picture(at) image.Sample(bilinear, v.p2.xy + (at) * v.p2.zw)

float4 shade(Varyings v) : SV_Target {
#if defined(MATERIAL)
    float2 place = (v.uv - v.p2.xy) / v.p2.zw;
    float4 values = v.p0;
    float4 color = v.p1;
MATERIAL_BODY
#else
    float4 texel = image.Sample(bilinear, v.uv);
#if defined(COLORS)
    float most = max(max(texel.r, texel.g), max(texel.b, texel.a));
    float3 changed = saturate(float3(dot(v.p0, texel), dot(v.p1, texel), dot(v.p2, texel)));
    texel = float4(min(changed, float3(most, most, most)), texel.a);
#elif defined(BLUR)
    texel = texel * v.p0.z + BOTH_SIDES(v.p1.x, v.p1.y) + BOTH_SIDES(v.p1.z, v.p1.w) + BOTH_SIDES(v.p2.x, v.p2.y)
        + BOTH_SIDES(v.p2.z, v.p2.w) + BOTH_SIDES(v.p3.x, v.p3.y) + BOTH_SIDES(v.p3.z, v.p3.w);
#elif defined(SCENE)
    float3 light = saturate(texel.rgb);
    texel = float4(lerp(light, ENCODE(light), v.p0.xxx), max(texel.a, v.p0.y));
#elif defined(CONVERT)
    // Filtering before the alpha is multiplied in would let the colour of transparent texels show.
    float2 first = floor(v.uv * v.p1.xy - 0.5) + 0.5;
    float2 share = v.uv * v.p1.xy - first;
    float4 top_left = saturate(image.Sample(bilinear, (first + float2(0.0, 0.0)) * v.p1.zw));
    float4 top_right = saturate(image.Sample(bilinear, (first + float2(1.0, 0.0)) * v.p1.zw));
    float4 bottom_left = saturate(image.Sample(bilinear, (first + float2(0.0, 1.0)) * v.p1.zw));
    float4 bottom_right = saturate(image.Sample(bilinear, (first + float2(1.0, 1.0)) * v.p1.zw));
    float3 light = top_left.rgb;
    top_left = float4(lerp(light, ENCODE(light), v.p0.yyy) * (top_left.a * v.p0.x + 1.0 - v.p0.x), top_left.a);
    light = top_right.rgb;
    top_right = float4(lerp(light, ENCODE(light), v.p0.yyy) * (top_right.a * v.p0.x + 1.0 - v.p0.x), top_right.a);
    light = bottom_left.rgb;
    bottom_left = float4(lerp(light, ENCODE(light), v.p0.yyy) * (bottom_left.a * v.p0.x + 1.0 - v.p0.x), bottom_left.a);
    light = bottom_right.rgb;
    bottom_right = float4(lerp(light, ENCODE(light), v.p0.yyy) * (bottom_right.a * v.p0.x + 1.0 - v.p0.x), bottom_right.a);
    texel = lerp(lerp(top_left, top_right, share.xxxx), lerp(bottom_left, bottom_right, share.xxxx), share.yyyy);
    float level = dot(v.p2, texel);
    texel = float4(lerp(texel.rgb, float3(level, level, level), v.p0.zzz), texel.a);
#elif defined(DECODED)
    float3 encoded = saturate(texel.rgb);
    texel = float4(DECODE(encoded), texel.a);
#endif
    texel = texel * v.color;
#if defined(LINEAR_OUTPUT)
    // This gives the designed colour over black and over white, and nearly so between them.
    float3 designed = saturate(texel.rgb);
    float3 on_white = abs(designed + 1.0 - texel.a);
    float3 over_black = DECODE(designed);
    texel = float4(over_black, 1.0 - saturate(dot(DECODE(on_white) - over_black, float3(0.2126, 0.7152, 0.0722))));
#endif
    return texel;
#endif
}
