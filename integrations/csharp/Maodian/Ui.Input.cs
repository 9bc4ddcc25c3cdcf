using System;
using System.Drawing;
using System.Text;
using Maodian.Interop;
using static Maodian.Interop.Native;

namespace Maodian
{
    /// <summary>A button of the mouse. A finger counts as the left one.</summary>
    public enum MouseButton
    {
        /// <summary>The primary button.</summary>
        Left = MAODIAN_BUTTON_LEFT,
        /// <summary>The secondary button.</summary>
        Right = MAODIAN_BUTTON_RIGHT,
        /// <summary>The wheel.</summary>
        Middle = MAODIAN_BUTTON_MIDDLE,
        /// <summary>The side button that goes back.</summary>
        Back = MAODIAN_BUTTON_BACK,
        /// <summary>The side button that goes forward.</summary>
        Forward = MAODIAN_BUTTON_FORWARD,
    }

    /// <summary>The modifier keys.</summary>
    [Flags]
    public enum Modifiers
    {
        /// <summary>No key.</summary>
        None = 0,
        /// <summary>Shift.</summary>
        Shift = MAODIAN_MODIFIER_SHIFT,
        /// <summary>Control.</summary>
        Ctrl = MAODIAN_MODIFIER_CTRL,
        /// <summary>Alt, or Option.</summary>
        Alt = MAODIAN_MODIFIER_ALT,
        /// <summary>Command, or the Windows key.</summary>
        Meta = MAODIAN_MODIFIER_META,
    }

    /// <summary>The system's clipboard.</summary>
    public interface IClipboard
    {
        /// <summary>Its text. The accessors must not use the UI.</summary>
        string Text { get; set; }
    }

    // Positions are in device pixels from the window's top left. Each call answers whether the UI consumed the input.
    public sealed unsafe partial class Ui
    {
        /// <summary>The pointer that is the mouse or a pen. Any other number is a finger, for as long as it is down.</summary>
        public const long Mouse = MAODIAN_MOUSE;

        /// <summary>Whether the game should ignore the keyboard: a text field has the focus, or a modal widget is shown.</summary>
        public bool HoldsKeys => Check(maodian_holds_keys(Handle));

        /// <summary>Where the caret is, in device pixels, while a field wants the input method and the soft keyboard.</summary>
        public RectangleF? Caret
        {
            get
            {
                MaodianTextRequest request;
                return Check(maodian_text_request(Handle, &request, (nuint)sizeof(MaodianTextRequest)))
                    ? new RectangleF(request.caret.x, request.caret.y, request.caret.width, request.caret.height)
                    : null;
            }
        }

        /// <summary>A pointer moved. Like every input call, it answers whether the UI consumed the input.</summary>
        public bool PointerMove(float x, float y, long finger = Mouse) => Check(maodian_pointer_move(Handle, finger, x, y));

        /// <summary>A button or a finger went down.</summary>
        public bool PointerDown(float x, float y, MouseButton button = MouseButton.Left, long finger = Mouse)
        {
            return Check(maodian_pointer_down(Handle, finger, x, y, (uint)button));
        }

        /// <summary>A button or a finger came up.</summary>
        public bool PointerUp(float x, float y, MouseButton button = MouseButton.Left, long finger = Mouse)
        {
            return Check(maodian_pointer_up(Handle, finger, x, y, (uint)button));
        }

        /// <summary>Ends a pointer's presses without a click.</summary>
        public bool PointerCancel(long finger = Mouse) => Check(maodian_pointer_cancel(Handle, finger));

        /// <summary>The mouse left the window.</summary>
        public void PointerLeave() => Check(maodian_pointer_leave(Handle));

        /// <summary>The wheel turned by notches, or a touchpad scrolled by pixels. Positive goes right and down.</summary>
        public bool Wheel(float x, float y, bool isInPixels = false) => Check(maodian_wheel(Handle, x, y, isInPixels));

        /// <summary>Sets the modifier keys that are held, for the input that follows.</summary>
        public void SetModifiers(Modifiers modifiers) => Check(maodian_set_modifiers(Handle, (uint)modifiers));

        /// <summary>
        /// A key went down, repeats or came up: a character, <c>f1</c>, <c>enter</c>, <c>page-up</c> and so on.
        /// <paramref name="code"/> is its place on the keyboard, such as <c>left-shift</c>.
        /// </summary>
        public bool Key(string key, bool isDown, string? code = null)
        {
            using Scratch scratch = Scratch.Open();
            return Check(maodian_key(Handle, PlayersText(key), Scratch.Text(code), isDown));
        }

        /// <summary>The keyboard typed text, or the input method finished some.</summary>
        public bool TypeText(string text)
        {
            using Scratch scratch = Scratch.Open();
            return Check(maodian_ime_commit(Handle, PlayersText(text)));
        }

        /// <summary>The input method is composing; empty text ends that. The caret counts chars, and is at the end unless given.</summary>
        public bool Compose(string preedit, int caret = int.MaxValue)
        {
            using Scratch scratch = Scratch.Open();
            int bytes = Encoding.UTF8.GetByteCount(preedit.AsSpan(0, Math.Clamp(caret, 0, preedit.Length)));
            return Check(maodian_ime_preedit(Handle, PlayersText(preedit), (nuint)bytes));
        }

        /// <summary>A gamepad's button, such as <c>south</c> or <c>left-shoulder</c>, is down or up. Only a change counts.</summary>
        public bool PadButton(string button, bool isDown)
        {
            using Scratch scratch = Scratch.Open();
            return Check(maodian_pad_button(Handle, Scratch.Text(button), isDown));
        }

        /// <summary>A stick is tilted from -1 to 1, with positive values to the right and down.</summary>
        public bool PadStick(bool isRight, float x, float y)
        {
            return Check(maodian_pad_stick(Handle, (uint)(isRight ? MAODIAN_STICK_RIGHT : MAODIAN_STICK_LEFT), x, y));
        }

        /// <summary>The window lost the focus: every press is cancelled, and held keys and buttons are released.</summary>
        public void WindowBlurred() => Check(maodian_window_blurred(Handle));

        /// <summary>Connects the system's clipboard. Without one, copying and pasting work within the UI.</summary>
        public void SetClipboard(IClipboard clipboard)
        {
            Check(maodian_set_clipboard(Handle, Callbacks.ReadClipboard, Callbacks.WriteClipboard,
                Callbacks.Hold(new Lender((this, clipboard))), Callbacks.Release));
        }

        /// <summary>Engines report U+0000 for keys that type nothing, and nothing that a player does may throw.</summary>
        private static byte* PlayersText(string text) => Scratch.Text(text.Replace("\0", ""));
    }
}
