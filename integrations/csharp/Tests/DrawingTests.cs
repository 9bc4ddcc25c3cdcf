using System;
using System.Drawing;
using System.Numerics;
using System.Runtime.InteropServices;
using static Maodian.Tests.Program;

namespace Maodian.Tests
{
    internal static class DrawingTests
    {
        private const string RedBox = "<Panel id='box' pos='10 20' size='30 40' background='red'/>";

        public static void TheSoftwareRendererGivesPixels()
        {
            using Ui ui = Open(RedBox);
            using Renderer renderer = Renderer.Software();
            renderer.Render(ui);
            ReadOnlySpan<byte> pixels = renderer.Picture(out int width, out int height);
            Equal((width, height, BitConverter.ToString(pixels.Slice((25 * width + 15) * 4, 4).ToArray())), (200, 100, "FF-00-00-FF"));
        }

        public static void ABackEndGetsVerticesAndFreesAllInTheEnd()
        {
            foreach (Backend backend in new[] { new Backend(), new BufferedBackend() })
            {
                using Ui ui = Open(RedBox);
                using (var renderer = new Renderer(backend))
                {
                    renderer.Render(ui);
                    ui.Find("box").Set("pos", "15 20");
                    ui.Update(0);
                    renderer.Render(ui);
                    Equal((backend.Corner, backend.Color.R, backend.Color.G), (new Vector2(15, 20), (byte)255, (byte)0));
                    Equal((backend.Scissor, backend.Objects), (new Rectangle(0, 0, 200, 100), backend is BufferedBackend ? 2 : 1));
                }
                Equal(backend.Objects, 0);
            }
        }

        public static void ABackEndsExceptionComesOutOfRender()
        {
            using Ui ui = Open(RedBox);
            var backend = new Backend { Failure = new InvalidOperationException("device lost") };
            using var renderer = new Renderer(backend);
            Throws<InvalidOperationException>("device lost", () => renderer.Render(ui));
            backend.Failure = null;
            renderer.Render(ui);
        }

        public static void ASteadyFrameMakesNoGarbage()
        {
            using Ui ui = Open("<Repeat items='{raid}'><Label text='{item.name} {item.hp}'/></Repeat><Label id='clock'/>" + RedBox);
            using var renderer = new Renderer(new BufferedBackend());
            var raid = new Raid();
            Widget box = ui.Find("box");
            long before = 0;
            for (int frame = 0; frame < 40; frame++)
            {
                if (frame == 10)
                {
                    before = GC.GetAllocatedBytesForCurrentThread();
                }
                raid.Health = frame;
                ui.SetData("raid", raid);
                ui.SetData("zone", "竹林");
                ui.SetData("time", frame / 60f);
                box.Set("opacity", frame / 40.0);
                ui.PointerMove(frame, 30);
                ui.PadButton("south", false);
                ui.Update(1 / 60.0);
                renderer.Render(ui);
                _ = ui.Caret;
            }
            Equal(GC.GetAllocatedBytesForCurrentThread() - before, 0);
            Equal(ui.GetData<int>("raid[40].hp"), 39);
        }

        private sealed class Raid : IData
        {
            public int Health;

            public void WriteTo(DataWriter writer)
            {
                writer.Begin();
                for (int unit = 0; unit < 40; unit++)
                {
                    writer.Begin().Name("name").Write("Ada").Name("hp").Write(Health).EndMap();
                }
                writer.EndList();
            }
        }

        private class Backend : IBackend
        {
            public int Objects;
            public Vector2 Corner;
            public Rgba Color;
            public Rectangle Scissor;
            public Exception? Failure;

            public void CreateTexture(int texture, int width, int height) => Objects++;

            public void WriteTexture(int texture, Rectangle area, ReadOnlySpan<byte> pixels) => Equal(pixels.Length, area.Width * area.Height * 4);

            public void DestroyTexture(int texture) => Objects--;

            public void Draw(Draw draw)
            {
                if (Failure != null)
                {
                    throw Failure;
                }
                Vertex first = FirstVertex(draw);
                Corner = Vector2.Transform(first.Position, draw.Transform);
                Color = first.Color;
                Scissor = draw.Scissor;
            }

            protected virtual Vertex FirstVertex(Draw draw) => MemoryMarshal.GetReference(draw.Vertices);
        }

        /// <summary>It keeps one buffer.</summary>
        private sealed class BufferedBackend : Backend, IBufferedBackend
        {
            private readonly Vertex[] kept = new Vertex[8192];
            private bool hasBuffer;

            public void SetBuffer(int buffer, ReadOnlySpan<Vertex> vertices)
            {
                Objects += hasBuffer ? 0 : 1;
                hasBuffer = true;
                vertices.CopyTo(kept);
            }

            public void WriteBuffer(int buffer, int first, ReadOnlySpan<Vertex> vertices) => vertices.CopyTo(kept.AsSpan(first));

            public void DestroyBuffer(int buffer) => Objects--;

            protected override Vertex FirstVertex(Draw draw) => kept[draw.FirstVertex];
        }
    }
}
