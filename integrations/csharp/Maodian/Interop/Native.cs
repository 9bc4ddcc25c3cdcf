using System;
using System.Runtime.InteropServices;

namespace Maodian.Interop
{
    public static unsafe partial class Native
    {
#if MAODIAN_STATIC || (UNITY_IOS && !UNITY_EDITOR)
        private const string Library = "__Internal";
#else
        private const string Library = "maodian_c";
#endif

        /// <summary>Gives the answer that a status holds, or throws its error.</summary>
        /// <exception cref="MaodianException">The status is negative.</exception>
        public static bool Check(int status)
        {
            if (status < 0)
            {
                throw new MaodianException((ErrorKind)status, Text(maodian_last_error()));
            }
            return status == MAODIAN_YES;
        }

        /// <summary>Copies a string that Maodian gave. Null gives an empty one.</summary>
        public static string Text(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";
    }
}
