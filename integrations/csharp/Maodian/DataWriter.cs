using System;
using System.Collections;
using System.Globalization;
using Maodian.Interop;
using static Maodian.Interop.Native;

namespace Maodian
{
    /// <summary>An object that turns itself into data, with no reflection and no garbage.</summary>
    public interface IData
    {
        /// <summary>Writes exactly one value, which is usually a map.</summary>
        void WriteTo(DataWriter writer);
    }

    /// <summary>Builds one value, in native memory. Inside a map, <see cref="Name"/> comes before each value.</summary>
    public sealed unsafe class DataWriter
    {
        /// <summary>An object that holds itself would otherwise overflow the stack.</summary>
        private const int MostDepth = 64;

        [ThreadStatic]
        private static DataWriter? spare;

        /// <summary>The values of the lists and maps that are open, each after the field that will hold it.</summary>
        private MaodianField[] fields = new MaodianField[64];
        private readonly int[] starts = new int[MostDepth];
        private int count;
        private int depth;
        private byte* name;

        private DataWriter() { }

        /// <summary>Names the next value of a map.</summary>
        public DataWriter Name(string name)
        {
            this.name = Scratch.Text(name);
            return this;
        }

        /// <summary>Writes true or false.</summary>
        public DataWriter Write(bool value) => Add(MAODIAN_BOOL, new MaodianContent { boolean = (byte)(value ? 1 : 0) });

        /// <summary>Writes a whole number.</summary>
        public DataWriter Write(long value) => Add(MAODIAN_INT, new MaodianContent { integer = value });

        /// <summary>Writes any number.</summary>
        public DataWriter Write(double value) => Add(MAODIAN_NUMBER, new MaodianContent { number = value });

        /// <summary>Writes the number that a <c>float</c> shows as.</summary>
        public DataWriter Write(float value) => Write(Widen(value));

        /// <summary>Writes text, or nil for null.</summary>
        public DataWriter Write(string? value)
        {
            return value == null
                ? Add(MAODIAN_NIL, default)
                : Add(MAODIAN_TEXT, new MaodianContent { text = Scratch.Encode(value.AsSpan(), out int length) }, length);
        }

        /// <summary>Writes bytes, which scripts get as a string.</summary>
        public DataWriter WriteBytes(ReadOnlySpan<byte> value)
        {
            byte* bytes = Scratch.Take<byte>(value.Length);
            value.CopyTo(new Span<byte>(bytes, value.Length));
            return Add(MAODIAN_BYTES, new MaodianContent { bytes = bytes }, value.Length);
        }

        /// <summary>Writes any object, in the way that <see cref="Ui.SetData(string, object)"/> describes.</summary>
        public DataWriter WriteObject(object? value)
        {
            switch (value)
            {
                case null:
                case string _:
                    return Write((string?)value);
                case IData data:
                    data.WriteTo(this);
                    return this;
                case bool boolean:
                    return Write(boolean);
                case char character:
                    return Write(character.ToString());
                case Enum constant:
                    return Write(Members.DataName(constant.ToString()));
                case sbyte _ or byte _ or short _ or ushort _ or int _ or uint _ or long _:
                    return Write(System.Convert.ToInt64(value, CultureInfo.InvariantCulture));
                case ulong large:
                    return Write(checked((long)large));
                case float single:
                    return Write(single);
                case double _ or decimal _:
                    return Write(System.Convert.ToDouble(value, CultureInfo.InvariantCulture));
                case byte[] bytes:
                    return WriteBytes(bytes);
                case Widget widget:
                    return Add(MAODIAN_WIDGET, new MaodianContent { widget = widget.Handle });
                case ScriptFunction function:
                    return Add(MAODIAN_FUNCTION, new MaodianContent { function = function.Handle });
                case Delegate _:
                    throw new ArgumentException("A delegate is not data. Give it to Ui.RegisterFunction.", nameof(value));
                case IDictionary dictionary:
                    return WriteDictionary(dictionary);
                case IEnumerable items:
                    Begin();
                    foreach (object? item in items)
                    {
                        WriteObject(item);
                    }
                    return EndList();
                default:
                    Begin();
                    foreach (Members.Member member in Members.Of(value.GetType()))
                    {
                        Name(member.Name).WriteObject(member.Get(value));
                    }
                    return EndMap();
            }
        }

