# Other people's libraries for the web runtime, from Debian's sources: the parts that Brio calls, built for size.
# build.sh builds this once, into the user's cache. It makes libthird_party.a, include/ and notices/.
cmake_minimum_required(VERSION 3.25)
project(third_party LANGUAGES C CXX)

set(packages chipmunk expat freetype fribidi giflib harfbuzz jansson libjpeg-turbo libogg libpng1.6 libvorbis libwebp zlib)
execute_process(COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/../../../cmake/debian-source.sh ${packages}
    OUTPUT_VARIABLE folders OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" folders "${folders}")
foreach(package folder IN ZIP_LISTS packages folders)
    set(${package} ${folder})
endforeach()

set(include ${PROJECT_BINARY_DIR}/include) # what Brio includes
set(private ${PROJECT_BINARY_DIR}/private)
include_directories(${include} ${private})
add_compile_options(-Oz -w -ffp-contract=off -fno-math-errno "SHELL:-mllvm -wasm-enable-sjlj")
add_compile_definitions(NDEBUG)
add_library(third_party STATIC)

# library(PACKAGE NOTICE file... SOURCES pattern... [EXCEPT regex] [HEADERS pattern... [UNDER folder]] [INCLUDE folder...]
#         [DEFINE macro...] [OPTIONS option...]), with paths in the package's source.
function(library package)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT;UNDER" "NOTICE;SOURCES;HEADERS;INCLUDE;DEFINE;OPTIONS")
    foreach(list IN ITEMS NOTICE SOURCES HEADERS INCLUDE)
        list(TRANSFORM arg_${list} PREPEND ${${package}}/)
    endforeach()
    file(GLOB sources ${arg_SOURCES})
    if(arg_EXCEPT)
        list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
    endif()
    file(GLOB headers ${arg_HEADERS})
    file(COPY ${headers} DESTINATION ${include}/${arg_UNDER})
    add_library(${package} OBJECT ${sources})
    target_include_directories(${package} PRIVATE ${arg_INCLUDE})
    target_compile_definitions(${package} PRIVATE ${arg_DEFINE})
    target_compile_options(${package} PRIVATE ${arg_OPTIONS})
    target_sources(third_party PRIVATE $<TARGET_OBJECTS:${package}>)

    file(STRINGS ${${package}}/debian/changelog version LIMIT_COUNT 1)
    string(REGEX MATCH "^[^)]*\\)" version "${version}")
    file(WRITE ${PROJECT_BINARY_DIR}/notices/${package} "${version}\n")
    foreach(notice IN LISTS arg_NOTICE)
        file(READ ${notice} text)
        file(APPEND ${PROJECT_BINARY_DIR}/notices/${package} "\n${text}")
    endforeach()
endfunction()

# edit(FROM TO REGEX REPLACEMENT)
function(edit from to regex replacement)
    file(READ ${from} text)
    if(NOT text MATCHES "${regex}")
        message(FATAL_ERROR "${from} has changed: nothing in it matches ${regex}")
    endif()
    string(REGEX REPLACE "${regex}" "${replacement}" text "${text}")
    file(WRITE ${to} "${text}")
endfunction()

# without(FROM TO MACRO...): a copy of a header in which those macros are not defined.
function(without from to)
    list(JOIN ARGN "|" macros)
    edit(${from} ${to} "#define +((${macros})[ \n])" "#define LEFT_OUT_\\1")
endfunction()

# From here on the package's folder is a copy, to be edited.
macro(use_copy package)
    file(COPY ${${package}}/ DESTINATION ${PROJECT_BINARY_DIR}/copies/${package})
    set(original ${${package}})
    set(${package} ${PROJECT_BINARY_DIR}/copies/${package})
endmacro()

# Text

library(freetype NOTICE docs/FTL.TXT HEADERS include/ft2build.h include/freetype
    SOURCES src/base/ftbase.c src/base/ftinit.c src/base/ftsystem.c src/base/ftdebug.c src/base/ftbitmap.c
        src/truetype/truetype.c src/cff/cff.c src/sfnt/sfnt.c src/psaux/psaux.c src/psnames/psnames.c
        src/smooth/smooth.c src/gzip/ftgzip.c
    DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB FT_CONFIG_OPTION_DISABLE_STREAM_SUPPORT)
# Brio draws unhinted outlines, of a font's default instance.
without(${freetype}/include/freetype/config/ftoption.h ${include}/freetype/config/ftoption.h
    "FT_CONFIG_OPTION_(ENVIRONMENT_PROPERTIES|USE_LZW|ADOBE_GLYPH_LIST|MAC_FONTS|INCREMENTAL|SVG)"
    "TT_CONFIG_OPTION_(EMBEDDED_BITMAPS|COLOR_LAYERS|BYTECODE_INTERPRETER|GX_VAR_SUPPORT|BDF)")
file(WRITE ${include}/freetype/config/ftmodule.h "FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Driver_ClassRec, cff_driver_class)
FT_USE_MODULE(FT_Module_Class, psaux_module_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
")
# It flattens curves in another way on x86-64 and ARM64 than elsewhere, and glyphs must have those bytes.
set_source_files_properties(${freetype}/src/smooth/smooth.c PROPERTIES COMPILE_DEFINITIONS _M_ARM64 COMPILE_OPTIONS -O2)

# HB_TINY would also drop fractions, the kern table and the fallbacks for marks, and so move glyphs.
set(unused AAT ATEXIT BITMAP BORING_EXPANSION BUFFER_MESSAGE BUFFER_SERIALIZE BUFFER_VERIFY CFF COLOR DRAW ERRNO
    FACE_COLLECT_UNICODES FALLBACK_SHAPE GETENV HINTING LANGUAGE_LONG LANGUAGE_PRIVATE_SUBTAG LAYOUT_FEATURE_PARAMS
    LAYOUT_COLLECT_GLYPHS LAYOUT_RARELY_USED LAYOUT_UNUSED MATH META METRICS MMAP MT NAME OPEN OT_FONT SETLOCALE STYLE
    SUBSET_LAYOUT UCD_UNASSIGNED VAR VERTICAL)
list(TRANSFORM unused PREPEND HB_NO_)
library(harfbuzz NOTICE COPYING SOURCES src/harfbuzz.cc HEADERS src/hb*.h
    DEFINE HAVE_FREETYPE HB_DISABLE_DEPRECATED ${unused} OPTIONS -std=c++17 "SHELL:-include cerrno")

set(FRIBIDI_MAJOR_VERSION 1)
set(SIZEOF_INT 4)
configure_file(${fribidi}/lib/fribidi-config.h.in ${include}/fribidi-config.h)
library(fribidi NOTICE COPYING SOURCES lib/*.c HEADERS lib/fribidi*.h INCLUDE lib
    DEFINE DONT_HAVE_FRIBIDI_CONFIG_H HAVE_STRINGIZE STDC_HEADERS HAVE_STDLIB_H HAVE_STRING_H HAVE_STRINGS_H)

# Images

library(zlib NOTICE LICENSE HEADERS zlib.h zconf.h SOURCES adler32.c crc32.c inf*.c uncompr.c zutil.c
    DEFINE DYNAMIC_CRC_TABLE __STDC_NO_ATOMICS__ OPTIONS -Os)

library(libpng1.6 NOTICE LICENSE HEADERS png.h pngconf.h SOURCES png*.c EXCEPT "/png(test|w[a-z]*|pread)\\.c$")
without(${libpng1.6}/scripts/pnglibconf.h.prebuilt ${include}/pnglibconf.h
    "PNG_(SIMPLIFIED_[A-Z_]*|WRITE_[A-Za-z0-9_]*|(STDIO|CONSOLE_IO|PROGRESSIVE_READ|SAVE_INT_32)_SUPPORTED)"
    "PNG_READ_(ALPHA_MODE|BACKGROUND|GAMMA|QUANTIZE|RGB_TO_GRAY|COMPRESSED_TEXT|TEXT)_SUPPORTED"
    "PNG_(READ_)?(GAMMA|COLORSPACE|bKGD|cHRM|eXIf|gAMA|hIST|iCCP|iTXt|oFFs|pCAL|pHYs|sCAL|sPLT|sRGB|tEXt|tIME|zTXt)_SUPPORTED")

block()
    set(JPEG_LIB_VERSION 62)
    set(LIBJPEG_TURBO_VERSION_NUMBER 2001005)
    set(BITS_IN_JSAMPLE 8)
    set(MEM_SRCDST_SUPPORTED 1)
    set(D_ARITH_CODING_SUPPORTED 1)
    set(INLINE inline)
    set(SIZE_T 4)
    configure_file(${libjpeg-turbo}/jconfig.h.in ${include}/jconfig.h)
    configure_file(${libjpeg-turbo}/jconfigint.h.in ${private}/jconfigint.h)
    configure_file(${libjpeg-turbo}/jversion.h.in ${private}/jversion.h)
endblock()
use_copy(libjpeg-turbo)
without(${original}/jmorecfg.h ${libjpeg-turbo}/jmorecfg.h
    "(DCT_IFAST|DCT_FLOAT|IDCT_SCALING|UPSAMPLE_MERGING|QUANT_1PASS|QUANT_2PASS)_SUPPORTED")
library(libjpeg-turbo NOTICE LICENSE.md README.ijg HEADERS jpeglib.h jerror.h jmorecfg.h DEFINE NO_GETENV NO_PUTENV
    SOURCES jaricom.c jcomapi.c jd*.c jerror.c jidct*.c jmemmgr.c jmemnobs.c jsimd_none.c jutils.c
    EXCEPT "(565|ext|-tj|dst|trans|merge|flt|fst|red)\\.c$")

library(giflib NOTICE COPYING HEADERS gif_lib.h SOURCES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c)

library(libwebp NOTICE COPYING HEADERS src/webp/*.h UNDER webp INCLUDE . DEFINE WEBP_REDUCE_SIZE WEBP_REDUCE_CSP
    SOURCES src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c OPTIONS -Os
    EXCEPT "(_(mips.*|msa|neon|sse[0-9]*)|enc|cost|ssim|bit_writer_utils|huffman_encode_utils)\\.c$")

# Sound

file(WRITE ${include}/ogg/config_types.h "#include <stdint.h>\n")
foreach(type IN ITEMS int16_t uint16_t int32_t uint32_t int64_t uint64_t)
    file(APPEND ${include}/ogg/config_types.h "typedef ${type} ogg_${type};\n")
endforeach()
# The code that made its table of checksums is still there, and is smaller.
use_copy(libogg)
edit(${original}/src/framing.c ${libogg}/src/framing.c "#if 0\n(/\\* helper to initialize.*)#include \"crctable.h\""
    "#if 1\nstatic ogg_uint32_t crc_lookup[8][256];\n__attribute__((constructor))\n\\1")
library(libogg NOTICE COPYING HEADERS include/ogg/*.h UNDER ogg SOURCES src/*.c)
# Its tables of functions would bring the encoder along.
use_copy(libvorbis)
foreach(file IN ITEMS floor1.c mapping0.c res0.c)
    edit(${original}/lib/${file} ${libvorbis}/lib/${file} "&[a-z0-9]+_(pack|class|forward)," "NULL,")
endforeach()
edit(${original}/lib/block.c ${libvorbis}/lib/block.c "if\\(encp\\)" "if(0)")
# Its windows are 32 KB that do not compress. They are these values, to the last bit.
edit(${original}/lib/window.c ${libvorbis}/lib/window.c "static const float vwin64.*vwin8192,\n};" [[
static float vwin[8][4096];
__attribute__((constructor)) static void make_windows(void) {
  for (int n = 0; n < 8; n++) for (int i = 0; i < 32 << n; i++) {
    double s = sin((i + 0.5) / (32 << n) * M_PI / 2);
    vwin[n][i] = round(sin(M_PI / 2 * s * s) * 1e10) / 1e10;
  }
}]])
library(libvorbis NOTICE COPYING HEADERS include/vorbis/*.h UNDER vorbis INCLUDE lib SOURCES lib/*.c
    EXCEPT "/(barkmel|psytune|tone|vorbisenc)\\.c$" DEFINE HAVE_ALLOCA_H)

# The rest

library(chipmunk NOTICE LICENSE.txt HEADERS include/chipmunk SOURCES src/*.c EXCEPT "Hasty|March|Polyline|Debug"
    OPTIONS -O2)

file(WRITE ${private}/expat_config.h "")
library(expat NOTICE COPYING HEADERS expat/lib/expat*.h SOURCES expat/lib/xml*.c EXCEPT "_(impl|ns)\\.c$"
    DEFINE BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_GE=1 XML_MIN_SIZE XML_POOR_ENTROPY getpid=rand)

block()
    set(json_inline inline)
    set(json_have_long_long 1)
    set(json_have_localeconv 0)
    set(json_have_atomic_builtins 0)
    set(json_have_sync_builtins 0)
    configure_file(${jansson}/src/jansson_config.h.in ${include}/jansson_config.h)
endblock()
file(WRITE ${private}/jansson_private_config.h "")
library(jansson NOTICE LICENSE HEADERS src/jansson.h SOURCES src/*.c DEFINE HAVE_STDINT_H)
