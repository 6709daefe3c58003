/* wasi-libc has none. The tests include it only for the real cmocka's sake. */
