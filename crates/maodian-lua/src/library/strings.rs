//! `string.find`, `match`, `gmatch`, `gsub` and `rep`.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ops::Range;

use mlua::ffi::{self, lua_State, lua_upvalueindex, luaL_Buffer};

use super::pattern::{Captured, Matcher, Problem};
use super::{LONG_STRING, raise};
use crate::hook;

/// The position of `gsub`'s replacement among its arguments.
const REPLACEMENT: c_int = 3;

/// A string, or a number as one. The caller must leave it on the stack while it uses the bytes.
unsafe fn bytes_at<'a>(state: *mut lua_State, index: c_int) -> &'a [u8] {
    // SAFETY: Lua gives a pointer to that many bytes, or raises an error.
    unsafe {
        let mut length = 0;
        let start = ffi::luaL_checklstring(state, index, &mut length);
        std::slice::from_raw_parts(start.cast(), length)
    }
}

/// The offset that the third argument says to start from. It may lie past the subject's end.
unsafe fn start_offset(state: *mut lua_State, subject: &[u8]) -> usize {
    // SAFETY: it only reads an argument.
    let position = unsafe { ffi::luaL_optinteger(state, 3, 1) };
    let distance = usize::try_from(position.unsigned_abs()).unwrap_or(usize::MAX);
    if position < 0 { subject.len().saturating_sub(distance) } else { distance.saturating_sub(1) }
}

/// Takes the `^` off a pattern, and says where a match may start at the latest.
fn without_anchor<'a>(pattern: &'a [u8], start: usize, subject: &[u8]) -> (&'a [u8], usize) {
    pattern.strip_prefix(b"^").map_or((pattern, subject.len()), |rest| (rest, start))
}

unsafe fn or_raise<T>(state: *mut lua_State, result: Result<T, Problem>) -> T {
    // SAFETY: each of these calls raises an error, and so doesn't return.
    unsafe {
        match result {
            Ok(value) => return value,
            Err(Problem::Malformed(message)) => {
                raise(state, message);
            }
            Err(Problem::NoSuchCapture(number)) => {
                ffi::luaL_error(state, c"invalid capture index %%%d".as_ptr(), c_int::from(number));
            }
            Err(Problem::OutOfTime) => hook::check_time(state),
        }
        ffi::lua_error(state)
    }
}

unsafe fn push_capture(state: *mut lua_State, matcher: &Matcher, index: usize, whole: &Range<usize>) {
    // SAFETY: the caller has a free slot.
    unsafe {
        match or_raise(state, matcher.capture(index, whole)) {
            Captured::Text(text) => {
                ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len());
            }
            Captured::Position(offset) => ffi::lua_pushinteger(state, offset as i64 + 1),
        }
    }
}

/// Pushes the captures, but at least `fewest`, and returns how many.
unsafe fn push_captures(state: *mut lua_State, matcher: &Matcher, whole: &Range<usize>, fewest: usize) -> c_int {
    let count = matcher.capture_count().max(fewest);
    // SAFETY: the slots are made first.
    unsafe {
        ffi::luaL_checkstack(state, count as c_int, c"too many captures".as_ptr());
        for index in 0..count {
            push_capture(state, matcher, index, whole);
        }
    }
    count as c_int
}

unsafe fn push_positions(state: *mut lua_State, found: &Range<usize>) -> c_int {
    // SAFETY: a C function has free slots.
    unsafe {
        ffi::lua_pushinteger(state, found.start as i64 + 1);
        ffi::lua_pushinteger(state, found.end as i64);
    }
    2
}

unsafe fn not_found(state: *mut lua_State) -> c_int {
    // SAFETY: a C function has free slots.
    unsafe { ffi::lua_pushnil(state) };
    1
}

pub(super) unsafe extern "C-unwind" fn find(state: *mut lua_State) -> c_int {
    // SAFETY: the strings stay on the stack.
    unsafe {
        let subject = bytes_at(state, 1);
        let pattern = bytes_at(state, 2);
        let start = start_offset(state, subject);
        if subject.len().max(pattern.len()) >= LONG_STRING {
            hook::check_time(state);
        }
        let is_special = |byte: &u8| b"^$*+?.([%-".contains(byte);
        if ffi::lua_toboolean(state, 4) == 0 && pattern.iter().any(is_special) {
            return search(state, true);
        }
        match subject.get(start..).and_then(|rest| memchr::memmem::find(rest, pattern)) {
            Some(offset) => push_positions(state, &(start + offset..start + offset + pattern.len())),
            None => not_found(state),
        }
    }
}

