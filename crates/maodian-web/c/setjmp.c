/* The functions that Clang's -wasm-enable-sjlj calls. */
#include "setjmp.h"

enum { LONGJMP_TAG = 1 };

#if __clang_major__ >= 22
__asm__(".globl __c_longjmp\n"
        ".tagtype __c_longjmp i32\n"
        "__c_longjmp:\n");
#endif

void __wasm_setjmp(struct Jump *jump, unsigned label, void *invocation)
{
    jump->invocation = invocation;
    jump->label = label;
}

/* The label to resume at, or 0 if the jump is for a caller. */
unsigned __wasm_setjmp_test(const struct Jump *jump, const void *invocation)
{
    return jump->invocation == invocation ? jump->label : 0;
}

void __wasm_longjmp(struct Jump *jump, int value)
{
    jump->thrown.jump = jump;
    jump->thrown.value = value == 0 ? 1 : value;
    __builtin_wasm_throw(LONGJMP_TAG, &jump->thrown);
}
