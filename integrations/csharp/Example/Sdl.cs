using System;
using System.Drawing;
using System.Runtime.InteropServices;

namespace Maodian.Example
{
    /// <summary>The little of SDL 2.0.18 or later that the example needs.</summary>
    internal static unsafe class Sdl
    {
        public const uint InitVideo = 0x20;
        public const int AnyPosition = 0x1FFF0000;
        public const uint Resizable = 0x20;
        public const uint PresentWithVsync = 4;
        /// <summary>Red, green, blue and alpha in memory, on a little-endian machine.</summary>
        public const uint RgbaBytes = 0x16762004;
        public const int FactorOne = 2, FactorOneMinusSourceAlpha = 6, OperationAdd = 1, ScaleLinear = 1;
        public const int ShiftKeys = 0x3, CtrlKeys = 0xC0, AltKeys = 0x300, GuiKeys = 0xC00;
        public const byte MouseLeftWindow = 11, FocusLost = 13;

        private const string Library = "libSDL2-2.0.so.0";

        public enum EventType : uint
        {
            Quit = 0x100,
            Window = 0x200,
            KeyDown = 0x300,
            KeyUp,
            TextEditing,
            TextInput,
            MouseMotion = 0x400,
            MouseButtonDown,
            MouseButtonUp,
            MouseWheel,
        }

        public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text) ?? "";

        public static IntPtr Check(IntPtr made) => made == IntPtr.Zero ? throw Failure() : made;

        public static void Check(int status)
        {
            if (status < 0)
            {
                throw Failure();
            }
        }

        [DllImport(Library)] public static extern int SDL_Init(uint parts);
        [DllImport(Library)] public static extern void SDL_Quit();
        [DllImport(Library)] public static extern IntPtr SDL_CreateWindow(byte[] title, int x, int y, int width, int height, uint flags);
        [DllImport(Library)] public static extern int SDL_PollEvent(Event* next);
        [DllImport(Library)] public static extern int SDL_GetModState();
        [DllImport(Library)] public static extern IntPtr SDL_GetKeyName(int key);
        [DllImport(Library)] public static extern IntPtr SDL_GetScancodeName(int code);
        [DllImport(Library)] public static extern void SDL_SetTextInputRect(Rectangle* caret);
        [DllImport(Library)] public static extern void SDL_StartTextInput();
        [DllImport(Library)] public static extern void SDL_StopTextInput();
        [DllImport(Library)] public static extern IntPtr SDL_CreateRenderer(IntPtr window, int driver, uint flags);
        [DllImport(Library)] public static extern int SDL_GetRendererOutputSize(IntPtr renderer, int* width, int* height);
        [DllImport(Library)] public static extern int SDL_RenderClear(IntPtr renderer);
        [DllImport(Library)] public static extern void SDL_RenderPresent(IntPtr renderer);
        [DllImport(Library)] public static extern int SDL_RenderSetClipRect(IntPtr renderer, Rectangle* clip);
        [DllImport(Library)] public static extern IntPtr SDL_CreateTexture(IntPtr renderer, uint format, int access, int width, int height);
        [DllImport(Library)] public static extern int SDL_UpdateTexture(IntPtr texture, Rectangle* area, byte* pixels, int rowBytes);
        [DllImport(Library)] public static extern int SDL_SetTextureBlendMode(IntPtr texture, int mode);
        [DllImport(Library)] public static extern int SDL_SetTextureScaleMode(IntPtr texture, int mode);
        [DllImport(Library)] public static extern void SDL_DestroyTexture(IntPtr texture);

        [DllImport(Library)]
        public static extern int SDL_ComposeCustomBlendMode(int sourceColor, int targetColor, int colorOperation,
            int sourceAlpha, int targetAlpha, int alphaOperation);

        [DllImport(Library)]
        public static extern int SDL_RenderGeometryRaw(IntPtr renderer, IntPtr texture, void* positions, int positionStride,
            void* colors, int colorStride, void* uvs, int uvStride, int vertexCount, void* indices, int indexCount, int indexBytes);

        [DllImport(Library)] private static extern IntPtr SDL_GetError();

        private static InvalidOperationException Failure() => new InvalidOperationException(Text(SDL_GetError()));

        /// <summary>The members of the union <c>SDL_Event</c> that are read.</summary>
        [StructLayout(LayoutKind.Explicit, Size = 56)]
        public struct Event
        {
            [FieldOffset(0)] public EventType Type;
            [FieldOffset(12)] public byte WindowEvent;
            [FieldOffset(12)] public fixed byte Text[32];
            [FieldOffset(16)] public int ScanCode;
            [FieldOffset(20)] public int Key;
            [FieldOffset(16)] public byte Button;
            [FieldOffset(20)] public int X;
            [FieldOffset(24)] public int Y;
            [FieldOffset(16)] public int WheelX;
            [FieldOffset(20)] public int WheelY;
        }
    }
}
