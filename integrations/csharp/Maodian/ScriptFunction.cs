using System;
using Maodian.Interop;
using static Maodian.Interop.Native;

namespace Maodian
{
    /// <summary>A script's function. It lasts as long as the call or the frame that gave it, unless it is kept.</summary>
    public sealed unsafe class ScriptFunction : IDisposable
    {
        private readonly Ui ui;
        private bool isKept;

        internal ScriptFunction(Ui ui, ulong handle)
        {
            this.ui = ui;
            Handle = handle;
        }

        /// <summary>Its handle in the C API.</summary>
        public ulong Handle { get; }

        /// <summary>Calls it, and gives its answer.</summary>
        public object? Call(params object?[] arguments)
        {
            using Scratch scratch = Scratch.Open();
            MaodianValue result;
            Check(maodian_call_function(ui.Handle, Handle, DataWriter.ConvertAll(arguments), (nuint)arguments.Length, &result));
            return Values.Read(ui, result);
        }

        /// <summary>Gives the same function, to last until it is disposed.</summary>
        public ScriptFunction Keep()
        {
            ulong kept;
            Check(maodian_keep_function(ui.Handle, Handle, &kept));
            return new ScriptFunction(ui, kept) { isKept = true };
        }

        /// <summary>Lets go of a function that was kept.</summary>
        public void Dispose()
        {
            if (isKept && !ui.IsDisposed)
            {
                Check(maodian_release_function(ui.Handle, Handle));
            }
            isKept = false;
        }
    }
}
