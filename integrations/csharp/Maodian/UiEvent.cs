using System;
using System.Collections.Generic;
using System.Numerics;
using Maodian.Interop;

namespace Maodian
{
    /// <summary>Something that happened to a widget.</summary>
    public sealed unsafe class UiEvent
    {
        internal UiEvent(Ui ui, MaodianEvent happened)
        {
            Name = Native.Text(happened.name);
            Target = new Widget(ui, happened.target);
            Current = new Widget(ui, happened.current);
            Finger = happened.pointer;
            Button = (MouseButton)happened.button;
            Modifiers = (Modifiers)happened.modifiers;
            Position = new Vector2(happened.x, happened.y);
            Fields = Values.ReadMap(ui, happened.fields);
        }

        /// <summary>Such as <c>click</c>.</summary>
        public string Name { get; }
        /// <summary>The widget that it happened to.</summary>
        public Widget Target { get; }
        /// <summary>The widget that has the handler.</summary>
        public Widget Current { get; }
        /// <summary>The finger's number, or <see cref="Ui.Mouse"/>.</summary>
        public long Finger { get; }
        /// <summary>The button of a press or a click.</summary>
        public MouseButton Button { get; }
        /// <summary>The modifier keys that are held.</summary>
        public Modifiers Modifiers { get; }
        /// <summary>Where the pointer is on the screen, in logical units.</summary>
        public Vector2 Position { get; }
        /// <summary>This kind of event's own fields, such as <c>link</c>.</summary>
        public IReadOnlyDictionary<string, object?> Fields { get; }

        internal bool IsStopped { get; private set; }

        /// <summary>Keeps it from bubbling further.</summary>
        public void Stop() => IsStopped = true;
    }

    /// <summary>A handler or a timer, which ends when this is disposed.</summary>
    internal sealed class Subscription : IDisposable
    {
        private readonly Ui ui;
        private Action? end;

        public Subscription(Ui ui, Action end)
        {
            this.ui = ui;
            this.end = end;
        }

        public void Dispose()
        {
            if (!ui.IsDisposed)
            {
                end?.Invoke();
            }
            end = null;
        }
    }
}
