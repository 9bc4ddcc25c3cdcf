using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Maodian.Interop;
using static Maodian.Interop.Native;

namespace Maodian
{
    /// <summary>Where images are decoded and glyphs are rasterised.</summary>
    public enum Loading
    {
        /// <summary>In the frame that needs them. A new UI does this.</summary>
        Immediate = MAODIAN_LOADING_IMMEDIATE,
        /// <summary>On the UI's thread, a little in each update.</summary>
        Spread = MAODIAN_LOADING_SPREAD,
        /// <summary>On up to four threads of Maodian's own.</summary>
        Threads = MAODIAN_LOADING_THREADS,
    }

    public sealed unsafe partial class Ui
    {
        /// <summary>Opens a project's folder, a zip, APK or pack, or a lone layout file, in place of any mounts.</summary>
        public void OpenPath(string path)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_open_path(Handle, Scratch.Text(path)));
        }

        /// <summary>Adds the files of a folder, zip, APK or pack. A later mount overrides an earlier one.</summary>
        public void MountPath(string path)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_mount_path(Handle, Scratch.Text(path)));
        }

        /// <summary>Adds the files of a zip or pack in memory, which is copied. <paramref name="name"/> is for messages.</summary>
        public void MountArchive(string name, ReadOnlySpan<byte> archive)
        {
            using Scratch scratch = Scratch.Open();
            fixed (byte* bytes = &MemoryMarshal.GetReference(archive))
            {
                Check(maodian_mount_archive(Handle, Scratch.Text(name), bytes, (nuint)archive.Length));
            }
        }

        /// <summary>
        /// Adds the game's own way to read files, which gives null for one that it lacks. <paramref name="paths"/> may
        /// list them all, which is needed to find the languages and to ignore letter case.
        /// </summary>
        public void MountReader(Func<string, byte[]?> read, IReadOnlyList<string>? paths = null)
        {
            using Scratch scratch = Scratch.Open();
            int count = paths?.Count ?? 0;
            byte** listed = paths == null ? null : (byte**)Scratch.Take<IntPtr>(count);
            for (int index = 0; index < count; index++)
            {
                listed[index] = Scratch.Text(paths![index]);
            }
            Check(maodian_mount_reader(Handle, listed, (nuint)count, Callbacks.Reader, Callbacks.Hold(new Lender(read)),
                Callbacks.Release));
        }

        /// <summary>Applies the mounted <c>maodian.toml</c>, and opens a layout, or else the project's entry.</summary>
        public void OpenProject(string? layout = null)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_open_project(Handle, Scratch.Text(layout)));
        }

        /// <summary>
        /// Opens a layout, and gives its first widget. It reads <paramref name="args"/> as <c>ui.args</c>, and
        /// <paramref name="options"/> are those of Lua's <c>ui.open</c>, such as <c>new { Single = true }</c>.
        /// </summary>
        public Widget Open(string path, object? args = null, object? options = null)
        {
            using Scratch scratch = Scratch.Open();
            ulong first;
            Check(maodian_open_with(Handle, Scratch.Text(path), DataWriter.Convert(args), DataWriter.Convert(options), &first));
            return new Widget(this, first);
        }

        /// <summary>Opens <paramref name="source"/> as the layout at a path, whose extension gives its format.</summary>
        public Widget OpenText(string path, string source)
        {
            using Scratch scratch = Scratch.Open();
            ulong first;
            Check(maodian_open_text(Handle, Scratch.Text(path), Scratch.Text(source), &first));
            return new Widget(this, first);
        }

        /// <summary>Reads the open layouts and their files again. If one is faulty, the UI goes on as it was.</summary>
        public void Reload() => Check(maodian_reload(Handle));

        /// <summary>Adds a fallback font, which is copied.</summary>
        public void AddFont(ReadOnlySpan<byte> font)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(font))
            {
                Check(maodian_add_font(Handle, bytes, (nuint)font.Length));
            }
        }

        /// <summary>Allows or forbids the machine's fonts as last fallbacks. They are allowed at first.</summary>
        public void SetSystemFonts(bool areAllowed) => Check(maodian_set_system_fonts(Handle, areAllowed));

        /// <summary>Lets layouts show <c>host:NAME</c>: the premultiplied texture that the back end knows by a number.</summary>
        public void SetHostTexture(string name, ulong number, int width, int height)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_set_host_texture(Handle, Scratch.Text(name), number, checked((uint)width), checked((uint)height)));
        }

        /// <summary>Chooses where images are decoded and glyphs are rasterised.</summary>
        public void SetLoading(Loading loading) => Check(maodian_set_loading(Handle, (uint)loading));

        /// <summary>Keeps one copy of fonts and art between this UI and another. Call it before this one loads anything.</summary>
        public void ShareResources(Ui from) => Check(maodian_share_resources(Handle, from.Handle));

        /// <summary>Answers the system's warning that memory is low: all that is not on the screen is freed.</summary>
        public void LowMemory() => Check(maodian_low_memory(Handle));

        /// <summary>Loads the store from a file, and saves it there after changes. Call it before opening.</summary>
        public void KeepStore(string path)
        {
            using Scratch scratch = Scratch.Open();
            Check(maodian_keep_store(Handle, Scratch.Text(path)));
        }
    }
}