pub(super) unsafe extern "C-unwind" fn first_match(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls it with its arguments on the stack.
    unsafe { search(state, false) }
}

unsafe fn search(state: *mut lua_State, gives_positions: bool) -> c_int {
    // SAFETY: the strings stay on the stack.
    unsafe {
        let subject = bytes_at(state, 1);
        let pattern = bytes_at(state, 2);
        let start = start_offset(state, subject);
        if start > subject.len() {
            return not_found(state);
        }
        let (pattern, last_start) = without_anchor(pattern, start, subject);
        let is_out_of_time = || hook::is_out_of_time(state);
        let mut matcher = Matcher::new(subject, pattern, &is_out_of_time);
        match or_raise(state, matcher.search(start..last_start + 1, None)) {
            Some(found) if gives_positions => push_positions(state, &found) + push_captures(state, &matcher, &found, 0),
            Some(found) => push_captures(state, &matcher, &found, 1),
            None => not_found(state),
        }
    }
}

pub(super) unsafe extern "C-unwind" fn gmatch(state: *mut lua_State) -> c_int {
    // SAFETY: it gives `next_match` the upvalues that it reads.
    unsafe {
        let subject = bytes_at(state, 1);
        let _pattern = bytes_at(state, 2);
        let start = start_offset(state, subject).min(subject.len() + 1);
        ffi::lua_settop(state, 2);
        ffi::lua_pushinteger(state, start as i64);
        ffi::lua_pushboolean(state, 0);
        ffi::lua_pushcclosure(state, next_match, 4);
    }
    1
}

unsafe extern "C-unwind" fn next_match(state: *mut lua_State) -> c_int {
    // SAFETY: the upvalues are the subject, the pattern, the offset to go on from, and whether a match ended there.
    unsafe {
        let subject = bytes_at(state, lua_upvalueindex(1));
        let pattern = bytes_at(state, lua_upvalueindex(2));
        let start = ffi::lua_tointeger(state, lua_upvalueindex(3)) as usize;
        let previous_end = (ffi::lua_toboolean(state, lua_upvalueindex(4)) != 0).then_some(start);
        let is_out_of_time = || hook::is_out_of_time(state);
        let mut matcher = Matcher::new(subject, pattern, &is_out_of_time);
        let Some(found) = or_raise(state, matcher.search(start..subject.len() + 1, previous_end)) else { return 0 };
        ffi::lua_pushinteger(state, found.end as i64);
        ffi::lua_replace(state, lua_upvalueindex(3));
        ffi::lua_pushboolean(state, 1);
        ffi::lua_replace(state, lua_upvalueindex(4));
        push_captures(state, &matcher, &found, 1)
    }
}

unsafe fn add_bytes(buffer: *mut luaL_Buffer, bytes: &[u8]) {
    // SAFETY: the caller has the buffer on top of the stack.
    unsafe { ffi::luaL_addlstring(buffer, bytes.as_ptr().cast(), bytes.len()) }
}

pub(super) unsafe extern "C-unwind" fn gsub(state: *mut lua_State) -> c_int {
    // SAFETY: the strings stay on the stack, and whatever is pushed above the buffer is gone before its next use.
    unsafe {
        let subject = bytes_at(state, 1);
        let pattern = bytes_at(state, 2);
        let most = ffi::luaL_optinteger(state, 4, i64::MAX);
        let is_template = ffi::lua_isstring(state, REPLACEMENT) != 0;
        if !is_template && !matches!(ffi::lua_type(state, REPLACEMENT), ffi::LUA_TFUNCTION | ffi::LUA_TTABLE) {
            let found = ffi::luaL_typename(state, REPLACEMENT);
            let message = ffi::lua_pushfstring(state, c"string/function/table expected, got %s".as_ptr(), found);
            return ffi::luaL_argerror(state, REPLACEMENT, message);
        }
        let most = if pattern.starts_with(b"^") { most.min(1) } else { most };
        let (pattern, last_start) = without_anchor(pattern, 0, subject);
        let is_out_of_time = || hook::is_out_of_time(state);
        let mut matcher = Matcher::new(subject, pattern, &is_out_of_time);
        let mut buffer = MaybeUninit::<luaL_Buffer>::uninit();
        let buffer = buffer.as_mut_ptr();
        ffi::luaL_buffinit(state, buffer);

        let mut count = 0;
        let mut copied = 0;
        while count < most
            && let Some(found) = or_raise(state, matcher.search(copied..last_start + 1, (count > 0).then_some(copied)))
        {
            add_bytes(buffer, &subject[copied..found.start]);
            if is_template {
                add_template(state, buffer, &mut matcher, subject, &found);
            } else {
                add_looked_up(state, buffer, &mut matcher, subject, &found);
            }
            count += 1;
            copied = found.end;
        }
        if count == 0 {
            ffi::lua_pushvalue(state, 1);
        } else {
            add_bytes(buffer, &subject[copied..]);
            ffi::luaL_pushresult(buffer);
        }
        ffi::lua_pushinteger(state, count);
    }
    2
}

