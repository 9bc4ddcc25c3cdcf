using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using Maodian.Interop;
using static Maodian.Interop.Native;

namespace Maodian
{
    /// <summary>
    /// What comes from a UI is null, a <c>bool</c>, <c>long</c>, <c>double</c>, <c>string</c>, <c>byte[]</c>,
    /// <see cref="Widget"/> or <see cref="ScriptFunction"/>, or a <c>List&lt;object?&gt;</c> or
    /// <c>Dictionary&lt;string, object?&gt;</c> of those. This makes the game's own types of them.
    /// </summary>
    public static unsafe class Values
    {
        /// <summary>Converts a value. A map fills the public fields and properties of a new object.</summary>
        /// <exception cref="InvalidCastException">Some part doesn't fit its type. The message says which.</exception>
        public static T To<T>(object? value) => (T)Convert(value, typeof(T), "the value")!;

        internal static object? Read(Ui ui, MaodianValue value)
        {
            int length = (int)value.length;
            switch (value.kind)
            {
                case MAODIAN_BOOL:
                    return value.@as.boolean != 0;
                case MAODIAN_INT:
                    return value.@as.integer;
                case MAODIAN_NUMBER:
                    return value.@as.number;
                case MAODIAN_TEXT:
                    return Encoding.UTF8.GetString(new ReadOnlySpan<byte>(value.@as.text, length));
                case MAODIAN_BYTES:
                    return new ReadOnlySpan<byte>(value.@as.bytes, length).ToArray();
                case MAODIAN_LIST:
                    return new List<object?>(ReadAll(ui, value.@as.items, length));
                case MAODIAN_MAP:
                    return ReadMap(ui, value);
                case MAODIAN_WIDGET:
                    return new Widget(ui, value.@as.widget);
                case MAODIAN_FUNCTION:
                    return new ScriptFunction(ui, value.@as.function);
                default:
                    return null;
            }
        }

        internal static object?[] ReadAll(Ui ui, MaodianValue* values, int count)
        {
            var all = new object?[count];
            for (int index = 0; index < count; index++)
            {
                all[index] = Read(ui, values[index]);
            }
            return all;
        }

        internal static Dictionary<string, object?> ReadMap(Ui ui, MaodianValue value)
        {
            var map = new Dictionary<string, object?>();
            for (int index = 0; value.kind == MAODIAN_MAP && index < (int)value.length; index++)
            {
                map[Text(value.@as.fields[index].name)] = Read(ui, value.@as.fields[index].value);
            }
            return map;
        }

        private static object? Convert(object? value, Type type, string place)
        {
            Type plain = Nullable.GetUnderlyingType(type) ?? type;
            if (value == null && (!type.IsValueType || plain != type) || plain.IsInstanceOfType(value))
            {
                return value;
            }
            try
            {
                return ConvertOther(value, plain, place) ?? throw Misfit(value, plain, place);
            }
            catch (OverflowException)
            {
                throw Misfit(value, plain, place);
            }
        }

        private static InvalidCastException Misfit(object? value, Type type, string place)
        {
            string found = value is IDictionary ? "a map" : value is IList ? "a list" : $"`{value ?? "nil"}`";
            return new InvalidCastException($"{place} is {found}, which doesn't fit {type.Name}");
        }

        /// <summary>Gives null if the value doesn't fit.</summary>
        private static object? ConvertOther(object? value, Type type, string place)
        {
            switch (value)
            {
                case string name when type.IsEnum:
                    return Enum.GetValues(type).Cast<object>().FirstOrDefault(it => Members.DataName(it.ToString()!) == name);
                case string text when type == typeof(byte[]):
                    return Encoding.UTF8.GetBytes(text);
                case string text when type == typeof(char) && text.Length == 1:
                    return text[0];
                case long _ or double _ when !type.IsEnum && Type.GetTypeCode(type) is >= TypeCode.SByte and <= TypeCode.Decimal:
                    bool losesFraction = Type.GetTypeCode(type) < TypeCode.Single && value is double number && number % 1 != 0;
                    return losesFraction ? null : System.Convert.ChangeType(value, type, CultureInfo.InvariantCulture);
                case List<object?> items when ItemType(type) is Type itemType:
                    return ToList(items, type, itemType, place);
                case Dictionary<string, object?> map when ItemType(type) == null:
                    return ToObject(map, type, place);
                // Lua has only one kind of empty table, and keeps the keys 1, 2, 3… as a list.
                case Dictionary<string, object?> { Count: 0 }:
                    return ConvertOther(new List<object?>(), type, place);
                case List<object?> items when items.Count == 0 || typeof(IDictionary).IsAssignableFrom(type):
                    var numbered = items.Select((item, index) => (item, key: (index + 1).ToString(CultureInfo.InvariantCulture)));
                    return ToObject(numbered.ToDictionary(it => it.key, it => it.item), type, place);
                default:
                    return null;
            }
        }

        /// <summary>For an array, or a type that a <c>List</c> can stand for.</summary>
        private static Type? ItemType(Type type)
        {
            if (type.IsArray)
            {
                return type.GetElementType();
            }
            Type[] arguments = type.GetGenericArguments();
            return arguments.Length == 1 && type.IsAssignableFrom(typeof(List<>).MakeGenericType(arguments)) ? arguments[0] : null;
        }

        private static object ToList(List<object?> items, Type type, Type itemType, string place)
        {
            var array = Array.CreateInstance(itemType, items.Count);
            for (int index = 0; index < items.Count; index++)
            {
                array.SetValue(Convert(items[index], itemType, $"{place}[{index + 1}]"), index);
            }
            return type.IsInstanceOfType(array) ? array : Activator.CreateInstance(type, new object[] { array })!;
        }

        private static object? ToObject(Dictionary<string, object?> map, Type type, string place)
        {
            bool canBeMade = type.IsValueType ? Type.GetTypeCode(type) == TypeCode.Object : type.GetConstructor(Type.EmptyTypes) != null;
            object? made = canBeMade ? Activator.CreateInstance(type) : null;
            if (made is IDictionary dictionary && type.GetGenericArguments() is { Length: 2 } types)
            {
                foreach (KeyValuePair<string, object?> entry in map)
                {
                    object key = types[0] != typeof(string) && long.TryParse(entry.Key, out long number) ? (object)number : entry.Key;
                    dictionary[Convert(key, types[0], $"a key of {place}")!] = Convert(entry.Value, types[1], $"{place}.{entry.Key}");
                }
            }
            else if (made != null)
            {
                foreach (Members.Member member in Members.Of(type).Where(it => map.ContainsKey(it.Name)))
                {
                    member.Set?.Invoke(made, Convert(map[member.Name], member.Type, $"{place}.{member.Name}"));
                }
            }
            return made;
        }
    }
}