        /// <summary>Starts a list or a map, which <see cref="EndList"/> or <see cref="EndMap"/> ends.</summary>
        public DataWriter Begin()
        {
            if (depth == MostDepth)
            {
                throw new ArgumentException($"The data nests deeper than the limit of {MostDepth}. Does an object hold itself?");
            }
            Add(MAODIAN_NIL, default);
            starts[depth++] = count;
            return this;
        }

        /// <summary>Makes a list of the values since <see cref="Begin"/>.</summary>
        public DataWriter EndList()
        {
            Span<MaodianField> ended = End();
            MaodianValue* items = Scratch.Take<MaodianValue>(ended.Length);
            for (int index = 0; index < ended.Length; index++)
            {
                items[index] = ended[index].value;
            }
            fields[count - 1].value = ValueOf(MAODIAN_LIST, new MaodianContent { items = items }, ended.Length);
            return this;
        }

        /// <summary>Makes a map of the named values since <see cref="Begin"/>.</summary>
        public DataWriter EndMap()
        {
            Span<MaodianField> ended = End();
            MaodianField* copy = Scratch.Take<MaodianField>(ended.Length);
            ended.CopyTo(new Span<MaodianField>(copy, ended.Length));
            fields[count - 1].value = ValueOf(MAODIAN_MAP, new MaodianContent { fields = copy }, ended.Length);
            return this;
        }

        /// <summary>The value lasts as long as the innermost open <see cref="Scratch"/>.</summary>
        internal static MaodianValue Convert(object? value)
        {
            // An object's own code may call the UI while it is written, and then needs another writer.
            DataWriter writer = spare ?? new DataWriter();
            spare = null;
            writer.WriteObject(value);
            if (writer.count != 1 || writer.depth != 0)
            {
                throw new InvalidOperationException("WriteTo has to write exactly one value, and end all that it begins.");
            }
            writer.count = 0;
            spare = writer;
            return writer.fields[0].value;
        }

        internal static MaodianValue* ConvertAll(object?[] values) => Convert(values).@as.items;

        /// <summary>Cast as it is, 0.1f would show as 0.10000000149. A decimal keeps the seven digits that were meant.</summary>
        internal static double Widen(float value)
        {
            double meant = Math.Abs(value) < 1e15f ? (double)(decimal)value : value;
            return (float)meant == value ? meant : value;
        }

        private static MaodianValue ValueOf(uint kind, MaodianContent content, int length)
        {
            return new MaodianValue { kind = kind, length = (nuint)length, @as = content };
        }

        private DataWriter WriteDictionary(IDictionary dictionary)
        {
            Begin();
            foreach (DictionaryEntry entry in dictionary)
            {
                string? key = System.Convert.ToString(entry.Key, CultureInfo.InvariantCulture);
                Name(entry.Key is Enum ? Members.DataName(key!) : key!).WriteObject(entry.Value);
            }
            return EndMap();
        }

        private Span<MaodianField> End()
        {
            if (depth == 0)
            {
                throw new InvalidOperationException("There is no Begin for this end.");
            }
            int end = count;
            count = starts[--depth];
            return new Span<MaodianField>(fields, count, end - count);
        }

        private DataWriter Add(uint kind, MaodianContent content, int length = 0)
        {
            if (count == fields.Length)
            {
                Array.Resize(ref fields, count * 2);
            }
            fields[count++] = new MaodianField { name = name, value = ValueOf(kind, content, length) };
            name = null;
            return this;
        }
    }
}
