//! The listings in `api/` are the public surface, so that no change to it goes unseen.
//!
//! `MAODIAN_UPDATE=1` rewrites them.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    Attribute, Fields, ImplItem, Item, ItemConst, ItemEnum, ItemFn, ItemMod, ItemStruct, ItemTrait, Signature,
    TraitItem, Visibility,
};

/// The C library's interface is its header, and the rest are parts of the program.
const UNLISTED: [&str; 9] = ["bench", "c", "cli", "document", "editor", "import", "index", "tools", "translation"];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

#[track_caller]
fn compare(name: &str, listing: &str) {
    let path = root().join("api").join(name);
    if std::env::var_os("MAODIAN_UPDATE").is_some() {
        fs::write(&path, listing).unwrap();
    }
    let kept = fs::read_to_string(&path).unwrap_or_default();
    let [old, new] = [&kept, listing].map(|text| text.lines().collect::<BTreeSet<_>>());
    let (gone, added): (Vec<_>, Vec<_>) = (old.difference(&new).collect(), new.difference(&old).collect());
    assert!(kept.lines().eq(listing.lines()), "api/{name} is stale. Gone: {gone:#?}\nAdded: {added:#?}");
}

fn spelt(tokens: impl ToTokens) -> String {
    let tight = [" :: ", " < ", " <", " >", " ,", " :", " (", "& ", " ;", "# ", "! ", "? "];
    tight
        .iter()
        .fold(tokens.to_token_stream().to_string(), |text, loose| text.replace(loose, loose.trim()))
        .replace("->(", "-> (")
}

/// The attributes that are part of a promise.
fn promises(attributes: &[Attribute]) -> String {
    let is_promise =
        |it: &&Attribute| ["derive", "non_exhaustive", "repr", "cfg"].iter().any(|name| it.path().is_ident(name));
    attributes.iter().filter(is_promise).map(|it| format!(" {}", spelt(it))).collect()
}

fn is_hidden(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| spelt(it) == "#[doc(hidden)]")
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn bare(mut fields: Fields) -> Fields {
    fields.iter_mut().for_each(|field| field.attrs.clear());
    fields
}

/// What a declaration starts with.
fn head(input: syn::parse::ParseStream) -> syn::Result<(Vec<Attribute>, Visibility)> {
    let head = (input.call(Attribute::parse_outer)?, input.parse()?);
    input.parse::<TokenStream>().map(|_| head)
}

/// The names, outside attributes, that `mark` alone follows.
fn names_before(mark: char, tokens: TokenStream) -> Vec<String> {
    let tokens = Vec::from_iter(tokens);
    let names = tokens.windows(2).flat_map(|pair| match pair {
        [TokenTree::Ident(name), TokenTree::Punct(it)] if it.as_char() == mark && it.spacing() == Spacing::Alone => {
            vec![name.to_string()]
        }
        [TokenTree::Ident(_), TokenTree::Group(body)] => names_before(mark, body.stream()),
        _ => Vec::new(),
    });
    names.collect()
}

/// The lint `unreachable_pub` sees to it that whatever says `pub` can be reached.
#[derive(Default)]
struct Listing {
    lines: BTreeSet<String>,
    types: BTreeSet<String>,
    /// The names of items that only our own crates are to use.
    hidden: BTreeSet<String>,
    /// Each type's name, and a trait that it implements.
    implementations: Vec<(String, String)>,
}

