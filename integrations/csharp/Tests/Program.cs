using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Maodian.Tests
{
    /// <summary>Runs each public method of the tests' classes. It uses no package, so that any runtime can.</summary>
    internal static class Program
    {
        public static Ui Open(string widgets)
        {
            var ui = new Ui();
            ui.SetSystemFonts(false);
            // Warnings are only of the Chinese glyphs that the built-in font lacks.
            ui.Logged += (_, _) => { };
            ui.Resize(200, 100);
            ui.OpenText("main.xml", $"<Layout>{widgets}</Layout>");
            ui.Update(0);
            return ui;
        }

        public static bool Click(this Ui ui, float x, float y) => ui.PointerDown(x, y) & ui.PointerUp(x, y);

        public static void Equal<T>(T found, T expected)
        {
            if (!EqualityComparer<T>.Default.Equals(found, expected))
            {
                throw new InvalidOperationException($"expected {expected}, found {found}");
            }
        }

        public static T Throws<T>(string words, Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception) when (exception.Message.Contains(words))
            {
                return exception;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name} with `{words}`");
        }

        private static int Main()
        {
            int failures = 0;
            const BindingFlags Tests = BindingFlags.Public | BindingFlags.Static;
            MethodInfo[] tests = new[] { typeof(UiTests), typeof(DataTests), typeof(DrawingTests) }
                .SelectMany(type => type.GetMethods(Tests)).ToArray();
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException failure)
                {
                    Console.Error.WriteLine($"{test.Name}: {failure.InnerException}");
                    failures++;
                }
            }
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }
    }
}