/// Adds the replacement string, with the match for `%0` and its captures for `%1` to `%9`.
unsafe fn add_template(
    state: *mut lua_State,
    buffer: *mut luaL_Buffer,
    matcher: &mut Matcher,
    subject: &[u8],
    found: &Range<usize>,
) {
    // SAFETY: the caller has the buffer on top of the stack.
    unsafe {
        let mut template = bytes_at(state, REPLACEMENT);
        while let Some(escape) = template.iter().position(|byte| *byte == b'%') {
            or_raise(state, matcher.count(escape + 2));
            add_bytes(buffer, &template[..escape]);
            match template.get(escape + 1) {
                Some(b'%') => add_bytes(buffer, b"%"),
                Some(b'0') => add_bytes(buffer, &subject[found.clone()]),
                Some(digit @ b'1'..=b'9') => {
                    push_capture(state, matcher, usize::from(digit - b'1'), found);
                    ffi::luaL_addvalue(buffer);
                }
                _ => {
                    raise(state, c"invalid use of '%' in replacement string");
                }
            }
            template = &template[escape + 2..];
        }
        or_raise(state, matcher.count(template.len()));
        add_bytes(buffer, template);
    }
}

/// Adds what the replacement function or table gives for a match, or the match itself if that is `nil` or `false`.
unsafe fn add_looked_up(
    state: *mut lua_State,
    buffer: *mut luaL_Buffer,
    matcher: &mut Matcher,
    subject: &[u8],
    found: &Range<usize>,
) {
    // SAFETY: the caller has the buffer on top of the stack.
    unsafe {
        // The hook may not run if the function, or the table's `__index`, is not written in Lua.
        or_raise(state, matcher.count(64));
        if ffi::lua_type(state, REPLACEMENT) == ffi::LUA_TFUNCTION {
            ffi::lua_pushvalue(state, REPLACEMENT);
            ffi::lua_call(state, push_captures(state, matcher, found, 1), 1);
        } else {
            push_capture(state, matcher, 0, found);
            ffi::lua_gettable(state, REPLACEMENT);
        }
        if ffi::lua_toboolean(state, -1) == 0 {
            ffi::lua_pop(state, 1);
            add_bytes(buffer, &subject[found.clone()]);
        } else if ffi::lua_isstring(state, -1) != 0 {
            ffi::luaL_addvalue(buffer);
        } else {
            ffi::luaL_error(state, c"invalid replacement value (a %s)".as_ptr(), ffi::luaL_typename(state, -1));
        }
    }
}

/// `string.rep`. It repeatedly doubles the output, so its time depends on the result's length and not on the count.
pub(super) unsafe extern "C-unwind" fn rep(state: *mut lua_State) -> c_int {
    // SAFETY: the strings stay on the stack, and each copy stays within the `length` bytes of the buffer.
    unsafe {
        let text = bytes_at(state, 1);
        let count = ffi::luaL_checkinteger(state, 2).max(0);
        let separator = if ffi::lua_isnoneornil(state, 3) != 0 { &[] } else { bytes_at(state, 3) };
        let period = text.len() + separator.len();
        let Some(length) = count.checked_mul(period as i64).and_then(|length| isize::try_from(length).ok()) else {
            return raise(state, c"resulting string too large");
        };
        let length = length.unsigned_abs().saturating_sub(separator.len());
        if length >= LONG_STRING {
            hook::check_time(state);
        }
        let mut buffer = MaybeUninit::<luaL_Buffer>::uninit();
        let buffer = buffer.as_mut_ptr();
        let result = ffi::luaL_buffinitsize(state, buffer, length).cast::<u8>();
        let mut written = 0;
        for part in [text, separator] {
            let size = part.len().min(length - written);
            result.add(written).copy_from_nonoverlapping(part.as_ptr(), size);
            written += size;
        }
        while written < length {
            let size = written.min(length - written);
            result.add(written).copy_from_nonoverlapping(result, size);
            written += size;
        }
        ffi::luaL_pushresultsize(buffer, length);
    }
    1
}
