fetch(libogg libvorbis)

file(WRITE ${include}/ogg/config_types.h "#include <stdint.h>\n")
foreach(type IN ITEMS int16_t uint16_t int32_t uint32_t int64_t uint64_t)
    file(APPEND ${include}/ogg/config_types.h "typedef ${type} ogg_${type};\n")
endforeach()
# The code that made its table of checksums is still there, and is smaller.
use_copy(libogg)
edit(${original}/src/framing.c ${libogg}/src/framing.c "#if 0\n(/\\* helper to initialize.*)#include \"crctable.h\""
    "#if 1\nstatic ogg_uint32_t crc_lookup[8][256];\n__attribute__((constructor))\n\\1")
library(libogg NOTICE COPYING HEADERS include/ogg/*.h UNDER ogg SOURCES src/*.c MODULES ogg DEBIAN ogg)
# Its tables of functions would bring the encoder along.
use_copy(libvorbis)
foreach(file IN ITEMS floor1.c mapping0.c res0.c)
    edit(${original}/lib/${file} ${libvorbis}/lib/${file} "&[a-z0-9]+_(pack|class|forward)," "NULL,")
endforeach()
edit(${original}/lib/block.c ${libvorbis}/lib/block.c "if\\(encp\\)" "if(0)")
if(WEB)
    # Its windows are 32 KB that do not compress. They are these values, to the last bit.
    edit(${original}/lib/window.c ${libvorbis}/lib/window.c "static const float vwin64.*vwin8192,\n};" [[
static float vwin[8][4096];
__attribute__((constructor)) static void make_windows(void) {
  for (int n = 0; n < 8; n++) for (int i = 0; i < 32 << n; i++) {
    double s = sin((i + 0.5) / (32 << n) * M_PI / 2);
    vwin[n][i] = round(sin(M_PI / 2 * s * s) * 1e10) / 1e10;
  }
}]])
    set(options "")
else()
    set(options -O2 -ffast-math) # as Debian's is built, for the same samples
endif()
library(libvorbis NOTICE COPYING HEADERS include/vorbis/*.h UNDER vorbis INCLUDE lib SOURCES lib/*.c
    EXCEPT "/(barkmel|psytune|tone|vorbisenc)\\.c$" DEFINE $<$<BOOL:${WEB}>:HAVE_ALLOCA_H> OPTIONS ${options}
    DEBIAN vorbisfile vorbis ogg)

if(NOT WINDOWS)
    return()
endif()

# The rest is for the command alone. The lossy decoders use the instructions that Debian's use, for the same samples.
set(notices ${notices}/command)
fetch(flac libsndfile mpg123 opus)

library(flac NOTICE COPYING.Xiph HEADERS include/FLAC INCLUDE include src/libFLAC/include
    SOURCES src/libFLAC/*.c src/share/win_utf8_io/*.c EXCEPT "(intrin|encoder|iterators|bitwriter|ogg_helper|window)[^/]*$"
    DEFINE FLAC__NO_DLL FLAC__NO_ASM FLAC__HAS_OGG=1 HAVE_LROUND HAVE_FSEEKO PACKAGE_VERSION="")

library(opus NOTICE COPYING HEADERS include/*.h UNDER opus INCLUDE . include celt silk
    SOURCES src/opus.c src/opus_decoder.c src/opus_multistream.c src/opus_multistream_decoder.c celt/*.c
        celt/x86/*_sse.c celt/x86/*_sse2.c silk/*.c
    EXCEPT "/(celt_encoder|opus_custom_demo|A2NLSF|HP_.*|LP_.*|NLSF_(VQ.*|del.*|encode)|NSQ.*|VAD|VQ_.*|ana_.*|biquad.*|\
check_.*|control_.*|debug|enc_API|encode_.*|init_encoder|process_.*|quant_LTP.*|resampler_down.*|stereo_(LR|find|quant).*)\\.c$"
    DEFINE OPUS_BUILD VAR_ARRAYS HAVE_LRINT HAVE_LRINTF ENABLE_HARDENING OPUS_X86_MAY_HAVE_SSE OPUS_X86_PRESUME_SSE
        OPUS_X86_MAY_HAVE_SSE2 OPUS_X86_PRESUME_SSE2)

configure(${mpg123}/src/libmpg123/mpg123.h.in ${include}/mpg123.h API_VERSION=47 BUILD_NO_LARGENAME=1
    "INCLUDE_STDLIB_H=#include <stdlib.h>" "INCLUDE_SYS_TYPE_H=#include <sys/types.h>")
set(settings OPT_MULTI OPT_GENERIC OPT_X86_64 OPT_AVX REAL_IS_FLOAT IEEE_FLOAT ACCURATE_ROUNDING GAPLESS FRAME_INDEX
    NEWOLD_WRITE_SAMPLE USE_NEW_HUFFTABLE ASMALIGN_BALIGN NO_8BIT NO_32BIT NO_ICY NO_WARNING NO_ERRORMSG STDC_HEADERS
    HAVE_STRERROR HAVE_INTTYPES_H HAVE_LIMITS_H HAVE_STDINT_H HAVE_STDIO_H HAVE_STDLIB_H HAVE_STRING_H HAVE_SYS_TYPES_H
    HAVE_SYS_STAT_H HAVE_UNISTD_H HAVE_DIRENT_H)
list(TRANSFORM settings REPLACE ".+" "#define \\0 1\n")
file(WRITE ${private}/mpg123/config.h ${settings} "#define INDEX_SIZE 1000\n#define SIZEOF_OFF_T 4\n#define lfs_alias_t long\n")
set(sources parse frame format dct64 equalizer id3 optimize readers tabinit libmpg123 index layer? ntom synth synth_real
    stringbuf feature)
list(TRANSFORM sources REPLACE ".+" "src/libmpg123/\\0.c")
library(mpg123 NOTICE COPYING HEADERS src/libmpg123/fmt123.h INCLUDE src src/compat src/libmpg123
    SOURCES ${sources} src/compat/compat.c src/compat/compat_str.c src/libmpg123/*x86_64*.S src/libmpg123/*avx*.S
    EXCEPT "_s32\\.S$")

file(WRITE ${private}/libsndfile/config.h "")
set(sources ${libsndfile}/src)
library(libsndfile NOTICE COPYING src/ALAC/LICENSE src/GSM610/COPYRIGHT HEADERS include/sndfile.h INCLUDE src
    SOURCES src/*.c src/ALAC/*.c src/G72x/*.c src/GSM610/*.c EXCEPT "/(test_[^/]*|g72x_test|new)\\.c$" MODULES sndfile
    DEFINE COMPILER_IS_GCC CPU_IS_LITTLE_ENDIAN CPU_IS_BIG_ENDIAN=0 CPU_CLIPS_NEGATIVE=0 CPU_CLIPS_POSITIVE=0 OS_IS_WIN32
        USE_WINDOWS_API HAVE_EXTERNAL_XIPH_LIBS HAVE_MPEG HAVE_LRINT HAVE_LRINTF HAVE_STDBOOL_H HAVE_UNISTD_H HAVE_SSIZE_T
        HAVE_SYS_TYPES_H HAVE_GMTIME FLAC__NO_DLL PACKAGE_NAME="libsndfile" PACKAGE_VERSION="1.2" _USE_MATH_DEFINES)
# These two would need LAME.
set_source_files_properties(${sources}/id3.c ${sources}/mpeg_l3_encode.c PROPERTIES COMPILE_OPTIONS -UHAVE_MPEG)
never_called(libsndfile src/*.c "(FLAC__stream_encoder|\
vorbis_encode|opus_multistream_(surround_)?encode|mpeg_l3_encoder_(write|[gs]et))[a-z0-9_]*")
file(APPEND ${private}/libsndfile/never_called.c "const char *const FLAC__StreamEncoderInitStatusString[1];\n")
