//! Rewrites each path whose file has moved, or that starts at a file that has.

use std::ops::Range;

use maodian_document::relative_path;
use maodian_markup::Diagnostic;
use maodian_sprites::numbered;
use maodian_vfs::resolve;

use super::Plan;
use super::relocation::Relocation;
use crate::excerpt::{Excerpt, HOLE, Quoting};
use crate::facts::FileKind;
use crate::index::FileId;
use crate::paths::{file_name, fold, folder_of, split_language, without_density, without_extension};
use crate::resolve::{PathStyle, PathUse};

impl Plan<'_> {
    pub(super) fn follow_paths(&mut self, relocation: &Relocation) -> Result<(), Diagnostic> {
        let index = self.index;
        for (file, _) in index.existing() {
            for it in &index.uses_in(file).paths {
                let mut rewrite = Rewrite { plan: self, relocation, file, it };
                rewrite.follow()?;
            }
        }
        self.follow_default_entry(relocation);
        for (file, old) in index.existing().filter(|(file, _)| relocation.is_moved(*file)) {
            let (language, path) = split_language(&old.path);
            let (new_language, new_path) = split_language(relocation.path_of(file));
            let original = relocation.target(&without_density(path), true);
            let stood_in = !language.is_empty() && old.facts.kind.has_variants() && index.id_of(path).is_some();
            let was_font = !language.is_empty() && fold(folder_of(path)) == "fonts/" && !old.facts.kind.has_variants();
            let message =
                if stood_in && (new_language.is_empty() || fold(&without_density(new_path)) != fold(&original)) {
                    format!("`{}` will no longer be shown in place of `{original}`", old.path)
                } else if was_font && (new_language.is_empty() || fold(folder_of(new_path)) != "fonts/") {
                    format!("`{}` will no longer be one of its language's fonts", old.path)
                } else {
                    continue;
                };
            self.unfollowed.push(Diagnostic::warning(message));
        }
        Ok(())
    }

    /// A project that names no entry opens `main.xml`.
    fn follow_default_entry(&mut self, relocation: &Relocation) {
        let index = self.index;
        let Some(entry) = index.entry().filter(|it| relocation.is_moved(*it) && index.settings.entry_place.is_none())
        else {
            return;
        };
        let path = relocation.path_of(entry);
        match index.settings_with_default_entry() {
            Some(settings) => {
                let line_end = if index.file(settings).source.text().contains("\r\n") { "\r\n" } else { "\n" };
                let path = Excerpt::default().quoted(Quoting::Backslash('"')).escape(path).unwrap_or_default();
                self.replace(settings, 0..0, format!("entry = \"{path}\"{line_end}"));
            }
            None => {
                let warning = Diagnostic::warning("without a `maodian.toml`, a folder is opened by its `main.xml`");
                self.unfollowed.push(warning.help(format!("add one that says `entry = \"{path}\"`")));
            }
        }
    }
}

/// One use, and a move that may concern it.
struct Rewrite<'r, 'a> {
    plan: &'r mut Plan<'a>,
    relocation: &'r Relocation<'r>,
    file: FileId,
    it: &'r PathUse,
}

impl Rewrite<'_, '_> {
    fn follow(&mut self) -> Result<(), Diagnostic> {
        let it = self.it;
        let relocation = self.relocation;
        if it.is_computed() {
            return self.computed();
        }
        let target = relocation.target(&it.target, it.style.has_variants());
        if it.style == PathStyle::Frames {
            self.check_frames(&target);
        }
        if target == it.target && !it.base.is_some_and(|base| relocation.is_moved(base)) {
            return Ok(());
        }
        if let Some(expected) = relocation.fixed_page(self.file, relocation.path_of(self.file), it) {
            return self.fixed(&expected, &target);
        }
        let (old, new) = (it.written.text(), self.spell(&target));
        let still_leads_there = it.style.is_plain() && resolve(self.base(), old).is_ok_and(|now| now == target);
        if old == new || still_leads_there {
            return Ok(());
        }
        let last_piece = it.written.start_of_last_piece();
        let follows_a_folder = old[..last_piece].ends_with('/') || old[last_piece..].starts_with('/');
        if it.is_doubtful {
            self.warn(format!("this may or may not mean the file `{}`", it.target));
        } else if it.written.is_replaceable(0..old.len()) {
            self.replace(0..old.len(), &new)?;
        } else if let Some(rest) = new.strip_prefix(&old[..last_piece]).filter(|_| follows_a_folder) {
            self.replace(last_piece..old.len(), rest)?;
        } else if fold(&self.follow_folder()?) != fold(&target) {
            self.warn(format!("this path is put together from parts, and should become `{new}`"));
        }
        Ok(())
    }

    /// The file that the path starts at after the move.
    fn base(&self) -> &str {
        self.it.base.map_or("", |base| self.relocation.path_of(base))
    }

    /// How the use writes a path from the root.
    fn spell(&self, target: &str) -> String {
        let it = self.it;
        let old = self.it.written.text();
        let is_own_base = it.base.is_none_or(|base| base == self.file);
        let is_message = self.plan.index.file(self.file).facts.kind == FileKind::Messages;
        match it.style {
            PathStyle::Module => module_name(old, &it.target, target),
            PathStyle::LayoutName => {
                let stem = without_extension(target);
                let mut namesakes = self.plan.index.layouts_named(file_name(stem));
                let is_ambiguous = namesakes.any(|other| self.relocation.path_of(other) != target);
                if old.contains('/') || is_ambiguous { stem } else { file_name(stem) }.to_owned()
            }
            _ if old.starts_with(['/', '\\']) || !is_own_base && is_message => format!("/{target}"),
            // From the root it is found only for as long as there is no such file near.
            PathStyle::RootedInMarkup => format!("/{target}"),
            _ => relative_path(self.base(), target),
        }
    }

