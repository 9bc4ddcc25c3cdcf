using System;
using System.Drawing;
using System.Numerics;
using System.Runtime.InteropServices;
using Maodian.Interop;

namespace Maodian
{
    /// <summary>A premultiplied colour.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Rgba
    {
        /// <summary>A channel.</summary>
        public byte R, G, B, A;
    }

    /// <summary>A vertex of 20 bytes. Every four make a quad, of the triangles 0 1 2 and 0 2 3.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vertex
    {
        /// <summary>In device pixels from the top left, before the draw's transform.</summary>
        public Vector2 Position;
        /// <summary>From 0 to 1, where 0 is the texture's first row.</summary>
        public Vector2 Uv;
        /// <summary>What the texel is multiplied by.</summary>
        public Rgba Color;
    }

    /// <summary>
    /// One draw call: texel × colour × tint, filtered linearly and blended with one and one less the source's alpha. It
    /// lasts until the call that gave it returns.
    /// </summary>
    public readonly unsafe ref struct Draw
    {
        private readonly MaodianDraw* draw;

        internal Draw(MaodianDraw* draw) => this.draw = draw;

        /// <summary>Its vertices, in the UI's own memory.</summary>
        public ReadOnlySpan<Vertex> Vertices => new ReadOnlySpan<Vertex>(draw->vertices, (int)draw->vertex_count);

        /// <summary>The texture that it samples.</summary>
        public ulong Texture => draw->texture;

        /// <summary>Whether <see cref="Texture"/> is the number of one of the game's.</summary>
        public bool IsHostTexture => draw->is_host_texture != 0;

        /// <summary>Its clip, in device pixels from the top left.</summary>
        public Rectangle Scissor
        {
            get => new Rectangle((int)draw->scissor[0], (int)draw->scissor[1], (int)draw->scissor[2], (int)draw->scissor[3]);
        }

        /// <summary>For an <see cref="IBufferedBackend"/>, the buffer that holds the vertices.</summary>
        public int Buffer => (int)draw->buffer;

        /// <summary>For an <see cref="IBufferedBackend"/>, the index of the first vertex in that buffer.</summary>
        public int FirstVertex => (int)draw->first_vertex;

        /// <summary>What takes a vertex to the screen. It is the identity, but for an <see cref="IBufferedBackend"/>.</summary>
        public Matrix3x2 Transform => *(Matrix3x2*)draw->transform;

        /// <summary>What the colours are multiplied by. It is white, but for an <see cref="IBufferedBackend"/>.</summary>
        public Rgba Tint => *(Rgba*)draw->tint;
    }

    /// <summary>
    /// The game's way to draw. It gets finished vertices for the whole picture in each frame, with effects baked into
    /// textures. Textures have small numbers, which are used again. No method may use the UI.
    /// </summary>
    public interface IBackend
    {
        /// <summary>Makes an RGBA texture.</summary>
        void CreateTexture(int texture, int width, int height);

        /// <summary>Writes premultiplied RGBA rows, from the top and with no padding, into an area of a texture.</summary>
        void WriteTexture(int texture, Rectangle area, ReadOnlySpan<byte> pixels);

        /// <summary>Frees a texture.</summary>
        void DestroyTexture(int texture);

        /// <summary>Draws, back to front. All changes come before the first draw.</summary>
        void Draw(Draw draw);
    }

    /// <summary>A back end that keeps vertex buffers, and applies each draw's transform and tint. It gets only what changed.</summary>
    public interface IBufferedBackend : IBackend
    {
        /// <summary>Makes a vertex buffer, or replaces all of it.</summary>
        void SetBuffer(int buffer, ReadOnlySpan<Vertex> vertices);

        /// <summary>Writes part of a vertex buffer.</summary>
        void WriteBuffer(int buffer, int first, ReadOnlySpan<Vertex> vertices);

        /// <summary>Frees a vertex buffer.</summary>
        void DestroyBuffer(int buffer);
    }
}
