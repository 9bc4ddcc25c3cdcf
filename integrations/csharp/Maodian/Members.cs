using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Maodian
{
    /// <summary>The public fields and properties of a type, under the names that they have as data.</summary>
    internal static class Members
    {
        private static readonly ConcurrentDictionary<Type, Member[]> Known = new ConcurrentDictionary<Type, Member[]>();
        private static readonly Regex WordStart = new Regex("(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])");

        /// <summary><c>MaxHP</c> becomes <c>max_hp</c>.</summary>
        public static string DataName(string name) => WordStart.Replace(name, "_").ToLowerInvariant();

        public static Member[] Of(Type type) => Known.GetOrAdd(type, Find);

        private static Member[] Find(Type type)
        {
            const BindingFlags Public = BindingFlags.Public | BindingFlags.Instance;
            var fields = type.GetFields(Public).Select(it => new Member(it.Name, it.FieldType, it.GetValue, it.SetValue));
            // A vector's `normalized` is another vector, and so on without end.
            var properties = type.GetProperties(Public)
                .Where(it => it.GetGetMethod() != null && it.GetIndexParameters().Length == 0)
                .Where(it => !(type.IsValueType && it.PropertyType == type))
                .Select(it => new Member(it.Name, it.PropertyType, it.GetValue, it.CanWrite ? it.SetValue : null));
            return fields.Concat(properties).ToArray();
        }

        public sealed class Member
        {
            public Member(string name, Type type, Func<object, object?> get, Action<object, object?>? set)
            {
                Name = DataName(name);
                Type = type;
                Get = get;
                Set = set;
            }

            public string Name { get; }
            public Type Type { get; }
            public Func<object, object?> Get { get; }
            public Action<object, object?>? Set { get; }
        }
    }
}
