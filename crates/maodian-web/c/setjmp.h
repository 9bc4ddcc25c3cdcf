/* Lua's errors need setjmp, which older WASI C libraries lack. Clang turns these calls into exceptions. */
#ifndef SETJMP_H
#define SETJMP_H

typedef struct Jump {
    void *invocation;
    unsigned label;
    /* What is thrown. Clang's code reads these two. */
    struct {
        struct Jump *jump;
        int value;
    } thrown;
} jmp_buf[1];

__attribute__((returns_twice)) int setjmp(jmp_buf jump);
_Noreturn void longjmp(jmp_buf jump, int value);

#define _setjmp setjmp
#define _longjmp longjmp

#endif
