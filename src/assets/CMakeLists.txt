# brio_assets: image files, atlas files, effect files and fonts.
pkg_check_modules(BRIO_CODECS REQUIRED IMPORTED_TARGET GLOBAL libpng freetype2 harfbuzz fribidi)
pkg_check_modules(BRIO_IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL libjpeg libwebpdemux libwebp zlib jansson)
find_package(GIF 5.2 REQUIRED)
pkg_check_modules(BRIO_XML REQUIRED IMPORTED_TARGET GLOBAL expat)

find_file(BRIO_DEFAULT_FONT DejaVuSans.ttf
    PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/dejavu share/fonts/TTF fonts
    DOC "The font file to embed as the default font")
if(NOT EXISTS "${BRIO_DEFAULT_FONT}")
    message(FATAL_ERROR "The default font was not found. Install fonts-dejavu-core, or pass -DBRIO_DEFAULT_FONT=FILE.")
endif()

brio_embed(brio_default_font ${BRIO_DEFAULT_FONT})

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(brio_assets ${sources} ${brio_default_font})
add_library(brio::assets ALIAS brio_assets)
brio_flags(brio_assets STRICT)
target_compile_definitions(brio_assets PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(brio_assets PRIVATE ..)
target_link_libraries(brio_assets PUBLIC brio::brio PRIVATE PkgConfig::BRIO_CODECS)
target_link_libraries(brio_assets PRIVATE PkgConfig::BRIO_IMAGE_CODECS GIF::GIF)
target_link_libraries(brio_assets PRIVATE PkgConfig::BRIO_XML)
if(BUILD_SHARED_LIBS)
    # A shared core exports only its public functions, so this library needs its own copy of the base helpers.
    target_sources(brio_assets PRIVATE ../base/error.c ../base/memory.c)
    target_compile_definitions(brio_assets PRIVATE BRIO_VERSION_STRING="${PROJECT_VERSION}")
endif()
