# cmake -DINPUT=FILE -DOUTPUT=FILE.c -DNAME=SYMBOL -P embed.cmake: defines SYMBOL[] and SYMBOL_size as a file's bytes.
# They are written as one string literal, which compiles many times faster than a list of numbers.
file(READ "${INPUT}" digits HEX)
file(SIZE "${INPUT}" size)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${digits}")
file(WRITE "${OUTPUT}" "#include <stddef.h>
const size_t ${NAME}_size = ${size};
_Alignas(max_align_t) const unsigned char ${NAME}[] = \"${escaped}\";
")
