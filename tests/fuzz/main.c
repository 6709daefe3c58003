/* Stands in for libFuzzer in the tests: it gives the target each file that is named, once. */
#include "fuzz/fuzz.h"

int main(int count, char **paths) {
    REQUIRE(count > 1);
    for (int i = 1; i < count; i++) {
        static uint8_t buffer[1 << 20];
        (void)fprintf(stderr, "%s\n", paths[i]);
        FILE *file = fopen(paths[i], "rb");
        REQUIRE(file);
        size_t size = fread(buffer, 1, sizeof buffer, file);
        (void)fclose(file);
        /* In a block of its own size, so that AddressSanitizer sees a read past its end. */
        uint8_t *bytes = malloc(size ? size : 1);
        REQUIRE(bytes);
        LLVMFuzzerTestOneInput(memcpy(bytes, buffer, size), size);
        free(bytes);
    }
    return 0;
}
