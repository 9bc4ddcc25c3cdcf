using System;
using Maodian.Interop;
using static Maodian.Interop.Native;

namespace Maodian
{
    public sealed unsafe partial class Ui
    {
        /// <summary>
        /// Writes the data at a path such as <c>bag.slots[3]</c>, where lists count from 1. Null removes it. Only the
        /// bindings that read what differs run again.
        /// </summary>
        /// <remarks>
        /// A dictionary becomes a map, and any other collection a list. Other objects become maps of their public fields
        /// and properties, with <c>MaxHealth</c> as <c>max_health</c>; an enum's constants are spelt that way too. Only
        /// null, a string and an <see cref="IData"/> class make no garbage.
        /// </remarks>
        public void SetData(string path, object? value)
        {
            using Scratch scratch = Scratch.Open();
            SetData(path, DataWriter.Convert(value));
        }

        /// <summary>Writes a number, with no garbage.</summary>
        public void SetData(string path, double value) => SetData(path, maodian_number(value));

        /// <summary>Writes the number that a <c>float</c> shows as, with no garbage.</summary>
        public void SetData(string path, float value) => SetData(path, DataWriter.Widen(value));

        /// <summary>Writes a whole number, with no garbage.</summary>
        public void SetData(string path, long value) => SetData(path, maodian_int(value));

        /// <summary>Writes true or false, with no garbage.</summary>
        public void SetData(string path, bool value) => SetData(path, maodian_bool(value));

        /// <summary>Reads the data at a path, and converts it as <see cref="Values.To"/> does.</summary>
        public T GetData<T>(string path)
        {
            using Scratch scratch = Scratch.Open();
            MaodianValue value;
            Check(maodian_get_data(Handle, Scratch.Text(path), &value));
            return Values.To<T>(Values.Read(this, value));
        }

        /// <summary>Puts a value into a list before the item at an index, from 0, or at the end if that is the length.</summary>
        public void InsertData(string list, int index, object? value)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_insert_data(Handle, Scratch.Text(list), checked((nuint)index), DataWriter.Convert(value)));
        }

        /// <summary>Takes the item at an index, from 0, out of a list.</summary>
        public void RemoveData(string list, int index)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_remove_data(Handle, Scratch.Text(list), checked((nuint)index)));
        }

        /// <summary>Gives a message to the scripts that listen with <c>ui.on</c>, now. Answers whether any did.</summary>
        public bool Post(string name, object? value = null)
        {
            using Scratch scratch = Scratch.Open();
            return Check(maodian_post(Handle, Scratch.Text(name), DataWriter.Convert(value)));
        }

        /// <summary>Gives scripts a function, as <c>host.NAME(…)</c>. An exception in it is an error in the script.</summary>
        public void RegisterFunction(string name, Func<object?[], object?> function)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_register_function(Handle, Scratch.Text(name), Callbacks.Function, HoldFunction(function),
                Callbacks.Release));
        }

        /// <summary>Calls a script's global function, in the first open layout that has it.</summary>
        public object? CallScript(string name, params object?[] arguments)
        {
            using Scratch scratch = Scratch.Open();
            MaodianValue result;
            MaodianValue* values = DataWriter.ConvertAll(arguments);
            Check(maodian_call_script(Handle, Scratch.Text(name), values, (nuint)arguments.Length, &result));
            return Values.Read(this, result);
        }

        /// <summary>A message's text in the present language.</summary>
        public string Translate(string message, object? variables = null)
        {
            using Scratch scratch = Scratch.Open();
            byte* text;
            Check(maodian_translate(Handle, Scratch.Text(message), DataWriter.Convert(variables), &text));
            return Text(text);
        }

        /// <summary>Makes a player's text safe to put into markup.</summary>
        public string Escape(string plain)
        {
            using Scratch scratch = Scratch.Open();
            byte* markup;
            Check(maodian_escape(Handle, PlayersText(plain), &markup));
            return Text(markup);
        }

        private void SetData(string path, MaodianValue value)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_set_data(Handle, Scratch.Text(path), value));
        }
    }
}