    fn fixed(&self, expected: &str, target: &str) -> Result<(), Diagnostic> {
        if fold(expected) == fold(target) {
            return Ok(());
        }
        let descriptor = &self.plan.index.file(self.file).path;
        let fault = Diagnostic::error(format!(
            "`{descriptor}` finds `{}` by a name that can't be changed in it",
            self.it.target
        ));
        Err(fault.help(format!("move `{descriptor}`, and the image goes along")))
    }

    /// A clip finds its frames by counting up from the first.
    fn check_frames(&mut self, first: &str) {
        for (steps, frame) in (1..).zip(self.plan.index.later_frames(&self.it.target)) {
            if numbered(first, steps).is_none_or(|it| fold(&it) != fold(&self.relocation.target(&frame, true))) {
                return self.warn(format!("this clip counts up from here, and will no longer come to `{frame}`"));
            }
        }
    }

    fn computed(&mut self) -> Result<(), Diagnostic> {
        let index = self.plan.index;
        let it = self.it;
        let pattern = if it.is_doubtful { it.target.clone() } else { self.follow_folder()? };
        let fixed = |pattern: &'_ str| pattern.split(HOLE).next().unwrap_or_default().to_owned();
        let old_start = fold(&fixed(&it.target));
        let new_start = fold(&fixed(&pattern));
        for file in index.files_of(it) {
            let plain =
                |path: &str| match it.style.has_variants() && !old_start.starts_with(&fold(split_language(path).0)) {
                    true => fold(&without_density(split_language(path).1)),
                    false if it.style.has_variants() => fold(&without_density(path)),
                    false => fold(path),
                };
            // It is still found if the computed parts stay as they are.
            let (old, new) = (plain(&index.file(file).path), plain(self.relocation.path_of(file)));
            if old.strip_prefix(&old_start) != new.strip_prefix(&new_start) {
                self.warn(format!("this path is computed, and may be that of `{}`", index.file(file).path));
                break;
            }
        }
        Ok(())
    }

    /// Rewrites the folders that a path begins with, as far as they are written in one piece. Returns the path from
    /// the root that it then stands for.
    fn follow_folder(&mut self) -> Result<String, Diagnostic> {
        let it = self.it;
        let text = self.it.written.text();
        let separators = if it.style == PathStyle::Module && !text.contains('/') { &['.'][..] } else { &['/', '\\'] };
        let mut ends = text.rmatch_indices(separators).map(|(at, _)| at);
        let end = ends.find(|end| it.written.is_replaceable(0..*end) && !text[..*end].contains(HOLE));
        let folder = &text[..end.map_or(0, |end| end + 1)];
        if text.starts_with(HOLE) {
            return Ok(it.target.clone());
        }
        // A stand-in for the rest of the path makes the folder a path like any other.
        let old_base = it.base.map_or("", |base| &self.plan.index.file(base).path);
        let Ok(old) = resolve(old_base, &format!("{}x", folder.replace(separators, "/"))) else {
            return Ok(it.target.clone());
        };
        let (old, new) = (folder_of(&old), self.relocation.in_folder(folder_of(&old)));
        let pattern = format!("{new}{}", it.target.get(old.len()..).unwrap_or_default());
        let stand_in = format!("{new}x");
        if it.style != PathStyle::Module && resolve(self.base(), &format!("{folder}x")).is_ok_and(|now| now == stand_in)
        {
            return Ok(pattern);
        }
        let spelt = match it.style {
            PathStyle::Module if separators == ['.'] && new.contains('.') => return Ok(it.target.clone()),
            PathStyle::Module => new.replace('/', &separators[0].to_string()),
            _ => folder_of(&self.spell(&stand_in)).to_owned(),
        };
        // The separator may be written apart from the folder, and then stays.
        let (range, spelt) = match (end, spelt.len().checked_sub(1)) {
            (Some(end @ 1..), Some(length)) => (0..end, &spelt[..length]),
            _ => (0..folder.len(), spelt.as_str()),
        };
        if !it.written.is_replaceable(range.clone()) {
            return Ok(it.target.clone());
        }
        self.replace(range, spelt)?;
        Ok(pattern)
    }

    fn replace(&mut self, range: Range<usize>, text: &str) -> Result<(), Diagnostic> {
        let span = self.it.written.span_of(range);
        let unwritable = || self.plan.refusal(self.file, span.clone(), format!("`{text}` can't be written here"));
        let text = self.it.written.escape(text).ok_or_else(unwritable)?;
        self.plan.replace(self.file, span, text);
        Ok(())
    }

    fn warn(&mut self, message: String) {
        self.plan.warn(self.file, self.it.written.span(), message);
    }
}

/// How `require` names the file `new`, in the manner in which it was given `written` for the file `old`.
fn module_name(written: &str, old: &str, new: &str) -> String {
    let stem = without_extension(new);
    let omits_init = fold(old).ends_with("/init.lua") && !written.trim_end_matches(".lua").ends_with("init");
    let stem = stem.strip_suffix("/init").filter(|_| omits_init).unwrap_or(stem);
    if written.ends_with(".lua") || stem.contains('.') || stem.ends_with("/lua") {
        new.to_owned()
    } else if written.contains(['/', '\\']) {
        stem.to_owned()
    } else {
        stem.replace('/', ".")
    }
}
