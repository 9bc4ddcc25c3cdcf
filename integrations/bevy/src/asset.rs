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
    #[dependency]
    pub(crate) files: Handle<Files>,
    /// Without one, the project's entry.
    pub(crate) path: Option<String>,
}

/// A project's files, which its layouts share. A folder's are loaded under the path of its first file by [`rank`].
#[derive(Asset, TypePath)]
pub(crate) struct Files(pub(crate) Vfs);

#[derive(TypePath)]
struct LayoutLoader(AssetServer);

#[derive(TypePath)]
struct FolderLoader(AssetServer);

pub(crate) fn register(app: &mut App) {
    let server = app.world().resource::<AssetServer>().clone();
    app.init_asset::<Layout>().register_asset_loader(LayoutLoader(server.clone()));
    app.init_asset::<Files>().register_asset_loader(FolderLoader(server));
}

impl AssetLoader for LayoutLoader {
    type Asset = Layout;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, reader: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<Layout> {
        let asset = context.path().clone();
        let name = asset.path().to_string_lossy();
        if !matches!(&*extension(&name), "xml" | "json" | "lua" | "toml") {
            let files = Files(Archive::from_bytes(&name, read_all(reader).await?)?.into());
            return Ok(Layout { files: context.add_labeled_asset("files".to_owned(), files), path: None });
        }

        let source = self.0.get_source(asset.source())?.reader();
        let root = find_root(source, asset.path()).await;
        let first = list(source, root).await?.files.into_iter().min_by(|a, b| rank(a).cmp(&rank(b)));
        let files = context.load(beside(&asset, first.unwrap_or_else(|| asset.path().to_owned())));
        Ok(Layout { files, path: Some(name_in(root, asset.path())).filter(|path| path != PROJECT_FILE) })
    }
}

impl AssetLoader for FolderLoader {
    type Asset = Files;
    type Settings = ();
    type Error = BevyError;

    async fn load(&self, _: &mut dyn Reader, (): &(), context: &mut LoadContext<'_>) -> Result<Files> {
        let asset = context.path().clone();
        let (source, root) =
            (self.0.get_source(asset.source())?.reader(), asset.path().parent().unwrap_or(asset.path()));
        let mut files = Memory::new();
        for path in walk(source, root).await? {
            let name = name_in(root, &path);
            // Bevy watches what is read through the context, and overflows its stack if such reads form a cycle.
            let bytes = if rank(&path) > rank(asset.path()) {
                context.read_asset_bytes(beside(&asset, path)).await?
            } else {
                read_all(&mut *source.read(&path).await?).await?
            };
            files.insert(&name, bytes);
        }
        Ok(Files(files.into()))
    }
}

/// Orders files by depth and then by name, with the project's file first, since it is the least likely to be deleted.
fn rank(path: &Path) -> (usize, bool, &Path) {
    (path.components().count(), !path.ends_with(PROJECT_FILE), path)
}

fn beside(asset: &AssetPath<'_>, path: PathBuf) -> AssetPath<'static> {
    AssetPath::from_path_buf(path).with_source(asset.source().clone_owned())
}

fn name_in(root: &Path, path: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

async fn read_all(reader: &mut dyn Reader) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes).await?;
    Ok(bytes)
}

async fn find_root<'a>(source: &dyn ErasedAssetReader, layout: &'a Path) -> &'a Path {
    for folder in layout.ancestors().skip(1) {
        if source.read(&folder.join(PROJECT_FILE)).await.is_ok() {
            return folder;
        }
    }
    layout.parent().unwrap_or(layout)
}

#[derive(Default)]
struct Listing {
    files: Vec<PathBuf>,
    folders: Vec<PathBuf>,
}

async fn list(source: &dyn ErasedAssetReader, folder: &Path) -> Result<Listing> {
    let mut listing = Listing::default();
    let paths: Vec<_> = source.read_directory(folder).await?.collect().await;
    for path in paths.into_iter().filter(|path| !name_in(folder, path).starts_with('.')) {
        if source.is_directory(&path).await? { &mut listing.folders } else { &mut listing.files }.push(path);
    }
    Ok(listing)
}

async fn walk(source: &dyn ErasedAssetReader, root: &Path) -> Result<Vec<PathBuf>> {
    let mut all = list(source, root).await?;
    while let Some(folder) = all.folders.pop() {
        let inner = list(source, &folder).await?;
        all.files.extend(inner.files);
        all.folders.extend(inner.folders);
    }
    Ok(all.files)
}
