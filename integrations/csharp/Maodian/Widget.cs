using System;
using System.Collections.Generic;
using System.Drawing;
using Maodian.Interop;
using static Maodian.Interop.Native;

namespace Maodian
{
    /// <summary>Names a widget of one UI. Once the widget is removed, its members throw, but for <see cref="IsAlive"/>.</summary>
    public readonly unsafe struct Widget : IEquatable<Widget>
    {
        /// <summary>Wraps a handle of the C API.</summary>
        public Widget(Ui ui, ulong handle)
        {
            Ui = ui;
            Handle = handle;
        }

        /// <summary>The UI that it is in.</summary>
        public Ui Ui { get; }

        /// <summary>Its handle in the C API.</summary>
        public ulong Handle { get; }

        /// <summary>Whether it has not been removed.</summary>
        public bool IsAlive => Ui is { IsDisposed: false } && Check(maodian_is_alive(Ui.Handle, Handle));

        /// <summary>Whether it is on the screen, and neither it nor an ancestor is hidden.</summary>
        public bool IsShown => Check(maodian_is_shown(Ui.Handle, Handle));

        /// <summary>Its rectangle on the screen, in logical units.</summary>
        public RectangleF Rect
        {
            get
            {
                MaodianRect rect;
                Check(maodian_rect(Ui.Handle, Handle, false, &rect));
                return new RectangleF(rect.x, rect.y, rect.width, rect.height);
            }
        }

        /// <summary>The widget that it is in, if any.</summary>
        public Widget? Parent
        {
            get
            {
                ulong parent;
                return Check(maodian_parent(Ui.Handle, Handle, &parent)) ? new Widget(Ui, parent) : null;
            }
        }

        /// <summary>Its children as they are now.</summary>
        public IReadOnlyList<Widget> Children
        {
            get
            {
                var children = new List<Widget>();
                ulong child;
                bool hasMore = Check(maodian_first_child(Ui.Handle, Handle, &child));
                while (hasMore)
                {
                    children.Add(new Widget(Ui, child));
                    hasMore = Check(maodian_next_sibling(Ui.Handle, child, &child));
                }
                return children;
            }
        }

        /// <summary>Whether two name the same widget.</summary>
        public static bool operator ==(Widget one, Widget other) => one.Equals(other);

        /// <summary>Whether two name different widgets.</summary>
        public static bool operator !=(Widget one, Widget other) => !one.Equals(other);

        /// <summary>Reads a property or a component's parameter.</summary>
        public T Get<T>(string property)
        {
            using Scratch scratch = Scratch.Open();
            MaodianValue value;
            Check(maodian_get(Ui.Handle, Handle, Scratch.Text(property), &value));
            return Values.To<T>(Values.Read(Ui, value));
        }

        /// <summary>Writes a property, which ends its binding. Text may spell any value as a layout does.</summary>
        public void Set(string property, object? value)
        {
            using Scratch scratch = Scratch.Open();
            Set(property, DataWriter.Convert(value));
        }

        /// <summary>Writes a number, with no garbage.</summary>
        public void Set(string property, double value) => Set(property, maodian_number(value));

        /// <summary>Writes the number that a <c>float</c> shows as, with no garbage.</summary>
        public void Set(string property, float value) => Set(property, DataWriter.Widen(value));

        /// <summary>Writes a whole number, with no garbage.</summary>
        public void Set(string property, long value) => Set(property, maodian_int(value));

        /// <summary>Writes true or false, with no garbage.</summary>
        public void Set(string property, bool value) => Set(property, maodian_bool(value));

        /// <summary>Binds a property to an expression, written without braces.</summary>
        public void Bind(string property, string expression)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_bind(Ui.Handle, Handle, Scratch.Text(property), Scratch.Text(expression)));
        }

        /// <summary>Turns a state on or off, for <c>When</c>.</summary>
        public void SetState(string state, bool isOn)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_set_state(Ui.Handle, Handle, Scratch.Text(state), isOn));
        }

        /// <summary>Calls a method of its type, such as a rich text's <c>append</c>.</summary>
        public object? Call(string method, params object?[] arguments)
        {
            using Scratch scratch = Scratch.Open();
            MaodianValue result;
            MaodianValue* values = DataWriter.ConvertAll(arguments);
            Check(maodian_call_method(Ui.Handle, Handle, Scratch.Text(method), values, (nuint)arguments.Length, &result));
            return Values.Read(Ui, result);
        }

        /// <summary>
        /// Calls <paramref name="handler"/> when an event happens to it or bubbles up to it, until it is removed or the
        /// result is disposed. An exception in the handler is logged.
        /// </summary>
        public IDisposable On(string name, Action<UiEvent> handler)
        {
            using Scratch scratch = Scratch.Open();
            ulong listener;
            Check(maodian_on(Ui.Handle, Handle, Scratch.Text(name), Callbacks.Handler, Callbacks.Hold((Ui, handler)),
                Callbacks.Release, &listener));
            Widget widget = this;
            ulong added = listener;
            return new Subscription(Ui, () => widget.Off(added));
        }

        /// <summary>Plays a timeline of its own, or of its row, component or layout.</summary>
        public void Play(string timeline, bool backwards = false)
        {
            using Scratch scratch = Scratch.Open();
            ulong animation;
            Check(maodian_timeline(Ui.Handle, Handle, Scratch.Text(timeline), &animation));
            Check(maodian_play(Ui.Handle, animation, backwards));
        }

        /// <summary>Takes properties to the values of an object, such as <c>new { Opacity = 0 }</c>.</summary>
        public void Tween(object to, double seconds, string? easing = null)
        {
            using Scratch scratch = Scratch.Open();
            var tween = new MaodianTween { to = DataWriter.Convert(to), seconds = seconds, easing = Scratch.Text(easing) };
            Check(maodian_tween(Ui.Handle, Handle, &tween, (nuint)sizeof(MaodianTween), null));
        }

        /// <summary>Gives it the focus, and answers whether it took it.</summary>
        public bool Focus() => Check(maodian_focus(Ui.Handle, Handle));

        /// <summary>Makes <paramref name="child"/> its last child, taking that from where it was.</summary>
        public void Add(Widget child) => Check(maodian_add(Ui.Handle, Handle, child.Handle));

        /// <summary>Removes it, with its descendants and their handlers.</summary>
        public void Remove() => Check(maodian_remove(Ui.Handle, Handle));

        /// <summary>Closes the layout that it belongs to.</summary>
        public void CloseLayout() => Check(maodian_close(Ui.Handle, Handle));

        /// <inheritdoc/>
        public bool Equals(Widget other) => Ui == other.Ui && Handle == other.Handle;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Widget other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Handle.GetHashCode();

        private void Set(string property, MaodianValue value)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_set(Ui.Handle, Handle, Scratch.Text(property), value));
        }

        private void Off(ulong listener)
        {
            if (IsAlive)
            {
                Check(maodian_off(Ui.Handle, Handle, listener));
            }
        }
    }
}
