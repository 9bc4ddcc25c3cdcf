using System;
using System.Runtime.InteropServices;
using static Maodian.Interop.Native;

namespace Maodian.Interop
{
    /// <summary>Marks a method that C calls. Ahead-of-time compilers know the attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>
    /// The functions that C calls. Code that is compiled ahead of time can only give out static methods, so the object
    /// that each call is for travels in <c>user</c>. No exception may leave them.
    /// </summary>
    internal static unsafe class Callbacks
    {
        public static readonly MaodianRelease Release = OnRelease;
        public static readonly MaodianCallback Function = OnFunction;
        public static readonly MaodianHandler Handler = OnEvent;
        public static readonly MaodianLog Log = OnLog;
        public static readonly MaodianReader Reader = OnRead;
        public static readonly MaodianClipboardRead ReadClipboard = OnReadClipboard;
        public static readonly MaodianClipboardWrite WriteClipboard = OnWriteClipboard;

        /// <summary>Keeps an object alive until C calls <see cref="Release"/>.</summary>
        public static void* Hold(object target) => (void*)GCHandle.ToIntPtr(GCHandle.Alloc(target));

        public static T Held<T>(void* user) => (T)GCHandle.FromIntPtr((IntPtr)user).Target!;

        [MonoPInvokeCallback(typeof(MaodianRelease))]
        private static void OnRelease(void* user)
        {
            GCHandle handle = GCHandle.FromIntPtr((IntPtr)user);
            (handle.Target as Lender)?.Free();
            handle.Free();
        }

        [MonoPInvokeCallback(typeof(MaodianCallback))]
        private static int OnFunction(void* user, ulong handle, MaodianValue* arguments, nuint count)
        {
            try
            {
                (Ui ui, Func<object?[], object?> function) = Held<(Ui, Func<object?[], object?>)>(user);
                object? answer = function(Values.ReadAll(ui, arguments, (int)count));
                using Scratch scratch = Scratch.Open();
                return maodian_return(handle, DataWriter.Convert(answer));
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(MaodianHandler))]
        private static int OnEvent(void* user, ulong handle, MaodianEvent* happened)
        {
            try
            {
                (Ui ui, Action<UiEvent> handler) = Held<(Ui, Action<UiEvent>)>(user);
                var copy = new UiEvent(ui, *happened);
                handler(copy);
                return copy.IsStopped ? MAODIAN_YES : MAODIAN_OK;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(MaodianLog))]
        private static void OnLog(void* user, uint level, byte* text) => Held<Ui>(user).QueueLog((LogLevel)level, Text(text));

        [MonoPInvokeCallback(typeof(MaodianReader))]
        private static int OnRead(void* user, byte* path, void** bytes, nuint* size)
        {
            try
            {
                var lender = Held<Lender>(user);
                byte[]? file = ((Func<string, byte[]?>)lender.Source)(Text(path));
                if (file == null)
                {
                    return MAODIAN_OK;
                }
                *bytes = lender.Lend(file);
                *size = (nuint)file.Length;
                return MAODIAN_YES;
            }
            catch (Exception exception)
            {
                return Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(MaodianClipboardRead))]
        private static byte* OnReadClipboard(void* user)
        {
            var lender = Held<Lender>(user);
            (Ui ui, IClipboard clipboard) = ((Ui, IClipboard))lender.Source;
            try
            {
                return lender.Lend(System.Text.Encoding.UTF8.GetBytes(clipboard.Text + "\0"));
            }
            catch (Exception exception)
            {
                ui.QueueLog(LogLevel.Error, exception.ToString());
                return null;
            }
        }

        [MonoPInvokeCallback(typeof(MaodianClipboardWrite))]
        private static void OnWriteClipboard(void* user, byte* text)
        {
            (Ui ui, IClipboard clipboard) = ((Ui, IClipboard))Held<Lender>(user).Source;
            try
            {
                clipboard.Text = Text(text);
            }
            catch (Exception exception)
            {
                ui.QueueLog(LogLevel.Error, exception.ToString());
            }
        }

        private static int Fail(Exception exception)
        {
            using Scratch scratch = Scratch.Open();
            return maodian_fail(Scratch.Encode(exception.ToString().AsSpan(), out _));
        }
    }

    /// <summary>A source of bytes, which keeps its latest answer in place until it gives the next.</summary>
    internal sealed unsafe class Lender
    {
        private GCHandle pinned;

        public Lender(object source) => Source = source;

        public object Source { get; }

        public byte* Lend(byte[] bytes)
        {
            Free();
            pinned = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            return (byte*)pinned.AddrOfPinnedObject();
        }

        public void Free()
        {
            if (pinned.IsAllocated)
            {
                pinned.Free();
            }
        }
    }
}
