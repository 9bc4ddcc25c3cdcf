using System;
using System.Diagnostics;
using System.Drawing;
using System.Text;
using static Maodian.Example.Sdl;

namespace Maodian.Example
{
    /// <summary>Shows a project in a window. usage: Example PROJECT</summary>
    internal static unsafe class Program
    {
        private static readonly MouseButton[] Buttons =
        {
            MouseButton.Left, MouseButton.Middle, MouseButton.Right, MouseButton.Back, MouseButton.Forward,
        };

        private static bool isRunning = true;
        private static bool isTyping;

        private static void Main(string[] arguments)
        {
            Check(SDL_Init(InitVideo));
            byte[] title = Encoding.UTF8.GetBytes("Maodian with C#\0");
            IntPtr window = Check(SDL_CreateWindow(title, AnyPosition, AnyPosition, 1280, 720, Resizable));
            SDL_StopTextInput();
            Run(Check(SDL_CreateRenderer(window, -1, PresentWithVsync)), arguments.Length > 0 ? arguments[0] : "ui");
            SDL_Quit();
        }

        private static void Run(IntPtr device, string project)
        {
            using var ui = new Ui();
            using var renderer = new Renderer(new SdlBackend(device));
            ui.MessageSent += (name, value) => Console.WriteLine($"{name} {value}");
            ui.SoundRequested += name => Console.WriteLine($"sound {name}");
            ui.SetLoading(Loading.Threads);
            ui.OpenPath(project);

            var clock = Stopwatch.StartNew();
            while (isRunning)
            {
                int width, height;
                Check(SDL_GetRendererOutputSize(device, &width, &height));
                ui.Resize(width, height);
                Event next;
                while (SDL_PollEvent(&next) != 0)
                {
                    GiveEvent(ui, &next);
                }
                double seconds = clock.Elapsed.TotalSeconds;
                clock.Restart();
                ui.Update(seconds);
                FollowCaret(ui);

                Check(SDL_RenderClear(device));
                renderer.Render(ui);
                SDL_RenderPresent(device);
            }
        }

        private static void GiveEvent(Ui ui, Event* next)
        {
            int held = SDL_GetModState();
            ui.SetModifiers(((held & ShiftKeys) != 0 ? Modifiers.Shift : 0) | ((held & CtrlKeys) != 0 ? Modifiers.Ctrl : 0)
                | ((held & AltKeys) != 0 ? Modifiers.Alt : 0) | ((held & GuiKeys) != 0 ? Modifiers.Meta : 0));
            switch (next->Type)
            {
                case EventType.Quit:
                    isRunning = false;
                    break;
                case EventType.MouseMotion:
                    ui.PointerMove(next->X, next->Y);
                    break;
                case EventType.MouseButtonDown when next->Button <= Buttons.Length:
                    ui.PointerDown(next->X, next->Y, Buttons[next->Button - 1]);
                    break;
                case EventType.MouseButtonUp when next->Button <= Buttons.Length:
                    ui.PointerUp(next->X, next->Y, Buttons[next->Button - 1]);
                    break;
                case EventType.MouseWheel:
                    ui.Wheel(next->WheelX, -next->WheelY);
                    break;
                case EventType.KeyDown or EventType.KeyUp:
                    ui.Key(Text(SDL_GetKeyName(next->Key)), next->Type == EventType.KeyDown, Text(SDL_GetScancodeName(next->ScanCode)));
                    break;
                case EventType.TextEditing:
                    ui.Compose(Text((IntPtr)next->Text));
                    break;
                case EventType.TextInput:
                    ui.TypeText(Text((IntPtr)next->Text));
                    break;
                case EventType.Window when next->WindowEvent == MouseLeftWindow:
                    ui.PointerLeave();
                    break;
                case EventType.Window when next->WindowEvent == FocusLost:
                    ui.WindowBlurred();
                    break;
            }
        }

        /// <summary>The input method is on only in a text field, so that elsewhere letters reach the game.</summary>
        private static void FollowCaret(Ui ui)
        {
            RectangleF? caret = ui.Caret;
            if (caret is RectangleF place)
            {
                Rectangle pixels = Rectangle.Round(place);
                SDL_SetTextInputRect(&pixels);
            }
            if (caret.HasValue && !isTyping)
            {
                SDL_StartTextInput();
            }
            else if (!caret.HasValue && isTyping)
            {
                SDL_StopTextInput();
            }
            isTyping = caret.HasValue;
        }
    }
}