impl Listing {
    fn read(&mut self, path: &Path) {
        if path.is_dir() {
            // Files come first, since they say which of the folders are hidden modules.
            let mut paths: Vec<_> = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()).collect();
            paths.sort_by_key(|path| path.is_dir());
            for path in paths {
                if !self.hidden.iter().any(|name| path.ends_with(name)) {
                    self.read(&path);
                }
            }
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            syn::parse_file(&fs::read_to_string(path).unwrap())
                .unwrap()
                .items
                .into_iter()
                .for_each(|item| self.add(item));
        }
    }

    fn add_type(
        &mut self,
        kind: &str,
        name: &(impl Display + ?Sized),
        attributes: &[Attribute],
        members: impl Iterator<Item = String>,
    ) {
        self.types.insert(name.to_string());
        self.lines.insert(format!("{name}: {kind}{}", promises(attributes)));
        self.lines.extend(members.map(|member| format!("{name}: {member}")));
    }

    fn add(&mut self, item: Item) {
        let line = match item {
            Item::Fn(ItemFn { attrs, sig: Signature { ident, .. }, .. })
            | Item::Const(ItemConst { attrs, ident, .. })
            | Item::Mod(ItemMod { attrs, ident, .. })
            | Item::Struct(ItemStruct { attrs, ident, .. })
            | Item::Enum(ItemEnum { attrs, ident, .. })
            | Item::Trait(ItemTrait { attrs, ident, .. })
                if is_hidden(&attrs) =>
            {
                self.hidden.insert(ident.to_string());
                return;
            }
            Item::Fn(it) if is_public(&it.vis) => spelt(it.sig),
            Item::Const(it) if is_public(&it.vis) => format!("const {}: {}", it.ident, spelt(it.ty)),
            Item::Static(it) if is_public(&it.vis) => format!("static {}: {}", it.ident, spelt(it.ty)),
            Item::Type(it) if is_public(&it.vis) => format!("type {} = {}", it.ident, spelt(it.ty)),
            Item::Mod(it) if is_public(&it.vis) => format!("mod {}{}", it.ident, promises(&it.attrs)),
            Item::Use(it) if is_public(&it.vis) => return self.add_use("use ", &it.tree),
            Item::Macro(it) if it.attrs.iter().any(|it| it.path().is_ident("macro_export")) => {
                format!("macro {}", spelt(it.ident))
            }
            Item::Macro(it) => return self.add_declared(&it.mac),
            Item::Struct(it) if is_public(&it.vis) => {
                let fields = bare(it.fields).into_iter().filter(|field| is_public(&field.vis)).map(spelt);
                return self.add_type("struct", &it.ident, &it.attrs, fields);
            }
            Item::Enum(it) if is_public(&it.vis) => {
                let variants = it.variants.into_iter().map(|it| format!("{}{}", it.ident, spelt(bare(it.fields))));
                return self.add_type("enum", &it.ident, &it.attrs, variants);
            }
            Item::Trait(it) if is_public(&it.vis) => {
                let methods = it.items.iter().filter_map(|item| match item {
                    TraitItem::Fn(it) => Some(spelt(&it.sig) + if it.default.is_some() { " {…}" } else { ";" }),
                    _ => None,
                });
                return self.add_type("trait", &it.ident, &it.attrs, methods);
            }
            Item::Impl(it) => return self.add_members(it),
            _ => return,
        };
        self.lines.insert(line);
    }

    /// Adds the types and constants that a call of a macro declares.
    fn add_declared(&mut self, call: &syn::Macro) {
        let tokens = || call.tokens.clone();
        match &*call.path.segments.last().unwrap().ident.to_string() {
            "keywords" => syn::parse2::<syn::File>(tokens()).unwrap().items.into_iter().for_each(|mut item| {
                if let Item::Enum(it) = &mut item {
                    it.attrs.push(syn::parse_quote!(#[non_exhaustive]));
                }
                self.add(item);
            }),
            "keys" => self.add_type(
                "enum",
                "Key",
                &[syn::parse_quote!(#[non_exhaustive])],
                names_before('=', tokens()).into_iter(),
            ),
            "bitflags" => {
                let (attributes, visibility) = call.parse_body_with(head).unwrap();
                if is_public(&visibility) && !is_hidden(&attributes) {
                    let flags = names_before('=', tokens()).into_iter().map(|name| format!("const {name}"));
                    self.add_type("struct", &names_before(':', tokens())[0], &attributes, flags);
                }
            }
            "properties" if is_public(&call.parse_body_with(head).unwrap().1) => {
                self.lines.extend(names_before(':', tokens()).iter().map(|name| format!("const {name}: Property")));
            }
            _ => {}
        }
    }

    fn add_use(&mut self, prefix: &str, tree: &syn::UseTree) {
        match tree {
            syn::UseTree::Path(path) => self.add_use(prefix, &path.tree),
            syn::UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_use(prefix, tree)),
            leaf => _ = self.lines.insert(format!("{prefix}{}", spelt(leaf))),
        }
    }

    fn add_members(&mut self, block: syn::ItemImpl) {
        let owner = spelt(&block.self_ty).split('<').next().unwrap().to_owned();
        self.implementations.extend(block.trait_.map(|(_, path, _)| (owner.clone(), spelt(quote!(impl #path)))));
        self.lines.extend(block.items.into_iter().filter_map(|item| match item {
            ImplItem::Fn(it) if is_public(&it.vis) && !is_hidden(&it.attrs) => {
                Some(format!("{owner}: {}", spelt(it.sig)))
            }
            ImplItem::Const(it) if is_public(&it.vis) => Some(format!("{owner}: const {}: {}", it.ident, spelt(it.ty))),
            _ => None,
        }));
    }
}

fn compare_crate(name: &str, folder: &Path) {
    let mut listing = Listing::default();
    listing.read(&folder.join("src"));
    let of_public_types = listing.implementations.iter().filter(|(owner, _)| listing.types.contains(owner));
    listing.lines.extend(of_public_types.map(|(owner, what)| format!("{owner}: {what}")));
    listing.lines.retain(|line| !listing.hidden.contains(line.trim_start_matches("use ").split(':').next().unwrap()));
    compare(&format!("{name}.txt"), &listing.lines.into_iter().map(|line| line + "\n").collect::<String>());
}

#[test]
fn the_rust_interface_is_as_listed() {
    for entry in fs::read_dir(root().join("crates")).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if !UNLISTED.contains(&name.trim_start_matches("maodian-")) {
            compare_crate(&name, &entry.path());
        }
    }
    compare_crate("maodian-bevy", &root().join("integrations/bevy"));
}

#[test]
#[cfg(feature = "window")]
fn the_commands_and_flags_are_as_listed() {
    let help = |command: &str| {
        crate::sandbox::Sandbox::new().run(&format!("{command} -h")).passed().out.replace("maodian.exe", "maodian")
    };
    let overview = help("");
    let listed = overview
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let pages = listed.filter(|command| *command != "help").map(|command| format!("\n{}", help(command)));
    compare("commands.txt", &(overview.clone() + &pages.collect::<String>()));
}
