using System;
using System.Collections.Generic;
using System.Drawing;
using System.Runtime.CompilerServices;
using System.Text;
using System.Threading;
using static Maodian.Tests.Program;

namespace Maodian.Tests
{
    internal static class UiTests
    {
        public static void MistakesAreExceptions()
        {
            using Ui ui = Open("<Label id='a'/>");
            Equal(Throws<MaodianException>("nothing", () => ui.Find("nothing")).Kind, ErrorKind.Unknown);
            Throws<MaodianException>("bad.xml:2", () => ui.OpenText("bad.xml", "<Layout>\n<Lable/></Layout>"));
            Throws<ArgumentException>("U+0000", () => ui.Find("a\0b"));

            Widget label = ui.Find("a");
            label.Remove();
            Equal((label.IsAlive, default(Widget).IsAlive), (false, false));
            Equal(Throws<MaodianException>("", () => label.Set("text", "late")).Kind, ErrorKind.Handle);

            ErrorKind? fromAnotherThread = null;
            var thread = new Thread(() => fromAnotherThread = Throws<MaodianException>("", () => ui.Update(0)).Kind);
            thread.Start();
            thread.Join();
            Equal(fromAnotherThread, ErrorKind.Handle);

            ui.Dispose();
            Throws<ObjectDisposedException>("", () => ui.Update(0));
        }

        public static void WidgetsAreMadeChangedAndAnimated()
        {
            using Ui ui = Open("<Panel id='row' pos='10 20' size='100 50'/>");
            Widget row = ui.Find("row");
            Widget label = ui.Create("Label");
            row.Add(label);
            label.Set("size", "50% 30");
            label.Bind("text", "name .. '!'");
            ui.SetData("name", "李白");
            label.Tween(new { Opacity = 0.5 }, 1);
            ui.Update(0);
            ui.Update(2);
            Equal((label.Get<string>("text"), label.Get<float>("opacity")), ("李白!", 0.5f));
            Equal(label.Rect, new RectangleF(10, 20, 50, 30));
            Equal((label.Parent, row.Children.Count, row.Children[0], ui.Root.Parent), (row, 1, label, null));
        }

        public static void HandlersHearEventsUntilTheyAreDisposed()
        {
            using Ui ui = Open("<Panel id='outer'><Button id='ok' size='50 50' on-click='ui.send(\"buy\", {count = 2})'/></Panel>");
            var heard = new List<string>();
            ui.MessageSent += (name, value) => heard.Add($"{name} {Values.To<Dictionary<string, int>>(value)["count"]}");
            ui.Find("outer").On("click", _ => heard.Add("outer"));
            IDisposable inner = ui.Find("ok").On("click", click =>
            {
                heard.Add($"{click.Name} at {click.Position.X} {click.Target == ui.Find("ok")}");
                click.Stop();
            });
            Equal(ui.Click(10, 10), true);
            inner.Dispose();
            ui.Update(1);
            ui.Click(10, 10);
            Equal(string.Join(", ", heard), "click at 10 True, buy 2, outer");
        }

        public static void AnExceptionInAHandlerIsLoggedAndOneInAFunctionReachesTheScript()
        {
            using Ui ui = Open("<Button id='ok' size='50 50'/><Script>function pay() return select(2, pcall(host.pay)) end</Script>");
            var logged = new List<(LogLevel Level, string Text)>();
            ui.Logged += (level, text) => logged.Add((level, text));
            ui.Find("ok").On("click", _ => throw new InvalidOperationException("no bag"));
            ui.RegisterFunction("pay", _ => throw new InvalidOperationException("no gold"));
            ui.Click(10, 10);
            ui.Update(0);
            Equal((logged.Count, logged[0].Level, logged[0].Text.Contains("no bag")), (1, LogLevel.Error, true));
            Equal(ui.CallScript("pay")?.ToString()?.Contains("no gold"), true);
        }

        public static void FunctionsGoBothWays()
        {
            using Ui ui = Open("<Script>function ask(n) return host.later(n, function(x) ui.data.got = x end) end</Script>");
            ScriptFunction? kept = null;
            ui.RegisterFunction("later", arguments =>
            {
                kept = ((ScriptFunction)arguments[1]!).Keep();
                // This call's memory lies beside that of the one which is running.
                ui.SetData("asked", new string('x', 100_000));
                return (long)arguments[0]! * 2;
            });
            Equal(ui.CallScript("ask", 21), 42L);
            ui.After(1, () => kept!.Call("answer"));
            ui.After(1, () => kept!.Call("cancelled")).Dispose();
            ui.Update(2);
            kept!.Dispose();
            Equal(ui.GetData<string>("got"), "answer");
        }

        public static void APlayerTypesComposesAndPastes()
        {
            using Ui ui = Open("<Edit id='say' width='150'/>");
            var clipboard = new Clipboard { Text = "🙂" };
            ui.SetClipboard(clipboard);
            Equal(ui.Caret, null);
            ui.Find("say").Focus();
            ui.TypeText("a\0");
            ui.Compose("ni");
            ui.TypeText("你");
            ui.SetModifiers(Modifiers.Ctrl);
            foreach (string key in new[] { "v", "a", "c" })
            {
                ui.Key(key, true);
                ui.Key(key, false);
            }
            Equal((clipboard.Text, ui.HoldsKeys, ui.Caret.HasValue), ("a你🙂", true, true));
        }

        public static void FilesComeFromTheGamesReader()
        {
            using var ui = new Ui();
            var files = new Dictionary<string, string>
            {
                ["maodian.toml"] = "format = 1",
                ["main.xml"] = "<Layout/>",
                ["窗口.xml"] = "<Layout><Label text='{args.max_count}'/></Layout>",
                ["languages/en.ftl"] = "cost = { $price } gold",
            };
            ui.MountReader(path => files.TryGetValue(path, out string? text) ? Encoding.UTF8.GetBytes(text) : null,
                new List<string>(files.Keys));
            ui.OpenProject();
            Widget window = ui.Open("窗口.xml", new { MaxCount = 7 }, new { Single = true });
            Equal((window.Get<string>("text"), ui.Open("窗口.xml", null, new { Single = true })), ("7", window));
            Equal(ui.Translate("cost", new { Price = 3 }), "3 gold");
        }

        public static void DisposingLetsGoOfTheGamesObjects()
        {
            // Mono takes any word on a stack for a reference, so the objects live on a thread that then ends.
            WeakReference? handler = null;
            var thread = new Thread(() => handler = HandlerOfADisposedUi());
            thread.Start();
            thread.Join();
            GC.Collect();
            Equal(handler!.IsAlive, false);
        }

        [MethodImpl(MethodImplOptions.NoInlining)]
        private static WeakReference HandlerOfADisposedUi()
        {
            using Ui ui = Open("<Button id='ok'/>");
            var state = new List<string>();
            ui.Find("ok").On("click", click => state.Add(click.Name));
            ui.RegisterFunction("count", _ => state.Count);
            ui.Logged += (_, text) => state.Add(text);
            return new WeakReference(state);
        }

        private sealed class Clipboard : IClipboard
        {
            public string Text { get; set; } = "";
        }
    }
}
