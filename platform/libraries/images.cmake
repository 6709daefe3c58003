fetch(giflib libjpeg-turbo libpng1.6 libwebp)

if(WINDOWS)
    library(libpng1.6 NOTICE LICENSE HEADERS png.h pngconf.h SOURCES png*.c EXCEPT "/pngtest\\.c$" OPTIONS -O2
        MODULES libpng)
    file(COPY_FILE ${libpng1.6}/scripts/pnglibconf.h.prebuilt ${include}/pnglibconf.h)
else()
    library(libpng1.6 NOTICE LICENSE HEADERS png.h pngconf.h SOURCES png*.c EXCEPT "/png(test|w[a-z]*|pread)\\.c$"
        DEBIAN png16)
    without(${libpng1.6}/scripts/pnglibconf.h.prebuilt ${include}/pnglibconf.h
        "PNG_(SIMPLIFIED_[A-Z_]*|WRITE_[A-Za-z0-9_]*|(STDIO|CONSOLE_IO|PROGRESSIVE_READ|SAVE_INT_32)_SUPPORTED)"
        "PNG_READ_(ALPHA_MODE|BACKGROUND|GAMMA|QUANTIZE|RGB_TO_GRAY|COMPRESSED_TEXT|TEXT)_SUPPORTED"
        "PNG_(READ_)?(GAMMA|COLORSPACE|bKGD|cHRM|eXIf|gAMA|hIST|iCCP|iTXt|oFFs|pCAL|pHYs|sCAL|sPLT|sRGB|tEXt|tIME|zTXt)_SUPPORTED")
endif()

set(settings JPEG_LIB_VERSION=62 LIBJPEG_TURBO_VERSION_NUMBER=2001005 BITS_IN_JSAMPLE=8 MEM_SRCDST_SUPPORTED
    D_ARITH_CODING_SUPPORTED INLINE=inline SIZE_T=${CMAKE_SIZEOF_VOID_P})
configure(${libjpeg-turbo}/jconfig.h.in ${include}/jconfig.h ${settings})
configure(${libjpeg-turbo}/jconfigint.h.in ${private}/jconfigint.h ${settings})
configure(${libjpeg-turbo}/jversion.h.in ${private}/jversion.h ${settings})
use_copy(libjpeg-turbo)
without(${original}/jmorecfg.h ${libjpeg-turbo}/jmorecfg.h
    "(DCT_IFAST|DCT_FLOAT|IDCT_SCALING|UPSAMPLE_MERGING|QUANT_1PASS|QUANT_2PASS)_SUPPORTED")
library(libjpeg-turbo NOTICE LICENSE.md README.ijg HEADERS jpeglib.h jerror.h jmorecfg.h DEFINE NO_GETENV NO_PUTENV
    SOURCES jaricom.c jcomapi.c jd*.c jerror.c jidct*.c jmemmgr.c jmemnobs.c jsimd_none.c jutils.c
    EXCEPT "(565|ext|-tj|dst|trans|merge|flt|fst|red)\\.c$" MODULES libjpeg DEBIAN jpeg)

library(giflib NOTICE COPYING HEADERS gif_lib.h SOURCES dgif_lib.c gif_err.c gifalloc.c openbsd-reallocarray.c
    MODULES gif DEBIAN gif)

set(webp NOTICE COPYING HEADERS src/webp/*.h UNDER webp INCLUDE . SOURCES src/dec/*.c src/demux/*.c src/dsp/*.c
    src/utils/*.c)
if(NOT WINDOWS)
    library(libwebp ${webp} DEFINE WEBP_REDUCE_SIZE WEBP_REDUCE_CSP OPTIONS -Os DEBIAN webpdemux webp
        EXCEPT "(_(mips.*|msa|neon|sse[0-9]*)|enc|cost|ssim|bit_writer_utils|huffman_encode_utils)\\.c$")
    return()
endif()
library(libwebp ${webp} src/enc/*.c sharpyuv/*.c EXCEPT "_(mips.*|msa|neon|sse41)\\.c$" MODULES libwebp libwebpdemux)

# The rest is for the command alone.
set(notices ${notices}/command)
fetch(cgif/trixie lcms2 tiff)

library(cgif NOTICE LICENSE HEADERS inc/cgif.h INCLUDE inc SOURCES src/cgif.c src/cgif_raw.c OPTIONS -O2 MODULES cgif)

library(lcms2 NOTICE COPYING HEADERS include/lcms2.h INCLUDE include SOURCES src/*.c MODULES lcms2)

# Without JBIG, which is under the GPL, and without LZMA, Zstandard and LERC.
set(settings HAVE_IEEEFP HOST_FILLORDER=FILLORDER_LSB2MSB HOST_BIG_ENDIAN=0 TIFF_SSIZE_T=int64_t SIZEOF_SIZE_T=8
    STRIP_SIZE_DEFAULT=8192 TIFF_MAX_DIR_COUNT=1048576 HAVE_ASSERT_H HAVE_FCNTL_H HAVE_IO_H HAVE_SYS_TYPES_H
    HAVE_UNISTD_H STRIPCHOP_DEFAULT DEFAULT_EXTRASAMPLE_AS_ALPHA CHECK_JPEG_YCBCR_SUBSAMPLING)
foreach(feature IN ITEMS CCITT JPEG LOGLUV LZW MDI NEXT OJPEG PACKBITS PIXARLOG SUBIFD THUNDER WEBP ZIP)
    list(APPEND settings ${feature}_SUPPORT)
endforeach()
foreach(bits IN ITEMS 8 16 32 64)
    list(APPEND settings TIFF_INT${bits}_T=int${bits}_t TIFF_UINT${bits}_T=uint${bits}_t)
endforeach()
configure(${tiff}/libtiff/tiffconf.h.cmake.in ${include}/tiffconf.h ${settings})
configure(${tiff}/libtiff/tif_config.h.cmake.in ${private}/tif_config.h ${settings})
library(tiff NOTICE LICENSE.md HEADERS libtiff/tiff.h libtiff/tiffio.h libtiff/tiffvers.h SOURCES libtiff/tif_*.c
    EXCEPT "_(jbig|jpeg_12|lerc|lzma|win32|zstd)\\.c$" MODULES libtiff-4)
never_called(tiff libtiff/tif_jpeg.c "jpeg_(set_[a-z]+|write_[a-z_]+|(start|finish)_compress|suppress_tables)")
file(APPEND ${private}/tiff/never_called.c "void jpeg_CreateCompress(void) TRAP\n") # behind a macro
