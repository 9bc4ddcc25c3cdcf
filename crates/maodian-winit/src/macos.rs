//! Gets the text that a Mac's input method inserts without composing it, such as `，` for the comma key.
//!
//! winit 0.30 drops such text, and reports the key's own `,`. It does commit text that was marked first, so two methods
//! of its view are wrapped to mark the text just before it is inserted.

#![allow(unsafe_code, reason = "Objective-C's methods are replaced and called")]

use std::cell::RefCell;
use std::mem::transmute;
use std::sync::{Once, OnceLock};

use objc2::rc::Retained;
use objc2::runtime::{AnyClass, AnyObject, Imp, NSObject, NSObjectProtocol, Sel};
use objc2::{ClassType, msg_send, msg_send_id, sel};
use objc2_foundation::{NSAttributedString, NSNotFound, NSRange, NSString};

type KeyDown = unsafe extern "C" fn(&AnyObject, Sel, &AnyObject);
type InsertText = unsafe extern "C" fn(&AnyObject, Sel, &NSObject, NSRange);

static ORIGINAL_KEY_DOWN: OnceLock<KeyDown> = OnceLock::new();
static ORIGINAL_INSERT_TEXT: OnceLock<InsertText> = OnceLock::new();

thread_local! {
    /// What the key that is being handled types by itself, with and without its modifiers.
    static KEYS_OWN_TEXT: RefCell<Option<[String; 2]>> = const { RefCell::new(None) };
}

/// Wraps the methods, once for all windows. winit's class exists only once a window does.
pub(crate) fn commit_unmarked_text() {
    static WRAPPED: Once = Once::new();
    let Some(view) = AnyClass::get("WinitView") else { return };
    let methods = view.instance_method(sel!(keyDown:)).zip(view.instance_method(sel!(insertText:replacementRange:)));
    let Some((key_method, insert_method)) = methods else { return };
    // SAFETY: the types are the methods' signatures in AppKit, and each wrapper calls the method that it replaces.
    WRAPPED.call_once(|| unsafe {
        ORIGINAL_KEY_DOWN.get_or_init(|| transmute::<Imp, KeyDown>(key_method.implementation()));
        ORIGINAL_INSERT_TEXT.get_or_init(|| transmute::<Imp, InsertText>(insert_method.implementation()));
        key_method.set_implementation(transmute::<KeyDown, Imp>(key_down));
        insert_method.set_implementation(transmute::<InsertText, Imp>(insert_text));
    });
}

unsafe extern "C" fn key_down(view: &AnyObject, selector: Sel, event: &AnyObject) {
    let Some(original) = ORIGINAL_KEY_DOWN.get() else { return };
    // SAFETY: AppKit gives `keyDown:` a key's `NSEvent`, which answers both with a string or nil.
    let texts: [Option<Retained<NSString>>; 2] =
        unsafe { [msg_send_id![event, characters], msg_send_id![event, charactersIgnoringModifiers]] };
    let outer = KEYS_OWN_TEXT.replace(Some(texts.map(|text| text.map(|text| text.to_string()).unwrap_or_default())));
    // SAFETY: these are the arguments that it was meant to get.
    unsafe { original(view, selector, event) };
    KEYS_OWN_TEXT.set(outer);
}

unsafe extern "C" fn insert_text(view: &AnyObject, selector: Sel, inserted: &NSObject, replaced: NSRange) {
    let Some(original) = ORIGINAL_INSERT_TEXT.get() else { return };
    // SAFETY: the view is an `NSTextInputClient`, which is given an `NSString` or an `NSAttributedString`.
    unsafe {
        let text: Retained<NSString> = if inserted.isKindOfClass(NSAttributedString::class()) {
            msg_send_id![inserted, string]
        } else {
            msg_send_id![inserted, description]
        };
        let written = text.to_string();
        let keys_own = KEYS_OWN_TEXT.with_borrow(Clone::clone);
        let is_marked: bool = msg_send![view, hasMarkedText];
        // A key's own text stays a key press, so that shortcuts and `key` handlers hear it.
        let is_keys_own = keys_own.as_ref().is_some_and(|own| own.contains(&written));
        let needs_marking = !is_marked && !is_keys_own && written.starts_with(|first: char| !first.is_control());
        if needs_marking {
            mark(view, &text);
        }
        original(view, selector, inserted, replaced);
        // winit clears the mark only at the end of a key press, and the character palette inserts without one.
        if needs_marking && keys_own.is_none() {
            mark(view, &NSString::new());
        }
    }
}

/// # Safety
/// `view` must be an `NSTextInputClient`.
unsafe fn mark(view: &AnyObject, text: &NSString) {
    let caret = NSRange::new(text.length(), 0);
    let nowhere = NSRange::new(NSNotFound as usize, 0);
    // SAFETY: the caller vouches for the method.
    unsafe { msg_send![view, setMarkedText: text, selectedRange: caret, replacementRange: nowhere] }
}
