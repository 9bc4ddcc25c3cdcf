using System;
using static Maodian.Interop.Native;

namespace Maodian
{
    /// <summary>Why a call failed.</summary>
    public enum ErrorKind
    {
        /// <summary>An argument is null, or out of range.</summary>
        Argument = MAODIAN_ERROR_ARGUMENT,
        /// <summary>The widget is gone, or the UI belongs to another thread.</summary>
        Handle = MAODIAN_ERROR_HANDLE,
        /// <summary>There is no such id, type, property, method, event or function.</summary>
        Unknown = MAODIAN_ERROR_UNKNOWN,
        /// <summary>A value doesn't fit.</summary>
        Value = MAODIAN_ERROR_VALUE,
        /// <summary>A limit was reached.</summary>
        Limit = MAODIAN_ERROR_LIMIT,
        /// <summary>A file is missing or faulty.</summary>
        File = MAODIAN_ERROR_FILE,
        /// <summary>The graphics device refused.</summary>
        Device = MAODIAN_ERROR_DEVICE,
        /// <summary>The call is not allowed from inside this callback.</summary>
        Busy = MAODIAN_ERROR_BUSY,
        /// <summary>A bug in Maodian. The UI can only be disposed now.</summary>
        Panic = MAODIAN_ERROR_PANIC,
        /// <summary>Anything else, such as a script's error.</summary>
        Other = MAODIAN_ERROR_OTHER,
    }

    /// <summary>A call into Maodian failed. The message has the file and line, where there are any.</summary>
    public sealed class MaodianException : Exception
    {
        internal MaodianException(ErrorKind kind, string message) : base(message.TrimEnd()) => Kind = kind;

        /// <summary>Why it failed.</summary>
        public ErrorKind Kind { get; }
    }
}
