// Wine's compiler has no functions of one's own, conditions or step(), so none is used.

Texture2D image : register(t0);
SamplerState bilinear : register(s0);

struct Varyings {
    float4 position : SV_Position;
    float2 uv : TEXCOORD0;
    float4 color : COLOR0;
};

Varyings place(float2 position : POSITION, float2 uv : TEXCOORD0, float4 color : COLOR0,
               float3 row_x : TEXCOORD1, float3 row_y : TEXCOORD2, float4 tint : COLOR1) {
    Varyings result;
    result.position = float4(dot(row_x, float3(position, 1.0)), dot(row_y, float3(position, 1.0)), 0.0, 1.0);
    result.uv = uv;
    result.color = color * tint;
    return result;
}

float4 encoded_output(Varyings varyings) : SV_Target {
    return image.Sample(bilinear, varyings.uv) * varyings.color;
}

#define DECODE(srgb) lerp(srgb / 12.92, pow((srgb + 0.055) / 1.055, 2.4), saturate((srgb - 0.04045) * 10000.0))

float4 linear_output(Varyings varyings) : SV_Target {
    float4 color = image.Sample(bilinear, varyings.uv) * varyings.color;
    float3 covering = min(color.rgb, color.aaa);
    float3 straight = saturate(covering / max(color.a, 0.001));
    float3 added = saturate(color.rgb - covering);
    return float4(DECODE(straight) * color.a + DECODE(added), color.a);
}
