using System;
using System.Drawing;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Maodian.Interop
{
    /// <summary>Passes C's calls on to a back end, and keeps its exceptions from crossing C.</summary>
    internal sealed unsafe class BackendCalls
    {
        private static readonly MaodianBackendCreateTexture CreateTexture = OnCreateTexture;
        private static readonly MaodianBackendWriteTexture WriteTexture = OnWriteTexture;
        private static readonly MaodianBackendDestroyTexture DestroyTexture = OnDestroyTexture;
        private static readonly MaodianBackendSetBuffer SetBuffer = OnSetBuffer;
        private static readonly MaodianBackendWriteBuffer WriteBuffer = OnWriteBuffer;
        private static readonly MaodianBackendDestroyBuffer DestroyBuffer = OnDestroyBuffer;
        private static readonly MaodianBackendDraw Draw = OnDraw;

        private readonly IBackend backend;
        private Exception? failure;

        public BackendCalls(IBackend backend) => this.backend = backend;

        private IBufferedBackend Buffered => (IBufferedBackend)backend;

        public MaodianBackend Table() => new MaodianBackend
        {
            is_flat = (byte)(backend is IBufferedBackend ? 0 : 1),
            create_texture = Marshal.GetFunctionPointerForDelegate(CreateTexture),
            write_texture = Marshal.GetFunctionPointerForDelegate(WriteTexture),
            destroy_texture = Marshal.GetFunctionPointerForDelegate(DestroyTexture),
            set_buffer = Marshal.GetFunctionPointerForDelegate(SetBuffer),
            write_buffer = Marshal.GetFunctionPointerForDelegate(WriteBuffer),
            destroy_buffer = Marshal.GetFunctionPointerForDelegate(DestroyBuffer),
            draw = Marshal.GetFunctionPointerForDelegate(Draw),
        };

        public void ThrowFailure()
        {
            if (failure is Exception first)
            {
                failure = null;
                ExceptionDispatchInfo.Throw(first);
            }
        }

        private static BackendCalls Of(void* user) => Callbacks.Held<BackendCalls>(user);

        [MonoPInvokeCallback(typeof(MaodianBackendCreateTexture))]
        private static void OnCreateTexture(void* user, uint texture, uint width, uint height)
        {
            try
            {
                Of(user).backend.CreateTexture((int)texture, (int)width, (int)height);
            }
            catch (Exception exception)
            {
                Of(user).failure ??= exception;
            }
        }

        [MonoPInvokeCallback(typeof(MaodianBackendWriteTexture))]
        private static void OnWriteTexture(void* user, uint texture, uint x, uint y, MaodianPicture* picture)
        {
            try
            {
                var area = new Rectangle((int)x, (int)y, (int)picture->width, (int)picture->height);
                Of(user).backend.WriteTexture((int)texture, area, new ReadOnlySpan<byte>(picture->pixels, area.Width * area.Height * 4));
            }
            catch (Exception exception)
            {
                Of(user).failure ??= exception;
            }
        }

        [MonoPInvokeCallback(typeof(MaodianBackendDestroyTexture))]
        private static void OnDestroyTexture(void* user, uint texture)
        {
            try
            {
                Of(user).backend.DestroyTexture((int)texture);
            }
            catch (Exception exception)
            {
                Of(user).failure ??= exception;
            }
        }

        [MonoPInvokeCallback(typeof(MaodianBackendSetBuffer))]
        private static void OnSetBuffer(void* user, uint buffer, MaodianVertex* vertices, nuint count)
        {
            try
            {
                Of(user).Buffered.SetBuffer((int)buffer, new ReadOnlySpan<Vertex>(vertices, (int)count));
            }
            catch (Exception exception)
            {
                Of(user).failure ??= exception;
            }
        }

        [MonoPInvokeCallback(typeof(MaodianBackendWriteBuffer))]
        private static void OnWriteBuffer(void* user, uint buffer, nuint first, MaodianVertex* vertices, nuint count)
        {
            try
            {
                Of(user).Buffered.WriteBuffer((int)buffer, (int)first, new ReadOnlySpan<Vertex>(vertices, (int)count));
            }
            catch (Exception exception)
            {
                Of(user).failure ??= exception;
            }
        }

        [MonoPInvokeCallback(typeof(MaodianBackendDestroyBuffer))]
        private static void OnDestroyBuffer(void* user, uint buffer)
        {
            try
            {
                Of(user).Buffered.DestroyBuffer((int)buffer);
            }
            catch (Exception exception)
            {
                Of(user).failure ??= exception;
            }
        }

        [MonoPInvokeCallback(typeof(MaodianBackendDraw))]
        private static void OnDraw(void* user, MaodianDraw* draw)
        {
            try
            {
                Of(user).backend.Draw(new Draw(draw));
            }
            catch (Exception exception)
            {
                Of(user).failure ??= exception;
            }
        }
    }
}
