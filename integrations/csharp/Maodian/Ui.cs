using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Maodian.Interop;
using static Maodian.Interop.Native;

namespace Maodian
{
    /// <summary>How serious a line of the log is.</summary>
    public enum LogLevel
    {
        /// <summary>A script's <c>print</c>.</summary>
        Print = MAODIAN_LOG_PRINT,
        /// <summary>A fault that was worked around, such as a missing image.</summary>
        Warning = MAODIAN_LOG_WARNING,
        /// <summary>An error that no call could throw, such as a handler's.</summary>
        Error = MAODIAN_LOG_ERROR,
    }

    /// <summary>
    /// A user interface. Give it input as it arrives, call <see cref="Update"/> once a frame, and draw it with a
    /// <see cref="Renderer"/>. It belongs to the thread that made it, so no finaliser can free it: dispose it there.
    /// </summary>
    public sealed unsafe partial class Ui : IDisposable
    {
        private readonly Queue<(LogLevel Level, string Text)> log = new Queue<(LogLevel, string)>();
        private ulong handle;

        /// <summary>An empty UI of 1280×720, with the standard widgets and Lua.</summary>
        public Ui()
        {
            ulong made;
            Check(maodian_create_ui(&made));
            handle = made;
            Check(maodian_set_log(handle, Callbacks.Log, Callbacks.Hold(this), Callbacks.Release));
        }

        /// <summary>A script has called <c>ui.send</c>. It is raised by <see cref="Update"/>, with the name and value.</summary>
        public event Action<string, object?>? MessageSent;

        /// <summary>The UI asks for a sound by its name. It is raised by <see cref="Update"/>.</summary>
        public event Action<string>? SoundRequested;

        /// <summary>A line for the log. It is raised by <see cref="Update"/>; with no handler, it goes to standard error.</summary>
        public event Action<LogLevel, string>? Logged;

        /// <summary>Its handle, for the calls of <see cref="Native"/>.</summary>
        public ulong Handle => IsDisposed ? throw new ObjectDisposedException(nameof(Ui)) : handle;

        /// <summary>Whether it has been disposed.</summary>
        public bool IsDisposed => handle == 0;

        /// <summary>The screen, which is the parent of every top-level widget.</summary>
        public Widget Root
        {
            get
            {
                ulong root;
                Check(maodian_root(Handle, &root));
                return new Widget(this, root);
            }
        }

        /// <summary>What it holds, and what its last frame cost.</summary>
        public MaodianStats Stats
        {
            get
            {
                MaodianStats stats;
                Check(maodian_stats(Handle, &stats, (nuint)sizeof(MaodianStats)));
                return stats;
            }
        }

        /// <summary>How many seconds the game may wait for the next update if it has no input. It may be infinity.</summary>
        public double SleepTime
        {
            get
            {
                double seconds;
                Check(maodian_sleep_time(Handle, &seconds));
                return seconds;
            }
        }

        /// <summary>Lets time pass, makes the next frame, and raises the events for what the UI has to tell.</summary>
        public void Update(double seconds)
        {
            Check(maodian_update(Handle, seconds));
            RaiseLog();
            byte* name;
            MaodianValue value;
            // A handler may dispose the UI.
            while (!IsDisposed && Check(maodian_next_message(Handle, &name, &value)))
            {
                MessageSent?.Invoke(Text(name), Values.Read(this, value));
            }
            while (!IsDisposed && Check(maodian_next_sound(Handle, &name, null)))
            {
                SoundRequested?.Invoke(Text(name));
            }
        }

        /// <summary>Sets the window's size in device pixels, and the device's scale, such as 1.25 at 125%.</summary>
        public void Resize(int width, int height, float deviceScale = 1)
        {
            Check(maodian_resize(Handle, checked((uint)width), checked((uint)height)));
            Check(maodian_set_device_scale(Handle, deviceScale));
        }

        /// <summary>Sets how far notches and system bars reach in from the window's edges, in device pixels.</summary>
        public void SetSafeInsets(float left, float top, float right, float bottom)
        {
            Check(maodian_set_safe_insets(Handle, left, top, right, bottom));
        }

        /// <summary>Shows another language, such as <c>zh-CN</c>.</summary>
        public void SetLanguage(string language)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_set_language(Handle, Scratch.Text(language)));
        }

        /// <summary>Swaps the theme: <c>dark</c>, <c>light</c>, or a theme's path.</summary>
        public void SetTheme(string theme)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_set_theme(Handle, Scratch.Text(theme)));
        }

        /// <summary>The widget with this id, such as <c>ok</c>, <c>first/label</c> or <c>bag:first</c>.</summary>
        public Widget Find(string id)
        {
            using Scratch scratch = Scratch.Open();
            ulong widget;
            Check(maodian_find(Handle, Scratch.Text(id), &widget));
            return new Widget(this, widget);
        }

        /// <summary>Makes a widget or a component's instance, which is not on the screen until it is added.</summary>
        public Widget Create(string type)
        {
            using Scratch scratch = Scratch.Open();
            ulong widget;
            Check(maodian_create(Handle, Scratch.Text(type), &widget));
            return new Widget(this, widget);
        }

        /// <summary>Moves many widgets at once, as for name plates. With <paramref name="byDepth"/>, nearer ones are in front.</summary>
        public void PlaceMany(ReadOnlySpan<MaodianPlace> places, bool byDepth = false)
        {
            fixed (MaodianPlace* first = &MemoryMarshal.GetReference(places))
            {
                Check(maodian_place_many(Handle, first, (nuint)places.Length, byDepth));
            }
        }

        /// <summary>Calls <paramref name="action"/> after some of the UI's time, unless the result is disposed first.</summary>
        public IDisposable After(double seconds, Action action, bool repeats = false)
        {
            ulong timer;
            Check(maodian_after(Handle, seconds, repeats, Callbacks.Function, HoldFunction(_ =>
            {
                action();
                return null;
            }), Callbacks.Release, &timer));
            ulong started = timer;
            return new Subscription(this, () => Check(maodian_cancel_timer(Handle, started)));
        }

        /// <summary>Frees the UI and all that it holds. Not from one of its handlers or functions.</summary>
        public void Dispose()
        {
            if (!IsDisposed)
            {
                Check(maodian_destroy_ui(handle));
                handle = 0;
                RaiseLog();
            }
        }

        /// <summary>C's log may not use the UI, so the game hears of it later, when it may.</summary>
        internal void QueueLog(LogLevel level, string text) => log.Enqueue((level, text));

        private void* HoldFunction(Func<object?[], object?> function) => Callbacks.Hold((this, function));

        private void RaiseLog()
        {
            while (log.TryDequeue(out (LogLevel Level, string Text) line))
            {
                if (Logged == null)
                {
                    Console.Error.WriteLine(line.Text);
                }
                Logged?.Invoke(line.Level, line.Text);
            }
        }
    }
}
