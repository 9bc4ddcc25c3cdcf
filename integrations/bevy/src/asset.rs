//! Layouts as assets.

use std::path::{Path, PathBuf};

use bevy::asset::io::{ErasedAssetReader, Reader};
use bevy::asset::{AssetLoader, AssetPath, LoadContext};
use bevy::prelude::*;
use bevy::tasks::futures_lite::StreamExt;
use maodian::files::{Archive, Memory, PROJECT_FILE, Vfs, extension};

/// A layout with the files of its project, from a layout file, a `maodian.toml`, a zip or a pack.
///
/// A layout's project is the nearest folder above it with a `maodian.toml`, else its own folder. All of that folder is
/// read, and with Bevy's `file_watcher` a change to any file reloads the UI.
#[derive(Asset, TypePath)]
pub struct Layout {
    pub(crate) files: Vfs,
    /// Without one, the project's entry.
    pub(crate) path: Option<String>,
}

#[derive(TypePath)]
pub(crate) struct Loader(AssetServer);

impl FromWorld for Loader {
    fn from_world(world: &mut World) -> Self {
        Self(world.resource::<AssetServer>().clone())
    }
}

impl AssetLoader for Loader {
    type Asset = Layout;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<Layout> {
        let asset = context.path().clone();
        let name = asset.path().to_string_lossy();
        if !matches!(&*extension(&name), "xml" | "json" | "lua" | "toml") {
            let mut bytes = Vec::new();
            reader.read_to_end(&mut bytes).await?;
            return Ok(Layout { files: Archive::from_bytes(&name, bytes)?.into(), path: None });
        }

        let source = self.0.get_source(asset.source())?.reader();
        let root = find_root(source, asset.path()).await;
        let from_root = |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/");
        let mut files = Memory::new();
        for path in list(source, root).await? {
            let name = from_root(&path);
            let file = AssetPath::from_path_buf(path).with_source(asset.source().clone_owned());
            // Reading it through the context is what makes Bevy watch it.
            files.insert(&name, context.read_asset_bytes(file).await?);
        }
        Ok(Layout { files: files.into(), path: Some(from_root(asset.path())).filter(|path| path != PROJECT_FILE) })
    }
}

async fn find_root<'a>(source: &dyn ErasedAssetReader, layout: &'a Path) -> &'a Path {
    for folder in layout.ancestors().skip(1) {
        if source.read(&folder.join(PROJECT_FILE)).await.is_ok() {
            return folder;
        }
    }
    layout.parent().unwrap_or(layout)
}

async fn list(source: &dyn ErasedAssetReader, root: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut folders) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        let paths: Vec<_> = source.read_directory(&folder).await?.collect().await;
        for path in paths {
            if source.is_directory(&path).await? { &mut folders } else { &mut files }.push(path);
        }
    }
    Ok(files)
}
