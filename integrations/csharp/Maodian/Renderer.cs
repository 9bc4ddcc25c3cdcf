using System;
using Maodian.Interop;
using static Maodian.Interop.Native;

namespace Maodian
{
    /// <summary>Draws one UI's frames. It belongs to the thread that made it.</summary>
    public sealed unsafe class Renderer : IDisposable
    {
        private readonly BackendCalls? calls;
        private ulong handle;

        /// <summary>A renderer that gives frames to the game's own back end.</summary>
        public Renderer(IBackend backend)
        {
            calls = new BackendCalls(backend);
            MaodianBackend table = calls.Table();
            ulong made;
            Check(maodian_create_custom_renderer(&table, (nuint)sizeof(MaodianBackend), Callbacks.Hold(calls), Callbacks.Release, &made));
            handle = made;
        }

        private Renderer(ulong handle) => this.handle = handle;

        /// <summary>Its handle, for the calls of <see cref="Native"/>.</summary>
        public ulong Handle => handle == 0 ? throw new ObjectDisposedException(nameof(Renderer)) : handle;

        /// <summary>A renderer that needs no device. Read what it draws with <see cref="Picture"/>.</summary>
        public static Renderer Software()
        {
            ulong made;
            Check(maodian_create_software_renderer(&made));
            return new Renderer(made);
        }

        /// <summary>The indices that serve every draw: six for each quad, counted from the draw's first vertex.</summary>
        public static ushort[] QuadIndices()
        {
            int[] corners = { 0, 1, 2, 0, 2, 3 };
            var indices = new ushort[MAODIAN_MAX_QUADS_PER_DRAW * corners.Length];
            for (int index = 0; index < indices.Length; index++)
            {
                indices[index] = (ushort)(index / corners.Length * 4 + corners[index % corners.Length]);
            }
            return indices;
        }

        /// <summary>Draws the UI's latest frame. The first exception of the back end's is thrown once the frame has ended.</summary>
        public void Render(Ui ui)
        {
            int status = maodian_render(ui.Handle, Handle);
            calls?.ThrowFailure();
            Check(status);
        }

        /// <summary>
        /// What a software renderer last drew, as premultiplied RGBA rows from the top. It must not be read after the next
        /// <see cref="Render"/> or <see cref="Dispose"/>.
        /// </summary>
        public ReadOnlySpan<byte> Picture(out int width, out int height)
        {
            MaodianPicture picture;
            Check(maodian_software_picture(Handle, &picture));
            width = (int)picture.width;
            height = (int)picture.height;
            return new ReadOnlySpan<byte>(picture.pixels, width * height * 4);
        }

        /// <summary>Has the back end destroy its textures and buffers.</summary>
        public void Dispose()
        {
            if (handle != 0)
            {
                Check(maodian_destroy_renderer(handle, false));
                handle = 0;
                calls?.ThrowFailure();
            }
        }
    }
}
