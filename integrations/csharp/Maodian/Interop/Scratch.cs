using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Maodian.Interop
{
    /// <summary>
    /// Native memory for the arguments of one call, which the next call uses again. A callback may make calls while an
    /// outer one runs, so each gives back only what it took.
    /// </summary>
    internal readonly unsafe ref struct Scratch
    {
        [ThreadStatic]
        private static Arena? ofThread;

        private readonly int block;
        private readonly int used;

        private Scratch(Arena arena)
        {
            block = arena.Block;
            used = arena.Used;
        }

        private static Arena OfThread => ofThread ??= new Arena();

        public static Scratch Open() => new Scratch(OfThread);

        public void Dispose()
        {
            OfThread.Block = block;
            OfThread.Used = used;
        }

        /// <summary>Room that lasts until the innermost open scratch is disposed.</summary>
        public static T* Take<T>(int count) where T : unmanaged => (T*)OfThread.Take(checked(count * sizeof(T)));

        /// <summary>UTF-8 that ends in a zero, which <paramref name="length"/> leaves out.</summary>
        public static byte* Encode(ReadOnlySpan<char> text, out int length)
        {
            length = Encoding.UTF8.GetByteCount(text);
            byte* bytes = Take<byte>(length + 1);
            Encoding.UTF8.GetBytes(text, new Span<byte>(bytes, length));
            bytes[length] = 0;
            return bytes;
        }

        /// <summary>A name, a path or other text that C takes up to its first zero.</summary>
        public static byte* Text(string? text)
        {
            if (text == null)
            {
                return null;
            }
            if (text.Contains('\0'))
            {
                throw new ArgumentException("This text can't hold the character U+0000.", nameof(text));
            }
            return Encode(text.AsSpan(), out _);
        }

        private sealed class Arena
        {
            private const int LeastBlockBytes = 64 << 10;
            private const int Alignment = 8;

            private readonly List<(IntPtr Start, int Bytes)> blocks = new List<(IntPtr, int)>();

            public int Block;
            public int Used;

            ~Arena()
            {
                foreach ((IntPtr start, _) in blocks)
                {
                    Marshal.FreeHGlobal(start);
                }
            }

            public byte* Take(int bytes)
            {
                bytes = checked(bytes + Alignment - 1) / Alignment * Alignment;
                while (Block < blocks.Count && blocks[Block].Bytes - Used < bytes)
                {
                    Block++;
                    Used = 0;
                }
                if (Block == blocks.Count)
                {
                    int size = Math.Max(bytes, LeastBlockBytes);
                    blocks.Add((Marshal.AllocHGlobal(size), size));
                }
                Used += bytes;
                return (byte*)blocks[Block].Start + (Used - bytes);
            }
        }
    }
}
