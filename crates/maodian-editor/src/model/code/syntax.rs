//! Parses Lua, however deeply it nests.

use full_moon::ast::Ast;
use maodian_document::escape;

/// Lua refuses code that nests deeper than this.
const DEEPEST: usize = 200;
/// The parser is recursive and has large stack frames. This is ample for `DEEPEST` levels.
const STACK_BYTES: usize = 64 << 20;

/// Whether code can be parsed without overflowing the stack. The parser has no depth limit, so long code is first
/// checked by Lua, which has one. So is code with a backtick, since the parser panics at one outside a string.
fn is_safe_to_parse(code: &str) -> bool {
    let layout = || format!("<Layout><Script>{}</Script></Layout>", escape(code));
    (code.len() <= DEEPEST && !code.contains('`')) || !maodian::new_ui().check_text("code.xml", &layout()).has_errors()
}

/// What `read` finds in the syntax tree of `code`, or `None` if that doesn't parse.
pub(crate) fn read_tree<T: Send>(code: &str, read: impl FnOnce(&Ast) -> T + Send) -> Option<T> {
    if !is_safe_to_parse(code) {
        return None;
    }
    std::thread::scope(|scope| {
        let parse = || full_moon::parse(code).ok().map(|tree| read(&tree));
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, parse).ok()?.join().ok()?
    })
}
