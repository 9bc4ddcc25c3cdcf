//! Saves vertex attributes one by one, for the oldest contexts, which have no vertex array objects.

use std::ffi::{CStr, c_void};
use std::mem::transmute;

use glow::HasContext;

use crate::context::Context;

type Get<T> = unsafe extern "system" fn(u32, u32, *mut T);
type SetPointer = unsafe extern "system" fn(u32, i32, u32, u8, i32, *const c_void);
type BindBuffer = unsafe extern "system" fn(u32, u32);

/// Loaded apart from glow, which can neither read an attribute's pointer nor set one to client memory.
#[derive(Clone, Copy)]
pub(crate) struct AttributeFunctions {
    get_number: Get<i32>,
    get_pointer: Get<*const c_void>,
    set_pointer: SetPointer,
    bind_buffer: BindBuffer,
}

impl AttributeFunctions {
    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "WebGL has no loader"))]
    pub(crate) unsafe fn load(mut loader: impl FnMut(&CStr) -> *const c_void) -> Option<Self> {
        type Address = *const c_void;
        // SAFETY: the loader returns null or the function named.
        unsafe {
            Some(Self {
                get_number: transmute::<Address, Option<Get<i32>>>(loader(c"glGetVertexAttribiv"))?,
                get_pointer: transmute::<Address, Option<Get<Address>>>(loader(c"glGetVertexAttribPointerv"))?,
                set_pointer: transmute::<Address, Option<SetPointer>>(loader(c"glVertexAttribPointer"))?,
                bind_buffer: transmute::<Address, Option<BindBuffer>>(loader(c"glBindBuffer"))?,
            })
        }
    }
}

/// One attribute's array. Without [`AttributeFunctions`] it is the default: switched off.
#[derive(Default)]
pub(crate) struct Attribute {
    /// Whether it is enabled, and its buffer, size, type, normalisation and stride.
    numbers: [i32; 6],
    pointer: *const c_void,
}

impl Attribute {
    pub(crate) unsafe fn current(context: &Context, location: u32) -> Self {
        let mut attribute = Self::default();
        let Some(functions) = context.attribute_functions else { return attribute };
        let parameters = [
            glow::VERTEX_ATTRIB_ARRAY_ENABLED,
            glow::VERTEX_ATTRIB_ARRAY_BUFFER_BINDING,
            glow::VERTEX_ATTRIB_ARRAY_SIZE,
            glow::VERTEX_ATTRIB_ARRAY_TYPE,
            glow::VERTEX_ATTRIB_ARRAY_NORMALIZED,
            glow::VERTEX_ATTRIB_ARRAY_STRIDE,
        ];
        // SAFETY: the context is current, and each parameter has one value.
        unsafe {
            for (number, parameter) in attribute.numbers.iter_mut().zip(parameters) {
                (functions.get_number)(location, parameter, number);
            }
            (functions.get_pointer)(location, glow::VERTEX_ATTRIB_ARRAY_POINTER, &mut attribute.pointer);
        }
        attribute
    }

    /// Changes the array buffer binding.
    pub(crate) unsafe fn apply(&self, context: &Context, location: u32) {
        let [enabled, buffer, size, kind, normalized, stride] = self.numbers;
        // SAFETY: the context is current, and gets back the pointer that it gave.
        unsafe {
            if let Some(functions) = context.attribute_functions {
                (functions.bind_buffer)(glow::ARRAY_BUFFER, buffer as u32);
                (functions.set_pointer)(location, size, kind as u32, normalized as u8, stride, self.pointer);
            }
            if enabled == 0 {
                context.gl.disable_vertex_attrib_array(location);
            } else {
                context.gl.enable_vertex_attrib_array(location);
            }
        }
    }
}
