using System;
using System.Collections.Generic;
using System.Drawing;
using static Maodian.Example.Sdl;

namespace Maodian.Example
{
    /// <summary>Draws with SDL's triangles. An engine's mesh API takes the same four methods.</summary>
    internal sealed unsafe class SdlBackend : IBackend
    {
        private readonly IntPtr device;
        private readonly Dictionary<ulong, IntPtr> textures = new Dictionary<ulong, IntPtr>();
        private readonly ushort[] indices = Renderer.QuadIndices();
        private readonly int premultiplied = SDL_ComposeCustomBlendMode(
            FactorOne, FactorOneMinusSourceAlpha, OperationAdd, FactorOne, FactorOneMinusSourceAlpha, OperationAdd);

        public SdlBackend(IntPtr device) => this.device = device;

        public void CreateTexture(int texture, int width, int height)
        {
            IntPtr made = Check(SDL_CreateTexture(device, RgbaBytes, 0, width, height));
            textures[(ulong)texture] = made;
            Check(SDL_SetTextureBlendMode(made, premultiplied));
            Check(SDL_SetTextureScaleMode(made, ScaleLinear));
        }

        public void WriteTexture(int texture, Rectangle area, ReadOnlySpan<byte> pixels)
        {
            fixed (byte* first = pixels)
            {
                Check(SDL_UpdateTexture(textures[(ulong)texture], &area, first, area.Width * 4));
            }
        }

        public void DestroyTexture(int texture)
        {
            textures.Remove((ulong)texture, out IntPtr removed);
            SDL_DestroyTexture(removed);
        }

        public void Draw(Draw draw)
        {
            // This game has no textures of its own.
            if (draw.IsHostTexture)
            {
                return;
            }
            Rectangle scissor = draw.Scissor;
            Check(SDL_RenderSetClipRect(device, &scissor));
            int count = draw.Vertices.Length;
            int stride = sizeof(Vertex);
            fixed (Vertex* first = draw.Vertices)
            fixed (ushort* firstIndex = indices)
            {
                Check(SDL_RenderGeometryRaw(device, textures[draw.Texture], &first->Position, stride, &first->Color, stride,
                    &first->Uv, stride, count, firstIndex, count / 4 * 6, sizeof(ushort)));
            }
        }
    }
}
